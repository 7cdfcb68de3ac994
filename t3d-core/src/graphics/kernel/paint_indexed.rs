//! Recoloring and mixing palette indices.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x32};

use super::Target;
use super::lookup::{Lookup, blend};
use super::paint::{ColorOptions, Mix, Paint, PaintSource, Place, paint_vectors};

/// An 8x8 Bayer matrix of the alphas above which a pixel is drawn. Each row repeats, so that a
/// vector can be loaded from any of its first eight columns.
pub(super) const DITHER: [[u8; 40]; 8] = {
    let mut rows = [[0; 40]; 8];
    let mut cell = 0;
    while cell < 8 * 40 {
        let (x, y) = (cell % 40, cell / 40);
        let (mut rank, mut bit) = (0, 0);
        while bit < 3 {
            rank = rank << 2 | ((x ^ y) >> bit & 1) << 1 | (y >> bit & 1);
            bit += 1;
        }
        rows[y][x] = 4 * rank as u8 + 2;
        cell += 1;
    }
    rows
};

impl Paint for u8 {
    fn paint(
        level: Level,
        target: Target<'_, u8>,
        source: &PaintSource<'_, u8>,
        options: &ColorOptions<'_>,
    ) {
        let is_solid = source.alpha.is_none() && options.transparency == 0;
        match (options.remap, options.mix) {
            (Some(remap), None) if is_solid => dispatch!(level, simd => {
                let lookup = Lookup::new(simd, remap);
                paint_vectors(simd, target, source, #[inline(always)] |new, _, _| lookup.apply(simd, new))
            }),
            (None, Some(Mix::Blend(table))) if is_solid => dispatch!(level, simd => {
                paint_vectors(simd, target, source, #[inline(always)] |new, old, place| {
                    blend(simd, table, new, old, place.remaining)
                })
            }),
            _ => dispatch!(level, simd => paint_any(simd, target, source, options, is_solid)),
        }
    }
}

#[inline(always)]
fn paint_any<S: Simd>(
    simd: S,
    target: Target<'_, u8>,
    source: &PaintSource<'_, u8>,
    options: &ColorOptions<'_>,
    is_solid: bool,
) {
    // A shadow uses only the source's shape, so at most one table is looked up.
    let (remap, is_shadow) = match options.mix {
        Some(Mix::Shade(shade)) => (Some(shade), true),
        _ => (options.remap, false),
    };
    let mut lookup = None;
    if let Some(remap) = remap {
        lookup = Some(Lookup::new(simd, remap));
    }
    paint_vectors(
        simd,
        target,
        source,
        #[inline(always)]
        |mut new, old, place| {
            if let Some(lookup) = &lookup {
                new = lookup.apply(simd, if is_shadow { old } else { new });
            }
            if let Some(Mix::Blend(table)) = options.mix {
                new = blend(simd, table, new, old, place.remaining);
            }
            if is_solid { new } else { apply_alpha(simd, new, old, place, source, options) }
        },
    );
}

#[inline(always)]
fn apply_alpha<S: Simd>(
    simd: S,
    new: u8x32<S>,
    old: u8x32<S>,
    place: Place,
    source: &PaintSource<'_, u8>,
    options: &ColorOptions<'_>,
) -> u8x32<S> {
    let mut alpha = source.alpha_x32(simd, place).unwrap_or(u8x32::splat(simd, u8::MAX));
    if options.transparency != 0 {
        let opacity = u16::from(!options.transparency);
        let (low, high) = alpha.widen();
        let (low, high) = (low * opacity + 128, high * opacity + 128);
        // Dividing by 255, to the nearest.
        alpha = ((low + (low >> 8)) >> 8).narrow((high + (high >> 8)) >> 8);
    }
    let Some(table) = options.alpha_table else {
        let (column, row) = (source.dither_phase.0 % 8, (source.dither_phase.1 + place.y) % 8);
        return alpha
            .simd_gt(u8x32::from_slice(simd, &DITHER[row][column..][..32]))
            .select(new, old);
    };
    // Most pixels are solid or unseen, and only the rest need the table.
    let (is_solid, is_unseen) = (alpha.simd_eq(u8::MAX), alpha.simd_eq(0));
    let mut mixed = is_solid.select(new, old);
    let mut lanes = (!(is_solid | is_unseen)).to_bitmask() & ((1 << place.remaining.min(32)) - 1);
    while lanes != 0 {
        let lane = lanes.trailing_zeros() as usize % 32;
        mixed[lane] = table.mix(new[lane], old[lane], alpha[lane]);
        lanes &= lanes - 1;
    }
    mixed
}
