//! The simulation: four cars, a tick at a time.

use t3d_core::Rng;

use super::car::{Car, Controls};
use super::contact::collide;
use super::driver::Driver;
use super::progress::Finish;
use super::state::{FINISHERS, RaceState};
use super::{CARS, Setup};
use crate::track::Terrain;

/// The grid, from pole position back: pixels behind the line, and to the right of the middle.
pub const GRID: [(f32, f32); CARS] = [(32.0, 26.0), (60.0, -26.0), (88.0, 26.0), (116.0, -26.0)];

/// A race, from the grid to the third finisher.
#[derive(Debug)]
pub struct Race {
    setup: Setup,
    terrain: Terrain,
    drivers: [Driver; CARS],
    state: RaceState,
}

impl Race {
    /// The seed draws the places on the grid and the computer drivers' characters.
    pub fn new(setup: &Setup, seed: u64) -> Race {
        let mut rng = Rng::new(seed);
        let mut grid = GRID;
        rng.shuffle(&mut grid);
        let cars = grid.map(|(behind, lane)| {
            let place = setup.track.route().from_line(-behind);
            Car::new(place.beside(lane), place.forward)
        });
        Race {
            setup: setup.clone(),
            terrain: Terrain::new(&setup.track),
            drivers: std::array::from_fn(|car| Driver::new(car, setup.level, rng.next_u64())),
            state: RaceState { cars, ..RaceState::default() },
        }
    }

    pub fn state(&self) -> &RaceState {
        &self.state
    }

    /// For tests, which put cars where they want them.
    pub fn state_mut(&mut self) -> &mut RaceState {
        &mut self.state
    }

    /// Runs one tick, unless the race is over. The computer drives the cars that have no
    /// controls, and those that have finished.
    pub fn step(&mut self, players: [Option<Controls>; CARS]) {
        if self.state.is_over() {
            return;
        }
        let before = self.state;
        let route = self.setup.track.route();
        self.state.tick += 1;
        for (index, car) in self.state.cars.iter_mut().enumerate() {
            let controls = players[index]
                .filter(|_| before.progress[index].finish.is_none())
                .unwrap_or_else(|| self.drivers[index].controls(&before, route, &self.terrain));
            if before.is_green() {
                car.drive(controls, &self.terrain);
            } else {
                car.rev(controls);
            }
        }
        for first in 0..CARS {
            let (car, others) = self.state.cars[first..].split_at_mut(1);
            for other in others {
                collide(&mut car[0], other);
            }
        }
        for (index, car) in self.state.cars.iter_mut().enumerate() {
            car.stay_inside(self.terrain.size());
            self.state.progress[index].advance(
                route,
                before.cars[index].pos,
                car.pos,
                self.state.tick,
            );
        }
        self.rank_finishers();
    }

    fn rank_finishers(&mut self) {
        let (state, route) = (&mut self.state, self.setup.track.route());
        for rank in state.finish_order().count()..FINISHERS {
            let arrived = (0..CARS).filter(|&car| {
                let progress = &state.progress[car];
                progress.finish.is_none() && progress.laps_done(route) >= u32::from(self.setup.laps)
            });
            // Of cars that cross in one tick, the one furthest over the line was first.
            let height = |car: &usize| state.cars[*car].pos.y;
            let Some(car) = arrived.min_by(|a, b| height(a).total_cmp(&height(b))) else {
                return;
            };
            state.progress[car].finish = Some(Finish { rank: rank as u8, time: state.clock() });
        }
    }
}
