//! Unscaled blits that recolor the source, or mix it with what is beneath.
//!
//! This file walks the area. `paint_indexed` and `paint_direct` hold the arithmetic for each depth.

use fearless_simd::prelude::*;
use fearless_simd::{Level, u8x16, u8x32};

use super::lane::lanes_from;
use super::{BAND, Lane, Rows, Target, run};
use crate::graphics::palette::{AlphaTable, BlendTable, Remap};
use crate::value::color::Rgb;

/// The color options of a blit. The tables are for 8-bit pixels, and tint and addition for 16-bit.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct ColorOptions<'a> {
    pub remap: Option<&'a Remap>,
    pub mix: Option<Mix<'a>>,
    pub alpha_table: Option<&'a AlphaTable>,
    pub tint: Option<Rgb>,
    pub is_additive: bool,
    /// 255 less the opacity, so that the default is solid.
    pub transparency: u8,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Mix<'a> {
    Blend(&'a BlendTable),
    Shade(&'a Remap),
}

impl ColorOptions<'_> {
    /// For an opacity from 0 to 1. Values outside are clamped, and NaN is 0.
    #[inline]
    pub(crate) fn transparency_of(opacity: f32) -> u8 {
        !((opacity * 255.0 + 0.5) as u8)
    }

    /// Whether solid source pixels are drawn as they are.
    #[inline]
    pub(crate) fn is_plain(&self) -> bool {
        let is_recolored = self.remap.is_some() || self.tint.is_some();
        !is_recolored && self.mix.is_none() && !self.is_additive && self.transparency == 0
    }
}

/// The pixels to paint on a [`Target`], as many as it has.
#[derive(Clone, Copy)]
pub(crate) struct PaintSource<'a, P> {
    pub rows: Rows<'a, P>,
    pub alpha: Option<Rows<'a, u8>>,
    pub key: Option<P>,
    /// Whether each row is read from right to left.
    pub mirror: bool,
    /// The column and row of the dither pattern at the target's top left.
    pub dither_phase: (usize, usize),
}

pub(crate) trait Paint: Sized {
    fn paint(
        level: Level,
        target: Target<'_, Self>,
        source: &PaintSource<'_, Self>,
        options: &ColorOptions<'_>,
    );
}

/// One vector's place in the target.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub x: usize,
    pub y: usize,
    /// The pixels from `x` to the end of the row.
    pub remaining: usize,
}

/// The source pixels that land at `place` and after it.
#[inline(always)]
pub(super) fn fetch<S: Simd, P: Lane, V: SimdBase<S, Element = P::Bits>>(
    simd: S,
    rows: &Rows<'_, P>,
    place: Place,
    mirror: bool,
) -> V {
    let row = rows.start.wrapping_add_signed(place.y as isize * rows.stride);
    let start = if mirror { row + place.remaining - V::LEN } else { row + place.x };
    let pixels: V = P::load(simd, &rows.pixels[run(start as u32, V::LEN)]);
    if mirror { pixels.reverse() } else { pixels }
}

impl<P> PaintSource<'_, P> {
    #[inline(always)]
    pub(super) fn alpha_x16<S: Simd>(&self, simd: S, place: Place) -> Option<u8x16<S>> {
        Some(fetch(simd, self.alpha.as_ref()?, place, self.mirror))
    }

    #[inline(always)]
    pub(super) fn alpha_x32<S: Simd>(&self, simd: S, place: Place) -> Option<u8x32<S>> {
        Some(fetch(simd, self.alpha.as_ref()?, place, self.mirror))
    }
}

/// Replaces each target pixel whose source is not the key with `mix(source, target, place)`.
#[inline(always)]
pub(super) fn paint_vectors<S: Simd, P: Lane>(
    simd: S,
    target: Target<'_, P>,
    source: &PaintSource<'_, P>,
    mut mix: impl FnMut(P::Wide<S>, P::Wide<S>, Place) -> P::Wide<S>,
) {
    let Target { pixels, stride, width, height } = target;
    let PaintSource { rows, mirror, key, .. } = *source;
    let lanes = P::Wide::<S>::LEN;
    let keys = P::Wide::<S>::splat(simd, key.unwrap_or_default().bits());
    let is_keyed = <P::Wide<S> as SimdBase<S>>::Mask::splat(simd, key.is_some());
    let mut top = 0;
    while top < height {
        let (bottom, mut x) = (height.min(top + BAND), 0);
        while x < width {
            let remaining = width - x;
            let past_end = lanes_from::<S, P::Wide<S>>(simd, remaining.min(lanes));
            for y in top..bottom {
                let place = Place { x, y, remaining };
                let new: P::Wide<S> = fetch(simd, &rows, place, mirror);
                let to = &mut pixels[run((y * stride + x) as u32, lanes)];
                let old = P::load(simd, to);
                let keep = past_end | (new.simd_eq(keys) & is_keyed);
                P::store(keep.select(old, mix(new, old, place)), to);
            }
            x += lanes;
        }
        top = bottom;
    }
}
