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
use t3d_core::input::Key;
use t3d_core::{App, Context, Scaling, TouchPad};
use t3d_demos::cli::{self, Start};

use game::Packing;
use rules::{Checks, Level};

const SCREEN: (i32, i32) = (640, 480);

/// The packing puzzle: fit the pieces of a cut-up cube back into their box.
#[derive(Parser)]
#[command(name = "packing")]
struct Options {
    /// Skip the title and start this level
    #[arg(long)]
    level: Option<Level>,

    /// Watch the computer play
    #[arg(long)]
    watch: bool,

    /// Time the computer's games with and without the box and direction checks, and print a table
    #[arg(long, conflicts_with_all = ["level", "watch"])]
    frame_times: bool,

    /// Time snapshots and rollbacks in the computer's game
    #[arg(long)]
    rollback_times: bool,
}

fn main() -> ExitCode {
    let (flags, Options { level, watch, frame_times, rollback_times }) = cli::parse();
    if frame_times {
        return frame_times::report(flags.seed.unwrap_or(0));
    }
    let start = Start { is_computer: watch, level: level.map_or(0, |level| level as u8 + 1) };
    let build = |cx: &mut Context, start: Start| {
        let level = Level::ALL.into_iter().find(|&level| level as u8 + 1 == start.level);
        let mut game = Packing::new(cx, Checks::BoxesAndDirection)?;
        if start.is_computer {
            game.let_computer_play();
            game.start(cx, level.unwrap_or(Level::Easy));
        } else if let Some(level) = level {
            game.start(cx, level);
        }
        Ok(game)
    };
    if rollback_times {
        return cli::report_rollback_times(app(), &flags, start, build);
    }
    cli::run(app(), flags, start, build)
}

fn app() -> App {
    let pad = TouchPad::none()
        .with_dpad()
        .with_button("W", Key::W)
        .with_button("S", Key::S)
        .with_button("A", Key::A)
        .with_button("D", Key::D)
        .with_button("Q", Key::Q)
        .with_button("E", Key::E)
        .with_menu_button("Near", Key::F)
        .with_menu_button("Far", Key::R)
        .with_menu_button("Hint", Key::H)
        .with_menu_button("Esc", Key::Escape);
    App::new("Packing Puzzle", SCREEN).scaling(Scaling::Fit).touch_pad(pad)
}
