//! A game that reads `is_fullscreen`. `version2.t3drec` is of this game, so it must not change.

use std::path::Path;

use t3d_core::ErrorKind;
use t3d_core::prelude::*;

pub(crate) const VERSION_2: &[u8] = include_bytes!("version2.t3drec");

/// What it was told as it was built and on each tick, as `F` for fullscreen and `w` for a window.
struct Menu(String);

impl Menu {
    fn note(&mut self, cx: &Context) {
        self.0.push(if cx.is_fullscreen() { 'F' } else { 'w' });
    }
}

impl Game for Menu {
    fn update(&mut self, cx: &mut Context) {
        if cx.input().pressed(Key::F) {
            cx.set_fullscreen(!cx.is_fullscreen());
        }
        self.note(cx);
    }

    fn draw(&self, screen: &mut Surface) {
        screen.clear(self.0.ends_with('F').into());
    }

    fn checksum(&self, sum: &mut Checksum) {
        sum.write_bytes(self.0.as_bytes());
    }
}

fn app() -> App {
    App::new("Menu", (4, 3))
}

fn start(app: App) -> Headless<Menu> {
    let build = |cx: &mut Context| {
        let mut menu = Menu(String::new());
        menu.note(cx);
        Ok(menu)
    };
    app.headless(build).unwrap()
}

/// One tick for each character: the player enters (`+`) or leaves (`-`), or uses the menu (`f`).
fn play(app: App, script: &str) -> String {
    let mut run = start(app);
    for action in script.chars() {
        match action {
            '+' | '-' => run.set_fullscreen(action == '+'),
            'f' => run.tap(Key::F),
            _ => {}
        }
        run.step(1).unwrap();
    }
    run.finish().unwrap().0
}

fn format_of(path: &Path) -> u8 {
    std::fs::read(path).unwrap()[6]
}

const SCRIPT: &str = ".-.f.f+.+f.+";
const SEEN: &str = "FFwwFFwFFFwwF";

#[test]
fn the_game_sees_each_change_and_the_recorder_still_writes_version_2() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("run");
    assert_eq!(play(app().fullscreen(true).record(&path), SCRIPT), SEEN);
    assert_eq!(std::fs::read(path).unwrap(), VERSION_2);
}

#[test]
fn version_2_replays_whatever_its_own_window_does_and_records_the_same_again() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("run");
    let recording = Recording::from_bytes(VERSION_2).unwrap();
    assert_eq!(recording.map_events(|_, event| Some(event)).to_bytes(), VERSION_2);
    assert_eq!(play(app().replay(recording).record(&path), "-+-+-+-+-+-+"), SEEN);
    assert_eq!(std::fs::read(path).unwrap(), VERSION_2);
}

#[test]
fn a_recording_takes_version_2_only_when_it_needs_it() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("run");
    for (script, format) in [("-f+f", 1), ("f..-..", 2)] {
        let seen = play(app().record(&path), script);
        assert_eq!(format_of(&path), format);
        let replay = app().fullscreen(true).replay(Recording::load(&path).unwrap());
        assert_eq!(play(replay, &".".repeat(script.len())), seen);
    }
}

#[test]
fn version_1_may_not_hold_the_record_of_version_2() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("run");
    play(app().record(&path), "");
    let mut bytes = std::fs::read(path).unwrap();
    bytes.splice(bytes.len() - 1.., [5, 1, 1]);
    assert_eq!(Recording::from_bytes(&bytes).unwrap_err().kind(), ErrorKind::Format);
}
