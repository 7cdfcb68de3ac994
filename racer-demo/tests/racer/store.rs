//! Best laps and the last host, in a temporary data folder.

use std::fs;

use racer_demo::Launch;
use racer_demo::rules::{Level, Setup};
use racer_demo::store::{BestLaps, Store};
use racer_demo::track::Track;
use t3d_core::input::Key;
use tempfile::TempDir;

use crate::play::{drive_to_the_end, open, state, tap, tiny_race, tiny_track};
use crate::support::fixture;

fn empty_store() -> (TempDir, Store) {
    let folder = tempfile::tempdir().unwrap();
    let store = Store::open(Some(folder.path().into()));
    (folder, store)
}

#[test]
fn version_1_files_still_read_and_are_what_is_written() {
    let (folder, store) = empty_store();
    store.save_lap(&Track::classic(), 1012);
    store.save_lap(&tiny_track(), 341);
    store.save_last_host("192.168.1.20:7373");
    for name in ["best-laps", "last-host"] {
        let (kept, path) =
            (fixture(&format!("{name}-v1.txt")), folder.path().join(format!("{name}.txt")));
        let kept = fs::read_to_string(kept).unwrap();
        assert!(fs::read_to_string(&path).unwrap().lines().eq(kept.lines()));
        fs::write(path, format!("\u{FEFF}{}", kept.to_uppercase().replace('\n', "\r\n\r\n")))
            .unwrap();
    }
    let laps = store.best_laps();
    assert_eq!(Track::bundled().map(|track| laps.of(&track)), [Some(1012), None, None]);
    assert_eq!(laps.of(&tiny_track()), Some(341));
    assert_eq!(store.last_host(), "192.168.1.20:7373");
}

#[test]
fn only_a_faster_lap_replaces_the_best() {
    let (_folder, store) = empty_store();
    [1000, 900, 950].into_iter().for_each(|ticks| store.save_lap(&Track::classic(), ticks));
    assert_eq!(store.best_laps().of(&Track::classic()), Some(900));
}

#[test]
fn each_damaged_file_is_set_aside_whole() {
    let (folder, store) = empty_store();
    let damaged: [&[u8]; 4] =
        [b"\0\xFFjunk", b"", b"version 1\n341 67/00/9", b"version 1\nfast 67/00/98\n"];
    for bytes in damaged {
        fs::write(folder.path().join("best-laps.txt"), bytes).unwrap();
        store.save_lap(&tiny_track(), 400);
        assert_eq!(store.best_laps().of(&tiny_track()), Some(400));
    }
    for (number, bytes) in (1..).zip(damaged) {
        assert_eq!(
            fs::read(folder.path().join(format!("best-laps.damaged-{number}.txt"))).unwrap(),
            bytes
        );
    }
}

#[test]
fn a_later_games_file_is_left_alone() {
    let (folder, store) = empty_store();
    let path = folder.path().join("best-laps.txt");
    fs::write(&path, "version 2\nsomething new\n").unwrap();
    store.save_lap(&tiny_track(), 400);
    assert_eq!(store.best_laps(), BestLaps::default());
    assert_eq!(fs::read_to_string(path).unwrap(), "version 2\nsomething new\n");
}

#[test]
fn the_players_best_lap_is_kept_and_no_rivals() {
    let (_folder, store) = empty_store();
    let setup = Setup { laps: 3, level: Level::Easy, ..tiny_race() };
    let mut run = open(setup, Launch { store: store.clone(), ..Launch::default() });
    tap(&mut run, &[Key::Enter]);
    run.step(3000).unwrap();
    assert_eq!(store.best_laps(), BestLaps::default());

    tap(&mut run, &[Key::Enter]);
    drive_to_the_end(&mut run, &tiny_track());
    let best = state(&run).progress[0].best_lap.unwrap();
    assert_eq!(store.best_laps().of(&tiny_track()), Some(best));
}
