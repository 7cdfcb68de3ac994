//! The game's mixer, and the timeline that lets its ticks be run again.

use std::sync::OnceLock;
use std::time::Duration;

pub(super) use t3d_sound::Audio;
use t3d_sound::timeline;
pub(super) use t3d_sound::timeline::Score;

#[derive(Debug)]
pub(super) struct Speaker {
    /// Set from the start, unless it is to be the sound card.
    audio: OnceLock<Audio>,
    /// Without one, each call goes straight to the mixer, and the methods below do nothing.
    has_timeline: bool,
}

impl Speaker {
    pub(super) fn new(given: Option<Audio>, is_silent: bool, has_timeline: bool) -> Self {
        let audio = given.or_else(|| is_silent.then(Audio::silent));
        if let Some(audio) = audio.as_ref().filter(|_| has_timeline) {
            timeline::start(audio, 0);
        }
        Self { audio: audio.map_or_else(OnceLock::new, OnceLock::from), has_timeline }
    }

    pub(super) fn audio(&self, tick: u64) -> &Audio {
        self.audio.get_or_init(|| {
            let audio = Audio::open();
            if self.has_timeline {
                timeline::start(&audio, tick);
            }
            audio
        })
    }

    pub(super) fn begin_tick(&self, tick: u64) {
        self.with_timeline(|audio| timeline::begin_tick(audio, tick));
    }

    pub(super) fn end_tick(&self, length: Duration) {
        self.with_timeline(|audio| timeline::end_tick(audio, length));
    }

    pub(super) fn save(&self) -> Score {
        self.with_timeline(timeline::save).unwrap_or_default()
    }

    pub(super) fn swap(&self, score: &mut Score) {
        self.with_timeline(|audio| timeline::swap(audio, score));
    }

    /// Makes heard what the ticks so far have asked for.
    pub(super) fn play(&self, is_paused: bool) {
        self.with_timeline(|audio| timeline::play(audio, is_paused));
    }

    /// Falls silent after a leap in time. The next `play` takes up only the loops and the music.
    pub(super) fn jump(&self) {
        self.with_timeline(timeline::jump);
    }

    fn with_timeline<T>(&self, work: impl FnOnce(&Audio) -> T) -> Option<T> {
        self.audio.get().filter(|_| self.has_timeline).map(work)
    }
}
