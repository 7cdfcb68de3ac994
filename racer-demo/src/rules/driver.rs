//! Computer drivers. They see the state of the race and the ground, and work a player's controls.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_6};
use std::ops::Range;

use serde::{Deserialize, Serialize};
use t3d_core::Rng;

use super::TICK_RATE;
use super::car::{Car, Controls};
use super::contact::CLEARANCE;
use super::state::RaceState;
use crate::track::{Route, Terrain, Waypoint};

/// How far ahead the two probes look, 30 degrees to either side.
const PROBE_REACH: f32 = 60.0;
/// The reach while passing or clipping an apex, when the car should be near the edge of the road.
const SHORT_PROBE_REACH: f32 = 20.0;
/// How far along the route the point that it steers toward is.
const LOOK_AHEAD: f32 = 75.0;
/// Steering for each radian that the car points away from that point.
const STEERING_GAIN: f32 = 2.6;
/// The least steering away from grass that one probe has found.
const SWERVE: f32 = 0.45;
/// The furthest from the center line that it chooses to drive.
const WIDEST_LANE: f32 = 44.0;
const PASSING_GAP: f32 = CLEARANCE + 14.0;
/// It pulls out this many 30 Hz frames before it would reach the car ahead.
const WARNING_FRAMES: f32 = 28.0;
/// A car that has been stuck for this many ticks reverses, for up to as long again.
const STUCK_TICKS: u32 = 40;
const STUCK_SPEED: f32 = 1.0;

/// How good the computer drivers are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
pub enum Level {
    /// Well short of full throttle
    Easy,
    /// Nearly flat out, in the middle of the road
    #[default]
    Normal,
    /// Flat out, on the racing line
    Hard,
}

impl Level {
    pub const ALL: [Level; 3] = [Level::Easy, Level::Normal, Level::Hard];

    pub fn name(self) -> &'static str {
        match self {
            Level::Easy => "Easy",
            Level::Normal => "Normal",
            Level::Hard => "Hard",
        }
    }

    fn throttle(self) -> Range<f32> {
        match self {
            Level::Easy => 0.72..0.88,
            Level::Normal => 0.88..1.0,
            Level::Hard => 0.96..1.0,
        }
    }
}

/// The computer at the wheel of one car.
#[derive(Debug)]
pub struct Driver {
    car: usize,
    level: Level,
    rng: Rng,
    /// Its pace and its liking for a side of the road change every few seconds.
    throttle: f32,
    lane: f32,
    ticks_to_next_change: u32,
    /// Ticks that it waits after the green light.
    reaction: u32,
    slow_ticks: u32,
    reverse_ticks: u32,
}

impl Driver {
    pub fn new(car: usize, level: Level, seed: u64) -> Driver {
        let mut rng = Rng::new(seed);
        let reaction = rng.range(1..if level == Level::Hard { 6 } else { 18 });
        Driver {
            car,
            level,
            rng,
            throttle: 0.0,
            lane: 0.0,
            ticks_to_next_change: 0,
            reaction,
            slow_ticks: 0,
            reverse_ticks: 0,
        }
    }

    /// What it does in the tick after `state`.
    pub fn controls(&mut self, state: &RaceState, route: &Route, terrain: &Terrain) -> Controls {
        if state.clock() < self.reaction {
            return Controls::IDLE;
        }
        self.vary_pace_and_lane();
        let car = &state.cars[self.car];
        let distance = state.progress[self.car].locate(route, car.pos);
        let ahead = route.waypoint(distance + LOOK_AHEAD);

        let apex = (self.level == Level::Hard).then(|| racing_line(route, distance));
        let tactical_lane = self.passing_lane(state, route, distance).or(apex);
        let bearing = car.bearing(ahead.beside(tactical_lane.unwrap_or(self.lane)));
        let toward = (bearing * STEERING_GAIN).clamp(-1.0, 1.0);
        if self.is_backing_out(car) {
            return Controls::new(0.0, toward, true);
        }
        if bearing.abs() > FRAC_PI_2 {
            return Controls::new(0.0, toward, false);
        }

        let reach = if tactical_lane.is_some() { SHORT_PROBE_REACH } else { PROBE_REACH };
        let probe = |angle| terrain.is_grass(car.pos + car.forward().rotated(angle) * reach);
        let steer = match (probe(-FRAC_PI_6), probe(FRAC_PI_6)) {
            (true, false) => toward.max(SWERVE),
            (false, true) => toward.min(-SWERVE),
            _ => toward,
        };
        Controls::new(self.throttle, steer, false)
    }

    fn vary_pace_and_lane(&mut self) {
        if self.ticks_to_next_change == 0 {
            self.ticks_to_next_change = self.rng.range(2 * TICK_RATE..5 * TICK_RATE);
            self.throttle = self.rng.range(self.level.throttle());
            self.lane = self.rng.range(-18.0..18.0);
        }
        self.ticks_to_next_change -= 1;
    }

    fn is_backing_out(&mut self, car: &Car) -> bool {
        self.reverse_ticks = self.reverse_ticks.saturating_sub(1);
        let slow = self.reverse_ticks == 0 && car.speed() < STUCK_SPEED;
        self.slow_ticks = if slow { self.slow_ticks + 1 } else { 0 };
        if self.slow_ticks > STUCK_TICKS {
            // The length is random. Otherwise two cars that block each other would do so for ever.
            self.reverse_ticks = self.rng.range(STUCK_TICKS / 2..STUCK_TICKS);
        }
        self.reverse_ticks > 0
    }

    /// A lane that clears the nearest car ahead or alongside, if there is one in the way.
    fn passing_lane(&self, state: &RaceState, route: &Route, distance: f32) -> Option<f32> {
        let car = &state.cars[self.car];
        let here = route.waypoint(distance);
        let in_the_way = state.cars.iter().enumerate().filter_map(|(index, rival)| {
            let offset = rival.pos - car.pos;
            let lead = offset.dot(here.forward);
            let closing = (car.vel - rival.vel).dot(here.forward).max(0.0);
            let near = offset.length() < 2.0 * CLEARANCE + WARNING_FRAMES * closing;
            (index != self.car && near && lead > -CLEARANCE / 2.0).then_some((lead, rival))
        });
        let (lead, rival) = in_the_way.min_by(|a, b| a.0.total_cmp(&b.0))?;
        let theirs = route.waypoint(distance + lead).lane_of(rival.pos);
        Some(lane_beside(theirs, here, car))
    }
}

/// The side of a rival in lane `theirs` that the car is on already, if the road has room there.
fn lane_beside(theirs: f32, here: Waypoint, car: &Car) -> f32 {
    let gap = PASSING_GAP.copysign(here.lane_of(car.pos) - theirs);
    let has_room = (theirs + gap).abs() <= WIDEST_LANE + 10.0;
    (if has_room { theirs + gap } else { theirs - gap }).clamp(-WIDEST_LANE, WIDEST_LANE)
}

/// The lane that hugs the inside of the bends at hand.
fn racing_line(route: &Route, distance: f32) -> f32 {
    let turns = [0.6, 1.2, 1.8].map(|ahead| route.waypoint(distance + ahead * LOOK_AHEAD).turn);
    (turns.iter().sum::<f32>() * 22.0).clamp(-WIDEST_LANE, WIDEST_LANE)
}
