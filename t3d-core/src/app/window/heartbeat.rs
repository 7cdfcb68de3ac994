//! Keeps a game ticking while the system has taken over the event loop.
//!
//! Windows runs a loop of its own while a title bar is dragged or the window's menu is open. That
//! loop ignores winit's timeout, but still delivers the events that another thread sends.

use std::sync::mpsc::{RecvTimeoutError, SyncSender, sync_channel};
use std::time::Duration;

/// Its thread ends when it is dropped.
pub(super) struct Heartbeat(SyncSender<()>);

impl Heartbeat {
    /// Calls `wake` when `patience` has passed with no [`beat`](Self::beat). It then waits for a
    /// beat, so that wakings cannot pile up.
    pub(super) fn start(patience: Duration, wake: impl Fn() + Send + 'static) -> Self {
        let (sender, beats) = sync_channel(1);
        let watch = move || {
            while beats.recv().is_ok() {
                let mut heard = Ok(());
                while heard.is_ok() {
                    heard = beats.recv_timeout(patience);
                }
                if heard == Err(RecvTimeoutError::Timeout) {
                    wake();
                }
            }
        };
        if let Err(error) = std::thread::Builder::new().name("t3d heartbeat".into()).spawn(watch) {
            log::warn!("the game will pause while its window is dragged: {error}");
        }
        Self(sender)
    }

    pub(super) fn beat(&self) {
        // If the channel is full, a beat is already on its way.
        _ = self.0.try_send(());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_silent_loop_is_woken_once_for_each_beat() {
        let (sender, wakings) = std::sync::mpsc::channel();
        let heartbeat =
            Heartbeat::start(Duration::from_millis(1), move || sender.send(()).unwrap());
        for _ in 0..3 {
            heartbeat.beat();
            wakings.recv_timeout(Duration::from_secs(60)).unwrap();
        }
        assert_eq!(wakings.recv_timeout(Duration::from_millis(20)), Err(RecvTimeoutError::Timeout));
        drop(heartbeat);
        assert!(wakings.recv().is_err(), "the thread has ended");
    }
}
