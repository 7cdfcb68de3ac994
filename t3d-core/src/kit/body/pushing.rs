//! What moving platforms do to a body.

use super::platform::Platform;
use super::steps::{DOWN, LEFT, Obstacles, RIGHT, UP};
use crate::value::geometry::{Point, Rect};

/// The farthest that a body goes along an axis in one move, or is pushed by one platform.
pub(super) const MAX_DISTANCE: i32 = 4096;

/// Carries and pushes `rect` by each platform's last move. `ridden` is where the platform that it
/// stood on was. Returns whether a solid one has pressed it against something.
pub(super) fn push(obstacles: Obstacles<'_>, rect: &mut Rect, ridden: Option<Rect>) -> bool {
    let (start, platforms) = (*rect, obstacles.platforms);
    let without =
        |index: usize| Obstacles { pushed_by: Some(platforms[index].motion()), ..obstacles };
    let mut is_crushed = false;

    let carrier = platforms.iter().position(|platform| Some(platform.previous) == ridden);
    if let Some(index) = carrier {
        let Point { x, y } = platforms[index].motion();
        let is_blocked = !shift(without(index), rect, [UP, DOWN], y);
        is_crushed |= is_blocked && y < 0 && platforms[index].is_solid;
        shift(without(index), rect, [LEFT, RIGHT], x);
    }

    for (index, platform) in platforms.iter().enumerate() {
        let Platform { rect: to, previous: from, is_solid } = *platform;
        if Some(index) == carrier || to == from || to.is_empty() {
            continue;
        }
        // The platform is taken to move up or down first, and then sideways.
        if rect.x < from.right() && from.x < rect.right() {
            let mut distance = overtaken(rows(start), rows(*rect), rows(from), rows(to));
            if !is_solid {
                distance = distance.min(0);
            }
            is_crushed |= !shift(without(index), rect, [UP, DOWN], distance) && is_solid;
        }
        if is_solid && rect.y < to.bottom() && to.y < rect.bottom() {
            let distance = overtaken(columns(start), columns(*rect), columns(from), columns(to));
            is_crushed |= !shift(without(index), rect, [LEFT, RIGHT], distance);
        }
    }
    is_crushed
}

type Span = (i32, i32);

fn rows(rect: Rect) -> Span {
    (rect.y, rect.bottom())
}

fn columns(rect: Rect) -> Span {
    (rect.x, rect.right())
}

/// How far a body that began the tick at `start` must go from `now`, to stay ahead of a platform.
fn overtaken(start: Span, now: Span, from: Span, to: Span) -> i32 {
    if to.0 > from.0 && start.0 >= from.1 {
        to.1.saturating_sub(now.0).max(0)
    } else if to.0 < from.0 && start.1 <= from.0 {
        to.0.saturating_sub(now.1).min(0)
    } else {
        0
    }
}

/// Moves `rect` along one axis. Returns whether it went all the way.
fn shift(obstacles: Obstacles<'_>, rect: &mut Rect, ways: [Point; 2], distance: i32) -> bool {
    let direction = ways[usize::from(distance > 0)];
    let sides: &[Point] = if direction.x != 0 { &[UP] } else { &[] };
    (0..distance.saturating_abs().min(MAX_DISTANCE)).all(|_| {
        obstacles.step_around(*rect, direction, sides).map(|moved| *rect = moved).is_some()
    })
}
