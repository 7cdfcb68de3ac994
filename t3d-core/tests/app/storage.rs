//! Saves, and what a recording keeps of them. `version2-storage.t3drec` is of this game.

use std::fs;
use std::path::Path;

use t3d_core::prelude::*;
use t3d_core::{ErrorKind, Storage};

const VERSION_1: &str = include_str!("storage1.txt");

/// Counts its runs, and saves each typed letter as a key.
struct Counter(u32);

impl Game for Counter {
    fn update(&mut self, cx: &mut Context) {
        let typed = cx.input().text().to_owned();
        match typed.strip_prefix('-') {
            Some(key) => cx.storage_mut().remove(key),
            None if typed.is_empty() => {}
            None => _ = cx.storage_mut().set(&typed, self.0.to_string()),
        }
        cx.quit();
    }

    fn draw(&self, _: &mut Surface) {}

    fn checksum(&self, sum: &mut Checksum) {
        sum.write_u32(self.0);
    }
}

fn app() -> App {
    App::new("Counter", (4, 3))
}

fn start(app: App) -> Headless<Counter> {
    let build = |cx: &mut Context| {
        let runs = cx.storage().parse("runs").unwrap_or(0) + 1;
        cx.storage_mut().set("runs", runs.to_string());
        Ok(Counter(runs))
    };
    app.headless(build).unwrap()
}

fn folder_with(bytes: impl AsRef<[u8]>) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("storage.txt"), bytes).unwrap();
    folder
}

fn saved(folder: &Path) -> String {
    fs::read_to_string(folder.join("storage.txt")).unwrap()
}

#[test]
fn values_last_from_run_to_run_only_where_there_is_a_folder() {
    let folder = tempfile::tempdir().unwrap();
    let data = folder.path().join("new/folder");
    // Each run is dropped unfinished, as in a crash.
    assert_eq!([(); 3].map(|()| start(app().data_dir(&data)).game().0), [1, 2, 3]);
    assert_eq!([(); 2].map(|()| start(app()).game().0), [1, 1]);

    let mut given = Storage::new();
    given.set("runs", "7");
    assert_eq!(start(app().data_dir(&data).storage(given)).finish().unwrap().0, 8);
    assert_eq!(saved(&data), "t3d storage 1\nruns = 3\n");
}

#[test]
fn version_1_opens_whole_however_an_editor_saved_it() {
    let utf16 = format!("\u{FEFF}{VERSION_1}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let variants: [Vec<u8>; 5] = [
        VERSION_1.into(),
        format!("\u{FEFF}{}\u{1A}", VERSION_1.replace('\n', "\r\n")).into(),
        VERSION_1.replace('\n', " \r\r# note\r\t").replace("t3d s", "T3D S").into(),
        VERSION_1.replace("%C3%AB", "ë").replace(" = ", "=").trim_end().into(),
        utf16,
    ];
    for bytes in variants {
        let folder = folder_with(bytes);
        let run = start(app().data_dir(folder.path()));
        let storage = run.context().storage();
        assert_eq!(storage.text("name"), Some("Zoë"));
        assert_eq!(storage.get(" odd=key"), Some(&b"\0\xFF% # "[..]));
        assert_eq!(saved(folder.path()), VERSION_1.replace("41", "42"));
        assert!(!folder.path().join("storage.damaged-1.txt").exists());
    }
}

#[test]
fn a_damaged_line_costs_no_other_and_a_copy_is_kept() {
    let damaged = [VERSION_1.as_bytes(), b"cut = %4\n\xFF\xFF\n\0\0\0"].concat();
    let folder = folder_with(&damaged);
    assert_eq!(start(app().data_dir(folder.path())).finish().unwrap().0, 42);
    assert_eq!(saved(folder.path()), VERSION_1.replace("41", "42"));
    assert_eq!(fs::read(folder.path().join("storage.damaged-1.txt")).unwrap(), damaged);
}

#[test]
fn a_file_that_cannot_be_read_is_left_alone_and_the_run_says_so() {
    let later = VERSION_1.replace("storage 1", "storage 2");
    for (text, kind) in
        [(later, ErrorKind::Unsupported), ("#".repeat(5 << 20), ErrorKind::TooLarge)]
    {
        let folder = folder_with(&text);
        let error = start(app().data_dir(folder.path())).finish().err().unwrap();
        assert_eq!((error.kind(), error.path()), (kind, Some(&*folder.path().join("storage.txt"))));
        assert!(saved(folder.path()) == text);
    }
}

#[test]
fn two_games_at_once_each_write_only_what_they_changed() {
    let folder = folder_with("old = 1\nkept = 1");
    let runs = ["a", "b", "-old"].map(|typed| (typed, start(app().data_dir(folder.path()))));
    std::thread::scope(|scope| {
        for (typed, mut run) in runs {
            run.type_text(typed);
            scope.spawn(move || run.step(1).unwrap());
        }
    });
    assert_eq!(saved(folder.path()), "t3d storage 1\na = 1\nb = 2\nkept = 1\nruns = 3\n");
}

#[test]
fn a_replay_sees_the_saves_that_the_player_had_and_writes_none() {
    let folder = folder_with(VERSION_1);
    let path = folder.path().join("run");
    let mut run = start(app().data_dir(folder.path()).monkey(true).record(&path));
    run.step(25).unwrap();
    let (storage, after) = (run.context().storage().clone(), saved(folder.path()));
    run.finish().unwrap();

    let mut replay = start(app().data_dir(folder.path()).replay(Recording::load(&path).unwrap()));
    replay.step_to_end().unwrap();
    assert_eq!((replay.game().0, replay.context().tick()), (42, 25));
    assert_eq!((replay.context().storage(), saved(folder.path())), (&storage, after));
}

#[test]
fn version_2_with_storage_and_the_monkey_replays_and_any_damage_to_the_saves_is_refused() {
    let bytes = include_bytes!("version2-storage.t3drec");
    let mut replay = start(app().replay(Recording::from_bytes(bytes).unwrap()));
    replay.step_to_end().unwrap();
    assert_eq!((replay.game().0, replay.context().tick()), (42, 25));
    assert_eq!(replay.context().storage().text("name"), Some("Zoë"));

    let text = bytes.windows(11).position(|window| window == b"t3d storage").unwrap();
    for place in text..text + VERSION_1.len() {
        let mut damaged = bytes.to_vec();
        damaged[place] ^= 1;
        assert_eq!(Recording::from_bytes(&damaged).unwrap_err().kind(), ErrorKind::Format);
    }
}
