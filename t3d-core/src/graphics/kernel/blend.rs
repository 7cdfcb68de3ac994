//! Mixing indices through a [`BlendTable`], which is too large for shuffles.
//!
//! Each pixel takes a load of its own, which often misses the first cache. So a band of rows is
//! done in three passes, which lets many of those loads be under way at once.

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u8x32, u16x8, u16x16};

use super::lane::lanes_from;
use super::lookup::Lookup;
use super::paint::{PaintSource, Place, fetch};
use super::{Lane, Target, run};
use crate::graphics::palette::BlendTable;

const LANES: usize = 32;
const ROWS: usize = 16;
const NARROW_ROWS: usize = 8;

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

/// The same three passes, for rows of up to `WIDTH` pixels.
#[inline(always)]
pub(super) fn blend_narrow<S: Simd, const WIDTH: usize>(
    simd: S,
    target: Target<'_, u8>,
    source: &PaintSource<'_, u8>,
    table: &BlendTable,
) {
    let Target { pixels, stride, width, height } = target;
    let (PaintSource { rows, mirror, key, .. }, table) = (*source, table.table());
    let past_end = lanes_from::<S, u8x16<S>>(simd, width);
    let is_keyed = <u8x16<S> as SimdBase<S>>::Mask::splat(simd, key.is_some());
    let (mut pairs, mut mixed) = ([[0; WIDTH]; NARROW_ROWS], [[0; WIDTH]; NARROW_ROWS]);
    let mut kept = [past_end; NARROW_ROWS];
    let mut top = 0;
    while top < height {
        let count = NARROW_ROWS.min(height - top);
        let place = |row: usize| run(((top + row) * stride) as u32, WIDTH);
        for row in 0..count {
            let new: u8x16<S> =
                fetch(simd, &rows, Place { x: 0, y: top + row, remaining: width }, mirror);
            kept[row] = past_end | (new.simd_eq(key.unwrap_or(0)) & is_keyed);
            let (low, high) = load_padded(simd, &pixels[place(row)]).interleave(new);
            pairs[row][..8].copy_from_slice(&low.bitcast::<u16x8<S>>().to_array());
            pairs[row][8..].copy_from_slice(&high.bitcast::<u16x8<S>>().to_array()[..WIDTH - 8]);
        }
        for (pairs, mixed) in pairs.iter().zip(&mut mixed).take(count) {
            // The loop is unrolled, and only its second half can end early.
            for lane in (0..WIDTH).take_while(|&lane| lane <= 8 || lane < width) {
                mixed[lane] = table[usize::from(u16::from_le(pairs[lane]))];
            }
        }
        for row in 0..count {
            let to = &mut pixels[place(row)];
            let result = kept[row].select(load_padded(simd, to), load_padded(simd, &mixed[row]));
            to.copy_from_slice(&result.to_array()[..WIDTH]);
        }
        top += NARROW_ROWS;
    }
}

#[inline(always)]
fn load_padded<S: Simd>(simd: S, pixels: &[u8]) -> u8x16<S> {
    let mut lanes = [0; 16];
    lanes[..pixels.len()].copy_from_slice(pixels);
    u8x16::load_array(simd, lanes)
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
