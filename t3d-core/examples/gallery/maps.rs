//! Tile maps, built by code.

use t3d_core::Error;
use t3d_core::prelude::*;

use crate::colors::{BLUE, BROWN, CYAN, GREEN, INDIGO, LIME, PINK, TEAL, VIOLET, WHITE, YELLOW};
use crate::pictures::ridge;

/// Tile indices of the island map. The four water frames come first.
const SHORE: usize = 4;
const MEADOW: usize = SHORE + 16;
const TREE: usize = MEADOW + 1;

pub(crate) struct Maps {
    pub(crate) island: TileMap,
    pub(crate) pipes: TileMap,
    pub(crate) ranges: TileMap,
}

impl Maps {
    pub(crate) fn new() -> Result<Self, Error> {
        Ok(Self { island: island_map()?, pipes: pipe_map()?, ranges: range_map()? })
    }
}

fn tile(size: (i32, i32), paint: impl Fn(&mut Surface)) -> Sprite {
    let mut pixels = Surface::new(size);
    paint(&mut pixels);
    Sprite::keyed(&pixels, 0)
}

fn water(frame: i32) -> Sprite {
    tile((16, 16), |pixels| {
        pixels.clear(BLUE + 8);
        pixels.hline(2, 5, 3, BLUE + 10);
        pixels.hline(9, 13, 11, BLUE + 9);
        pixels.scroll(([0, 1, 2, 1][frame as usize], 0));
    })
}

/// Ground that reaches the corners whose bits are set: top left, top right, then the bottom two.
fn shore(corners: i32) -> Sprite {
    let pixels = Surface::from_fn((16, 16), |x, y| {
        let weights = [(15 - x) * (15 - y), x * (15 - y), (15 - x) * y, x * y];
        match (0..4).map(|n| (corners >> n & 1) * weights[n as usize]).sum::<i32>() {
            0..50 => 0,
            50..80 => CYAN + 10,
            80..95 => CYAN + 14,
            95..150 => YELLOW + 13,
            150..170 => GREEN + 6,
            _ if (x * 5 + y * y * 3) % 23 == 0 => LIME + 8,
            _ => GREEN + 8,
        }
    });
    Sprite::keyed(&pixels, 0)
}

fn island_map() -> Result<TileMap, Error> {
    let flowers = tile((16, 16), |pixels| {
        for (at, petals) in [((4, 5), WHITE), ((11, 8), PINK + 11), ((6, 12), WHITE)] {
            pixels.fill_circle(at, 1, petals);
            pixels.set_pixel(at, YELLOW + 8);
        }
    });
    let tree = tile((16, 28), |pixels| {
        pixels.fill_ellipse((8, 25), (6, 2), GREEN + 5);
        pixels.fill_rect((7, 18, 3, 8), BROWN + 4);
        for (top, half) in [(9, 7), (4, 6), (0, 4)] {
            pixels.fill_triangle(
                (8, top),
                (8 - half, top + half + 5),
                (8 + half, top + half + 5),
                TEAL + 3,
            );
            pixels.fill_triangle(
                (8, top),
                (9 - half, top + half + 3),
                (8, top + half + 4),
                TEAL + 5,
            );
        }
    });
    let sheet =
        Sheet::from_frames((0..4).map(water).chain((0..16).map(shore)).chain([flowers, tree]))?;

    let is_land = |x: i32, y: i32| ridge(x + y / 2, 31, 0.0) + ridge(y * 2 - x / 3, 37, 1.0) > -0.4;
    let corners = |Point { x, y }| {
        (0..4).map(|n| usize::from(is_land(x + n % 2, y + n / 2)) << n).sum::<usize>()
    };
    let mut rng = Rng::new(1);
    let land =
        TileLayer::from_fn("land", (512, 512), |cell| Some(Tile::new(SHORE + corners(cell))))?;
    let plants = TileLayer::from_fn("plants", (512, 512), |cell| {
        let plant = Tile::new(if rng.chance(0.6) { TREE } else { MEADOW });
        (land.tile(cell) == Some(Tile::new(SHORE + 15)) && rng.chance(0.5)).then_some(plant)
    })?;
    let mut sea = TileLayer::from_fn("sea", (1, 1), |_| Some(Tile::new(0)))?;
    (sea.repeat_x, sea.repeat_y) = (true, true);

    let mut map =
        TileMap::new(&sheet, (16, 16))?.with_layer(sea).with_layer(land).with_layer(plants);
    map.set_tile_animation(
        Tile::new(0),
        &Animation::timed(&sheet, (0..4).map(|frame| (frame, 14)))?,
    );
    Ok(map)
}

fn pipe_map() -> Result<TileMap, Error> {
    let bends = Surface::from_fn((16, 16), |x, y| {
        let [first, second] = [0.0, 16.0].map(|corner| {
            (Vec2::new(x as f32 + 0.5, y as f32 + 0.5).distance(Vec2::new(corner, corner)) - 8.0)
                .abs()
        });
        match first.min(second) {
            ..1.0 => PINK + 13,
            ..2.0 => PINK + 9,
            ..3.0 => PINK + 5,
            _ => INDIGO + 1,
        }
    });
    let mut rng = Rng::new(2);
    let turned = |_| {
        Some(
            Tile::new(0).flip_x(rng.chance(0.5)).flip_y(rng.chance(0.5)).transpose(rng.chance(0.5)),
        )
    };
    Ok(TileMap::new(Sprite::opaque(&bends), (16, 16))?.with_layer(TileLayer::from_fn(
        "pipes",
        (10, 7),
        turned,
    )?))
}

fn range_map() -> Result<TileMap, Error> {
    let ranges = [
        (56.0, 26.0, PINK + 11),
        (72.0, 22.0, VIOLET + 8),
        (88.0, 16.0, VIOLET + 4),
        (102.0, 9.0, INDIGO + 1),
    ];
    let pictures = ranges.map(|(base, height, color)| {
        tile((240, 112), |pixels| {
            (0..240).for_each(|x| {
                pixels.vline((base + ridge(x, 240, base) * height) as i32, 111, x, color)
            })
        })
    });
    let mut map = TileMap::new(Sheet::from_frames(pictures)?, (240, 112))?;
    for (index, parallax) in [0.125, 0.25, 0.5, 1.0].into_iter().enumerate() {
        let mut layer = TileLayer::from_fn("range", (1, 1), |_| Some(Tile::new(index)))?;
        layer.repeat_x = true;
        layer.parallax.x = parallax;
        map = map.with_layer(layer);
    }
    Ok(map)
}
