//! The computer in a guest's seat, for headless runs.

use crate::lan::Client;
use crate::rules::{Controls, Driver, RaceState, Setup};
use crate::track::{Terrain, Track};

#[derive(Debug)]
pub(super) struct RemoteDriver {
    driver: Driver,
    track: Track,
    terrain: Terrain,
}

impl RemoteDriver {
    pub(super) fn new(setup: &Setup, car: usize, seed: u64) -> RemoteDriver {
        let driver = Driver::new(car, setup.level, seed.wrapping_add(car as u64));
        RemoteDriver { driver, track: setup.track.clone(), terrain: Terrain::new(&setup.track) }
    }

    /// Steers from where the car will be once the controls on their way have been obeyed.
    /// Steering from where it was last seen would weave more and more as the delay grew.
    pub(super) fn controls(&mut self, mut state: RaceState, client: &Client) -> Controls {
        let (own, route) = (client.car(), self.track.route());
        if state.is_green() {
            for controls in client.unacknowledged() {
                let car = &mut state.cars[own];
                let before = car.pos;
                car.drive(controls, &self.terrain);
                state.progress[own].advance(route, before, car.pos, state.tick);
            }
        }
        self.driver.controls(&state, route, &self.terrain)
    }
}
