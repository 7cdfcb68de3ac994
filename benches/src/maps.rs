//! Tile maps, and the same screens as lists of blits for the peers, which have no maps.

use t3d_core::{
    BlitOptions, Pixel, Point, Rgb565, Rng, Sheet, Sprite, Surface, Tile, TileLayer, TileMap,
};

use crate::scene::{self, Blits, SCREEN};

const KINDS: usize = 64;
/// Odd amounts, so that no tile is aligned and every edge is clipped.
pub const CAMERAS: [Point; 4] =
    [Point::new(5, 3), Point::new(27, 45), Point::new(63, 11), Point::new(89, 71)];

/// A layer that covers the screen from each of the [`CAMERAS`].
#[derive(Debug)]
pub struct MapScene<P: Pixel = u8> {
    /// What t3d draws.
    pub map: TileMap<P>,
    /// What the peers draw, with each turned tile ready made.
    pub blits: Blits<P>,
}

/// The tile with each mix of the three flags, by the bits of `turn`.
fn turned(tile: Tile, turn: usize) -> Tile {
    tile.flip_x(turn & 1 != 0).flip_y(turn & 2 != 0).transpose(turn & 4 != 0)
}

impl MapScene {
    /// Tiles with no transparent pixel.
    pub fn opaque(side: i32) -> Self {
        Self::new(side, None, 1)
    }

    /// Tiles that are discs.
    pub fn keyed(side: i32) -> Self {
        Self::new(side, Some(0), 1)
    }

    /// Opaque tiles, each turned in any of the eight ways.
    pub fn turned(side: i32) -> Self {
        Self::new(side, None, 8)
    }

    fn new(side: i32, key: Option<u8>, turns: usize) -> Self {
        let disc = scene::disc(side);
        let mut images: Vec<Surface> = Vec::new();
        for seed in 0..KINDS {
            let mut picture = scene::noise((side, side), 1..=255, seed as u64);
            for (pixel, &shape) in picture.pixels_mut().iter_mut().zip(disc.pixels()) {
                *pixel = key.filter(|_| shape == 0).unwrap_or(*pixel);
            }
            images.push(picture);
        }
        for n in KINDS..KINDS * turns {
            let (tile, mut picture) = (turned(Tile::new(0), n / KINDS), Surface::new((side, side)));
            let flips = BlitOptions::new().flip_x(tile.is_flipped_x()).flip_y(tile.is_flipped_y());
            picture.blit_with(&images[n % KINDS], (0, 0), flips.transpose(tile.is_transposed()));
            images.push(picture);
        }

        let (mut rng, size) = (Rng::new(3), (800 / side, 640 / side));
        let cells: Vec<usize> = (0..size.0 * size.1).map(|_| rng.range(0..images.len())).collect();
        let image_at = |cell: Point| cells[(cell.y * size.0 + cell.x) as usize];
        let mut draws = Vec::new();
        for camera in CAMERAS {
            for y in camera.y / side..=(camera.y + SCREEN.1 - 1) / side {
                for x in camera.x / side..=(camera.x + SCREEN.0 - 1) / side {
                    draws.push((
                        image_at(Point::new(x, y)),
                        Point::new(x * side, y * side) - camera,
                    ));
                }
            }
        }
        let tile_at =
            |cell| Some(turned(Tile::new(image_at(cell) % KINDS), image_at(cell) / KINDS));
        let layer = TileLayer::from_fn("ground", size, tile_at).expect("the layer is small");
        MapScene::of(layer, Blits { images, key, flip: false, draws })
    }

    /// The same in 16 bits.
    pub fn to_565(&self) -> MapScene<Rgb565> {
        MapScene::of(self.map.layers()[0].clone(), self.blits.to_565())
    }
}

impl<P: Pixel> MapScene<P> {
    fn of(layer: TileLayer, blits: Blits<P>) -> Self {
        let tiles = blits.images[..KINDS].iter().map(|image| Sprite::new(image.clone(), blits.key));
        let sheet = Sheet::from_frames(tiles).expect("there are tiles");
        let map = TileMap::new(sheet, blits.images[0].size()).expect("the tiles are small");
        Self { map: map.with_layer(layer), blits }
    }
}
