//! The real racer on a private X server, sound server and emulated pad.

#![cfg(target_os = "linux")]

#[path = "../support/mod.rs"]
mod support;

use std::path::Path;
use std::time::Duration;

use racer_demo::rules::GREEN_TICK;
use racer_demo::view::ink;
use racer_demo::{Launch, Racer, Start, app};
use t3d_core::{Headless, Image, Palette, Recording};
use t3d_test_rig::{PadModel, Pads, Process, Pulse, Shot, Window, Xvfb, evdev};

use crate::support::{fixture, last_json_line, racer, replay, with_one_key_changed};

fn palette() -> Palette {
    Image::from_bytes(include_bytes!("../../assets/tiles.png")).unwrap().palette()
}

fn color(index: u8) -> u32 {
    palette()[index].to_hex()
}

/// The window of `process`, at one window pixel to a game pixel.
fn window_of<'a>(display: &'a Xvfb, process: &mut Process) -> Window<'a> {
    let window = display.window_of(process);
    window.resize(640, 480);
    window
}

/// Whether the ribbon is behind one of a menu's three items.
fn is_selected(shot: &Shot, item: i32) -> bool {
    shot.size == (640, 480) && shot.pixel(300, 275 + 52 * item) == color(ink::RED.at(0.42))
}

fn choose(window: &Window<'_>, item: i32) {
    window.wait_for_shot("a menu", |shot| is_selected(shot, 0));
    for step in 1..=item {
        window.key("Down");
        window.wait_for_shot("the arrow to move", |shot| is_selected(shot, step));
    }
    window.key("Return");
}

/// Whether the race is on the screen, as the player of `car` sees it.
fn is_racing(shot: &Shot, car: usize) -> bool {
    shot.pixel(3, 2) == color(ink::PAINTS[car].0.at(0.4))
}

fn is_countdown(shot: &Shot) -> bool {
    let lamp = shot.pixel(268, 92);
    (ink::RED.at(0.5)..=ink::RED.last).any(|index| color(index) == lamp)
}

/// Whether the speedometer's needle is in the right half of the dial.
fn is_fast(shot: &Shot) -> bool {
    let gold = color(ink::GOLD);
    (52..72).any(|x| (410..456).any(|y| shot.pixel(x, y) == gold))
}

fn replay_here(recording: &Path) -> Headless<Racer> {
    let app = app(&Start::default()).replay(Recording::load(recording).unwrap());
    app.headless(|cx| Racer::new(cx, Launch::default())).unwrap()
}

#[test]
#[ignore = "needs Xvfb"]
fn a_race_by_key_presses_shows_the_right_pixels_and_replays_to_the_same_hash() {
    let (display, folder) = (Xvfb::start(), tempfile::tempdir().unwrap());
    let flags = ["--mute", "--seed", "3", "--laps", "9", "--record", "race.t3drec"];
    let mut game = Process::spawn(display.attach(&mut racer(folder.path(), &flags)));
    let window = window_of(&display, &mut game);
    choose(&window, 0);
    window.key_down("Up");
    window.wait_for_shot("the countdown", |shot| is_countdown(shot) && !is_fast(shot));
    window.wait_for_shot("the car at speed", is_fast);
    window.key("p");
    window.key_up("Up");
    let paused = window.wait_for_shot("the pause", |shot| !is_racing(shot, 0));
    window.key("Escape");
    choose(&window, 2);
    assert!(game.wait().success());

    let recording = folder.path().join("race.t3drec");
    let mut run = replay_here(&recording);
    assert!(run.step_until(u64::MAX, |racer| racer.status() == "paused").unwrap());
    let palette = palette();
    assert!(run.draw().pixels().iter().map(|&index| palette[index].to_hex()).eq(paused.pixels));

    let played = last_json_line(&game.stdout());
    assert!(played["ticks"].as_u64().unwrap() > GREEN_TICK.into());
    assert_eq!(replay(folder.path(), &recording), (played.clone(), String::new()));
    let (changed, _) = replay(folder.path(), &with_one_key_changed(folder.path(), &recording));
    assert_ne!(changed["state_hash"], played["state_hash"]);
}

#[test]
#[ignore = "needs Xvfb and PulseAudio"]
fn the_real_engines_pitch_rises_with_the_throttle() {
    let (display, sound, folder) = (Xvfb::start(), Pulse::start(), tempfile::tempdir().unwrap());
    let mut command = racer(folder.path(), &["--seed", "3", "--laps", "99"]);
    let mut game = Process::spawn(sound.attach(display.attach(&mut command)));
    let window = window_of(&display, &mut game);
    let length = Duration::from_millis(250);
    let hear_engine = |what, hertz: std::ops::Range<f32>| {
        sound.wait_for_clip(what, length, |clip| {
            clip.rms() > 0.02 && hertz.contains(&clip.pitch(40..260))
        });
    };
    sound.wait_for_clip("the menu's music", length, |clip| clip.rms() > 0.02);
    choose(&window, 0);
    window.wait_for_shot("the race", |shot| is_racing(shot, 0));
    hear_engine("the engine at idle", 60.0..68.0);
    window.key_down("Up");
    hear_engine("the engine at work", 120.0..200.0);
    window.key_up("Up");
    hear_engine("the engine at idle again", 60.0..68.0);
}

#[test]
#[ignore = "needs Xvfb and umockdev"]
fn an_emulated_pad_starts_a_race_and_drives() {
    let (display, mut pads, folder) = (Xvfb::start(), Pads::start(1), tempfile::tempdir().unwrap());
    let mut command =
        racer(folder.path(), &["--mute", "--seed", "3", "--laps", "9", "--record", "pad.t3drec"]);
    let mut game = Process::spawn(pads.attach(display.attach(&mut command)));
    let window = window_of(&display, &mut game);
    window.wait_for_shot("the menu", |shot| is_selected(shot, 0));
    pads.set_button(0, evdev::A, true);
    window.wait_for_shot("the race", |shot| is_racing(shot, 0));
    pads.set_button(0, evdev::A, false);
    pads.set_axis(0, evdev::RIGHT_TRIGGER, 255);
    window.wait_for_shot("the car at speed", is_fast);
    pads.set_axis(0, evdev::LEFT_X, 32767);
    window.wait_for_shot("the car to slow in its turn", |shot| !is_fast(shot));
    pads.set_button(0, evdev::START, true);
    window.wait_for_shot("the pause", |shot| !is_racing(shot, 0));
    pads.set_button(0, evdev::START, false);
    window.key("Escape");
    choose(&window, 2);
    assert!(game.wait().success());

    let mut run = replay_here(&folder.path().join("pad.t3drec"));
    run.step_to_end().unwrap();
    let controls = run.game().report().state().cars[0].controls;
    assert!(controls.throttle() > 0.95 && controls.steer() > 0.95, "{controls:?}");
}

#[test]
#[ignore = "needs Xvfb and umockdev"]
fn a_usb_snes_pad_accelerates_and_steers_left() {
    let (display, mut pads, folder) = (Xvfb::start(), Pads::start(0), tempfile::tempdir().unwrap());
    let axes = vec![(evdev::LEFT_X, 0, 255), (evdev::LEFT_Y, 0, 255)];
    let snes = PadModel { ids: [3, 0x79, 0x11, 0x110], buttons: (288..298).collect(), axes };
    pads.plug_model(0, &snes);
    let mut command = racer(folder.path(), &["--mute", "--laps", "9", "--record", "pad.t3drec"]);
    let mut game = Process::spawn(pads.attach(display.attach(&mut command)));
    let window = window_of(&display, &mut game);
    choose(&window, 0);
    window.wait_for_shot("the race", |shot| is_racing(shot, 0));
    pads.set_axis(0, evdev::LEFT_Y, 0);
    window.wait_for_shot("the car at speed", is_fast);
    pads.set_axis(0, evdev::LEFT_X, 0);
    window.wait_for_shot("the car to slow in its turn", |shot| !is_fast(shot));
    window.key("Escape");
    choose(&window, 2);
    assert!(game.wait().success());

    let mut run = replay_here(&folder.path().join("pad.t3drec"));
    let steers_left = |racer: &Racer| racer.report().state().cars[0].controls.steer() == -1.0;
    assert!(run.step_until(u64::MAX, steers_left).unwrap());
}

#[test]
#[ignore = "needs Xvfb and openbox"]
fn fullscreen_fills_the_height_of_a_laptop_and_of_a_monitor() {
    for (width, height) in [(1366, 768), (1920, 1080)] {
        let (display, folder) =
            (Xvfb::with_size(width, height).managed(), tempfile::tempdir().unwrap());
        let mut game =
            Process::spawn(display.attach(&mut racer(folder.path(), &["--mute", "--fullscreen"])));
        let window = display.window_of(&mut game);
        let bar = (width - height * 4 / 3) / 2;
        window.wait_for_shot("the picture from top to bottom, between bars", |shot| {
            let is_black = |x| (0..height).all(|y| shot.pixel(x, y) == 0);
            shot.size == (width, height)
                && [bar - 1, width - bar].into_iter().all(is_black)
                && [bar, width - bar - 1]
                    .into_iter()
                    .all(|x| shot.pixel(x, 0) != 0 && shot.pixel(x, height - 1) != 0)
        });
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn two_windows_go_through_the_lobby_to_a_race() {
    let displays = [Xvfb::start(), Xvfb::start()];
    let folders = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let [mut host, mut guest] = [0, 1].map(|side| {
        let mut command =
            racer(folders[side].path(), &["--mute", "--listen", "127.0.0.1:0", "--laps", "9"]);
        Process::spawn(displays[side].attach(command.arg("--track").arg(fixture("track-v1.txt"))))
    });
    let (hosts, guests) = (window_of(&displays[0], &mut host), window_of(&displays[1], &mut guest));
    choose(&hosts, 1);
    choose(&hosts, 0);
    let line = host.wait_for_line("the host's address", |line| line.starts_with("listening on "));
    choose(&guests, 1);
    choose(&guests, 1);
    guests.wait_for_shot("the address field", |shot| shot.pixel(300, 320) == color(ink::GOLD));
    guests.type_text(&line["listening on ".len()..]);
    guests.key("Return");
    for window in [&hosts, &guests] {
        window
            .wait_for_shot("player 2 in", |shot| shot.pixel(240, 309) == color(ink::BLUE.at(0.22)));
    }

    hosts.key("Return");
    guests.key_down("Up");
    hosts.wait_for_shot("the host's race", |shot| is_racing(shot, 0));
    guests.wait_for_shot("the guest at speed", |shot| is_racing(shot, 1) && is_fast(shot));
    hosts.key("Escape");
    guests.wait_for_shot("the notice", |shot| shot.pixel(20, 206) == color(ink::RED.at(0.2)));
    assert!(guest.stderr().contains("the host has left"));
    let remembered = std::fs::read_to_string(folders[1].path().join("data/last-host.txt")).unwrap();
    assert!(remembered.contains(&line["listening on ".len()..]), "{remembered}");
}
