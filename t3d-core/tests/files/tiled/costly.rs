//! Small files that stand for a great deal of memory or work.

use base64::prelude::{BASE64_STANDARD, Engine};
use t3d_core::{Error, ErrorKind, Tile, TileMap, TmxMap};

use super::{TILESET, files, layer, read, tmx};
use crate::write::{self, dwords, zlib};

/// Reads a map, and checks that it never held more than `mebibytes`.
#[track_caller]
fn read_within(mebibytes: u64, map: &str, more: &[(&str, Vec<u8>)]) -> Result<TmxMap, Error> {
    let files = [more, &files(TILESET.as_bytes())].concat();
    let mut result = None;
    let memory = allocation_counter::measure(|| result = Some(read(map.as_bytes(), &files)));
    assert!(memory.bytes_max < mebibytes << 20, "{} MiB", memory.bytes_max >> 20);
    result.unwrap()
}

fn numbered(count: usize, make: impl Fn(usize) -> String) -> String {
    (0..count).map(make).collect()
}

#[test]
fn nothing_is_copied_into_objects_without_limit() {
    let long = "n".repeat(200_000);
    let many = numbered(4000, |n| format!(r#"<property name="{n}"/>"#));
    let template = |inside: &str| format!("<template><object>{inside}</object></template>");
    let templated = r#"<object template="t.tx"/>"#;
    for (layer_name, object, template) in [
        (&*long, "<object/>", String::new()),
        ("", templated, template(&format!("<text>{long}</text>"))),
        ("", templated, template(&format!(r#"<polygon points="{}"/>"#, "0,0 ".repeat(50_000)))),
        ("", templated, template(&format!("<properties>{many}</properties>"))),
    ] {
        let body =
            format!(r#"<objectgroup name="{layer_name}">{}</objectgroup>"#, object.repeat(25_000));
        let error = read_within(200, &tmx("", &body), &[("t.tx", template.into())]).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::TooLarge, "{error}");
    }
}

#[test]
fn a_megabyte_of_the_smallest_parts_is_held_within_bounds() {
    let json = |start: &str, part: &str, end: &str| {
        let parts = vec![part; 1_300_000 / (part.len() + 1)].join(",");
        let header = r#""orientation": "isometric", "width": 1, "height": 1, "tilewidth": 2, "tileheight": 2"#;
        format!("{{{header}, {start}{parts}{end}}}")
    };
    let class = [r#"{"":"#.repeat(50), "0".into(), "}".repeat(50)].concat();
    let list = r#""layers": [], "properties": [{"name": "a", "value": ["#;
    for map in [
        json(r#""layers": [{"type": "objectgroup", "objects": ["#, "{}", "]}]"),
        json(list, "0", "]}]"),
        json(list, &format!(r#"{{"value":{class}}}"#), "]}]"),
        tmx("", &"<layer/>".repeat(160_000)),
        tmx("", &format!("<objectgroup>{}</objectgroup>", "<object/>".repeat(140_000))),
    ] {
        if let Err(error) = read_within(256, &map, &[]) {
            assert_eq!(error.kind(), ErrorKind::TooLarge, "{error}");
        }
    }
}

#[test]
fn an_element_may_have_very_many_attributes() {
    let attributes = numbered(60_000, |n| format!(r#" a{n}="""#));
    let map = tmx("", &format!(r#"<layer{attributes}><data encoding="csv">0,1</data></layer>"#));
    let map = TileMap::from(&read_within(32, &map, &[]).unwrap());
    assert_eq!(map.layers()[0].tile((1, 0)), Some(Tile::new(0)));
}

#[test]
fn the_largest_layer_loads_with_a_thousand_tilesets() {
    let tilesets = numbered(1000, |n| {
        let first = 3 + 3 * n;
        format!(
            r#"<tileset firstgid="{first}" tilewidth="1" tileheight="1"><image source="art/sky.png"/></tileset>"#
        )
    });
    let cells = BASE64_STANDARD.encode(zlib(&dwords(&[4]).repeat(1 << 24)));
    let layer = format!(
        r#"<layer width="4096" height="4096"><data encoding="base64" compression="zlib">{cells}</data></layer>"#
    );
    let map = TileMap::from(&read_within(80, &tmx("", &(tilesets + &layer)), &[]).unwrap());
    assert_eq!(map.layers()[0].tile((4095, 4095)), Some(Tile::new(3)));
}

#[test]
fn a_zstandard_window_is_not_filled_for_a_small_layer() {
    // A frame with a window of 128 MiB, and then blocks that each repeat a zero 128 Ki times.
    let frame = [&[0x28, 0xB5, 0x2F, 0xFD, 0, 0x88][..], &[2, 0, 0x10, 0].repeat(2000)].concat();
    let body = layer(r#"encoding="base64" compression="zstd""#, &BASE64_STANDARD.encode(frame));
    let error = read_within(4, &tmx("", &body), &[]).unwrap_err();
    assert!(error.to_string().contains("holds more tiles"), "{error}");
}

#[test]
fn one_image_cannot_be_used_without_limit() {
    let image = [("big.png", write::rgba_png(512, &vec![write::RED; 512 * 512]))];
    let cropped = numbered(2000, |n| {
        let (x, y) = (n % 50, n / 50);
        format!(
            r#"<tile id="{n}" x="{x}" y="{y}" width="400" height="400"><image source="big.png"/></tile>"#
        )
    });
    let keyed = numbered(2000, |n| {
        format!(r#"<imagelayer><image source="big.png" trans="{n:06}"/></imagelayer>"#)
    });
    let tinted = numbered(2000, |n| format!(r#"<objectgroup tintcolor="{n:06}"/>"#));
    for body in [format!(r#"<tileset firstgid="9">{cropped}</tileset>"#), keyed, tinted] {
        assert_eq!(
            read_within(200, &tmx("", &body), &image).unwrap_err().kind(),
            ErrorKind::TooLarge
        );
    }
}

#[test]
fn chunks_cannot_overlap_without_limit() {
    let cells = BASE64_STANDARD.encode(zlib(&[0; 4 << 20]));
    let chunks = format!(r#"<chunk width="1024" height="1024">{cells}</chunk>"#).repeat(17);
    let map = tmx(r#"infinite="1""#, &layer(r#"encoding="base64" compression="zlib""#, &chunks));
    assert_eq!(read_within(16, &map, &[]).unwrap_err().kind(), ErrorKind::TooLarge);
}

#[test]
fn cells_take_little_room_as_json_or_as_xml_elements() {
    let json = format!(
        r#"{{"orientation": "orthogonal", "width": 512, "height": 512, "tilewidth": 1, "tileheight": 1,
        "layers": [{{"type": "tilelayer", "data": [{}0]}}]}}"#,
        "0,".repeat(512 * 512 - 1)
    );
    let cells = r#"<tile gid="1"/>"#.repeat(512 * 512);
    let xml = tmx("", &format!(r#"<layer width="512" height="512"><data>{cells}</data></layer>"#));
    for map in [json, xml] {
        let map = TileMap::from(&read_within(4, &map, &[]).unwrap());
        assert_eq!(map.layers()[0].cell_bounds().size(), (512, 512));
    }
}
