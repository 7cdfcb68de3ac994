//! Ways to gather the interpolation taps of eight frames. The lower the step, the fewer loads.

use fearless_simd::prelude::*;
use fearless_simd::{f32x4, f32x8, u8x32, u32x8};

use super::kernel::{FRACTION, FRACTION_BITS, ONE, whole};

/// Four taps, each for eight frames.
pub(super) type Taps<S> = [f32x8<S>; 4];

pub(super) trait Gather {
    /// The positions in `lanes` count from the first frame of each span of this many lanes.
    const SPAN: u32 = 8;

    /// The taps of the frames from `position` on, unless the plane ends too soon.
    fn taps<S: Simd>(
        simd: S,
        plane: &[f32],
        position: u64,
        step: u64,
        lanes: u32x8<S>,
    ) -> Option<Taps<S>>;
}

/// For a step so low that `SPAN` neighboring frames, 4 or 8, find their taps among seven
/// neighboring samples. Shuffles then take the place of a load for each frame.
pub(super) struct Shuffled<const SPAN: u32>;

impl<const SPAN: u32> Shuffled<SPAN> {
    pub(super) const MAX_STEP: u64 = 3 * ONE / (SPAN as u64 - 1);
}

impl<const SPAN: u32> Gather for Shuffled<SPAN> {
    const SPAN: u32 = SPAN;

    #[inline(always)]
    fn taps<S: Simd>(
        simd: S,
        plane: &[f32],
        position: u64,
        step: u64,
        lanes: u32x8<S>,
    ) -> Option<Taps<S>> {
        let low = window::<7>(plane, position)?;
        let high = if SPAN == 8 { low } else { window(plane, position + 4 * step)? };
        Some([
            pick(simd, pair(simd, low, high), lanes),
            pick(simd, pair(simd, &low[1..], &high[1..]), lanes),
            pick(simd, pair(simd, &low[2..], &high[2..]), lanes),
            pick(simd, pair(simd, &low[3..], &high[3..]), lanes),
        ])
    }
}

/// For a step at which a group spans fewer than 256 samples, so that one bounds check does for all.
pub(super) struct Nearby;

impl Nearby {
    pub(super) const MAX_STEP: u64 = 32 * ONE;
    /// The samples that must exist from a group's first tap on.
    pub(super) const REACH: usize = 256 + 3;
}

impl Gather for Nearby {
    #[inline(always)]
    fn taps<S: Simd>(
        simd: S,
        plane: &[f32],
        position: u64,
        step: u64,
        _: u32x8<S>,
    ) -> Option<Taps<S>> {
        let samples = window::<{ Self::REACH }>(plane, position)?;
        let (fraction, step) = (position as u32 & FRACTION, step as u32);
        Some(transposed(
            simd,
            #[inline(always)]
            |frame| &samples[((fraction + frame as u32 * step) >> FRACTION_BITS) as usize..],
        ))
    }
}

/// For any step.
pub(super) struct Scattered;

impl Gather for Scattered {
    #[inline(always)]
    fn taps<S: Simd>(
        simd: S,
        plane: &[f32],
        position: u64,
        step: u64,
        _: u32x8<S>,
    ) -> Option<Taps<S>> {
        window::<4>(plane, position + 7 * step)?;
        Some(transposed(
            simd,
            #[inline(always)]
            |frame| &plane[whole(position + frame * step)..],
        ))
    }
}

#[inline(always)]
pub(super) fn window<const N: usize>(plane: &[f32], position: u64) -> Option<&[f32; N]> {
    plane.get(whole(position)..whole(position) + N)?.try_into().ok()
}

#[inline(always)]
fn pair<S: Simd>(simd: S, low: &[f32], high: &[f32]) -> f32x8<S> {
    simd.combine_f32x4(f32x4::from_slice(simd, &low[..4]), f32x4::from_slice(simd, &high[..4]))
}

/// Gives each lane the sample of its own half that the whole part of its position names.
#[inline(always)]
fn pick<S: Simd>(simd: S, samples: f32x8<S>, lanes: u32x8<S>) -> f32x8<S> {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = simd.level().as_avx2() {
        return x86::pick(avx2, samples.into(), (lanes >> FRACTION_BITS).into()).simd_into(simd);
    }
    // Each lane's top byte is its offset in samples, which becomes the offsets of four bytes.
    let top_bytes = u8x32::from_fn(simd, |byte| (byte % 16) as u8 | 3);
    let within_sample = u8x32::from_fn(simd, |byte| byte as u8 % 4);
    let offsets: u8x32<S> = ((lanes & !FRACTION) << 2).bitcast();
    samples.swizzle_dyn_within_blocks(offsets.swizzle_dyn_within_blocks(top_bytes) | within_sample)
}

/// Loads the four taps of each frame, and regroups them as eight frames of each tap.
#[inline(always)]
fn transposed<'a, S: Simd>(simd: S, taps: impl Fn(u64) -> &'a [f32]) -> Taps<S> {
    let (a, b) = zip_halves(simd, pair(simd, taps(0), taps(4)), pair(simd, taps(2), taps(6)));
    let (c, d) = zip_halves(simd, pair(simd, taps(1), taps(5)), pair(simd, taps(3), taps(7)));
    let (before, from) = zip_halves(simd, a, c);
    let (to, after) = zip_halves(simd, b, d);
    [before, from, to, after]
}

/// Interleaves two vectors, each half by itself.
#[inline(always)]
fn zip_halves<S: Simd>(simd: S, a: f32x8<S>, b: f32x8<S>) -> (f32x8<S>, f32x8<S>) {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = simd.level().as_avx2() {
        let [low, high] = x86::zip_halves(avx2, a.into(), b.into());
        return (low.simd_into(simd), high.simd_into(simd));
    }
    let ((a0, a1), (b0, b1)) = (simd.split_f32x8(a), simd.split_f32x8(b));
    (
        simd.combine_f32x4(a0.zip_low(b0), a1.zip_low(b1)),
        simd.combine_f32x4(a0.zip_high(b0), a1.zip_high(b1)),
    )
}

/// AVX has one instruction for each of these, which the portable forms do not compile to.
#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::{_mm256_permutevar_ps, _mm256_unpackhi_ps, _mm256_unpacklo_ps};

    use fearless_simd::prelude::*;
    use fearless_simd::{f32x8, kernel, u32x8};

    kernel!(
        #[inline(always)]
        pub(super) fn pick(avx2: Avx2, samples: [f32; 8], offsets: [u32; 8]) -> [f32; 8] {
            let (samples, offsets) =
                (f32x8::simd_from(avx2, samples), u32x8::simd_from(avx2, offsets));
            f32x8::simd_from(avx2, _mm256_permutevar_ps(samples.into(), offsets.into())).into()
        }
    );

    kernel!(
        #[inline(always)]
        pub(super) fn zip_halves(avx2: Avx2, a: [f32; 8], b: [f32; 8]) -> [[f32; 8]; 2] {
            let (a, b) = (f32x8::simd_from(avx2, a).into(), f32x8::simd_from(avx2, b).into());
            let low = f32x8::simd_from(avx2, _mm256_unpacklo_ps(a, b));
            let high = f32x8::simd_from(avx2, _mm256_unpackhi_ps(a, b));
            [low.into(), high.into()]
        }
    );
}
