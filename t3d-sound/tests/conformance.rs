//! T3DLIB's recorded outputs, checked against what the mixer really plays.

use std::path::PathBuf;
use std::{env, fs};

use serde_json::Value;
use t3d_sound::{Audio, PlayOptions, Sound, t3dlib_volume};

#[test]
fn volume_vectors() {
    let own = PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("tests/vectors");
    let folder = env::var_os("T3D_VECTORS").map_or(own, PathBuf::from);
    let text = fs::read_to_string(folder.join("volume.jsonl")).unwrap();
    let lines: Vec<_> = text.lines().filter(|line| !line.trim().is_empty()).collect();
    assert_eq!(lines.len(), 80, "cases are missing or were added");
    for line in lines {
        let case: Value = serde_json::from_str(line).unwrap();
        match case["fn"].as_str().unwrap() {
            "DSound_Set_Volume" => {
                let heard = centi_db_heard(case["volume"].as_i64().unwrap() as i32);
                assert_eq!(heard, case["expect"]["centi_db"], "{}", case["id"]);
            }
            unknown => panic!("{}: no check for {unknown}", case["id"]),
        }
    }
}

fn centi_db_heard(volume: i32) -> i64 {
    let audio = Audio::offline(8000);
    let full_scale = Sound::from_samples(8000, 1, &[1.0]).unwrap();
    audio.play_with(&full_scale, PlayOptions::new().volume(t3dlib_volume(volume)));
    let mut frames = [[0.0; 2]];
    audio.render(&mut frames);
    (2000.0 * f64::from(frames[0][0]).log10()).round() as i64
}
