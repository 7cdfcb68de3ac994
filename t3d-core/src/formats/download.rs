//! A browser has no files, so what is written to one is kept in memory and then downloaded.

use std::io::{self, Cursor, Seek, SeekFrom, Write};
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use js_sys::{Array, Uint8Array};
use wasm_bindgen::prelude::*;
use web_sys::{Blob, HtmlElement, Url};

/// Long enough for the player to choose a folder.
const URL_LIFE_MILLISECONDS: i32 = 600_000;

/// Every [`Download`] so far, so that the page can offer them at any time, even after a panic.
static OUTPUTS: Mutex<Vec<Arc<Output>>> = Mutex::new(Vec::new());

pub(crate) struct Output {
    pub(crate) name: String,
    bytes: Mutex<Cursor<Vec<u8>>>,
}

impl Output {
    /// Downloads what has been written so far.
    pub(crate) fn offer(&self) {
        let Ok(bytes) = self.bytes.try_lock() else { return };
        if let Err(error) = offer(Path::new(&self.name), bytes.get_ref()) {
            log::error!("{}: {error}", self.name);
        }
    }
}

#[cfg(feature = "window")]
pub(crate) fn outputs() -> Vec<Arc<Output>> {
    lock(&OUTPUTS).clone()
}

#[cfg(feature = "window")]
pub(crate) fn output_count() -> usize {
    lock(&OUTPUTS).len()
}

/// Stands in for a `File` that is written bit by bit. Dropping it starts the download.
pub(crate) struct Download(Arc<Output>);

impl Download {
    pub(crate) fn create(path: impl AsRef<Path>) -> io::Result<Self> {
        let output = Arc::new(Output { name: name_of(path.as_ref()), bytes: Mutex::default() });
        lock(&OUTPUTS).push(output.clone());
        Ok(Self(output))
    }

    pub(crate) fn set_len(&self, length: u64) -> io::Result<()> {
        lock(&self.0.bytes).get_mut().resize(length as usize, 0);
        Ok(())
    }

    pub(crate) fn sync_all(&self) -> io::Result<()> {
        Ok(())
    }
}

impl Write for Download {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        lock(&self.0.bytes).write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Seek for Download {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        lock(&self.0.bytes).seek(to)
    }
}

impl Drop for Download {
    fn drop(&mut self) {
        self.0.offer();
    }
}

/// Downloads `bytes` under the last part of `path`.
pub(super) fn offer(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let click_link = || {
        let window = web_sys::window()?;
        let blob = Blob::new_with_u8_array_sequence(&Array::of1(&Uint8Array::from(bytes))).ok()?;
        let url = Url::create_object_url_with_blob(&blob).ok()?;
        let link: HtmlElement = window.document()?.create_element("a").ok()?.unchecked_into();
        link.set_attribute("href", &url).ok()?;
        link.set_attribute("download", &name_of(path)).ok()?;
        link.click();
        let revoke = Closure::once_into_js(move || _ = Url::revoke_object_url(&url));
        window
            .set_timeout_with_callback_and_timeout_and_arguments_0(
                revoke.unchecked_ref(),
                URL_LIFE_MILLISECONDS,
            )
            .ok()
    };
    click_link().map(drop).ok_or_else(|| io::Error::other("the browser cannot download it"))
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or("download".as_ref()).to_string_lossy().into_owned()
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
