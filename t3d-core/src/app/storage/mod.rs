//! Saves and settings: the values here, their text in `text`, and where it is kept in `saver`.

#[cfg(target_family = "wasm")]
mod browser;
#[cfg(not(target_family = "wasm"))]
mod folder;
mod saver;
mod text;

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

pub(super) use saver::{Saver, SaverOptions};

/// A game's saves and settings: values by key, kept from one run to the next.
///
/// The engine reads it before the game is built, and saves it after each tick that changed it. All
/// changes of one tick are saved together or not at all. A recording holds the storage that its run
/// began with, so rules may depend on it. A replay saves nothing.
///
/// ```
/// # use t3d_core::prelude::*;
/// fn keep_best(cx: &mut Context, score: u32) {
///     if score > cx.storage().parse("best").unwrap_or(0) {
///         cx.storage_mut().set("best", score.to_string());
///     }
/// }
/// ```
///
/// [`App::data_dir`](crate::App::data_dir) says where it is kept.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Storage {
    /// Shared, so that a copy costs nothing and an unchanged one is told at once.
    entries: Arc<BTreeMap<String, Vec<u8>>>,
    bytes: usize,
}

impl Storage {
    /// The most that all keys and values may hold together, counting 8 bytes more for each key.
    pub const MAX_BYTES: usize = 1 << 20;

    /// An empty storage.
    pub fn new() -> Self {
        Self::default()
    }

    /// The value of `key`.
    pub fn get(&self, key: &str) -> Option<&[u8]> {
        self.entries.get(key).map(Vec::as_slice)
    }

    /// The value of `key`, if it is UTF-8.
    pub fn text(&self, key: &str) -> Option<&str> {
        str::from_utf8(self.get(key)?).ok()
    }

    /// The value of `key`, if it is the text of a `T`, such as a number or a `bool`.
    pub fn parse<T: FromStr>(&self, key: &str) -> Option<T> {
        self.text(key)?.parse().ok()
    }

    /// Every key, in order.
    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.entries.keys().map(String::as_str)
    }

    /// Gives `key` a value of text or bytes.
    ///
    /// If that would pass [`MAX_BYTES`](Self::MAX_BYTES), it logs an error, keeps the old value and
    /// returns false.
    pub fn set(&mut self, key: &str, value: impl AsRef<[u8]>) -> bool {
        let is_set = self.try_set(key, value.as_ref());
        if !is_set {
            log::error!("{key:?} is not saved, since the storage would pass its limit of 1 MiB");
        }
        is_set
    }

    /// Takes away `key` and its value.
    pub fn remove(&mut self, key: &str) {
        if let Some(old) = self.get(key) {
            self.bytes -= size_of_entry(key, old);
            Arc::make_mut(&mut self.entries).remove(key);
        }
    }

    fn try_set(&mut self, key: &str, value: &[u8]) -> bool {
        let old = self.get(key);
        if old == Some(value) {
            return true;
        }
        let freed = old.map_or(0, |old| size_of_entry(key, old));
        let bytes = self.bytes - freed + size_of_entry(key, value);
        if bytes > Self::MAX_BYTES {
            return false;
        }
        self.bytes = bytes;
        Arc::make_mut(&mut self.entries).insert(key.to_owned(), value.to_owned());
        true
    }

    pub(super) fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// Makes here the changes that led from `old` to `new`, and leaves all other keys as they are.
    /// Returns false if they do not fit.
    fn merge(&mut self, old: &Self, new: &Self) -> bool {
        let changed = |key: &&str| old.get(key) != new.get(key);
        old.keys().filter(changed).for_each(|key| self.remove(key));
        new.keys().filter(changed).all(|key| self.try_set(key, &new.entries[key]))
    }
}

fn size_of_entry(key: &str, value: &[u8]) -> usize {
    key.len() + value.len() + 8
}

impl fmt::Debug for Storage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let entries = self.entries.iter();
        f.debug_map()
            .entries(entries.map(|(key, value)| (key, String::from_utf8_lossy(value))))
            .finish()
    }
}
