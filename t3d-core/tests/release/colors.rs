//! Palettes, the tables that are made from them, and images that are mapped to them.
//!
//! These decide which indices are drawn, and so what a game's `color_scan` finds.

use t3d_core::{
    BlendTable, Blinker, Checksum, Dither, Image, Palette, PaletteMapOptions, Remap, Rgb, Rgb565,
    Rng, Sprite, Transition, TransitionKind,
};

use crate::{check, digest, write_debug};

fn rgb(rng: &mut Rng) -> Rgb {
    Rgb::from_hex(rng.next_u64() as u32)
}

/// The default one, or noise with so few levels that colors are often equally near.
fn palette(rng: &mut Rng) -> Palette {
    if rng.chance(0.3) {
        return Palette::default();
    }
    let mask = *rng.pick(&[0xff_ffff, 0xc0_c0c0]).unwrap();
    Palette::from_colors((0..256).map(|_| Rgb::from_hex(rng.next_u64() as u32 & mask)))
}

fn write_palette(sum: &mut Checksum, palette: &Palette) {
    for color in palette.colors() {
        sum.write_u32(color.to_hex());
    }
}

#[test]
fn named_colors() {
    use Palette as P;
    check("named_colors", 1, |_, sum| {
        write_palette(sum, &Palette::default());
        sum.write_bytes(&[P::BLACK, P::DARK_GRAY, P::LIGHT_GRAY, P::WHITE, P::BROWN, P::PURPLE]);
        sum.write_bytes(&[P::DARK_BLUE, P::DARK_CYAN, P::DARK_GREEN, P::DARK_RED]);
        sum.write_bytes(&[P::BLUE, P::CYAN, P::GREEN, P::RED, P::PINK, P::YELLOW]);
        write_debug(sum, [Rgb::BLACK, Rgb::WHITE].map(Rgb::to_hex));
        write_debug(sum, [Rgb565::BLACK.0, Rgb565::WHITE.0]);
    });
}

#[test]
fn palette_changes() {
    check("palette_changes", 60, |rng, sum| {
        let (mut own, other, amount) = (palette(rng), palette(rng), rng.range(-0.2..1.2));
        write_palette(sum, &own.faded(rgb(rng), amount));
        write_palette(sum, &own.blended(&other, amount));
        own.set_ramp(rng.range(0..=150)..=rng.range(100..=255), rgb(rng), rgb(rng));
        own.rotate(rng.range(0..=150)..=rng.range(100..=255));
        write_palette(sum, &own);
        for _ in 0..40 {
            let color = rgb(rng);
            let widened = Rgb::from(Rgb565::from(color));
            let mixed = color.lerp(rgb(rng), amount);
            write_debug(sum, (own.nearest(color), widened.to_hex(), mixed.to_hex()));
        }
    });
}

#[test]
fn palette_effects() {
    use TransitionKind::*;
    check("palette_effects", 20, |rng, sum| {
        let kind = *rng.pick(&[Darkness, Whiteness, Redness, Greenness, Blueness]).unwrap();
        let (mut transition, mut palette) = (Transition::new(kind, (8, 8)), palette(rng));
        let mut light = Blinker::new(9, rgb(rng), rgb(rng), rng.range(0..5), rng.range(0..5));
        for _ in 0..90 {
            transition.step(&mut palette);
            light.step(&mut palette);
            write_palette(sum, &palette);
            sum.write_bool(transition.is_done()).write_bool(light.is_lit());
        }
    });
}

#[test]
fn remaps() {
    check("remaps", 20, |rng, sum| {
        let (own, amount) = (palette(rng), rng.range(-0.2..1.5));
        let shade = Remap::shade(&own, amount);
        let tint = Remap::tint(&own, rgb(rng), amount);
        for remap in [shade, tint, Remap::between(&own, &palette(rng))] {
            sum.write_bytes(&Vec::from_iter((0..=255).map(|index| remap[index])));
        }
    });
}

#[test]
fn blend_tables() {
    check("blend_tables", 3, |rng, sum| {
        let palette = palette(rng);
        let glass = BlendTable::translucent(&palette, rng.range(0.0..1.0));
        for table in [glass, BlendTable::additive(&palette), BlendTable::multiply(&palette)] {
            for over in 0..=255 {
                sum.write_bytes(&Vec::from_iter((0..=255).map(|under| table.mix(over, under))));
            }
        }
    });
}

/// Noise of a few colors or of many, with some pixels clear or partly so.
fn image(rng: &mut Rng) -> Image {
    let size = (rng.range(1..40), rng.range(1..40));
    let mask = *rng.pick(&[0xff, 0xc0]).unwrap();
    let mut bytes = Vec::new();
    for _ in 0..size.0 * size.1 {
        let Rgb { r, g, b } = rgb(rng);
        let alpha = if rng.chance(0.2) { rng.range(0..=255) } else { 255 };
        bytes.extend([r & mask, g & mask, b & mask, alpha]);
    }
    Image::from_rgba(size, bytes).unwrap()
}

#[test]
fn mapped_images() {
    check("mapped_images", 30, |rng, sum| {
        let (image, other) = (image(rng), image(rng).with_transparent_color(Rgb::BLACK));
        let dither = *rng.pick(&[Dither::None, Dither::Ordered, Dither::Diffusion]).unwrap();
        let mut palette = palette(rng);
        write_debug(sum, palette.fit_images([&image, &other], 64..=rng.range(64..=255)));
        write_palette(sum, &palette);
        write_palette(sum, &Palette::from_images([&image, &other]));

        let options = PaletteMapOptions::new().dither(dither).entries(rng.range(0..99)..=200);
        for mapped in [other.map_to(&palette), image.map_to_with(&palette, options)] {
            let sprite: Sprite = mapped.to_sprite();
            write_debug(sum, (digest(sprite.surface()), sprite.key()));
        }
        let sprite: Sprite<Rgb565> = image.dither_to_rgb565(dither).to_sprite();
        write_debug(sum, (digest(sprite.surface()), sprite.key().map(|key| key.0)));
    });
}
