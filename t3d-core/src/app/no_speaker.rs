//! Stands in for `speaker` in a build without the `sound` feature.

use std::time::Duration;

#[derive(Clone, Debug)]
pub(super) enum Audio {}

#[derive(Clone, Debug)]
pub(super) struct Score;

#[derive(Debug)]
pub(super) struct Speaker;

impl Speaker {
    pub(super) fn new(_: Option<Audio>, _is_silent: bool, _has_timeline: bool) -> Self {
        Self
    }

    pub(super) fn save(&self) -> Score {
        Score
    }

    pub(super) fn begin_tick(&self, _: u64) {}
    pub(super) fn end_tick(&self, _: Duration) {}
    pub(super) fn swap(&self, _: &mut Score) {}
    pub(super) fn play(&self, _is_paused: bool) {}
    pub(super) fn jump(&self) {}
}
