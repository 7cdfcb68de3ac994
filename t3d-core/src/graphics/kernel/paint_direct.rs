//! Tinting and mixing 16-bit colors.
//!
//! Each channel is widened to eight bits, worked on with results rounded to the nearest, and then
//! cut to its top bits again.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u16x16};

use super::Target;
use super::paint::{ColorOptions, Paint, PaintSource, Place, paint_vectors};
use crate::value::color::Rgb565;

/// Red, green and blue, from 0 to 255.
type Channels<S> = [u16x16<S>; 3];

impl Paint for Rgb565 {
    #[inline(always)]
    fn paint(
        level: Level,
        target: Target<'_, Self>,
        source: &PaintSource<'_, Self>,
        options: &ColorOptions<'_>,
    ) {
        let is_mix_only = options.tint.is_none() && !options.is_additive;
        if is_mix_only && source.alpha.is_none() {
            dispatch!(level, simd => {
                let opacity = u16x16::splat(simd, (!options.transparency).into());
                paint_vectors(simd, target, source, #[inline(always)] |new, old, _| {
                    pack(mix(unpack(new), unpack(old), opacity))
                })
            });
        } else if is_mix_only && options.transparency == 0 {
            dispatch!(level, simd => {
                paint_vectors(simd, target, source, #[inline(always)] |new, old, place| {
                    pack(mix(unpack(new), unpack(old), alpha_at(simd, source, place)))
                })
            });
        } else {
            dispatch!(level, simd => paint_any(simd, target, source, options));
        }
    }
}

#[inline(always)]
fn paint_any<S: Simd>(
    simd: S,
    target: Target<'_, Rgb565>,
    source: &PaintSource<'_, Rgb565>,
    options: &ColorOptions<'_>,
) {
    let ColorOptions { tint, is_additive, transparency, .. } = *options;
    let opacity = u16x16::splat(simd, (!transparency).into());
    let has_alpha = source.alpha.is_some();
    paint_vectors(
        simd,
        target,
        source,
        #[inline(always)]
        |new, old, place| {
            let mut new = unpack(new);
            if let Some(tint) = tint {
                for (channel, level) in new.iter_mut().zip([tint.r, tint.g, tint.b]) {
                    *channel = divide_by_255(*channel * u16::from(level));
                }
            }
            let alpha = if has_alpha {
                divide_by_255(alpha_at(simd, source, place) * opacity)
            } else {
                opacity
            };
            if is_additive {
                for (channel, beneath) in new.iter_mut().zip(unpack(old)) {
                    *channel = (divide_by_255(*channel * alpha) + beneath).min(255);
                }
            } else if has_alpha || transparency != 0 {
                new = mix(new, unpack(old), alpha);
            }
            pack(new)
        },
    );
}

#[inline(always)]
fn alpha_at<S: Simd>(simd: S, source: &PaintSource<'_, Rgb565>, place: Place) -> u16x16<S> {
    match source.alpha_x16(simd, place) {
        Some(alpha) => alpha.combine(alpha).widen().0,
        None => u16x16::splat(simd, 255),
    }
}

#[inline(always)]
fn mix<S: Simd>(new: Channels<S>, old: Channels<S>, alpha: u16x16<S>) -> Channels<S> {
    let rest = alpha ^ 255;
    [
        divide_by_255(new[0] * alpha + old[0] * rest),
        divide_by_255(new[1] * alpha + old[1] * rest),
        divide_by_255(new[2] * alpha + old[2] * rest),
    ]
}

/// The factors repeat each channel's top bits below it, as `Rgb::from` does.
#[inline(always)]
fn unpack<S: Simd>(pixels: u16x16<S>) -> Channels<S> {
    [
        high_product(pixels & 0xf800, 264),
        high_product(pixels & 0x07e0, 8320),
        high_product(pixels << 11, 264),
    ]
}

#[inline(always)]
fn pack<S: Simd>([r, g, b]: Channels<S>) -> u16x16<S> {
    ((r << 8) & 0xf800) | ((g << 3) & 0x07e0) | (b >> 3)
}

/// To the nearest, for values up to 255 * 255.
#[inline(always)]
fn divide_by_255<S: Simd>(values: u16x16<S>) -> u16x16<S> {
    high_product(values + 128, 257)
}

/// The top half of each 32-bit product. x86 has an instruction for it, which `fearless_simd` lacks.
#[inline(always)]
fn high_product<S: Simd>(values: u16x16<S>, factor: u16) -> u16x16<S> {
    let simd = values.token();
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = simd.level().as_avx2() {
        use std::arch::x86_64::{_mm256_mulhi_epu16, _mm256_set1_epi16};

        fearless_simd::kernel!(
            #[inline(always)]
            fn multiply(avx2: Avx2, values: [u16; 16], factor: u16) -> [u16; 16] {
                let values = u16x16::load_array(avx2, values).into();
                let product = _mm256_mulhi_epu16(values, _mm256_set1_epi16(factor as i16));
                u16x16::simd_from(avx2, product).to_array()
            }
        );
        return u16x16::load_array(simd, multiply(avx2, values.to_array(), factor));
    }
    let (low, high) = values.widening_mul(u16x16::splat(simd, factor));
    (low >> 16).narrow(high >> 16)
}
