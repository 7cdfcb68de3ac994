//! Which source pixel lies under each target pixel of a scaled or turned blit.
//!
//! Target columns and rows are counted from the picture's top left before it is turned.

use std::ops::Range;

use super::options::{BlitOptions, Stretch};
use crate::graphics::kernel::{Fixed, Span};
use crate::value::geometry::{Area, Point, Rect, WidePoint};

/// One in 32.32 fixed point.
const ONE: f64 = (1u64 << 32) as f64;

/// Source pixels of doubt in the estimate of where a row begins and ends.
const MARGIN: f64 = 1.0 / 1024.0;

pub(super) struct Mapping {
    pub u: Coordinate,
    pub v: Coordinate,
    /// A box that holds the picture.
    pub bounds: Area,
    /// The point that goes at the blit's place.
    pub origin: WidePoint,
}

/// One source coordinate, from the first readable pixel, as a function of the target pixel.
///
/// It is in fixed point. Sums wrap, which is harmless wherever the true value is near the source.
#[derive(Clone, Copy)]
pub(super) struct Coordinate {
    start: i64,
    pub per_column: i64,
    pub per_row: i64,
    /// The same three before they wrapped.
    unwrapped: [f64; 3],
    /// The readable pixels along this axis.
    length: usize,
}

impl Coordinate {
    #[inline]
    fn new(real: [f64; 3], length: usize) -> Self {
        // Rounding up makes a center that falls on a boundary take the later pixel.
        let rounded = real.map(|value| round_up(value * ONE));
        let [start, per_column, per_row] = rounded.map(|(wrapped, _)| wrapped);
        Self {
            start,
            per_column,
            per_row,
            unwrapped: rounded.map(|(_, whole)| whole / ONE),
            length,
        }
    }

    #[inline(always)]
    pub(super) fn at(&self, x: i64, y: i64) -> i64 {
        self.start
            .wrapping_add(x.wrapping_mul(self.per_column))
            .wrapping_add(y.wrapping_mul(self.per_row))
    }

    /// The same, with target pixels counted from `corner`.
    #[inline(always)]
    fn moved(&self, corner: WidePoint) -> Self {
        Self { start: self.at(corner.x, corner.y), ..*self }
    }

    #[inline(always)]
    pub(super) fn is_readable(&self, x: i64, y: i64) -> bool {
        (self.at(x, y) as u64) < (self.length as u64) << 32
    }

    /// Whether it changes slowly enough that its sums cannot wrap inside the picture's box.
    pub(super) fn is_gentle(&self) -> bool {
        self.unwrapped[1].abs().max(self.unwrapped[2].abs()) < 32_768.0
    }

    /// The columns of row 0 between which it is readable, erring on the wide side, and how far they
    /// move with each row.
    fn readable_columns(&self) -> ([f64; 2], f64) {
        let [start, per_column, per_row] = self.unwrapped;
        // One that never changes along a row acts as if it barely did.
        let per_column = if per_column == 0.0 { 1.0 / (ONE * ONE) } else { per_column };
        let [a, b] =
            [-MARGIN, self.length as f64 + MARGIN].map(|limit| (limit - start) / per_column);
        ([a.min(b), a.max(b)], -per_row / per_column)
    }
}

/// The ceiling of `value`: wrapped to 64 bits, and whole. `f64::ceil` and 128-bit casts are slow calls.
#[inline]
fn round_up(value: f64) -> (i64, f64) {
    if value.abs() < (1u64 << 62) as f64 {
        let truncated = value as i64;
        let ceiling = truncated + i64::from((truncated as f64) < value);
        (ceiling, ceiling as f64)
    } else {
        (value as i128 as i64, value as i128 as f64)
    }
}

/// An `f32` only comes near a quarter turn, which should be exact.
fn sin_cos(angle: f32) -> (f64, f64) {
    if angle == 0.0 {
        return (0.0, 1.0);
    }
    match libm::sincos(angle.into()) {
        (sin, cos) if sin.abs() < 1e-6 => (0.0, cos.signum()),
        (sin, cos) if cos.abs() < 1e-6 => (sin.signum(), 0.0),
        other => other,
    }
}

impl Mapping {
    /// For the `asked` part of a source, of which `readable` exists. `None` if nothing can be drawn.
    pub(super) fn new<P>(
        asked: Rect,
        readable: Area,
        origin: Option<Point>,
        options: &BlitOptions<'_, P>,
    ) -> Option<Self> {
        let flips = [options.flip_x, options.flip_y];
        let transposed = |[a, b]: [f64; 2]| if options.transpose { [b, a] } else { [a, b] };
        let natural = transposed([asked.w.into(), asked.h.into()]);
        let size = match options.stretch {
            None => natural,
            Some(Stretch::To(w, h)) => [w.into(), h.into()],
            Some(Stretch::By(by)) => {
                [(natural[0] * f64::from(by.x)).round(), (natural[1] * f64::from(by.y)).round()]
            }
        };
        let size = size.map(|side| side.clamp(0.0, i32::MAX.into()));
        let scaled = |point: [f64; 2]| [0, 1].map(|axis| point[axis] * size[axis] / natural[axis]);

        // Rounding before flipping makes a flipped picture an exact mirror image about its origin.
        let origin = origin.map(|origin| {
            let from_corner = [(origin.x, asked.x), (origin.y, asked.y)]
                .map(|(a, b)| f64::from(a) - f64::from(b));
            let whole = scaled(transposed(from_corner)).map(f64::round);
            [0, 1].map(|axis| if flips[axis] { size[axis] - whole[axis] } else { whole[axis] })
        });
        let pivot = match options.pivot.filter(|_| options.angle != 0.0) {
            Some(pivot) => scaled([pivot.x.into(), pivot.y.into()]),
            None => origin.unwrap_or(size.map(|side| side / 2.0)),
        };
        let origin = origin.unwrap_or_default();
        let is_near = pivot.iter().chain(&origin).all(|at| at.abs() < ONE);
        if !is_near || !size.iter().all(|&side| side >= 1.0) || !options.angle.is_finite() {
            return None;
        }

        let (sin, cos) = sin_cos(options.angle);
        let unturned = [[cos, sin], [-sin, cos]];
        let mut map = [0, 1].map(|axis| {
            let [per_x, per_y] = unturned[axis];
            let start = pivot[axis] + per_x * (0.5 - pivot[0]) + per_y * (0.5 - pivot[1]);
            let terms = if flips[axis] {
                [size[axis] - start, -per_x, -per_y]
            } else {
                [start, per_x, per_y]
            };
            terms.map(|term| term * natural[axis] / size[axis])
        });
        if options.transpose {
            map.reverse();
        }
        map[0][0] -= (readable.left - i64::from(asked.x)) as f64;
        map[1][0] -= (readable.top - i64::from(asked.y)) as f64;

        let (width, height) = readable.size();
        Some(Self {
            u: Coordinate::new(map[0], width),
            v: Coordinate::new(map[1], height),
            bounds: turned_bounds(size, pivot, sin, cos),
            origin: WidePoint { x: origin[0] as i64, y: origin[1] as i64 },
        })
    }

    #[inline(always)]
    pub(super) fn source_at(&self, x: i64, y: i64) -> Fixed {
        [self.u.at(x, y), self.v.at(x, y)]
    }

    /// For each row of `area`, the part that the picture covers and where in the source it starts.
    /// Rows and spans are counted from the area's top left, with rows `stride` apart.
    #[inline(always)]
    pub(super) fn spans(&self, area: Area, stride: usize) -> impl Fn(usize) -> (Span, Fixed) {
        let limits = [self.u.readable_columns(), self.v.readable_columns()];
        let (u, v) = (self.u.moved(area.top_left()), self.v.moved(area.top_left()));
        #[inline(always)]
        move |row| {
            let y = row as i64;
            let estimate = estimate_columns(limits, area.top + y, area.left, area.size().0);
            let Range { start, end } =
                trim(estimate, |x| u.is_readable(x, y) & v.is_readable(x, y));
            let span =
                Span { start: row * stride + start as usize, len: (end - start).max(0) as usize };
            (span, [u.at(start, y), v.at(start, y)])
        }
    }
}

/// Drops the numbers at each end of `range` that fail `test`.
#[inline(always)]
pub(super) fn trim(range: Range<i64>, test: impl Fn(i64) -> bool) -> Range<i64> {
    if range.is_empty() || test(range.start) & test(range.end - 1) {
        range
    } else {
        trim_by_steps(range, test)
    }
}

#[cold]
fn trim_by_steps(mut range: Range<i64>, test: impl Fn(i64) -> bool) -> Range<i64> {
    while !range.is_empty() && !test(range.start) {
        range.start += 1;
    }
    while !range.is_empty() && !test(range.end - 1) {
        range.end -= 1;
    }
    range
}

/// The columns of row `y`, counted from `left`, in which both coordinates may be readable.
///
/// It compares by hand, since `max` and `min` pay to handle NaN.
#[inline(always)]
fn estimate_columns(limits: [([f64; 2], f64); 2], y: i64, left: i64, width: usize) -> Range<i64> {
    let [(u, u_slant), (v, v_slant)] = limits;
    let (u_shift, v_shift) = (y as f64 * u_slant, y as f64 * v_slant);
    let larger = |a: f64, b: f64| if a > b { a } else { b };
    let smaller = |a: f64, b: f64| if a < b { a } else { b };
    let next_column =
        |x: f64| nearest_whole(smaller(larger(x + (0.5 - left as f64), 0.0), width as f64));
    next_column(larger(u[0] + u_shift, v[0] + v_shift))
        ..next_column(smaller(u[1] + u_shift, v[1] + v_shift))
}

/// Rounds a number from 0 to 2^32 faster than a cast does. After 2^52 is added, an `f64` has no
/// room for a fraction, and its low bits are the whole number.
#[inline(always)]
fn nearest_whole(value: f64) -> i64 {
    i64::from((value + (1u64 << 52) as f64).to_bits() as u32)
}

fn turned_bounds(size: [f64; 2], pivot: [f64; 2], sin: f64, cos: f64) -> Area {
    let (mut least, mut most) = ([f64::MAX; 2], [f64::MIN; 2]);
    for [x, y] in [[0.0, 0.0], [size[0], 0.0], [0.0, size[1]], size] {
        let (x, y) = (x - pivot[0], y - pivot[1]);
        let (x, y) = (pivot[0] + x * cos - y * sin, pivot[1] + x * sin + y * cos);
        (least, most) = ([least[0].min(x), least[1].min(y)], [most[0].max(x), most[1].max(y)]);
    }
    let [left, top] = least.map(|edge| -round_up(-edge).0);
    let [right, bottom] = most.map(|edge| round_up(edge).0);
    Area { left, top, right, bottom }
}
