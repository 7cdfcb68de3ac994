//! Scaled blits that are not turned. Every row reads the same columns, so one set of byte shuffles
//! serves them all.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x32};

use super::copy::merge;
use super::lane::lanes_from;
use super::{BAND, Fixed, Lane, Rows, Target, run};

/// The longest step along a row: shrinking to a quarter. A shuffle then reads four blocks of 16 bytes.
pub(crate) const MAX_STRETCH_STEP: i64 = 4 << 32;

/// The vectors of a row that are planned at a time.
const STRIP: usize = 8;

/// Where the pixels of one vector come from.
#[derive(Clone, Copy)]
struct Shuffle<S: Simd> {
    /// For each half of the vector, the first source column that it reads.
    columns: [i32; 2],
    /// For each byte, its distance from that column's first byte.
    offsets: u8x32<S>,
    /// The pixels from the vector's start to the end of the row, up to a whole vector.
    count: usize,
}

/// Draws the source from `start` on, moving by `step[0]` each column and `step[1]` each row, and
/// skipping pixels equal to `key`. Every pixel that this reaches must be inside the source.
pub(crate) fn stretch<P: Lane>(
    level: Level,
    target: Target<'_, P>,
    source: Rows<'_, P>,
    start: Fixed,
    step: Fixed,
    key: Option<P>,
) {
    match step[0].unsigned_abs().div_ceil(1 << 32) {
        ..=1 => {
            dispatch!(level, simd => stretch_strips::<_, P, 1>(simd, target, source, start, step, key))
        }
        2 => {
            dispatch!(level, simd => stretch_strips::<_, P, 2>(simd, target, source, start, step, key))
        }
        _ => {
            dispatch!(level, simd => stretch_strips::<_, P, 4>(simd, target, source, start, step, key))
        }
    }
}

/// Each half of a vector comes from `BLOCKS` blocks of sixteen bytes.
#[inline(always)]
fn stretch_strips<S: Simd, P: Lane, const BLOCKS: usize>(
    simd: S,
    target: Target<'_, P>,
    source: Rows<'_, P>,
    start: Fixed,
    step: Fixed,
    key: Option<P>,
) {
    let (half, lanes) = (P::Narrow::<S>::LEN, P::Wide::<S>::LEN);
    let mut shuffles =
        [Shuffle { columns: [0; 2], offsets: u8x32::splat(simd, 0), count: 0 }; STRIP];
    for left in (0..target.width).step_by(STRIP * lanes) {
        let shuffles = &mut shuffles[..(target.width - left).div_ceil(lanes).min(STRIP)];
        for (shuffle, x) in shuffles.iter_mut().zip((left..).step_by(lanes)) {
            let first = start[0] + x as i64 * step[0];
            *shuffle = plan::<S, P>(simd, first, step[0], lanes.min(target.width - x));
        }
        for top in (0..target.height).step_by(BAND) {
            for (&shuffle, x) in shuffles.iter().zip((left..).step_by(lanes)) {
                let past_end = lanes_from::<S, P::Wide<S>>(simd, shuffle.count);
                let within_block = shuffle.offsets & 15;
                let (mut to, mut row) =
                    ((top * target.stride + x) as u32, start[1] + top as i64 * step[1]);
                let mut rows_left = BAND.min(target.height - top);
                while rows_left > 0 {
                    let source_row = row >> 32;
                    let from = (source.start as u32)
                        .wrapping_add((source_row as u32).wrapping_mul(source.stride as u32));
                    let mut bytes = load_block(simd, source.pixels, from, &shuffle)
                        .swizzle_dyn_within_blocks(within_block);
                    for block in 1..BLOCKS {
                        let next =
                            load_block(simd, source.pixels, from + (block * half) as u32, &shuffle);
                        let is_reached = (shuffle.offsets & 0xf0).simd_eq(16 * block as u8);
                        bytes =
                            is_reached.select(next.swizzle_dyn_within_blocks(within_block), bytes);
                    }
                    // An enlarged picture repeats its rows, and each is shuffled only once.
                    loop {
                        let pixels = &mut target.pixels[run(to, lanes)];
                        merge(simd, pixels, P::Wide::<S>::from_bytes(bytes), key, past_end);
                        to += target.stride as u32;
                        row += step[1];
                        rows_left -= 1;
                        if BLOCKS > 1 || rows_left == 0 || row >> 32 != source_row {
                            break;
                        }
                    }
                }
            }
        }
    }
}

/// Sixteen bytes of the row that starts at `row`, for each half of `shuffle`.
#[inline(always)]
fn load_block<S: Simd, P: Lane>(simd: S, pixels: &[P], row: u32, shuffle: &Shuffle<S>) -> u8x32<S> {
    let half = P::Narrow::<S>::LEN;
    let low: P::Narrow<S> =
        P::load(simd, &pixels[run(row.wrapping_add_signed(shuffle.columns[0]), half)]);
    let high: P::Narrow<S> =
        P::load(simd, &pixels[run(row.wrapping_add_signed(shuffle.columns[1]), half)]);
    low.to_bytes().combine(high.to_bytes())
}

#[inline(always)]
fn plan<S: Simd, P: Lane>(simd: S, first: i64, step: i64, count: usize) -> Shuffle<S> {
    let (half, size) = (P::Narrow::<S>::LEN, size_of::<P>());
    // A second half that lies wholly past the row's end could read outside the surface's slack.
    let starts = [first, if count > half { first + half as i64 * step } else { first }];
    let (mut columns, mut offsets) = ([0; 2], [0; 32]);
    for (n, start) in starts.into_iter().enumerate() {
        let least = start.min(start + (half as i64 - 1) * step) >> 32;
        columns[n] = least as i32;
        for byte in 0..16 {
            let column = (start + (byte / size) as i64 * step) >> 32;
            offsets[16 * n + byte] = ((column - least) as usize * size + byte % size) as u8;
        }
    }
    Shuffle { columns, offsets: u8x32::load_array(simd, offsets), count }
}
