//! Isometric, staggered and hexagonal grids.

use proptest::prelude::*;
use t3d_core::sweep::Aabb;
use t3d_core::{
    Orientation, Point, Rect, Sheet, Sprite, Stagger, Surface, Tile, TileLayer, TileMap,
};

use crate::tile_map::picture;

const STAGGERS: [Stagger; 4] =
    [Stagger::OddRows, Stagger::EvenRows, Stagger::OddColumns, Stagger::EvenColumns];

fn orientations(side: i32) -> impl Iterator<Item = Orientation> {
    let staggered = STAGGERS.map(Orientation::Staggered);
    let hexagonal = STAGGERS.map(|stagger| Orientation::Hexagonal(stagger, side));
    [Orientation::Orthogonal, Orientation::Isometric].into_iter().chain(staggered).chain(hexagonal)
}

/// Tile `n` is a box of the color `n + 1`.
fn map(orientation: Orientation, tile_size: (i32, i32)) -> TileMap {
    let tiles = (1..=9).map(|color| Sprite::opaque(&Surface::filled(tile_size, color)));
    let map = TileMap::new(Sheet::from_frames(tiles).unwrap(), tile_size).unwrap();
    map.with_orientation(orientation)
}

fn numbered_layer() -> TileLayer {
    TileLayer::from_fn("", (3, 3), |cell| Some(Tile::new((cell.x + 3 * cell.y) as usize))).unwrap()
}

/// Whether the center of a pixel is in the shape that fills `cell`, a box, or on its edge.
fn is_inside(orientation: Orientation, cell: Rect, at: Point) -> bool {
    let from_center = |at: i32, start: i32, side: i32| (2 * (at - start) + 1 - side).abs();
    let (x, y) = (from_center(at.x, cell.x, cell.w), from_center(at.y, cell.y, cell.h));
    let (x, y, w, h, side) = match orientation {
        Orientation::Orthogonal => (x, y, cell.w, cell.h, cell.h),
        Orientation::Hexagonal(Stagger::OddRows | Stagger::EvenRows, side) => {
            (x, y, cell.w, cell.h, side)
        }
        Orientation::Hexagonal(_, side) => (y, x, cell.h, cell.w, side),
        _ => (x, y, cell.w, cell.h, 0),
    };
    x <= w && y * w <= h * w - x * (h - side)
}

proptest! {
    #![proptest_config(crate::damage::seeded(200))]

    #[test]
    fn a_pixel_is_inside_the_cell_that_is_found_for_it(
        half in (4..20, 4..20), side in 0..8, at in (-300..300, -300..300), offset in (-50..50, -50..50),
    ) {
        let mut layer = numbered_layer();
        layer.offset = offset.into();
        for orientation in orientations(side) {
            let map = map(orientation, (2 * half.0, 2 * half.1));
            let cell = map.cell_at(at);
            prop_assert!(is_inside(orientation, map.cell_rect(cell), at.into()), "{orientation:?}");
            prop_assert_eq!(map.cell_at(map.cell_rect(cell).center()), cell);

            let moved = Point::from(at) + layer.offset;
            prop_assert_eq!(map.layer_cell_at(&layer, moved), cell);
            prop_assert_eq!(map.layer_cell_rect(&layer, cell), map.cell_rect(cell).translated(offset));
        }
    }

    #[test]
    fn any_numbers_are_safe(
        size in (1..40, 1..40), side: i32, at: (i32, i32), offset: (i32, i32), repeats: (bool, bool),
    ) {
        let mut layer = numbered_layer();
        (layer.offset, layer.repeat_x, layer.repeat_y) = (offset.into(), repeats.0, repeats.1);
        for orientation in orientations(side).chain(orientations(side % 50)) {
            let map = map(orientation, size).with_layer(layer.clone());
            map.layer_cell_rect(&layer, at);
            picture(&map, (4, 4), at);
            prop_assert!(repeats != (true, true) || map.tile_at(&layer, at).is_some());
        }
    }
}

#[test]
fn bounds_hold_every_cell_and_no_more() {
    for orientation in orientations(4) {
        let map = map(orientation, (12, 8)).with_layer(numbered_layer());
        let cells = map.layers()[0].tiles().map(|(cell, _)| map.cell_rect(cell));
        assert_eq!(Some(map.bounds()), cells.reduce(Rect::union), "{orientation:?}");
    }
}

#[test]
fn cells_are_drawn_back_to_front() {
    let draw = |orientation| {
        let map = map(orientation, (4, 2)).with_layer(numbered_layer());
        picture(&map, map.bounds().size(), map.bounds().top_left().into())
    };
    let isometric =
        "....1111....\n..44442222..\n777755553333\n778888666633\n..88999966..\n....9999....\n";
    assert_eq!(draw(Orientation::Isometric), isometric);
    let columns = "11113333\n11222233\n44446666\n44555566\n77779999\n77888899\n..8888..\n";
    assert_eq!(draw(Orientation::Staggered(Stagger::OddColumns)), columns);
}

#[test]
fn a_cell_alone_is_drawn_where_its_layer_draws_it() {
    let tree = Surface::from_fn((10, 21), |x, y| (1 + x + 10 * y) as u8);
    for orientation in orientations(4) {
        let map =
            TileMap::new(Sprite::opaque(&tree), (16, 8)).unwrap().with_orientation(orientation);
        for cell in [(0, 0), (1, 2), (2, 1)].map(Point::from) {
            let only = |place| (place == cell).then_some(Tile::new(0).flip_x(true));
            let mut layer = TileLayer::from_fn("", (3, 3), only).unwrap();
            (layer.offset, layer.parallax) = (Point::new(5, -3), (0.5, 1.0).into());
            layer.set_hex_turns(cell, cell.x as u8);
            let mut whole = Surface::new((90, 70));
            whole.set_camera((-41, -30));
            let mut alone = whole.clone();
            map.draw_layer(&mut whole, &layer);
            for place in [cell, Point::new(1, 1), Point::new(i32::MAX, i32::MIN)] {
                map.draw_cell(&mut alone, &layer, place);
            }
            assert!(whole.pixels().iter().any(|&pixel| pixel != 0));
            assert_eq!(
                (alone.pixels(), alone.camera()),
                (whole.pixels(), whole.camera()),
                "{orientation:?}"
            );
        }
    }
}

#[test]
fn a_layer_repeats_along_its_own_axes() {
    let mut layer =
        TileLayer::from_fn("", (2, 1), |cell| Some(Tile::new(cell.x as usize))).unwrap();
    layer.repeat_x = true;
    let map = map(Orientation::Isometric, (4, 2)).with_layer(layer);
    assert_eq!(picture(&map, (8, 3), (-400, -200)), "1111....\n112222..\n..221111\n");
}

#[test]
fn hex_turns_belong_to_a_cell() {
    let mut layer = numbered_layer();
    layer.set_hex_turns((1, 1), 9);
    layer.set_hex_turns((5, 5), 1);
    assert_eq!([(0, 0), (1, 1), (5, 5)].map(|cell| layer.hex_turns(cell)), [0, 3, 0]);
}

#[test]
fn sweeps_find_nothing_unless_the_map_is_orthogonal() {
    for orientation in orientations(2) {
        let (map, mover) = (map(orientation, (8, 8)), Aabb::new((2.0, -9.0), (1.0, 1.0)));
        let hit = mover.sweep_tiles((0.0, 50.0), &map, &numbered_layer(), |_| true);
        assert_eq!(hit.is_some(), orientation == Orientation::Orthogonal);
    }
}
