//! The cars, lit from one side whichever way they face.

use std::f32::consts::TAU;

use racer_demo::rules::{CARS, HEADINGS};
use racer_demo::view::ink::{self, Ramp};
use t3d_core::Vec2;

use crate::canvas::{Picture, rounded_box, sunlight};

pub(crate) fn sheet() -> Picture {
    let color_at = |frame: usize, at: Vec2| {
        let angle = (frame % HEADINGS) as f32 * TAU / HEADINGS as f32;
        car(at.rotated(-angle), angle, ink::PAINTS[frame / HEADINGS].0)
    };
    Picture::new((44, 44), CARS * HEADINGS, color_at).columns(16)
}

/// The player's car on a rounded square of road, with a checkered line across it.
pub(crate) fn icon() -> Picture {
    const ANGLE: f32 = -TAU / 8.0;
    Picture::new((64, 64), 1, |_, at: Vec2| {
        let on_road = at.rotated(-ANGLE);
        let car = car(on_road * 0.62, ANGLE, ink::PAINTS[0].0);
        let square = (on_road.x / 8.0).floor() as i32 + (on_road.y / 8.0).floor() as i32;
        if rounded_box(at, (32.0, 32.0), 12.0) > 0.0 {
            ink::CLEAR
        } else if car != ink::CLEAR {
            car
        } else if on_road.x.abs() < 8.0 {
            ink::GRAY.at(if square % 2 == 0 { 1.0 } else { 0.0 })
        } else {
            ink::GRAY.at(0.4)
        }
    })
}

/// `at` is in the car's own frame: x toward its nose, y toward its right.
fn car(at: Vec2, angle: f32, paint: Ramp) -> u8 {
    let side = Vec2::new(at.x, at.y.abs());
    let light = |shape: fn(Vec2) -> f32, roundness: f32| {
        let rise = |step: Vec2| shape(at + step) - shape(at - step);
        let outward = Vec2::new(rise(Vec2::new(0.5, 0.0)), rise(Vec2::new(0.0, 0.5)));
        let steepness = (1.0 + shape(at) / roundness).max(0.0) * 1.6;
        sunlight(outward.rotated(angle) * steepness)
    };
    let is_on_stripe = (0.7..2.6).contains(&side.y);
    let painted =
        |level: f32| if is_on_stripe { ink::GRAY.at(level + 0.36) } else { paint.at(level) };

    if rounded_box(side - Vec2::new(-16.2, 0.0), (1.9, 9.6), 0.6) < 0.0 {
        let wing = if at.x > -15.4 { 0.3 } else { 0.12 };
        return if side.y > 7.8 { paint.at(0.6) } else { ink::GRAY.at(wing) };
    }
    if roof(at) < 0.0 {
        return painted(0.66 + 0.2 * light(roof, 2.5));
    }
    if cabin(at) < 0.0 {
        return ink::NAVY.at(0.3 + 0.5 * light(cabin, 8.0).max(-0.3));
    }
    if body(at) < -0.9 {
        let lamp = side.distance(Vec2::new(14.8, 4.9)) < 1.8;
        return if lamp { ink::YELLOW.at(1.0) } else { painted(0.57 + 0.34 * light(body, 5.5)) };
    }
    let wheel = |x| rounded_box(side - Vec2::new(x, 8.2), (3.6, 2.3), 1.0) < 0.0;
    if body(at) < 0.0 {
        paint.at(0.1)
    } else if wheel(10.2) || wheel(-9.4) {
        ink::GRAY.at(0.04)
    } else {
        ink::CLEAR
    }
}

/// Narrow at the waist and at the nose.
fn body(at: Vec2) -> f32 {
    let waist = 0.9 * (1.0 - (at.x / 7.0).powi(2)).max(0.0);
    let nose = (at.x - 9.0).max(0.0) * 0.12;
    rounded_box(
        at - Vec2::new(0.6, 0.0),
        (17.4, 9.4 - waist - nose),
        if at.x > 0.0 { 6.0 } else { 3.0 },
    )
}

fn cabin(at: Vec2) -> f32 {
    rounded_box(at - Vec2::new(-1.8, 0.0), (8.8, 6.1), if at.x > 0.0 { 4.6 } else { 3.2 })
}

fn roof(at: Vec2) -> f32 {
    rounded_box(at - Vec2::new(-2.8, 0.0), (4.7, 4.8), 1.8)
}
