//! Draws a whole Tiled map in 16 bits, and saves it as a PNG.
//!
//! `cargo run --example map_shot --features t3d-core/tiled -- level.tmx level.png`

mod shot;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use t3d_core::{Error, Rgb565, TmxMap};

/// Draws a whole Tiled map in 16 bits, over #406080, and saves it as a PNG.
#[derive(Parser)]
struct Arguments {
    /// A .tmx or .tmj file
    map: PathBuf,
    /// The PNG file to write
    out: PathBuf,
    /// Draw in 8 bits, on the map's own palette
    #[arg(long)]
    indexed: bool,
}

fn run(arguments: &Arguments) -> Result<(), Error> {
    let level = TmxMap::load(&arguments.map)?;
    let palette = level.palette();
    if arguments.indexed {
        shot::draw(&level, palette.nearest(shot::BACKGROUND))?.save_png(&arguments.out, &palette)
    } else {
        shot::draw(&level, Rgb565::from(shot::BACKGROUND))?.save_png(&arguments.out, &palette)
    }
}

fn main() -> ExitCode {
    env_logger::init_from_env(env_logger::Env::new().default_filter_or("warn"));
    match run(&Arguments::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}
