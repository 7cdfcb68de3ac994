//! Starts the racer.

#![forbid(unsafe_code)]

use std::process::ExitCode;

use clap::Parser;
use racer_demo::cli::Flags;

fn main() -> ExitCode {
    env_logger::Builder::from_env(env_logger::Env::new().default_filter_or("warn")).init();
    match Flags::parse().run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}
