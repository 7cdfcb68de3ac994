use t3d_core::{Bob, Dither, Image, Palette, PaletteMapOptions, Rgb565};

/// Larger images are loaded but not converted, to keep the search quick.
const SMALL: usize = 1 << 12;

/// Loads an image and, if that works, uses it.
pub fn exercise(bytes: &[u8]) {
    let Ok(image) = Image::from_bytes(bytes) else { return };
    let pixel_count = image.width() as usize * image.height() as usize;
    if pixel_count * image.frame_count() > SMALL {
        return;
    }
    assert_eq!(image.to_rgba(image.frame_count() - 1).unwrap().len(), 4 * pixel_count);
    assert_eq!(Bob::from(&image.with_alpha()).size(), image.size());
    let _ = image.to_grid_sheet::<Rgb565>((4, 4), 60);
    for slice in image.slices(0).take(2) {
        let _ = image.with_origin_from(slice.name).map(|image| Bob::from(&image).bounds());
    }
    if pixel_count <= 16 {
        let options = PaletteMapOptions::new().dither(Dither::Diffusion);
        assert!(image.map_to_with(&Palette::default(), options).is_indexed());
    }
}
