//! The command line. Its flags are permanent.

use std::net::{Ipv4Addr, SocketAddr};
use std::path::{Path, PathBuf};

use clap::{CommandFactory, Parser, value_parser};
use t3d_core::{App, Context, ErrorKind, Flags, GifOptions, Headless};

use crate::Error;
use crate::game::Racer;
use crate::lan::{DEFAULT_PORT, resolve};
use crate::launch::{Lan, Launch, Start, app};
use crate::rules::{CARS, Level, MAX_LAPS, Setup};
use crate::store::Store;
use crate::track::Track;
use crate::view;

/// Twenty frames a second.
const TICKS_PER_GIF_FRAME: u32 = 3;

/// How long the monkey plays headless, unless `--ticks` says: a minute.
const MONKEY_TICKS: u64 = 3600;

const IS_IN_BROWSER: bool = cfg!(target_family = "wasm");

const AFTER_HELP: &str = "\
With --headless the computer drives, and --ticks counts race ticks, the countdown included.

Keys: Up accelerates, Down brakes and reverses, Left and Right steer (or WASD, or a gamepad).
P pauses, Escape leaves, Alt+Enter fills the screen.

Examples:
  racer-demo --track serpent --laps 3 --level hard
  racer-demo --headless --seed 7 --screenshot finish.png
  racer-demo --record race.t3drec
  racer-demo --replay race.t3drec --headless --gif race.gif
  racer-demo --host 0.0.0.0:7373 --players 2
  racer-demo --join 192.168.1.20:7373";

/// A top-down race for four cars, against the computer or over a LAN.
#[derive(Debug, Parser)]
#[command(version, after_help = format!("{}\n\n{AFTER_HELP}", Flags::HELP))]
// A page's address may carry anything that the site which serves it has added.
#[command(ignore_errors = IS_IN_BROWSER)]
pub struct Command {
    #[arg(skip)]
    flags: Flags,

    /// A track file, or classic, parkland or serpent [default: classic]
    #[arg(long, value_name = "FILE")]
    track: Option<PathBuf>,
    /// Laps in the race, from 1 to 99 [default: 1]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=i64::from(MAX_LAPS)))]
    laps: Option<u8>,
    /// How good the computer drivers are [default: normal]
    #[arg(long, value_enum, ignore_case = true)]
    level: Option<Level>,
    /// Leave the run's first N ticks out of the GIF
    #[arg(long, value_name = "N")]
    gif_skip: Option<u64>,

    /// Host a race at this address, and print it; port 0 takes any free port
    #[arg(long, value_name = "ADDR:PORT", conflicts_with_all = ["join", "listen"], help_heading = "LAN")]
    host: Option<String>,
    /// Join the race at this address; the host decides the track and laps
    #[arg(long, value_name = "ADDR:PORT", help_heading = "LAN")]
    join: Option<String>,
    /// Start once N people, the host included, are in [default: on Enter; 2 if headless]
    #[arg(long, value_name = "N", requires = "host", help_heading = "LAN")]
    #[arg(value_parser = value_parser!(u8).range(1..=CARS as i64))]
    // clap waives `requires` when a flag that conflicts with the required one is given.
    #[arg(conflicts_with_all = ["join", "listen"])]
    players: Option<u8>,
    /// Where hosting from the menu listens [default: 0.0.0.0:7373]
    #[arg(long, value_name = "ADDR:PORT", help_heading = "LAN")]
    listen: Option<String>,
}

impl Command {
    /// Exits with 2 if the flags make no sense.
    pub fn from_env() -> Command {
        let (flags, own) = Flags::from_env_except(&["--host", "--join", "--players"]);
        let command = Command { flags, ..Command::parse_from(own) };
        if let Some(conflict) = command.conflict() {
            Command::command().error(clap::error::ErrorKind::ArgumentConflict, conflict).exit();
        }
        command
    }

    fn conflict(&self) -> Option<&'static str> {
        let flags = &self.flags;
        let sets_up_race = self.track.is_some() || self.laps.is_some() || self.level.is_some();
        if flags.replay.is_some() && (sets_up_race || self.is_lan() || flags.record.is_some()) {
            Some(
                "--replay cannot be used with --track, --laps, --level, --record, --host or --join",
            )
        } else if flags.ticks.is_some() && !flags.headless && !flags.monkey {
            Some("--ticks needs --headless or --monkey")
        } else if self.gif_skip.is_some() && flags.gif.is_none() {
            Some("--gif-skip needs --gif")
        } else if self.listen.is_some() && flags.headless {
            Some("--listen cannot be used with --headless")
        } else if flags.monkey && self.is_lan() {
            Some("--monkey cannot be used with --host or --join")
        } else {
            None
        }
    }

    fn is_lan(&self) -> bool {
        self.host.is_some() || self.join.is_some()
    }

    pub fn run(self) -> Result<(), Error> {
        let flags = &self.flags;
        flags
            .check_files_differ(self.track.as_deref().map(|track| ("--track", track)).as_slice())?;
        let (lan, listen) = (self.lan()?, self.listen_address()?);
        let is_played = !flags.headless && !flags.monkey && flags.replay.is_none();
        let store = if is_played { Store::open(flags.data_dir.clone()) } else { Store::default() };
        let app = self.app(&store)?;
        let build = |cx: &mut Context| {
            let race_ticks = flags.ticks.filter(|_| !cx.is_monkey());
            let last_tick = race_ticks.and_then(|ticks| ticks.try_into().ok()).unwrap_or(u32::MAX);
            let launch = Launch { audio: cx.audio().clone(), store, lan, listen, last_tick };
            Racer::new(cx, launch).map_err(|error| match &flags.replay {
                Some(path) => format!("{}: {error}", path.display()).into(),
                None => error,
            })
        };
        if flags.headless {
            return self.run_headless(app.headless(build)?);
        }
        let racer = app.run_and_return(build).map_err(|error| match error.kind() {
            ErrorKind::NoDisplay => {
                format!("{error}\nUse --headless to race with no window.").into()
            }
            _ => Error::from(error),
        })?;
        if flags.record.is_some() || flags.replay.is_some() {
            print_line(&racer.report().to_json())?;
        }
        Ok(())
    }

    fn run_headless(&self, mut run: Headless<Racer>) -> Result<(), Error> {
        run.set_real_time(self.is_lan());
        let (is_monkey, is_replay) = (run.context().is_monkey(), run.context().is_replay());
        // A recording may hold more races, and the monkey may start more.
        let is_one_race = !is_monkey && !is_replay;
        let is_done = |racer: &Racer| {
            racer.is_at_last_tick() || (is_one_race && racer.report().state().is_over())
        };
        let default_ticks = if self.flags.monkey { MONKEY_TICKS } else { u64::MAX };
        let max_ticks = self.flags.ticks.filter(|_| is_monkey).unwrap_or(default_ticks);
        let drift = match run.step_until(max_ticks, is_done) {
            Err(error) if error.kind() == ErrorKind::Drift => {
                run.step_until(max_ticks.saturating_sub(run.context().tick()), is_done)?;
                Err(error)
            }
            outcome => Ok(outcome.map(drop)?),
        };
        // First, so that a file that cannot be saved costs nobody the result.
        run.game_mut().close();
        let report = run.game().report();
        let ticks = if is_monkey { run.context().tick() } else { report.state().tick.into() };
        print_line(&report.to_json_after(ticks))?;
        run.finish()?;
        Ok(drift?)
    }

    fn app(&self, store: &Store) -> Result<App, Error> {
        let track = self.track.as_deref().map_or_else(|| Ok(Track::classic()), find_track)?;
        let setup =
            Setup { track, laps: self.laps.unwrap_or(1), level: self.level.unwrap_or_default() };
        let mut flags = self.flags.clone();
        let autopilot = flags.headless && !flags.monkey;
        let start =
            Start { setup, best_laps: store.best_laps(), autopilot, is_in_browser: IS_IN_BROWSER };
        let mut app = app(&start).icon(&view::icon()?);
        if let Some(path) = &flags.gif {
            let first = self.gif_skip.unwrap_or(0);
            app = app.gif(path, GifOptions::new().ticks(first..).every(TICKS_PER_GIF_FRAME));
        }
        // Headless, the racer counts the ticks itself.
        flags.ticks.take_if(|_| flags.headless);
        Ok(app.flags_with(flags))
    }

    fn lan(&self) -> Result<Lan, Error> {
        let flags = &self.flags;
        let players = self.players.map(usize::from).or(flags.headless.then_some(2));
        let is_offline = flags.record.is_some() || flags.replay.is_some() || flags.monkey;
        let lan = match (&self.host, &self.join) {
            _ if IS_IN_BROWSER => return Ok(Lan::Off),
            (Some(_), _) => Lan::Host { players },
            (_, Some(address)) => Lan::Join(address.clone()),
            _ if is_offline => return Ok(Lan::Off),
            _ => Lan::FromMenu,
        };
        match flags.record {
            Some(_) => {
                Err("a LAN race cannot be recorded: use --record without --host or --join".into())
            }
            None => Ok(lan),
        }
    }

    fn listen_address(&self) -> Result<SocketAddr, Error> {
        match self.host.as_ref().or(self.listen.as_ref()) {
            Some(address) => Ok(resolve(address)?[0]),
            None => Ok((Ipv4Addr::UNSPECIFIED, DEFAULT_PORT).into()),
        }
    }
}

#[cfg(not(target_family = "wasm"))]
fn print_line(line: &str) -> std::io::Result<()> {
    use std::io::Write;
    writeln!(std::io::stdout(), "{line}")
}

#[cfg(target_family = "wasm")]
fn print_line(line: &str) -> std::io::Result<()> {
    web_sys::console::log_1(&line.into());
    Ok(())
}

/// The file at `path` or, if there is none, the bundled track of that name.
fn find_track(path: &Path) -> Result<Track, Error> {
    let is_named =
        |track: &Track| path.as_os_str().eq_ignore_ascii_case(track.name()) && !path.is_file();
    Track::bundled().into_iter().find(is_named).map_or_else(|| Track::load(path), Ok)
}
