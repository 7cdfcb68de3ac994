use t3d_core::{ErrorKind, Image, Palette, Rgb565, Sprite, Surface};

#[test]
fn eight_bit_surfaces_come_back_with_their_indices_and_palette() {
    let folder = tempfile::tempdir().unwrap();
    let (path, palette) =
        (folder.path().join("picture"), Palette::default().faded((9, 99, 0), 0.5));
    // Each width pads a BMP row differently.
    for (width, save) in (85..89).flat_map(|width| [(width, true), (width, false)]) {
        let surface = Surface::from_fn((width, 4), |x, y| (x + y * width) as u8);
        if save { surface.save_png(&path, &palette) } else { surface.save_bmp(&path, &palette) }
            .unwrap();
        let image = Image::load(&path).unwrap();
        assert_eq!(
            (Sprite::from(&image), image.palette()),
            (Sprite::opaque(&surface), palette.clone())
        );
    }
}

#[test]
fn every_sixteen_bit_color_comes_back() {
    let surface = Surface::from_fn((257, 256), |x, y| Rgb565((x + y * 257) as u16));
    for file in [surface.to_png(&Palette::default()), surface.to_bmp(&Palette::default())] {
        assert!(Image::from_bytes(&file.unwrap()).unwrap().to_sprite() == Sprite::opaque(&surface));
    }
}

#[test]
fn a_sprite_keeps_its_key() {
    let reload = |png: Result<Vec<u8>, _>| Image::from_bytes(&png.unwrap()).unwrap();
    let sprite = Sprite::keyed(&Surface::from_text("1.3").unwrap(), 3);
    assert_eq!(Sprite::from(&reload(sprite.to_png(&Palette::default()))), sprite);
    let deep =
        Sprite::keyed(&Surface::from_fn((2, 1), |x, _| Rgb565(0x1234 + x as u16)), Rgb565(0x1235));
    let reloaded = reload(deep.to_png(&Palette::default())).to_sprite();
    assert_eq!(crate::drawn(&reloaded, Rgb565(7)), [Rgb565(0x1234), Rgb565(7)]);
}

#[test]
fn an_empty_surface_is_refused_by_name() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("empty.bmp");
    let error = Surface::new((0, 5)).save_bmp(&path, &Palette::default()).unwrap_err();
    assert_eq!(
        (error.kind(), error.path(), path.exists()),
        (ErrorKind::Invalid, Some(&*path), false)
    );
}
