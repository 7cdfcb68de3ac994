//! The inner loop: resample one channel and add it to the mix.
//!
//! Every path does the same `f32` operations in the same order, with no fused multiply-add. That
//! is why the output depends neither on the CPU nor on where a block ends.

use std::ops::{Add, Mul, Sub};

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x4, f32x8, i32x8, u8x32, u32x8};

/// Positions in a sound are fixed-point frames, with as many fraction bits as an `f32` holds.
pub(super) const FRACTION_BITS: u32 = 24;
pub(super) const ONE: u64 = 1 << FRACTION_BITS;
const FRACTION: u32 = ONE as u32 - 1;
const LANES: usize = 8;

/// A gain that changes linearly: frame `i` gets `start + slope * (elapsed + i)`.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Gain {
    pub(super) start: f32,
    pub(super) slope: f32,
    pub(super) elapsed: usize,
}

impl Gain {
    pub(super) fn at(self, frame: usize) -> f32 {
        self.start + self.slope * (self.elapsed + frame) as f32
    }

    pub(super) fn is_silent(self) -> bool {
        self.start == 0.0 && self.slope == 0.0
    }
}

/// One side of the mix, and the gain with which to add to it.
pub(super) type Output<'a> = (&'a mut [f32], Gain);

/// Adds `source` to each output, which agree in length and in `elapsed`.
///
/// Frame `i` is taken at `position + i * step`, from the four samples that *start* at the whole
/// part of that. They must all exist.
pub(super) fn mix<const N: usize>(
    level: Level,
    source: &[f32],
    position: u64,
    step: u64,
    mut outputs: [Output<'_>; N],
) {
    let done = dispatch!(level, simd => mix_groups(simd, source, position, step, &mut outputs));
    mix_frames(source, position, step, &mut outputs, done);
}

/// The Catmull-Rom curve between the middle two of four samples.
pub(super) fn interpolate(taps: [f32; 4], position: u64) -> f32 {
    cubic(taps, (position as u32 & FRACTION) as f32 * (1.0 / ONE as f32))
}

#[inline(always)]
fn cubic<T>([before, from, to, after]: [T; 4], t: T) -> T
where
    T: Copy + Add<Output = T> + Sub<Output = T> + Mul<Output = T>,
    T: Sub<f32, Output = T> + Mul<f32, Output = T>,
{
    // Speed is limited by the longest chain of dependent operations, so this keeps it short.
    let slope = (to - before) * 0.5;
    let fall = from - to;
    let bend = slope + fall;
    let twist = bend + (fall + (after - from) * 0.5);
    (twist * (t - 1.0) - bend) * (t * t) + (slope * t + from)
}

/// The scalar twin, which also does the frames from `first` on that fill no group.
fn mix_frames(source: &[f32], position: u64, step: u64, outputs: &mut [Output<'_>], first: usize) {
    for frame in first..outputs[0].0.len() {
        let position = position + frame as u64 * step;
        let taps = &source[whole(position)..][..4];
        let sample = interpolate([taps[0], taps[1], taps[2], taps[3]], position);
        for (output, gain) in &mut *outputs {
            output[frame] += sample * gain.at(frame);
        }
    }
}

#[inline(always)]
pub(super) fn whole(position: u64) -> usize {
    (position >> FRACTION_BITS) as usize
}

/// Mixes groups of eight frames and returns how many frames that was.
#[inline(always)]
fn mix_groups<S: Simd, const N: usize>(
    simd: S,
    source: &[f32],
    position: u64,
    step: u64,
    outputs: &mut [Output<'_>; N],
) -> usize {
    // Plain SSE2 has no byte shuffle.
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    let shuffles = simd.level().as_sse4_2().is_some();
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    let shuffles = !simd.level().is_fallback();
    let steady = outputs.iter().all(|(_, gain)| gain.slope == 0.0);
    match (shuffles && step <= ONE, steady) {
        (true, true) => groups::<S, N, true, true>(simd, source, position, step, outputs),
        (true, false) => groups::<S, N, true, false>(simd, source, position, step, outputs),
        (false, true) => groups::<S, N, false, true>(simd, source, position, step, outputs),
        (false, false) => groups::<S, N, false, false>(simd, source, position, step, outputs),
    }
}

/// With `WINDOWED`, which needs a step of at most one, four neighboring frames find their taps
/// among seven neighboring samples, so shuffles take the place of a load for each frame.
#[inline(always)]
fn groups<S: Simd, const N: usize, const WINDOWED: bool, const STEADY: bool>(
    simd: S,
    source: &[f32],
    mut position: u64,
    step: u64,
    outputs: &mut [Output<'_>; N],
) -> usize {
    let count = outputs[0].0.len() / LANES;
    let gains = outputs.each_ref().map(|(_, gain)| *gain);
    let mut outputs = outputs.each_mut().map(|(side, _)| &mut side.as_chunks_mut().0[..count]);

    // Lanes count from the first frame of their half. Only the fractions matter past that.
    let lane_steps = u32x8::from_fn(simd, |lane| (lane as u64 % 4 * step) as u32);
    let mut halves = u32x8::from_fn(simd, |lane| (position + lane as u64 / 4 * 4 * step) as u32);
    let mut frames = f32x8::from_fn(simd, |lane| (gains[0].elapsed + lane) as f32);

    // Fetching a group ahead lets its loads overlap the arithmetic of the group before.
    let mut ahead =
        fetch::<S, WINDOWED>(simd, source, position, step, (halves & FRACTION) + lane_steps);
    for group in 0..count {
        let Some((taps, t)) = ahead else { return group * LANES };
        position += LANES as u64 * step;
        halves += (LANES as u64 * step) as u32;
        ahead =
            fetch::<S, WINDOWED>(simd, source, position, step, (halves & FRACTION) + lane_steps);
        let samples = cubic(taps, t);
        for (output, gain) in outputs.iter_mut().zip(&gains) {
            let start = f32x8::splat(simd, gain.start);
            let gain = if STEADY { start } else { start + frames * gain.slope };
            let sum = f32x8::load_array_ref(simd, &output[group]) + samples * gain;
            sum.store_array(&mut output[group]);
        }
        frames += LANES as f32;
    }
    count * LANES
}

/// The taps of a group and how far each frame is between them, unless the source ends too soon.
#[inline(always)]
fn fetch<S: Simd, const WINDOWED: bool>(
    simd: S,
    source: &[f32],
    position: u64,
    step: u64,
    lanes: u32x8<S>,
) -> Option<([f32x8<S>; 4], f32x8<S>)> {
    let taps = if WINDOWED {
        shuffled_taps(simd, window(source, position)?, window(source, position + 4 * step)?, lanes)
    } else {
        window::<4>(source, position + 7 * step)?;
        loaded_taps(simd, source, position, step)
    };
    let fraction: i32x8<S> = (lanes & FRACTION).bitcast();
    Some((taps, simd.cvt_f32_i32x8(fraction) * (1.0 / ONE as f32)))
}

#[inline(always)]
fn window<const N: usize>(source: &[f32], position: u64) -> Option<&[f32; N]> {
    source.get(whole(position)..whole(position) + N)?.try_into().ok()
}

#[inline(always)]
fn pair<S: Simd>(simd: S, low: &[f32], high: &[f32]) -> f32x8<S> {
    simd.combine_f32x4(f32x4::from_slice(simd, &low[..4]), f32x4::from_slice(simd, &high[..4]))
}

#[inline(always)]
fn shuffled_taps<S: Simd>(
    simd: S,
    low: &[f32; 7],
    high: &[f32; 7],
    lanes: u32x8<S>,
) -> [f32x8<S>; 4] {
    // Each lane's top byte is its offset in samples, which becomes the offsets of four bytes.
    let top_bytes = u8x32::from_fn(simd, |byte| (byte % 16) as u8 | 3);
    let offsets: u8x32<S> = ((lanes & !FRACTION) << 2).bitcast();
    let bytes =
        offsets.swizzle_dyn_within_blocks(top_bytes) | u8x32::from_fn(simd, |byte| byte as u8 % 4);
    [
        pair(simd, low, high).swizzle_dyn_within_blocks(bytes),
        pair(simd, &low[1..], &high[1..]).swizzle_dyn_within_blocks(bytes),
        pair(simd, &low[2..], &high[2..]).swizzle_dyn_within_blocks(bytes),
        pair(simd, &low[3..], &high[3..]).swizzle_dyn_within_blocks(bytes),
    ]
}

/// Loads the taps of each frame and transposes them.
#[inline(always)]
fn loaded_taps<S: Simd>(simd: S, source: &[f32], position: u64, step: u64) -> [f32x8<S>; 4] {
    let taps = |frame: u64| {
        let first = whole(position + frame * step);
        &source[first..first + 4]
    };
    let (a, b) = zip_halves(simd, pair(simd, taps(0), taps(4)), pair(simd, taps(2), taps(6)));
    let (c, d) = zip_halves(simd, pair(simd, taps(1), taps(5)), pair(simd, taps(3), taps(7)));
    let (before, from) = zip_halves(simd, a, c);
    let (to, after) = zip_halves(simd, b, d);
    [before, from, to, after]
}

/// Interleaves two vectors, each half by itself.
#[inline(always)]
fn zip_halves<S: Simd>(simd: S, a: f32x8<S>, b: f32x8<S>) -> (f32x8<S>, f32x8<S>) {
    let ((a0, a1), (b0, b1)) = (simd.split_f32x8(a), simd.split_f32x8(b));
    (
        simd.combine_f32x4(a0.zip_low(b0), a1.zip_low(b1)),
        simd.combine_f32x4(a0.zip_high(b0), a1.zip_high(b1)),
    )
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn levels() -> Vec<Level> {
        let best = Level::new();
        let mut levels = vec![best, Level::baseline()];
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        levels.extend(
            [best.as_sse4_2().map(Level::Sse4_2), best.as_avx2().map(Level::Avx2)].iter().flatten(),
        );
        levels.dedup_by_key(|level| std::mem::discriminant(level));
        levels
    }

    #[test]
    fn the_curve_meets_its_samples_and_follows_a_parabola() {
        assert_eq!(interpolate([9.0, 1.0, 2.0, -7.0], 0), 1.0);
        assert_eq!(interpolate([0.0, 1.0, 4.0, 9.0], ONE / 2), 1.5 * 1.5);
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::with_cases(1000)
        })]

        #[test]
        fn every_level_equals_the_scalar_twin(
            position in 0..9 * ONE,
            step in prop_oneof![1..=ONE, Just(ONE), ONE..4 * ONE, ONE..300 * ONE],
            frames in 1..70usize,
            spare in 0..5usize,
            slope in prop_oneof![Just(0.0f32), -0.1..0.1f32],
            elapsed in 0..64usize,
        ) {
            let length = whole(position + (frames as u64 - 1) * step) + 4 + spare;
            let source: Vec<_> = (0..length).map(|i| (i * i % 61) as f32 / 30.0 - 1.0).collect();
            let left = Gain { start: 0.7, slope, elapsed };
            let right = Gain { start: 0.2, slope: -slope, elapsed };

            let mut expected = [vec![0.25; frames], vec![-0.5; frames]];
            let [l, r] = &mut expected;
            mix_frames(&source, position, step, &mut [(l, left), (r, right)], 0);

            for level in levels() {
                let mut both = [vec![0.25; frames], vec![-0.5; frames]];
                let [l, r] = &mut both;
                mix(level, &source, position, step, [(l, left), (r, right)]);
                prop_assert_eq!(&both, &expected, "{:?}", level);

                let mut single = vec![0.25; frames];
                mix(level, &source, position, step, [(&mut single, left)]);
                prop_assert_eq!(&single, &expected[0], "{:?}", level);
            }
        }
    }
}
