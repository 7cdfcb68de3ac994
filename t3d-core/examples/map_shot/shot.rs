//! The picture of a whole map.

use t3d_core::{Error, Pixel, Rgb, Surface, TmxMap, Vec2};

/// Used in place of the map's own background, so that pictures can be compared.
pub(crate) const BACKGROUND: Rgb = Rgb::from_hex(0x406080);

/// The map's declared size, or an infinite map's chunks, as Tiled exports it.
pub(crate) fn draw<P: Pixel>(level: &TmxMap, background: P) -> Result<Surface<P>, Error> {
    let mut map = level.to_tile_map(60);
    // An exported picture has no camera, so it has no parallax.
    let no_parallax = Vec2::new(1.0, 1.0);
    map.layers_mut().iter_mut().for_each(|layer| layer.parallax = no_parallax);
    map.object_layers_mut().iter_mut().for_each(|layer| layer.parallax = no_parallax);

    let bounds = map.scene_bounds();
    let mut picture = Surface::try_filled(bounds.size(), background)?;
    picture.set_camera(bounds.top_left());
    map.draw_scene(&mut picture);
    Ok(picture)
}
