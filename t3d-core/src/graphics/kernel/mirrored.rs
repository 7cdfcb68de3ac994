//! Small shapes that are the same on both sides of their center: discs, ellipses and their outlines.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use super::lane::{lane_numbers, lanes_from};
use super::{Lane, Target, run};

/// The farthest that a shape may reach from its center column.
pub(crate) const MAX_MIRRORED_REACH: i64 = 63;

/// Sets the pixels of each row whose distance from the center column is from the first of the row's
/// pair to the second. `center` and `skip`, the pixels that clipping took, are counted from the
/// shape's left edge.
#[inline(always)]
pub(crate) fn fill_mirrored<P: Lane>(
    level: Level,
    target: Target<'_, P>,
    center: u8,
    skip: u8,
    rows: &[[u8; 2]],
    color: P,
) {
    dispatch!(level, simd => fill_columns(simd, target, center, skip, rows, color));
}

/// Every row takes the same steps, where spans of changing length would be mispredicted.
#[inline(always)]
fn fill_columns<S: Simd, P: Lane>(
    simd: S,
    target: Target<'_, P>,
    center: u8,
    skip: u8,
    rows: &[[u8; 2]],
    color: P,
) {
    let Target { pixels, stride, width, .. } = target;
    let lanes = P::Wide::<S>::LEN;
    let [center, far] =
        [P::Wide::<S>::splat(simd, center.into()), P::Wide::<S>::splat(simd, u8::MAX.into())];
    let color = P::Wide::<S>::splat(simd, color.bits());
    for x in (0..width).step_by(lanes) {
        let columns = lane_numbers::<S, P::Wide<S>>(simd) + P::Bits::from(skip + x as u8);
        let past_end = lanes_from::<S, P::Wide<S>>(simd, lanes.min(width - x));
        let distances = past_end.select(far, columns.max(center) - columns.min(center));
        let mut start = x as u32;
        for &[inner, outer] in rows {
            let clamped = distances
                .max(P::Wide::<S>::splat(simd, inner.into()))
                .min(P::Wide::<S>::splat(simd, outer.into()));
            let to = &mut pixels[run(start, lanes)];
            P::store(clamped.simd_eq(distances).select(color, P::load(simd, to)), to);
            start += stride as u32;
        }
    }
}
