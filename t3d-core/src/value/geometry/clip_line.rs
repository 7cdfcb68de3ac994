//! T3DLIB's line clipping, with its rounding.

use super::{Area, WidePoint};

/// The ends of the line moved inside `clip`, or `None` if it is rejected.
pub(crate) fn clip_line(clip: Area, from: WidePoint, to: WidePoint) -> Option<[WidePoint; 2]> {
    clip.intersection(clip)?;
    // The border pixel that a coordinate lies beyond, if any.
    let beyond = |value: i64, low: i64, end: i64| {
        Some(value.clamp(low, end - 1)).filter(|&edge| edge != value)
    };
    let edge_x = |point: WidePoint| beyond(point.x, clip.left, clip.right);
    let edge_y = |point: WidePoint| beyond(point.y, clip.top, clip.bottom);
    let same_side = |a: i64, b: i64, low: i64, end: i64| a.max(b) < low || a.min(b) >= end;
    if same_side(from.x, to.x, clip.left, clip.right)
        || same_side(from.y, to.y, clip.top, clip.bottom)
    {
        return None;
    }

    let (dx, dy) = (to.x - from.x, to.y - from.y);
    let slide = |end: WidePoint, is_second: bool| {
        let (edge_x, edge_y) = (edge_x(end), edge_y(end));
        // The original adds 0.5 and truncates, except in these cases.
        let lifts_negatives = !is_second || (edge_x.is_some() && edge_y.is_some());
        let other = |start: i64, distance: i64, extent: i64, along: i64| {
            let slid =
                start + (i128::from(distance) * i128::from(extent) / i128::from(along)) as i64;
            slid + i64::from(slid < 0 && lifts_negatives)
        };
        let onto_row = edge_y.map(|y| WidePoint { x: other(end.x, y - end.y, dx, dy), y });
        let onto_column = edge_x.map(|x| WidePoint { x, y: other(end.y, x - end.x, dy, dx) });
        onto_row.filter(|&point| clip.contains(point)).or(onto_column).or(onto_row).unwrap_or(end)
    };
    let ends = [slide(from, false), slide(to, true)];
    ends.iter().all(|&end| clip.contains(end)).then_some(ends)
}
