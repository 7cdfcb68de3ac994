//! The game's side of `cargo t3d watch`, with the test in the tool's place.

use std::fs;
use std::path::Path;
use std::process::Command;

use t3d_core::{Palette, Recording};
use t3d_test_rig::{Process, Xvfb, example, wait_until};

use crate::net::runner_x;

fn start(xvfb: &Xvfb, folder: &Path, others: &[(&str, &Path)]) -> Process {
    fs::create_dir(folder).unwrap();
    let mut command = Command::new(example("tag"));
    let game =
        Process::spawn(xvfb.attach(command.env("T3D_WATCH", folder).envs(others.iter().copied())));
    wait_until("it to be ready", || folder.join("ready").exists());
    game
}

fn ticks_in(folder: &Path) -> u64 {
    Recording::load(folder.join("input.t3drec")).unwrap().ticks()
}

#[test]
#[ignore = "needs Xvfb"]
fn the_next_build_opens_at_the_same_moment_and_place_or_just_before_a_crash() {
    let (xvfb, root) = (Xvfb::with_window_manager(), tempfile::tempdir().unwrap());
    let [first, second, third] = ["1", "2", "3"].map(|name| root.path().join(name));
    let place_in = |folder: &Path| fs::read_to_string(folder.join("place")).unwrap();

    let mut old = start(&xvfb, &first, &[]);
    let window = xvfb.window_of(&mut old);
    window.focus();
    window.resize(640, 360);
    wait_until("the new size", || place_in(&first).contains(" 640 360 "));
    let before = place_in(&first);
    xvfb.xdotool(&["windowmove", window.id(), "123", "45"]);
    wait_until("the new place", || place_in(&first) != before);
    window.key("Return");
    window.key_down("Left");
    window.wait_for_shot("the runner at the wall", |shot| runner_x(shot, Palette::CYAN) == Some(0));
    old.kill();
    xvfb.xdotool(&["keyup", "Left"]);

    let mut new = start(&xvfb, &second, &[("T3D_WATCH_PREVIOUS", &first)]);
    let window = xvfb.window_of(&mut new);
    window.wait_for_shot("the same moment", |shot| runner_x(shot, Palette::CYAN) == Some(0));
    wait_until("the same place", || place_in(&second) == place_in(&first));
    // Left would cancel this, if it were still held.
    window.focus();
    window.key_down("Right");
    window.wait_for_shot("the runner to go on", |shot| runner_x(shot, Palette::CYAN) > Some(200));
    new.kill();

    let _stopped =
        start(&xvfb, &third, &[("T3D_WATCH_PREVIOUS", &second), ("T3D_WATCH_CRASHED", &first)]);
    assert_eq!(ticks_in(&third), ticks_in(&first) - 1);
}
