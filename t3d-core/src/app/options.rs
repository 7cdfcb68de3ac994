//! The options of a run, as [`App`](crate::App) gathers them.

use std::path::PathBuf;

use super::assets::Assets;
use super::flags::Flags;
use super::gif::GifOptions;
use super::recording::Recording;
use super::scaling::Scaling;
use super::storage::Storage;
use super::touch::pad::TouchPad;
use crate::formats::image::Image;
use crate::value::error::Error;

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
    #[cfg(feature = "sound")]
    pub(super) audio: Option<t3d_sound::Audio>,
    pub(super) monkey: bool,
    /// The run ends once this many ticks have.
    pub(super) max_ticks: Option<u64>,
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
            #[cfg(feature = "sound")]
            audio: None,
            monkey: false,
            max_ticks: None,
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
        Ok(())
    }
}
