//! Scaled, transposed and rotated blits: each target pixel takes the source pixel under its center.

use super::options::Stretch;
use super::{BlitOptions, View};
use crate::graphics::kernel::{self, SLACK, Span};
use crate::graphics::pixel::Pixel;
use crate::graphics::surface::Surface;
use crate::value::geometry::{Area, Rect, WidePoint};

/// One in 32.32 fixed point.
const ONE: f64 = (1u64 << 32) as f64;

/// Source pixels of doubt in the estimate of where a row begins and ends.
const MARGIN: f64 = 1.0 / 1024.0;

/// The pixels that are sampled at a time, to be recolored.
const PAINTED_AT_ONCE: usize = 256;

/// One source coordinate, from the first readable pixel, as a function of the target pixel.
#[derive(Clone, Copy)]
struct Coordinate {
    /// The value at the blit's own position, and the change for each column and row, in fixed
    /// point. Sums wrap, which is harmless wherever the true value is near the source.
    fixed: [i64; 3],
    /// The columns of row 0 between which it is readable, erring on the wide side, and how they
    /// change with each row.
    columns: [f64; 2],
    slant: f64,
    /// The readable pixels along this axis.
    length: usize,
}

impl Coordinate {
    fn new(real: [f64; 3], length: usize) -> Self {
        // Rounding up makes a center that falls on a boundary take the later pixel.
        let fixed = real.map(|value| (value * ONE).ceil() as i128);
        let [start, per_x, per_y] = fixed.map(|value| value as f64 / ONE);
        // One that never changes along a row acts as if it barely did.
        let per_x = if per_x == 0.0 { 1.0 / (ONE * ONE) } else { per_x };
        let [a, b] = [-MARGIN, length as f64 + MARGIN].map(|limit| (limit - start) / per_x);
        let (columns, slant) = ([a.min(b), a.max(b)], -per_y / per_x);
        Self { fixed: fixed.map(|value| value as i64), columns, slant, length }
    }

    #[inline(always)]
    fn at(&self, x: i64, y: i64) -> i64 {
        self.fixed[0]
            .wrapping_add(x.wrapping_mul(self.fixed[1]))
            .wrapping_add(y.wrapping_mul(self.fixed[2]))
    }

    #[inline(always)]
    fn is_readable(&self, x: i64, y: i64) -> bool {
        (self.at(x, y) as u64) < (self.length as u64) << 32
    }

    #[inline(always)]
    fn columns_of(&self, y: i64) -> [f64; 2] {
        self.columns.map(|column| column + y as f64 * self.slant)
    }
}

/// The map from target to source, and the box that holds the picture, relative to the blit's position.
fn layout<P: Pixel>(
    asked: Rect,
    readable: Area,
    options: &BlitOptions<'_, P>,
) -> Option<([Coordinate; 2], [f64; 4])> {
    let mut natural = [f64::from(asked.w), f64::from(asked.h)];
    if options.transpose {
        natural.reverse();
    }
    let size = match options.stretch {
        None => natural,
        Some(Stretch::To(w, h)) => [w.into(), h.into()],
        Some(Stretch::By(by)) => {
            [(natural[0] * f64::from(by.x)).round(), (natural[1] * f64::from(by.y)).round()]
        }
    };
    let size = size.map(|side| side.clamp(0.0, i32::MAX.into()));
    let pivot = match options.pivot.filter(|_| options.angle != 0.0) {
        Some(pivot) => {
            [f64::from(pivot.x) * size[0] / natural[0], f64::from(pivot.y) * size[1] / natural[1]]
        }
        None => size.map(|side| side / 2.0),
    };
    let is_sane = size.iter().all(|&side| side >= 1.0) && pivot.iter().all(|at| at.abs() < ONE);
    if !is_sane || !options.angle.is_finite() {
        return None;
    }
    // An `f32` only comes near a quarter turn, which should be exact.
    let (sin, cos) = match libm::sincos(options.angle.into()) {
        (sin, cos) if sin.abs() < 1e-6 => (0.0, cos.signum()),
        (sin, cos) if cos.abs() < 1e-6 => (sin.signum(), 0.0),
        other => other,
    };

    let unturned = [[cos, sin], [-sin, cos]];
    let mut map = [0, 1].map(|axis| {
        let [per_x, per_y] = unturned[axis];
        let start = pivot[axis] + per_x * (0.5 - pivot[0]) + per_y * (0.5 - pivot[1]);
        let flip = [options.flip_x, options.flip_y][axis];
        let terms = if flip { [size[axis] - start, -per_x, -per_y] } else { [start, per_x, per_y] };
        terms.map(|term| term * natural[axis] / size[axis])
    });
    if options.transpose {
        map.reverse();
    }
    map[0][0] -= (readable.left - i64::from(asked.x)) as f64;
    map[1][0] -= (readable.top - i64::from(asked.y)) as f64;

    let mut bounds = [f64::MAX, f64::MAX, f64::MIN, f64::MIN];
    for [x, y] in [[0.0, 0.0], [size[0], 0.0], [0.0, size[1]], size] {
        let (x, y) = (x - pivot[0], y - pivot[1]);
        let (x, y) = (pivot[0] + x * cos - y * sin, pivot[1] + x * sin + y * cos);
        bounds = [bounds[0].min(x), bounds[1].min(y), bounds[2].max(x), bounds[3].max(y)];
    }
    let (width, height) = readable.size();
    Some(([Coordinate::new(map[0], width), Coordinate::new(map[1], height)], bounds))
}

/// Draws the `asked` part of the source, of which `readable` exists.
pub(super) fn draw<P: Pixel>(
    surface: &mut Surface<P>,
    source: View<'_, P>,
    asked: Rect,
    readable: Area,
    at: WidePoint,
    options: &BlitOptions<'_, P>,
) {
    let Some(([u, v], [left, top, right, bottom])) = layout(asked, readable, options) else {
        return;
    };
    let bounds = Area {
        left: at.x + left.floor() as i64,
        top: at.y + top.floor() as i64,
        right: at.x + right.ceil() as i64,
        bottom: at.y + bottom.ceil() as i64,
    };
    let Some(area) = bounds.intersection(surface.clip_area()) else { return };
    let target = surface.target(area);
    let (left, top, stride, width) =
        (area.left - at.x, area.top - at.y, target.stride, target.width as i64);

    let spans = (0..target.height).map(
        #[inline(always)]
        move |row| {
            let y = top + row as i64;
            let ([u_from, u_to], [v_from, v_to]) = (u.columns_of(y), v.columns_of(y));
            // Comparisons and a rounding add, since `max`, `min` and casts all pay to handle NaN.
            let more = |a: f64, b: f64| if a > b { a } else { b };
            let less = |a: f64, b: f64| if a < b { a } else { b };
            let next_column = |x: f64| {
                let clamped = less(more(x + (0.5 - left as f64), 0.0), width as f64);
                i64::from((clamped + (1u64 << 52) as f64).to_bits() as u32)
            };
            let (mut first, mut end) =
                (next_column(more(u_from, v_from)), next_column(less(u_to, v_to)));
            let is_readable =
                |column: i64| u.is_readable(left + column, y) && v.is_readable(left + column, y);
            while first < end && !is_readable(first) {
                first += 1;
            }
            while first < end && !is_readable(end - 1) {
                end -= 1;
            }
            let len = (end - first).max(0) as usize;
            (
                Span { start: row * stride + first as usize, len },
                [u.at(left + first, y), v.at(left + first, y)],
            )
        },
    );

    let (rows, step) = (source.surface.rows_from(readable.top_left()), [u.fixed[1], v.fixed[1]]);
    if options.ink.is_plain() {
        return kernel::sample(kernel::level(), target.pixels, rows, step, spans, source.key);
    }
    let mut found = [P::default(); PAINTED_AT_ONCE + SLACK];
    for (Span { start, len }, mut at) in spans {
        for part in target.pixels[start..start + len].chunks_mut(PAINTED_AT_ONCE) {
            let span = Span { start: 0, len: part.len() };
            kernel::sample(
                kernel::level(),
                &mut found,
                rows,
                step,
                std::iter::once((span, at)),
                None,
            );
            P::paint(&options.ink, part, &found, source.key);
            at = [0, 1]
                .map(|axis| at[axis].wrapping_add(step[axis].wrapping_mul(part.len() as i64)));
        }
    }
}
