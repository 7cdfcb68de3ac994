//! The command line. Its flags are permanent.

use std::collections::HashMap;
use std::io::{self, Write};
use std::net::{Ipv4Addr, SocketAddr};
use std::path::{Path, PathBuf};

use clap::{Parser, value_parser};
use t3d_core::{App, ErrorKind, GifOptions, Recording};
use t3d_sound::Audio;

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

const HEADLESS_FLAGS: [&str; 5] = ["headless", "ticks", "screenshot", "gif", "gif_skip"];

const AFTER_HELP: &str = "\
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
#[command(version, after_help = AFTER_HELP)]
pub struct Flags {
    /// Run with no sound
    #[arg(long)]
    mute: bool,
    /// Start by filling the screen
    #[arg(long, conflicts_with_all = HEADLESS_FLAGS)]
    fullscreen: bool,
    /// Keep best laps and the last host here, not in the user's data folder
    #[arg(long, value_name = "FOLDER")]
    data_dir: Option<PathBuf>,

    /// A track file, or classic, parkland or serpent [default: classic]
    #[arg(long, value_name = "FILE", help_heading = "Race")]
    track: Option<PathBuf>,
    /// Laps in the race, from 1 to 99
    #[arg(long, value_name = "N", default_value_t = 1, help_heading = "Race")]
    #[arg(value_parser = value_parser!(u8).range(1..=i64::from(MAX_LAPS)))]
    laps: u8,
    /// How good the computer drivers are
    #[arg(long, value_enum, default_value_t, ignore_case = true, help_heading = "Race")]
    level: Level,
    /// Decides the grid and how the computer drives [default: random; 0 if headless]
    #[arg(long, value_name = "N", help_heading = "Race")]
    seed: Option<u64>,

    /// No window, sound or menu: the computer drives, and the result is printed as JSON
    #[arg(long, help_heading = "Headless")]
    headless: bool,
    /// Stop after this many race ticks, 60 a second, the countdown included
    #[arg(long, value_name = "N", requires = "headless", help_heading = "Headless")]
    ticks: Option<u32>,
    /// Save the last frame as a PNG file
    #[arg(long, value_name = "FILE", requires = "headless", help_heading = "Headless")]
    screenshot: Option<PathBuf>,
    /// Save the run as an animated GIF
    #[arg(long, value_name = "FILE", requires = "headless", help_heading = "Headless")]
    gif: Option<PathBuf>,
    /// Leave the run's first N ticks out of the GIF
    #[arg(long, value_name = "N", requires = "gif", help_heading = "Headless")]
    gif_skip: Option<u64>,

    /// Record the run, and print the last race's JSON line at the end
    #[arg(long, value_name = "FILE", help_heading = "Recording")]
    record: Option<PathBuf>,
    /// Play a recording back; it carries the race's set-up
    #[arg(long, value_name = "FILE", help_heading = "Recording")]
    #[arg(conflicts_with_all = ["track", "laps", "level", "seed", "record", "host", "join"])]
    replay: Option<PathBuf>,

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
    #[arg(conflicts_with_all = ["join", "replay", "listen"])]
    players: Option<u8>,
    /// Where hosting from the menu listens [default: 0.0.0.0:7373]
    #[arg(long, value_name = "ADDR:PORT", conflicts_with_all = HEADLESS_FLAGS, help_heading = "LAN")]
    listen: Option<String>,
}

impl Flags {
    pub fn run(self) -> Result<(), Error> {
        self.check_files_differ()?;
        let (lan, listen) = (self.lan()?, self.listen_address()?);
        let is_played = !self.headless && self.replay.is_none();
        let store = if is_played { Store::open(self.data_dir.clone()) } else { Store::default() };
        let app = self.app(&store)?;
        let build = |cx: &mut t3d_core::Context| {
            let audio = if self.mute || self.headless { Audio::silent() } else { Audio::open() };
            let launch =
                Launch { audio, store, lan, listen, last_tick: self.ticks.unwrap_or(u32::MAX) };
            Racer::new(cx, launch).map_err(|error| match &self.replay {
                Some(path) => format!("{}: {error}", path.display()).into(),
                None => error,
            })
        };
        if self.headless {
            return self.run_headless(app.headless(build)?);
        }
        let racer = app.run_and_return(build).map_err(|error| match error.kind() {
            ErrorKind::NoDisplay => {
                format!("{error}\nUse --headless to race with no window.").into()
            }
            _ => Error::from(error),
        })?;
        if self.record.is_some() || self.replay.is_some() {
            writeln!(io::stdout(), "{}", racer.report().to_json())?;
        }
        Ok(())
    }

    fn run_headless(&self, mut run: t3d_core::Headless<Racer>) -> Result<(), Error> {
        run.set_real_time(self.host.is_some() || self.join.is_some());
        // A recording may hold more races, so only its own end ends a replay.
        let is_done = |racer: &Racer| {
            racer.is_at_last_tick() || (self.replay.is_none() && racer.report().state().is_over())
        };
        let drift = match run.step_until(u64::MAX, is_done) {
            Err(error) if error.kind() == ErrorKind::Drift => {
                run.step_until(u64::MAX, is_done)?;
                Err(error)
            }
            outcome => Ok(outcome.map(drop)?),
        };
        // First, so that a file that cannot be saved costs nobody the result.
        run.game_mut().close();
        writeln!(io::stdout(), "{}", run.game().report().to_json())?;
        run.finish()?;
        Ok(drift?)
    }

    /// Refuses to write one file over another that this run reads or writes.
    fn check_files_differ(&self) -> Result<(), Error> {
        let files = [
            ("--track", &self.track),
            ("--replay", &self.replay),
            ("--record", &self.record),
            ("--screenshot", &self.screenshot),
            ("--gif", &self.gif),
        ];
        let mut seen = HashMap::new();
        for (flag, path) in files {
            if let Some(path) = path
                && let Some(other) = seen.insert(real_path(path), flag)
            {
                return Err(
                    format!("{}: {other} and {flag} name the same file", path.display()).into()
                );
            }
        }
        Ok(())
    }

    fn app(&self, store: &Store) -> Result<App, Error> {
        let track = self.track.as_deref().map_or_else(|| Ok(Track::classic()), find_track)?;
        let setup = Setup { track, laps: self.laps, level: self.level };
        let start = Start { setup, best_laps: store.best_laps(), autopilot: self.headless };
        let mut app = app(&start).icon(&view::icon()?).fullscreen(self.fullscreen);
        if let Some(seed) = self.seed {
            app = app.seed(seed);
        }
        if let Some(path) = &self.record {
            app = app.record(path);
        }
        if let Some(path) = &self.replay {
            app = app.replay(Recording::load(path)?);
        }
        if let Some(path) = &self.screenshot {
            app = app.screenshot(path);
        }
        if let Some(path) = &self.gif {
            let first = self.gif_skip.unwrap_or(0);
            app = app.gif(path, GifOptions::new().ticks(first..).every(TICKS_PER_GIF_FRAME));
        }
        Ok(app)
    }

    fn lan(&self) -> Result<Lan, Error> {
        let players = self.players.map(usize::from).or(self.headless.then_some(2));
        let lan = match (&self.host, &self.join) {
            (Some(_), _) => Lan::Host { players },
            (_, Some(address)) => Lan::Join(address.clone()),
            _ if self.record.is_some() || self.replay.is_some() => return Ok(Lan::Off),
            _ => Lan::FromMenu,
        };
        match self.record {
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

/// One spelling for every path to a file, which need not exist yet.
fn real_path(path: &Path) -> PathBuf {
    let in_real_folder = || {
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
        Some(folder.unwrap_or(Path::new(".")).canonicalize().ok()?.join(path.file_name()?))
    };
    path.canonicalize().ok().or_else(in_real_folder).unwrap_or_else(|| path.to_owned())
}

/// The file at `path` or, if there is none, the bundled track of that name.
fn find_track(path: &Path) -> Result<Track, Error> {
    let is_named =
        |track: &Track| path.as_os_str().eq_ignore_ascii_case(track.name()) && !path.is_file();
    Track::bundled().into_iter().find(is_named).map_or_else(|| Track::load(path), Ok)
}
