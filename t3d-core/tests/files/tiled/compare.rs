//! Compares the `map_shot` example's pictures with Tiled's own.

#[path = "../../../examples/map_shot/shot.rs"]
mod shot;

use std::fs;
use std::path::{Path, PathBuf};

use t3d_core::{Image, Point, Rect, Rgb, Rgb565, TmxMap};

/// Every `.tmx` and `.tmj` file under `folder`.
pub(crate) fn maps_in(folder: &Path) -> Vec<PathBuf> {
    let mut maps = Vec::new();
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            maps.extend(maps_in(&path));
        } else if path.extension().is_some_and(|ending| ending == "tmx" || ending == "tmj") {
            maps.push(path);
        }
    }
    maps.sort();
    maps
}

/// How many pixels differ from those of `NAME.expected.png` by more than 16 in a channel, as a
/// percentage of those that Tiled drew. Pixels in `skipped` are not compared.
pub(crate) fn percent_wrong(map: &Path, skipped: &[Rect]) -> f64 {
    let level = TmxMap::load(map).unwrap();
    let ours = shot::draw(&level, Rgb565::from(shot::BACKGROUND)).unwrap();
    let expected = Image::load(map.with_extension("expected.png")).unwrap();
    assert_eq!(ours.size(), expected.size(), "{}", map.display());

    let (mut drawn, mut wrong) = (0, 0);
    let rgba = expected.to_rgba(0).unwrap();
    for (n, (&found, &[r, g, b, alpha])) in (0..).zip(ours.pixels().iter().zip(rgba.as_chunks().0))
    {
        if skipped.iter().any(|area| area.contains(Point::new(n % ours.width(), n / ours.width())))
        {
            continue;
        }
        let expected = match alpha {
            u8::MAX => Rgb { r, g, b },
            _ => shot::BACKGROUND.lerp((r, g, b), f32::from(alpha) / 255.0),
        };
        let (Rgb { r, g, b }, found) = (expected, Rgb::from(found));
        drawn += u32::from(expected != shot::BACKGROUND);
        wrong += u32::from(
            r.abs_diff(found.r) > 16 || g.abs_diff(found.g) > 16 || b.abs_diff(found.b) > 16,
        );
    }
    assert!(drawn > 0, "{} is blank", map.display());
    100.0 * f64::from(wrong) / f64::from(drawn)
}
