//! Per-pixel alpha, from the file to the sprite and back.

use t3d_core::{Bob, Dither, Image, Palette, Pixel, Rgb, Rgb565, Sheet, Sprite};

use crate::write::{self, Bmp, CLEAR, GREEN};

const PIXELS: [[u8; 4]; 4] = [CLEAR, [255, 0, 0, 9], GREEN, [0, 0, 255, 200]];
const ALPHAS: [u8; 4] = [0, 9, 255, 200];

/// [`PIXELS`] in every format that has alpha.
fn images() -> Vec<Image> {
    let bgra: Vec<u8> = PIXELS.iter().flat_map(|&[r, g, b, a]| [b, g, r, a]).collect();
    let masks = &[0xFF_0000, 0xFF00, 0xFF, 0xFF00_0000];
    #[allow(unused_mut)]
    let mut files = vec![
        write::rgba_png(4, &PIXELS),
        write::indexed_png(4, &ALPHAS, &[0, 1, 2, 3]),
        Bmp { header_length: 124, compression: 3, masks, ..Bmp::new((4, 1), 32, &bgra) }.bytes(),
    ];
    #[cfg(feature = "aseprite")]
    {
        use write::aseprite::*;
        let cel = Cel::on(0).pixels((4, 1), PIXELS.as_flattened());
        files.push(file((4, 1), 32, &[(1, vec![layer(VISIBLE, IMAGE_LAYER, 0), cel])]));
    }
    files.iter().map(|bytes| Image::from_bytes(bytes).unwrap()).collect()
}

fn alphas<P: Pixel>(sprite: &Sprite<P>) -> Option<&[u8]> {
    Some(sprite.alpha()?.pixels())
}

/// What loading the sprite's PNG gives, with every clear pixel black.
fn saved<P: Pixel>(sprite: &Sprite<P>, palette: &Palette) -> Vec<[u8; 4]> {
    let rgba = Image::from_bytes(&sprite.to_png(palette).unwrap()).unwrap().to_rgba(0).unwrap();
    rgba.as_chunks()
        .0
        .iter()
        .map(|&pixel: &[u8; 4]| if pixel[3] == 0 { CLEAR } else { pixel })
        .collect()
}

#[test]
fn alpha_is_kept_only_when_asked() {
    for image in images() {
        assert_eq!(alphas(&Sprite::from(&image)), None);
        assert_eq!(alphas(&image.to_sprite::<Rgb565>()), None);
        assert_eq!(image.with_alpha().to_rgba(0), image.to_rgba(0));
        assert_eq!(image.with_alpha().with_alpha(), image.with_alpha());
    }
}

#[test]
fn faint_pixels_keep_their_color_and_alpha_at_both_depths() {
    for image in images().iter().map(Image::with_alpha) {
        let palette = image.palette();
        assert_eq!(saved(&Sprite::from(&image), &palette), PIXELS);
        assert_eq!(saved(&image.to_sprite::<Rgb565>(), &palette), PIXELS);
        assert_eq!(alphas(Bob::from(&image).sprite()), Some(&ALPHAS[..]));
        assert_eq!(alphas(&Sheet::grid(&image, (2, 1)).unwrap().frames()[1]), Some(&ALPHAS[2..]));
    }
}

#[test]
fn alpha_survives_mapping_and_dithering() {
    for mut image in images().iter().map(Image::with_alpha) {
        let dithered = image.dither_to_rgb565(Dither::Ordered);
        assert_eq!(saved(&dithered.to_sprite::<Rgb565>(), &Palette::default()), PIXELS);

        let mut other = Image::from_rgba((1, 1), vec![1, 2, 3, 255]).unwrap();
        let palette = Palette::share([&mut image, &mut other]);
        assert_eq!(saved(&Sprite::from(&image), &palette), PIXELS);
    }
}

#[test]
fn a_transparent_color_still_clears_pixels_with_alpha() {
    for image in images() {
        let keyed = image.with_alpha().with_transparent_color(Rgb::new(0, 0, 255));
        assert_eq!(alphas(&Sprite::from(&keyed)), Some(&[0, 9, 255, 0][..]));
        assert_eq!(keyed.to_rgba(0).unwrap()[15], 0);
    }
}
