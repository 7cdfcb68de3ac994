//! MOD, XM, S3M and IT modules, read by xmrs and played by xmrsplayer.

mod cost;
mod outline;

use std::panic::AssertUnwindSafe;
use std::sync::Arc;

use xmrs::prelude::Module;
use xmrsplayer::prelude::XmrsPlayer;

use super::file_type::ModuleType;
use super::from_i16;
use super::stream::{Decoder, Stream};
use crate::budget::Budget;
use crate::error::Error;

const RATE: u32 = 48_000;
const PACKET_FRAMES: usize = 480;

pub(super) struct Tracker {
    /// Nothing changes it once it is loaded.
    module: AssertUnwindSafe<Module>,
    frames: u64,
}

impl Tracker {
    pub(super) fn open(kind: ModuleType, bytes: &[u8], budget: &mut Budget) -> Result<Self, Error> {
        let damaged = |cause| Error::format(format!("the tracker module is damaged: {cause}"));
        cost::charge(kind, bytes, budget)?;
        let load = match kind {
            ModuleType::Mod => Module::load_mod,
            ModuleType::Xm => Module::load_xm,
            ModuleType::S3m => Module::load_s3m,
            ModuleType::It => Module::load_it,
        };
        let module = load(bytes).map_err(|error| damaged(error.to_string()))?;
        let seconds = XmrsPlayer::new(&module, RATE, 0).duration_seconds();
        let frames = (seconds * f64::from(RATE)).round() as u64;
        Ok(Self { module: AssertUnwindSafe(module), frames })
    }
}

impl Stream for Tracker {
    fn rate(&self) -> u32 {
        RATE
    }

    fn channels(&self) -> usize {
        2
    }

    fn frames(&self) -> u64 {
        self.frames
    }

    fn decoder(self: Arc<Self>) -> Result<Box<dyn Decoder>, Error> {
        let player = Player::new(self, |tracker| XmrsPlayer::new(&tracker.module, RATE, 0));
        Ok(Box::new(TrackerDecoder { player, frame: 0, is_looping: false }))
    }
}

self_cell::self_cell!(
    /// A player, with the module that it borrows.
    struct Player {
        owner: Arc<Tracker>,
        #[not_covariant]
        dependent: XmrsPlayer,
    }
);

struct TrackerDecoder {
    player: Player,
    frame: u64,
    is_looping: bool,
}

impl Decoder for TrackerDecoder {
    fn read(&mut self, channels: &mut [Vec<f32>]) -> Result<bool, Error> {
        let end = if self.is_looping { u64::MAX } else { self.player.borrow_owner().frames };
        let first = self.frame;
        self.player.with_dependent_mut(|_, player| {
            for _ in 0..end.saturating_sub(first).min(PACKET_FRAMES as u64) {
                let Some((left, right)) = player.sample(true) else { break };
                // Notes may still be sounding at the end, and would click.
                let fade = ((end - self.frame) as f32 / PACKET_FRAMES as f32).min(1.0);
                channels[0].push(from_i16(left.into()) * fade);
                channels[1].push(from_i16(right.into()) * fade);
                self.frame += 1;
            }
        });
        Ok(self.frame > first)
    }

    /// Only as exact as a row, and notes struck before that row are not heard.
    fn seek(&mut self, frame: u64) -> Result<u64, Error> {
        self.player.with_dependent_mut(|tracker, player| {
            player.seek_seconds((frame % tracker.frames.max(1)) as f64 / f64::from(RATE));
        });
        self.frame = frame;
        Ok(frame)
    }

    /// The player follows the module's own jump or restart position, while its notes ring on.
    fn start_looping(&mut self) -> bool {
        self.is_looping = true;
        true
    }
}
