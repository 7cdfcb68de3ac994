//! Recoloring and mixing palette indices.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x16, u8x32, u64x4};

use super::blend::{blend, blend_narrow};
use super::lookup::Lookup;
use super::paint::{ColorOptions, Mix, Paint, PaintSource, Place, paint_vectors};
use super::{Target, run};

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
    #[inline(always)]
    fn paint(
        level: Level,
        target: Target<'_, u8>,
        source: &PaintSource<'_, u8>,
        options: &ColorOptions<'_>,
    ) {
        let is_solid = source.alpha.is_none() && options.transparency == 0;
        match (options.remap, options.mix) {
            (Some(remap), None) if is_solid => {
                dispatch!(level, simd => recolor(simd, target, source, Lookup::new(remap)))
            }
            (None, Some(Mix::Blend(table))) if is_solid && target.width <= 8 => {
                dispatch!(level, simd => blend_narrow::<_, 8>(simd, target, source, table))
            }
            (None, Some(Mix::Blend(table))) if is_solid && target.width <= 16 => {
                dispatch!(level, simd => blend_narrow::<_, 16>(simd, target, source, table))
            }
            (remap, Some(Mix::Blend(table))) if is_solid => {
                dispatch!(level, simd => blend(simd, target, source, remap.map(Lookup::new), table))
            }
            _ => dispatch!(level, simd => paint_any(simd, target, source, options, is_solid)),
        }
    }
}

#[inline(always)]
fn recolor<S: Simd>(
    simd: S,
    target: Target<'_, u8>,
    source: &PaintSource<'_, u8>,
    lookup: Lookup<'_>,
) {
    match target.width {
        ..=8 if target.stride >= 8 => recolor_narrow::<S, 8>(simd, target, source, lookup),
        ..=16 if target.stride >= 16 => recolor_narrow::<S, 16>(simd, target, source, lookup),
        _ => paint_vectors(
            simd,
            target,
            source,
            #[inline(always)]
            |new, _, _| lookup.apply(simd, new),
        ),
    }
}

/// Fills each vector with several rows of `WIDTH` pixels, since a lookup costs the same however few
/// lanes are used. The rows must not overlap on the target.
#[inline(always)]
fn recolor_narrow<S: Simd, const WIDTH: usize>(
    simd: S,
    target: Target<'_, u8>,
    source: &PaintSource<'_, u8>,
    lookup: Lookup<'_>,
) {
    let Target { pixels, stride, width, height } = target;
    let PaintSource { rows, mirror, key, .. } = *source;
    let columns = u8x32::from_fn(simd, |lane| (lane % WIDTH) as u8);
    let past_end = columns.simd_ge(width as u8);
    let is_keyed = <u8x32<S> as SimdBase<S>>::Mask::splat(simd, key.is_some());
    let first = if mirror { rows.start + width - WIDTH } else { rows.start };
    let order =
        u8x32::from_fn(simd, |lane| (lane % 16) as u8) ^ if mirror { WIDTH as u8 - 1 } else { 0 };
    let (mut from, mut to, mut left) = (first as u32, 0, height);
    while left > 0 {
        let (mut new, mut old, mut starts) = ([0; 32], [0; 32], [0; 4]);
        for n in 0..32 / WIDTH {
            new[n * WIDTH..][..WIDTH].copy_from_slice(&rows.pixels[run(from, WIDTH)]);
            old[n * WIDTH..][..WIDTH].copy_from_slice(&pixels[run(to, WIDTH)]);
            (starts[n], left) = (to, left.saturating_sub(1));
            // Past the bottom, the last row is done again, with the same result.
            if left > 0 {
                (from, to) = (from.wrapping_add_signed(rows.stride as i32), to + stride as u32);
            }
        }
        let new = join_rows::<S, WIDTH>(simd, new).swizzle_dyn_within_blocks(order);
        let keep = past_end | (new.simd_eq(key.unwrap_or(0)) & is_keyed);
        let result = keep.select(join_rows::<S, WIDTH>(simd, old), lookup.apply(simd, new));
        for (result, start) in result.as_chunks::<WIDTH>().0.iter().zip(starts) {
            pixels[run(start, WIDTH)].copy_from_slice(result);
        }
    }
}

/// Loads rows at the size at which they were stored, which a wider load would have to wait for.
#[inline(always)]
fn join_rows<S: Simd, const WIDTH: usize>(simd: S, rows: [u8; 32]) -> u8x32<S> {
    if WIDTH == 8 {
        u64x4::from_fn(simd, |n| u64::from_ne_bytes(rows.as_chunks().0[n])).to_bytes()
    } else {
        u8x16::from_slice(simd, &rows[..16]).combine(u8x16::from_slice(simd, &rows[16..]))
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
    let lookup = remap.map(Lookup::new);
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
                let (mut mixed, old) = (new.to_array(), old.to_array());
                for lane in 0..place.remaining.min(32) {
                    mixed[lane] = table.mix(mixed[lane], old[lane]);
                }
                new = u8x32::load_array(simd, mixed);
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
    let [mut mixed, new, old, alpha] = [is_solid.select(new, old), new, old, alpha].map(
        #[inline(always)]
        |lanes| lanes.to_array(),
    );
    let mut lanes = (!(is_solid | is_unseen)).to_bitmask() & ((1 << place.remaining.min(32)) - 1);
    if lanes.count_ones() > 8 {
        return u8x32::load_array(simd, table.mix_lanes(&new, &old, &alpha));
    }
    while lanes != 0 {
        let lane = lanes.trailing_zeros() as usize % 32;
        mixed[lane] = table.mix(new[lane], old[lane], alpha[lane]);
        lanes &= lanes - 1;
    }
    u8x32::load_array(simd, mixed)
}
