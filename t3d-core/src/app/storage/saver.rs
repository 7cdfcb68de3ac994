//! Loads a game's storage, and saves it as it changes.

use std::path::Path;
use std::sync::Arc;
use std::sync::mpsc::{Sender, channel};
use std::thread::{self, JoinHandle};

use super::Storage;
#[cfg(target_family = "wasm")]
use super::browser::Place;
#[cfg(not(target_family = "wasm"))]
use super::folder::Place;
use crate::value::error::{Error, ErrorKind};

const LONGEST_NAME: usize = 48;

pub(in crate::app) struct SaverOptions<'a> {
    pub(in crate::app) game: &'a str,
    pub(in crate::app) folder: Option<&'a Path>,
    /// Whether to write on another thread. Waiting for the disk would make a window miss a frame.
    pub(in crate::app) in_background: bool,
}

/// Trouble is logged and never stops the game. If the last save failed, the run ends with its error.
pub(in crate::app) struct Saver {
    /// What was last handed to the writer.
    latest: Storage,
    writer: Option<Writer>,
    in_background: bool,
    thread: Option<(Sender<Storage>, JoinHandle<Writer>)>,
}

impl Saver {
    pub(in crate::app) fn open(options: SaverOptions<'_>) -> Self {
        let place = Place::new(&short_name(options.game), options.folder);
        let saved = match place.as_ref().map(Place::load) {
            Ok(Ok(storage)) => storage,
            Ok(Err(error)) => {
                log::warn!("cannot read the saves: {error}");
                Storage::new()
            }
            // It is reported if the game ever saves.
            Err(_) => Storage::new(),
        };
        Self {
            latest: saved.clone(),
            writer: Some(Writer { place, saved, outcome: Ok(()) }),
            in_background: options.in_background && !cfg!(target_family = "wasm"),
            thread: None,
        }
    }

    pub(in crate::app) fn latest(&self) -> &Storage {
        &self.latest
    }

    /// Saves `storage`, if it has changed.
    pub(in crate::app) fn save(&mut self, storage: &Storage) {
        if Arc::ptr_eq(&self.latest.entries, &storage.entries) {
            return;
        }
        self.latest = storage.clone();
        if let Some(writer) = self.writer.take_if(|_| self.in_background) {
            self.thread = Some(writer.into_thread());
        }
        if let Some((sender, _)) = &self.thread {
            _ = sender.send(storage.clone());
        } else if let Some(writer) = &mut self.writer {
            writer.write(storage);
        }
    }

    /// Waits until all is written, and tries once more if it was not.
    pub(in crate::app) fn finish(mut self) -> Result<(), Error> {
        self.join_thread();
        let Some(mut writer) = self.writer.take() else { return Ok(()) };
        writer.write(&self.latest);
        writer.outcome
    }

    fn join_thread(&mut self) {
        if let Some((sender, thread)) = self.thread.take() {
            drop(sender);
            self.writer = thread.join().ok();
        }
    }
}

/// So that a panic in the game loses no save.
impl Drop for Saver {
    fn drop(&mut self) {
        self.join_thread();
    }
}

struct Writer {
    place: Result<Place, Error>,
    /// What the game had when it was last saved or loaded.
    saved: Storage,
    outcome: Result<(), Error>,
}

impl Writer {
    fn into_thread(mut self) -> (Sender<Storage>, JoinHandle<Self>) {
        let (sender, receiver) = channel();
        let thread = thread::spawn(move || {
            while let Ok(next) = receiver.recv() {
                self.write(&receiver.try_iter().last().unwrap_or(next));
            }
            self
        });
        (sender, thread)
    }

    fn write(&mut self, storage: &Storage) {
        let too_large =
            || Error::new(ErrorKind::TooLarge, "the saves would pass their limit of 1 MiB");
        let outcome = match &self.place {
            _ if *storage == self.saved => Ok(()),
            Ok(place) => place.update(|stored| {
                stored.merge(&self.saved, storage).then_some(()).ok_or_else(too_large)
            }),
            Err(error) => Err(Error::new(error.kind(), error.to_string())),
        };
        match &outcome {
            Ok(()) => self.saved = storage.clone(),
            Err(error) if self.outcome.is_ok() => log::error!("cannot save: {error}"),
            Err(_) => {}
        }
        self.outcome = outcome;
    }
}

/// A name for the game's folder that every system allows. Saves are found by it, so it never changes.
fn short_name(game: &str) -> String {
    let lowercase = game.to_lowercase();
    let words = lowercase.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let name = ["t3d"].into_iter().chain(words).collect::<Vec<_>>().join("-");
    name.chars().take(LONGEST_NAME).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_game_keeps_its_folder_for_good() {
        let names = ["Pool's Up!", "../../etc", "CON", "", "洞窟 2"].map(short_name);
        assert_eq!(names, ["t3d-pool-s-up", "t3d-etc", "t3d-con", "t3d", "t3d-洞窟-2"]);
    }

    #[test]
    fn the_thread_writes_the_last_of_many_changes_even_in_a_panic() {
        let folder = tempfile::tempdir().unwrap();
        let open = || {
            Saver::open(SaverOptions { game: "", folder: Some(folder.path()), in_background: true })
        };
        let crash = std::panic::catch_unwind(|| {
            let (mut saver, mut storage) = (open(), Storage::new());
            for count in 1..=500 {
                storage.set("count", count.to_string());
                saver.save(&storage);
            }
            panic!("the game crashed");
        });
        assert!(crash.is_err());
        assert_eq!(open().latest().parse("count"), Some(500));
    }
}
