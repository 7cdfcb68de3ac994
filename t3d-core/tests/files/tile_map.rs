use proptest::prelude::*;
use t3d_core::{
    Animation, BlitOptions, ErrorKind, Point, Rect, Remap, Sheet, Sprite, Surface, Tile, TileLayer,
    TileMap, Vec2,
};

fn sprite(text: &str) -> Sprite {
    Sprite::keyed(&Surface::from_text(text).unwrap(), 0)
}

/// Letters from `a` are tile indices.
fn layer(name: &str, rows: &str) -> TileLayer {
    TileLayer::from_rows(name, rows.lines(), |c| {
        ('a'..='z').position(|letter| letter == c).map(Tile::new)
    })
    .unwrap()
}

/// Cells of 2x2. Tiles 2 and 3 are larger than that.
fn map() -> TileMap {
    let tiles = ["12\n34", "5.\n.5", "6\n6\n6\n6\n6", "7777\n8888\n9999"].map(sprite);
    TileMap::new(Sheet::from_frames(tiles).unwrap(), (2, 2)).unwrap()
}

pub(crate) fn picture(map: &TileMap, size: (i32, i32), camera: (i32, i32)) -> String {
    let mut screen = Surface::new(size);
    screen.set_camera(camera);
    map.draw(&mut screen);
    assert_eq!(screen.camera(), camera.into());
    screen.to_text()
}

#[test]
fn layers_draw_bottom_first_unless_hidden() {
    let mut map = map().with_layer(layer("ground", "aaz")).with_layer(layer("top", " bb"));
    assert_eq!(picture(&map, (6, 2), (0, 0)), "12525.\n3435.5\n");
    map.layer_mut("top").unwrap().visible = false;
    assert_eq!(picture(&map, (6, 2), (0, 0)), "1212..\n3434..\n");
    assert_eq!(
        map.layer("sky").unwrap_err().to_string(),
        r#"the map has no tile layer "sky"; it has ["ground", "top"]"#
    );
}

#[test]
fn a_tile_transposes_and_then_flips() {
    let turned = |Point { x, .. }| {
        Some(Tile::new(0).flip_x(x & 1 != 0).flip_y(x & 2 != 0).transpose(x & 4 != 0))
    };
    let map = map().with_layer(TileLayer::from_fn("", (8, 1), turned).unwrap());
    assert_eq!(picture(&map, (16, 2), (0, 0)), "1221344313312442\n3443122124421331\n");
}

#[test]
fn a_large_tile_shows_though_its_cell_is_out_of_view() {
    let map = map().with_layer(layer("", "\n\nd c"));
    assert_eq!(picture(&map, (3, 4), (2, 0)), "...\n..6\n..6\n776\n");
}

#[test]
fn a_layer_can_lag_behind_the_camera_and_repeat() {
    let mut sky = layer("sky", "ab");
    (sky.parallax, sky.repeat_x, sky.offset) = (Vec2::new(0.5, 0.0), true, Point::new(0, 1));
    assert_eq!(
        picture(&map().with_layer(sky), (7, 4), (-4002, 77)),
        ".......\n.125.12\n534.534\n.......\n"
    );
}

#[test]
fn a_layer_draws_through_blit_options() {
    let (mut screen, brighter) =
        (Surface::new((2, 2)), Remap::from_fn(|index| index.wrapping_add(1)));
    map().draw_layer_with(&mut screen, &layer("", "a"), BlitOptions::new().remap(&brighter));
    assert_eq!(screen.to_text(), "23\n45\n");
}

#[test]
fn animated_tiles_step_with_the_map() {
    let mut map = map().with_layer(layer("", "a"));
    let sheet = Sheet::grid(sprite("12"), (1, 1)).unwrap();
    map.set_tile_animation(Tile::new(0), &Animation::timed(&sheet, [(1, 2), (0, 1)]).unwrap());
    for expected in ["5\n", "5\n", "1\n", "5\n"] {
        assert_eq!(picture(&map, (1, 1), (0, 0)), expected);
        map.animate();
    }
}

#[test]
fn cells_are_found_and_changed_without_touching_clones() {
    let original = map().with_layer(layer("walls", "a\nabb"));
    assert_eq!(original.bounds(), Rect::new(0, 0, 6, 4));
    assert_eq!(
        (original.cell_at((-1, 5)), original.cell_rect((-1, 2))),
        (Point::new(-1, 2), Rect::new(-2, 4, 2, 2))
    );

    let mut changed = original.clone();
    let walls = changed.layer_mut("walls").unwrap();
    for (cell, tile) in
        [((0, 0), None), ((1, 1), None), ((2, 1), Some(Tile::new(3))), ((3, 0), Some(Tile::new(3)))]
    {
        walls.set_tile(cell, tile);
    }
    let tiles: Vec<_> = walls.tiles().map(|(cell, tile)| (cell.x, cell.y, tile.index())).collect();
    assert_eq!(tiles, [(0, 1, 0), (2, 1, 3)]);
    assert_eq!(original.layers()[0].tiles().count(), 4);
}

#[test]
fn impossible_sizes_are_errors() {
    let kind = |size| TileLayer::from_fn("", size, |_| None).unwrap_err().kind();
    assert_eq!(
        [(-1, 1), (4097, 4096), (i32::MAX, i32::MAX)].map(kind),
        [ErrorKind::Invalid, ErrorKind::TooLarge, ErrorKind::TooLarge]
    );
    assert!(TileMap::new(sprite("1"), (0, 1)).is_err());
}

#[test]
fn drawing_allocates_nothing() {
    let tile = |Point { x, y }| {
        Some(Tile::new((x + y) as usize % 4).flip_x(x % 3 == 0).transpose(y % 3 == 0))
    };
    let map = map().with_layer(TileLayer::from_fn("", (99, 99), tile).unwrap());
    let mut screen = Surface::new((40, 30));
    assert_eq!(allocation_counter::measure(|| map.draw(&mut screen)).count_total, 0);
}

fn coordinate() -> impl Strategy<Value = i32> {
    prop_oneof![4 => -12..12, 1 => any::<i32>(), 1 => Just(i32::MIN), 1 => Just(i32::MAX)]
}

proptest! {
    #![proptest_config(crate::damage::seeded(512))]

    #[test]
    fn drawing_what_is_in_view_equals_drawing_every_tile(
        cells in prop::collection::vec(0..40usize, 30),
        camera in (-12..12, -12..12),
        offset in (-5..5, -5..5),
        clip in (-2..8, -2..8, 0..12, 0..12),
    ) {
        let turned = |n: usize| Tile::new(n / 8).flip_x(n & 1 != 0).flip_y(n & 2 != 0).transpose(n & 4 != 0);
        let mut layer = TileLayer::from_fn("", (6, 5), |cell| Some(turned(cells[(cell.y * 6 + cell.x) as usize]))).unwrap();
        layer.offset = offset.into();
        let (map, mut screen) = (map(), Surface::new((9, 9)));
        screen.set_camera(camera);
        screen.set_clip(clip);

        let mut expected = screen.clone();
        for (cell, tile) in layer.tiles() {
            let (width, height) = map.sprite(tile).map_or((0, 0), Sprite::size);
            let (rect, height) = (map.cell_rect(cell).translated(offset), if tile.is_transposed() { width } else { height });
            map.draw_tile(&mut expected, tile, (rect.x, rect.bottom() - height));
        }
        map.draw_layer(&mut screen, &layer);
        prop_assert_eq!(screen, expected);
    }

    #[test]
    fn a_repeating_layer_fills_just_the_clip_from_anywhere(
        camera in (coordinate(), coordinate()),
        offset in (coordinate(), coordinate()),
        parallax in any::<u32>().prop_map(f32::from_bits),
    ) {
        let mut layer = layer("", "aa\naa\naa");
        (layer.offset, layer.parallax) = (offset.into(), Vec2::new(parallax, 1.0));
        (layer.repeat_x, layer.repeat_y) = (true, true);
        let (mut screen, clip) = (Surface::new((8, 8)), Rect::new(1, 2, 5, 3));
        screen.set_camera(camera);
        screen.set_clip(clip);
        map().draw_layer(&mut screen, &layer);
        prop_assert!((0..64).map(|n| (n % 8, n / 8)).all(|at| (screen.pixel(at) != Some(0)) == clip.contains(at)));
    }
}
