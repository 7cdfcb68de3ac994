//! Keeps the mixer connected to the default output for as long as there is one.

mod stream;
#[cfg(not(target_family = "wasm"))]
mod watcher;

#[cfg(not(target_family = "wasm"))]
pub(crate) use self::watcher::Device;

/// A browser has no threads to watch a stream with, and looks after its own output.
#[cfg(target_family = "wasm")]
pub(crate) struct Device {
    _stream: Option<stream::Stream>,
}

#[cfg(target_family = "wasm")]
impl Device {
    pub(crate) fn open(link: crate::link::SharedLink) -> Self {
        let stream = stream::Stream::open(&link, Default::default());
        Self { _stream: stream.inspect_err(|error| log::warn!("no sound: {error}")).ok() }
    }
}
