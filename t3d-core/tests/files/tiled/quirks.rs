//! Old, stale and unusual files that Tiled opens.

use base64::prelude::{BASE64_STANDARD, Engine};
use t3d_core::{ObjectShape, Point, Rect, Tile, TileMap, Vec2};

use super::{TILESET, csv_layer, files, layer, load, png, read, tmx};
use crate::tile_map::picture;

/// A map with `tileset` in place of the usual one, and with more files.
fn load_with(tileset: &str, body: &str, more: &[(&'static str, Vec<u8>)]) -> TileMap {
    let files = [more, &files(tileset.as_bytes())].concat();
    TileMap::from(&read(tmx("", body).as_bytes(), &files).unwrap())
}

fn tiles(map: &TileMap) -> Vec<Option<Tile>> {
    (0..2).map(|x| map.layers()[0].tile((x, 0))).collect()
}

#[test]
fn columns_and_count_come_from_the_real_image() {
    let wider = [("sets/t.png", png("112233\n112233\n445566\n445566"))];
    for counts in [r#"tilecount="4" columns="2""#, r#"tilecount="99" columns="9""#, ""] {
        let tileset = format!(
            r#"<tileset tilewidth="2" tileheight="2" {counts}><image source="t.png" width="4" height="4"/></tileset>"#
        );
        let map = load_with(&tileset, &csv_layer("3,4"), &wider);
        assert_eq!(picture(&map, (4, 1), (0, 0)), "3344\n");
        assert_eq!(tiles(&map), [Some(Tile::new(2)), Some(Tile::new(3))]);
        assert!(map.sprite(Tile::new(5)).is_some() && map.sprite(Tile::new(6)).is_none());
    }
}

#[test]
fn tiles_that_an_image_has_lost_are_empty() {
    let old_json = r#"{"tilewidth": 2, "tileheight": 2, "margin": 1, "spacing": 1,
        "image": "../art/land.png", "imagewidth": 10, "imageheight": 4}"#;
    for tileset in [
        TILESET.replace(r#"tilecount="2""#, r#"tilecount="3""#),
        TILESET.replace(r#"tilecount="2""#, "").replace(r#"width="7""#, r#"width="10""#),
        old_json.into(),
    ] {
        let map = load_with(&tileset, &csv_layer("3,1"), &[]);
        assert_eq!(tiles(&map), [None, Some(Tile::new(0))]);
        let never_had = tmx("", &csv_layer("4,1"));
        assert!(read(never_had.as_bytes(), &files(tileset.as_bytes())).is_err());
    }
}

#[test]
fn tiles_that_were_deleted_from_a_collection_are_empty() {
    let tileset = r#"<tileset><tile id="1"><image source="../art/sky.png"/>
        <animation><frame tileid="0" duration="9"/></animation></tile></tileset>"#;
    for cells in ["1,2", "3,2"] {
        let map = load_with(tileset, &csv_layer(cells), &[]);
        assert_eq!(tiles(&map), [None, Some(Tile::new(1))]);
        assert_eq!(picture(&map, (5, 1), (0, 1)), "..789\n");
    }
}

#[test]
fn the_tiles_of_tileds_own_automapping_tileset_are_empty() {
    let rules = r#"<tileset firstgid="3" source=":/automap-tiles.tsx"/>"#;
    assert_eq!(
        tiles(&load("", &(rules.to_owned() + &csv_layer("5,1")))),
        [None, Some(Tile::new(0))]
    );
}

#[test]
fn the_images_of_a_collection_have_their_real_sizes() {
    let tileset = r#"<tileset><tile id="0"><image source="../art/sky.png" width="1" height="9"/></tile>
        <tile id="1" x="2" width="5" height="5"><image source="..\art\sky.png"/></tile></tileset>"#;
    let map = load_with(tileset, &csv_layer("1,2"), &[]);
    assert_eq!([0, 1].map(|n| map.sprite(Tile::new(n)).unwrap().size()), [(3, 1), (1, 1)]);
}

#[test]
fn the_flag_for_turned_hexagons_is_cleared_in_every_orientation() {
    for orientation in ["orthogonal", "isometric", "staggered", "hexagonal"] {
        let body =
            csv_layer("268435457,2") + r#"<objectgroup><object gid="268435458"/></objectgroup>"#;
        let text = tmx("", &body).replace("orthogonal", orientation);
        let map = TileMap::from(&read(text.as_bytes(), &files(TILESET.as_bytes())).unwrap());
        assert_eq!(tiles(&map), [Some(Tile::new(0)), Some(Tile::new(1))]);
        assert_eq!(map.objects()[0].shape, ObjectShape::Tile(Tile::new(1)));
        assert_eq!(
            map.layers()[0].hex_turns((0, 0)),
            if orientation == "hexagonal" { 2 } else { 0 }
        );
    }
}

#[test]
fn hexagons_of_odd_sizes_are_spaced_as_the_version_that_saved_them_did() {
    for (version, pitch) in [("", 23), ("1.8.2", 23), ("1.10.0", 23), ("1.10.1", 24), ("2.0", 24)] {
        let text = format!(
            r#"<map tiledversion="{version}" orientation="hexagonal" width="1" height="1" tilewidth="32" tileheight="33" hexsidelength="15"/>"#
        );
        let map = TileMap::from(&read(text.as_bytes(), &[]).unwrap());
        assert_eq!(map.cell_rect((0, 1)).top_left(), Point::new(16, pitch), "{version}");
    }
}

#[test]
fn a_template_may_use_a_tileset_that_the_map_lacks() {
    let template =
        r#"<template><tileset firstgid="5" source="other.tsx"/><object gid="6"/></template>"#;
    let other = r#"<tileset tilewidth="1" tileheight="1"><image source="art/sky.png"/></tileset>"#;
    let body = r#"<objectgroup><object template="coin.tx" y="1"/><object template="coin.tx" gid="1"/></objectgroup>"#;
    let map =
        load_with(TILESET, body, &[("coin.tx", template.into()), ("other.tsx", other.into())]);
    let shapes: Vec<_> = map.objects().iter().map(|object| &object.shape).collect();
    assert_eq!(shapes, [&ObjectShape::Tile(Tile::new(3)), &ObjectShape::Tile(Tile::new(0))]);
    assert_eq!(map.sprite(Tile::new(3)).unwrap().surface().to_text(), "8\n");
}

#[test]
fn an_objects_class_replaces_its_templates_in_either_spelling() {
    for (in_template, own, expected) in [
        ("class", r#"class="boss""#, "boss"),
        ("class", r#"type="boss""#, "boss"),
        ("type", r#"class="boss""#, "boss"),
        ("class", "", "enemy"),
    ] {
        let template = format!(r#"<template><object {in_template}="enemy"/></template>"#);
        let body = format!(r#"<objectgroup><object template="e.tx" {own}/></objectgroup>"#);
        assert_eq!(
            load_with(TILESET, &body, &[("e.tx", template.into())]).objects()[0].class,
            expected
        );
    }
}

#[test]
fn files_that_name_each_other_load() {
    let tileset = TILESET.replace(r#"<object id="1""#, r#"<object template="pond.tx""#);
    let map =
        load_with(&tileset, r#"<objectgroup><object template="sets/pond.tx"/></objectgroup>"#, &[]);
    assert_eq!(map.tile_shapes(Tile::new(1))[0].name, "pond");
    assert_eq!(map.objects()[0].shape, ObjectShape::Tile(Tile::new(1)));
}

#[test]
fn an_image_needs_no_size_and_may_be_embedded() {
    let embedded = BASE64_STANDARD.encode(png("56"));
    let body = format!(
        r#"<imagelayer><image source="art/sky.png"/></imagelayer><imagelayer><image source=""/></imagelayer>
        <imagelayer x="3"><image format="png"><data encoding="base64">{embedded}</data></image></imagelayer>"#
    );
    assert_eq!(picture(&load("", &body), (6, 1), (0, 0)), "78956.\n");
}

#[test]
fn a_tile_offset_scales_with_its_object() {
    let tileset = TILESET.replace("<image", r#"<tileoffset x="4" y="4"/><image"#);
    let body = r#"<objectgroup><object gid="1" y="8" width="8" height="8"/><object gid="1" y="2" width="6"/></objectgroup>"#;
    let map = load_with(&tileset, body, &[]);
    assert_eq!(map.objects()[0].pos, Vec2::new(16.0, 16.0));
    assert_eq!(map.objects()[1].rect(), Rect::new(12, 4, 6, 2));
}

#[test]
fn the_tile_at_a_pixel_is_the_one_drawn_there() {
    let map = load("", &csv_layer("1,0").replace("<layer", r#"<layer offsetx="2""#));
    assert_eq!(picture(&map, (5, 1), (0, 0)), "..12.\n");
    let found = [1, 2, 3, 4].map(|x| map.tile_at(&map.layers()[0], (x, 0)).is_some());
    assert_eq!(found, [false, true, true, false]);
}

#[test]
fn what_is_not_used_never_stops_a_load() {
    let unused = r#"<wangsets><wangset name="w" tile="-1"/><wangset><wangtile wangid="0x1010"/></wangset></wangsets>
        <terraintypes><terrain tile="x"/></terraintypes><transformations hflip="?"/><future a="1"/><image"#;
    let text = r#"<objectgroup color="?"><object><text halign="odd" pixelsize="1.5">a</text></object></objectgroup>"#;
    let body = csv_layer("1,2") + text + "<editorsettings><export/></editorsettings>";
    let map = load_with(&TILESET.replace("<image", unused), &body, &[]);
    assert_eq!(picture(&map, (4, 1), (0, 0)), "1255\n");
}

#[test]
fn cells_may_be_wrapped_and_padded_as_other_tools_write_them() {
    for body in [
        csv_layer("1, 2,\n"),
        csv_layer("1,<!-- a -->2"),
        layer(r#"encoding="base64" compression="""#, "AQAA\n AAIAAAA"),
        csv_layer("1,2").replace(r#" width="2" height="1""#, ""),
    ] {
        assert_eq!(tiles(&load("", &body)), [Some(Tile::new(0)), Some(Tile::new(1))], "{body}");
    }
}

#[test]
fn collision_shapes_on_an_isometric_grid_are_projected() {
    let grid = r#"<grid orientation="isometric" width="2" height="1"/><image"#;
    let map = load_with(&TILESET.replace("<image", grid), "", &[]);
    let shape = &map.tile_shapes(Tile::new(1))[0];
    let corners = [(0.0, 0.0), (2.0, 1.0), (1.0, 1.5), (-1.0, 0.5)].map(Vec2::from);
    assert_eq!(
        (shape.pos, &shape.shape),
        (Vec2::new(0.0, 1.5), &ObjectShape::Polygon(corners.into()))
    );
}
