//! The command line that the demo games share.

use std::process::ExitCode;

use clap::Parser;
use serde_json::{Value, json};
use t3d_core::{App, Checksum, Context, ErrorKind, Flags, Game};

use crate::rollback_times;

/// A result with any error.
pub type Fallible<T> = Result<T, t3d_core::AnyError>;

/// An hour of play. No demo takes nearly so long.
const MAX_TICKS: u64 = 60 * 60 * 60;
/// How long the monkey plays headless, unless `--ticks` says: a minute.
const MONKEY_TICKS: u64 = 60 * 60;

/// A game that the computer can play to its end.
pub trait Demo: Game + Clone {
    /// Whether a headless run should stop.
    fn is_over(&self) -> bool;

    /// A JSON object that says how the game stands.
    fn outcome(&self) -> Value;
}

/// The standard flags, and a demo's own.
pub fn parse<Own: Parser>() -> (Flags, Own) {
    let (flags, rest) = Flags::from_env();
    let help =
        format!("{}\n{}\n\nWith --headless the computer plays.", Flags::HELP, Flags::PLAYERS_HELP,);
    // A page's address may carry anything that the site which serves it has added.
    let command = Own::command().after_help(help).ignore_errors(cfg!(target_family = "wasm"));
    let own = Own::from_arg_matches(&command.get_matches_from(rest));
    (flags, own.unwrap_or_else(|error| error.exit()))
}

/// How a demo begins. It is the set-up of a recording, so a replay needs no other flags.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Start {
    /// Whether the computer plays.
    pub is_computer: bool,
    /// The level to begin at, from 1, or 0 for the title.
    pub level: u8,
}

impl Start {
    const VERSION: u8 = 1;

    fn to_bytes(self) -> [u8; 3] {
        [Self::VERSION, self.is_computer.into(), self.level]
    }

    fn from_bytes(bytes: &[u8]) -> Fallible<Self> {
        match *bytes {
            [Self::VERSION, is_computer @ (0 | 1), level] => {
                Ok(Self { is_computer: is_computer == 1, level })
            }
            _ => Err("the recording's set-up is damaged, or is from a later game".into()),
        }
    }
}

/// Prints what snapshots and rollbacks cost in a game that the computer plays.
pub fn report_rollback_times<G: Demo>(
    app: App,
    flags: &Flags,
    start: Start,
    build: impl Fn(&mut Context, Start) -> Fallible<G>,
) -> ExitCode {
    let (app, start) = (app.seed(flags.seed.unwrap_or(0)), Start { is_computer: true, ..start });
    let run = app.snapshots().headless(|cx| build(cx, start));
    exit_code(
        run.and_then(|run| rollback_times::measure(run, G::is_over))
            .map(|report| println!("{report}")),
    )
}

/// Runs the game as the flags ask, and reports any failure.
pub fn run<G: Demo>(
    app: App,
    flags: Flags,
    mut start: Start,
    build: impl Fn(&mut Context, Start) -> Fallible<G>,
) -> ExitCode {
    #[cfg(not(target_family = "wasm"))]
    env_logger::Builder::from_env(env_logger::Env::new().default_filter_or("warn")).init();
    start.is_computer |= flags.headless && !flags.monkey;
    let is_headless = flags.headless;
    let max_ticks = flags.ticks.unwrap_or(match flags {
        Flags { replay: Some(_), .. } => u64::MAX,
        Flags { monkey: true, .. } => MONKEY_TICKS,
        _ => MAX_TICKS,
    });
    let app = app.setup(start.to_bytes()).flags_with(flags);
    let build = |cx: &mut Context| build(cx, Start::from_bytes(cx.setup())?);
    exit_code(if is_headless {
        play_out(app, max_ticks, build).map(print_line)
    } else {
        app.snapshots().run(build)
    })
}

fn exit_code(result: Result<(), t3d_core::Error>) -> ExitCode {
    let Err(error) = result else { return ExitCode::SUCCESS };
    #[cfg(target_family = "wasm")]
    web_sys::console::error_1(&error.to_string().into());
    eprintln!("error: {error}");
    if error.kind() == ErrorKind::NoDisplay {
        eprintln!("To let the computer play with no window, pass --headless.");
    }
    ExitCode::FAILURE
}

fn print_line(line: Value) {
    #[cfg(target_family = "wasm")]
    web_sys::console::log_1(&line.to_string().into());
    #[cfg(not(target_family = "wasm"))]
    println!("{line}");
}

/// The game's outcome, with its seed, its length, and a hash of its state on every tick.
pub fn play_out<G: Demo>(
    app: App,
    max_ticks: u64,
    build: impl FnMut(&mut Context) -> Fallible<G>,
) -> Result<Value, t3d_core::Error> {
    let mut run = app.snapshots().headless(build)?;
    let mut sum = Checksum::new();
    // A person or the monkey may go on to another game.
    let is_one_game = !run.context().is_replay() && !run.context().is_monkey();
    run.step_until(max_ticks, |game| {
        game.checksum(&mut sum);
        is_one_game && game.is_over()
    })?;
    let mut line = run.game().outcome();
    line["seed"] = json!(run.context().seed());
    line["ticks"] = json!(run.context().tick());
    line["state_hash"] = json!(format!("{:016x}", sum.value()));
    run.finish()?;
    Ok(line)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn version_1_of_the_set_up_is_kept() {
        let start = Start { is_computer: true, level: 2 };
        assert_eq!((start.to_bytes(), Start::from_bytes(&[1, 1, 2]).unwrap()), ([1, 1, 2], start));
        assert!(Start::from_bytes(&[2, 1, 2]).is_err());
    }
}
