//! Unscaled blits: opaque or color-keyed, straight or mirrored.
//!
//! A sprite's rows lie far apart on the target, so the time goes on fetching cache lines. Lists of
//! each row's opaque run would save a few, but their bookkeeping costs more than that.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use super::lane::lanes_from;
use super::{Lane, Rows, Target, run};

/// Copies the rows that `locate` gives, if any, skipping pixels equal to `key` and reversing each
/// row if `mirror`. Clipping is a closure so that it runs inside the dispatch, where its results
/// stay in registers.
#[inline(always)]
pub(crate) fn copy<'a, P: Lane + 'a>(
    level: Level,
    locate: impl FnOnce() -> Option<(Target<'a, P>, Rows<'a, P>)>,
    key: Option<P>,
    mirror: bool,
) {
    match (key, mirror) {
        (Some(key), false) => {
            dispatch!(level, simd => if let Some((to, from)) = locate() { keyed::<_, P, false>(simd, to, from, key) })
        }
        (Some(key), true) => {
            dispatch!(level, simd => if let Some((to, from)) = locate() { keyed::<_, P, true>(simd, to, from, key) })
        }
        (None, false) => {
            dispatch!(level, simd => if let Some((to, from)) = locate() { opaque::<_, P, false>(simd, to, from) })
        }
        (None, true) => {
            dispatch!(level, simd => if let Some((to, from)) = locate() { opaque::<_, P, true>(simd, to, from) })
        }
    }
}

pub(crate) const TINY_ROW_BYTES: usize = 8;

/// [`copy`] for rows of up to [`TINY_ROW_BYTES`], which are over in less time than a call into
/// another instruction set takes.
#[inline(always)]
pub(crate) fn copy_tiny<P: Lane>(target: Target<'_, P>, source: Rows<'_, P>, key: Option<P>) {
    dispatch!(Level::baseline(), simd => merge_half_rows(simd, target, source, key));
}

#[inline(always)]
pub(super) fn keyed<S: Simd, P: Lane, const MIRROR: bool>(
    simd: S,
    target: Target<'_, P>,
    source: Rows<'_, P>,
    key: P,
) {
    let (narrow, wide, key) = (P::Narrow::<S>::LEN, P::Wide::<S>::LEN, Some(key));
    // The common widths get loops of their own, in which the number of vectors is a constant.
    match target.width {
        width if width <= narrow / 2 && !MIRROR => merge_half_rows(simd, target, source, key),
        width if width <= narrow => {
            merge_rows::<S, P, P::Narrow<S>, MIRROR>(simd, target, source, key, 0)
        }
        width if width <= wide => {
            merge_rows::<S, P, P::Wide<S>, MIRROR>(simd, target, source, key, 0)
        }
        width if width <= wide + narrow => {
            merge_rows::<S, P, P::Narrow<S>, MIRROR>(simd, target, source, key, 1)
        }
        width if width <= 2 * wide => {
            merge_rows::<S, P, P::Wide<S>, MIRROR>(simd, target, source, key, 1)
        }
        width => {
            merge_rows::<S, P, P::Wide<S>, MIRROR>(simd, target, source, key, (width - 1) / wide)
        }
    }
}

#[inline(always)]
pub(super) fn opaque<S: Simd, P: Lane, const MIRROR: bool>(
    simd: S,
    target: Target<'_, P>,
    source: Rows<'_, P>,
) {
    let (narrow, wide) = (P::Narrow::<S>::LEN, P::Wide::<S>::LEN);
    match target.width {
        width if width < narrow => {
            merge_rows::<S, P, P::Narrow<S>, MIRROR>(simd, target, source, None, 0)
        }
        width if width == narrow => {
            copy_rows::<S, P, P::Narrow<S>, MIRROR>(simd, target, source, narrow)
        }
        width if width < wide => {
            merge_rows::<S, P, P::Wide<S>, MIRROR>(simd, target, source, None, 0)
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
    let pixels = &mut target.pixels[..(target.height - 1) * target.stride + len];
    let first = if MIRROR { source.start + target.width - len } else { source.start };
    let (mut to, mut from) = (0, first as u32);
    while let Some(row) = pixels.get_mut(run(to, len)) {
        work(row, &source.pixels[run(from, len)]);
        to += target.stride as u32;
        from = from.wrapping_add_signed(source.stride as i32);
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

/// Merges `whole` wide vectors into each row, and then one `V` that may reach past the row's end.
/// That is faster than a last vector that overlaps the one before it.
#[inline(always)]
fn merge_rows<S: Simd, P: Lane, V: SimdBase<S, Element = P::Bits>, const MIRROR: bool>(
    simd: S,
    target: Target<'_, P>,
    source: Rows<'_, P>,
    key: Option<P>,
    whole: usize,
) {
    let wide = P::Wide::<S>::LEN;
    let last = whole * wide;
    let (nothing, past_end) =
        (SimdMask::splat(simd, false), lanes_from::<S, V>(simd, target.width - last));
    each_row::<P, MIRROR>(
        target,
        source,
        last + V::LEN,
        #[inline(always)]
        |to, from| {
            for x in (0..whole).map(|vector| vector * wide) {
                merge(
                    simd,
                    &mut to[x..],
                    fetch::<S, P, P::Wide<S>, MIRROR>(simd, from, x),
                    key,
                    nothing,
                );
            }
            merge(simd, &mut to[last..], fetch::<S, P, V, MIRROR>(simd, from, last), key, past_end);
        },
    );
}

/// For opaque rows of at least one vector. The last vector overlaps the one before it.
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

/// For rows of up to eight bytes, which cross from one cache line to the next half as often as a
/// whole vector would.
#[inline(always)]
fn merge_half_rows<S: Simd, P: Lane>(
    simd: S,
    target: Target<'_, P>,
    source: Rows<'_, P>,
    key: Option<P>,
) {
    let half = P::Narrow::<S>::LEN / 2;
    let past_end = lanes_from::<S, P::Narrow<S>>(simd, target.width);
    each_row::<P, false>(
        target,
        source,
        half,
        #[inline(always)]
        |to, from| merge_half(simd, to, from, key, past_end),
    );
}

/// [`merge`] for slices of eight bytes.
#[inline(always)]
fn merge_half<S: Simd, P: Lane>(
    simd: S,
    to: &mut [P],
    from: &[P],
    key: Option<P>,
    keep: <P::Narrow<S> as SimdBase<S>>::Mask,
) {
    let half = P::Narrow::<S>::LEN / 2;
    let (mut new, mut old) = ([P::default(); 16], [P::default(); 16]);
    new[..half].copy_from_slice(from);
    old[..half].copy_from_slice(to);
    merge(simd, &mut old, P::load::<S, P::Narrow<S>>(simd, &new), key, keep);
    to.copy_from_slice(&old[..half]);
}

/// Reverses each row of `width` pixels in place.
pub(crate) fn reverse_rows<P: Lane>(level: Level, pixels: &mut [P], width: usize) {
    dispatch!(level, simd => for row in pixels.chunks_exact_mut(width) { reverse_row(simd, row) });
}

#[inline(always)]
fn reverse_row<S: Simd, P: Lane>(simd: S, mut row: &mut [P]) {
    let lanes = P::Wide::<S>::LEN;
    while row.len() >= lanes {
        let last = row.len() - lanes;
        let (left, right): (P::Wide<S>, P::Wide<S>) =
            (P::load(simd, row), P::load(simd, &row[last..]));
        P::store(right.reverse(), row);
        P::store(left.reverse(), &mut row[last..]);
        // If the two overlapped, the middle is done too.
        row = &mut row[lanes.min(last)..last];
    }
    row.reverse();
}
