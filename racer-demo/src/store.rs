//! What the game keeps in the user's data folder: best laps, and the last host joined.
//!
//! Both are text files that begin `version 1`. Trouble with them is logged and never stops a race.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};
use t3d_core::Storage;

use crate::Error;
use crate::rules::TICK_RATE;
use crate::text;
use crate::track::Track;

const VERSION: u32 = 1;
const LAP_KEY: &str = "lap ";
const MAX_FILE_BYTES: u64 = 1024 * 1024;
/// Another game holds the lock for one write. If it takes longer than this, it has hung.
const LONGEST_WAIT: Duration = Duration::from_secs(5);

/// What one of the files holds.
trait Contents: Default {
    const FILE_NAME: &str;

    /// Takes in one line, or returns `None` if it makes no sense.
    fn read_line(&mut self, line: &str) -> Option<()>;

    fn to_text(&self) -> String;
}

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

    /// Each lap is a key such as `lap 67/00/98`, with its ticks as the value.
    pub(crate) fn from_storage(storage: &Storage) -> BestLaps {
        let mut laps = BestLaps::default();
        for key in storage.keys() {
            if let Some((rows, ticks)) = key.strip_prefix(LAP_KEY).zip(storage.text(key)) {
                laps.read_line(&format!("{ticks} {rows}"));
            }
        }
        laps
    }

    pub(crate) fn put_in(&self, storage: &mut Storage) {
        for (track, ticks) in &self.0 {
            storage.set(&format!("{LAP_KEY}{}", rows_of(track)), ticks.to_string());
        }
    }
}

impl Contents for BestLaps {
    const FILE_NAME: &str = "best-laps.txt";

    fn read_line(&mut self, line: &str) -> Option<()> {
        let (ticks, rows) = line.split_once(text::is_blank)?;
        let ticks = ticks.parse().ok().filter(|&ticks| ticks > 0)?;
        self.offer(&Track::parse("", &rows.replace('/', "\n")).ok()?, ticks);
        Some(())
    }

    fn to_text(&self) -> String {
        let line = |(track, ticks): &(Track, u32)| format!("{ticks} {}\n", rows_of(track));
        let lines: String = self.0.iter().map(line).collect();
        format!("# The lap in {TICK_RATE}ths of a second, then the rows of its track.\n{lines}")
    }
}

fn rows_of(track: &Track) -> String {
    track.layout().trim_end().replace('\n', "/")
}

#[derive(Debug, Default)]
struct LastHost(String);

impl Contents for LastHost {
    const FILE_NAME: &str = "last-host.txt";

    /// Of several lines, it keeps the first, unless a later one is more like an address.
    fn read_line(&mut self, line: &str) -> Option<()> {
        let is_allowed = |c: char| c.is_alphanumeric() || ".:-_[]%".contains(c);
        let has_dot_or_port = |address: &str| address.contains(['.', ':']);
        let is_only = self.0.is_empty();
        if !line.chars().all(is_allowed) {
            return None;
        }
        if is_only || (has_dot_or_port(line) && !has_dot_or_port(&self.0)) {
            self.0 = line.to_owned();
        }
        is_only.then_some(())
    }

    fn to_text(&self) -> String {
        format!("{}\n", self.0)
    }
}

/// The data folder. The default has none: it reads nothing and writes nothing.
#[derive(Clone, Debug, Default)]
pub struct Store {
    folder: Option<PathBuf>,
}

impl Store {
    /// The given folder, or else the user's own. It is made when there is something to keep.
    #[cfg(not(target_family = "wasm"))]
    pub fn open(folder: Option<PathBuf>) -> Store {
        let users = || Some(directories::ProjectDirs::from("", "", "t3d-racer")?.data_dir().into());
        Store { folder: folder.or_else(users) }
    }

    /// A browser has no folders.
    #[cfg(target_family = "wasm")]
    pub fn open(_: Option<PathBuf>) -> Store {
        Store::default()
    }

    pub fn best_laps(&self) -> BestLaps {
        self.load()
    }

    /// Adds to what the file holds now, which another running game may have changed.
    pub fn save_lap(&self, track: &Track, ticks: u32) {
        self.update(|laps: &mut BestLaps| laps.offer(track, ticks));
    }

    /// Empty if there is none.
    pub fn last_host(&self) -> String {
        self.load::<LastHost>().0
    }

    pub fn save_last_host(&self, address: &str) {
        self.update(|last: &mut LastHost| {
            std::mem::replace(&mut last.0, address.into()) != address
        });
    }

    fn load<T: Contents>(&self) -> T {
        let Some(folder) = &self.folder else { return T::default() };
        let path = folder.join(T::FILE_NAME);
        match read(&path) {
            Ok(found) => found.contents,
            Err(error) => {
                log::warn!("cannot read {}: {error}", path.display());
                T::default()
            }
        }
    }

    /// Reads the file, and writes it back if `change` returns true.
    fn update<T: Contents>(&self, change: impl FnOnce(&mut T) -> bool) {
        let Some(folder) = &self.folder else { return };
        let path = folder.join(T::FILE_NAME);
        let update = || -> Result<(), Error> {
            fs::create_dir_all(folder)?;
            let _lock = lock(&path).inspect_err(|error| {
                log::warn!("saving {} without a lock: {error}", path.display());
            });
            let Found { mut contents, is_damaged } = read::<T>(&path)?;
            if change(&mut contents) {
                if is_damaged {
                    keep_a_copy(&path)?;
                }
                let text = format!("version {VERSION}\n{}", contents.to_text());
                t3d_core::write_atomic(&path, text.as_bytes())?;
            }
            Ok(())
        };
        if let Err(error) = update() {
            log::warn!("cannot save {}: {error}", path.display());
        }
    }
}

struct Found<T> {
    contents: T,
    /// Whether the file holds anything that `contents` does not.
    is_damaged: bool,
}

/// Reads every line that makes sense. An error means that the file must be left alone.
fn read<T: Contents>(path: &Path) -> io::Result<Found<T>> {
    let mut found = Found { contents: T::default(), is_damaged: false };
    // A pipe or a device could be read for ever.
    if path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
        return Err(io::Error::other("it is not a regular file"));
    }
    let source = match text::read(path, MAX_FILE_BYTES) {
        Ok(source) => source,
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(found),
        Err(error) if error.kind() == ErrorKind::FileTooLarge => {
            log::warn!("{}: {error}", path.display());
            return Ok(Found { is_damaged: true, ..found });
        }
        Err(error) => return Err(error),
    };
    let mut has_version = false;
    for (number, line) in text::content_lines(&source) {
        let line = line.trim_matches(text::is_blank);
        let version = text::version(line).filter(|_| !has_version);
        match version.and_then(|number| number.parse::<u32>().ok()) {
            Some(VERSION) => has_version = true,
            Some(later) if later > VERSION => {
                return Err(io::Error::other(format!("version {later} is from a later game")));
            }
            _ if found.contents.read_line(line).is_some() => {}
            _ if found.is_damaged => {}
            _ => {
                log::warn!("{}: line {number} is damaged, and is skipped", path.display());
                found.is_damaged = true;
            }
        }
    }
    found.is_damaged |= !has_version;
    Ok(found)
}

/// Keeps other games from saving `path` until the result is dropped.
///
/// Saving replaces the file, so the lock is on an empty one beside it. Two data folders may link to
/// one file, so that is beside the link's target.
fn lock(path: &Path) -> io::Result<File> {
    let dangling_target = || Some(path.parent()?.join(path.read_link().ok()?));
    let target = path.canonicalize().ok().or_else(dangling_target).unwrap_or_else(|| path.into());
    let file =
        File::options().append(true).read(true).create(true).open(target.with_extension("lock"))?;
    let start = Instant::now();
    loop {
        match file.try_lock() {
            Ok(()) => return Ok(file),
            Err(TryLockError::WouldBlock) if start.elapsed() < LONGEST_WAIT => {
                std::thread::sleep(Duration::from_millis(2));
            }
            Err(error) => return Err(error.into()),
        }
    }
}

/// Copies a damaged file to the first free name such as `best-laps.damaged-1.txt`.
fn keep_a_copy(path: &Path) -> io::Result<()> {
    let mut names = (1..).map(|number: u64| path.with_extension(format!("damaged-{number}.txt")));
    let name =
        names.find(|name| name.symlink_metadata().is_err()).ok_or(ErrorKind::AlreadyExists)?;
    let (mut original, mut copy) = (File::open(path)?, File::create_new(&name)?);
    io::copy(&mut original, &mut copy)?;
    copy.sync_all()?;
    log::warn!("{} was damaged, and a copy is kept as {}", path.display(), name.display());
    Ok(())
}
