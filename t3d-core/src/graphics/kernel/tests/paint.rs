//! The kernels that recolor and mix.

use std::sync::LazyLock;

use super::super::paint_indexed::DITHER;
use super::*;
use crate::graphics::palette::{AlphaTable, BlendTable, Remap};

static BLEND: LazyLock<BlendTable> =
    LazyLock::new(|| BlendTable::from_fn(|new, old| new.wrapping_mul(7) ^ old));
static ALPHA: LazyLock<AlphaTable> = LazyLock::new(|| AlphaTable::new(&Palette::default()));

/// Changes a few entries, or nearly all.
fn any_remap(rng: &mut Rng) -> Remap {
    let (mut remap, changes) = (Remap::new(), *rng.pick(&[1, 4, 7, 900]).unwrap());
    for _ in 0..changes {
        remap[rng.range(0..=255)] = rng.range(0..=255);
    }
    remap
}

fn scaled(level: u8, share: u8) -> u8 {
    ((u32::from(level) * u32::from(share) + 127) / 255) as u8
}

/// `twin` takes the source pixel, the one beneath, their alpha, and the dither's threshold there.
fn check_paint<P: Pixel>(
    colors: &[P],
    area: Rect,
    rng: &mut Rng,
    options: ColorOptions<'_>,
    twin: impl Fn(P, P, u8, u8) -> P,
) {
    let (mut pixels, before) = (noise(2, colors), noise(1, colors));
    let key = rng.chance(0.7).then_some(colors[0]);
    pixels.fill_circle((0, 0), rng.range(0..30), colors[0]);
    let alpha = rng.chance(0.4).then(|| noise(3, &[0, 0, 1, 77, 128, 254, 255, 255]));
    let (mirror, dither_phase) = (rng.chance(0.5), (rng.range(0..8), rng.range(0..8)));
    let rows = pixels.rows_from(wide(0, 0));
    let source = PaintSource {
        rows,
        alpha: alpha.as_ref().map(|alpha| alpha.rows_from(wide(0, 0))),
        key,
        mirror,
        dither_phase,
    };
    let twin = |x: i32, y: i32| {
        let from = (if mirror { area.w - 1 - x } else { x }, y);
        let new = pixels.pixel(from).filter(|&pixel| Some(pixel) != key)?;
        let alpha = scaled(
            alpha.as_ref().map_or(255, |alpha| alpha.pixel(from).unwrap()),
            !options.transparency,
        );
        let threshold =
            DITHER[(dither_phase.1 + y as usize) % 8][(dither_phase.0 + x as usize) % 8];
        Some(twin(new, before.pixel((area.x + x, area.y + y)).unwrap(), alpha, threshold))
    };
    check(colors, area, twin, |level, target| P::paint(level, target, &source, &options));
}

fn any_transparency(rng: &mut Rng, chance: f32) -> u8 {
    if rng.chance(chance) { rng.range(0..=255) } else { 0 }
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn painting_indices_matches_its_twin(area in area(), seed: u64) {
        let rng = &mut Rng::new(seed);
        let (table, shade) = (any_remap(rng), any_remap(rng));
        let options = ColorOptions {
            remap: rng.chance(0.6).then_some(&table),
            mix: *rng.pick(&[None, None, Some(Mix::Blend(&BLEND)), Some(Mix::Blend(&BLEND)), Some(Mix::Shade(&shade))]).unwrap(),
            alpha_table: rng.chance(0.5).then_some(&*ALPHA),
            transparency: any_transparency(rng, 0.15),
            ..ColorOptions::default()
        };
        check_paint(&Vec::from_iter(0..=255), area, rng, options, |new, old, alpha, threshold| {
            let new = options.remap.map_or(new, |remap| remap[new]);
            let new = match options.mix {
                None => new,
                Some(Mix::Blend(table)) => table.mix(new, old),
                Some(Mix::Shade(shade)) => shade[old],
            };
            options.alpha_table.map_or(if alpha > threshold { new } else { old }, |table| table.mix(new, old, alpha))
        });
    }

    #[test]
    fn painting_colors_matches_its_twin(area in area(), seed: u64) {
        let rng = &mut Rng::new(seed);
        let mut colors: Vec<_> = (0..200).map(|_| Rgb565(rng.next_u64() as u16)).collect();
        colors.extend([Rgb565::BLACK, Rgb565::WHITE].repeat(10));
        let options = ColorOptions {
            tint: rng.chance(0.3).then_some(Rgb::from_hex(seed as u32)),
            is_additive: rng.chance(0.3),
            transparency: any_transparency(rng, 0.5),
            ..ColorOptions::default()
        };
        check_paint(&colors, area, rng, options, |new, old, alpha, _| {
            let mix = |new: u8, old: u8| match options.is_additive {
                true => scaled(new, alpha).saturating_add(old),
                false => ((u32::from(new) * u32::from(alpha) + u32::from(old) * u32::from(!alpha) + 127) / 255) as u8,
            };
            Rgb::from(new).multiply(options.tint.unwrap_or(Rgb::WHITE)).zip(old.into(), mix).into()
        });
    }

    #[test]
    fn remapping_matches_its_twin(area in area(), seed: u64) {
        let (table, colors) = (any_remap(&mut Rng::new(seed)), Vec::from_iter(0..=255));
        let before = noise(1, &colors);
        let twin = |x, y| before.pixel((area.x + x, area.y + y)).map(|index| table[index]);
        check(&colors, area, twin, |level, target| remap(level, target, &table));
    }
}
