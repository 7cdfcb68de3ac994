use serde_json::json;
use t3d_test_rig::Xvfb;

use crate::probe::{POINTER, Probe};

#[test]
#[ignore = "needs Xvfb"]
fn the_mouse_hits_the_right_game_pixel_in_a_letterboxed_window() {
    let xvfb = Xvfb::start();
    let mut probe = Probe::start(&xvfb);
    probe.window.resize(1000, 500);
    probe.expect_picture([180, 10, 640, 480]);
    for ((x, y), pixel) in [
        ((180, 10), json!([0, 0])),
        ((179, 10), json!(null)),
        ((819, 489), json!([319, 239])),
        ((819, 490), json!(null)),
        ((381, 411), json!([100, 200])),
    ] {
        probe.window.move_mouse(x, y);
        probe.expect("pointer", pixel);
    }
    probe.window.wait_for_shot("the pointer", |shot| shot.pixel(381, 411) == POINTER);

    // The pointer stays still while the picture moves under it.
    probe.window.resize(640, 480);
    probe.expect("pointer", json!([190, 205]));
    probe.window.move_mouse(900, 900);
    probe.expect("pointer", json!(null));
}

#[test]
#[ignore = "needs Xvfb"]
fn buttons_motion_and_each_wheel_notch_count_once() {
    let xvfb = Xvfb::start();
    let mut probe = Probe::start(&xvfb);
    probe.window.move_mouse(100, 100);
    probe.window.move_mouse(130, 90);
    probe.expect("motion", json!([15.0, -5.0]));
    for button in [4, 4, 4, 5, 3] {
        probe.window.click(button);
    }
    assert_eq!(probe.expect("held", json!(["Mouse Right"]))["wheel"], 2.0);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_grabbed_pointer_stays_inside_and_still_reports_motion() {
    let xvfb = Xvfb::start();
    let mut probe = Probe::start(&xvfb);
    probe.window.move_mouse(600, 100);
    probe.window.key("F1");
    // The title changes just before the grab.
    xvfb.xdotool(&["search", "--sync", "--name", "frees"]);
    probe.window.key("a");
    probe.expect("typed", json!("a"));
    for _ in 0..2 {
        xvfb.xdotool(&["mousemove_relative", "200", "0"]);
    }
    probe.window.key("b");
    assert_eq!(probe.expect("typed", json!("ab"))["motion"], json!([200.0, 0.0]));
    assert!(xvfb.xdotool(&["getmouselocation"]).starts_with("x:639 "));
}

#[test]
#[ignore = "needs Xvfb"]
fn keys_go_by_position_and_text_by_layout() {
    let xvfb = Xvfb::start();
    // X forgets a layout that is set before its test keyboard is first used.
    xvfb.xdotool(&["key", "shift"]);
    let french = xvfb.attach(&mut std::process::Command::new("setxkbmap")).arg("fr").status();
    assert!(french.unwrap().success());
    let mut probe = Probe::start(&xvfb);
    probe.window.key("a");
    assert_eq!(probe.expect("held", json!(["Q"]))["typed"], "a");
    for key in [
        "eacute",
        "x",
        "BackSpace",
        "ctrl+c",
        "ctrl+alt+t",
        "alt+t",
        "Return",
        "dead_circumflex",
        "o",
        "shift+z",
    ] {
        probe.window.key(key);
    }
    probe.expect("typed", json!("aéôZ"));
}

#[test]
#[ignore = "needs Xvfb"]
fn losing_focus_releases_everything_and_gaining_it_presses_nothing() {
    let xvfb = Xvfb::start();
    let mut other = Probe::start(&xvfb);
    let mut probe = Probe::start(&xvfb);
    probe.window.move_mouse(50, 50);
    xvfb.xdotool(&["keydown", "Shift_L", "mousedown", "1"]);
    probe.expect("held", json!(["LeftShift", "Mouse Left"]));
    other.window.focus();
    assert_eq!(probe.expect("focused", json!(false))["held"], json!([]));
    other.window.key("F2");
    other.expect("held", json!(["F2"]));
}

#[cfg(feature = "gamepad")]
#[test]
#[ignore = "needs Xvfb and umockdev"]
fn a_pad_works_in_a_window_that_was_never_given_focus() {
    use t3d_test_rig::{Pads, Process, evdev, example};

    let (xvfb, mut pads) = (Xvfb::start(), Pads::start(1));
    let mut command = std::process::Command::new(example("input_info"));
    let mut process = Process::spawn(pads.attach(xvfb.attach(&mut command)));
    process.wait_for_line("the first tick", |_| true);
    pads.set_button(0, evdev::B, true);
    process.wait_for_line("the button", |line| line.contains("Pad East"));
}

#[cfg(feature = "gamepad")]
#[test]
#[ignore = "needs Xvfb and umockdev"]
fn a_pad_unplugged_while_held_goes_neutral_and_gets_its_slot_back() {
    use t3d_test_rig::{Pads, evdev};

    let (xvfb, mut pads) = (Xvfb::start(), Pads::start(2));
    let mut probe = Probe::start_with(&xvfb, |command| pads.attach(command));
    let at_rest = |slot| json!([slot, [0, 0], [0, 0]]);
    probe.expect("pads", json!([at_rest(0), at_rest(1)]));
    pads.set_axis(0, evdev::LEFT_X, 2000);
    pads.set_axis(0, evdev::LEFT_Y, -32768);
    pads.set_axis(0, evdev::RIGHT_TRIGGER, 255);
    pads.set_button(0, evdev::A, true);
    let report = probe.expect("held", json!(["Pad South", "Pad RightTrigger", "Pad LeftStickUp"]));
    assert_eq!(report["pads"][0][1], json!([0, -100]));

    pads.unplug(0);
    assert_eq!(probe.expect("pads", json!([at_rest(1)]))["held"], json!([]));
    pads.plug(0);
    probe.expect("pads", json!([at_rest(0), at_rest(1)]));
    pads.set_axis(0, evdev::LEFT_X, 32767);
    probe.expect("pads", json!([[0, [100, 0], [0, 0]], at_rest(1)]));
}
