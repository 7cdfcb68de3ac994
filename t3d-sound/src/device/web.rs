//! A browser has no threads to watch a stream with, and looks after its own output.

use std::sync::{Arc, Weak};

use super::stream::Stream;
use crate::link::SharedLink;

/// Dropping this closes the device.
pub(crate) struct Device {
    _stream: Option<Stream>,
    /// The timer that feeds streamed music runs for as long as this exists.
    _link: Arc<SharedLink>,
}

impl Device {
    pub(crate) fn open(link: SharedLink) -> Self {
        let stream = Stream::open(&link, Arc::default());
        let link = Arc::new(link);
        match &stream {
            Ok(_) => keep_feeding(Arc::downgrade(&link)),
            Err(error) => log::warn!("no sound: {error}"),
        }
        Self { _stream: stream.ok(), _link: link }
    }
}

/// Decodes streamed music from a timer, so it goes on even if the game makes no call.
fn keep_feeding(link: Weak<SharedLink>) {
    if let Some(open) = link.upgrade() {
        open.feed_streams();
        #[cfg(target_os = "unknown")]
        timer::after_poll_interval(move || keep_feeding(link));
    }
}

#[cfg(target_os = "unknown")]
mod timer {
    use wasm_bindgen::prelude::*;

    const POLL_MILLISECONDS: i32 = 25;

    #[wasm_bindgen]
    extern "C" {
        #[wasm_bindgen(js_name = setTimeout)]
        fn set_timeout(callback: JsValue, milliseconds: i32);
    }

    pub(super) fn after_poll_interval(work: impl FnOnce() + 'static) {
        set_timeout(Closure::once_into_js(work), POLL_MILLISECONDS);
    }
}
