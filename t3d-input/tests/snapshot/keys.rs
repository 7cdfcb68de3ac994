use t3d_input::Event::*;
use t3d_input::{Control, Event, Input, Key, MouseButton, PadButton};

use crate::{after, state, tick};

fn one_of_each_kind() -> [Control; 6] {
    let pad =
        [PadButton::South, PadButton::Raw(9), PadButton::LeftTrigger, PadButton::RightStickUp];
    let [a, b, c, d] = pad.map(Control::Pad);
    [Key::A.into(), MouseButton::Back.into(), a, b, c, d]
}

#[test]
fn edges_last_one_tick() {
    for control in one_of_each_kind() {
        let (down, up) = (Event::press(control), Event::release(control));
        let mut input = Input::new();
        for (events, expected) in [
            (&[up][..], "---"),
            (&[down], "ph-"),
            (&[], "-h-"),
            (&[down], "-h-"),
            (&[up, down], "phr"),
            (&[], "-h-"),
            (&[up], "--r"),
            (&[], "---"),
        ] {
            tick(&mut input, events.iter().copied());
            assert_eq!(state(&input, control), expected, "{control} after {events:?}");
        }
    }
}

#[test]
fn a_tap_shows_on_one_tick_whether_a_frame_runs_none_or_three() {
    for control in one_of_each_kind() {
        let mut input = Input::new();
        input.push(Event::press(control));
        input.push(Event::release(control));
        assert_eq!(state(&input, control), "---");
        for expected in ["phr", "---", "---"] {
            input.advance();
            assert_eq!(state(&input, control), expected, "{control}");
        }
    }
}

#[test]
fn losing_focus_releases_everything() {
    let mut input = after(one_of_each_kind().map(Event::press));
    tick(&mut input, [FocusLost]);
    assert!(!input.is_focused());
    for control in one_of_each_kind() {
        assert_eq!(state(&input, control), "--r", "{control}");
    }
}

#[test]
fn every_key_can_be_down_at_once() {
    let input = after(Key::ALL.iter().copied().map(KeyDown));
    assert!(Key::ALL.iter().all(|&key| input.held(key)));
}

#[test]
fn a_repeat_is_not_a_press() {
    let mut input = after([KeyDown(Key::Down)]);
    assert!(input.repeated(Key::Down));
    tick(&mut input, [KeyRepeat(Key::Down), KeyRepeat(Key::Up)]);
    assert!(input.repeated(Key::Down) && !input.pressed(Key::Down));
    assert!(!input.repeated(Key::Up) && !input.held(Key::Up));
    input.advance();
    assert!(!input.repeated(Key::Down));
}

#[test]
fn text_is_its_own_stream() {
    let mut input =
        after([KeyDown(Key::Q)].into_iter().chain("aé\r\u{8}\u{8}\u{8}ßxyz".chars().map(Text)));
    assert_eq!(input.text(), "aéßxyz");
    let mut line = "hi".to_owned();
    input.edit_text(&mut line, 4);
    assert_eq!(line, "hßxy");
    input.advance();
    assert_eq!(input.text(), "");
}

#[test]
fn direction_joins_keys_and_pads_and_is_never_longer_than_one() {
    assert_eq!(after([KeyDown(Key::W), KeyDown(Key::Up)]).direction(), [0.0, -1.0]);
    assert_eq!(after([KeyDown(Key::A), KeyDown(Key::Right)]).direction(), [0.0, 0.0]);
    let diagonal = after([KeyDown(Key::D), PadDown(2, PadButton::DPadDown)]).direction();
    assert_eq!(diagonal, [std::f32::consts::FRAC_1_SQRT_2; 2]);
}

#[test]
fn a_flood_of_events_spills_into_the_next_tick() {
    let mut input =
        after(std::iter::repeat_n(Text('x'), Input::MAX_EVENTS).chain([KeyDown(Key::A)]));
    assert_eq!((input.text().len(), input.held(Key::A)), (Input::MAX_EVENTS, false));
    input.advance();
    assert!(input.pressed(Key::A));
}
