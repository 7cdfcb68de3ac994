//! The table's shape, in centimeters from its middle. The break is played toward +x.

use t3d_core::{Circle, Vec2};

pub(crate) const BALL_RADIUS: f32 = 3.2;
/// From the middle to the noses of the cushions.
pub(crate) const HALF: Vec2 = Vec2::new(100.0, 50.0);
/// From the nose of a cushion to its back.
pub(crate) const CUSHION_DEPTH: f32 = 5.5;
/// The cue ball is broken from behind this x.
pub(crate) const HEAD_STRING: f32 = -50.0;
/// Where the front ball of the rack stands.
pub(crate) const FOOT_SPOT: Vec2 = Vec2::new(50.0, 0.0);

/// Each cushion's corners: the back of one jaw, the two ends of the nose, the back of the other jaw.
pub(crate) const CUSHIONS: [[Vec2; 4]; 6] = [
    side_cushion(-1.0, -1.0),
    side_cushion(1.0, -1.0),
    side_cushion(-1.0, 1.0),
    side_cushion(1.0, 1.0),
    end_cushion(-1.0),
    end_cushion(1.0),
];

/// Each hole spans the gap between two jaws, so there is no other way off the table.
pub(crate) const POCKETS: [Pocket; 6] = [
    corner_pocket(-1.0, -1.0),
    corner_pocket(1.0, -1.0),
    corner_pocket(-1.0, 1.0),
    corner_pocket(1.0, 1.0),
    side_pocket(-1.0),
    side_pocket(1.0),
];

#[derive(Clone, Copy, Debug)]
pub(crate) struct Pocket {
    /// A ball drops when its center is over this.
    pub hole: Circle,
    /// The point between the jaws to aim at.
    pub mouth: Vec2,
}

/// How far the nose of a cushion stops short of the table's corner.
const CORNER_GAP: f32 = 9.5;

const fn side_cushion(x: f32, y: f32) -> [Vec2; 4] {
    let (nose, back) = (HALF.y * y, (HALF.y + CUSHION_DEPTH) * y);
    let end = HALF.x - CORNER_GAP;
    [
        Vec2::new(6.0 * x, back),
        Vec2::new(7.5 * x, nose),
        Vec2::new(end * x, nose),
        Vec2::new((end + CUSHION_DEPTH) * x, back),
    ]
}

const fn end_cushion(x: f32) -> [Vec2; 4] {
    let (nose, back) = (HALF.x * x, (HALF.x + CUSHION_DEPTH) * x);
    let end = HALF.y - CORNER_GAP;
    [
        Vec2::new(back, -end - CUSHION_DEPTH),
        Vec2::new(nose, -end),
        Vec2::new(nose, end),
        Vec2::new(back, end + CUSHION_DEPTH),
    ]
}

const fn corner_pocket(x: f32, y: f32) -> Pocket {
    Pocket {
        hole: Circle { center: Vec2::new((HALF.x + 2.0) * x, (HALF.y + 2.0) * y), radius: 7.2 },
        mouth: Vec2::new((HALF.x - 3.5) * x, (HALF.y - 3.5) * y),
    }
}

const fn side_pocket(y: f32) -> Pocket {
    Pocket {
        hole: Circle { center: Vec2::new(0.0, (HALF.y + 6.5) * y), radius: 6.3 },
        mouth: Vec2::new(0.0, (HALF.y + 1.0) * y),
    }
}

/// Whether a ball at `center` is clear of every cushion, jaw and pocket.
pub(crate) fn is_in_the_open(center: Vec2) -> bool {
    nearest_in_the_open(center) == center
}

pub(crate) fn nearest_in_the_open(center: Vec2) -> Vec2 {
    let (x, y) = (HALF.x - BALL_RADIUS - 0.1, HALF.y - BALL_RADIUS - 0.1);
    Vec2::new(center.x.clamp(-x, x), center.y.clamp(-y, y))
}
