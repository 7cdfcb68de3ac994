//! Looking for colors in an area.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x16, u8x32, u8x64};

use super::lane::lanes_from;
use super::{Lane, Rows, run};

/// Rows between checks of the result: few enough that an early hit ends a large scan early.
const ROWS_PER_CHECK: usize = 16;
/// The same, in pixels, when rows are read as one.
const BLOCK: usize = 1024;

/// Whether any pixel of the area is from `low` to `low + spread`.
#[inline(always)]
pub(crate) fn scan(
    level: Level,
    source: Rows<'_, u8>,
    size: (usize, usize),
    low: u8,
    spread: u8,
) -> bool {
    if size.0 <= 16 {
        // A small probe is over in less time than a call into another instruction set takes.
        return dispatch!(Level::baseline(), simd => scan_rows::<_, u8x16<_>>(simd, source, size, low, spread, 1));
    }
    dispatch!(level, simd => by_width(simd, source, size, low, spread))
}

#[inline(always)]
fn by_width<S: Simd>(
    simd: S,
    source: Rows<'_, u8>,
    size: (usize, usize),
    low: u8,
    spread: u8,
) -> bool {
    match size.0 {
        width if width == source.stride as usize => {
            scan_run(simd, source, width * size.1, low, spread)
        }
        ..=32 => scan_rows::<S, u8x32<S>>(simd, source, size, low, spread, 1),
        33..=64 => scan_rows::<S, u8x64<S>>(simd, source, size, low, spread, 1),
        width => scan_rows::<S, u8x64<S>>(simd, source, size, low, spread, width.div_ceil(64)),
    }
}

/// For whole rows, which lie end to end and so can be read as one.
#[inline(always)]
fn scan_run<S: Simd>(simd: S, source: Rows<'_, u8>, len: usize, low: u8, spread: u8) -> bool {
    let (blocks, rest) = source.row(0, len).as_chunks::<BLOCK>();
    let lows = u8x64::splat(simd, low);
    for block in blocks {
        let mut least = u8x64::splat(simd, u8::MAX);
        for pixels in block.as_chunks().0 {
            least = least.min(u8x64::load_array_ref(simd, pixels) - lows);
        }
        if least.simd_le(spread).any_true() {
            return true;
        }
    }
    let last = Rows { start: source.start + len - rest.len(), ..source };
    !rest.is_empty()
        && scan_rows::<S, u8x64<S>>(
            simd,
            last,
            (rest.len(), 1),
            low,
            spread,
            rest.len().div_ceil(64),
        )
}

/// Keeps the least `pixel - low`, wrapping, in each lane: it is at most `spread` only after a hit.
#[inline(always)]
fn scan_rows<S: Simd, V: SimdBase<S, Element = u8>>(
    simd: S,
    source: Rows<'_, u8>,
    (width, height): (usize, usize),
    low: u8,
    spread: u8,
    vectors: usize,
) -> bool {
    let last = (vectors - 1) * V::LEN;
    let past_end = lanes_from::<S, V>(simd, width - last);
    let (low, most) = (V::splat(simd, low), V::splat(simd, u8::MAX));
    let (mut least, mut least_of_last) = (most, most);
    let (len, stride) = (last + V::LEN, source.stride as usize);
    let mut rest = &source.pixels[source.start..][..(height - 1) * stride + len];
    loop {
        let (block, mut at) = (&rest[..rest.len().min((ROWS_PER_CHECK - 1) * stride + len)], 0);
        while let Some(row) = block.get(run(at, len)) {
            // In a debug build, even an empty loop here takes most of a small probe's time.
            if vectors > 1 {
                for pixels in row[..last].chunks_exact(V::LEN) {
                    least = least.min(u8::load::<S, V>(simd, pixels) - low);
                }
            }
            least_of_last = least_of_last.min(u8::load::<S, V>(simd, &row[last..]) - low);
            at += stride as u32;
        }
        if least
            .min(past_end.select(most, least_of_last))
            .simd_le(V::splat(simd, spread))
            .any_true()
        {
            return true;
        }
        if block.len() == rest.len() {
            return false;
        }
        rest = &rest[at as usize..];
    }
}

/// Whether any pixel of the area is one of `colors`.
pub(crate) fn scan_for<P: Lane>(
    level: Level,
    source: Rows<'_, P>,
    size: (usize, usize),
    colors: &[P],
) -> bool {
    dispatch!(level, simd => scan_rows_for(simd, source, size, colors))
}

#[inline(always)]
fn scan_rows_for<S: Simd, P: Lane>(
    simd: S,
    source: Rows<'_, P>,
    (width, height): (usize, usize),
    colors: &[P],
) -> bool {
    let lanes = P::Wide::<S>::LEN;
    let last = (width - 1) / lanes * lanes;
    let in_row = !lanes_from::<S, P::Wide<S>>(simd, width - last);
    for top in (0..height).step_by(ROWS_PER_CHECK) {
        let mut found = <P::Wide<S> as SimdBase<S>>::Mask::splat(simd, false);
        for color in colors {
            let color = P::Wide::<S>::splat(simd, color.bits());
            for y in top..height.min(top + ROWS_PER_CHECK) {
                let (body, tail) = source.row(y, last + lanes).split_at(last);
                for pixels in body.chunks_exact(lanes) {
                    found |= color.simd_eq(P::load::<S, P::Wide<S>>(simd, pixels));
                }
                found |= color.simd_eq(P::load::<S, P::Wide<S>>(simd, tail)) & in_row;
            }
        }
        if found.any_true() {
            return true;
        }
    }
    false
}
