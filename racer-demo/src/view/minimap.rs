//! A small plan of a track.

use t3d_core::{Point, Rect, Sprite, Surface, Vec2};

use super::ink;
use crate::rules::RaceState;
use crate::track::Track;

#[derive(Debug)]
pub(crate) struct Minimap {
    plan: Sprite,
    /// Plan pixels to a world pixel.
    scale: f32,
    corner: Point,
}

impl Minimap {
    /// The largest plan that fits `area` of the screen.
    pub(crate) fn new(track: &Track, area: Rect) -> Minimap {
        let world = Vec2::from(Point::from(track.world_size()));
        let scale = (area.w as f32 / world.x).min(area.h as f32 / world.y);
        let size = (world * scale).round().into();
        let mut plan = Surface::filled(size, ink::CLEAR);
        let route = track.route();
        let radius = (scale * 42.0).clamp(1.0, 4.0) as i32;
        for step in 0..(route.length() * scale) as i32 {
            let at = route.waypoint(step as f32 / scale).pos * scale;
            plan.fill_circle(at, radius, ink::NAVY.at(0.74));
        }
        let line = Point::from(route.from_line(0.0).pos * scale);
        plan.fill_rect((line.x - radius - 1, line.y - 1, 2 * radius + 3, 2), ink::WHITE);
        Minimap {
            plan: Sprite::keyed(&plan, ink::CLEAR),
            scale,
            corner: Rect::centered(area.center(), size).top_left(),
        }
    }

    pub(crate) fn draw(&self, screen: &mut Surface) {
        screen.blit(&self.plan, self.corner);
    }

    /// A dot for each car; that of car `own` is ringed, and on top.
    pub(crate) fn draw_cars(&self, screen: &mut Surface, state: &RaceState, own: usize) {
        let rivals = (0..state.cars.len()).filter(|&car| car != own);
        for car in rivals.chain([own]) {
            let at = self.corner + Point::from(state.cars[car].pos * self.scale);
            screen.fill_circle(at, 4, if car == own { ink::WHITE } else { ink::BLACK });
            screen.fill_circle(at, 3, ink::of_car(car));
        }
    }
}
