//! Keeps a game's storage in the browser's `localStorage`.

use std::path::Path;

use super::Storage;
use crate::value::error::{Error, ErrorKind};

#[derive(Clone)]
pub(super) struct Place {
    key: String,
}

impl Place {
    /// Under the game's short name. A page has no folders, so `folder` only makes another key.
    pub(super) fn new(game: &str, folder: Option<&Path>) -> Result<Self, Error> {
        let key = folder.map_or(game.to_owned(), |folder| format!("{game}/{}", folder.display()));
        Ok(Self { key })
    }

    pub(super) fn load(&self) -> Result<Storage, Error> {
        let text = self.text()?;
        Ok(Storage::from_text(text.as_bytes())?.0)
    }

    /// Adds to what is stored now, which another tab may have changed.
    pub(super) fn update(
        &self,
        change: impl FnOnce(&mut Storage) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let (store, text) = (local_storage()?, self.text()?);
        let (mut storage, damaged) = Storage::from_text(text.as_bytes())?;
        change(&mut storage)?;
        if damaged.is_some() {
            store.set_item(&format!("{}.damaged", self.key), &text).map_err(|_| refused())?;
        }
        store.set_item(&self.key, &storage.to_text()).map_err(|_| refused())
    }

    fn text(&self) -> Result<String, Error> {
        Ok(local_storage()?.get_item(&self.key).map_err(|_| refused())?.unwrap_or_default())
    }
}

fn local_storage() -> Result<web_sys::Storage, Error> {
    web_sys::window().and_then(|window| window.local_storage().ok().flatten()).ok_or_else(refused)
}

fn refused() -> Error {
    Error::new(ErrorKind::Io, "the browser's storage is full, or is blocked for this page")
}
