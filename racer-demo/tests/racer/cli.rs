//! The real binary, with no window.

use std::fs;
use std::path::Path;

use serde_json::Value;
use t3d_core::Image;

use crate::support::{last_json_line, racer};

/// The JSON line of a headless run that succeeds, and warns of nothing.
pub(crate) fn result(folder: &Path, flags: &[&str]) -> Value {
    let output = racer(folder, &["--headless"]).args(flags).output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    last_json_line(&String::from_utf8(output.stdout).unwrap())
}

/// The message of a run that exits with 1.
pub(crate) fn failure(folder: &Path, flags: &[&str]) -> String {
    let output = racer(folder, flags).output().unwrap();
    assert_eq!(output.status.code(), Some(1), "{output:?}");
    String::from_utf8(output.stderr).unwrap()
}

#[test]
fn a_headless_race_prints_its_result_and_keeps_no_data() {
    let folder = tempfile::tempdir().unwrap();
    let race = |flags: &[&str]| result(folder.path(), flags);
    let first = race(&["--seed", "7"]);
    assert_eq!(first["finish_order"].as_array().unwrap().len(), 3);
    assert_eq!(first["state_hash"].as_str().unwrap().len(), 16);
    assert_eq!(first, race(&["--seed", "7", "--mute", "--track", "Classic", "--level", "normal"]));
    assert_ne!(first["state_hash"], race(&["--seed", "8"])["state_hash"]);
    let ticks = |result: &Value| result["ticks"].as_u64().unwrap();
    assert!(ticks(&race(&["--seed", "7", "--laps", "2"])) > ticks(&first) + 900);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[test]
fn ticks_stops_early_and_the_pictures_are_saved() {
    let folder = tempfile::tempdir().unwrap();
    let flags =
        ["--ticks", "270", "--screenshot", "last.png", "--gif", "race.gif", "--gif-skip", "240"];
    let stopped = result(folder.path(), &flags);
    assert_eq!(stopped["ticks"], 270);
    assert_eq!(stopped["finish_order"], serde_json::json!([]));
    let [last, gif] =
        ["last.png", "race.gif"].map(|name| Image::load(folder.path().join(name)).unwrap());
    assert_eq!((last.size(), gif.frame_count()), ((640, 480), 11));
    assert!(gif.to_rgba(10) == last.to_rgba(0) && gif.to_rgba(9) != last.to_rgba(0));
    assert_eq!(result(folder.path(), &["--ticks", "0"])["ticks"], 0);
}

#[test]
fn the_five_rows_in_a_file_give_the_classic_race() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("mine.txt"), "61117\n02g30\n0ggg0\n05g40\n91118").unwrap();
    assert_eq!(result(folder.path(), &["--track", "mine.txt"]), result(folder.path(), &[]));
}

#[test]
fn bad_files_are_named_with_the_cause() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("bad.txt"), "67\n0x\n98").unwrap();
    fs::write(folder.path().join("huge.txt"), " ".repeat(2 << 20)).unwrap();
    let cases = [
        (["--track", "bad.txt"], "bad.txt: line 2, column 2: unknown tile 'x'"),
        (["--track", "huge.txt"], "huge.txt: the file is larger than the limit"),
        (["--track", "missing.txt"], "missing.txt: "),
        (["--replay", "bad.txt"], "bad.txt: "),
        (["--screenshot", "nowhere/last.png"], "last.png: "),
    ];
    for ([flag, file], expected) in cases {
        let message = failure(folder.path(), &["--headless", flag, file]);
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn no_file_is_written_over_another_that_the_run_uses() {
    let (folder, track) = (tempfile::tempdir().unwrap(), "67\n00\n98");
    fs::write(folder.path().join("mine.txt"), track).unwrap();
    let message =
        failure(folder.path(), &["--headless", "--track", "mine.txt", "--record", "./mine.txt"]);
    assert_eq!(message, "error: ./mine.txt: --track and --record name the same file\n");
    assert_eq!(fs::read_to_string(folder.path().join("mine.txt")).unwrap(), track);
    let message = failure(folder.path(), &["--headless", "--gif", "new", "--screenshot", "./new"]);
    assert!(message.contains("name the same file"), "{message}");
}

#[test]
fn a_flag_is_refused_without_the_one_that_it_needs() {
    let folder = tempfile::tempdir().unwrap();
    for flags in [
        &["--replay", "a", "--players", "2"][..],
        &["--fullscreen", "--ticks", "1"],
        &["--ticks", "1"],
    ] {
        assert_eq!(
            racer(folder.path(), flags).output().unwrap().status.code(),
            Some(2),
            "{flags:?}"
        );
    }
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_it_names_headless() {
    assert!(failure(tempfile::tempdir().unwrap().path(), &[]).contains("--headless"));
}

#[test]
fn the_monkey_works_the_menus_and_races_and_its_recording_replays() {
    let folder = tempfile::tempdir().unwrap();
    let played = |seed: &str| {
        result(folder.path(), &["--monkey", "--seed", seed, "--ticks", "900", "--record", "run"])
    };
    let [other, first] = ["2", "1"].map(played);
    assert_eq!(first["ticks"], 900);
    assert_ne!(first["state_hash"], other["state_hash"]);
    assert_eq!(result(folder.path(), &["--replay", "run"]), first);
}
