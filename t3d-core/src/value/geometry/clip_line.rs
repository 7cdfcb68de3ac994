//! T3DLIB's line clipping, with its rounding.

use super::{Area, WidePoint};

/// The ends of the line moved inside `clip`, or `None` if it is rejected.
pub(crate) fn clip_line(clip: Area, from: WidePoint, to: WidePoint) -> Option<[WidePoint; 2]> {
    let is_empty = clip.left >= clip.right || clip.top >= clip.bottom;
    let is_beside = from.x.max(to.x) < clip.left || from.x.min(to.x) >= clip.right;
    let is_above_or_below = from.y.max(to.y) < clip.top || from.y.min(to.y) >= clip.bottom;
    if is_empty || is_beside || is_above_or_below {
        return None;
    }
    let extent = WidePoint { x: to.x - from.x, y: to.y - from.y };
    let ends = [slide_inside(clip, from, extent, true), slide_inside(clip, to, extent, false)];
    ends.iter().all(|&end| clip.contains(end)).then_some(ends)
}

/// Moves one end along its line to the edge of `clip` that it is beyond. It may still be outside.
fn slide_inside(clip: Area, end: WidePoint, extent: WidePoint, is_first: bool) -> WidePoint {
    let (x, y) = (end.x.clamp(clip.left, clip.right - 1), end.y.clamp(clip.top, clip.bottom - 1));
    let (is_beside, is_above_or_below) = (x != end.x, y != end.y);
    // The original adds 0.5 and truncates, which adds 1 to a negative result. It leaves out the
    // 0.5 for a second end that is beyond only one edge.
    let adds_half = is_first || (is_beside && is_above_or_below);
    let follow = |start: i64, distance: i64, rise: i64, run: i64| {
        let exact = start + (i128::from(distance) * i128::from(rise) / i128::from(run)) as i64;
        exact + i64::from(exact < 0 && adds_half)
    };
    if is_above_or_below {
        let on_row = WidePoint { x: follow(end.x, y - end.y, extent.x, extent.y), y };
        if clip.contains(on_row) || !is_beside {
            return on_row;
        }
    }
    if is_beside { WidePoint { x, y: follow(end.y, x - end.x, extent.y, extent.x) } } else { end }
}
