//! Palette expansion to any size. Each output pixel is the average of the source area that it covers.
//!
//! So every source pixel comes out equally wide, and only an output pixel on the seam between two
//! source pixels is a mixture.

#[cfg(test)]
mod tests;

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x4, u8x16, u8x32, u16x16, u32x8};

use super::{Lane, Rows};
use crate::graphics::palette::Palette;

/// Weights are shares of `1 << WEIGHT_BITS`, the most that AVX2's multiply of signed bytes takes.
const WEIGHT_BITS: u32 = 6;
const WHOLE: u8 = 1 << WEIGHT_BITS;
/// The picture is made in strips this many vectors wide, so that the tables fit on the stack.
const STRIP_VECTORS: usize = 256;
const STRIP: usize = 8 * STRIP_VECTORS;

/// How one axis is scaled. No length is 0.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stretch {
    pub from: usize,
    pub to: usize,
    /// How much of `to` is written.
    pub visible: usize,
}

impl Stretch {
    /// The source pixel in which output pixel `place` starts.
    #[inline(always)]
    fn source_of(self, place: usize) -> usize {
        (place as u64 * self.from as u64 / self.to as u64) as usize
    }

    /// When enlarging: the share of output pixel `place` that lies in the source pixel after its first.
    #[inline(always)]
    fn weight_of_next(self, place: usize) -> u8 {
        let (from, to) = (self.from as u64, self.to as u64);
        let overhang = (place as u64 * from % to + from).saturating_sub(to);
        ((overhang * u64::from(WHOLE) + from / 2) / from) as u8
    }

    /// After how many vectors of output the weights repeat, if they do so within a strip.
    fn period(self) -> usize {
        let repeats = |vectors: &usize| {
            (8 * *vectors as u64 * self.from as u64).is_multiple_of(self.to as u64)
        };
        (1..STRIP_VECTORS).find(repeats).unwrap_or(STRIP_VECTORS)
    }

    /// The visible output pixels that lie wholly inside source pixel `source`.
    #[inline(always)]
    fn inside(self, source: usize) -> Range<usize> {
        let (start, from, to) = (source as u64 * self.to as u64, self.from as u64, self.to as u64);
        (start.div_ceil(from) as usize).min(self.visible)
            ..(((start + to) / from) as usize).min(self.visible)
    }
}

/// Writes `source` to `out` as `0x00RRGGBB`, stretched `across` and `down`. What is visible must fit.
#[inline(always)]
pub(crate) fn fit<P: Lane>(
    level: Level,
    source: Rows<'_, P>,
    [across, down]: [Stretch; 2],
    palette: &Palette,
    out: &mut [u32],
    stride: usize,
) {
    let table = palette.colors().map(|color| color.to_hex());
    if across.to < across.from || down.to < down.from || across.visible < 8 {
        dispatch!(level, simd => average(simd, source, [across, down], &table, out, stride));
    } else if across.to < 2 * across.from {
        dispatch!(level, simd => enlarge::<_, P, 4>(simd, source, [across, down], &table, out, stride));
    } else {
        dispatch!(level, simd => enlarge::<_, P, 8>(simd, source, [across, down], &table, out, stride));
    }
}

/// A row of source colors as blue, green and red bytes. At three bytes each, five fit in one
/// 16-byte load. The length is a power of two, plus one load.
type Colors = [u8; 4 * STRIP + 16];

/// How to make eight output pixels from a row of [`Colors`].
#[derive(Clone, Copy)]
#[repr(C, align(32))]
struct Taps {
    /// For each pixel, where its two blues and its two reds are, counted from its group's start.
    shuffle: [u8; 32],
    /// The same for its two greens, which are each one byte on.
    green_shuffle: [u8; 32],
    /// The weight of each of those.
    weights: [u8; 32],
}

/// Where one vector of output comes from.
#[derive(Clone, Copy, Default)]
#[repr(align(8))]
struct Step {
    /// Where each group's first color is.
    starts: [u16; 2],
    /// Which [`Taps`] it uses. They repeat at most scales, and fewer stay in the fastest cache.
    taps: u8,
}

impl Taps {
    /// For the output pixels from `place` on.
    fn new<const GROUP: usize>(across: Stretch, place: usize) -> Self {
        let mut taps = Self { shuffle: [0; 32], green_shuffle: [0; 32], weights: [0; 32] };
        for lane in 0..8 {
            let first = across.source_of(place + lane / GROUP * GROUP);
            let blue = 3 * (across.source_of(place + lane) - first) as u8;
            let next = across.weight_of_next(place + lane);
            taps.shuffle.as_chunks_mut().0[lane] = [blue, blue + 3, blue + 2, blue + 5];
            taps.weights.as_chunks_mut().0[lane] = [WHOLE - next, next, WHOLE - next, next];
        }
        taps.green_shuffle = taps.shuffle.map(|place| place + 1);
        taps
    }
}

/// The fast path, for when an output pixel touches at most two source pixels each way.
///
/// A `GROUP` of output pixels shares one load of five colors. That is enough for four at any
/// enlargement, and for eight from double size up.
#[inline(always)]
fn enlarge<S: Simd, P: Lane, const GROUP: usize>(
    simd: S,
    source: Rows<'_, P>,
    [across, down]: [Stretch; 2],
    table: &[u32; 256],
    out: &mut [u32],
    stride: usize,
) {
    let mut taps = [Taps::new::<GROUP>(across, 0); STRIP_VECTORS];
    let mut steps = [Step::default(); STRIP_VECTORS];
    let period = across.period();
    let mut above = [u32x8::splat(simd, 0); STRIP_VECTORS];
    let mut colors: Colors = [0; _];
    for strip in strips(across.visible) {
        let origin = across.source_of(strip.start);
        let source_end = across.from.min(across.source_of(strip.end - 1) + 2);
        let steps = &mut steps[..strip.len() / 8];
        for (index, place) in strip.clone().step_by(8).enumerate() {
            let start = |lane: usize| (3 * (across.source_of(place + lane) - origin)) as u16;
            steps[index] = Step { starts: [start(0), start(4)], taps: (index % period) as u8 };
            if index < period {
                taps[index] = Taps::new::<GROUP>(across, place);
            }
        }
        let plan = (&*steps, &taps);

        let (mut y, mut next_row) = (0, 0);
        while next_row < down.visible {
            look_up(simd, &source.row(y, source_end)[origin..], table, &mut colors);
            let inside = down.inside(y);
            let mut rows = out[next_row * stride + strip.start..].chunks_mut(stride);
            let mut row = || rows.next().unwrap_or_default()[..strip.len()].as_chunks_mut().0;
            let seam = (next_row < inside.start).then(|| (row(), down.weight_of_next(next_row)));
            match inside.len() {
                0 => write_rows::<S, GROUP, 0>(simd, plan, &colors, &mut above, seam, []),
                1 => write_rows::<S, GROUP, 1>(simd, plan, &colors, &mut above, seam, [row()]),
                _ => {
                    write_rows::<S, GROUP, 2>(simd, plan, &colors, &mut above, seam, [row(), row()])
                }
            }
            for _ in 2..inside.len() {
                above.iter().zip(row()).for_each(|(from, to)| from.store_array(to));
            }
            (y, next_row) = (y + 1, inside.end);
        }
    }
}

/// Covers `width` columns in whole vectors. The last vector may overlap the one before it.
fn strips(width: usize) -> impl Iterator<Item = Range<usize>> {
    let whole = width / 8 * 8;
    let strips = (0..whole).step_by(STRIP).map(move |left| left..whole.min(left + STRIP));
    strips.chain((whole < width).then_some(width - 8..width))
}

/// Eight at a time, since processors are slow at stores that are not aligned to four bytes.
#[inline(always)]
fn look_up<S: Simd, P: Lane>(simd: S, pixels: &[P], table: &[u32; 256], colors: &mut Colors) {
    let without_zeros = u8x32::from_fn(simd, |byte| (byte % 16 * 4 / 3 % 16) as u8);
    let (groups, rest) = pixels.as_chunks::<8>();
    for (index, group) in groups.iter().enumerate() {
        let bytes: u8x32<S> = P::display_eight(simd, group, table).bitcast();
        let (low, high) = bytes.swizzle_dyn_within_blocks(without_zeros).split();
        let colors = &mut colors[24 * index..][..28];
        low.store_slice(&mut colors[..16]);
        high.store_slice(&mut colors[12..]);
    }
    for (index, pixel) in (8 * groups.len()..).zip(rest) {
        colors[3 * index..][..4].copy_from_slice(&pixel.display(table).to_le_bytes());
    }
}

/// Stretches one row of colors into each of `rows`, and mixes it with the row `above` into the
/// `seam`, which comes with this row's weight. They are all written in one pass, so that the
/// arithmetic overlaps with the wait for memory.
#[inline(always)]
fn write_rows<S: Simd, const GROUP: usize, const COUNT: usize>(
    simd: S,
    (steps, taps): (&[Step], &[Taps; STRIP_VECTORS]),
    colors: &Colors,
    above: &mut [u32x8<S>],
    seam: Option<(&mut [[u32; 8]], u8)>,
    mut rows: [&mut [[u32; 8]]; COUNT],
) {
    let count = steps.len();
    assert!(above.len() >= count && rows.iter().all(|row| row.len() == count));
    if let Some((seam, weight)) = seam {
        assert!(seam.len() == count);
        for index in 0..count {
            let stretched = stretch::<S, GROUP>(simd, &steps[index], taps, colors);
            mix(above[index], stretched, weight).store_array(&mut seam[index]);
            rows.iter_mut().for_each(|row| stretched.store_array(&mut row[index]));
            above[index] = stretched;
        }
    } else {
        for index in 0..count {
            let stretched = stretch::<S, GROUP>(simd, &steps[index], taps, colors);
            rows.iter_mut().for_each(|row| stretched.store_array(&mut row[index]));
            above[index] = stretched;
        }
    }
}

/// Mixes two vectors of pixels, of which `lower` has this `weight`.
#[inline(always)]
fn mix<S: Simd>(upper: u32x8<S>, lower: u32x8<S>, weight: u8) -> u32x8<S> {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = upper.simd.level().as_avx2() {
        let weights = i16::from_le_bytes([WHOLE - weight, weight]);
        return avx2::mix(avx2, upper.into(), lower.into(), weights).simd_into(upper.simd);
    }
    let (upper, lower): (u16x16<S>, u16x16<S>) = (upper.bitcast(), lower.bitcast());
    let (of_upper, of_lower) = (u16::from(WHOLE - weight), u16::from(weight));
    join(
        (upper & 0xff) * of_upper + (lower & 0xff) * of_lower,
        (upper >> 8) * of_upper + (lower >> 8) * of_lower,
    )
}

/// Eight output pixels. Each green lies one byte after its blue.
#[inline(always)]
fn stretch<S: Simd, const GROUP: usize>(
    simd: S,
    step: &Step,
    taps: &[Taps; STRIP_VECTORS],
    colors: &Colors,
) -> u32x8<S> {
    let taps = &taps[usize::from(step.taps)];
    // The remainder changes nothing, but spares a check of the range.
    let window = |group: usize| &colors[usize::from(step.starts[group]) % (4 * STRIP)..][..16];
    let low = u8x16::from_slice(simd, window(0));
    let high = u8x16::from_slice(simd, window(4 / GROUP));
    let (colors, shuffle) = (low.combine(high), u8x32::from_slice(simd, &taps.shuffle));
    let weights = u8x32::from_slice(simd, &taps.weights);
    let blue_and_red = weigh_pairs(colors.swizzle_dyn_within_blocks(shuffle), weights);
    let green = weigh_pairs(
        colors.swizzle_dyn_within_blocks(u8x32::from_slice(simd, &taps.green_shuffle)),
        weights,
    );
    join(blue_and_red, green)
}

/// Makes pixels of weighted sums, rounding down. Every second lane of `green` is ignored.
#[inline(always)]
fn join<S: Simd>(blue_and_red: u16x16<S>, green: u16x16<S>) -> u32x8<S> {
    let blue_and_red: u32x8<S> = (blue_and_red >> WEIGHT_BITS).bitcast();
    let green: u32x8<S> = (green << (8 - WEIGHT_BITS)).bitcast();
    blue_and_red | (green & 0xff00)
}

/// Multiplies each byte by its weight, and adds the products in pairs.
#[inline(always)]
fn weigh_pairs<S: Simd>(bytes: u8x32<S>, weights: u8x32<S>) -> u16x16<S> {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = bytes.simd.level().as_avx2() {
        return avx2::weigh_pairs(avx2, bytes.into(), weights.into()).simd_into(bytes.simd);
    }
    let (bytes, weights): (u16x16<S>, u16x16<S>) = (bytes.bitcast(), weights.bitcast());
    (bytes & 0xff) * (weights & 0xff) + (bytes >> 8) * (weights >> 8)
}

/// The portable vectors have no multiply that also adds pairs, which halves the work.
#[cfg(target_arch = "x86_64")]
mod avx2 {
    use std::arch::x86_64::*;

    const SHIFT: i32 = super::WEIGHT_BITS as i32;

    fearless_simd::kernel!(
        #[inline(always)]
        pub(super) fn weigh_pairs(avx2: Avx2, bytes: __m256i, weights: __m256i) -> __m256i {
            _mm256_maddubs_epi16(bytes, weights)
        }
    );

    fearless_simd::kernel!(
        #[inline(always)]
        pub(super) fn mix(avx2: Avx2, a: __m256i, b: __m256i, weights: i16) -> __m256i {
            let weights = _mm256_set1_epi16(weights);
            let low = _mm256_maddubs_epi16(_mm256_unpacklo_epi8(a, b), weights);
            let high = _mm256_maddubs_epi16(_mm256_unpackhi_epi8(a, b), weights);
            _mm256_packus_epi16(_mm256_srli_epi16::<SHIFT>(low), _mm256_srli_epi16::<SHIFT>(high))
        }
    );
}

/// The general path, for a window that is smaller than the screen. For each output row it sums the
/// source rows into `columns`, and then shares each column out among the pixels that it touches.
#[inline(always)]
fn average<S: Simd, P: Lane>(
    simd: S,
    source: Rows<'_, P>,
    [across, down]: [Stretch; 2],
    table: &[u32; 256],
    out: &mut [u32],
    stride: usize,
) {
    const CHUNK: usize = 512;
    let zero = f32x4::splat(simd, 0.0);
    let mut columns = [zero; CHUNK];
    // Lengths are in units that make a source pixel `to` long and an output pixel `from`.
    let (from, to) = (down.from as u64, down.to as u64);
    let source_width = across.from.min(across.source_of(across.visible) + 1);
    let per_area = 1.0 / (across.from as f32 * down.from as f32);
    for (place, row) in (0..down.visible as u64).zip(out.chunks_mut(stride)) {
        let (top, bottom) = (place * from, (place + 1) * from);
        let mut row = row[..across.visible].iter_mut();
        let (mut sum, mut needed) = (zero, across.from);
        for left in (0..source_width).step_by(CHUNK) {
            let columns = &mut columns[..CHUNK.min(source_width - left)];
            columns.fill(zero);
            for y in top / to..bottom.div_ceil(to) {
                let weight = (bottom.min((y + 1) * to) - top.max(y * to)) as f32 * per_area;
                let pixels = &source.row(y as usize, source_width)[left..];
                for (column, pixel) in columns.iter_mut().zip(pixels) {
                    let [b, g, r, zero] = pixel.display(table).to_le_bytes();
                    *column +=
                        f32x4::from_slice(simd, &[b.into(), g.into(), r.into(), zero.into()])
                            * weight;
                }
            }
            for &column in &*columns {
                let mut left_over = across.to;
                while left_over >= needed
                    && let Some(pixel) = row.next()
                {
                    // Adding 2^23 rounds to a whole number, and leaves it in the lowest bits.
                    let rounded = sum + column * needed as i32 as f32 + 8_388_608.0;
                    *pixel =
                        u32::from_le_bytes([0, 1, 2, 3].map(|lane| rounded[lane].to_bits() as u8));
                    (sum, left_over, needed) = (zero, left_over - needed, across.from);
                }
                sum += column * left_over as i32 as f32;
                needed = needed.saturating_sub(left_over);
            }
        }
    }
}
