//! Describes an image or palette file as one line of JSON.
//!
//! `cargo run --example image_info -- ship.png`

mod describe;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;

/// Describes an image or palette file as one line of JSON.
#[derive(Parser)]
struct Arguments {
    /// A BMP, PNG, PCX, GIF or Aseprite image, or a T3DLIB, JASC, RIFF, GIMP, hex or ACT palette
    file: PathBuf,
}

fn main() -> ExitCode {
    match describe::describe(&Arguments::parse().file) {
        Ok(description) => {
            println!("{description}");
            ExitCode::SUCCESS
        }
        Err(message) => {
            eprintln!("{message}");
            ExitCode::FAILURE
        }
    }
}
