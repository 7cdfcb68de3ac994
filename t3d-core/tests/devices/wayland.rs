//! The window on Wayland, under weston.

use std::process::Command;

use serde_json::json;
use t3d_test_rig::{Process, Shot, Weston, Xvfb, example};

use crate::probe::{BAR, INK, POINTER, expect};

fn start(weston: &Weston<'_>, flags: &[&str]) -> Process {
    let mut command = Command::new(example("input_info"));
    // This logs each request to the compositor.
    Process::spawn(weston.attach(&mut command).env("WAYLAND_DEBUG", "client").args(flags))
}

/// The width of the screen's white border, if it is the longest white line.
fn longest_ink(shot: &Shot) -> usize {
    let rows = shot.pixels.chunks(shot.size.0 as usize);
    rows.flat_map(|row| row.split(|&color| color != INK)).map(<[u32]>::len).max().unwrap()
}

#[test]
#[ignore = "needs weston"]
fn a_fitted_game_fills_a_laptops_screen_and_takes_keys_and_the_mouse() {
    let xvfb = Xvfb::start();
    let weston = Weston::start(&xvfb, &["--shell=kiosk-shell.so", "--width=1366", "--height=768"]);
    let (mut game, monitor) = (start(&weston, &["--fit"]), &weston.monitor);
    // This shell makes every window fullscreen, without being asked.
    expect(&mut game, "fullscreen", json!(true));
    let shot = monitor.wait_for_shot("the picture", |shot| longest_ink(shot) == 1024);
    assert_eq!([170, 171, 1194, 1195].map(|x| shot.pixel(x, 0)), [BAR, INK, INK, BAR]);

    monitor.move_mouse(1131, 641);
    expect(&mut game, "pointer", json!([300, 200]));
    monitor.wait_for_shot("the crosshair", |shot| shot.pixel(1122, 641) == POINTER);
    for key in ["shift+h", "ctrl+alt+t", "i"] {
        monitor.key(key);
    }
    expect(&mut game, "typed", json!("Hi"));
    monitor.key("Escape");
    assert!(game.wait().success());
    assert!(game.stderr().contains(r#"set_app_id("input_info")"#));
}

#[test]
#[ignore = "needs weston"]
fn on_a_hidpi_desktop_the_window_opens_enlarged_and_alt_enter_toggles_fullscreen() {
    let xvfb = Xvfb::start();
    let weston = Weston::start(&xvfb, &["--width=800", "--height=600", "--scale=2"]);
    let (mut game, monitor) = (start(&weston, &[]), &weston.monitor);
    monitor.wait_for_shot("the window", |shot| longest_ink(shot) == 1280);
    for (is_fullscreen, width) in [(true, 1600), (false, 1280)] {
        monitor.key("alt+Return");
        expect(&mut game, "fullscreen", json!(is_fullscreen));
        monitor.wait_for_shot("the other size", |shot| longest_ink(shot) == width);
    }
}
