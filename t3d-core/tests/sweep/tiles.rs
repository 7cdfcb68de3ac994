use proptest::prelude::*;
use t3d_core::sweep::Aabb;
use t3d_core::{Point, Rng, Sprite, Surface, Tile, TileLayer, TileMap};

use crate::boxes::any_box;
use crate::{config, is_well_formed, vector, wild_vector};

const ROCK: Tile = Tile::new(0);
const WATER: Tile = Tile::new(1);

fn grid() -> TileMap {
    TileMap::new(Sprite::opaque(&Surface::new((5, 3))), (5, 3)).unwrap()
}

fn scattered(seed: u64) -> TileLayer {
    let mut rng = Rng::new(seed);
    let tile = |_| rng.chance(0.3).then(|| if rng.chance(0.5) { ROCK } else { WATER });
    let mut layer = TileLayer::from_fn("level", (10, 14), tile).unwrap();
    layer.offset = Point::new(-22, -19);
    layer
}

#[test]
fn only_cells_along_the_path_and_before_the_hit_are_visited() {
    let layer = TileLayer::from_fn("sea", (500, 500), |_| Some(WATER)).unwrap();
    for (is_solid, most) in [(false, 2000), (true, 10)] {
        let mut visits = 0;
        let mover = Aabb::new((2600.0, 1560.0), (2.0, 2.0));
        let hit = mover.sweep_tiles((-5e6, -3e6), &grid(), &layer, |_| {
            visits += 1;
            is_solid
        });
        assert_eq!(hit.map(|(cell, _)| cell), is_solid.then_some(Point::new(499, 499)));
        assert!((1..=most).contains(&visits), "{visits}");
    }
}

#[test]
fn a_layer_with_no_columns_or_no_rows_is_not_searched() {
    // Searching it would take minutes.
    for size in [(0, i32::MAX), (i32::MAX, 0)].repeat(20) {
        let layer = TileLayer::from_fn("void", size, |_| Some(ROCK)).unwrap();
        let mover = Aabb::new((0.0, 0.0), (2.0, 2.0));
        assert_eq!(mover.sweep_tiles((1e10, 1e10), &grid(), &layer, |_| true), None);
    }
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn a_map_acts_as_the_boxes_of_its_solid_tiles(
        mover in any_box(), motion in vector(60), seed: u64,
    ) {
        let (map, layer) = (grid(), scattered(seed));
        let area = |cell| map.cell_rect(cell).translated(layer.offset);
        let rocks = layer.tiles().filter(|&(_, tile)| tile == ROCK).map(|(cell, _)| area(cell));

        let found = mover.sweep_tiles(motion, &map, &layer, |tile| tile == ROCK);
        let expected = mover.sweep_boxes(motion, rocks);
        prop_assert_eq!(found.map(|(_, hit)| hit.time), expected.map(|(_, hit)| hit.time));
        if let Some((cell, hit)) = found {
            prop_assert_eq!(layer.tile(cell), Some(ROCK));
            prop_assert_eq!(mover.sweep_box(motion, area(cell)), Some(hit));
        }
    }

    #[test]
    fn any_numbers_give_a_sound_hit_or_none(numbers in prop::array::uniform3(wild_vector())) {
        let [pos, size, motion] = numbers;
        let found = Aabb::new(pos, size).sweep_tiles(motion, &grid(), &scattered(1), |_| true);
        prop_assert!(found.is_none_or(|(_, hit)| is_well_formed(hit)));
    }
}
