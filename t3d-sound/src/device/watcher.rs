//! The thread that opens the stream, notices when it dies, and opens another.
//!
//! Opening and closing a device can block for seconds, which the game's thread must not. While a
//! stream plays, this thread also decodes streamed music for it.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, Once};
use std::thread;
use std::time::Duration;

use super::stream::{Health, Stream, default_device};
use crate::link::SharedLink;
use crate::mixer::RAMP;

const POLL: Duration = Duration::from_millis(25);
/// A stream is dead after this many polls with no callback. Counting polls, not time, forgives a
/// process that was suspended.
const STALL_POLLS: u32 = 30;
/// A sleeping device or server can take a couple of seconds to get going.
const START_POLLS: u32 = 160;
/// This many callbacks only fill the buffer, and do not show that the device plays.
const FIRST_CALLBACKS: u32 = 8;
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

#[derive(Debug, PartialEq)]
enum StreamEnd {
    Quit,
    /// The system has another default device now.
    Replaced,
    /// The stream died after playing.
    Lost,
    /// The stream never asked for samples.
    NeverStarted,
}

impl StreamEnd {
    fn of(health: &Health) -> Self {
        match health.callbacks.load(Relaxed) {
            0 => Self::NeverStarted,
            // A stream that never played must not be reopened at once, or that would never stop.
            FIRST_CALLBACKS.. if health.is_replaced.load(Relaxed) => Self::Replaced,
            _ => Self::Lost,
        }
    }
}

impl Watcher {
    fn run(self, progress: &Sender<()>) {
        if cfg!(windows) {
            static COM_OWNER: Once = Once::new();
            // cpal keeps one COM object for the whole process, which dies with the first thread
            // that asks for a device. Watchers come and go, so none of them may be that thread.
            COM_OWNER.call_once(|| run_on_lasting_thread(|| drop(default_device())));
        }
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
                    StreamEnd::Replaced => {
                        has_warned = false;
                        continue;
                    }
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
            // This also sends any backlog and frees ended voices, even if the game makes no call.
            self.link.feed_streams();
            if self.should_quit_within(POLL) {
                return StreamEnd::Quit;
            }
            let callbacks = health.callbacks.load(Relaxed);
            let allowance = if callbacks < FIRST_CALLBACKS { START_POLLS } else { STALL_POLLS };
            polls_left = if callbacks == seen { polls_left - 1 } else { allowance };
            seen = callbacks;
        }
        StreamEnd::of(health)
    }

    fn fade_out(&self) {
        self.link.lock().change_all(|_| true, |changes| changes.fade_out(RAMP));
        thread::sleep(DRAIN);
    }

    fn should_quit_within(&self, time: Duration) -> bool {
        self.quit.recv_timeout(time) != Err(RecvTimeoutError::Timeout)
    }
}

/// Runs `work` on a thread that then sleeps until the process ends, and waits for the work.
fn run_on_lasting_thread(work: impl FnOnce() + Send + 'static) {
    let (done, wait) = mpsc::channel::<()>();
    let thread = thread::Builder::new().name("t3d-sound COM".into()).spawn(move || {
        work();
        drop(done);
        loop {
            thread::park();
        }
    });
    if thread.is_ok() {
        wait.recv().ok();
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

#[cfg(test)]
mod tests {
    use std::cell::Cell;
    use std::sync::mpsc::TryRecvError;

    use super::*;

    #[test]
    fn a_lasting_thread_keeps_its_thread_locals() {
        thread_local!(static KEPT: Cell<Option<Sender<()>>> = const { Cell::new(None) });
        let (sender, receiver) = mpsc::channel();
        let watcher = thread::spawn(|| {
            run_on_lasting_thread(move || {
                sender.send(()).unwrap();
                KEPT.set(Some(sender));
            });
        });
        watcher.join().unwrap();
        assert_eq!(receiver.try_recv(), Ok::<_, TryRecvError>(()));
        assert_eq!(receiver.recv_timeout(4 * POLL), Err(RecvTimeoutError::Timeout));
    }

    #[test]
    fn only_a_stream_that_played_is_reopened_at_once_for_a_new_default_device() {
        let end = |callbacks: u32, error: cpal::ErrorKind| {
            let health = Health { callbacks: callbacks.into(), ..Health::default() };
            health.note_error(error);
            assert!(health.is_broken.load(Relaxed));
            StreamEnd::of(&health)
        };
        assert_eq!(end(100, cpal::ErrorKind::StreamInvalidated), StreamEnd::Replaced);
        assert_eq!(end(2, cpal::ErrorKind::StreamInvalidated), StreamEnd::Lost);
        assert_eq!(end(0, cpal::ErrorKind::StreamInvalidated), StreamEnd::NeverStarted);
        assert_eq!(end(100, cpal::ErrorKind::DeviceNotAvailable), StreamEnd::Lost);
    }
}
