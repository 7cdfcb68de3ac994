//! The thread that opens the stream, notices when it dies, and opens another.
//!
//! Opening and closing a device can block for seconds, which the game's thread must not.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use super::stream::{Health, Stream};
use crate::link::SharedLink;
use crate::mixer::RAMP;

const POLL: Duration = Duration::from_millis(25);
/// A stream is dead after this many polls with no callback. Counting polls, not time, forgives a
/// process that was suspended.
const STALL_POLLS: u32 = 30;
/// A sleeping device or server can take a couple of seconds to get going.
const START_POLLS: u32 = 160;
const RETRY: Duration = Duration::from_secs(1);
/// How long the game waits for the device to open or close before going on without it.
const TIMEOUT: Duration = Duration::from_secs(2);
/// Long enough for a last ramp to get through the device's buffer.
const DRAIN: Duration = Duration::from_millis(80);

/// Dropping this closes the device.
pub(crate) struct Device {
    quit: Sender<()>,
    /// Gets a message after the first attempt to open, and disconnects when the thread is done.
    progress: Mutex<Receiver<()>>,
}

impl Device {
    pub(crate) fn open(link: SharedLink) -> Self {
        let (quit, quit_receiver) = mpsc::channel();
        let (progress_sender, progress) = mpsc::channel();
        let watcher = Watcher { link, quit: quit_receiver };
        let thread = thread::Builder::new().name("t3d-sound".into());
        if let Err(error) = thread.spawn(move || watcher.run(&progress_sender)) {
            log::warn!("no sound: cannot start a thread: {error}");
        }
        progress.recv_timeout(TIMEOUT).ok();
        Self { quit, progress: Mutex::new(progress) }
    }
}

impl Drop for Device {
    fn drop(&mut self) {
        self.quit.send(()).ok();
        if let Ok(progress) = self.progress.get_mut() {
            while progress.recv_timeout(TIMEOUT).is_ok() {}
        }
    }
}

struct Watcher {
    link: SharedLink,
    quit: Receiver<()>,
}

enum StreamEnd {
    Quit,
    /// The stream died after playing.
    Lost,
    /// The stream never asked for samples.
    NeverStarted,
}

impl Watcher {
    fn run(self, progress: &Sender<()>) {
        let mut progress = Some(progress);
        let mut has_warned = false;
        loop {
            let health = Arc::<Health>::default();
            let opened = logging_alsa_messages(|| Stream::open(&self.link, health.clone()));
            if let Err(error) = &opened
                && !has_warned
            {
                log::warn!("no sound until an output device can be opened: {error}");
                has_warned = true;
            }
            if let Some(progress) = progress.take() {
                progress.send(()).ok();
            }
            if let Ok(_stream) = opened {
                match self.watch(&health) {
                    StreamEnd::Quit => return self.fade_out(),
                    StreamEnd::NeverStarted if has_warned => {}
                    _ => log::warn!("no sound until the output device responds again"),
                }
                has_warned = true;
            }
            if self.should_quit_within(RETRY) {
                return;
            }
        }
    }

    fn watch(&self, health: &Health) -> StreamEnd {
        let (mut seen, mut polls_left) = (0, START_POLLS);
        while polls_left > 0 && !health.is_broken.load(Relaxed) {
            if self.should_quit_within(POLL) {
                return StreamEnd::Quit;
            }
            // Sends any backlog and frees ended voices, even if the game makes no further call.
            drop(self.link.lock());
            let callbacks = health.callbacks.load(Relaxed);
            // The first few callbacks only fill the buffer, and prove nothing.
            let allowance = if callbacks < 8 { START_POLLS } else { STALL_POLLS };
            polls_left = if callbacks == seen { polls_left - 1 } else { allowance };
            seen = callbacks;
        }
        if seen == 0 { StreamEnd::NeverStarted } else { StreamEnd::Lost }
    }

    fn fade_out(&self) {
        self.link.lock().change_all(None, |changes| changes.fade_out(RAMP));
        thread::sleep(DRAIN);
    }

    fn should_quit_within(&self, time: Duration) -> bool {
        self.quit.recv_timeout(time) != Err(RecvTimeoutError::Timeout)
    }
}

/// Sends what ALSA would print about a missing device, on every attempt, to the log.
fn logging_alsa_messages<T>(open: impl FnOnce() -> T) -> T {
    #[cfg(target_os = "linux")]
    let messages = alsa::Output::local_error_handler();
    let opened = open();
    #[cfg(target_os = "linux")]
    for line in messages.map(|text| text.borrow().to_string()).unwrap_or_default().lines() {
        log::trace!("ALSA: {line}");
    }
    opened
}
