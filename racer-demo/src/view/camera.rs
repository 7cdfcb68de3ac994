//! The part of the world that is on the screen.

use std::ops::RangeInclusive;

use t3d_core::{Point, Rect, Vec2};

use super::SCREEN;

/// The car moves freely in this part of the screen, and pushes the camera at its edges.
const DEAD_ZONE: (RangeInclusive<i32>, RangeInclusive<i32>) = (200..=440, 160..=320);

#[derive(Clone, Debug)]
pub struct Camera {
    view: Rect,
    world: (i32, i32),
}

impl Camera {
    /// Centered on `target`, as far as the world allows.
    pub fn new(world: (i32, i32), target: Vec2) -> Camera {
        let mut camera = Camera { view: Rect::centered(target, SCREEN), world };
        camera.follow(target);
        camera
    }

    pub fn follow(&mut self, target: Vec2) {
        let (target, view) = (Point::from(target), &mut self.view);
        view.x = follow_on_axis(view.x, target.x, DEAD_ZONE.0, self.world.0 - view.w);
        view.y = follow_on_axis(view.y, target.y, DEAD_ZONE.1, self.world.1 - view.h);
    }

    /// In world pixels.
    pub fn view(&self) -> Rect {
        self.view
    }
}

/// A world that is smaller than the screen has negative `room`, and is centered.
fn follow_on_axis(edge: i32, target: i32, zone: RangeInclusive<i32>, room: i32) -> i32 {
    if room < 0 {
        return room / 2;
    }
    edge.clamp(target - zone.end(), target - zone.start()).clamp(0, room)
}
