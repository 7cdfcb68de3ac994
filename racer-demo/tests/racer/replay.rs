//! Recording and replaying the racer.

use std::fs;
use std::path::Path;

use racer_demo::rules::{Level, Setup};
use racer_demo::{Launch, Racer, Start, app};
use serde_json::{Value, json};
use t3d_core::input::Key;

use crate::cli::{failure, result};
use crate::play::{drive_to_the_end, tap, tiny_race, tiny_track};
use crate::support::{fixture, last_json_line, replay, with_one_key_changed};

/// Plays a whole race and, if asked, leaves a second by Escape. Returns the last one's JSON.
fn record(path: &Path, leaves_a_second: bool) -> Value {
    let mut start =
        Start { setup: Setup { laps: 2, level: Level::Easy, ..tiny_race() }, ..Start::default() };
    start.best_laps.offer(&tiny_track(), 400);
    let mut run =
        app(&start).seed(5).record(path).headless(|cx| Racer::new(cx, Launch::default())).unwrap();
    tap(&mut run, &[Key::Enter]);
    drive_to_the_end(&mut run, &tiny_track());
    if leaves_a_second {
        run.step(60).unwrap();
        tap(&mut run, &[Key::Enter]);
        run.step(249).unwrap();
    }
    tap(&mut run, &[Key::Escape, Key::Escape]);
    last_json_line(&run.finish().unwrap().report().to_json())
}

/// If this fails, recordings that players have kept no longer replay.
#[test]
fn a_version_1_recording_still_replays_to_its_hash() {
    let (replayed, _) = replay(tempfile::tempdir().unwrap().path(), &fixture("race-v1.t3drec"));
    assert_eq!(
        replayed,
        json!({"ticks": 1105, "finish_order": [0, 3, 1], "state_hash": "a40f8bcbd303483c"})
    );
}

#[test]
fn a_replay_gives_the_last_race_even_one_left_by_escape_and_keeps_no_best_lap() {
    let folder = tempfile::tempdir().unwrap();
    let played = record(&folder.path().join("race.t3drec"), true);
    assert_eq!(played["ticks"], 250);
    assert_eq!(result(folder.path(), &["--replay", "race.t3drec"]), played);
    assert!(!folder.path().join("data").exists());
}

#[test]
fn one_changed_key_changes_the_hash_and_the_drift_is_reported() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("race.t3drec");
    let played = record(&path, false);
    let (changed, message) = replay(folder.path(), &with_one_key_changed(folder.path(), &path));
    assert_ne!(changed["state_hash"], played["state_hash"]);
    assert!(message.contains("tick 10"), "{message}");
}

#[test]
fn a_headless_recording_carries_its_track_laps_and_level() {
    let folder = tempfile::tempdir().unwrap();
    fs::copy(fixture("track-v1.txt"), folder.path().join("mine.txt")).unwrap();
    let flags = [
        "--track",
        "mine.txt",
        "--laps",
        "2",
        "--level",
        "hard",
        "--seed",
        "9",
        "--record",
        "race.t3drec",
    ];
    let played = result(folder.path(), &flags);
    fs::remove_file(folder.path().join("mine.txt")).unwrap();
    assert_eq!(result(folder.path(), &["--replay", "race.t3drec"]), played);
}

#[test]
fn a_set_up_that_is_damaged_or_from_a_later_game_is_refused() {
    struct Blank;
    impl t3d_core::Game for Blank {
        fn update(&mut self, _: &mut t3d_core::Context) {}
        fn draw(&self, _: &mut t3d_core::Surface) {}
    }
    let folder = tempfile::tempdir().unwrap();
    for (setup, expected) in
        [(&[3, 0][..], "version 3"), (&[1, 0, 2, b'6', b'7'], "damaged"), (&[], "damaged")]
    {
        let app = app(&Start::default()).setup(setup).record(folder.path().join("odd.t3drec"));
        app.headless(|_| Ok(Blank)).unwrap().finish().unwrap();
        let message = failure(folder.path(), &["--headless", "--replay", "odd.t3drec"]);
        assert!(message.contains("odd.t3drec") && message.contains(expected), "{message}");
    }
}
