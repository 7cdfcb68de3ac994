//! Everything that changes in a race. The host computes it; screens, sound and clients read it.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};
use t3d_core::{Checksum, Vec2};

use super::car::{Car, TOP_SPEED};
use super::progress::Progress;
use super::{CARS, TICK_RATE};
use crate::track::{Route, Track};

/// The race tick on which the light turns green, after three steps of a second.
pub const GREEN_TICK: u32 = 3 * TICK_RATE;
/// The race ends when this many cars have finished.
pub(super) const FINISHERS: usize = CARS - 1;

/// One tick of a race.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct RaceState {
    /// Ticks since the cars were put on the grid.
    pub tick: u32,
    pub cars: [Car; CARS],
    pub progress: [Progress; CARS],
}

impl RaceState {
    /// Ticks since the green light.
    pub fn clock(&self) -> u32 {
        self.tick.saturating_sub(GREEN_TICK)
    }

    pub fn is_green(&self) -> bool {
        self.tick >= GREEN_TICK
    }

    pub fn is_over(&self) -> bool {
        self.finish_order().count() >= FINISHERS
    }

    /// The cars that have finished, the winner first.
    pub fn finish_order(&self) -> impl Iterator<Item = usize> {
        (0..CARS as u8).filter_map(|rank| {
            self.progress.iter().position(|car| car.finish.is_some_and(|it| it.rank == rank))
        })
    }

    /// All the cars, the leader first.
    pub fn standings(&self, route: &Route) -> [usize; CARS] {
        let mut order = std::array::from_fn(|car| car);
        order.sort_unstable_by_key(|&car| {
            let progress = &self.progress[car];
            let rank = progress.finish.map_or(u8::MAX, |finish| finish.rank);
            let reached = progress.locate(route, self.cars[car].pos) as u32;
            (rank, Reverse((progress.zones, reached)), car)
        });
        order
    }

    /// Whether a host could have computed this. A client refuses any other state.
    pub(crate) fn is_plausible(&self, track: &Track) -> bool {
        let (width, height) = track.world_size();
        let inside = |pos: Vec2| {
            (0.0..width as f32).contains(&pos.x) && (0.0..height as f32).contains(&pos.y)
        };
        let sane = |car: &Car| {
            inside(car.pos)
                && car.speed() < 4.0 * TOP_SPEED
                && (0.0..8.0 * TOP_SPEED).contains(&car.impact)
                && (0.0..=1.0).contains(&car.revs)
                && (-1.0..=1.0).contains(&car.wheel)
        };
        let finished = self.progress.iter().filter(|car| car.finish.is_some()).count();
        self.cars.iter().all(sane)
            && self.progress.iter().all(|car| car.lap_began <= self.tick)
            && finished == self.finish_order().count()
    }
}

/// The latest state of a race, and a hash of all its states.
#[derive(Clone, Debug)]
pub struct Report {
    state: RaceState,
    hash: Checksum,
}

impl Report {
    /// Starts from the cars on the grid.
    pub fn new(state: RaceState) -> Report {
        let mut report = Report { state, hash: Checksum::new() };
        report.add(state);
        report
    }

    pub fn add(&mut self, state: RaceState) {
        self.state = state;
        for (car, progress) in state.cars.iter().zip(&state.progress) {
            self.hash.write_vec2(car.pos).write_vec2(car.vel).write_f32(car.revs);
            self.hash.write_u32(car.angle.into()).write_u32(progress.zones);
        }
    }

    pub fn state(&self) -> &RaceState {
        &self.state
    }

    pub fn state_hash(&self) -> u64 {
        self.hash.value()
    }

    /// The line that a headless or recorded run ends with.
    pub fn to_json(&self) -> String {
        self.to_json_after(self.state.tick.into())
    }

    /// That line with another count of ticks. The monkey's run counts those in the menus too.
    pub(crate) fn to_json_after(&self, ticks: u64) -> String {
        let order: Vec<String> = self.state.finish_order().map(|car| car.to_string()).collect();
        format!(
            r#"{{"ticks":{ticks},"finish_order":[{}],"state_hash":"{:016x}"}}"#,
            order.join(","),
            self.state_hash()
        )
    }
}
