//! The computer's own race, which runs behind the menus.

use t3d_core::Surface;

use crate::rules::{CARS, GREEN_TICK, Level, MAX_LAPS, Race, Setup};
use crate::track::Track;
use crate::view::{Art, Scene};

#[derive(Debug)]
pub(crate) struct Backdrop {
    track: Track,
    race: Race,
    scene: Scene,
}

impl Backdrop {
    /// Its seed is fixed, so that time spent in the menus does not change the player's race.
    pub(crate) fn new(track: &Track, art: &Art) -> Backdrop {
        let mut race =
            Race::new(&Setup { track: track.clone(), laps: MAX_LAPS, level: Level::Hard }, 0);
        for _ in 0..GREEN_TICK {
            race.step([None; CARS]);
        }
        Backdrop { track: track.clone(), scene: Scene::new(track, art, race.state(), 0), race }
    }

    pub(crate) fn is_running_on(&self, track: &Track) -> bool {
        self.track == *track && !self.race.state().is_over()
    }

    pub(crate) fn update(&mut self) {
        self.race.step([None; CARS]);
        self.scene.update(self.race.state());
    }

    pub(crate) fn draw(&self, screen: &mut Surface, art: &Art) {
        self.scene.draw(screen, art, self.race.state());
    }
}
