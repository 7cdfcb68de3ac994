//! Mixing indices through a [`BlendTable`], which is too large for shuffles.
//!
//! Each pixel takes a load of its own. So the pairs of indices that several rows need are first
//! packed together, and then looked up in one plain loop with no branch to mispredict.

use fearless_simd::prelude::*;
use fearless_simd::{u8x32, u16x16};

use super::lane::lanes_from;
use super::lookup::Lookup;
use super::paint::{PaintSource, Place, fetch};
use super::{Lane, Target, run};
use crate::graphics::palette::BlendTable;

const LANES: usize = 32;
/// The vectors that are packed at a time.
const BATCH: usize = 16;

/// For a source with no alpha.
#[inline(always)]
pub(super) fn blend<S: Simd>(
    simd: S,
    target: Target<'_, u8>,
    source: &PaintSource<'_, u8>,
    lookup: Option<Lookup<'_>>,
    table: &BlendTable,
) {
    let Target { pixels, stride, width, height } = target;
    let (PaintSource { rows, mirror, key, .. }, table) = (*source, table.table());
    let keys = u8x32::splat(simd, key.unwrap_or(0));
    let is_keyed = <u8x32<S> as SimdBase<S>>::Mask::splat(simd, key.is_some());
    let (mut pairs, mut mixed) = ([0u16; (BATCH + 1) * LANES], [0u8; (BATCH + 2) * LANES]);
    for top in (0..height).step_by(BATCH) {
        for x in (0..width).step_by(LANES) {
            let (remaining, bottom) = (width - x, height.min(top + BATCH));
            let past_end = lanes_from::<S, u8x32<S>>(simd, remaining.min(LANES));
            // For each row, where in `mixed` the result for its lane 0 would be.
            let (mut starts, mut packed) = ([0; BATCH], 0);
            for (y, start) in (top..bottom).zip(&mut starts) {
                let new: u8x32<S> = fetch(simd, &rows, Place { x, y, remaining }, mirror);
                let drawn = !(past_end | (new.simd_eq(keys) & is_keyed)).to_bitmask() as u32;
                let (first, end) = (
                    drawn.trailing_zeros() as usize % LANES,
                    LANES - drawn.leading_zeros() as usize,
                );
                let mut new = fetch(
                    simd,
                    &rows,
                    Place { x: x + first, y, remaining: remaining - first },
                    mirror,
                );
                if let Some(lookup) = &lookup {
                    new = lookup.apply(simd, new);
                }
                let old: u8x32<S> =
                    u8::load(simd, &pixels[run((y * stride + x + first) as u32, LANES)]);
                let ((low, high), slots) = (old.interleave(new), &mut pairs[run(packed, LANES)]);
                low.bitcast::<u16x16<S>>().store_slice(&mut slots[..16]);
                high.bitcast::<u16x16<S>>().store_slice(&mut slots[16..]);
                *start = packed + (LANES - first) as u32;
                packed += (end - first) as u32;
            }
            let groups = pairs.as_chunks::<8>().0.iter().zip(mixed[LANES..].as_chunks_mut::<8>().0);
            for (pairs, mixed) in groups.take(packed.div_ceil(8) as usize) {
                for (&pair, mixed) in pairs.iter().zip(mixed) {
                    *mixed = table[usize::from(u16::from_le(pair))];
                }
            }
            for (y, &start) in (top..bottom).zip(&starts) {
                let new: u8x32<S> = fetch(simd, &rows, Place { x, y, remaining }, mirror);
                let keep = past_end | (new.simd_eq(keys) & is_keyed);
                let to = &mut pixels[run((y * stride + x) as u32, LANES)];
                let result: u8x32<S> = u8::load(simd, &mixed[run(start, LANES)]);
                u8::store(keep.select(u8::load(simd, to), result), to);
            }
        }
    }
}
