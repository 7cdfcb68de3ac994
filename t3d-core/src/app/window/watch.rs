//! The game's side of `cargo t3d watch`: it takes up where the last build left off.
//!
//! The tool gives each process a folder, and they speak through the files in it. `docs/editing.md`
//! lists them.

use std::fs;
use std::path::{Path, PathBuf};

use super::place::Place;
use crate::app::driver::Driver;
use crate::app::held::Held;
use crate::app::launch::{Builder, launch};
use crate::app::options::Options;
use crate::app::recording::{Player, Recording};
use crate::app::start::Start;
use crate::value::error::Error;

const JOURNAL: &str = "input.t3drec";
const PLACE: &str = "place";
const PAUSED: &str = "paused";
const READY: &str = "ready";
const HOLD: &str = "hold";
/// Beside the folders. The tool keeps it locked.
const LOCK: &str = "../lock";

pub(super) struct Watch {
    folder: PathBuf,
    /// The folder of the process whose moment this one returns to.
    previous: Option<PathBuf>,
    /// The folder of a process that crashed in its last tick.
    crashed: Option<PathBuf>,
    /// What the files say now, once this process is ready.
    written: Option<(Place, bool)>,
}

impl Watch {
    pub(super) fn from_env() -> Option<Self> {
        let folder = |name| std::env::var_os(name).map(PathBuf::from);
        let (previous, crashed) = (folder("T3D_WATCH_PREVIOUS"), folder("T3D_WATCH_CRASHED"));
        Some(Self { folder: folder("T3D_WATCH")?, previous, crashed, written: None })
    }

    /// Where the last build's window was.
    pub(super) fn place(&self) -> Option<Place> {
        fs::read_to_string(self.previous.as_ref()?.join(PLACE)).ok()?.parse().ok()
    }

    /// Builds the game, and runs the last build's input through it.
    pub(super) fn resume(
        &mut self,
        mut options: Options,
        builder: &mut dyn Builder,
    ) -> Result<Driver, Error> {
        if options.replay.is_some() || options.monkey {
            return launch(options, builder, false, None, None);
        }
        options.journal = Some(self.folder.join(JOURNAL));
        let journal_in = |folder: &PathBuf| Recording::load(folder.join(JOURNAL)).ok();
        let Some(journal) = self.previous.as_ref().and_then(journal_in) else {
            return launch(options, builder, false, None, None);
        };
        let crashed = self.crashed.as_ref().and_then(journal_in);
        let ticks =
            crashed.as_ref().map_or(journal.ticks(), |crashed| crashed.ticks().saturating_sub(1));
        options.dev_keys |= crashed.is_some();
        options.is_resumed = true;

        let mut player = Player::of_any_game(journal.clone());
        let start = Start::recorded(&journal, &mut player);
        let mut driver = launch(options, builder, false, Some(start), None)?;
        fast_forward(&mut driver, builder, &mut player, ticks.min(journal.ticks()))?;

        if let Some(dev_keys) = &mut driver.dev_keys {
            let was_paused =
                self.previous.as_ref().is_some_and(|folder| folder.join(PAUSED).exists());
            dev_keys.is_paused = was_paused || crashed.is_some();
            dev_keys.pause_reason = crashed.map(|_| "Stopped before a crash".to_owned());
        }
        // The keys that were down then are not down in the new window.
        let mut held = Held::default();
        journal
            .events()
            .take_while(|(tick, _)| *tick < ticks)
            .for_each(|(_, event)| held.note(event));
        held.release_all();
        held.events().for_each(|event| driver.push(event));
        Ok(driver)
    }

    /// Whether the tool is starting the next build, for which this one stands still.
    pub(super) fn is_held(&self) -> bool {
        self.folder.join(HOLD).exists()
    }

    /// Whether the tool has been killed, and so can no longer end this process.
    pub(super) fn is_abandoned(&self) -> bool {
        fs::File::open(self.folder.join(LOCK)).is_ok_and(|lock| lock.try_lock_shared().is_ok())
    }

    /// Keeps what the next build needs. The first call tells the tool that this one is on show.
    pub(super) fn report(&mut self, place: Place, driver: Option<&Driver>) {
        let dev_keys = driver.and_then(|driver| driver.dev_keys.as_ref());
        let is_paused = dev_keys.is_some_and(|keys| keys.is_paused && keys.pause_reason.is_none());
        if self.written.replace((place, is_paused)) == Some((place, is_paused)) {
            return;
        }
        write(&self.folder.join(PLACE), &place.to_string());
        if is_paused {
            write(&self.folder.join(PAUSED), "");
        } else {
            _ = fs::remove_file(self.folder.join(PAUSED));
        }
        write(&self.folder.join(READY), "");
    }
}

fn fast_forward(
    driver: &mut Driver,
    builder: &mut dyn Builder,
    player: &mut Player,
    ticks: u64,
) -> Result<(), Error> {
    let (Driver { session, dev_keys, .. }, stage) = (driver, builder.stage());
    for left in (0..ticks).rev() {
        if let Some(fullscreen) = player.feed_tick(&mut session.cx) {
            session.push_fullscreen(fullscreen);
        }
        session.step(stage)?;
        if session.has_ended() {
            let message =
                format!("the game now quits in tick {}", session.cx.tick.saturating_sub(1));
            return Err(Error::invalid(message));
        }
        if let Some(keys) =
            dev_keys.as_mut().filter(|keys| left <= keys.ticks_remembered(session.cx.tick_rate))
        {
            keys.remember_tick(session, stage);
        }
    }
    session.cx.is_final = true;
    // The window is as the last one was.
    session.cx.requests.fullscreen = None;
    session.cx.speaker.jump();
    Ok(())
}

fn write(path: &Path, text: &str) {
    if let Err(error) = fs::write(path, text) {
        log::warn!("cannot write {}: {error}", path.display());
    }
}
