//! Tile maps built in code.

use t3d_core::{Animation, BlitOptions, Rng, Sheet, Surface, Tile, TileLayer, TileMap};

use crate::blits::any_options;
use crate::random::{Depth, place, sprite};

crate::at_both_depths!(tile_maps, tile_layers, tile_layers_with_options);

const TILE_COUNT: usize = 7;

fn tile(rng: &mut Rng, turn_chance: f32) -> Tile {
    // One index is past the last tile.
    let tile = Tile::new(rng.range(0..=TILE_COUNT));
    let [x, y, transpose] = [(); 3].map(|()| rng.chance(turn_chance));
    tile.flip_x(x).flip_y(y).transpose(transpose)
}

fn layer(rng: &mut Rng) -> TileLayer {
    let (fullness, turn_chance) = (rng.range(0.2..2.0), *rng.pick(&[0.0, 0.3]).unwrap());
    let size = (rng.range(1..60), rng.range(1..40));
    let mut layer =
        TileLayer::from_fn("", size, |_| rng.chance(fullness).then(|| tile(rng, turn_chance)))
            .unwrap();
    (layer.repeat_x, layer.repeat_y) = (rng.chance(0.7), rng.chance(0.7));
    layer.visible = rng.chance(0.9);
    layer.offset = (rng.range(-200..20), rng.range(-200..20)).into();
    if rng.chance(0.3) {
        layer.parallax = (rng.range(-0.5..2.0), rng.range(0.0..1.0)).into();
    }
    layer
}

/// Its tiles fit their cells or not, and are opaque, keyed or some of each.
pub(crate) fn map<P: Depth>(rng: &mut Rng) -> TileMap<P> {
    let side = *rng.pick(&[1, 4, 8, 8, 8, 12, 16, 16, 16, 24, 32, 33, 64, 70]).unwrap();
    let cell = (side, if rng.chance(0.8) { side } else { rng.range(1..30) });
    let (is_ragged, is_opaque) = (rng.chance(0.2), rng.chance(0.4));
    let mut picture = || {
        let size =
            if is_ragged && rng.chance(0.4) { (rng.range(1..40), rng.range(1..40)) } else { cell };
        let sprite = sprite(rng, size);
        if is_opaque { t3d_core::Sprite::opaque(sprite.surface()) } else { sprite }
    };
    let sheet = Sheet::from_frames((0..TILE_COUNT).map(|_| picture())).unwrap();
    let mut map = TileMap::new(&sheet, cell).unwrap();
    for _ in 0..rng.range(1..3) {
        map = map.with_layer(layer(rng));
    }
    if rng.chance(0.5) {
        let frames = Animation::timed(&sheet, [(3, 2), (0, 1), (5, 3)]).unwrap();
        map.set_tile_animation(Tile::new(rng.range(0..TILE_COUNT)), &frames);
    }
    (0..rng.range(0..20)).for_each(|_| map.animate());
    map
}

fn tile_maps<P: Depth>(rng: &mut Rng, screen: &mut Surface<P>) {
    let map = map(rng);
    map.draw(screen);
    map.draw_tile(screen, tile(rng, 0.5), place(rng, screen));
}

fn tile_layers<P: Depth>(rng: &mut Rng, screen: &mut Surface<P>) {
    map(rng).draw_layer(screen, &layer(rng));
}

fn tile_layers_with_options<P: Depth>(rng: &mut Rng, screen: &mut Surface<P>) {
    let map = map(rng);
    let options = match rng.range(0..8) {
        0 if map.tile_size().0 > 4 => any_options(rng, map.sprite(Tile::new(0)).unwrap()),
        1 => BlitOptions::default().opaque(),
        _ => P::recolored(BlitOptions::default(), rng),
    };
    map.draw_layer_with(screen, &layer(rng), options);
}
