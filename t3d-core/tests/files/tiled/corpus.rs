//! Other people's Tiled maps, from the folder `maps` beside the corpus. Part of the corpus test.

#[path = "compare.rs"]
mod compare;

use std::path::Path;

use t3d_core::{Rect, TileMap, TmxMap};

/// Tiled 1.8's `tmxrasterizer` cannot read templates. In its picture of this map, two objects are
/// missing, and gray boxes stand beside their places.
const TEMPLATE_MAP: &str = "tiled_object_template.tmx";
const TEMPLATE_AREAS: [Rect; 3] =
    [Rect::new(32, 0, 32, 32), Rect::new(21, 21, 11, 11), Rect::new(0, 32, 66, 64)];

#[test]
#[ignore = "needs the asset corpus in T3D_CORPUS"]
fn every_tiled_map_looks_as_it_does_in_tiled() {
    let Some(corpus) = std::env::var_os("T3D_CORPUS") else {
        return println!("skipped: T3D_CORPUS is not set");
    };
    let maps = compare::maps_in(&Path::new(&corpus).join("../maps"));
    assert!(!maps.is_empty(), "there are no maps beside the corpus");
    let mut failures = Vec::new();
    for map in maps {
        if !map.with_extension("expected.png").exists() {
            let loaded = TileMap::from(&TmxMap::load(&map).unwrap());
            assert!(loaded.scene_layers().count() > 0, "{}", map.display());
            continue;
        }
        let skipped = if map.ends_with(TEMPLATE_MAP) { &TEMPLATE_AREAS[..] } else { &[] };
        let wrong = compare::percent_wrong(&map, skipped);
        println!("{wrong:5.2}% {}", map.display());
        // Its objects are scaled and turned, and no two programs sample them quite alike.
        let allowed = if map.iter().any(|part| part == "sticker-knight") { 5.0 } else { 2.0 };
        if wrong > allowed {
            failures.push(map);
        }
    }
    assert!(failures.is_empty(), "{failures:?}");
}
