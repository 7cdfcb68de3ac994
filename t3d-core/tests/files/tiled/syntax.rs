//! XML and JSON, old and new, as editors save them.

use t3d_core::{
    Error, ErrorKind, Orientation, Properties, Property, Rgb, Stagger, Tile, TileMap, TmxMap,
};

use super::scene::scene;
use super::{png, read};

const TMX: &str = include_str!("fixtures/all.tmx");
pub(crate) const TMJ: &str = include_str!("fixtures/all.tmj");

/// Reads a map whose tilesets and templates are saved by `save`.
pub(crate) fn read_saved(map: &[u8], save: fn(&str) -> Vec<u8>) -> Result<TmxMap, Error> {
    let files = [
        ("set.tsx", save(include_str!("fixtures/set.tsx"))),
        ("set.tsj", save(include_str!("fixtures/set.tsj"))),
        ("template.tx", save(include_str!("fixtures/template.tx"))),
        ("template.tj", save(include_str!("fixtures/template.tj"))),
        ("t.png", png("123456\n789912\n345678\n921323")),
    ];
    read(map, &files)
}

fn load(map: &str) -> TileMap {
    TileMap::from(&read_saved(map.as_bytes(), |text| text.into()).unwrap())
}

#[track_caller]
fn assert_same(a: &TileMap, b: &TileMap) {
    assert_eq!(a.properties(), b.properties());
    assert_eq!(a.layers(), b.layers());
    assert_eq!((a.objects(), a.object_layers()), (b.objects(), b.object_layers()));
    for tile in (0..12).map(Tile::new) {
        assert_eq!((a.sprite(tile), a.tile_class(tile)), (b.sprite(tile), b.tile_class(tile)));
        assert_eq!(a.tile_properties(tile), b.tile_properties(tile));
        assert_eq!(a.tile_shapes(tile), b.tile_shapes(tile));
    }
    assert_eq!(scene(a, (16, 12), (-2, -2)), scene(b, (16, 12), (-2, -2)));
}

#[test]
fn json_reads_as_xml_does_and_the_two_can_be_mixed() {
    let map = load(TMX);
    assert_same(&map, &load(TMJ));
    assert_same(&map, &load(&TMJ.replace("2147483650", r#""2147483650""#)));
    assert_same(&map, &load(&TMX.replace(".tsx", ".tsj").replace(".tx", ".tj")));
    assert_same(&map, &load(&TMJ.replace(".tsj", ".tsx").replace(".tj", ".tx")));
}

#[test]
fn properties_of_every_type_are_read() {
    let text = |text: &str| Property::Text(text.into());
    let gun = Properties::from_iter([("rate", Property::Float(1.5)), ("sound", text("pew"))]);
    let boss =
        [("hp", Property::Int(7)), ("flies", Property::Bool(true)), ("gun", Property::Class(gun))];
    let expected = [
        ("gravity", Property::Float(0.5)),
        ("music", text("café.ogg")),
        ("say", text("\"Fish\" & chips,\nto go")),
        ("sky", Property::Color(Rgb::new(1, 2, 3), 128)),
        ("unset", text("")),
        ("next", Property::Object(2)),
        ("boss", Property::Class(Properties::from_iter(boss))),
        ("waves", Property::List(vec![Property::Int(4), text("rest")])),
    ];
    assert_eq!(load(TMJ).properties(), &Properties::from_iter(expected));
}

#[test]
fn files_read_alike_however_they_are_saved() {
    let savers: [fn(&str) -> Vec<u8>; 5] = [
        |text| format!("\u{FEFF}{}\r\n\u{1A}", text.replace('\n', "\r\n")).into(),
        |text| text.replace('\n', "\r").into(),
        |text| format!("\n\n{text}\n\n").into(),
        |text| format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    for save in savers {
        for text in [TMX, TMJ] {
            assert_same(&load(TMX), &TileMap::from(&read_saved(&save(text), save).unwrap()));
        }
    }
    let latin_1: Vec<u8> = TMX.replace("UTF-8", "ISO-8859-1").chars().map(|c| c as u8).collect();
    assert_same(&load(TMX), &TileMap::from(&read_saved(&latin_1, |text| text.into()).unwrap()));
}

#[test]
fn json_from_before_tiled_1_2_is_read() {
    let map = load(
        r#"{"version": 1, "orientation": "hexagonal", "hexsidelength": 1, "staggeraxis": "x",
        "staggerindex": "even", "width": 1, "height": 1, "tilewidth": 2, "tileheight": 2,
        "properties": {"speed": 2, "title": "Cave"}, "propertytypes": {"speed": "float"},
        "layers": [{"type": "tilelayer", "name": "a", "width": 1, "height": 1, "data": [805306370]}],
        "tilesets": [{"firstgid": 1, "image": "t.png", "tilewidth": 2, "tileheight": 2,
            "tiles": {"1": {"type": "wall", "terrain": [0, 0, -1, 0]}},
            "tileproperties": {"1": {"solid": true}, "2": {"door": "3"}},
            "tilepropertytypes": {"2": {"door": "int"}}}]}"#,
    );
    assert_eq!(map.orientation(), Orientation::Hexagonal(Stagger::EvenColumns, 1));
    assert_eq!(map.properties().get("speed"), Some(&Property::Float(2.0)));
    assert_eq!(map.properties().text("title"), Some("Cave"));
    let (layer, wall) = (&map.layers()[0], Tile::new(1));
    assert_eq!((layer.tile((0, 0)), layer.hex_turns((0, 0))), (Some(wall), 3));
    assert_eq!(
        (map.tile_class(wall), map.tile_properties(wall).bool("solid")),
        ("wall", Some(true))
    );
    assert_eq!(map.tile_properties(Tile::new(2)).int("door"), Some(3));
}

#[test]
fn bad_json_says_what_is_wrong_and_where() {
    use ErrorKind::{Format, TooLarge};

    for (from, to, kind, cause) in [
        ("2147483650, ", "", Format, r#""ground": a layer of 6 cells holds fewer tiles"#),
        ("1, 2147483650, 0, 7, 10, 536870915", "", Format, "holds fewer tiles"),
        ("2147483650", "-1", Format, r#"layer "ground": `data` is not a list of tile numbers"#),
        ("2147483650", "2.5", Format, "`data` is not a list"),
        (r#""opacity": 0.5"#, r#""opacity": "x""#, Format, r#"group "near": `opacity` is "x""#),
        (r#""opacity": 0.5"#, r#""opacity": [0.5]"#, Format, "`opacity`"),
        (r#""objects": ["#, r#""objects": 5, "x": ["#, Format, "`objects` holds the wrong kind"),
        (r#""color""#, r#""colour""#, Format, r#"property "sky": a property has the unknown type"#),
        ("imagelayer", "videolayer", Format, r#"unknown `type` "videolayer""#),
        (r#""type": "map""#, r#""type": "tileset""#, Format, "not a Tiled map"),
        (r#""height": 2,"#, r#""height": 2,,"#, Format, "line 1 column"),
        (r#""width": 3}"#, r#""width": 3"#, Format, "line"),
        ("false", &"[".repeat(9999), TooLarge, "nesting"),
    ] {
        assert!(TMJ.contains(from), "{from}");
        let error = read_saved(TMJ.replace(from, to).as_bytes(), |text| text.into()).unwrap_err();
        assert!(error.kind() == kind && error.to_string().contains(cause), "{cause}: {error}");
    }
}
