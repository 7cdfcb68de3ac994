//! The packing puzzle: fit the pieces of a cut-up cube back into their box.
//!
//! `rules` cuts, moves and collides the pieces. `round` joins them to the mouse and keys, `view`
//! draws them, and `game` goes from the title to a round to the ending.

mod coach;
mod cursor;
mod frame_times;
mod game;
#[cfg(test)]
mod released;
mod round;
mod rules;
mod script;
mod sounds;
#[cfg(test)]
mod tests;
mod view;

use std::process::ExitCode;

use clap::Parser;
use t3d_core::{App, Scaling};
use t3d_demos::cli;

use game::Packing;
use rules::{Checks, Level};

const SCREEN: (i32, i32) = (640, 480);

/// The packing puzzle: fit the pieces of a cut-up cube back into their box.
#[derive(Parser)]
#[command(name = "packing")]
struct Options {
    #[command(flatten)]
    args: cli::Args,

    /// Skip the title and start this level
    #[arg(long)]
    level: Option<Level>,

    /// Watch the computer play
    #[arg(long)]
    watch: bool,

    /// Time the computer's games with and without the box and direction checks, and print a table
    #[arg(long, conflicts_with_all = ["headless", "level", "screenshot", "watch"])]
    frame_times: bool,
}

fn main() -> ExitCode {
    let Options { args, level, watch, frame_times } = Options::parse();
    if frame_times {
        return frame_times::report(args.seed.unwrap_or(0));
    }
    args.run(app(), |cx| {
        let mut game = Packing::new(cx, args.audio(), Checks::BoxesAndDirection)?;
        if args.headless || watch {
            game.let_computer_play();
            game.start(cx, level.unwrap_or(Level::Easy));
        } else if let Some(level) = level {
            game.start(cx, level);
        }
        Ok(game)
    })
}

fn app() -> App {
    App::new("Packing Puzzle", SCREEN).scaling(Scaling::Fit)
}
