//! The options of a run, as [`App`](crate::App) gathers them.

use std::fmt;
use std::panic::AssertUnwindSafe;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::assets::Assets;
use super::flags::Flags;
use super::gif::GifOptions;
use super::players::{MAX_PLAYER_SETUP_BYTES, MAX_PLAYERS, NetRole};
use super::recording::Recording;
use super::scaling::Scaling;
use super::speaker::Audio;
use super::storage::Storage;
use super::timing::check_tick_rate;
use super::touch::pad::TouchPad;
use crate::formats::file::IS_BROWSER;
use crate::formats::image::Image;
use crate::value::error::{Error, ErrorKind};

const LARGEST_SIDE: i32 = 8192;

type MakeSetup = Box<dyn Fn(&Storage) -> Vec<u8> + Send + Sync>;

/// Gives the set-up of the player at this machine.
#[derive(Clone)]
pub(super) struct PlayerSetup(Arc<AssertUnwindSafe<MakeSetup>>);

impl PlayerSetup {
    pub(super) fn new(make: MakeSetup) -> Self {
        Self(Arc::new(AssertUnwindSafe(make)))
    }
}

impl fmt::Debug for PlayerSetup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("PlayerSetup")
    }
}

#[derive(Clone, Debug)]
pub(super) struct Options {
    pub(super) name: String,
    pub(super) version: String,
    pub(super) size: (i32, i32),
    pub(super) tick_rate: u32,
    pub(super) seed: Option<u64>,
    pub(super) setup: Vec<u8>,
    pub(super) scale: Option<i32>,
    pub(super) scaling: Scaling,
    pub(super) icon: Option<Image>,
    pub(super) touch_pad: TouchPad,
    pub(super) fullscreen: bool,
    pub(super) record: Option<PathBuf>,
    pub(super) replay: Option<Recording>,
    pub(super) gif: Option<(PathBuf, GifOptions)>,
    pub(super) screenshot: Option<PathBuf>,
    pub(super) assets: Assets,
    pub(super) data_dir: Option<PathBuf>,
    pub(super) storage: Option<Storage>,
    pub(super) mute: bool,
    pub(super) audio: Option<Audio>,
    pub(super) monkey: bool,
    /// The run ends once this many ticks have.
    pub(super) max_ticks: Option<u64>,
    pub(super) players: Option<usize>,
    pub(super) player_setup: Option<PlayerSetup>,
    pub(super) dev_keys: bool,
    /// Whether the game can be copied.
    pub(super) has_snapshots: bool,
    pub(super) check_rollback: bool,
    pub(super) net_role: Option<NetRole>,
    /// Where `cargo t3d watch` wants the input to be kept.
    pub(super) journal: Option<PathBuf>,
    /// Whether the run begins by running an earlier one's ticks again.
    pub(super) is_resumed: bool,
}

impl Options {
    pub(super) fn new(name: String, size: (i32, i32)) -> Self {
        Self {
            name,
            version: String::new(),
            size,
            tick_rate: 60,
            seed: None,
            setup: Vec::new(),
            scale: None,
            scaling: Scaling::default(),
            icon: None,
            touch_pad: TouchPad::standard(),
            fullscreen: false,
            record: None,
            replay: None,
            gif: None,
            screenshot: None,
            assets: Assets::default(),
            data_dir: None,
            storage: None,
            mute: false,
            audio: None,
            monkey: false,
            max_ticks: None,
            players: None,
            player_setup: None,
            dev_keys: false,
            has_snapshots: false,
            check_rollback: false,
            net_role: None,
            journal: None,
            is_resumed: false,
        }
    }

    /// What the flags ask for takes the place of what the game's code did.
    pub(super) fn apply(&mut self, flags: Flags) -> Result<(), Error> {
        flags.check_files_differ(&[])?;
        let is_replay = flags.replay.is_some();
        if let Some(path) = flags.replay {
            self.replay = Some(Recording::load(path)?);
        }
        if let Some(path) = flags.gif {
            let options = self.gif.take().map(|(_, options)| options).unwrap_or_default();
            self.gif = Some((path, options));
        }
        // A game that always records would otherwise write over the file that it is replaying.
        self.record = flags.record.or(self.record.take().filter(|_| !is_replay));
        self.seed = flags.seed.or(self.seed);
        self.screenshot = flags.screenshot.or(self.screenshot.take());
        self.data_dir = flags.data_dir.or(self.data_dir.take());
        self.max_ticks = flags.ticks;
        self.mute |= flags.mute;
        self.fullscreen |= flags.fullscreen;
        self.monkey |= flags.monkey;
        self.check_rollback |= flags.check_rollback;
        self.players = flags.players.or(self.players);
        if let Some(address) = flags.host {
            let players = flags.players.unwrap_or(self.players.unwrap_or(2).max(2));
            self.net_role = Some(NetRole::Host { address, players });
        } else if let Some(address) = flags.join {
            self.net_role = Some(NetRole::Guest { address });
        }
        Ok(())
    }

    pub(super) fn check(&self) -> Result<(), Error> {
        let (width, height) = self.size;
        if ![width, height].iter().all(|side| (1..=LARGEST_SIDE).contains(side)) {
            return Err(Error::invalid(format!(
                "the screen is {width}x{height}, but each side must be from 1 to {LARGEST_SIDE}"
            )));
        }
        check_tick_rate(self.tick_rate).map_err(Error::invalid)?;
        if let Some(count) = self.players.filter(|count| !(1..=MAX_PLAYERS).contains(count)) {
            let message = format!("there can be 1 to {MAX_PLAYERS} players, not {count}");
            return Err(Error::invalid(message));
        }
        if self.check_rollback && !self.has_snapshots {
            return Err(needs_snapshots("--check-rollback"));
        }
        // Better to hear of a mistyped folder now than after an hour's play.
        self.gif
            .iter()
            .map(|(path, _)| path)
            .chain(&self.screenshot)
            .try_for_each(|path| check_folder_of(path))
    }

    /// The set-up of the player at this machine, whose saves are `storage`.
    pub(super) fn own_setup(&self, storage: &Storage) -> Result<Vec<u8>, Error> {
        let bytes = self.player_setup.as_ref().map_or_else(Vec::new, |setup| (setup.0.0)(storage));
        if bytes.len() > MAX_PLAYER_SETUP_BYTES {
            let message = format!(
                "the player's set-up has {} bytes, and the limit is {MAX_PLAYER_SETUP_BYTES}",
                bytes.len()
            );
            return Err(Error::new(ErrorKind::TooLarge, message));
        }
        Ok(bytes)
    }
}

pub(super) fn needs_snapshots(what: &str) -> Error {
    Error::invalid(format!("{what} needs a game that is `Clone`, and `.snapshots()` on its `App`"))
}

fn check_folder_of(path: &Path) -> Result<(), Error> {
    match path.parent().filter(|folder| !folder.as_os_str().is_empty()) {
        Some(folder) if !IS_BROWSER && !folder.is_dir() => {
            Err(Error::new(ErrorKind::Io, "its folder does not exist").in_file(path))
        }
        _ => Ok(()),
    }
}
