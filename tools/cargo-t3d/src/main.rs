//! `cargo t3d`: starts a game, runs it while you edit, and ships it as a web page or a zip.

#![forbid(unsafe_code)]

mod archive;
mod build;
mod files;
mod licenses;
mod new;
mod project;
mod report;
mod ship;
mod toolchain;
mod watch;
mod web;

use std::process::ExitCode;

use clap::Parser;

/// Starts a t3d game, runs it while you edit, and ships it as a web page or a zip.
#[derive(Debug, Parser)]
#[command(name = "cargo-t3d", bin_name = "cargo t3d", version)]
enum Command {
    /// Make a small game to start from
    New(new::Options),
    /// Run the game, and bring it back to the same moment after each edit
    Watch(watch::Options),
    /// Build one HTML file that plays anywhere, and a zip for itch.io
    Web(web::Options),
    /// Build a zip with a desktop program and its licenses
    Ship(ship::Options),
}

fn main() -> ExitCode {
    let mut arguments: Vec<_> = std::env::args_os().collect();
    // Cargo passes the subcommand's own name first.
    if arguments.get(1).is_some_and(|first| first == "t3d") {
        arguments.remove(1);
    }
    let outcome = match Command::parse_from(arguments) {
        Command::New(options) => new::run(&options),
        Command::Watch(options) => watch::run(&options),
        Command::Web(options) => web::run(&options),
        Command::Ship(options) => ship::run(&options),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            report::error(format_args!("{error:#}"));
            ExitCode::FAILURE
        }
    }
}
