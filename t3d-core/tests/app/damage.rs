//! Damaged recordings are refused or replay in part, and never panic or hang.

use t3d_core::ErrorKind;
use t3d_core::input::Event;
use t3d_core::prelude::*;

use crate::rover::{self, TOUR_TICKS, VERSION_1};

const HEADER_LENGTH: usize = 45;

#[test]
fn a_recording_cut_anywhere_replays_up_to_the_cut() {
    let mut whole = rover::start(rover::app().replay(rover::recorded_tour())).unwrap();
    for length in 0..VERSION_1.len() {
        let read = Recording::from_bytes(&VERSION_1[..length]);
        if length < HEADER_LENGTH {
            assert_eq!(read.unwrap_err().kind(), ErrorKind::Format);
            continue;
        }
        let recording = read.unwrap();
        assert!(!recording.is_complete());
        whole.step(recording.ticks() - whole.context().tick()).unwrap();
        let mut part = rover::start(rover::app().replay(recording)).unwrap();
        part.step_to_end().unwrap();
        assert_eq!(part.game(), whole.game(), "cut at {length}");
    }
    assert_eq!(whole.context().tick(), TOUR_TICKS);
}

#[test]
fn zeros_left_by_a_power_cut_are_not_damage() {
    let bytes = [&VERSION_1[..VERSION_1.len() - 1], &[0; 500]].concat();
    assert_eq!(Recording::from_bytes(&bytes).unwrap().ticks(), TOUR_TICKS);
}

#[test]
fn each_kind_of_damage_is_named() {
    use ErrorKind::{Format, Unsupported};
    let with = |offset: usize, byte| {
        let mut bytes = VERSION_1.to_vec();
        bytes[offset] = byte;
        bytes
    };
    let flood = [&VERSION_1[..HEADER_LENGTH], &[0x81, 16].repeat(Input::MAX_EVENTS + 1)].concat();
    for (bytes, kind, words) in [
        (b"GIF89a and so on".to_vec(), Format, "not a t3d recording"),
        (with(6, 3), Unsupported, "format 3"),
        (with(12, 0), Format, "header is damaged"),
        (with(23, 0xff), Format, "ends inside its header"),
        (with(HEADER_LENGTH, 0x77), Format, "at byte 45, after tick 0"),
        ([VERSION_1, VERSION_1].concat(), Format, "after tick 154"),
        (flood, Format, "at byte 8237"),
    ] {
        let error = Recording::from_bytes(&bytes).unwrap_err();
        assert_eq!(error.kind(), kind, "{error}");
        assert!(error.to_string().contains(words), "{error}");
    }
}

fn mutate(rng: &mut Rng) -> Vec<u8> {
    let mut bytes = VERSION_1.to_vec();
    for _ in 0..rng.range(1..6) {
        let start = rng.range(0..bytes.len());
        let end = bytes.len().min(start + rng.range(1..20usize));
        match rng.range(0..6) {
            0 => bytes[start] = rng.range(0..=255),
            1 => bytes[start] ^= 1 << rng.range(0..8u8),
            2 => bytes[start..end].fill(*rng.pick(&[0, 1, 0x7f, 0xff]).unwrap()),
            3 => _ = bytes.drain(start..end),
            4 => _ = bytes.splice(start..start, bytes[start..end].repeat(rng.range(1..9))),
            _ => bytes.insert(start, rng.range(0..=255)),
        }
    }
    // A mended checksum lets a changed header through to the checks behind it.
    if rng.chance(0.5) {
        let crc = crc32fast::hash(&bytes[..HEADER_LENGTH - 4]);
        bytes[HEADER_LENGTH - 4..HEADER_LENGTH].copy_from_slice(&crc.to_le_bytes());
    }
    bytes
}

/// `T3D_MUTATIONS` sets the number of files, for a longer search.
#[test]
fn mutated_recordings_are_refused_or_replay_to_their_end() {
    let rounds = std::env::var("T3D_MUTATIONS").map_or(3000, |count| count.parse().unwrap());
    let mut replayed = 0;
    for seed in 0..rounds {
        let Ok(recording) = Recording::from_bytes(&mutate(&mut Rng::new(seed))) else { continue };
        assert_eq!(Recording::from_bytes(&recording.to_bytes()).unwrap(), recording, "seed {seed}");
        // The rover is built to crash on Delete and to quit on Escape.
        let ends_early = |event: &Event| matches!(event, Event::KeyDown(Key::Delete | Key::Escape));
        let recording =
            recording.map_events(|_, event| Some(event).filter(|event| !ends_early(event)));
        let ticks = recording.ticks();
        let Ok(mut run) = rover::start(rover::app().replay(recording)) else { continue };
        if let Err(error) = run.step_to_end() {
            assert_eq!(error.kind(), ErrorKind::Drift, "seed {seed}");
            run.step_to_end().unwrap();
        }
        assert_eq!(run.context().tick(), ticks, "seed {seed}");
        replayed += 1;
    }
    println!("{replayed} of {rounds} replayed");
    assert!(replayed > rounds / 50, "too few mutations got past the reader to test the replay");
}
