//! Emulated pads, through the real gilrs, udev and evdev.
#![cfg(all(target_os = "linux", feature = "gamepad"))]

use std::process::Command;

use t3d_test_rig::{Pads, Process, evdev, example};

#[track_caller]
fn expect(program: &mut Process, start: &str) {
    program.wait_for_line(start, |line| line.starts_with(start));
}

fn start(count: usize) -> (Pads, Process) {
    let pads = Pads::start(count);
    let mut program = Process::spawn(pads.attach(&mut Command::new(example("pads"))));
    for slot in 0..count {
        expect(&mut program, &format!("PadConnected({slot})"));
    }
    (pads, program)
}

#[test]
#[ignore = "needs umockdev"]
fn a_pad_present_at_launch_reports_each_kind_of_control() {
    let (mut pads, mut program) = start(1);
    for (axis, value, expected) in [
        (evdev::LEFT_Y, -32768, "PadAxis(0, LeftY, -0.9999"),
        (evdev::LEFT_X, 32767, "PadAxis(0, LeftX, 1.0)"),
        (evdev::RIGHT_TRIGGER, 255, "PadAxis(0, RightTrigger, 1.0)"),
        (evdev::RIGHT_TRIGGER, 51, "PadAxis(0, RightTrigger, 0.2)"),
        (evdev::DPAD_Y, -1, "PadDown(0, DPadUp)"),
        (evdev::DPAD_Y, 0, "PadUp(0, DPadUp)"),
        (evdev::DPAD_X, 1, "PadDown(0, DPadRight)"),
        (evdev::DPAD_X, -1, "PadUp(0, DPadRight)"),
    ] {
        pads.set_axis(0, axis, value);
        expect(&mut program, expected);
    }
    pads.set_button(0, evdev::UNMAPPED, true);
    expect(&mut program, &format!("PadDown(0, Raw({}))", 0x1_0000 + u32::from(evdev::UNMAPPED)));
    pads.set_button(0, evdev::A, true);
    expect(&mut program, "PadDown(0, South)");
    pads.set_button(0, evdev::START, true);
    assert!(program.wait().success());
}

#[test]
#[ignore = "needs umockdev"]
fn four_pads_have_a_slot_each_and_keep_it_over_a_replug() {
    let (mut pads, mut program) = start(3);
    pads.plug(3);
    expect(&mut program, "PadConnected(3)");
    pads.unplug(1);
    expect(&mut program, "PadDisconnected(1)");
    pads.plug(1);
    expect(&mut program, "PadConnected(1)");
    for pad in 0..4 {
        pads.set_button(pad, evdev::B, true);
        expect(&mut program, &format!("PadDown({pad}, East)"));
    }
}
