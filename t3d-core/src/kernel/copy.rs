//! Unscaled blits: opaque or color-keyed, straight or mirrored.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use super::lane::lanes_from;
use super::{Lane, Rows, Target};

/// Copies rows of `source` to `target`, skipping pixels equal to `key` and reversing each row if `mirror`.
#[inline(always)]
pub(crate) fn copy<P: Lane + Default>(
    level: Level,
    target: Target<'_, P>,
    source: Rows<'_, P>,
    key: Option<P>,
    mirror: bool,
) {
    match (key, mirror) {
        (Some(key), false) => {
            dispatch!(level, simd => keyed::<_, P, false>(simd, target, source, key))
        }
        (Some(key), true) => {
            dispatch!(level, simd => keyed::<_, P, true>(simd, target, source, key))
        }
        (None, false) => dispatch!(level, simd => opaque::<_, P, false>(simd, target, source)),
        (None, true) => dispatch!(level, simd => opaque::<_, P, true>(simd, target, source)),
    }
}

/// Common widths get a loop of their own, in which the vector count is a constant.
#[inline(always)]
fn keyed<S: Simd, P: Lane, const MIRROR: bool>(
    simd: S,
    target: Target<'_, P>,
    source: Rows<'_, P>,
    key: P,
) {
    if target.width <= P::Narrow::<S>::LEN {
        return merge_rows::<S, P, P::Narrow<S>, MIRROR>(simd, target, source, Some(key), 1);
    }
    match target.width.div_ceil(P::Wide::<S>::LEN) {
        1 => merge_rows::<S, P, P::Wide<S>, MIRROR>(simd, target, source, Some(key), 1),
        2 => merge_rows::<S, P, P::Wide<S>, MIRROR>(simd, target, source, Some(key), 2),
        vectors => merge_rows::<S, P, P::Wide<S>, MIRROR>(simd, target, source, Some(key), vectors),
    }
}

#[inline(always)]
fn opaque<S: Simd, P: Lane, const MIRROR: bool>(
    simd: S,
    target: Target<'_, P>,
    source: Rows<'_, P>,
) {
    let (narrow, wide) = (P::Narrow::<S>::LEN, P::Wide::<S>::LEN);
    match target.width {
        width if width < narrow => {
            merge_rows::<S, P, P::Narrow<S>, MIRROR>(simd, target, source, None, 1)
        }
        width if width == narrow => {
            copy_rows::<S, P, P::Narrow<S>, MIRROR>(simd, target, source, narrow)
        }
        width if width < wide => {
            merge_rows::<S, P, P::Wide<S>, MIRROR>(simd, target, source, None, 1)
        }
        width if width == wide => copy_rows::<S, P, P::Wide<S>, MIRROR>(simd, target, source, wide),
        width => copy_rows::<S, P, P::Wide<S>, MIRROR>(simd, target, source, width),
    }
}

/// Calls `work` with each row of the target and of the source, as slices of `len` pixels.
/// When mirroring, the source slice ends where the row does, so that the excess comes first.
#[inline(always)]
fn each_row<P, const MIRROR: bool>(
    target: Target<'_, P>,
    source: Rows<'_, P>,
    len: usize,
    mut work: impl FnMut(&mut [P], &[P]),
) {
    let (Some(last_to), Some(last_from)) =
        (target.pixels.len().checked_sub(len), source.pixels.len().checked_sub(len))
    else {
        return;
    };
    let (mut to, mut from) =
        (0, if MIRROR { source.start + target.width - len } else { source.start });
    for _ in 0..target.height {
        // One comparison a side, where slicing alone would make two.
        assert!(to <= last_to && from <= last_from);
        work(&mut target.pixels[to..to + len], &source.pixels[from..from + len]);
        to += target.stride;
        from = from.wrapping_add_signed(source.stride);
    }
}

/// The source pixels that land on column `x` and the ones after it.
#[inline(always)]
fn fetch<S: Simd, P: Lane, V: SimdBase<S, Element = P::Bits>, const MIRROR: bool>(
    simd: S,
    row: &[P],
    x: usize,
) -> V {
    if MIRROR {
        P::load::<S, V>(simd, &row[row.len() - x - V::LEN..]).reverse()
    } else {
        P::load(simd, &row[x..])
    }
}

/// Blends `vectors` vectors a row into the target, which keeps its pixels under the key and past the row's end.
#[inline(always)]
fn merge_rows<S: Simd, P: Lane, V: SimdBase<S, Element = P::Bits>, const MIRROR: bool>(
    simd: S,
    target: Target<'_, P>,
    source: Rows<'_, P>,
    key: Option<P>,
    vectors: usize,
) {
    let last = (vectors - 1) * V::LEN;
    let past_end = lanes_from::<S, V>(simd, target.width - last);
    each_row::<P, MIRROR>(
        target,
        source,
        vectors * V::LEN,
        #[inline(always)]
        |to, from| {
            for x in (0..vectors - 1).map(|vector| vector * V::LEN) {
                merge::<S, P, V>(
                    simd,
                    &mut to[x..],
                    fetch::<S, P, V, MIRROR>(simd, from, x),
                    key,
                    V::Mask::splat(simd, false),
                );
            }
            merge::<S, P, V>(
                simd,
                &mut to[last..],
                fetch::<S, P, V, MIRROR>(simd, from, last),
                key,
                past_end,
            );
        },
    );
}

/// Stores `new` at the start of `to`, except for the lanes in `keep` and those equal to `key`.
#[inline(always)]
pub(super) fn merge<S: Simd, P: Lane, V: SimdBase<S, Element = P::Bits>>(
    simd: S,
    to: &mut [P],
    new: V,
    key: Option<P>,
    keep: V::Mask,
) {
    let keep = match key {
        Some(key) => keep | new.simd_eq(V::splat(simd, key.bits())),
        None => keep,
    };
    P::store(keep.select(P::load::<S, V>(simd, to), new), to);
}

/// Copies rows of at least one vector. The last vector overlaps the one before it.
#[inline(always)]
fn copy_rows<S: Simd, P: Lane, V: SimdBase<S, Element = P::Bits>, const MIRROR: bool>(
    simd: S,
    target: Target<'_, P>,
    source: Rows<'_, P>,
    width: usize,
) {
    let last = width - V::LEN;
    each_row::<P, MIRROR>(
        target,
        source,
        width,
        #[inline(always)]
        |to, from| {
            let mut x = 0;
            while x < last {
                P::store(fetch::<S, P, V, MIRROR>(simd, from, x), &mut to[x..]);
                x += V::LEN;
            }
            P::store(fetch::<S, P, V, MIRROR>(simd, from, last), &mut to[last..]);
        },
    );
}
