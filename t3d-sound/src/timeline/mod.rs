//! Sound for a game whose ticks may be run again. This is for `t3d-core` alone, and no part of the API.
//!
//! While a mixer has a timeline, a game's calls change only a [`Score`], which is saved and restored
//! with the game. [`play`] then makes the mixer match it. So a tick that runs twice is heard once,
//! and a correction takes back what it must.

mod playback;
mod score;

use std::time::Duration;

use self::playback::Playback;
pub use self::score::Score;
pub(crate) use self::score::{CueId, Track};
use crate::audio::Audio;
use crate::link::Group;
use crate::mixer::RAMP;

pub(crate) struct Timeline {
    pub(crate) score: Score,
    playback: Playback,
    /// What the groups' volumes are until the score sets them.
    first_volumes: [f32; 2],
}

impl Timeline {
    pub(crate) fn group_volume(&self, group: Group) -> f32 {
        self.score.group_volumes[group as usize].unwrap_or(self.first_volumes[group as usize])
    }
}

/// Stops all that is playing, and gives the mixer a new timeline that is at `tick`.
pub fn start(audio: &Audio, tick: u64) {
    let mut link = audio.link.lock();
    link.timeline = None;
    link.change_all(|_| true, |changes| changes.fade_out(RAMP));
    let first_volumes = [Group::Effects, Group::Music].map(|group| link.group_volume(group));
    let score = Score { tick, ..Score::default() };
    link.timeline =
        Some(Box::new(Timeline { score, playback: Playback::default(), first_volumes }));
}

/// Files the calls that follow under `tick`.
pub fn begin_tick(audio: &Audio, tick: u64) {
    with_score(audio, |score| score.tick = tick);
}

/// Lets a tick's `length` of time pass in the score.
pub fn end_tick(audio: &Audio, length: Duration) {
    with_score(audio, |score| score.advance(length));
}

/// A copy of the score.
pub fn save(audio: &Audio) -> Score {
    with_score(audio, |score| score.clone()).unwrap_or_default()
}

/// Exchanges the score for `other`. Nothing is heard of it until [`play`].
pub fn swap(audio: &Audio, other: &mut Score) {
    with_score(audio, |score| std::mem::swap(score, other));
}

/// Starts, changes and fades voices until the mixer matches the score.
pub fn play(audio: &Audio, is_paused: bool) {
    let mut link = audio.link.lock();
    let Some(mut timeline) = link.timeline.take() else { return };
    for group in [Group::Effects, Group::Music] {
        link.set_group_volume(group, timeline.group_volume(group));
    }
    timeline.playback.follow(&timeline.score, &mut link, is_paused);
    link.timeline = Some(timeline);
}

/// Falls silent after a leap in time. The next [`play`] takes up the score's loops and music where
/// they have come to, and leaves out the effects that it has now.
pub fn jump(audio: &Audio) {
    let mut link = audio.link.lock();
    let Some(mut timeline) = link.timeline.take() else { return };
    link.change_all(|_| true, |changes| changes.fade_out(RAMP));
    timeline.playback = Playback::without_effects_of(&timeline.score);
    link.timeline = Some(timeline);
}

fn with_score<T>(audio: &Audio, work: impl FnOnce(&mut Score) -> T) -> Option<T> {
    audio.link.lock().timeline.as_mut().map(|timeline| work(&mut timeline.score))
}
