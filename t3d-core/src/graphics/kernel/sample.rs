//! Reading a source along slanted lines, for rotated blits.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, i32x16, u32x16};

use super::copy::merge;
use super::lane::lanes_from;
use super::{Fixed, Lane, Rows, Span, run};

/// The indices that are worked out at a time.
const LANES: usize = 16;
/// The vectors that are sampled at a time. A batch runs on from one span to the next.
const BATCH: usize = 16;
const PACKED: usize = BATCH * 32 + 8;
/// The spans that are worked out at a time, so that no branch on a span's length waits for that.
const SPANS: usize = 32;

/// Draws the span of each of `rows` with the source pixels from its own starting place on, `step`
/// apart, skipping those equal to `key`.
#[inline(always)]
pub(crate) fn sample<P: Lane>(
    level: Level,
    pixels: &mut [P],
    source: Rows<'_, P>,
    step: Fixed,
    rows: usize,
    span_of: impl Fn(usize) -> (Span, Fixed),
    key: Option<P>,
) {
    dispatch!(level, simd => sample_spans(simd, pixels, source, step, rows, span_of, key));
}

/// The source indices of sixteen pixels along a line, exactly, in 32-bit lanes.
///
/// A lane's index is the first lane's, plus that of the lane's own offset, plus a pixel or a row
/// where the two fractions carry.
struct Indexer<S: Simd> {
    stride: u32,
    offsets: u32x16<S>,
    /// How large the first lane's fraction of x, and of y, can be before each lane carries.
    room: [i32x16<S>; 2],
}

impl<S: Simd> Indexer<S> {
    #[inline(always)]
    fn new(simd: S, [dx, dy]: Fixed, stride: u32) -> Self {
        let offset = |lane: usize| [dx.wrapping_mul(lane as i64), dy.wrapping_mul(lane as i64)];
        let offsets = u32x16::from_fn(simd, |lane| index_of(offset(lane), stride));
        let room_x = i32x16::from_fn(simd, |lane| fraction(!offset(lane)[0]));
        let room_y = i32x16::from_fn(simd, |lane| fraction(!offset(lane)[1]));
        Self { stride, offsets, room: [room_x, room_y] }
    }

    #[inline(always)]
    fn indices_from(&self, simd: S, at: Fixed) -> u32x16<S> {
        let none = u32x16::splat(simd, 0);
        let carried_x = self.room[0].simd_lt(fraction(at[0])).select(none + 1, none);
        let carried_y = self.room[1].simd_lt(fraction(at[1])).select(none + self.stride, none);
        self.offsets + index_of(at, self.stride) + carried_x + carried_y
    }
}

/// Moved to the range of an `i32`, since x86 compares only signed lanes.
#[inline(always)]
fn fraction(value: i64) -> i32 {
    value as i32 ^ i32::MIN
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
    rows: usize,
    span_of: impl Fn(usize) -> (Span, Fixed),
    key: Option<P>,
) {
    let found = &source.pixels[source.start..];
    let lanes = P::Wide::<S>::LEN;
    let indexer = Indexer::new(simd, step, source.stride as u32);
    let leap = step.map(|step| step.wrapping_mul(LANES as i64));

    let mut spans = [(Span { start: 0, len: 0 }, [0; 2]); SPANS];
    // Source indices packed end to end, so that one plain loop can fetch them all.
    let (mut indices, mut fetched) = ([0; PACKED], [P::default(); PACKED]);
    // Each vector's first pixel on the target, and how many of its lanes are used.
    let mut places = [(0, 0); BATCH];
    for top in (0..rows).step_by(SPANS) {
        let spans = &mut spans[..SPANS.min(rows - top)];
        for (span, row) in spans.iter_mut().zip(top..) {
            *span = span_of(row);
        }
        let (mut spans, mut span, mut at) = (spans.iter(), Span { start: 0, len: 0 }, [0; 2]);
        let mut vectors = BATCH;
        while vectors == BATCH {
            let mut packed = 0;
            vectors = 0;
            while vectors < BATCH {
                if span.len == 0 {
                    let Some(&next) = spans.next() else { break };
                    (span, at) = next;
                    continue;
                }
                // Lanes past the end of the span may be anywhere, and are overwritten.
                for part in indices[run(packed, lanes)].chunks_exact_mut(LANES) {
                    indexer.indices_from(simd, at).store_slice(part);
                    at = [at[0].wrapping_add(leap[0]), at[1].wrapping_add(leap[1])];
                }
                let count = lanes.min(span.len);
                places[vectors] = (span.start as u32, count as u32);
                (packed, vectors) = (packed + count as u32, vectors + 1);
                span = Span { start: span.start + count, len: span.len - count };
            }
            indices[run(packed, 8)].fill(0);
            gather(found, &indices, &mut fetched, packed as usize);
            let mut from = 0;
            for &(start, count) in &places[..vectors] {
                let new: P::Wide<S> = P::load(simd, &fetched[run(from, lanes)]);
                let past_end = lanes_from::<S, P::Wide<S>>(simd, count as usize);
                merge(simd, &mut pixels[run(start, lanes)], new, key, past_end);
                from += count;
            }
        }
    }
}

/// Fetches the first `count` pixels, or a few more.
#[inline(always)]
fn gather<P: Copy>(source: &[P], indices: &[u32; PACKED], fetched: &mut [P; PACKED], count: usize) {
    let groups = indices.as_chunks::<8>().0.iter().zip(fetched.as_chunks_mut::<8>().0);
    for (indices, fetched) in groups.take(count.div_ceil(8)) {
        for (&index, pixel) in indices.iter().zip(fetched) {
            *pixel = source[index as usize];
        }
    }
}
