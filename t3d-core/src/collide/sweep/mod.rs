//! Swept collision: when and where a moving shape first touches another.
//!
//! An overlap test misses whatever a fast shape jumps over between two ticks. A sweep follows the
//! whole motion, so nothing is missed at any speed.
//!
//! ```
//! use t3d_core::{Circle, Vec2, sweep};
//!
//! let mut ball = Circle::new((0.0, 0.0), 5.0);
//! let mut velocity = Vec2::new(100.0, 0.0);
//!
//! let hit = ball.sweep_segment(velocity, (30.0, -50.0), (30.0, 50.0)).unwrap();
//! ball.center = hit.pos;
//! velocity = sweep::reflect(velocity, hit.normal);
//!
//! assert_eq!(hit.time, 0.25);
//! assert_eq!(ball.center, Vec2::new(25.0, 0.0));
//! assert_eq!(velocity, Vec2::new(-100.0, 0.0));
//! ```
//!
//! All sweeps follow the same rules:
//!
//! - The obstacle stands still. If both shapes move, sweep by the difference of their motions; the
//!   time and normal are then right, and the position is relative to the obstacle's start.
//! - Shapes that already touch or overlap hit at time 0 if the motion takes them deeper, and not
//!   at all otherwise. So a shape can always slide along a surface or leave it.
//! - A NaN or an infinity anywhere gives no hit. A negative radius or size counts as zero.

mod aabb;
mod circle;
mod response;
mod tiles;

pub use aabb::Aabb;
pub use response::{exchange, exchange_with_masses, reflect};

use crate::value::geometry::Vec2;

/// The first contact of a sweep.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// The share of the motion that is made before the contact, from 0 to 1.
    pub time: f32,
    /// The unit vector that points out of the obstacle, toward the moving shape.
    pub normal: Vec2,
    /// The moving circle's center, or the moving box's top left corner, at the contact.
    ///
    /// Use it in place of `start + motion * time`, which rounding can leave inside the obstacle.
    pub pos: Vec2,
}

impl Hit {
    /// What is left of `motion` after the contact, less the part that pushes into the obstacle.
    /// Sweep again by this to slide along walls and floors.
    #[must_use]
    pub fn slide(&self, motion: impl Into<Vec2>) -> Vec2 {
        let rest = motion.into() * (1.0 - self.time);
        let slanted = self.normal.x != 0.0 && self.normal.y != 0.0;
        // On a slant, rounding could point the slide inward, and it would hit at time 0 for ever.
        let clearance = if slanted { rest.length() * 1e-6 } else { 0.0 };
        rest + self.normal * (clearance - rest.dot(self.normal))
    }
}
