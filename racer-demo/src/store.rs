//! What the game keeps in the user's data folder: best laps, and the last host joined.
//!
//! Both are text files that begin `version 1`. Trouble with them is logged and never stops a race.

use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::rules::TICK_RATE;
use crate::text;
use crate::track::Track;

const BEST_LAPS: &str = "best-laps.txt";
const LAST_HOST: &str = "last-host.txt";
const VERSION: u32 = 1;
const MAX_FILE_BYTES: u64 = 1024 * 1024;

/// The fastest lap of each track, in ticks.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct BestLaps(Vec<(Track, u32)>);

impl BestLaps {
    pub fn of(&self, track: &Track) -> Option<u32> {
        self.0.iter().find(|(known, _)| known == track).map(|&(_, ticks)| ticks)
    }

    /// Keeps a lap if it is the track's best, and says whether it is.
    pub fn offer(&mut self, track: &Track, ticks: u32) -> bool {
        let is_best = self.of(track).is_none_or(|best| ticks < best);
        if is_best {
            self.0.retain(|(known, _)| known != track);
            self.0.push((track.clone(), ticks));
        }
        is_best
    }

    fn parse(lines: &[&str]) -> Option<BestLaps> {
        let mut laps = BestLaps::default();
        for line in lines {
            let (ticks, rows) = line.split_once(text::is_blank)?;
            let track = Track::parse("", &rows.replace('/', "\n")).ok()?;
            laps.offer(&track, ticks.parse().ok().filter(|&ticks| ticks > 0)?);
        }
        Some(laps)
    }

    fn to_text(&self) -> String {
        let line = |(track, ticks): &(Track, u32)| {
            format!("{ticks} {}\n", track.layout().trim_end().replace('\n', "/"))
        };
        let lines: String = self.0.iter().map(line).collect();
        format!("# The lap in {TICK_RATE}ths of a second, then the rows of its track.\n{lines}")
    }
}

/// The data folder. The default has none: it reads nothing and writes nothing.
#[derive(Clone, Debug, Default)]
pub struct Store {
    folder: Option<PathBuf>,
}

impl Store {
    /// The given folder, or else the user's own. It is made when there is something to keep.
    pub fn open(folder: Option<PathBuf>) -> Store {
        let users = || Some(directories::ProjectDirs::from("", "", "t3d-racer")?.data_dir().into());
        Store { folder: folder.or_else(users) }
    }

    pub fn best_laps(&self) -> BestLaps {
        self.read(BEST_LAPS, BestLaps::parse).unwrap_or_default()
    }

    /// Adds to what the file holds now, which another running game may have changed.
    pub fn save_lap(&self, track: &Track, ticks: u32) {
        if let Some(mut laps) = self.read(BEST_LAPS, BestLaps::parse)
            && laps.offer(track, ticks)
        {
            self.write(BEST_LAPS, &laps.to_text());
        }
    }

    /// Empty if there is none.
    pub fn last_host(&self) -> String {
        self.read(LAST_HOST, parse_host).unwrap_or_default()
    }

    pub fn save_last_host(&self, address: &str) {
        if self.read(LAST_HOST, parse_host).is_some_and(|last| last != address) {
            self.write(LAST_HOST, &format!("{address}\n"));
        }
    }

    /// What a file holds; the default if it is missing, or was damaged and has been set aside.
    /// `None` means that it must be left alone.
    fn read<T: Default>(&self, name: &str, parse: fn(&[&str]) -> Option<T>) -> Option<T> {
        let path = self.folder.as_ref()?.join(name);
        let outcome = match text::read(&path, MAX_FILE_BYTES) {
            Ok(source) => interpret(&source, parse),
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(Some(T::default())),
            Err(error) if error.kind() == ErrorKind::FileTooLarge => Ok(None),
            Err(error) => Err(error),
        };
        outcome
            .and_then(|value| value.map_or_else(|| set_aside(&path).map(|()| T::default()), Ok))
            .inspect_err(|error| log::warn!("{}: {error}; leaving it alone", path.display()))
            .ok()
    }

    fn write(&self, name: &str, body: &str) {
        let Some(folder) = &self.folder else { return };
        let path = folder.join(name);
        let write = || -> io::Result<()> {
            fs::create_dir_all(folder)?;
            let mut file = tempfile::NamedTempFile::new_in(folder)?;
            write!(file, "version {VERSION}\n{body}")?;
            file.persist(&path)?;
            Ok(())
        };
        if let Err(error) = write() {
            log::warn!("cannot save {}: {error}", path.display());
        }
    }
}

fn parse_host(lines: &[&str]) -> Option<String> {
    (lines.len() == 1).then(|| lines[0].to_owned())
}

/// `None` for a damaged file, and an error for one that a later game wrote.
fn interpret<T>(source: &str, parse: fn(&[&str]) -> Option<T>) -> io::Result<Option<T>> {
    let lines: Vec<&str> =
        text::content_lines(source).map(|(_, line)| line.trim_matches(text::is_blank)).collect();
    match lines.first().and_then(|line| text::version(line)?.parse::<u32>().ok()) {
        Some(VERSION) => Ok(parse(&lines[1..])),
        Some(later) if later > VERSION => {
            Err(io::Error::other(format!("version {later} is from a later game")))
        }
        _ => Ok(None),
    }
}

fn set_aside(path: &Path) -> io::Result<()> {
    let mut names = (1..).map(|number: u64| path.with_extension(format!("damaged-{number}.txt")));
    let free = names.find(|name| !name.exists()).ok_or(ErrorKind::AlreadyExists)?;
    fs::rename(path, &free)?;
    log::warn!("{} is damaged; it is now {}", path.display(), free.display());
    Ok(())
}
