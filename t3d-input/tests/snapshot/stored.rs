//! Names and bytes that are kept in files, and what replay relies on.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use t3d_input::Event::*;
use t3d_input::{Axis, Control, Event, Input, Key, MouseButton, PadButton};

use crate::tick;

#[test]
fn the_stored_form_of_each_event_is_fixed() {
    for (event, expected) in [
        (KeyDown(Key::A), &[1, 4][..]),
        (KeyUp(Key::Up), &[2, 82]),
        (KeyRepeat(Key::RightSuper), &[3, 231]),
        (Text('€'), &[4, 0xac, 0x20, 0, 0]),
        (MouseDown(MouseButton::Right), &[5, 1]),
        (MouseUp(MouseButton::Forward), &[6, 4]),
        (MouseAt([258, -1]), &[7, 2, 1, 0, 0, 255, 255, 255, 255]),
        (MouseOutside, &[8]),
        (MouseMotion([2.0, -2.0]), &[9, 0, 0, 0, 0x40, 0, 0, 0, 0xc0]),
        (Wheel([0.0, 0.5]), &[10, 0, 0, 0, 0, 0, 0, 0, 0x3f]),
        (PadConnected(7), &[11, 7]),
        (PadDisconnected(1), &[12, 1]),
        (PadDown(1, PadButton::Start), &[13, 1, 9]),
        (PadUp(0, PadButton::RightStickRight), &[14, 0, 24]),
        (PadUp(2, PadButton::Raw(0x1_02cf)), &[14, 2, 0xcf, 2, 1, 0]),
        (PadAxis(3, Axis::RightTrigger, 0.5), &[15, 3, 5, 0, 0, 0, 0x3f]),
        (FocusLost, &[16]),
        (FocusGained, &[17]),
        (TouchDown(9, [258, -1]), &[18, 9, 2, 1, 255, 255]),
        (TouchMove(1, [-32_768, 8191]), &[19, 1, 0, 0x80, 255, 0x1f]),
        (TouchUp(3), &[20, 3]),
    ] {
        let mut bytes = Vec::new();
        event.append_to(&mut bytes);
        assert_eq!(bytes, expected);
        assert_eq!(Event::from_bytes(&bytes), Some(event));
        assert_eq!(Event::from_bytes(&bytes[..bytes.len() - 1]), None);
        bytes.push(0);
        assert_eq!(Event::from_bytes(&bytes), None);
    }
}

#[test]
fn impossible_events_are_not_read() {
    let (surrogate, nan) = ([4, 0, 0xd8, 0, 0], [15, 0, 0, 0, 0, 0xc0, 0x7f]);
    for bytes in [&[1, 0][..], &[5, 5], &[11, 8], &[13, 0, 25], &[20, 10], &[21], &surrogate, &nan]
    {
        assert_eq!(Event::from_bytes(bytes), None, "{bytes:?}");
    }
}

#[test]
fn every_control_is_found_by_its_name() {
    for control in Control::all().chain([PadButton::Raw(66_255).into()]) {
        let name = format!(" {}\r\n", control.to_string().to_uppercase());
        assert_eq!(Control::from_name(&name), Some(control));
    }
    assert_eq!(["", "Pad", "Pad Raw x"].map(Control::from_name), [None; 3]);
}

fn any_event() -> impl Strategy<Value = Event> {
    let axis = prop_oneof![Just(Axis::LeftX), Just(Axis::LeftTrigger)];
    prop_oneof![
        8 => (0..2usize, axis, -10..=10i8).prop_map(|(slot, axis, n)| PadAxis(slot, axis, f32::from(n) / 10.0)),
        2 => any::<[i32; 2]>().prop_map(MouseAt),
        2 => any::<[i8; 2]>().prop_map(|by| MouseMotion(by.map(f32::from))),
        3 => (0..2usize, any::<[i8; 2]>()).prop_map(|(finger, at)| TouchMove(finger, at.map(i32::from))),
        1 => prop::sample::select(&[TouchDown(0, [1, 2]), TouchDown(1, [3, 4]), TouchUp(0)][..]),
        3 => prop::sample::select(&[
            MouseOutside, KeyDown(Key::A), KeyUp(Key::A), Wheel([0.0, 1.0]), PadDisconnected(1), FocusLost, FocusGained,
        ][..]),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn replaying_the_events_of_each_tick_gives_the_same_snapshots(
        ticks in prop::collection::vec(prop::collection::vec(any_event(), 0..30), 1..6),
    ) {
        let (mut live, mut replay) = (Input::new(), Input::new());
        for events in ticks {
            tick(&mut live, events);
            tick(&mut replay, live.events().iter().copied());
            prop_assert_eq!(&live, &replay);
        }
    }

    #[test]
    fn joining_movements_loses_no_edge(events in prop::collection::vec(any_event(), 0..30)) {
        let (mut joined, mut apart) = (Input::new(), Input::new());
        tick(&mut joined, events.iter().copied());
        // Nothing is joined across a character.
        tick(&mut apart, events.iter().flat_map(|&event| [event, Text('x')]));
        prop_assert_eq!(joined.mouse(), apart.mouse());
        prop_assert_eq!(joined.touches(), apart.touches());
        prop_assert_eq!([joined.pad(0), joined.pad(1)], [apart.pad(0), apart.pad(1)]);
    }
}
