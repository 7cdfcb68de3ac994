//! Runs one update, for the first time or again, and saves what it changes in the context.

use std::mem::{replace, swap, take};

use t3d_input::Input;

use super::context::Context;
use super::players::Players;
use super::speaker::Score;
use super::stage::Stage;
use super::storage::Storage;
use super::timing::time_of;
use crate::graphics::palette::Palette;
use crate::value::rng::Rng;

/// The part of a [`Context`] that ticks change. With a copy of the game, it makes a snapshot.
#[derive(Clone, Debug)]
pub(super) struct TickState {
    pub(super) tick: u64,
    pub(super) palette: Palette,
    input: Input,
    players: Players,
    rng: Rng,
    storage: Storage,
    is_fullscreen: bool,
    score: Score,
}

impl Context {
    pub(super) fn save(&self) -> TickState {
        TickState {
            tick: self.tick,
            palette: self.palette.clone(),
            input: self.input.clone(),
            players: self.players.clone(),
            rng: self.rng.clone(),
            storage: self.storage.clone(),
            is_fullscreen: self.is_fullscreen,
            score: self.speaker.save(),
        }
    }

    pub(super) fn swap(&mut self, other: &mut TickState) {
        let TickState { tick, palette, input, players, rng, storage, is_fullscreen, score } = other;
        swap(&mut self.tick, tick);
        swap(&mut self.palette, palette);
        swap(&mut self.input, input);
        swap(&mut self.players, players);
        swap(&mut self.rng, rng);
        swap(&mut self.storage, storage);
        swap(&mut self.is_fullscreen, is_fullscreen);
        self.speaker.swap(score);
    }

    pub(super) fn load(&mut self, state: &TickState) {
        self.swap(&mut state.clone());
    }

    /// Applies the events that are queued for the next tick.
    pub(super) fn advance_input(&mut self) {
        self.players.advance(&mut self.input);
    }

    pub(super) fn run_tick(&mut self, stage: &mut dyn Stage) {
        self.speaker.begin_tick(self.tick);
        stage.update(self);
        self.speaker.end_tick(time_of(1, self.tick_rate));
        self.tick += 1;
    }

    /// Runs a tick whose requests to the world outside are dropped. Returns whether it asked to end.
    pub(super) fn rerun_tick(&mut self, stage: &mut dyn Stage) -> bool {
        let (requests, outcome) = (take(&mut self.requests), self.outcome.take());
        let has_asked_local = *self.has_asked_local.get_mut();
        let was_final = replace(&mut self.is_final, false);
        self.run_tick(stage);
        (self.is_final, self.requests) = (was_final, requests);
        *self.has_asked_local.get_mut() = has_asked_local;
        replace(&mut self.outcome, outcome).is_some()
    }
}
