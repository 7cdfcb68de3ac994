//! The racer as a browser starts it.

use racer_demo::{Launch, Racer, Start, app};
use serde_json::json;
use t3d_core::input::Key;
use t3d_core::{Recording, Storage};

use crate::play::{Run, drive_to_the_end, tap, tiny_race, tiny_track};
use crate::support::{fixture, replay};

fn open(storage: Storage) -> Run {
    let start = Start { setup: tiny_race(), is_in_browser: true, ..Start::default() };
    app(&start).storage(storage).headless(|cx| Racer::new(cx, Launch::default())).unwrap()
}

#[test]
fn the_menu_has_no_lan_play_and_no_way_out() {
    let mut run = open(Storage::new());
    tap(&mut run, &[Key::Down, Key::Enter]);
    assert_eq!((run.game().status().as_str(), run.context().is_fullscreen()), ("menu", true));
    tap(&mut run, &[Key::Down, Key::Enter, Key::Escape]);
    assert!(!run.has_ended());
}

#[test]
fn the_storage_keeps_the_best_lap() {
    let lap_after_a_race = |stored: &str| {
        let mut storage = Storage::new();
        storage.set("lap 67/00/98", stored);
        let mut run = open(storage);
        tap(&mut run, &[Key::Enter]);
        drive_to_the_end(&mut run, &tiny_track());
        run.context().storage().parse::<u32>("lap 67/00/98").unwrap()
    };
    assert!(lap_after_a_race("9000") < 9000);
    assert_eq!(lap_after_a_race("20"), 20);
}

/// Chromium made this one. It begins with the menu's third item, which on a desktop is Exit.
#[test]
fn a_version_2_recording_still_replays_to_its_hash() {
    let path = fixture("race-v2.t3drec");
    assert_eq!(Recording::load(&path).unwrap().setup()[0], 2);
    let (replayed, _) = replay(tempfile::tempdir().unwrap().path(), &path);
    assert_eq!(
        replayed,
        json!({"ticks": 348, "finish_order": [], "state_hash": "9cc8767040771149"})
    );
}
