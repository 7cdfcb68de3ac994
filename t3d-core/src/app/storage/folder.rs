//! Keeps a game's storage in a file.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use std::{env, io};

use super::Storage;
use crate::formats::file;
use crate::value::error::{Error, ErrorKind};

const FILE_NAME: &str = "storage.txt";
/// Another copy of the game holds the lock for one write. If it takes longer than this, it has hung.
const LONGEST_WAIT: Duration = Duration::from_secs(5);

#[derive(Clone)]
pub(super) struct Place {
    path: PathBuf,
}

impl Place {
    /// In `folder`, or else in the user's data folder for the game whose short name is `game`.
    pub(super) fn new(game: &str, folder: Option<&Path>) -> Result<Self, Error> {
        let folder = folder.map(Path::to_owned).or_else(|| Some(user_data_folder()?.join(game)));
        let no_folder = || Error::new(ErrorKind::Io, "this user has no folder to keep saves in");
        Ok(Self { path: folder.ok_or_else(no_folder)?.join(FILE_NAME) })
    }

    pub(super) fn load(&self) -> Result<Storage, Error> {
        self.read().map(|(storage, _)| storage)
    }

    /// Adds to what the file holds now, which another copy of the game may have changed.
    pub(super) fn update(
        &self,
        change: impl FnOnce(&mut Storage) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let failed = |cause: io::Error| Error::caused_by(ErrorKind::Io, cause).in_file(&self.path);
        fs::create_dir_all(self.path.parent().expect("a name was joined")).map_err(failed)?;
        let _lock = self.lock().inspect_err(|error| {
            log::warn!("saving {} without a lock: {error}", self.path.display());
        });
        let (mut storage, is_damaged) = self.read()?;
        change(&mut storage).map_err(|error| error.in_file(&self.path))?;
        if is_damaged {
            self.keep_a_copy().map_err(failed)?;
        }
        file::write_atomic(&self.path, storage.to_text().as_bytes())
    }

    /// What the file holds, and whether any of it is damaged. After an error it must be left alone.
    fn read(&self) -> Result<(Storage, bool), Error> {
        match self.path.metadata() {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Default::default()),
            // A pipe or a device could be read for ever.
            Ok(found) if !found.is_file() => {
                return Err(Error::new(ErrorKind::Io, "it is not a file").in_file(&self.path));
            }
            _ => {}
        }
        let bytes = file::read(&self.path, Storage::MAX_TEXT_BYTES as u64)?;
        let (storage, damaged) =
            Storage::from_text(&bytes).map_err(|error| error.in_file(&self.path))?;
        if let Some(line) = damaged {
            log::warn!("{}: line {line} is damaged, and is skipped", self.path.display());
        }
        Ok((storage, damaged.is_some()))
    }

    /// Saving replaces the file, so the lock is on an empty one beside it.
    fn lock(&self) -> io::Result<File> {
        let path = self.path.canonicalize().unwrap_or_else(|_| self.path.clone());
        let file = File::options()
            .append(true)
            .read(true)
            .create(true)
            .open(path.with_extension("lock"))?;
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

    /// Copies a damaged file to the first free name such as `storage.damaged-1.txt`.
    fn keep_a_copy(&self) -> io::Result<()> {
        let mut names = (1..).map(|n: u64| self.path.with_extension(format!("damaged-{n}.txt")));
        let name =
            names.find(|name| name.symlink_metadata().is_err()).expect("there is no last name");
        let mut copy = File::create_new(&name)?;
        io::copy(&mut File::open(&self.path)?, &mut copy)?;
        log::warn!("{} was damaged, and a copy is kept as {}", self.path.display(), name.display());
        copy.sync_all()
    }
}

fn user_data_folder() -> Option<PathBuf> {
    let variable = |name| env::var_os(name).map(PathBuf::from).filter(|path| path.is_absolute());
    let in_home = |path| Some(env::home_dir().filter(|home| home.is_absolute())?.join(path));
    if cfg!(windows) {
        variable("APPDATA").or_else(|| in_home("AppData/Roaming"))
    } else if cfg!(target_os = "macos") {
        in_home("Library/Application Support")
    } else {
        variable("XDG_DATA_HOME").or_else(|| in_home(".local/share"))
    }
}
