use t3d_input::Event::*;
use t3d_input::{Axis, Input, PadButton};

use crate::{after, state, tick};

#[test]
fn the_dead_zone_reads_as_rest_and_the_remainder_spans_the_range() {
    let mut input = Input::new();
    for (dead_zone, raw, expected) in [
        (None, -0.00003, 0),
        (None, 0.1, 0),
        (None, 0.55, 128),
        (None, -1.0, -256),
        (None, 7.0, 256),
        (Some(0.5), -0.75, -128),
        (Some(f32::NAN), 0.25, 64),
        (Some(3.0), 1.0, 0),
    ] {
        dead_zone.inspect(|&share| input.set_dead_zone(share));
        tick(&mut input, [PadAxis(0, Axis::RightX, raw)]);
        assert_eq!(input.pad(0).axis_in(Axis::RightX, -256..=256), expected, "{dead_zone:?} {raw}");
    }
}

#[test]
fn a_round_dead_zone_keeps_every_direction_and_the_default_one_does_not() {
    let mut input = Input::new();
    let push = |input: &mut Input, degrees: f32, length: f32| {
        let (y, x) = degrees.to_radians().sin_cos();
        tick(input, [PadAxis(0, Axis::LeftX, x * length), PadAxis(0, Axis::LeftY, y * length)]);
        let [x, y] = input.pad(0).left_stick();
        assert!(x.hypot(y) < 1e-6 || (input.direction()[1] - y).abs() < 0.06);
        (y.atan2(x).to_degrees(), x.hypot(y))
    };
    assert_eq!(push(&mut input, 5.0, 1.0).0, 0.0);

    input.set_round_dead_zone(0.2);
    for degrees in (-175..180).step_by(5).map(|degrees| degrees as f32) {
        assert_eq!(push(&mut input, degrees, 0.19).1, 0.0);
        for (length, expected) in [(0.24, 0.05), (0.6, 0.5), (1.0, 1.0)] {
            let (angle, travel) = push(&mut input, degrees, length);
            assert!(
                (angle - degrees).abs() < 1e-3 && (travel - expected).abs() < 1e-5,
                "{degrees}"
            );
        }
    }
    assert!((push(&mut input, 45.0, 1.5).1 - 1.0).abs() < 1e-6, "the corner of a square gate");
    tick(&mut input, [PadAxis(0, Axis::LeftTrigger, 0.6), PadAxis(0, Axis::RightTrigger, 0.2)]);
    assert!((input.pad(0).axis(Axis::LeftTrigger) - 0.5).abs() < 1e-6);
    assert_eq!(input.pad(0).axis(Axis::RightTrigger), 0.0);

    input.set_dead_zone(0.1);
    assert_eq!(push(&mut input, 5.0, 1.0).0, 0.0);
}

/// Recordings depend on these bits.
#[test]
fn the_default_dead_zone_gives_the_released_bits() {
    let mut input = Input::new();
    for raw in (-1000..=1000).map(|step| step as f32 / 1000.0) {
        tick(&mut input, [PadAxis(0, Axis::LeftX, raw), PadAxis(0, Axis::LeftY, 0.7)]);
        let released =
            if raw.abs() <= 0.1 { 0.0 } else { ((raw.abs() - 0.1) / (1.0 - 0.1)).copysign(raw) };
        assert_eq!(input.pad(0).axis(Axis::LeftX).to_bits(), released.to_bits(), "{raw}");
    }
}

#[test]
fn each_player_answers_only_their_own_prompt() {
    let mut input = after([PadDown(3, PadButton::East), PadAxis(1, Axis::LeftTrigger, 1.0)]);
    assert_eq!(input.first_pressed_pad(), Some((1, PadButton::LeftTrigger)));
    let answers = [0, 1, 3].map(|slot| input.pad(slot).first_pressed());
    assert_eq!(answers, [None, Some(PadButton::LeftTrigger), Some(PadButton::East)]);
    tick(&mut input, [KeyDown(t3d_input::Key::A)]);
    assert_eq!(input.first_pressed_pad(), None);
}

#[test]
fn a_trigger_rests_at_the_start_of_any_range() {
    let input = after([PadAxis(0, Axis::LeftTrigger, 1.0), PadAxis(0, Axis::RightTrigger, -1.0)]);
    let read = |axis| input.pad(0).axis_in(axis, i32::MIN..=i32::MAX);
    assert_eq!([read(Axis::LeftTrigger), read(Axis::RightTrigger)], [i32::MAX, i32::MIN]);
}

#[test]
fn an_analog_button_does_not_chatter() {
    let mut input = Input::new();
    for (raw, expected) in
        [(0.49, "---"), (0.51, "ph-"), (0.45, "-h-"), (0.55, "-h-"), (0.39, "--r")]
    {
        tick(&mut input, [PadAxis(0, Axis::LeftY, -raw)]);
        assert_eq!(state(&input, PadButton::LeftStickUp), expected, "{raw}");
    }
}

#[test]
fn a_flick_between_two_ticks_is_seen() {
    let input = after([0.2, 0.7, 1.0, 0.3, 0.0].map(|raw| PadAxis(0, Axis::LeftX, raw)));
    assert_eq!(state(&input, PadButton::LeftStickRight), "phr");
    assert_eq!(input.direction(), [1.0, 0.0]);
}

#[test]
fn a_pad_unplugged_while_held_goes_neutral_and_the_others_do_not() {
    let hold = |slot| [PadDown(slot, PadButton::South), PadAxis(slot, Axis::LeftX, 1.0)];
    let mut input = after((0..4).flat_map(hold));
    tick(&mut input, [PadDisconnected(2)]);
    assert!(input.pad(2).released(PadButton::South) && !input.pad(2).held(PadButton::South));
    assert_eq!([input.pad(2).left_stick(), input.pad(3).left_stick()], [[0.0; 2], [1.0, 0.0]]);
    assert_eq!(input.pads().map(|(slot, _)| slot).collect::<Vec<_>>(), [0, 1, 3]);
    assert_eq!(state(&input, PadButton::South), "-h-");
}

#[test]
fn pads_are_ignored_without_focus_but_a_held_stick_returns_with_it() {
    let mut input = after([FocusLost, PadDown(0, PadButton::Start), PadAxis(0, Axis::RightY, 1.0)]);
    assert_eq!((input.first_pressed(), input.pad(0).right_stick()), (None, [0.0; 2]));
    tick(&mut input, [FocusGained]);
    assert_eq!(input.pad(0).right_stick(), [0.0, 1.0]);
}

#[test]
fn a_slot_that_does_not_exist_is_empty() {
    for slot in [Input::MAX_PADS, usize::MAX] {
        let input = after([PadConnected(slot), PadDown(slot, PadButton::South)]);
        assert!(!input.pad(slot).is_connected() && !input.held(PadButton::South));
    }
}
