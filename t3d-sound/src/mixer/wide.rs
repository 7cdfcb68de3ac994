//! The inner loop for AVX-512, which does sixteen frames at a time. One instruction picks a tap for
//! all of them from 32 neighboring samples, so a group needs four loads from each plane.

use std::arch::x86_64::_mm512_permutex2var_ps;

use fearless_simd::prelude::*;
use fearless_simd::{Avx512, f32x16, i32x16, kernel, u32x16};

use super::kernel::{FRACTION, FRACTION_BITS, ONE, Run, Sides, cubic};
use super::taps::window;

const LANES: usize = 16;
/// The last lane's first tap is then at most sample 30, and its second is within the 32.
pub(super) const MAX_STEP: u64 = 2 * ONE;
/// The third and fourth taps come from 32 samples that start two later.
const REACH: usize = 2 * LANES + 2;

/// Mixes groups of sixteen frames, until a plane ends too soon. Returns how many frames that was.
#[inline(always)]
pub(super) fn mix_groups<const PLANES: usize>(
    simd: Avx512,
    planes: [&[f32]; PLANES],
    mut position: u64,
    &Run { frames, step, gains }: &Run,
    sides: Sides<'_>,
) -> usize {
    let count = frames / LANES;
    let [left, right] = sides;
    let left = &mut left.as_chunks_mut().0[..count];
    let right = &mut right.as_chunks_mut().0[..count];
    let lane_steps = u32x16::from_fn(simd, |lane| lane as u32) * step as u32;
    let mut elapsed = f32x16::from_fn(simd, |lane| lane as f32) + gains[0].elapsed as f32;
    let is_steady = gains[0].slope == 0.0 && gains[1].slope == 0.0;

    for group in 0..count {
        let windows = (window(planes[0], position), window(planes[PLANES - 1], position));
        let (Some(left_window), Some(right_window)) = windows else {
            return group * LANES;
        };
        let lanes = lane_steps + (position as u32 & FRACTION);
        let fraction: i32x16<_> = (lanes & FRACTION).bitcast();
        let t = simd.cvt_f32_i32x16(fraction) * (1.0 / ONE as f32);
        let offsets = lanes >> FRACTION_BITS;
        let left_samples = cubic(taps(simd, left_window, offsets), t);
        let right_samples =
            if PLANES == 2 { cubic(taps(simd, right_window, offsets), t) } else { left_samples };
        for (output, samples, gain) in [
            (&mut left[group], left_samples, gains[0]),
            (&mut right[group], right_samples, gains[1]),
        ] {
            let start = f32x16::splat(simd, gain.start);
            let gain = if is_steady { start } else { start + elapsed * gain.slope };
            (f32x16::load_array_ref(simd, output) + samples * gain).store_array(output);
        }
        position += LANES as u64 * step;
        elapsed += LANES as f32;
    }
    count * LANES
}

#[inline(always)]
fn taps(simd: Avx512, samples: &[f32; REACH], offsets: u32x16<Avx512>) -> [f32x16<Avx512>; 4] {
    let (early, late) = (&samples[..], &samples[2..]);
    [
        pick(simd, early, offsets),
        pick(simd, early, offsets + 1),
        pick(simd, late, offsets),
        pick(simd, late, offsets + 1),
    ]
}

kernel!(
    /// Gives each lane the one of the first 32 samples that its offset names.
    #[inline(always)]
    fn pick(simd: Avx512, samples: &[f32], offsets: u32x16<Avx512>) -> f32x16<Avx512> {
        let low = f32x16::from_slice(simd, &samples[..LANES]);
        let high = f32x16::from_slice(simd, &samples[LANES..2 * LANES]);
        _mm512_permutex2var_ps(low.into(), offsets.into(), high.into()).simd_into(simd)
    }
);
