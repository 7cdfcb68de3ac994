//! Reading a source along slanted lines, for rotated blits.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u32x16};

use super::copy::merge;
use super::lane::lanes_from;
use super::{Fixed, Lane, Rows, Span, run};

const LANES: usize = 16;
/// The vectors that are sampled at a time. A batch runs on from one span to the next.
const BATCH: usize = 32;
/// The spans that are worked out at a time, so that no branch on a span's length waits for that.
const SPANS: usize = 32;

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

    let mut batch = Batch::new();
    let mut ready = [(Span { start: 0, len: 0 }, [0; 2]); SPANS];
    loop {
        let mut count = 0;
        while let Some(next) = if count < SPANS { spans.next() } else { None } {
            ready[count] = next;
            count += 1;
        }
        for &(Span { mut start, len }, mut at) in &ready[..count] {
            let end = start + len;
            while start < end {
                if batch.vectors == BATCH {
                    batch.draw(simd, pixels, found, key);
                }
                // Lanes past the end of the span may be anywhere.
                batch.push(indexer.indices_from(simd, at).min(last), start, LANES.min(end - start));
                start += LANES;
                at = [at[0].wrapping_add(leap[0]), at[1].wrapping_add(leap[1])];
            }
        }
        if count < SPANS {
            return batch.draw(simd, pixels, found, key);
        }
    }
}

/// Source indices packed end to end, so that one plain loop can fetch them all.
struct Batch<P> {
    indices: [u32; BATCH * LANES],
    fetched: [P; BATCH * LANES],
    packed: usize,
    /// Each vector's first pixel on the target, and how many of its lanes are used.
    places: [(u32, u32); BATCH],
    vectors: usize,
}

impl<P: Lane> Batch<P> {
    #[inline(always)]
    fn new() -> Self {
        Self {
            indices: [0; _],
            fetched: [P::default(); _],
            packed: 0,
            places: [(0, 0); _],
            vectors: 0,
        }
    }

    #[inline(always)]
    fn push<S: Simd>(&mut self, indices: u32x16<S>, start: usize, count: usize) {
        indices.store_slice(&mut self.indices[run(self.packed as u32, LANES)]);
        self.places[self.vectors] = (start as u32, count as u32);
        (self.packed, self.vectors) = (self.packed + count, self.vectors + 1);
    }

    #[inline(always)]
    fn draw<S: Simd>(&mut self, simd: S, pixels: &mut [P], source: &[P], key: Option<P>) {
        let groups =
            self.indices.as_chunks::<8>().0.iter().zip(self.fetched.as_chunks_mut::<8>().0);
        for (indices, fetched) in groups.take(self.packed.div_ceil(8)) {
            for (&index, pixel) in indices.iter().zip(fetched) {
                *pixel = source[index as usize];
            }
        }
        let mut from = 0;
        for &(start, count) in &self.places[..self.vectors] {
            let new: P::Sixteen<S> = P::load(simd, &self.fetched[run(from, LANES)]);
            let past_end = lanes_from::<S, P::Sixteen<S>>(simd, count as usize);
            merge(simd, &mut pixels[run(start, LANES)], new, key, past_end);
            from += count;
        }
        (self.packed, self.vectors) = (0, 0);
    }
}
