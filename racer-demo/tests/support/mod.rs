//! What the tests that run the real binary share.

use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;
use t3d_core::Recording;
use t3d_core::input::{Event, Key};

pub(crate) fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name)
}

/// The racer, with no display, started in `folder` and keeping its data in `folder/data`.
pub(crate) fn racer(folder: &Path, flags: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_racer-demo"));
    command.current_dir(folder).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
    command.args(["--data-dir", "data"]).args(flags);
    command
}

pub(crate) fn last_json_line(stdout: &str) -> Value {
    let line = stdout.lines().last().unwrap_or_default();
    serde_json::from_str(line).unwrap_or_else(|error| panic!("{error} in {stdout:?}"))
}

/// The JSON line of a headless replay, and what it wrote to standard error. One that drifts must exit with 1.
pub(crate) fn replay(folder: &Path, recording: &Path) -> (Value, String) {
    let output = racer(folder, &["--headless", "--replay"]).arg(recording).output().unwrap();
    let stderr = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(stderr.contains("differs").into()), "{stderr}");
    (last_json_line(&String::from_utf8(output.stdout).unwrap()), stderr)
}

/// Writes a copy of a recording in which the first press of Up is one of Down.
pub(crate) fn with_one_key_changed(folder: &Path, recording: &Path) -> PathBuf {
    let mut is_changed = false;
    let changed = Recording::load(recording).unwrap().map_events(|_, event| {
        let is_the_one =
            event == Event::KeyDown(Key::Up) && !std::mem::replace(&mut is_changed, true);
        Some(if is_the_one { Event::KeyDown(Key::Down) } else { event })
    });
    let path = folder.join("changed.t3drec");
    changed.save(&path).unwrap();
    path
}
