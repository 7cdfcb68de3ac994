//! Damaged files load or fail, but never panic, hang or allocate without bound.
//!
//! `T3D_FUZZ_CASES` sets the number of cases, for a longer run.

use std::env;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::TestRunner;
use t3d_sound::{Audio, Music, MusicOptions, Sound};

use crate::*;

/// One of `specimens`, with a few bytes changed, put in or taken out.
fn damaged(specimens: Vec<Vec<u8>>) -> impl Strategy<Value = Vec<u8>> {
    let byte = prop_oneof![any::<u8>(), select(&[0, 1, 2, 0x7f, 0x80, 0xff][..])];
    let edits = prop::collection::vec((any::<Index>(), 0..8u8, byte, 1..5usize), 1..6);
    (select(specimens), edits).prop_map(|(mut bytes, edits)| {
        for (place, kind, byte, run) in edits {
            let start = place.index(bytes.len() + 1);
            let end = bytes.len().min(start + run);
            match kind {
                0 => drop(bytes.drain(start..end)),
                1 => drop(bytes.splice(start..start, vec![byte; run])),
                2 | 3 => bytes[start..end].fill(byte),
                _ => bytes[start..end.min(start + 1)].fill(byte),
            }
        }
        bytes
    })
}

/// Gives `load` every beginning of each specimen, then random damage. It may use `budget` bytes.
pub(crate) fn assert_survives_damage(
    specimens: Vec<Vec<u8>>,
    cases: u32,
    budget: u64,
    load: impl Fn(&[u8]),
) {
    let check = |bytes: &[u8]| {
        let used = allocation_counter::measure(|| load(bytes)).bytes_max;
        assert!(used < budget, "{used} bytes used for a file of {}", bytes.len());
    };
    for bytes in &specimens {
        (0..bytes.len()).step_by(1 + bytes.len() / 300).for_each(|length| check(&bytes[..length]));
    }
    let cases = env::var("T3D_FUZZ_CASES").map_or(cases, |count| count.parse().unwrap());
    let outcome = TestRunner::new(seeded(cases)).run(&damaged(specimens), |bytes| {
        check(&bytes);
        Ok(())
    });
    outcome.unwrap();
}

pub(crate) fn assert_playable(start: impl FnOnce(&Audio)) {
    let audio = Audio::offline(2000);
    start(&audio);
    assert!(render(&audio, 100).as_flattened().iter().all(|sample| sample.abs() <= 1.0));
}

pub(crate) fn play_sound(bytes: &[u8]) {
    if let Ok(sound) = Sound::from_bytes(bytes) {
        assert_playable(|audio| {
            drop(audio.play_with(&sound, LOOP.loop_points(sound.loop_points())))
        });
    }
}

#[test]
fn damaged_wav_files() {
    // The most is taken by the bookkeeping for 65,535 channels.
    assert_survives_damage(wav::specimens(), 5000, 3 << 20, play_sound);
}

#[test]
fn damaged_midi_files() {
    let controllers = [101, 100, 6, 38, 7, 10, 64, 1, 121, 123];
    let controls = controllers.iter().fold(midi::Track::new().on(127), |track, &number| {
        track
            .control(number, if number == 6 { 127 } else { 0 })
            .bend(16_383)
            .program(number)
            .on(number)
            .wait(2)
    });
    let specimens = vec![
        midi::band_file(),
        midi::rmid(&controls.file()),
        midi::Track::new().tempo(9).on(0).wait(200).off(0).file(),
    ];
    assert_survives_damage(specimens, 500, 1 << 20, |bytes| {
        if let Ok(music) = Music::from_bytes(bytes) {
            assert_playable(|audio| {
                audio.play_music_with(&music, MusicOptions::new().looping(true))
            });
        }
    });
}
