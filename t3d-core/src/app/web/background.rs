//! Keeps a hidden page ticking. It gets no frames and few timers, but a worker's timers run on.

use js_sys::{Array, Function};
use web_sys::{Blob, Url, Worker};

const SCRIPT: &str = "setInterval(() => postMessage(0), 16)";

/// Its worker ends when it is dropped.
pub(super) struct BackgroundTimer {
    worker: Worker,
    url: String,
}

impl BackgroundTimer {
    pub(super) fn start(wake: &Function) -> Option<Self> {
        let blob = Blob::new_with_str_sequence(&Array::of1(&SCRIPT.into())).ok()?;
        let url = Url::create_object_url_with_blob(&blob).ok()?;
        let worker = Worker::new(&url).ok()?;
        worker.set_onmessage(Some(wake));
        Some(Self { worker, url })
    }
}

impl Drop for BackgroundTimer {
    fn drop(&mut self) {
        self.worker.terminate();
        _ = Url::revoke_object_url(&self.url);
    }
}
