//! How far round a car has come, and its times.

use serde::{Deserialize, Serialize};
use t3d_core::Vec2;

use crate::track::Route;

/// A car's score card. Times are in ticks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Progress {
    /// The zones passed in order, over all laps. The first is the start line.
    pub zones: u32,
    /// The race tick on which it last crossed the line.
    pub lap_began: u32,
    pub last_lap: Option<u32>,
    pub best_lap: Option<u32>,
    pub finish: Option<Finish>,
}

/// How a car finished.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Finish {
    /// 0 for the winner.
    pub rank: u8,
    /// Ticks from the green light.
    pub time: u32,
}

impl Progress {
    pub fn next_zone(&self, route: &Route) -> usize {
        self.zones as usize % route.zone_count()
    }

    pub fn laps_done(&self, route: &Route) -> u32 {
        self.zones.saturating_sub(1) / route.zone_count() as u32
    }

    /// The point of the route that a car at `pos` has reached, as [`Route::locate`] gives it.
    pub fn locate(&self, route: &Route, pos: Vec2) -> f32 {
        route.locate(pos, self.next_zone(route))
    }

    /// Notes a car's move in race tick `tick`.
    pub fn advance(&mut self, route: &Route, from: Vec2, to: Vec2, tick: u32) {
        let zone = self.next_zone(route);
        if !route.passes(zone, from, to) {
            return;
        }
        if zone == 0 {
            if self.zones > 0 && self.finish.is_none() {
                let lap = tick - self.lap_began;
                self.last_lap = Some(lap);
                self.best_lap = Some(self.best_lap.map_or(lap, |best| best.min(lap)));
            }
            self.lap_began = tick;
        }
        self.zones += 1;
    }
}
