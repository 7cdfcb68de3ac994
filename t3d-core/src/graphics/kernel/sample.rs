//! Reading a source along slanted lines, for rotated blits.

use std::hint::black_box;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u32x16};

use super::copy::merge;
use super::lane::lanes_from;
use super::{Fixed, Lane, Rows, Span, run};

const LANES: usize = 16;
/// The vectors that are sampled at a time. A batch runs on from one span to the next.
const BATCH: usize = 16;

/// Draws each span with the source pixels from its own starting place on, `step` apart, skipping
/// those equal to `key`.
#[inline(always)]
pub(crate) fn sample<P: Lane>(
    level: Level,
    pixels: &mut [P],
    source: Rows<'_, P>,
    step: Fixed,
    spans: impl Iterator<Item = (Span, Fixed)>,
    key: Option<P>,
) {
    dispatch!(level, simd => sample_spans(simd, pixels, source, step, spans, key));
}

/// The source indices of sixteen pixels along a line, exactly, in 32-bit lanes.
///
/// A lane's index is the first lane's, plus that of the lane's own offset, plus a pixel or a row
/// where the two fractions carry.
struct Indexer<S: Simd> {
    stride: u32,
    offsets: u32x16<S>,
    /// How large the first lane's fraction of x, and of y, can be before each lane carries.
    room: [u32x16<S>; 2],
}

impl<S: Simd> Indexer<S> {
    #[inline(always)]
    fn new(simd: S, [dx, dy]: Fixed, stride: u32) -> Self {
        let offset = |lane: usize| [dx.wrapping_mul(lane as i64), dy.wrapping_mul(lane as i64)];
        let offsets = u32x16::from_fn(simd, |lane| index_of(offset(lane), stride));
        let room_x = u32x16::from_fn(simd, |lane| !(offset(lane)[0] as u32));
        let room_y = u32x16::from_fn(simd, |lane| !(offset(lane)[1] as u32));
        Self { stride, offsets, room: [room_x, room_y] }
    }

    #[inline(always)]
    fn indices_from(&self, simd: S, at: Fixed) -> u32x16<S> {
        let none = u32x16::splat(simd, 0);
        let carried_x = self.room[0].simd_lt(at[0] as u32).select(none + 1, none);
        let carried_y = self.room[1].simd_lt(at[1] as u32).select(none + self.stride, none);
        self.offsets + index_of(at, self.stride) + carried_x + carried_y
    }
}

#[inline(always)]
fn index_of([x, y]: Fixed, stride: u32) -> u32 {
    ((y >> 32) as u32).wrapping_mul(stride).wrapping_add((x >> 32) as u32)
}

#[inline(always)]
fn sample_spans<S: Simd, P: Lane>(
    simd: S,
    pixels: &mut [P],
    source: Rows<'_, P>,
    step: Fixed,
    mut spans: impl Iterator<Item = (Span, Fixed)>,
    key: Option<P>,
) {
    let found = &source.pixels[source.start..];
    let last = (found.len() - 1) as u32;
    let indexer = Indexer::new(simd, step, source.stride as u32);
    let leap = step.map(|step| step.wrapping_mul(LANES as i64));

    let mut batch = [([0; LANES], 0u32, 0u32); BATCH];
    let (mut span, mut at) = (Span { start: 0, len: 0 }, [0; 2]);
    loop {
        let mut filled = 0;
        while filled < BATCH {
            if span.len == 0 {
                let Some(next) = spans.next() else { break };
                (span, at) = next;
                continue;
            }
            let (indices, start, count) = &mut batch[filled];
            // Lanes past the end of the span may be anywhere.
            indexer.indices_from(simd, at).min(last).store_array(indices);
            (*start, *count) = (span.start as u32, span.len.min(LANES) as u32);
            span = Span { start: span.start + LANES, len: span.len.saturating_sub(LANES) };
            at = [at[0].wrapping_add(leap[0]), at[1].wrapping_add(leap[1])];
            filled += 1;
        }
        // Loading each index from memory is faster than taking it out of a vector.
        for (indices, start, count) in black_box(&batch[..filled]) {
            let mut new = P::Sixteen::<S>::splat(simd, 0.into());
            for (lane, &index) in indices.iter().enumerate() {
                new[lane] = found[index as usize].bits();
            }
            let past_end = lanes_from::<S, P::Sixteen<S>>(simd, *count as usize);
            merge(simd, &mut pixels[run(*start, LANES)], new, key, past_end);
        }
        if filled < BATCH {
            return;
        }
    }
}
