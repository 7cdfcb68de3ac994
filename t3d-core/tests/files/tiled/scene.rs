//! Drawing a map as Tiled shows it.

use std::path::Path;

use proptest::prelude::*;
use t3d_core::{
    ObjectShape, Palette, Point, Rect, Rgb, Rgb565, SceneLayer, Surface, Tile, TileLayer, TileMap,
    TmxMap, Vec2,
};

use super::{TILESET, compare, csv_layer, files, load, read, tmx};
use crate::tile_map::picture;
use crate::write;

pub(super) fn scene(map: &TileMap, size: (i32, i32), camera: (i32, i32)) -> String {
    let mut screen = Surface::new(size);
    screen.set_camera(camera);
    map.draw_scene(&mut screen);
    assert_eq!(screen.camera(), camera.into());
    screen.to_text()
}

fn maps_with_pictures() -> Vec<std::path::PathBuf> {
    compare::maps_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/files/tiled/pictures"))
}

/// Each picture is from Tiled 1.11: `tmxrasterizer --no-smoothing NAME.tmx NAME.expected.png`.
#[test]
fn maps_look_as_they_do_in_tiled() {
    let maps = maps_with_pictures();
    assert!(maps.len() > 10);
    let results = maps.iter().map(|map| (map, compare::percent_wrong(map, &[])));
    let failures: Vec<_> = results.filter(|&(_, wrong)| wrong > 2.0).collect();
    assert!(failures.is_empty(), "{failures:#?}");
}

#[test]
fn a_scene_allocates_nothing() {
    for path in maps_with_pictures() {
        let (map, mut screen) =
            (TileMap::from(&TmxMap::load(path).unwrap()), Surface::new((64, 64)));
        assert_eq!(allocation_counter::measure(|| map.draw_scene(&mut screen)).count_total, 0);
    }
}

proptest! {
    #![proptest_config(crate::damage::seeded(6))]

    #[test]
    fn a_view_is_a_part_of_the_whole_picture(x in -20..70, y in -20..70, w in 1..30, h in 1..30) {
        for path in maps_with_pictures() {
            let map = TmxMap::load(&path).unwrap().to_tile_map::<Rgb565>(60);
            let draw = |view: Rect| {
                let mut screen = Surface::filled(view.size(), Rgb565(0));
                screen.set_camera(view.top_left());
                map.draw_scene(&mut screen);
                screen
            };
            let expected = draw(Rect::new(-100, -100, 300, 300)).cut((x + 100, y + 100, w, h)).unwrap();
            prop_assert!(draw(Rect::new(x, y, w, h)) == expected, "{}", path.display());
        }
    }
}

const STACK: &str = r#"<objectgroup name="back"><object gid="1" x="0" y="2"/></objectgroup>
<layer name="ground" width="2" height="1" offsetx="1"><data encoding="csv">2,0</data></layer>
<objectgroup name="coins" class="loot" visible="0" opacity="1" parallaxy="1">
 <properties><property name="worth" type="int" value="5"/></properties>
 <object name="a" gid="1" x="2" y="2"/><object name="b" gid="1" x="4" y="2" visible="0"/>
</objectgroup>"#;

#[test]
fn object_layers_lie_among_tile_layers_and_only_a_scene_draws_them() {
    let map = load("", STACK).with_layer(TileLayer::from_fn("added", (0, 0), |_| None).unwrap());
    let names: Vec<_> = map.scene_layers().map(SceneLayer::name).collect();
    assert_eq!(names, ["back", "ground", "coins", "added"]);
    assert_eq!(scene(&map, (6, 2), (0, 0)), "155...\n35....\n");
    assert_eq!(picture(&map, (6, 2), (0, 0)), ".55...\n.5....\n");

    let coins = map.object_layer("coins").unwrap();
    assert_eq!((&*coins.class, coins.properties.int("worth")), ("loot", Some(5)));
    assert_eq!(map.layer_objects(coins), &map.objects()[1..]);
    assert_eq!(
        map.object_layer("ground").unwrap_err().to_string(),
        r#"the map has no object layer "ground"; it has ["back", "coins"]"#
    );
}

#[test]
fn a_sprite_can_go_between_any_two_layers() {
    let (map, mut screen) = (load("", STACK), Surface::new((4, 2)));
    for layer in map.scene_layers() {
        map.draw_scene_layer(&mut screen, layer);
        if layer.name() == "back" {
            screen.fill_rect((0, 0, 4, 1), 9);
        }
    }
    assert_eq!(screen.to_text(), "9559\n35..\n");
}

#[test]
fn showing_a_layer_leaves_hidden_the_objects_that_were() {
    let mut map = load("", STACK);
    map.set_object_layer_visible("coins", true).unwrap();
    assert_eq!(scene(&map, (6, 1), (0, 0)), "1512..\n");

    map.objects_mut()[1].visible = false;
    map.objects_mut()[2].visible = true;
    map.set_object_layer_visible("coins", false).unwrap();
    assert!(!map.objects()[2].visible && !map.object_layers()[1].is_visible());
    map.set_object_layer_visible("coins", true).unwrap();
    assert_eq!(scene(&map, (6, 1), (0, 0)), "155.12\n");
}

#[test]
fn one_object_draws_through_the_camera_even_if_hidden() {
    let (map, mut screen) = (load("", STACK), Surface::new((3, 1)));
    screen.set_camera((3, 1));
    map.draw_object(&mut screen, map.object("b").unwrap());
    assert_eq!(screen.to_text(), ".34\n");
}

#[test]
fn parallax_is_measured_from_the_center_of_the_view_to_the_parallax_origin() {
    let tiles =
        r#"<layer width="1" height="1" parallaxx="0.5"><data encoding="csv">1</data></layer>"#;
    let object = r#"<objectgroup parallaxx="0.5"><object gid="1" y="2"/></objectgroup>"#;
    for (origin, camera, expected) in [(0, -16, 16), (0, -6, 11), (20, 4, -4), (20, -12, 4)] {
        let attributes = format!(r#"parallaxoriginx="{origin}""#);
        let place = |text: String| text.find('1').map_or(-4, |x| x as i32);
        assert_eq!(place(picture(&load(&attributes, tiles), (32, 1), (camera, 0))), expected);
        assert_eq!(place(scene(&load(&attributes, object), (32, 1), (camera, 0))), expected);
    }
}

#[test]
fn parallax_that_is_set_in_code_is_measured_from_the_top_left() {
    let mut map = load(r#"parallaxoriginx="50""#, &csv_layer("1,0"));
    map.layers_mut()[0].parallax = Vec2::new(0.5, 1.0);
    assert_eq!(picture(&map, (32, 1), (-16, 0)).find('1'), Some(8));
}

#[test]
fn a_scene_is_as_large_as_the_map_says() {
    assert_eq!(load("", "").scene_bounds(), Rect::new(0, 0, 4, 2));
    assert_eq!(load(r#"infinite="1""#, super::CHUNKS).scene_bounds(), Rect::new(-32, -32, 128, 64));
}

/// A map of one 8x8 image layer of `color`, and one of red that is hidden.
fn flat(attributes: &str, color: [u8; 4]) -> TmxMap {
    let body = format!(
        r#"<imagelayer {attributes}><image source="a.png"/></imagelayer>
        <imagelayer visible="0"><image source="b.png"/></imagelayer>"#
    );
    let mut files = files(TILESET.as_bytes()).to_vec();
    files.push(("a.png", write::rgba_png(8, &[color; 64])));
    files.push(("b.png", write::rgba_png(1, &[write::RED])));
    read(tmx("", &body).as_bytes(), &files).unwrap()
}

#[test]
fn only_a_scene_has_alpha_opacity_and_tint() {
    let level = flat(r##"opacity="0.5" tintcolor="#ff00ff""##, [255, 255, 255, 128]);
    let (map, mut screen) = (level.to_tile_map(60), Surface::filled((1, 1), Rgb565(0)));
    map.draw_scene(&mut screen);
    let Rgb { r, g, b } = screen.pixels()[0].into();
    assert!(r.abs_diff(64) <= 8 && g == 0 && b == r, "{r} {g} {b}");
    map.draw(&mut screen);
    assert_eq!(screen.pixels(), [Rgb565(0xFFFF)]);
}

#[test]
fn an_8_bit_scene_is_dithered_and_tinted_through_its_palette() {
    let count = |level: &TmxMap, color: Rgb| {
        let (mut screen, palette) = (Surface::filled((8, 8), 1), level.palette());
        TileMap::from(level).draw_scene(&mut screen);
        screen.pixels().iter().filter(|&&index| palette[index] == color).count()
    };
    let faint = flat("", [255, 255, 255, 64]);
    assert_eq!(count(&faint, Rgb::WHITE), 16);
    assert_eq!(count(&faint.map_to(&Palette::default()), Rgb::WHITE), 16);
    assert_eq!(count(&flat(r#"opacity="0.5""#, [255; 4]), Rgb::WHITE), 32);
    assert_eq!(count(&flat(r##"tintcolor="#f00000""##, [255; 4]), Rgb::new(255, 0, 0)), 64);
}

#[test]
fn objects_of_an_isometric_map_are_where_tiled_shows_them() {
    let body = r#"<objectgroup><object x="8" y="0"><point/></object><object width="8" height="16"/>
        <object width="8" height="8"><ellipse/></object><object gid="1" x="8" y="8"/></objectgroup>"#;
    let text = tmx("", body).replace("orthogonal", "isometric").replacen(
        r#"tilewidth="2" tileheight="2""#,
        r#"tilewidth="16" tileheight="8""#,
        1,
    );
    let map = TileMap::from(&read(text.as_bytes(), &files(TILESET.as_bytes())).unwrap());
    let [point, rect, circle, tile] = map.objects() else { panic!() };

    assert_eq!((point.pos, map.cell_at(point.pos)), (Vec2::new(16.0, 4.0), Point::new(1, 0)));
    let corners = [(0.0, 0.0), (8.0, 4.0), (-8.0, 12.0), (-16.0, 8.0)].map(Vec2::from);
    assert_eq!(
        (rect.pos, &rect.shape),
        (Vec2::new(8.0, 0.0), &ObjectShape::Polygon(corners.into()))
    );
    let ObjectShape::Polygon(points) = &circle.shape else { panic!() };
    assert_eq!(points.len(), 32);
    assert!(
        points
            .iter()
            .all(|at| (at.x * at.x / 32.0 + (at.y - 4.0).powi(2) / 8.0 - 1.0).abs() < 1e-3)
    );
    assert_eq!(
        (&tile.shape, tile.rect()),
        (&ObjectShape::Tile(Tile::new(0)), Rect::new(7, 6, 2, 2))
    );
}
