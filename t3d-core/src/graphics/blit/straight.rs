//! Blits that are neither scaled nor turned.

use super::options::BlitOptions;
use super::view::View;
use crate::graphics::kernel::{self, PaintSource, Rows, Target};
use crate::graphics::pixel::Pixel;
use crate::graphics::surface::Surface;
use crate::value::geometry::{Area, Point, WidePoint};

/// The blit with no options.
#[inline(always)]
pub(crate) fn plain<P: Pixel>(
    surface: &mut Surface<P>,
    source: &Surface<P>,
    key: Option<P>,
    at: Point,
) {
    if source.width() as usize * size_of::<P>() > kernel::TINY_ROW_BYTES {
        kernel::copy(
            kernel::level(),
            #[inline(always)]
            move || clipped(surface, source, at),
            key,
            false,
        );
    } else if let Some((target, rows)) = clipped(surface, source, at) {
        kernel::copy_tiny(target, rows, key);
    }
}

#[inline(always)]
fn clipped<'a, P: Pixel>(
    surface: &'a mut Surface<P>,
    source: &'a Surface<P>,
    at: Point,
) -> Option<(Target<'a, P>, Rows<'a, P>)> {
    let at = surface.place(at);
    let area = Area::new(at, source.size()).intersection(surface.clip_area())?;
    let rows = source.rows_from(WidePoint { x: area.left - at.x, y: area.top - at.y });
    Some((surface.target(area), rows))
}

/// Draws the `asked` part of the source, of which `readable` exists. `at` is on the surface.
#[inline(always)]
pub(super) fn draw<P: Pixel>(
    surface: &mut Surface<P>,
    source: View<'_, P>,
    asked: Area,
    readable: Area,
    at: WidePoint,
    options: &BlitOptions<'_, P>,
) {
    let BlitOptions { flip_x, flip_y, .. } = *options;
    // Source column or row `n` lands on `zero + n`, or on `zero - 1 - n` if flipped.
    let anchor = match source.origin {
        Some(origin) => origin.into(),
        None => WidePoint {
            x: if flip_x { asked.right } else { asked.left },
            y: if flip_y { asked.bottom } else { asked.top },
        },
    };
    let zero_x = if flip_x { at.x + anchor.x } else { at.x - anchor.x };
    let zero_y = if flip_y { at.y + anchor.y } else { at.y - anchor.y };
    let (left, right) = landing(zero_x, flip_x, readable.left, readable.right);
    let (top, bottom) = landing(zero_y, flip_y, readable.top, readable.bottom);
    let Some(area) = (Area { left, top, right, bottom }).intersection(surface.clip_area()) else {
        return;
    };

    let first = WidePoint {
        x: if flip_x { zero_x - area.right } else { area.left - zero_x },
        y: if flip_y { zero_y - 1 - area.top } else { area.top - zero_y },
    };
    let (target, rows) = (surface.target(area), rows_from(source.surface, first, flip_y));
    if options.color.is_plain() && source.alpha.is_none() {
        return kernel::copy(kernel::level(), || Some((target, rows)), source.key, flip_x);
    }
    let source = PaintSource {
        rows,
        alpha: source.alpha.map(|alpha| rows_from(alpha, first, flip_y)),
        key: source.key,
        mirror: flip_x,
        dither_phase: dither_phase(area, at),
    };
    P::paint(kernel::level(), target, &source, &options.color);
}

/// The dither pattern starts at the blit's place, so that it moves with the sprite.
#[inline]
pub(super) fn dither_phase(area: Area, at: WidePoint) -> (usize, usize) {
    ((area.left - at.x).rem_euclid(8) as usize, (area.top - at.y).rem_euclid(8) as usize)
}

#[inline(always)]
fn landing(zero: i64, flip: bool, low: i64, high: i64) -> (i64, i64) {
    if flip { (zero - high, zero - low) } else { (zero + low, zero + high) }
}

#[inline(always)]
fn rows_from<P: Pixel>(surface: &Surface<P>, first: WidePoint, upward: bool) -> Rows<'_, P> {
    let rows = surface.rows_from(first);
    if upward { Rows { stride: -rows.stride, ..rows } } else { rows }
}
