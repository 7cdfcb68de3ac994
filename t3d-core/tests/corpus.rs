//! Files written by other tools, against independently computed answers.
//!
//! `T3D_CORPUS` names a folder that holds them and their `expected.jsonl`.

#[path = "../examples/image_info/describe.rs"]
mod describe;
#[cfg(feature = "tiled")]
#[path = "files/tiled/corpus.rs"]
mod maps;

use std::path::PathBuf;

use serde_json::Value;
use t3d_core::{Image, PaletteFile};

const EXACT_FIELDS: [&str; 10] = [
    "kind",
    "width",
    "height",
    "indexed",
    "index_crc32",
    "transparent_index",
    "transparent_pixels",
    "translucent_pixels",
    "frames",
    "colours",
];

/// Each image and palette, with what is expected of it.
fn cases() -> Vec<(PathBuf, Value)> {
    let folder = PathBuf::from(std::env::var_os("T3D_CORPUS").expect("T3D_CORPUS is not set"));
    let lines = std::fs::read_to_string(folder.join("expected.jsonl")).unwrap();
    let cases: Vec<_> = lines
        .lines()
        .map(|line| serde_json::from_str::<Value>(line).unwrap())
        .filter(|case| case["kind"] == "image" || case["kind"] == "palette")
        .map(|case| (folder.join(case["path"].as_str().unwrap()), case))
        .collect();
    assert!(!cases.is_empty(), "the corpus has no images or palettes");
    cases
}

fn mismatches(expected: &Value, found: &Value) -> Vec<&'static str> {
    let mut wrong: Vec<_> =
        EXACT_FIELDS.into_iter().filter(|&field| expected[field] != found[field]).collect();
    if expected["rgb_mean"].is_array() {
        // Decoders round differently when they change the depth of a channel.
        let is_bmp = expected["path"].as_str().unwrap().ends_with(".bmp");
        let mean = |value: &Value, channel: usize| value["rgb_mean"][channel].as_f64().unwrap();
        if (0..3)
            .any(|c| (mean(expected, c) - mean(found, c)).abs() > if is_bmp { 4.0 } else { 1.0 })
        {
            wrong.push("rgb_mean");
        }
    } else if expected["rgb_crc32"] != found["rgb_crc32"] {
        wrong.push("rgb_crc32");
    }
    wrong
}

#[test]
#[ignore = "needs the asset corpus in T3D_CORPUS"]
fn every_image_and_palette_gives_its_expected_values() {
    let cases = cases();
    let failures: Vec<_> = cases
        .iter()
        .filter_map(|(path, expected)| match describe::describe(path) {
            Ok(found) => {
                let wrong = mismatches(expected, &found);
                (!wrong.is_empty()).then(|| format!("wrong {wrong:?} in {found}"))
            }
            Err(message) => Some(message),
        })
        .collect();
    println!("{} of {} files match", cases.len() - failures.len(), cases.len());
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
#[ignore = "needs the asset corpus in T3D_CORPUS"]
fn no_image_loads_with_part_of_it_missing() {
    for (path, _) in cases().iter().filter(|(_, case)| case["kind"] == "image") {
        let bytes = std::fs::read(path).unwrap();
        // 768 and 772 are the lengths of an ACT palette.
        let lengths = (0..20).map(|part| bytes.len() * part / 20).chain([768, 772]);
        for length in lengths.filter(|&length| length < bytes.len() * 19 / 20) {
            let start = &bytes[..length];
            let name = format!("the first {length} bytes of {}", path.display());
            assert!(PaletteFile::from_bytes(start).is_err(), "{name} load as a palette");
            let Ok(cut) = Image::from_bytes(start) else { continue };
            let whole = Image::from_bytes(&bytes).unwrap();
            // A GIF that is cut between two frames is just a shorter one with no trailer.
            let is_between_frames = bytes[length..].starts_with(b"!\xF9\x04");
            let same_frame = |frame| cut.to_rgba(frame) == whole.to_rgba(frame);
            let is_whole =
                cut == whole || is_between_frames && (0..cut.frame_count()).all(same_frame);
            assert!(is_whole, "{name} load");
        }
    }
}
