//! What happens when two cars touch.

use t3d_core::{Vec2, collision_test};

use super::car::Car;

/// Centers this far apart on either axis are clear of each other for `collision_test`.
pub const CLEARANCE: f32 = 26.0;
/// The share of the difference in motion that passes from the faster car to the slower.
const TRANSFER: f32 = 0.25;
/// The share of the closing speed with which they part.
const BOUNCE: f32 = 0.4;
/// They part at least this fast, so that two cars leaning on each other do not stick.
const MIN_PARTING_SPEED: f32 = 0.9;
/// Below this speed a car's motion has no direction worth facing.
const MIN_TURNING_SPEED: f32 = 1.0;

/// If the cars touch, trades motion between them and moves them clear of each other.
pub fn collide(a: &mut Car, b: &mut Car) {
    if !collision_test(a.bounds(), b.bounds()) {
        return;
    }
    let offset = b.pos - a.pos;
    let (axis, gap) = if offset.x.abs() > offset.y.abs() {
        (Vec2::new(offset.x.signum(), 0.0), offset.x.abs())
    } else {
        (Vec2::new(0.0, offset.y.signum()), offset.y.abs())
    };
    // The extra is for the rounding of places to whole pixels.
    let shift = axis * ((CLEARANCE - gap) / 2.0 + 0.05);
    a.pos -= shift;
    b.pos += shift;

    let normal = (b.pos - a.pos).normalized();
    let difference = a.vel - b.vel;
    let closing = difference.dot(normal);
    if closing <= 0.0 {
        return;
    }
    let parting = (closing * BOUNCE).max(MIN_PARTING_SPEED);
    let sliding = difference - normal * closing;
    let traded = normal * ((closing + parting) / 2.0) + sliding * TRANSFER;
    a.vel -= traded;
    b.vel += traded;
    for car in [a, b] {
        car.impact = car.impact.max(closing);
        if car.speed() >= MIN_TURNING_SPEED {
            car.face(car.vel);
        }
    }
}
