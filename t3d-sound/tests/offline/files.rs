//! Making, saving and loading sounds, and the two example programs.

use std::fs;
use std::process::{Command, Output};

use serde_json::{Value, json};
use t3d_sound::{ErrorKind, Music, Sound};
use t3d_test_rig::example;

use crate::common::{assert_near, pitch};
use crate::*;

#[test]
fn a_saved_sound_loads_back_clipped_to_16_bits() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("zap.wav");
    fs::write(&path, "an older file").unwrap();
    Sound::from_samples(11_025, 2, &[0.5, -0.25, 3.0, -3.0]).unwrap().save_wav(&path).unwrap();
    let expected = Sound::from_samples(11_025, 2, &[0.5, -0.25, 32_767.0 / 32_768.0, -1.0]);
    assert_eq!(Sound::load(&path).unwrap(), expected.unwrap());
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn errors_name_the_file() {
    let folder = tempfile::tempdir().unwrap();
    let [missing, text, huge] = ["no/such", "text", "huge"].map(|name| folder.path().join(name));
    fs::write(&text, "not sound at all").unwrap();
    fs::File::create(&huge).unwrap().set_len((16 << 20) + 1).unwrap();
    for (error, path, kind) in [
        (Sound::load(&missing).unwrap_err(), &missing, ErrorKind::Io),
        (constant(0.0).save_wav(&missing).unwrap_err(), &missing, ErrorKind::Io),
        (Sound::load(&text).unwrap_err(), &text, ErrorKind::Format),
        (Music::load(&huge).unwrap_err(), &huge, ErrorKind::TooLarge),
    ] {
        assert_eq!((error.kind(), error.path()), (kind, Some(path.as_path())));
        assert!(format!("{error:?}").starts_with(&format!("{}: ", path.display())));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_missing_file_names_one_that_differs_only_in_letter_case() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("Sounds")).unwrap();
    fs::write(folder.path().join("Sounds/BOOM.WAV"), "").unwrap();
    let error = Sound::load(folder.path().join("sounds\\boom.wav")).unwrap_err().to_string();
    assert!(error.contains("did you mean") && error.ends_with("Sounds/BOOM.WAV\"?"), "{error}");
}

#[test]
#[cfg(unix)]
fn links_are_written_through_even_to_a_new_file_and_a_loop_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let at = |name| folder.path().join(name);
    for (link, target) in [("a", "b"), ("loop", "loop")] {
        std::os::unix::fs::symlink(target, at(link)).unwrap();
    }
    for level in [0.5, 0.25] {
        constant(level).save_wav(at("a")).unwrap();
        assert_eq!(Sound::load(at("b")).unwrap(), constant(level));
    }
    assert!(constant(0.0).save_wav(at("loop")).unwrap_err().to_string().contains("symbolic links"));
    assert!(at("a").is_symlink() && at("loop").is_symlink());
}

#[test]
fn impossible_sounds_are_refused() {
    for made in [
        Sound::from_samples(0, 1, &[0.0]),
        Sound::from_samples(8000, 0, &[]),
        Sound::from_samples(8000, 2, &[0.0; 3]),
        Sound::from_samples(8000, 1, &[f32::INFINITY]),
        Sound::from_fn(8000, millis(1), |_| f32::NAN),
    ] {
        assert_eq!(made.unwrap_err().kind(), ErrorKind::Invalid);
    }
    assert_eq!(
        Sound::from_fn(8000, Duration::MAX, |_| 0.0).unwrap_err().kind(),
        ErrorKind::TooLarge
    );
    assert_eq!(mono(u32::MAX, &[]).to_wav().unwrap_err().kind(), ErrorKind::TooLarge);
}

/// Runs an example on a file that holds `bytes`, in a folder of its own.
fn run(name: &str, bytes: &[u8], flags: &[&str]) -> (Output, tempfile::TempDir) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("input"), bytes).unwrap();
    let output = Command::new(example(name)).current_dir(&folder).arg("input").args(flags).output();
    (output.unwrap(), folder)
}

#[test]
fn sound_info_prints_one_line_of_json() {
    let info =
        |bytes: &[u8]| serde_json::from_slice::<Value>(&run("sound_info", bytes, &[]).0.stdout);
    assert_eq!(
        info(&mono(8000, &[0.5, 0.0, 0.0, 0.0]).to_wav().unwrap()).unwrap(),
        json!({"kind": "sound", "rate": 8000, "channels": 1, "frames": 4, "rms": 0.25, "peak": 0.5}),
    );
    assert_eq!(
        info(&midi::rmid(&midi::band_file())).unwrap(),
        json!({"kind": "music", "format": 1, "tracks": 4, "note_ons": 136, "duration_s": 0.4, "last_note_s": 0.215}),
    );
}

#[test]
fn the_examples_report_a_bad_file_and_exit_with_1() {
    for name in ["sound_info", "play"] {
        let (output, _) = run(name, b"nothing like a sound", &[]);
        assert_eq!((output.status.code(), output.stdout.len()), (Some(1), 0));
        assert_eq!(
            String::from_utf8_lossy(&output.stderr),
            "input: not a WAV, Ogg Vorbis, MP3 or FLAC file\n"
        );
    }
}

#[test]
fn play_renders_sounds_and_music_to_a_file() {
    let rendered = |bytes: &[u8]| {
        let (output, folder) = run("play", bytes, &["--out", "out.wav"]);
        assert!(output.status.success());
        Sound::load(folder.path().join("out.wav")).unwrap()
    };
    let tone = rendered(&sine(11_025, 440.0).to_wav().unwrap());
    assert_eq!((tone.rate(), tone.channels(), tone.duration()), (RATE, 2, millis(1000)));
    assert_near(pitch(&tone.samples().step_by(2).collect::<Vec<_>>(), RATE), 440.0, 0.5);

    let music = rendered(&midi::band_file());
    assert!((millis(400)..millis(1410)).contains(&music.duration()));
    assert!(music.samples().any(|sample| sample > 0.3));
}
