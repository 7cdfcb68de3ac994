//! What a GIF holds when its run does not end well.

use std::panic::{AssertUnwindSafe, catch_unwind};

use t3d_core::prelude::*;

use crate::gif::{look, watch};
use crate::rover::{self, Rover};

/// Drives for `ticks` ticks and crashes in the next. Returns the last picture.
fn crash_after(ticks: u64, app: App) -> Vec<u32> {
    let mut run = rover::start(app.setup([30])).unwrap();
    run.press(Key::Up);
    run.step(ticks).unwrap();
    let last = look(&mut run, 1);
    run.press(Key::Delete);
    assert!(catch_unwind(AssertUnwindSafe(move || run.step(1))).is_err());
    last
}

#[test]
fn a_panic_leaves_every_frame_before_it() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("crash.gif");
    for ticks in [0, 20] {
        let last = crash_after(ticks, rover::app().tick_rate(50).gif(&path, GifOptions::new()));
        let shown = watch(&path);
        assert_eq!(shown.len() as u64, 2 * (ticks + 1));
        assert!(shown.last() == Some(&last));
    }
}

#[test]
fn the_replay_of_a_crash_ends_on_its_last_picture_even_between_frames() {
    let folder = tempfile::tempdir().unwrap();
    let (recording, path) = (folder.path().join("crash"), folder.path().join("crash.gif"));
    for ticks in 0..9 {
        let last = crash_after(ticks, rover::app().record(&recording));
        let app = rover::app().replay(Recording::load(&recording).unwrap());
        let mut run = rover::start(app.gif(&path, GifOptions::new().every(4))).unwrap();
        assert!(catch_unwind(AssertUnwindSafe(move || run.step_to_end())).is_err());
        assert!(watch(&path).last() == Some(&last), "after {ticks} ticks");
    }
}

#[test]
fn the_replay_of_a_killed_run_ends_on_its_last_picture() {
    let folder = tempfile::tempdir().unwrap();
    let (recording, path) = (folder.path().join("killed"), folder.path().join("killed.gif"));
    let mut run = rover::start(rover::app().setup([30]).record(&recording)).unwrap();
    run.press(Key::Up);
    run.step(7).unwrap();
    let app = rover::app().replay(Recording::load(&recording).unwrap());
    rover::start(app.gif(&path, GifOptions::new().every(4))).unwrap().step_to_end().unwrap();
    assert!(watch(&path).last() == Some(&look(&mut run, 1)));
}

#[test]
fn a_run_that_fails_to_start_leaves_an_older_file_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("old.gif");
    std::fs::write(&path, "precious").unwrap();
    let app = || rover::app().gif(&path, GifOptions::new());
    let fail = |cx: &mut Context| {
        cx.fail("no level");
        Ok(Rover::new(cx))
    };
    let drift = |cx: &mut Context| {
        cx.rng().chance(0.5);
        Ok(Rover::new(cx))
    };
    assert!(app().headless::<Rover, u8>(|_| Err("no art".into())).is_err());
    assert!(app().headless(fail).is_err());
    assert!(app().replay(rover::recorded_tour()).headless(drift).is_err());
    assert!(rover::start(app().record(folder.path().join("missing/run"))).is_err());
    assert!(
        rover::start(app().gif(&path, GifOptions::new().ticks(9..))).unwrap().finish().is_err()
    );
    drop(rover::start(app()).unwrap());
    assert_eq!(std::fs::read(&path).unwrap(), b"precious");
    assert_eq!(std::fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
#[cfg(unix)]
fn a_pipe_gets_the_bytes_that_a_file_gets() {
    let folder = tempfile::tempdir().unwrap();
    let (pipe, file) = (folder.path().join("pipe"), folder.path().join("file"));
    assert!(std::process::Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    let export = |path: &std::path::Path| {
        let app = rover::app().replay(rover::recorded_tour()).gif(path, GifOptions::new());
        rover::start(app).unwrap().step_to_end().unwrap();
    };
    let reader = std::thread::spawn({
        let pipe = pipe.clone();
        move || std::fs::read(pipe).unwrap()
    });
    export(&pipe);
    export(&file);
    assert!(reader.join().unwrap() == std::fs::read(file).unwrap());
}
