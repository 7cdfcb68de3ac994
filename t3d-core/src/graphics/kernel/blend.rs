//! Mixing indices through a [`BlendTable`], which is too large for shuffles.
//!
//! Each pixel takes a load of its own, which often misses the first cache. So a band of rows is
//! done in three passes, which lets many of those loads be under way at once.

use std::hint::black_box;

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u8x32, u16x16, u32x4};

use super::lane::lanes_from;
use super::lookup::Lookup;
use super::paint::{PaintSource, Place, fetch};
use super::{Lane, Target, run};
use crate::graphics::palette::BlendTable;

const LANES: usize = 32;
const ROWS: usize = 16;

/// For a source with no alpha.
#[inline(always)]
pub(super) fn blend<S: Simd>(
    simd: S,
    target: Target<'_, u8>,
    source: &PaintSource<'_, u8>,
    lookup: Option<Lookup<'_>>,
    table: &BlendTable,
) {
    if target.width <= 16 && lookup.is_none() {
        return blend_narrow(simd, target, source, table.table());
    }
    let Target { pixels, stride, width, height } = target;
    let (PaintSource { rows, mirror, key, .. }, table) = (*source, table.table());
    let (keys, key_lanes) =
        (u8x32::splat(simd, key.unwrap_or(0)), if key.is_some() { u32::MAX } else { 0 });
    let (mut pairs, mut mixed, mut drawn) = ([[0; LANES]; ROWS], [[0; LANES]; ROWS], [0; ROWS]);
    let mut top = 0;
    while top < height {
        let (count, mut x) = (ROWS.min(height - top), 0);
        while x < width {
            let remaining = width - x;
            let in_row = u32::MAX >> (LANES - remaining.min(LANES));
            let start = |row: usize| ((top + row) * stride + x) as u32;
            for row in 0..count {
                let mut new: u8x32<S> =
                    fetch(simd, &rows, Place { x, y: top + row, remaining }, mirror);
                drawn[row] = in_row & !(new.simd_eq(keys).to_bitmask() as u32 & key_lanes);
                if let Some(lookup) = &lookup {
                    new = lookup.apply(simd, new);
                }
                let (low, high) =
                    u8::load::<S, u8x32<S>>(simd, &pixels[run(start(row), LANES)]).interleave(new);
                low.bitcast::<u16x16<S>>().store_slice(&mut pairs[row][..16]);
                high.bitcast::<u16x16<S>>().store_slice(&mut pairs[row][16..]);
            }
            for row in 0..count {
                look_up(&pairs[row], &mut mixed[row], drawn[row], table);
            }
            for row in 0..count {
                let is_drawn =
                    <u8x32<S> as SimdBase<S>>::Mask::from_bitmask(simd, drawn[row].into());
                let to = &mut pixels[run(start(row), LANES)];
                u8::store(
                    is_drawn.select(u8x32::load_array(simd, mixed[row]), u8::load(simd, to)),
                    to,
                );
            }
            x += LANES;
        }
        top += ROWS;
    }
}

/// For rows too short to repay three passes.
#[inline(always)]
fn blend_narrow<S: Simd>(
    simd: S,
    target: Target<'_, u8>,
    source: &PaintSource<'_, u8>,
    table: &[u8; 1 << 16],
) {
    let Target { pixels, stride, width, height } = target;
    let PaintSource { rows, mirror, key, .. } = *source;
    let past_end = lanes_from::<S, u8x16<S>>(simd, width);
    let is_keyed = <u8x16<S> as SimdBase<S>>::Mask::splat(simd, key.is_some());
    for y in 0..height {
        let new: u8x16<S> = fetch(simd, &rows, Place { x: 0, y, remaining: width }, mirror);
        let to = &mut pixels[run((y * stride) as u32, 16)];
        let old: u8x16<S> = u8::load(simd, to);
        let keep = past_end | (new.simd_eq(key.unwrap_or(0)) & is_keyed);
        let (low, high) = old.interleave(new);
        let mut pairs = low.combine(high).bitcast::<u16x16<S>>().to_array();
        // Loading each pair from memory is faster than taking it out of a vector.
        let (pairs, drawn, mut groups) = (black_box(&mut pairs), !keep.to_bitmask(), [0; 4]);
        for (group, mixed) in groups.iter_mut().enumerate() {
            if drawn >> (4 * group) & 15 != 0 {
                *mixed = look_up_four(&pairs.as_chunks().0[group], table).to_le();
            }
        }
        let mixed = u32x4::load_array(simd, groups).to_bytes();
        u8::store(keep.select(old, mixed), to);
    }
}

/// Looks up each group of four lanes in which any is drawn.
#[inline(always)]
fn look_up(pairs: &[u16; LANES], mixed: &mut [u8; LANES], drawn: u32, table: &[u8; 1 << 16]) {
    for group in 0..LANES / 4 {
        if drawn >> (4 * group) & 15 != 0 {
            mixed.as_chunks_mut().0[group] =
                look_up_four(&pairs.as_chunks().0[group], table).to_le_bytes();
        }
    }
}

/// The first result is the lowest byte.
#[inline(always)]
fn look_up_four(pairs: &[u16; 4], table: &[u8; 1 << 16]) -> u32 {
    let entry =
        |lane: usize| u32::from(table[usize::from(u16::from_le(pairs[lane]))]) << (8 * lane);
    entry(0) | entry(1) | entry(2) | entry(3)
}
