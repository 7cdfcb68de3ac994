//! Replays a recording that is dropped on the page.
//!
//! A game is built only once in a page's life. So the page reloads, with the file's bytes in its
//! history entry, which even a page that was opened from a file has.

use js_sys::{ArrayBuffer, Promise, Uint8Array};
use wasm_bindgen::prelude::*;
use web_sys::DragEvent;

use super::dom;
use crate::app::recording::Recording;
use crate::value::error::Error;

const EXTENSION: &str = ".t3drec";

pub(super) fn accept_drops() {
    dom::listen(&dom::window(), &["dragover", "drop"], |event| {
        // The browser would otherwise leave the game to show the file.
        event.prevent_default();
        let files =
            event.unchecked_ref::<DragEvent>().data_transfer().and_then(|data| data.files());
        let Some(file) = files.and_then(|files| files.get(0)) else { return };
        if event.type_() != "drop" {
            return;
        }
        if !file.name().to_lowercase().ends_with(EXTENSION) {
            return log::warn!("{} is not a {EXTENSION} file, so it is not replayed", file.name());
        }
        let reading: Promise = file.array_buffer();
        let reload = Closure::new(reload_with);
        _ = reading.then(&reload);
        reload.forget();
    });
}

fn reload_with(bytes: JsValue) {
    let window = dom::window();
    match window.history().and_then(|history| history.replace_state(&bytes, "")) {
        Ok(()) => _ = window.location().reload(),
        Err(_) => log::error!("the recording is too large for this browser to replay"),
    }
}

/// The recording that was dropped before this load. The next load plays the game as usual.
pub(in crate::app) fn take() -> Result<Option<Recording>, Error> {
    let Some(bytes) = waiting_bytes() else { return Ok(None) };
    _ = dom::window().history().and_then(|history| history.replace_state(&JsValue::NULL, ""));
    Recording::from_bytes(&Uint8Array::new(&bytes).to_vec()).map(Some)
}

fn waiting_bytes() -> Option<ArrayBuffer> {
    dom::window().history().ok()?.state().ok()?.dyn_into().ok()
}
