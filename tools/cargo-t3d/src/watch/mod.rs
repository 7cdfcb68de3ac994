//! `cargo t3d watch`: rebuilds after each edit, and brings the game back to the same moment.

mod relay;
mod sources;

use std::ffi::OsString;
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use anyhow::Result;

use self::relay::Relay;
use self::sources::{Change, Sources};
use crate::project::{Project, Selection};
use crate::{build, report};

const POLL_PERIOD: Duration = Duration::from_millis(50);

#[derive(Debug, clap::Args)]
pub(crate) struct Options {
    /// Flags for the game
    #[arg(last = true, value_name = "FLAGS")]
    arguments: Vec<OsString>,
    #[command(flatten)]
    selection: Selection,
}

pub(crate) fn run(options: &Options) -> Result<()> {
    let project = Project::find(&options.selection)?;
    let mut relay = Relay::new(&project, &options.arguments)?;
    let mut sources = Sources::new(&project, &options.arguments);
    let commands = read_commands();
    report::status("Watching", "code and assets. To start the game over, type r and Enter");

    let mut change = Some(Change::Code);
    loop {
        if let Some(change) = change {
            let noticed = Instant::now();
            relay.cancel_start();
            if change == Change::Assets || rebuild(&project, &mut sources, &mut relay)? {
                relay.start(noticed)?;
            }
        }
        if commands.try_iter().any(|line| line.trim().eq_ignore_ascii_case("r")) {
            relay.start_over()?;
        }
        if relay.poll()?.is_break() {
            return Ok(());
        }
        std::thread::sleep(POLL_PERIOD);
        change = sources.poll();
    }
}

/// Returns whether it compiled.
fn rebuild(project: &Project, sources: &mut Sources, relay: &mut Relay) -> Result<bool> {
    match build::compile(&mut project.cargo_build(), project) {
        Ok((program, artifacts)) => {
            sources.follow(&program, artifacts.iter().filter_map(build::Artifact::local_folder));
            relay.set_program(&program)?;
            Ok(true)
        }
        Err(error) => {
            report::error(format_args!("{error:#}"));
            relay.report_waiting();
            Ok(false)
        }
    }
}

fn read_commands() -> Receiver<String> {
    let (sender, receiver) = channel();
    std::thread::spawn(move || {
        std::io::stdin().lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
    });
    receiver
}
