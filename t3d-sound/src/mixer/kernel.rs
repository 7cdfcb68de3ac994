//! The inner loop: resample a mono or stereo source and add it to the mix.
//!
//! Every path does the same `f32` operations in the same order, with no fused multiply-add. That
//! is why the output depends neither on the CPU nor on where a block ends.

use std::ops::{Add, Mul, Sub};

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x8, i32x8, u32x8};

use super::taps::{Gather, Nearby, Scattered, Shuffled};

/// Positions in a sound are fixed-point frames, with as many fraction bits as an `f32` holds.
pub(super) const FRACTION_BITS: u32 = 24;
pub(super) const ONE: u64 = 1 << FRACTION_BITS;
pub(super) const FRACTION: u32 = ONE as u32 - 1;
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

    fn is_silent(self) -> bool {
        self.start == 0.0 && self.slope == 0.0
    }
}

/// Frames of the mix that share one speed and one gain slope.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Run {
    pub(super) frames: usize,
    /// Fixed-point frames of the source for each frame of the mix. Never 0.
    pub(super) step: u64,
    /// Of the left and right sides, which agree in `elapsed`.
    pub(super) gains: [Gain; 2],
}

impl Run {
    /// How far it moves through the source.
    pub(super) fn distance(&self) -> u64 {
        self.frames as u64 * self.step
    }

    /// What is left of it after `frames`.
    pub(super) fn after(&self, frames: usize) -> Self {
        let gains = self.gains.map(|gain| Gain { elapsed: gain.elapsed + frames, ..gain });
        Self { frames: self.frames - frames, step: self.step, gains }
    }
}

/// The left and right sides of the mix.
pub(super) type Sides<'a> = [&'a mut [f32]; 2];

/// Adds one or two `planes` of equal length to `sides`, one run after another.
///
/// A frame at `position` is taken from the four samples that *start* at the whole part of that.
/// They must all exist.
pub(super) fn mix<const PLANES: usize>(
    level: Level,
    planes: [&[f32]; PLANES],
    position: u64,
    runs: &[Run],
    sides: Sides<'_>,
) {
    dispatch!(level, simd => mix_runs(simd, planes, position, runs, sides));
}

/// The Catmull-Rom curve between the middle two of four samples.
pub(super) fn interpolate(taps: [f32; 4], position: u64) -> f32 {
    cubic(taps, (position as u32 & FRACTION) as f32 * (1.0 / ONE as f32))
}

#[inline(always)]
pub(super) fn whole(position: u64) -> usize {
    (position >> FRACTION_BITS) as usize
}

#[inline(always)]
pub(super) fn cubic<T>([before, from, to, after]: [T; 4], t: T) -> T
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
fn mix_frames<const PLANES: usize>(
    planes: [&[f32]; PLANES],
    position: u64,
    run: &Run,
    [left, right]: Sides<'_>,
    first: usize,
) {
    for frame in first..run.frames {
        let position = position + frame as u64 * run.step;
        let sample = |plane: &[f32]| {
            let taps = &plane[whole(position)..][..4];
            interpolate([taps[0], taps[1], taps[2], taps[3]], position)
        };
        let left_sample = sample(planes[0]);
        let right_sample = planes.get(1).map_or(left_sample, |plane| sample(plane));
        left[frame] += left_sample * run.gains[0].at(frame);
        right[frame] += right_sample * run.gains[1].at(frame);
    }
}

#[inline(always)]
fn mix_runs<S: Simd, const PLANES: usize>(
    simd: S,
    mut planes: [&[f32]; PLANES],
    mut position: u64,
    runs: &[Run],
    [mut left, mut right]: Sides<'_>,
) {
    // This lets one bounds check serve both planes.
    planes[PLANES - 1] = &planes[PLANES - 1][..planes[0].len()];
    // Plain SSE2 has no byte shuffle.
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    let has_shuffles = simd.level().as_sse4_2().is_some();
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    let has_shuffles = !simd.level().is_fallback();

    for run in runs {
        let (run_left, run_right);
        (run_left, left) = left.split_at_mut(run.frames);
        (run_right, right) = right.split_at_mut(run.frames);
        let start = position;
        position += run.distance();
        if run.gains[0].is_silent() && run.gains[1].is_silent() {
            continue;
        }
        let done = mix_wide_groups(simd, planes, start, run, [run_left, run_right]);
        if done == run.frames {
            continue;
        }

        // What is left is the whole run, or frames too few or too near the end for a wide group.
        let (start, run) = (start + done as u64 * run.step, &run.after(done));
        let (run_left, run_right) = (&mut run_left[done..], &mut run_right[done..]);
        let sides = [&mut *run_left, &mut *run_right];
        let has_reach = whole(position) + Nearby::REACH <= planes[0].len();
        let done = if has_shuffles && run.step <= Shuffled::<8>::MAX_STEP {
            mix_groups::<S, PLANES, Shuffled<8>>(simd, planes, start, run, sides)
        } else if has_shuffles && run.step <= Shuffled::<4>::MAX_STEP {
            mix_groups::<S, PLANES, Shuffled<4>>(simd, planes, start, run, sides)
        } else if run.step <= Nearby::MAX_STEP && has_reach {
            mix_groups::<S, PLANES, Nearby>(simd, planes, start, run, sides)
        } else {
            mix_groups::<S, PLANES, Scattered>(simd, planes, start, run, sides)
        };
        if done < run.frames {
            mix_frames(planes, start, run, [run_left, run_right], done);
        }
    }
}

/// Mixes groups of sixteen frames if the CPU and the step allow. Returns how many frames that was.
#[inline(always)]
#[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]
fn mix_wide_groups<S: Simd, const PLANES: usize>(
    simd: S,
    planes: [&[f32]; PLANES],
    position: u64,
    run: &Run,
    sides: Sides<'_>,
) -> usize {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx512) = simd.level().as_avx512().filter(|_| run.step <= super::wide::MAX_STEP) {
        return super::wide::mix_groups(avx512, planes, position, run, sides);
    }
    0
}

/// Mixes groups of eight frames and returns how many frames that was.
#[inline(always)]
fn mix_groups<S: Simd, const PLANES: usize, G: Gather>(
    simd: S,
    planes: [&[f32]; PLANES],
    position: u64,
    run: &Run,
    sides: Sides<'_>,
) -> usize {
    if run.gains[0].slope == 0.0 && run.gains[1].slope == 0.0 {
        groups::<S, PLANES, G, true>(simd, planes, position, run, sides)
    } else {
        groups::<S, PLANES, G, false>(simd, planes, position, run, sides)
    }
}

#[inline(always)]
fn groups<S: Simd, const PLANES: usize, G: Gather, const STEADY: bool>(
    simd: S,
    planes: [&[f32]; PLANES],
    mut position: u64,
    &Run { frames, step, gains }: &Run,
    [left, right]: Sides<'_>,
) -> usize {
    let count = frames / LANES;
    let left = &mut left.as_chunks_mut().0[..count];
    let right = &mut right.as_chunks_mut().0[..count];
    let group_step = LANES as u64 * step;

    // Lanes count from the first frame of their span. Only the fractions matter past that.
    let lane_numbers = u32x8::from_fn(simd, |lane| lane as u32);
    let lane_steps = (lane_numbers & (G::SPAN - 1)) * step as u32;
    let mut spans = (lane_numbers & !(G::SPAN - 1)) * step as u32 + position as u32;
    let mut elapsed = f32x8::from_fn(simd, |lane| lane as f32) + gains[0].elapsed as f32;

    for group in 0..count {
        let lanes = (spans & FRACTION) + lane_steps;
        let fraction: i32x8<S> = (lanes & FRACTION).bitcast();
        let t = simd.cvt_f32_i32x8(fraction) * (1.0 / ONE as f32);
        let Some(left_taps) = G::taps(simd, planes[0], position, step, lanes) else {
            return group * LANES;
        };
        let Some(right_taps) = G::taps(simd, planes[PLANES - 1], position, step, lanes) else {
            return group * LANES;
        };
        let left_samples = cubic(left_taps, t);
        let right_samples = if PLANES == 2 { cubic(right_taps, t) } else { left_samples };
        add::<S, STEADY>(simd, &mut left[group], left_samples, gains[0], elapsed);
        add::<S, STEADY>(simd, &mut right[group], right_samples, gains[1], elapsed);
        position += group_step;
        spans += group_step as u32;
        elapsed += LANES as f32;
    }
    count * LANES
}

#[inline(always)]
fn add<S: Simd, const STEADY: bool>(
    simd: S,
    output: &mut [f32; LANES],
    samples: f32x8<S>,
    gain: Gain,
    elapsed: f32x8<S>,
) {
    let start = f32x8::splat(simd, gain.start);
    let gain = if STEADY { start } else { start + elapsed * gain.slope };
    (f32x8::load_array_ref(simd, output) + samples * gain).store_array(output);
}

/// Each SIMD level that this CPU can run.
#[cfg(test)]
pub(crate) fn levels() -> Vec<Level> {
    let best = Level::new();
    let mut levels = vec![best, Level::baseline()];
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    levels.extend(
        [best.as_sse4_2().map(Level::Sse4_2), best.as_avx2().map(Level::Avx2)].iter().flatten(),
    );
    levels.dedup_by_key(|level| std::mem::discriminant(level));
    levels
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::select;
    use proptest::test_runner::RngSeed;

    use super::*;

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
            step in prop_oneof![
                1..=ONE,
                ONE..5 * ONE,
                ONE..300 * ONE,
                select(vec![Shuffled::<8>::MAX_STEP, Shuffled::<4>::MAX_STEP, 2 * ONE, Nearby::MAX_STEP]),
            ],
            frames in 1..70usize,
            spare in prop_oneof![0..40usize, 250..300usize],
            slope in prop_oneof![Just(0.0f32), -0.1..0.1f32],
            elapsed in 0..64usize,
        ) {
            let gains = [(0.7, slope), (0.2, -slope)]
                .map(|(start, slope)| Gain { start, slope, elapsed });
            let runs = [Run { frames: 9, step: ONE / 2, gains }, Run { frames, step, gains }];
            let second_start = position + runs[0].distance();
            let length = whole(second_start + (frames as u64 - 1) * step) + 4 + spare;
            let [a, b] = [61, 47].map(|period| {
                (0..length).map(|i| (i * i % period) as f32 / 30.0 - 1.0).collect::<Vec<_>>()
            });
            let mixed = |mix: &dyn Fn(Sides<'_>)| {
                let mut sides = [vec![0.25; 9 + frames], vec![-0.5; 9 + frames]];
                mix(sides.each_mut().map(Vec::as_mut_slice));
                sides
            };
            let [mono, stereo] = [[&a[..], &a], [&a, &b]].map(|planes| {
                mixed(&|[left, right]| {
                    mix_frames(planes, position, &runs[0], [left, right], 0);
                    mix_frames(planes, second_start, &runs[1], [&mut left[9..], &mut right[9..]], 0);
                })
            });
            for level in levels() {
                let heard = mixed(&|sides| mix(level, [&a], position, &runs, sides));
                prop_assert_eq!(&heard, &mono, "{:?}", level);
                let heard = mixed(&|sides| mix(level, [&a, &b], position, &runs, sides));
                prop_assert_eq!(&heard, &stereo, "{:?}", level);
            }
        }
    }
}
