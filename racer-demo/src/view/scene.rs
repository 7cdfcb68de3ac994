//! The world as one car's camera sees it.

use t3d_core::kit::Camera;
use t3d_core::{BlitOptions, Bob, Point, Rect, Surface, Vec2};

use super::art::Art;
use super::effects::Effects;
use super::scenery::Scenery;
use super::{SCREEN, ink};
use crate::rules::{CARS, HEADINGS, RaceState};
use crate::track::{TILE_SIZE, Tile, Track};

/// The car moves freely in the middle of the screen, and pushes the camera from there.
pub fn camera(world: (i32, i32)) -> Camera {
    Camera::new(SCREEN).with_dead_zone((240, 160)).with_bounds(Rect::at(Point::ZERO, world))
}

#[derive(Debug)]
pub(crate) struct Scene {
    track: Track,
    scenery: Scenery,
    effects: Effects,
    cars: [Bob; CARS],
    camera: Camera,
    followed: usize,
}

impl Scene {
    pub(crate) fn new(track: &Track, art: &Art, state: &RaceState, followed: usize) -> Scene {
        let mut scene = Scene {
            track: track.clone(),
            scenery: Scenery::new(track, art),
            effects: Effects::new(),
            cars: std::array::from_fn(|_| Bob::new(art.cars.clone())),
            camera: camera(track.world_size()),
            followed,
        };
        scene.update(state);
        scene
    }

    /// Call it once for each tick of the race.
    pub(crate) fn update(&mut self, state: &RaceState) {
        for (index, (bob, car)) in self.cars.iter_mut().zip(&state.cars).enumerate() {
            bob.set_center(car.pos);
            bob.set_frame(index * HEADINGS + car.heading());
        }
        self.camera.follow(Point::from(state.cars[self.followed].pos));
        self.effects.update(state);
    }

    /// Where a point of the world is on the screen.
    pub(crate) fn on_screen(&self, pos: Vec2) -> Point {
        Point::from(pos) - self.camera.view().top_left()
    }

    pub(crate) fn draw(&self, screen: &mut Surface, art: &Art, state: &RaceState) {
        let view = self.camera.view();
        screen.set_camera(view.top_left());
        self.draw_ground(screen, art, view);
        self.effects.draw_marks(screen, art, view);
        for bob in &self.cars {
            let shadow = Point::from(bob.pos) + Point::new(2, 3);
            screen.blit_with(bob.sprite(), shadow, BlitOptions::new().shade(&art.shadow));
        }
        for (bob, car) in self.cars.iter().zip(&state.cars) {
            bob.draw(screen);
            if car.controls.is_braking() {
                for side in [-5.0, 5.0] {
                    let lamp = car.pos + car.forward() * -18.0 + car.forward().perp() * side;
                    screen.fill_circle(lamp, 2, ink::ALERT);
                }
            }
        }
        self.effects.draw_particles(screen, art);
        self.scenery.draw(screen, art, view, state.tick);
        screen.set_camera(Point::ZERO);
    }

    /// Only the tiles in view, and the fence round the world.
    fn draw_ground(&self, screen: &mut Surface, art: &Art, view: Rect) {
        let cells =
            |from: i32, to: i32| from.div_euclid(TILE_SIZE)..=(to - 1).div_euclid(TILE_SIZE);
        for row in cells(view.y, view.bottom()) {
            for column in cells(view.x, view.right()) {
                let tile = self.track.tile(Point::new(column, row)).unwrap_or(Tile::Grass);
                screen.blit(
                    &art.tiles.frames()[tile as usize],
                    (column * TILE_SIZE, row * TILE_SIZE),
                );
            }
        }
        screen.blit(&art.start, self.track.route().zone_bounds(0).top_left());
        let world = Rect::at(Point::ZERO, self.track.world_size());
        for (inset, level) in [(0, 0.55), (1, 0.9), (2, 0.62), (3, 0.25)] {
            screen.stroke_rect(world.grown(-inset), ink::GRAY.at(level));
        }
    }
}
