use std::process::Command;

use serde_json::json;
use t3d_core::Recording;
use t3d_test_rig::{Process, Xvfb, example, wait_until};

use crate::probe::{BAR, INK, PAPER, POINTER, Probe};

#[test]
#[ignore = "needs Xvfb"]
fn both_depths_are_scaled_by_whole_numbers_between_bars() {
    let xvfb = Xvfb::start();
    for flags in [&[][..], &["--high-color"]] {
        let probe = Probe::start_with(&xvfb, |command| command.args(flags));
        probe.expect_picture([0, 0, 640, 480]);
        probe.window.resize(1101, 800);
        probe.expect_picture([70, 40, 960, 720]);
        probe.window.resize(639, 300);
        probe.expect_picture([159, 30, 320, 240]);
        probe.window.key("Escape");
        probe.finish();
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn both_depths_can_fit_the_window_and_the_mouse_follows() {
    let xvfb = Xvfb::start();
    for flags in [&["--fit"][..], &["--fit", "--high-color"]] {
        let mut probe = Probe::start_with(&xvfb, |command| command.args(flags));
        // 3.2 times as large, so the white border takes three pixels and a fifth of the next.
        probe.window.resize(1366, 768);
        let shot = probe.window.wait_for_shot("the picture to fit", |shot| {
            shot.size == (1366, 768) && shot.pixel(171, 767) == INK && shot.pixel(170, 0) == BAR
        });
        let seam = 0x46_4d68;
        assert_eq!(
            [170, 171, 173, 174, 175].map(|x| shot.pixel(x, 600)),
            [BAR, INK, INK, seam, PAPER]
        );
        assert_eq!(
            [1190, 1191, 1192, 1194, 1195].map(|x| shot.pixel(x, 600)),
            [PAPER, seam, INK, INK, BAR]
        );
        assert_eq!(
            [0, 2, 3, 4, 763, 764, 765].map(|y| shot.pixel(1150, y)),
            [INK, INK, seam, PAPER, PAPER, seam, INK]
        );
        for (at, pixel) in [
            ((171, 0), json!([0, 0])),
            ((174, 6), json!([1, 2])),
            ((1194, 767), json!([319, 239])),
            ((1195, 9), json!(null)),
        ] {
            probe.window.move_mouse(at.0, at.1);
            probe.expect("pointer", pixel);
        }
        probe.window.key("Escape");
        probe.finish();
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn the_window_has_the_games_icon() {
    let xvfb = Xvfb::start();
    let probe = Probe::start(&xvfb);
    let mut xprop = Command::new("xprop");
    xvfb.attach(&mut xprop).args(["-id", probe.window.id(), "-notype", "32c", "_NET_WM_ICON"]);
    let printed = String::from_utf8(xprop.output().unwrap().stdout).unwrap();
    let numbers: Vec<u32> =
        printed.split([' ', ',', '\n']).filter_map(|word| word.parse().ok()).collect();
    // A width, a height, and then the pixels of a cross.
    assert_eq!(numbers[..2], [255, 255]);
    assert_eq!([84, 85].map(|x| numbers[2 + x] ^ 0xff00_0000), [PAPER, POINTER]);
}

#[test]
#[ignore = "needs Xvfb"]
fn an_undersized_window_is_harmless() {
    let xvfb = Xvfb::start();
    let mut probe = Probe::start(&xvfb);
    for (width, height) in [(1, 1), (700, 1), (160, 200)] {
        probe.window.resize(width, height);
        probe.window.wait_for_shot("a frame", |shot| shot.count(BAR) < shot.pixels.len());
    }
    probe.window.move_mouse(150, 140);
    probe.expect("pointer", json!([300, 200]));
    let shot = probe.window.wait_for_shot("the pointer", |shot| shot.pixel(150, 140) == POINTER);
    assert_eq!([39, 41, 159, 160].map(|y| shot.pixel(158, y)), [BAR, PAPER, PAPER, BAR]);
}

#[test]
#[ignore = "needs Xvfb"]
fn hidpi_enlarges_the_window_and_the_mouse_follows() {
    let xvfb = Xvfb::start();
    let mut probe = Probe::start_with(&xvfb, |command| command.env("WINIT_X11_SCALE_FACTOR", "2"));
    probe.expect_picture([0, 0, 1280, 960]);
    probe.window.move_mouse(403, 804);
    probe.expect("pointer", json!([100, 201]));
}

#[test]
#[ignore = "needs Xvfb"]
fn alt_enter_toggles_fullscreen_which_the_game_sees_but_not_as_a_key_and_closing_ends_the_run() {
    let xvfb = Xvfb::with_window_manager();
    let mut probe = Probe::start(&xvfb);
    for (size, area) in [((1600, 1200), [0, 0, 1600, 1200]), ((640, 480), [0, 0, 640, 480])] {
        probe.window.key("alt+Return");
        probe.expect("fullscreen", json!(size == (1600, 1200)));
        wait_until("the other size", || probe.window.size() == size);
        probe.expect_picture(area);
    }
    assert!(!probe.process.stdout().contains("Enter"));
    probe.window.key("alt+F4");
    probe.finish();
}

#[test]
#[ignore = "needs Xvfb"]
fn a_minimized_game_keeps_ticking_and_a_killed_one_leaves_its_recording() {
    let (xvfb, folder) = (Xvfb::with_window_manager(), tempfile::tempdir().unwrap());
    let path = folder.path().join("run");
    let mut probe = Probe::start_with(&xvfb, |command| command.arg("--record").arg(&path));
    let ticks = || Recording::load(&path).unwrap().ticks();
    xvfb.xdotool(&["windowminimize", "--sync", probe.window.id()]);
    probe.expect("focused", json!(false));
    let target = ticks() + 30;
    wait_until("more ticks", || ticks() >= target);

    xvfb.xdotool(&["windowactivate", "--sync", probe.window.id()]);
    probe.expect_picture([0, 0, 640, 480]);
    probe.process.kill();
    assert!(ticks() >= target && !Recording::load(&path).unwrap().is_complete());
}

#[test]
#[ignore = "needs Xvfb"]
fn a_windowed_run_replays_in_a_window() {
    let (xvfb, folder) = (Xvfb::start(), tempfile::tempdir().unwrap());
    let path = folder.path().join("run");
    let mut live =
        Probe::start_with(&xvfb, |command| command.arg("--record").arg(&path).current_dir(&folder));
    live.window.type_text("Hi");
    live.window.move_mouse(21, 40);
    live.window.key("F12");
    live.expect("held", json!(["F12"]));
    live.window.key("Escape");
    let last = live.finish();
    assert_eq!((&last["typed"], &last["pointer"]), (&json!("Hi"), &json!([10, 20])));
    std::fs::remove_file(folder.path().join("input.png")).expect("F12 saved a screenshot");

    // Without a wait for its window, which a short replay may not outlast.
    let mut command = Command::new(example("input_info"));
    let mut replay =
        Process::spawn(xvfb.attach(&mut command).arg("--replay").arg(&path).current_dir(&folder));
    assert!(replay.wait().success());
    assert_eq!(replay.stdout().lines().last().unwrap(), json!({ "last": last }).to_string());
    assert!(!folder.path().join("input.png").exists());
}

#[test]
#[ignore = "needs Xvfb"]
fn a_replay_in_a_window_ignores_every_key_but_escape() {
    let (xvfb, folder) = (Xvfb::start(), tempfile::tempdir().unwrap());
    let path = folder.path().join("run");
    let mut command = Command::new(example("input_info"));
    Process::spawn(xvfb.attach(&mut command).args(["--ticks", "1", "--record"]).arg(&path)).wait();
    // The end marker becomes an hour of idle ticks.
    let mut bytes = std::fs::read(&path).unwrap();
    bytes.splice(bytes.len() - 1.., [1; 216_000]);
    std::fs::write(&path, bytes).unwrap();

    let mut replay = Probe::start_with(&xvfb, |command| command.arg("--replay").arg(&path));
    replay.expect("typed", json!(""));
    replay.window.type_text("ignored");
    replay.window.key("Escape");
    assert_eq!(replay.finish()["typed"], "");
}

#[test]
#[ignore = "needs Xvfb"]
fn hello_shows_a_ship_that_flies() {
    const COCKPIT: u32 = 0x28_78dc;
    let xvfb = Xvfb::start();
    let mut command = Command::new(t3d_test_rig::example_with("hello", "t3d-sound/device"));
    let mut hello = Process::spawn(xvfb.attach(&mut command).env("ALSA_CONFIG_PATH", "/dev/null"));
    let window = xvfb.window_of(&mut hello);
    window.wait_for_shot("the ship", |shot| shot.pixel(640, 468) == COCKPIT);
    window.key("space");
    window.key("Down");
    window.wait_for_shot("the ship to move", |shot| shot.pixel(640, 468) != COCKPIT);
    assert!(hello.is_running());
}

#[test]
#[ignore = "builds an example"]
fn with_no_display_the_error_says_so_and_nothing_is_recorded() {
    let folder = tempfile::tempdir().unwrap();
    let mut command = Command::new(example("input_info"));
    command.env_clear().args(["--record", "run"]).current_dir(&folder);
    let mut process = Process::spawn(&mut command);
    assert_eq!(process.wait().code(), Some(1));
    assert!(
        process.stderr().starts_with("Error: there is no display to open a window on (neither ")
    );
    assert!(!folder.path().join("run").exists());
}
