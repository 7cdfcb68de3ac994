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
