use t3d_core::{Dither, ErrorKind, Image, Palette, PaletteMapOptions, Rgb, Rgb565, Sheet, Sprite};

use crate::drawn;
use crate::write::{self, BLACK, BLUE, CLEAR, GREEN, RED};

fn row(pixels: &[[u8; 4]]) -> Image {
    Image::from_rgba((pixels.len() as i32, 1), pixels.concat()).unwrap()
}

fn indexed(alphas: &[u8], indices: &[u8]) -> Image {
    Image::from_bytes(&write::indexed_png(indices.len() as u32, alphas, indices)).unwrap()
}

/// 65,536 colors, all different.
fn gradient() -> Image {
    let pixels = (0..=255)
        .flat_map(|y: u8| (0..=255).flat_map(move |x: u8| [x, y, 255 - x / 2 - y / 2, 255]));
    Image::from_rgba((256, 256), pixels.collect()).unwrap()
}

/// The root-mean-square difference of the colors, once each square of `blur` a side is averaged.
fn error(a: &Image, b: &Image, blur: usize) -> f64 {
    let width = a.width() as usize;
    let (a, b) = (a.to_rgba(0).unwrap(), b.to_rgba(0).unwrap());
    let mut squares = vec![0.0; a.len() / blur / blur];
    for (n, (&a, &b)) in a.iter().zip(&b).enumerate() {
        let (x, y) = (n / 4 % width / blur, n / 4 / width / blur);
        squares[(y * width / blur + x) * 4 + n % 4] +=
            (f64::from(a) - f64::from(b)) / (blur * blur) as f64;
    }
    (squares.iter().map(|difference| difference * difference).sum::<f64>()
        / (squares.len() / 4 * 3) as f64)
        .sqrt()
}

#[test]
fn an_rgba_png_draws_in_its_own_colors_with_its_transparency() {
    let file = write::rgba_png(4, &[[201, 7, 9, 255], [1, 2, 3, 127], BLACK, [9, 99, 199, 128]]);
    let image = Image::from_bytes(&file).unwrap();
    let (palette, sheet) = (image.palette(), Sheet::grid(&image, (4, 1)).unwrap());
    let shown: Vec<_> =
        drawn(&sheet.frames()[0], 15).into_iter().map(|index| palette[index]).collect();
    assert_eq!(shown, [Rgb::new(201, 7, 9), Rgb::WHITE, Rgb::BLACK, Rgb::new(9, 99, 199)]);
    assert_eq!(palette.colors()[..16], Palette::default().colors()[..16]);
}

#[test]
fn a_sprite_keeps_indices_and_keys_every_transparent_entry() {
    assert_eq!(drawn(&Sprite::from(&indexed(&[], &[0, 1, 2, 3])), 9), [0, 1, 2, 3]);
    assert_eq!(drawn(&Sprite::from(&indexed(&[255, 20, 0, 0], &[0, 1, 2, 3])), 9), [0, 9, 9, 9]);
    assert_eq!(drawn(&Sprite::from(&indexed(&[255, 20, 200], &[0, 1, 2, 3])), 9), [0, 9, 2, 3]);
}

#[test]
fn transparency_can_be_given_by_index_or_color() {
    let image = indexed(&[], &[0, 1, 2]);
    assert_eq!(drawn(&Sprite::from(&image.with_transparent_index(0)), 9), [9, 1, 2]);
    assert_eq!(drawn(&Sprite::from(&image.with_transparent_color((255, 0, 0))), 9), [0, 9, 2]);
    let true_color = row(&[BLACK, RED]).with_transparent_color(Rgb::BLACK);
    assert_eq!(drawn(&true_color.to_sprite(), Rgb565(7)), [Rgb565(7), Rgb565(0xF800)]);
}

#[test]
fn opaque_magenta_survives_beside_the_16_bit_key() {
    let magenta = [255, 0, 255, 255];
    assert_eq!(drawn(&row(&[magenta]).to_sprite(), Rgb565(7)), [Rgb565(0xF81F)]);
    assert_eq!(drawn(&row(&[magenta, CLEAR]).to_sprite(), Rgb565(7)), [Rgb565(0xF83F), Rgb565(7)]);
}

#[test]
fn mapping_keeps_to_the_allowed_entries_and_off_the_key() {
    let palette =
        Palette::from_colors([(0, 0, 0), (250, 0, 0), (9, 9, 9), (200, 0, 0), (0, 0, 255)]);
    let map = |pixels: &[_], options| {
        row(pixels).map_to_with(&palette, options).indices(0).unwrap().to_vec()
    };
    let few = PaletteMapOptions::new().entries(0..=4);
    assert_eq!(map(&[BLACK, RED], few.clone()), [0, 1]);
    assert_eq!(map(&[BLACK, RED, CLEAR], few.clone()), [2, 1, 0]);
    assert_eq!(map(&[BLACK, RED, CLEAR], few.transparent_index(1)), [0, 3, 1]);
    assert_eq!(map(&[BLACK, RED, BLUE], PaletteMapOptions::new().entries(2..=3)), [2, 3, 2]);
}

#[test]
fn mapping_an_indexed_image_to_its_own_palette_changes_nothing() {
    // 200 and 201 are past the file's palette, so both are black, as 0 is.
    let image = indexed(&[255, 255, 0], &[0, 1, 2, 200, 201]);
    let mapped = image.map_to(&image.palette());
    assert_eq!((mapped.indices(0), mapped.transparent_index()), (image.indices(0), Some(2)));
}

#[test]
fn images_share_a_palette_without_losing_colors() {
    let images = [row(&[[1, 2, 3, 255], CLEAR, [250, 9, 77, 255]]), indexed(&[], &[1, 2, 3])];
    let palette = Palette::from_images(&images);
    for image in &images {
        assert_eq!(image.map_to(&palette).to_rgba(0), image.to_rgba(0));
    }
    let twins = [indexed(&[], &[1]), indexed(&[0], &[2])];
    assert_eq!(Palette::from_images(&twins), twins[0].palette());
}

#[test]
fn fitting_takes_only_the_entries_it_needs() {
    let mut palette = Palette::default();
    assert_eq!(palette.fit_images([&row(&[GREEN, BLUE, CLEAR, GREEN])], 250..=255), 2);
    let mut expected = Palette::default();
    (expected[250], expected[251]) = (Rgb::new(0, 0, 255), Rgb::new(0, 255, 0));
    assert_eq!(palette, expected);
}

#[test]
fn quantizing_finds_the_middle_of_each_cluster() {
    let grays = [10, 12, 14, 100, 104, 250, 250, 250, 254].map(|level| [level, level, level, 255]);
    let mut palette = Palette::default();
    palette.fit_images([&row(&grays)], 1..=3);
    assert_eq!([1, 2, 3].map(|index| palette[index].g), [12, 102, 251]);
}

#[test]
fn quantizing_a_gradient_is_close_and_repeatable() {
    // An even grid of 240 colors would be off by 4.4.
    let image = gradient();
    assert!(error(&image, &image.map_to(&image.palette()), 1) < 4.6);
    assert_eq!(image.palette(), gradient().palette());
}

#[test]
fn dithering_keeps_the_average_color() {
    let corners = (0..8).map(|bits: u8| [bits & 1, bits >> 1 & 1, bits >> 2].map(|bit| bit * 255));
    let (image, palette) = (gradient(), Palette::from_colors(corners));
    let blurred = |dither| {
        error(&image, &image.map_to_with(&palette, PaletteMapOptions::new().dither(dither)), 8)
    };
    assert!(blurred(Dither::None) > 70.0);
    assert!(blurred(Dither::Diffusion) < 6.0, "off by {}", blurred(Dither::Diffusion));

    // Sixteen pixels can mix any flat color to within half a step of 255 / 16.
    for level in 0..=255 {
        let flat =
            Image::from_rgba((4, 4), [level, 255 - level, level / 3, 255].repeat(16)).unwrap();
        let ordered = flat.map_to_with(&palette, PaletteMapOptions::new().dither(Dither::Ordered));
        assert!(error(&flat, &ordered, 4) <= 8.0, "level {level}");
    }
}

#[test]
fn dithering_leaves_exact_colors_and_transparency_alone() {
    let image = row(&[RED, CLEAR, GREEN, GREEN, CLEAR, BLUE]);
    for dither in [Dither::None, Dither::Ordered, Dither::Diffusion] {
        let mapped = image.map_to_with(&image.palette(), PaletteMapOptions::new().dither(dither));
        assert_eq!(mapped.to_rgba(0), image.to_rgba(0));
        assert_eq!(image.dither_to_rgb565(dither), image);
    }
}

#[test]
fn dithering_to_16_bits_hides_the_bands() {
    let image = Image::from_rgba((16, 16), [100, 103, 20, 255].repeat(256)).unwrap();
    assert!(error(&image, &image.dither_to_rgb565(Dither::None), 16) > 2.0);
    for dither in [Dither::Ordered, Dither::Diffusion] {
        let dithered = image.dither_to_rgb565(dither);
        assert!(error(&image, &dithered, 16) < 0.5);
        let shown = drawn(&dithered.to_sprite(), Rgb565(0)).into_iter().map(Rgb::from);
        assert_eq!(
            shown.flat_map(|Rgb { r, g, b }| [r, g, b, 255]).collect::<Vec<_>>(),
            dithered.to_rgba(0).unwrap()
        );
    }
}

#[test]
fn rgba_bytes_must_fit_their_size() {
    for size in [(1, 2), (0, 0), (-1, -1), (i32::MAX, i32::MAX)] {
        assert_eq!(Image::from_rgba(size, RED.to_vec()).unwrap_err().kind(), ErrorKind::Invalid);
    }
}
