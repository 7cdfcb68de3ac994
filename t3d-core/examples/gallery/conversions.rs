//! A true-color picture, and each way to reduce its colors.

use t3d_core::Error;
use t3d_core::prelude::*;

use crate::layout::PANEL;
use crate::pictures::ridge;

/// One true-color picture, reduced in each way.
pub(crate) struct Conversions {
    pub(crate) indexed: [(Sprite, Palette); 6],
    pub(crate) banded: Sprite<Rgb565>,
    pub(crate) dithered: Sprite<Rgb565>,
}

impl Conversions {
    pub(crate) fn new() -> Result<Self, Error> {
        let pixels = (0..PANEL.1).flat_map(|y| (0..PANEL.0).map(move |x| sunset(x, y)));
        let image =
            Image::from_rgba(PANEL, pixels.flat_map(|Rgb { r, g, b }| [r, g, b, 255]).collect())?;
        let mut eight = Palette::default();
        eight.fit_images([&image], 0..=7);
        let mapped = |palette: &Palette, last: u8, dither| {
            let options = PaletteMapOptions::new().entries(0..=last).dither(dither);
            (Sprite::from(&image.map_to_with(palette, options)), palette.clone())
        };
        Ok(Self {
            indexed: [
                mapped(&Palette::default(), 255, Dither::None),
                mapped(&Palette::default(), 255, Dither::Ordered),
                mapped(&Palette::default(), 255, Dither::Diffusion),
                mapped(&eight, 7, Dither::None),
                mapped(&eight, 7, Dither::Diffusion),
                (Sprite::from(&image), image.palette()),
            ],
            banded: image.to_sprite(),
            dithered: image.dither_to_rgb565(Dither::Diffusion).to_sprite(),
        })
    }
}

/// Mountains at dusk, mirrored in a lake.
fn sunset(x: i32, y: i32) -> Rgb {
    const SHORE: i32 = 76;
    if y > SHORE {
        let ripple = math::sin(y as f32 * 1.3) * (y - SHORE) as f32 / 9.0;
        return sunset(x + ripple as i32, SHORE - (y - SHORE) * 3 / 2)
            .lerp((10, 40, 80), 0.2 + (y - SHORE) as f32 / 90.0);
    }
    let depth = y as f32 / SHORE as f32;
    let sky = Rgb::new(24, 30, 96)
        .lerp((214, 72, 128), depth * 1.9)
        .lerp((255, 196, 96), depth * 2.2 - 1.0);
    let from_sun = Vec2::new(x as f32, y as f32).distance(Vec2::new(92.0, 44.0));
    let sky = sky
        .lerp((255, 214, 140), 0.8 * math::exp(-from_sun / 20.0))
        .lerp((255, 250, 222), 11.0 - from_sun);
    let ranges = [(60.0, 14.0, Rgb::new(124, 62, 122)), (70.0, 9.0, Rgb::new(44, 30, 76))];
    let mut color = sky;
    for (base, height, rock) in ranges {
        let hazy_rock = rock.lerp((240, 140, 120), depth * 1.2 - 0.9);
        let below_ridge = y as f32 - base - ridge(x, 170, base) * height;
        color = color.lerp(hazy_rock, below_ridge);
    }
    color
}
