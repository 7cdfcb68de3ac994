//! Clipping one-bit pictures.

use super::fill_area;
use crate::graphics::kernel::{self, MAX_STENCIL_SCALE, Stencil};
use crate::graphics::pixel::Pixel;
use crate::graphics::surface::Surface;
use crate::value::geometry::{Area, WidePoint};

/// Draws a square of side `scale` for each set bit of `rows`. The highest bit of the first row is
/// at `corner`, on the surface.
#[inline]
pub(crate) fn fill_stencil<P: Pixel>(
    surface: &mut Surface<P>,
    corner: WidePoint,
    rows: &[u64],
    scale: i64,
    color: P,
) {
    let Some(first) = rows.iter().position(|&row| row != 0) else { return };
    let last = rows.iter().rposition(|&row| row != 0).unwrap_or(first);
    let (rows, top) = (&rows[first..=last], corner.y + first as i64 * scale);
    if scale > MAX_STENCIL_SCALE as i64 {
        return fill_runs(surface, WidePoint { y: top, ..corner }, rows, scale, color);
    }
    let columns = rows.iter().fold(0, |columns, row| columns | row);
    let inked = Area {
        left: corner.x + i64::from(columns.leading_zeros()) * scale,
        top,
        right: corner.x + i64::from(64 - columns.trailing_zeros()) * scale,
        bottom: top + rows.len() as i64 * scale,
    };
    let Some(area) = inked.intersection(surface.clip_area()) else { return };
    let skip = ((area.left - corner.x) as usize, (area.top - top) as usize);
    let stencil = Stencil { rows, scale: scale as usize, skip };
    kernel::stencil(kernel::level(), surface.target(area), stencil, color);
}

/// At a large scale, each run of bits is a rectangle that is worth a call of its own.
#[inline(never)]
fn fill_runs<P: Pixel>(
    surface: &mut Surface<P>,
    corner: WidePoint,
    rows: &[u64],
    scale: i64,
    color: P,
) {
    for (mut bits, top) in rows.iter().copied().zip((corner.y..).step_by(scale as usize)) {
        while bits != 0 {
            let start = bits.leading_zeros();
            let end = start + (bits << start).leading_ones();
            bits &= u64::MAX.unbounded_shr(end);
            let [left, right] = [start, end].map(|column| corner.x + i64::from(column) * scale);
            fill_area(surface, Area { left, top, right, bottom: top + scale }, color);
        }
    }
}
