//! The ground of the whole world as a surface, so that the race does not depend on what is drawn.

use t3d_core::{Point, Surface, Vec2};

use super::Track;
use super::tile::{ROAD_HALF_WIDTH, TILE_SIZE, Tile};

const GRASS: u8 = 0;
const ROAD: u8 = 1;
/// The side of the square that a probe scans, in pixels.
const PROBE_SIZE: i32 = 8;

/// Road and grass, a pixel each.
#[derive(Debug)]
pub struct Terrain {
    ground: Surface,
}

impl Terrain {
    pub fn new(track: &Track) -> Terrain {
        let tiles = Tile::ALL.map(|tile| tile.is_road().then(|| ground_of(tile)));
        let mut ground = Surface::filled(track.world_size(), GRASS);
        for (cell, tile) in track.cells() {
            if let Some(tile) = &tiles[tile as usize] {
                ground.blit(tile, (cell.x * TILE_SIZE, cell.y * TILE_SIZE));
            }
        }
        Terrain { ground }
    }

    pub fn size(&self) -> Vec2 {
        Vec2::new(self.ground.width() as f32, self.ground.height() as f32)
    }

    /// Whether a probe centered on `at` touches grass.
    ///
    /// Beyond the world `color_scan` reads the border, which is all grass, so the edge counts too.
    pub fn is_grass(&self, at: Vec2) -> bool {
        let Point { x, y } = at.into();
        let half = PROBE_SIZE / 2;
        self.ground.color_scan((x - half, y - half), (x + half - 1, y + half - 1), GRASS..=GRASS)
    }
}

fn ground_of(tile: Tile) -> Surface {
    Surface::from_fn((TILE_SIZE, TILE_SIZE), |x, y| {
        let offset = tile.road_offset(Vec2::new(x as f32 + 0.5, y as f32 + 0.5));
        if offset.is_some_and(|offset| offset.abs() <= ROAD_HALF_WIDTH) { ROAD } else { GRASS }
    })
}
