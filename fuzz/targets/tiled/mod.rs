//! What the `tmx` and `tmj` targets share.

use std::sync::LazyLock;

use t3d_core::{Image, Palette, Pixel, Rgb565, Sprite, Surface, TmxMap};

/// 6x4 pixels, some of them transparent.
static PNG: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let pixels = Surface::from_text("123456\n7.9.12\n345678\n9.1.23").unwrap();
    let png = Sprite::keyed(&pixels, 0).to_png(&Palette::default()).unwrap();
    assert!(Image::from_bytes(&png).is_ok());
    png
});

/// Loads and draws a map. Form feeds part it from the files `set` and `template`, which it may name.
pub fn exercise(bytes: &[u8]) {
    let mut parts = bytes.split(|&byte| byte == 0x0C);
    let [map, set, template] = [(); 3].map(|()| parts.next().unwrap_or_default());
    let files = [("set", set), ("template", template), ("t.png", &PNG)];
    if let Ok(level) = TmxMap::from_bytes(map, &files) {
        if bytes.len().is_multiple_of(8) { draw::<u8>(&level) } else { draw::<Rgb565>(&level) }
    }
}

fn draw<P: Pixel>(level: &TmxMap) {
    let map = level.to_tile_map::<P>(60);
    let mut screen = Surface::filled((12, 12), P::default());
    screen.set_camera(map.scene_bounds().top_left());
    map.draw_scene(&mut screen);
    screen.set_camera(map.bounds().center());
    map.draw(&mut screen);
    for layer in map.layers() {
        map.tile_at(layer, map.layer_cell_rect(layer, map.cell_at((5, -3))).center());
    }
}
