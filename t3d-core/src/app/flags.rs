//! The flags that every game has.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::players::MAX_PLAYERS;
use crate::value::error::Error;

/// The standard flags of a command line, for a game that has flags of its own as well.
///
/// A game with none of its own needs only [`App::flags`](crate::App::flags). This type takes the
/// standard ones out, and leaves the rest for any parser:
///
/// ```no_run
/// # use t3d_core::{Flags, prelude::*};
/// # struct Cave; impl Game for Cave { fn update(&mut self, _: &mut Context) {} fn draw(&self, _: &mut Surface) {} }
/// use clap::Parser;
///
/// #[derive(Parser)]
/// #[command(after_help = Flags::HELP)]
/// struct Own {
///     /// The level to start at
///     #[arg(long, default_value_t = 1)]
///     level: u8,
/// }
///
/// let (flags, rest) = Flags::from_env();
/// let own = Own::parse_from(rest);
/// // As the set-up, the level is part of a recording.
/// let app = App::new("Cave", (320, 180)).setup([own.level]).flags_with(flags);
/// # #[cfg(feature = "window")]
/// app.run(|_| Ok(Cave))?;
/// # Ok::<(), t3d_core::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Flags {
    /// `--seed N`: as [`App::seed`](crate::App::seed).
    pub seed: Option<u64>,
    /// `--mute`: as [`App::mute`](crate::App::mute).
    pub mute: bool,
    /// `--fullscreen`: as [`App::fullscreen`](crate::App::fullscreen).
    pub fullscreen: bool,
    /// `--record FILE`: as [`App::record`](crate::App::record).
    pub record: Option<PathBuf>,
    /// `--replay FILE`: as [`App::replay`](crate::App::replay).
    pub replay: Option<PathBuf>,
    /// `--gif FILE`: as [`App::gif`](crate::App::gif).
    pub gif: Option<PathBuf>,
    /// `--screenshot FILE`: as [`App::screenshot`](crate::App::screenshot).
    pub screenshot: Option<PathBuf>,
    /// `--data-dir FOLDER`: as [`App::data_dir`](crate::App::data_dir).
    pub data_dir: Option<PathBuf>,
    /// `--headless`: `App::run` opens no window, and prints the tick count and the state's hash.
    pub headless: bool,
    /// `--ticks N`: the run ends after this many ticks.
    pub ticks: Option<u64>,
    /// `--monkey`: as [`App::monkey`](crate::App::monkey).
    pub monkey: bool,
    /// `--check-rollback`: as [`SnapshotApp::check_rollback`](crate::SnapshotApp::check_rollback).
    pub check_rollback: bool,
    /// `--host ADDR`: as [`Context::host`](crate::Context::host), before the game is built.
    pub host: Option<String>,
    /// `--join ADDR`: as [`Context::join`](crate::Context::join), before the game is built.
    pub join: Option<String>,
    /// `--players N`: how many the host waits for, or else as [`App::players`](crate::App::players).
    pub players: Option<usize>,
}

impl Flags {
    /// A description of the flags, for a game's own `--help`.
    pub const HELP: &str = "\
Standard flags:
      --seed <N>           Start from this random seed [default: a new one; 0 if headless]
      --mute               Play no sound
      --fullscreen         Start by filling the screen
      --record <FILE>      Record the run
      --replay <FILE>      Play a recording back
      --gif <FILE>         Save the run as an animated GIF
      --screenshot <FILE>  Save the last frame as a PNG file
      --data-dir <FOLDER>  Keep saves here, not in the user's data folder
      --headless           Run with no window or sound, and print the outcome as JSON
      --ticks <N>          Stop after this many ticks
      --monkey             Play by seeded random input, and do not let the game quit
      --check-rollback     Run each tick again from a snapshot, and stop at one that differs";

    /// A description of the flags for several players. It follows on from [`HELP`](Self::HELP).
    pub const PLAYERS_HELP: &str = "      \
      --host <ADDR>        Host a network game at this address, such as 0.0.0.0:7373
      --join <ADDR>        Join the network game at this address
      --players <N>        The number of players, up to 4 [default with --host: 2]";

    /// Splits a command line, program name first, into the standard flags and the rest.
    ///
    /// The rest keeps its order, and starts with the program's name. A value follows its flag after
    /// a space or `=`. Nothing after `--` is taken.
    ///
    /// # Errors
    /// [`Invalid`](crate::ErrorKind::Invalid), if a flag is repeated, has a missing or bad value, or
    /// cannot go with another.
    pub fn parse(
        arguments: impl IntoIterator<Item = impl Into<OsString>>,
    ) -> Result<(Self, Vec<OsString>), Error> {
        Self::parse_except(arguments, &[])
    }

    /// [`parse`](Self::parse) for a game whose `own` flags, such as `"--players"`, have the names of
    /// standard ones. Those stay in the rest.
    ///
    /// # Errors
    /// As [`parse`](Self::parse).
    pub fn parse_except(
        arguments: impl IntoIterator<Item = impl Into<OsString>>,
        own: &[&str],
    ) -> Result<(Self, Vec<OsString>), Error> {
        let mut arguments = arguments.into_iter().map(Into::into);
        let (mut flags, mut rest) = (Self::default(), Vec::from_iter(arguments.next()));
        while let Some(argument) = arguments.next() {
            if argument == "--" {
                rest.push(argument);
                rest.extend(arguments);
                break;
            }
            let text = argument.to_string_lossy();
            let (name, joined) =
                text.split_once('=').map_or((&*text, None), |(name, value)| (name, Some(value)));
            let is_unicode = argument.to_str().is_some();
            let flag = Flag { name, joined, is_unicode, following: &mut arguments };
            if own.contains(&name) || !flags.take(flag)? {
                rest.push(argument);
            }
        }
        flags.check_conflicts()?;
        Ok((flags, rest))
    }

    /// Returns whether `flag` is a standard one.
    fn take(&mut self, mut flag: Flag<'_>) -> Result<bool, Error> {
        let was_given = match flag.name {
            "--seed" => self.seed.replace(flag.number()?).is_some(),
            "--mute" => flag.switch_on(&mut self.mute)?,
            "--fullscreen" => flag.switch_on(&mut self.fullscreen)?,
            "--record" => self.record.replace(flag.value()?.into()).is_some(),
            "--replay" => self.replay.replace(flag.value()?.into()).is_some(),
            "--gif" => self.gif.replace(flag.value()?.into()).is_some(),
            "--screenshot" => self.screenshot.replace(flag.value()?.into()).is_some(),
            "--data-dir" => self.data_dir.replace(flag.value()?.into()).is_some(),
            "--headless" => flag.switch_on(&mut self.headless)?,
            "--ticks" => self.ticks.replace(flag.number()?).is_some(),
            "--monkey" => flag.switch_on(&mut self.monkey)?,
            "--check-rollback" => flag.switch_on(&mut self.check_rollback)?,
            "--host" => self.host.replace(flag.value()?.to_string_lossy().into()).is_some(),
            "--join" => self.join.replace(flag.value()?.to_string_lossy().into()).is_some(),
            "--players" => self.players.replace(flag.player_count()?).is_some(),
            _ => return Ok(false),
        };
        if was_given { Err(flag.error("is given twice")) } else { Ok(true) }
    }

    fn check_conflicts(&self) -> Result<(), Error> {
        let replay = ("--replay", self.replay.is_some());
        let (host, join) = (("--host", self.host.is_some()), ("--join", self.join.is_some()));
        let players = ("--players", self.players.is_some());
        let conflicts = [
            (host, join),
            (join, players),
            (replay, host),
            (replay, join),
            (replay, players),
            (replay, ("--seed", self.seed.is_some())),
            (replay, ("--monkey", self.monkey)),
            (("--headless", self.headless), ("--fullscreen", self.fullscreen)),
        ];
        match conflicts.into_iter().find(|((_, first), (_, second))| *first && *second) {
            Some(((first, _), (second, _))) => {
                Err(Error::invalid(format!("{first} cannot be used with {second}")))
            }
            None => Ok(()),
        }
    }

    /// Refuses to write one file over another that the run reads or writes.
    ///
    /// Starting a run checks the standard flags. A game calls this to check its `own` against them.
    ///
    /// # Errors
    /// [`Invalid`](crate::ErrorKind::Invalid), naming the file and both flags.
    pub fn check_files_differ(&self, own: &[(&str, &Path)]) -> Result<(), Error> {
        let standard = [
            ("--replay", &self.replay),
            ("--record", &self.record),
            ("--screenshot", &self.screenshot),
            ("--gif", &self.gif),
        ];
        let standard =
            standard.into_iter().filter_map(|(flag, path)| Some((flag, path.as_deref()?)));
        let mut seen: Vec<(&str, PathBuf)> = Vec::new();
        for (flag, path) in own.iter().copied().chain(standard) {
            let real = real_path(path);
            if let Some((other, _)) = seen.iter().find(|(_, seen)| *seen == real) {
                let message = format!("{other} and {flag} name the same file");
                return Err(Error::invalid(message).in_file(path));
            }
            seen.push((flag, real));
        }
        Ok(())
    }
}

/// One flag as it was typed.
struct Flag<'a> {
    name: &'a str,
    /// What came after `=`.
    joined: Option<&'a str>,
    is_unicode: bool,
    following: &'a mut dyn Iterator<Item = OsString>,
}

impl Flag<'_> {
    /// Returns whether it was on already.
    fn switch_on(&self, switch: &mut bool) -> Result<bool, Error> {
        match self.joined {
            Some(_) => Err(self.error("takes no value")),
            None => Ok(std::mem::replace(switch, true)),
        }
    }

    fn value(&mut self) -> Result<OsString, Error> {
        let value = match self.joined {
            Some(_) if !self.is_unicode => {
                return Err(self.error("needs a space, not `=`, before a name that is not Unicode"));
            }
            Some(joined) => Some(joined.into()),
            None => {
                self.following.next().filter(|next| !next.as_encoded_bytes().starts_with(b"--"))
            }
        };
        value.filter(|value| !value.is_empty()).ok_or_else(|| self.error("needs a value"))
    }

    fn number(&mut self) -> Result<u64, Error> {
        let value = self.value()?;
        let number = value.to_str().and_then(|text| text.parse().ok());
        number.ok_or_else(|| {
            self.error(&format!("needs a whole number from 0 to {}, not {value:?}", u64::MAX))
        })
    }

    fn player_count(&mut self) -> Result<usize, Error> {
        let value = self.value()?;
        let count = value.to_str().and_then(|text| text.parse().ok());
        count.filter(|count| (1..=MAX_PLAYERS).contains(count)).ok_or_else(|| {
            self.error(&format!("needs a number from 1 to {MAX_PLAYERS}, not {value:?}"))
        })
    }

    fn error(&self, problem: &str) -> Error {
        Error::invalid(format!("{} {problem}", self.name))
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
