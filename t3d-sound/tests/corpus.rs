//! Files written by other people's tools, against answers computed independently.

mod common;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use common::{assert_near, peak, pitch, rms};
use serde_json::Value;
use t3d_sound::{Audio, Music, Sound, Status};

const RATE: u32 = 48_000;

fn folder() -> PathBuf {
    env::var_os("T3D_CORPUS").expect("T3D_CORPUS names the corpus folder").into()
}

fn cases(kind: &str) -> Vec<(PathBuf, Value)> {
    let text = fs::read_to_string(folder().join("expected.jsonl")).unwrap();
    let all = text.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let cases: Vec<_> = all
        .filter(|case| case["kind"] == kind)
        .map(|case| (folder().join(case["path"].as_str().unwrap()), case))
        .collect();
    assert!(!cases.is_empty());
    cases
}

fn number(value: &Value) -> f32 {
    value.as_f64().unwrap() as f32
}

/// The interleaved samples of a file, as SoX decodes them.
fn decoded_by_sox(path: &Path) -> Vec<f32> {
    let output = Command::new("sox").arg(path).args(["-L", "-t", "f32", "-"]).output();
    let output = output.expect("SoX is installed");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    output.stdout.as_chunks().0.iter().map(|&bytes| f32::from_le_bytes(bytes)).collect()
}

/// Both sides of a whole piece, interleaved.
fn render_piece(music: &Music) -> Vec<f32> {
    let audio = Audio::offline(RATE);
    audio.play_music(music);
    let mut samples = Vec::new();
    while audio.music_status() == Status::Playing {
        let mut frames = [[0.0; 2]; 480];
        audio.render(&mut frames);
        samples.extend(frames.as_flattened());
    }
    samples
}

#[test]
#[ignore = "needs the corpus that T3D_CORPUS names"]
fn sounds_have_their_expected_values() {
    for (path, case) in cases("sound") {
        println!("{}", path.display());
        let sound = Sound::load(path).unwrap();
        assert_eq!(sound.rate(), case["rate"]);
        assert_eq!(sound.channels(), case["channels"]);
        assert!(
            sound.frame_count() == case["frames"] || sound.frame_count() == case["frames_padded"]
        );

        let samples: Vec<_> = sound.samples().collect();
        let tolerance = if case.get("frames_padded").is_some() { 0.005 } else { 0.0001 };
        assert_near(rms(&samples), number(&case["rms"]), tolerance);
        assert_near(peak(&samples), number(&case["peak"]), tolerance);

        let frame = |name: &str| case[name].as_u64().map(|frame| frame as usize);
        let expected = frame("loop_start").zip(frame("loop_end"));
        assert_eq!(sound.loop_points().map(|frames| frames.into_inner()), expected);
    }
}

/// Level and peak would be the same with the channels swapped or the samples out of order.
#[test]
#[ignore = "needs SoX, and the corpus that T3D_CORPUS names"]
fn every_sample_of_every_channel_is_what_sox_decodes() {
    for (path, _) in cases("sound") {
        let (sound, expected) = (Sound::load(&path).unwrap(), decoded_by_sox(&path));
        assert!(sound.samples().len() <= expected.len(), "{}", path.display());
        for (index, (ours, theirs)) in sound.samples().zip(expected).enumerate() {
            assert!((ours - theirs).abs() < 1e-6, "{}: sample {index}", path.display());
        }
    }
}

#[test]
#[ignore = "needs the corpus that T3D_CORPUS names"]
fn music_has_its_expected_values() {
    for (path, case) in cases("music") {
        println!("{}", path.display());
        let music = Music::load(path).unwrap();
        assert_eq!(music.format(), case["format"]);
        assert_eq!(music.track_count(), case["tracks"]);
        assert_eq!(music.note_count(), case["note_ons"]);
        assert_near(music.duration().as_secs_f32(), number(&case["duration_s"]), 0.001);
        assert_near(music.last_note().as_secs_f32(), number(&case["last_note_s"]), 0.001);
    }
}

#[test]
#[ignore = "needs the corpus that T3D_CORPUS names"]
fn music_renders_audibly_unclipped_and_at_its_length() {
    for (path, case) in cases("music") {
        let samples = render_piece(&Music::load(&path).unwrap());
        let (level, peak) = (rms(&samples), peak(&samples));
        let ringing = samples.len() as f32 / 2.0 / RATE as f32 - number(&case["duration_s"]);
        println!("{}: rms {level:.3}, peak {peak:.3}, {ringing:+.2} s", path.display());
        assert!(level > 0.01 && (0.05..0.91).contains(&peak));
        assert!((-0.001..1.02).contains(&ringing));
    }
}

#[test]
#[ignore = "needs the corpus that T3D_CORPUS names"]
fn the_c_major_scale_is_in_tune() {
    let stereo = render_piece(&Music::load(folder().join("music/jazz_c-major-scale.mid")).unwrap());
    let left: Vec<_> = stereo.into_iter().step_by(2).collect();
    let scale = [261.63, 293.66, 329.63, 349.23, 392.0, 440.0, 493.88, 523.25];
    for (note, hz) in left.chunks(RATE as usize / 2).zip(scale) {
        assert_near(pitch(note, RATE), hz, hz * 0.002);
    }
}
