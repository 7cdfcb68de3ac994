//! Emulated pads, through the real gilrs, udev and evdev.
#![cfg(all(target_os = "linux", feature = "gamepad"))]

use std::collections::BTreeSet;
use std::process::Command;

use t3d_test_rig::pad_database::{self, Input};
use t3d_test_rig::{PadModel, Pads, Process, evdev, example};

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

type Report = (u16, u16, i32);

/// The `pads` example with one pad, which has the button [`evdev::UNMAPPED`].
struct OnePad {
    pads: Pads,
    program: Process,
}

impl OnePad {
    /// `mapping` is the player's own entry, if it is not empty.
    fn start(model: &PadModel, mapping: &str) -> Self {
        let mut pads = Pads::start(0);
        pads.plug_model(0, model);
        let mut command = Command::new(example("pads"));
        let mut program =
            Process::spawn(pads.attach(&mut command).env("SDL_GAMECONTROLLERCONFIG", mapping));
        expect(&mut program, "PadConnected(0)");
        expect(&mut program, "  ");
        Self { pads, program }
    }

    /// The events that each report gives. A tap of the unmapped button marks where they end.
    fn play(&mut self, reports: &[Report]) -> Vec<Vec<String>> {
        let [down, up] = [1, 0].map(|value| (evdev::BUTTON, evdev::UNMAPPED, value));
        // A few at a time, since the emulated device has a small buffer.
        for reports in reports.chunks(16) {
            let marked: Vec<Report> = reports.iter().flat_map(|&it| [it, down, up]).collect();
            self.pads.send(0, &marked);
        }
        let mark = format!("Raw({})", 0x1_0000 + u32::from(evdev::UNMAPPED));
        let mut answers = vec![Vec::new(); reports.len()];
        for events in &mut answers {
            self.program.wait_for_line("the mark", |line| {
                if !line.contains(&mark) {
                    events.push(line.to_owned());
                }
                line.starts_with("PadUp") && line.contains(&mark)
            });
        }
        answers
    }

    /// Checks that each report gives just its own event.
    #[track_caller]
    fn check(&mut self, steps: &[(Report, &str)]) {
        let (reports, expected): (Vec<Report>, Vec<&str>) = steps.iter().copied().unzip();
        let answers: Vec<String> = self.play(&reports).iter().map(|it| it.join(" ")).collect();
        assert_eq!(answers, expected);
    }
}

#[test]
#[ignore = "needs umockdev"]
fn a_usb_snes_pad_has_four_directions_at_any_revision() {
    for revision in [0x110, 0x106] {
        let model = PadModel {
            ids: [3, 0x79, 0x11, revision],
            buttons: (288..298).chain([evdev::UNMAPPED]).collect(),
            axes: vec![(0, 0, 255), (1, 0, 255)],
        };
        OnePad::start(&model, "").check(&[
            ((evdev::AXIS, 0, 0), "PadDown(0, DPadLeft)"),
            ((evdev::AXIS, 0, 127), "PadUp(0, DPadLeft)"),
            ((evdev::AXIS, 0, 255), "PadDown(0, DPadRight)"),
            ((evdev::AXIS, 0, 128), "PadUp(0, DPadRight)"),
            ((evdev::AXIS, 1, 0), "PadDown(0, DPadUp)"),
            ((evdev::AXIS, 1, 127), "PadUp(0, DPadUp)"),
            ((evdev::AXIS, 1, 255), "PadDown(0, DPadDown)"),
            ((evdev::BUTTON, 289, 1), "PadDown(0, South)"),
        ]);
    }
}

#[test]
#[ignore = "needs umockdev"]
fn an_xbox_pad_of_an_unlisted_revision_or_make_has_triggers_and_x_to_the_west() {
    for ids in [[3, 0x45e, 0xb12, 0x520], [3, 0xfeed, 0xbeef, 1]] {
        OnePad::start(&PadModel { ids, ..PadModel::xbox_360() }, "").check(&[
            ((evdev::AXIS, evdev::RIGHT_TRIGGER, 255), "PadAxis(0, RightTrigger, 1.0)"),
            ((evdev::AXIS, evdev::LEFT_TRIGGER, 51), "PadAxis(0, LeftTrigger, 0.2)"),
            ((evdev::AXIS, 4, 32767), "PadAxis(0, RightY, 1.0)"),
            ((evdev::AXIS, evdev::DPAD_X, -1), "PadDown(0, DPadLeft)"),
            ((evdev::BUTTON, 307, 1), "PadDown(0, West)"),
            ((evdev::BUTTON, 308, 1), "PadDown(0, North)"),
        ]);
    }
}

#[test]
#[ignore = "needs umockdev"]
fn other_unlisted_pads_follow_their_drivers() {
    let pad = |skipped: &[u16], axes: [u16; 6]| {
        let buttons = (304..319).filter(|code| !skipped.contains(code));
        let model = PadModel {
            ids: [5, 0xfeed, 0xbeef, 1],
            buttons: buttons.chain([evdev::UNMAPPED]).collect(),
            axes: axes.map(|code| (code, 0, 255)).into(),
        };
        OnePad::start(&model, "")
    };
    let [z, gas, x_or_north] =
        [(evdev::AXIS, 2, 255), (evdev::AXIS, 9, 255), (evdev::BUTTON, 307, 1)];
    let mut playstation = pad(&[306, 309], [0, 1, 2, 3, 4, 5]);
    playstation.check(&[(z, "PadAxis(0, LeftTrigger, 1.0)"), (x_or_north, "PadDown(0, North)")]);
    pad(&[], [0, 1, 2, 5, 9, 10]).check(&[
        (z, "PadAxis(0, RightX, 1.0)"),
        (gas, "PadAxis(0, RightTrigger, 1.0)"),
        (x_or_north, "PadDown(0, West)"),
    ]);
    let mut generic = pad(&[], [0, 1, 2, 3, 4, 5]);
    generic.check(&[(z, ""), ((evdev::BUTTON, 312, 1), "PadAxis(0, LeftTrigger, 1.0)")]);
}

/// `-leftx:-a0` and `-righty:-a3` have one form, and so do `a:b0` and `start:b9`.
fn form_of(field: &str) -> (&'static str, String) {
    let (key, source) = field.split_once(':').unwrap();
    let kind = match key.as_bytes() {
        [b'+', ..] => "positive half",
        [b'-', ..] => "negative half",
        [b'd', b'p', ..] => "d-pad",
        [_, .., b'x' | b'y'] => "stick",
        _ if key.ends_with("trigger") => "trigger",
        _ => "button",
    };
    (kind, source.replace(|c: char| c.is_ascii_digit(), ""))
}

/// A pad with every part that `entry` names. Its axes lie on both sides of its hat's codes.
fn model_of(entry: &pad_database::Entry) -> PadModel {
    let id = |at: usize| u16::from_str_radix(&entry.guid[at..at + 4], 16).unwrap().swap_bytes();
    let axes = (0..4).chain(24..60).map(|code| (code, 0, pad_database::AXIS_END));
    PadModel {
        ids: [0, 8, 16, 24].map(id),
        buttons: (288..500).chain([evdev::UNMAPPED]).collect(),
        axes: axes.chain([(evdev::DPAD_X, -1, 1), (evdev::DPAD_Y, -1, 1)]).collect(),
    }
}

/// Entries for Windows and macOS are given to the program as the player's own.
#[test]
#[ignore = "needs umockdev"]
fn an_entry_of_each_form_for_each_system_works() {
    let mut forms = BTreeSet::new();
    // From the end, since a later entry replaces an earlier one with the same GUID.
    for (number, entry) in pad_database::entries().into_iter().rev().enumerate() {
        let known = forms.len();
        forms.extend(entry.controls.iter().map(|it| (entry.platform.clone(), form_of(&it.field))));
        if forms.len() == known && number % 150 != 0 {
            continue;
        }
        let model = model_of(&entry);
        let own = entry.line.split("platform:").next().filter(|_| entry.platform != "Linux");
        let mut pad = OnePad::start(&model, own.unwrap_or_default());

        // Start would end the program.
        let controls =
            entry.controls.iter().filter(|it| !it.is_shared && !it.field.starts_with("start"));
        let steps = controls.flat_map(|control| &control.steps).map(|(input, event)| {
            let report = match *input {
                Input::Button(at, is_down) => {
                    (evdev::BUTTON, model.buttons[usize::from(at)], is_down.into())
                }
                Input::Axis(at, value) => (evdev::AXIS, model.axes[usize::from(at)].0, value),
                Input::Hat(axis, value) => (evdev::AXIS, evdev::DPAD_X + axis, value),
            };
            (report, event.as_str())
        });
        println!("{}", entry.line);
        pad.check(&steps.collect::<Vec<_>>());
    }
    assert!(forms.len() > 40, "{forms:?}");
}
