mod compare;
mod costly;
mod quirks;
mod scene;
pub(crate) mod syntax;

use std::f32::consts::FRAC_PI_2;
use std::fs;
use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use t3d_core::{
    Error, ErrorKind, ObjectShape, Palette, Point, Property, Rect, Rgb, Rgb565, Sprite, Surface,
    Tile, TileMap, TmxMap, Vec2,
};

use crate::tile_map::picture;
use crate::write::{self, dwords, zlib};

/// Two tiles of 2x2, with a margin and spacing.
pub(crate) const TILESET: &str = r#"<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="land" tilewidth="2" tileheight="2" margin="1" spacing="1" tilecount="2" columns="2">
 <image source="../art/land.png" width="7" height="4"/>
 <tile id="1" type="water">
  <properties><property name="solid" type="bool" value="true"/><property name="depth" type="int" value="1"/></properties>
  <objectgroup><object id="1" x="0" y="1" width="2" height="1"/></objectgroup>
  <animation><frame tileid="1" duration="50"/><frame tileid="0" duration="50"/></animation>
 </tile>
</tileset>"#;

const TEMPLATE: &str = r#"<template><tileset firstgid="1" source="land.tsx"/><object name="pond" gid="2" width="2" height="2"/></template>"#;

pub(crate) const OBJECTS: &str = r##"<properties><property name="gravity" type="float" value="0.5"/></properties>
<group offsetx="10" visible="0"><objectgroup name="things" offsety="20">
 <object id="1" name="start" type="spawn" x="1" y="2"><point/><properties>
  <property name="say">two
lines</property><property name="tint" type="color" value="#80010203"/><property name="unset" type="color" value=""/>
  <property name="next" type="object" value="2"/>
  <property name="stats" type="class"><properties><property name="hp" type="int" value="7"/></properties></property>
 </properties></object>
</objectgroup></group>
<objectgroup name="more">
 <object id="2" x="1" y="2" width="3" height="4" rotation="90"><ellipse/></object>
 <object id="3"><polygon points="0,0 4,0 0,-1.5"/></object>
 <object id="4" gid="2147483650" x="8" y="8" width="4" height="4"><properties><property name="depth" type="int" value="9"/></properties></object>
 <object id="5" template="sets/../sets/pond.tx" x="0" y="2"/>
</objectgroup>"##;

/// A tall tile from a collection of images, over a repeating image layer.
pub(crate) const COLLECTION: &str = r#"<tileset firstgid="3" name="props" tilewidth="2" tileheight="3" tilecount="1" columns="0">
 <tileoffset x="1" y="0"/><tile id="4" x="1" y="0" width="1" height="3"><image source="art/land.png" width="7" height="4"/></tile>
</tileset>
<imagelayer name="sky" repeatx="1" offsetx="1"><image source="art/sky.png" width="3" height="1"/></imagelayer>
<layer width="2" height="1" offsety="2"><data encoding="csv">0,7</data></layer>"#;

pub(crate) const CHUNKS: &str = r#"<layer name="far" width="9" height="9"><data encoding="csv">
<chunk x="-2" y="-1" width="2" height="1">0,1</chunk><chunk x="40" y="0" width="1" height="1">2</chunk></data></layer>"#;

pub(crate) fn tmx(attributes: &str, body: &str) -> String {
    format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" orientation="orthogonal" width="2" height="1" tilewidth="2" tileheight="2" {attributes}>
<tileset firstgid="1" source="sets/land.tsx"/>
{body}
</map>"#
    )
}

pub(crate) fn layer(format: &str, data: &str) -> String {
    format!(r#"<layer name="ground" width="2" height="1"><data {format}>{data}</data></layer>"#)
}

pub(crate) fn zlib_layer(tiles: &[u32]) -> String {
    layer(r#"encoding="base64" compression="zlib""#, &BASE64_STANDARD.encode(zlib(&dwords(tiles))))
}

fn csv_layer(data: &str) -> String {
    layer(r#"encoding="csv""#, data)
}

fn png(text: &str) -> Vec<u8> {
    Sprite::keyed(&Surface::from_text(text).unwrap(), 0).to_png(&Palette::default()).unwrap()
}

pub(crate) fn files(tileset: &[u8]) -> [(&'static str, Vec<u8>); 4] {
    [
        ("sets/land.tsx", tileset.to_vec()),
        ("sets/pond.tx", TEMPLATE.into()),
        ("art/land.png", png(".......\n.12.55.\n.34.5..\n.......")),
        ("./art/sky.png", png("789")),
    ]
}

pub(crate) fn read(map: &[u8], files: &[(&str, Vec<u8>)]) -> Result<TmxMap, Error> {
    TmxMap::from_bytes(
        map,
        &files.iter().map(|(name, bytes)| (*name, &bytes[..])).collect::<Vec<_>>(),
    )
}

fn load(attributes: &str, body: &str) -> TileMap {
    TileMap::from(&read(tmx(attributes, body).as_bytes(), &files(TILESET.as_bytes())).unwrap())
}

#[test]
fn every_layer_format_gives_the_same_flipped_tiles() {
    let tiles = [1 | 0xA000_0000, 2 | 0x4000_0000];
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::default());
    std::io::Write::write_all(&mut gzip, &dwords(&tiles)).unwrap();
    for body in [
        csv_layer(&format!("\r\n{},\r\n{}\r\n", tiles[0], tiles[1])),
        layer(r#"encoding="base64""#, &format!("\n {}\n", BASE64_STANDARD.encode(dwords(&tiles)))),
        layer(
            r#"encoding="base64" compression="gzip""#,
            &BASE64_STANDARD.encode(gzip.finish().unwrap()),
        ),
        zlib_layer(&tiles),
        // Written by the `zstd` program.
        layer(r#"encoding="base64" compression="zstd""#, "KLUv/QRYQQAAAQAAoAIAAEAoxKZd"),
        layer("", &format!("\n <tile gid='{}'/>\n <tile gid='{}'/>\n", tiles[0], tiles[1])),
    ] {
        assert_eq!(picture(&load("", &body), (4, 2), (0, 0)), "315.\n4255\n", "{body}");
    }
}

#[test]
fn a_map_on_disk_finds_its_files_and_names_a_missing_one() {
    let folder = tempfile::tempdir().unwrap();
    let map = (
        "level.tmx",
        format!("\u{FEFF}{}", tmx(r##"backgroundcolor="#010203""##, &csv_layer("1,0")))
            .into_bytes(),
    );
    for (name, bytes) in files(TILESET.as_bytes()).into_iter().chain([map]) {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    let load = || TmxMap::load(folder.path().join("level.tmx"));
    assert_eq!(picture(&TileMap::from(&load().unwrap()), (3, 1), (0, 0)), "12.\n");
    assert_eq!(load().unwrap().background(), Some(Rgb::new(1, 2, 3)));

    for name in ["art/land.png", "sets/land.tsx", "level.tmx"] {
        fs::remove_file(folder.path().join(name)).unwrap();
        let error = load().unwrap_err();
        assert!(error.kind() == ErrorKind::Io && error.path().unwrap().ends_with(name), "{error}");
    }
}

#[test]
fn tiles_have_classes_properties_shapes_and_animations() {
    let (mut map, water) = (load("", &csv_layer("2,0")), Tile::new(1));
    assert_eq!(
        (map.tile_class(water), map.tile_properties(water).bool("solid")),
        ("water", Some(true))
    );
    assert_eq!(map.tile_properties(Tile::new(0)).bool("solid"), None);
    assert_eq!(map.tile_shapes(water)[0].rect(), Rect::new(0, 1, 2, 1));
    for expected in ["55\n", "55\n", "55\n", "12\n", "12\n", "12\n", "55\n"] {
        assert_eq!(picture(&map, (2, 1), (0, 0)), expected);
        map.animate();
    }
}

#[test]
fn objects_keep_their_places_shapes_and_properties() {
    let map = load("", OBJECTS);
    assert_eq!(map.properties().float("gravity"), Some(0.5));
    let [start, ellipse, polygon, tile, pond] = map.objects() else {
        panic!("{:?}", map.objects())
    };

    assert_eq!(map.object("start").unwrap(), start);
    assert_eq!(map.object("end").unwrap_err().to_string(), r#"the map has no object "end""#);
    assert_eq!(
        (&*start.class, &*start.layer, start.pos, start.visible),
        ("spawn", "things", Vec2::new(11.0, 22.0), false)
    );
    let expected = [
        ("say", Property::Text("two\nlines".into())),
        ("tint", Property::Color(Rgb::new(1, 2, 3), 128)),
        ("unset", Property::Text(String::new())),
        ("next", Property::Object(2)),
        ("stats", Property::Class([("hp", Property::Int(7))].into_iter().collect())),
    ];
    assert_eq!(start.properties, expected.into_iter().collect());

    assert_eq!(
        (&ellipse.shape, ellipse.rect(), ellipse.angle),
        (&ObjectShape::Ellipse, Rect::new(1, 2, 3, 4), FRAC_PI_2)
    );
    assert_eq!(
        polygon.shape,
        ObjectShape::Polygon([(0.0, 0.0), (4.0, 0.0), (0.0, -1.5)].map(Vec2::from).to_vec())
    );
    assert_eq!(
        (&tile.shape, tile.rect()),
        (&ObjectShape::Tile(Tile::new(1).flip_x(true)), Rect::new(8, 4, 4, 4))
    );
    assert_eq!(
        (&*tile.class, tile.properties.int("depth"), tile.properties.bool("solid")),
        ("water", Some(9), Some(true))
    );
    assert_eq!(
        (&*pond.name, &pond.shape, pond.rect()),
        ("pond", &ObjectShape::Tile(Tile::new(1)), Rect::new(0, 0, 2, 2))
    );
}

#[test]
fn image_layers_and_collections_of_images_draw() {
    let map = load("", COLLECTION);
    assert_eq!(picture(&map, (5, 4), (1, 0)), "78978\n.....\n..1..\n..3..\n");
    assert_eq!(map.bounds(), Rect::new(0, 0, 4, 2));
}

#[test]
fn an_infinite_map_reaches_negative_cells() {
    let map = load(r#"infinite="1""#, CHUNKS);
    let tiles: Vec<_> = map.layer("far").unwrap().tiles().collect();
    assert_eq!(tiles, [(Point::new(-1, -1), Tile::new(0)), (Point::new(40, 0), Tile::new(1))]);
    assert_eq!(picture(&map, (3, 2), (-3, -2)), ".12\n.34\n");
}

#[test]
fn true_color_tilesets_share_a_palette_or_become_16_bit() {
    let body = r#"<imagelayer><image source="a.png" trans="0000ff" width="2" height="1"/></imagelayer>
        <imagelayer offsetx="2"><image source="b.png" width="1" height="1"/></imagelayer>"#;
    let mut files = files(TILESET.as_bytes()).to_vec();
    files.extend([
        ("a.png", write::rgba_png(2, &[write::RED, write::BLUE])),
        ("b.png", write::rgba_png(1, &[write::GREEN])),
    ]);
    let level = read(tmx("", body).as_bytes(), &files).unwrap();

    let (mut screen, palette) = (Surface::filled((3, 1), 15), level.palette());
    TileMap::from(&level).draw(&mut screen);
    assert_eq!(
        [0, 1, 2].map(|x| palette[screen.pixels()[x]].to_hex()),
        [0xFF0000, 0xFFFFFF, 0x00FF00]
    );
    assert_eq!(level.map_to(&Palette::default()).palette(), Palette::default());

    let mut screen = Surface::filled((3, 1), Rgb565(7));
    level.to_tile_map(60).draw(&mut screen);
    assert_eq!(screen.pixels(), [0xF800, 7, 0x07E0].map(Rgb565));
}

#[test]
fn bad_maps_say_what_is_wrong() {
    use ErrorKind::{Format, TooLarge, Unsupported};

    let good = tmx("", &csv_layer("1,2"));
    let infinite = |from, to| tmx(r#"infinite="1""#, &CHUNKS.replace(from, to));
    for (map, kind, cause) in [
        (tmx("", &csv_layer("1")), Format, "line 4: a layer of 2 cells holds fewer tiles"),
        (tmx("", &zlib_layer(&[0; 99])), Format, "holds more tiles"),
        (tmx("", &csv_layer("1,3")), Format, "tileset \"land\" has no tile 2"),
        (
            tmx("", &layer(r#"encoding="base64" compression="lzma""#, "")),
            Unsupported,
            "`compression` is \"lzma\"",
        ),
        (tmx("", &["<group>".repeat(9999), "</group>".repeat(9999)].concat()), TooLarge, "nesting"),
        (
            good.replace(r#""ground" width="2" height="1""#, r#""" width="9999" height="9999""#),
            TooLarge,
            "cells",
        ),
        (good.replace("orthogonal", "oblique"), Unsupported, "oblique"),
        (good.replace("</map>", ""), Format, "truncated"),
        (infinite("-2", "2147483647"), TooLarge, "`x`"),
        (infinite("40", "16000000"), TooLarge, "cells"),
        ("{}".into(), Format, "`layers` is missing"),
        ("GIF89a".into(), Format, "not XML"),
    ] {
        let error = read(map.as_bytes(), &files(TILESET.as_bytes())).unwrap_err();
        assert!(
            error.kind() == kind && error.to_string().contains(cause),
            "{cause}: {:?}: {error}",
            error.kind()
        );
    }
    for (from, to, file, cause) in [
        (r#"<tile id="1""#, r#"<tile id="16000000""#, "sets/land.tsx", "limit of 262144 tiles"),
        (
            r#"tileid="0""#,
            r#"tileid="7""#,
            "sets/land.tsx",
            "line 7: tileset \"land\" has no tile 7",
        ),
        ("land.png", "sea.png", "art/sea.png", "not given"),
    ] {
        let error =
            read(good.as_bytes(), &files(TILESET.replace(from, to).as_bytes())).unwrap_err();
        assert!(
            error.path() == Some(Path::new(file)) && error.to_string().contains(cause),
            "{error}"
        );
    }
}

#[test]
fn objects_cannot_inherit_without_limit() {
    let long = "x".repeat(1 << 20);
    let mut files = files(TILESET.replace("water", &long).as_bytes());
    files[1].1 = TEMPLATE.replace("pond", &long).into();
    for (object, file) in [
        (r#"<object gid="2"/>"#, None),
        (r#"<object template="sets/pond.tx"/>"#, Some("sets/pond.tx")),
    ] {
        let map = tmx("", &format!("<objectgroup>{}</objectgroup>", object.repeat(200)));
        let error = read(map.as_bytes(), &files).unwrap_err();
        assert_eq!((error.kind(), error.path()), (ErrorKind::TooLarge, file.map(Path::new)));
    }
}
