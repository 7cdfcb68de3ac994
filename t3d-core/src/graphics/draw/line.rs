use std::ops::Range;

use super::edge::Edge;
use super::fill_area;
use crate::graphics::pixel::Pixel;
use crate::graphics::surface::Surface;
use crate::value::geometry::{Area, Point, WidePoint, clip_line};

impl<P: Pixel> Surface<P> {
    /// Draws a line that includes both ends. Clipping never moves its pixels.
    ///
    /// As in T3DLIB, a tie between two pixels goes to the one farther from the start, so swapping
    /// the ends can change the line.
    #[doc(alias("Draw_Line", "Draw_Line16"))]
    pub fn line(&mut self, from: impl Into<Point>, to: impl Into<Point>, color: P) {
        P::line(self, from.into(), to.into(), color);
    }

    /// Draws a line as T3DLIB's `Draw_Clip_Line` does: between the ends that
    /// [`Rect::clip_line`](crate::Rect::clip_line) gives for the clip, so it may stray a pixel from
    /// [`line`](Self::line). Use it to match the original exactly.
    #[doc(alias("Draw_Clip_Line", "Draw_Clip_Line16"))]
    pub fn trimmed_line(&mut self, from: impl Into<Point>, to: impl Into<Point>, color: P) {
        P::trimmed_line(self, from.into(), to.into(), color);
    }

    /// Draws row `y` from `x1` to `x2`, both included, in either order.
    #[doc(alias("HLine", "HLine16"))]
    pub fn hline(&mut self, x1: i32, x2: i32, y: i32, color: P) {
        P::hline(self, x1.min(x2), x1.max(x2), y, color);
    }

    /// Draws column `x` from `y1` to `y2`, both included, in either order.
    #[doc(alias("VLine", "VLine16"))]
    pub fn vline(&mut self, y1: i32, y2: i32, x: i32, color: P) {
        self.line((x, y1), (x, y2), color);
    }
}

pub(crate) fn line<P: Pixel>(surface: &mut Surface<P>, from: Point, to: Point, color: P) {
    placed_line(surface, surface.place(from), surface.place(to), color);
}

pub(crate) fn hline<P: Pixel>(surface: &mut Surface<P>, first: i32, last: i32, y: i32, color: P) {
    let [first, last] = [first, last].map(|x| surface.place(Point::new(x, y)));
    let row = Area { left: first.x, top: first.y, right: last.x + 1, bottom: first.y + 1 };
    if let Some(row) = row.intersection(surface.clip_area()) {
        // One row is over before a kernel could be chosen.
        surface.target(row).pixels[..row.size().0].fill(color);
    }
}

pub(crate) fn trimmed_line<P: Pixel>(surface: &mut Surface<P>, from: Point, to: Point, color: P) {
    if let Some([from, to]) = clip_line(surface.clip_area(), surface.place(from), surface.place(to))
    {
        placed_line(surface, from, to, color);
    }
}

/// A line's travel along x or y, measured from its start toward its end.
struct Axis {
    length: i64,
    /// The distances that are inside the clip.
    inside: Range<i64>,
    /// The index in the clip's pixels that this axis adds: at the start, and for each unit traveled.
    origin: i64,
    stride: i64,
}

impl Axis {
    fn new(from: i64, to: i64, clip: Range<i64>, stride: i64) -> Self {
        let (length, origin) = ((to - from).abs(), (from - clip.start) * stride);
        if to >= from {
            Self { length, inside: clip.start - from..clip.end - from, origin, stride }
        } else {
            Self {
                length,
                inside: from + 1 - clip.end..from + 1 - clip.start,
                origin,
                stride: -stride,
            }
        }
    }
}

pub(super) fn placed_line<P: Pixel>(
    surface: &mut Surface<P>,
    from: WidePoint,
    to: WidePoint,
    color: P,
) {
    if from == to {
        return surface.plot(from, color);
    }
    if from.x == to.x || from.y == to.y {
        let (left, top) = (from.x.min(to.x), from.y.min(to.y));
        let (right, bottom) = (from.x.max(to.x) + 1, from.y.max(to.y) + 1);
        return fill_area(surface, Area { left, top, right, bottom }, color);
    }
    let clip = surface.clip_area();
    let x = Axis::new(from.x, to.x, clip.left..clip.right, 1);
    let y = Axis::new(from.y, to.y, clip.top..clip.bottom, surface.width().into());
    let (major, minor) = if x.length >= y.length { (x, y) } else { (y, x) };

    // The first step at which the line has gone `distance` along the minor axis.
    let step_reaching = |distance: i64| match distance {
        ..=0 => 0,
        _ if distance > minor.length => major.length + 1,
        _ => ((2 * distance - 1) as u128 * major.length as u128).div_ceil(2 * minor.length as u128)
            as i64,
    };
    let first = step_reaching(minor.inside.start).max(major.inside.start);
    let end = step_reaching(minor.inside.end).min(major.inside.end);
    if first >= end {
        return;
    }
    let pixels = surface.target(clip).pixels;
    let across = Edge::new(0, minor.length, major.length, first);
    let along = major.origin + minor.origin + first * major.stride;
    for index in across.indices(minor.stride, along, major.stride, end - first) {
        pixels[index] = color;
    }
}
