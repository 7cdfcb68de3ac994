//! Bodies among the shapes, classes and objects of Tiled maps.

use t3d_core::kit::Body;
use t3d_core::{ObjectShape, Palette, Rect, Rgb, Rng, Surface, Tile, TileMap, TmxMap};

use crate::world::{dropped, walk};

const FLIP_X: u32 = 1 << 31;
const FLIP_Y: u32 = 1 << 30;
const TRANSPOSE: u32 = 1 << 29;

/// A map of 16-pixel cells. Tiles 1 to 4 are of that size, and tile 5 is 32 by 48.
fn map(tiles: &str, large_tile: &str, rows: &[&[u32]], objects: &str) -> TileMap {
    let (w, h) = (rows[0].len(), rows.len());
    let cells: Vec<_> = rows.concat().iter().map(u32::to_string).collect();
    let cells = cells.join(",");
    let tmx = format!(
        r#"<map orientation="orthogonal" width="{w}" height="{h}" tilewidth="16" tileheight="16">
        <tileset firstgid="1" name="a" tilewidth="16" tileheight="16"><image source="a.png"/>{tiles}</tileset>
        <tileset firstgid="5" name="b" tilewidth="32" tileheight="48"><image source="b.png"/>{large_tile}</tileset>
        <layer name="ground" width="{w}" height="{h}"><data encoding="csv">{cells}</data></layer>
        {objects}</map>"#
    );
    // The pictures have the shape that `WEDGE` outlines.
    let png = |size| {
        let wedge = |x: i32, y: i32| if x < 8 && y >= 12 || x < 2 && y >= 4 { 15 } else { 1 };
        Surface::from_fn(size, wedge).to_png(&Palette::default()).unwrap()
    };
    let files: [(&str, &[u8]); 2] = [("a.png", &png((64, 16))), ("b.png", &png((32, 48)))];
    TileMap::from(&TmxMap::from_bytes(tmx.as_bytes(), &files).unwrap())
}

fn tile(id: u32, class: &str, shapes: &str) -> String {
    format!(r#"<tile id="{id}" type="{class}"><objectgroup>{shapes}</objectgroup></tile>"#)
}

fn polygon(points: &str) -> String {
    format!(r#"<object x="0" y="0"><polygon points="{points}"/></object>"#)
}

fn wedge(bottom: i32) -> String {
    polygon(&format!("0,4 2,4 2,12 8,12 8,{bottom} 0,{bottom}"))
}

fn assert_solid_where_drawn(map: &TileMap, what: &str) {
    let mut screen = Surface::new((112, 112));
    map.draw_scene(&mut screen);
    assert!(screen.pixels().contains(&15), "{what}");
    let solid = Surface::from_fn(screen.size(), |x, y| u8::from(map.is_solid((x, y, 1, 1))));
    let drawn = Surface::from_fn(screen.size(), |x, y| u8::from(screen.pixel((x, y)) == Some(15)));
    assert!(solid == drawn, "{what}:\n{}\n{}", solid.to_text(), drawn.to_text());
}

#[test]
fn a_concave_shape_is_where_its_tile_is_drawn_in_every_flip_and_size() {
    let large = format!(r#"<tileoffset x="3" y="-5"/>{}"#, tile(0, "", &wedge(48)));
    for flags in (0..8).map(|bits| bits * TRANSPOSE) {
        for gid in [1 | flags, 5 | flags] {
            let rows: [&[u32]; 4] = [&[0, 0], &[0, 0], &[0, 0], &[0, gid]];
            let map = map(&tile(0, "", &wedge(16)), &large, &rows, "");
            assert_solid_where_drawn(&map, &format!("{gid:x}"));
        }
    }
}

#[test]
fn a_tile_object_scales_flips_and_turns_its_shapes() {
    for (flags, rotation) in [(0, 0), (FLIP_X, 0), (FLIP_Y, 90), (FLIP_X, 180)] {
        let object = format!(
            r#"<objectgroup><object gid="{}" x="50" y="56" width="32" height="48" rotation="{rotation}"/></objectgroup>"#,
            1 | flags
        );
        let mut map = map(&tile(0, "", &wedge(16)), "", &[&[0]], &object);
        assert_solid_where_drawn(&map, &object);
        map.objects_mut()[0].visible = false;
        assert!(!map.is_solid((0, 0, 112, 112)));
    }
}

#[test]
fn gentle_slopes_are_walked_whether_they_are_shapes_drawn_by_hand_or_classes() {
    let by_hand = [
        tile(0, "", r#"<object x="0.13" y="-0.25" width="15.6" height="16.5"/>"#),
        tile(1, "grass", &polygon("-0.1,16.2 15.8,7.7 16.1,15.9")),
        tile(2, "grass", &polygon("0.2,8.3 16.3,0.2 16,16 0,16")),
    ];
    let slope = |id, left, right| {
        let side =
            |name, height| format!(r#"<property name="{name}" type="int" value="{height}"/>"#);
        let sides = side("left", left) + &side("right", right);
        format!(r#"<tile id="{id}" class="slope"><properties>{sides}</properties></tile>"#)
    };
    let by_class = [r#"<tile id="0" type="solid"/>"#.to_owned(), slope(1, 0, 8), slope(2, 8, 16)];
    for tiles in [by_hand, by_class] {
        let rows: [&[u32]; 2] = [&[0, 2, 3, 1, 3 | FLIP_X, 2 | FLIP_X, 0, 0], &[1; 8]];
        let map = map(&tiles.concat(), "", &rows, "");
        let mut body = dropped((0, -30, 9, 14), &map);
        let mut feet = Vec::new();
        for _ in 0..100 {
            walk(&mut body, &map, 1.0);
            assert!(body.is_on_ground() && !body.is_on_wall(), "{body:?}");
            feet.push(body.rect().bottom());
        }
        assert_eq!([feet[0], feet[22], feet[45], feet[99]], [16, 8, 0, 16]);
    }
}

#[test]
fn a_one_way_slope_is_climbed_from_its_foot_and_passed_from_behind() {
    let line = r#"<object x="0" y="16"><polyline points="0,0 16,-16"/></object>"#;
    for shape in [polygon("0,16 16,0 16,16"), line.to_owned()] {
        let tiles = tile(0, "solid", "") + &tile(1, "one-way", &shape);
        let map = map(&tiles, "", &[&[0, 0, 2, 0, 0], &[0, 2, 0, 0, 0], &[1; 5]], "");
        let mut body = dropped((0, 0, 6, 10), &map);
        (0..21).for_each(|_| walk(&mut body, &map, 2.0));
        assert_eq!((body.rect().bottom(), body.is_on_ground()), (0, true));
        for _ in 0..21 {
            walk(&mut body, &map, -2.0);
            assert!(body.is_on_ground());
        }

        let mut body = dropped((60, 0, 6, 10), &map);
        for _ in 0..30 {
            walk(&mut body, &map, -2.0);
            assert_eq!(body.rect().bottom(), 32);
        }
        assert_eq!(body.rect().x, 0);
    }
}

#[test]
fn a_line_along_a_tiles_top_holds_and_a_cleared_property_does_not() {
    let line = r#"<object x="0" y="0" type="OneWay"><polyline points="0,0 16,0"/></object>"#;
    let sensor = r#"<object x="0" y="0" width="16" height="16"><properties>
        <property name="solid" type="bool" value="false"/></properties></object>"#;
    let tiles = tile(0, "", line) + &tile(1, "", sensor);
    let map = map(&tiles, "", &[&[2, 2], &[1, 1], &[1, 1]], "");
    let mut body = dropped((2, -9, 8, 8), &map);
    assert_eq!(body.rect().bottom(), 16);
    body.drop_through();
    (0..20).for_each(|_| walk(&mut body, &map, 1.0));
    assert_eq!(body.rect().bottom(), 32);
}

#[test]
fn objects_collide_by_their_own_class_or_their_layers() {
    let objects = r#"
        <objectgroup name="things"><object x="0" y="10" width="300" height="9"/>
            <object type="one-way" x="0" y="50" width="20" height="9"/></objectgroup>
        <objectgroup name="walls" class="solid" visible="0" offsety="5">
            <object x="40" y="55" width="40" height="40"><ellipse/></object>
            <object x="130" y="65" width="30" height="30" rotation="45"/>
            <object x="200" y="75"><polyline points="0,0 40,20"/></object></objectgroup>"#;
    let map = map("", "", &[&[0]], objects);
    let floors = [5, 30, 59, 129, 220].map(|x| dropped((x, 0, 2, 2), &map).rect().bottom());
    assert_eq!(floors, [50, 1002, 60, 70, 90]);
}

#[test]
fn a_room_of_thin_slanted_lines_holds_a_body_at_any_speed() {
    let fence = r#"<objectgroup class="solid"><object x="0" y="0">
        <polyline points="0,-90.3 70.2,-20 31,5.5 95,60 -11,88.8 -97,13 0,-90.3"/></object></objectgroup>"#;
    let (map, mut rng) = (map("", "", &[&[0]], fence), Rng::new(5));
    for side in [1, 2, 9] {
        for mut body in [Body::new((0, 0, side, side)), Body::top_down((0, 0, side, side))] {
            for _ in 0..300 {
                body.vel = (rng.range(-90.0..90.0), rng.range(-90.0..90.0)).into();
                body.move_through(&map);
                assert!(Rect::new(-98, -91, 194, 181).contains(body.center()), "{body:?}");
            }
        }
    }
}

#[test]
fn a_door_that_is_given_another_class_shows_that_tile_and_lets_a_body_through() {
    let tiles = r#"<tile id="0" type="solid"/><tile id="2" type="open"/>"#;
    let objects = format!(
        r##"<objectgroup><object gid="{}" x="16" y="16" width="16" height="16">
        <properties><property name="glow" type="color" value="#80102030"/></properties>
        </object></objectgroup>"##,
        1 | FLIP_X
    );
    let mut map = map(tiles, "", &[&[0, 0, 0]], &objects);
    let doorway = Rect::new(20, 4, 4, 4);
    assert!(map.is_solid(doorway) && map.objects_of_class("open").next().is_none());

    map.set_object_class(0, "open");
    let door = map.objects_of_class("open").next().unwrap();
    assert_eq!(door.shape, ObjectShape::Tile(Tile::new(2).flip_x(true)));
    assert_eq!(door.properties.color("glow"), Some(Rgb::new(0x10, 0x20, 0x30)));
    assert!(!map.is_solid(doorway));
}
