//! The way through the screens, by keyboard and by pad.

use racer_demo::Launch;
use racer_demo::rules::{GREEN_TICK, Level, Setup};
use racer_demo::view::ink;
use t3d_core::input::{Axis, Event, Key, PadButton};

use crate::play::{Run, drive_to_the_end, open, state, tap, tiny_race, tiny_track};

fn racing(setup: Setup) -> Run {
    let mut run = open(setup, Launch::default());
    tap(&mut run, &[Key::Enter]);
    assert_eq!(run.game().status(), "countdown");
    run.step(GREEN_TICK.into()).unwrap();
    assert_eq!(run.game().status(), "racing");
    run
}

#[test]
fn exit_and_escape_leave_the_menu() {
    for keys in [&[Key::Down, Key::Down, Key::Enter][..], &[Key::Escape]] {
        let mut run = open(Setup::default(), Launch::default());
        tap(&mut run, keys);
        assert!(run.has_ended());
    }
}

#[test]
fn the_menu_chooses_the_same_race_as_the_flags() {
    let mut by_menu = open(Setup::default(), Launch::default());
    tap(&mut by_menu, &[Key::Left, Key::Up, Key::Right, Key::Up, Key::Right, Key::Enter]);
    let [.., track] = racer_demo::track::Track::bundled();
    let mut by_flags = open(Setup { track, laps: 2, level: Level::Hard }, Launch::default());
    tap(&mut by_flags, &[Key::Enter]);
    for run in [&mut by_menu, &mut by_flags] {
        assert!(run.step_until(9000, |racer| racer.report().state().is_over()).unwrap());
    }
    assert_eq!(by_menu.game().report().to_json(), by_flags.game().report().to_json());
}

#[test]
fn escape_resets_the_race() {
    let mut run = racing(Setup::default());
    run.step(100).unwrap();
    tap(&mut run, &[Key::Escape]);
    assert_eq!(run.game().status(), "menu");
    tap(&mut run, &[Key::Enter]);
    assert_eq!(state(&run).tick, 1);
}

#[test]
fn pause_holds_the_race() {
    let mut run = racing(Setup::default());
    tap(&mut run, &[Key::P]);
    let paused = state(&run);
    run.step(100).unwrap();
    assert_eq!((run.game().status().as_str(), state(&run)), ("paused", paused));
    tap(&mut run, &[Key::P]);
    assert_eq!(state(&run).tick, paused.tick + 2);
}

#[test]
fn a_player_who_stays_put_fails_and_the_picture_freezes() {
    let mut run = racing(tiny_race());
    run.step(900).unwrap();
    assert_eq!(run.game().status(), "YOU FAIL");
    let frozen = run.draw().clone();
    run.step(70).unwrap();
    assert!(*run.draw() == frozen);
    tap(&mut run, &[Key::Escape]);
    assert_eq!(run.game().status(), "menu");
}

#[test]
fn a_player_can_win_with_the_arrow_keys_and_race_again() {
    let mut run = racing(Setup { laps: 3, level: Level::Easy, ..tiny_race() });
    drive_to_the_end(&mut run, &tiny_track());
    tap(&mut run, &[Key::Enter]);
    assert_eq!(run.game().status(), "YOU WIN", "too soon to be meant");
    run.step(60).unwrap();
    tap(&mut run, &[Key::Enter]);
    assert_eq!(run.game().status(), "countdown");
}

#[test]
fn turning_round_brings_the_wrong_way_warning() {
    let mut run = racing(Setup::default());
    run.step(120).unwrap();
    let alert_pixels =
        |run: &mut Run| run.draw().pixels().iter().filter(|&&it| it == ink::ALERT).count();
    assert!(alert_pixels(&mut run) < 500);
    run.press(Key::Left);
    run.step(45).unwrap();
    run.release(Key::Left);
    assert!(run.step_until(60, |racer| racer.status() == "wrong way").unwrap());
    assert!(alert_pixels(&mut run) > 2000);
}

#[test]
fn a_pad_starts_drives_and_leaves() {
    let mut run = open(Setup::default(), Launch::default());
    run.send(Event::PadConnected(0));
    run.tap(PadButton::South);
    run.step(2).unwrap();
    run.send(Event::PadAxis(0, Axis::RightTrigger, 0.5));
    run.send(Event::PadAxis(0, Axis::LeftX, -0.5));
    run.step(2).unwrap();
    let controls = state(&run).cars[0].controls;
    assert!(
        (0.4..0.55).contains(&controls.throttle()) && (-0.55..-0.4).contains(&controls.steer())
    );
    run.tap(PadButton::Select);
    run.step(1).unwrap();
    assert_eq!(run.game().status(), "menu");
}

#[test]
fn multiplayer_is_refused_while_recording() {
    let mut run = open(Setup::default(), Launch::default());
    tap(&mut run, &[Key::Down, Key::Enter]);
    assert!(run.game().status().starts_with("menu: A LAN race cannot be recorded"));
}
