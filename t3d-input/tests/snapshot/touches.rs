use t3d_input::Event::*;
use t3d_input::Input;

use crate::{after, tick};

/// Each touch's finger, place, and whether it was pressed and released.
fn touches(input: &Input) -> Vec<(usize, [i32; 2], bool, bool)> {
    let all = input.touches().iter();
    all.map(|touch| (touch.finger(), touch.position(), touch.pressed(), touch.released())).collect()
}

#[test]
fn a_touch_is_listed_from_landing_to_lifting() {
    let mut input = after([TouchDown(1, [5, 6]), TouchDown(0, [50, 60]), TouchMove(1, [7, 6])]);
    assert_eq!(touches(&input), [(1, [7, 6], true, false), (0, [50, 60], true, false)]);
    assert_eq!(input.touches()[0].motion(), [2, 0]);

    tick(
        &mut input,
        [TouchMove(1, [9, 9]), TouchMove(0, [1, 1]), TouchMove(1, [4, 8]), TouchUp(0)],
    );
    assert_eq!(touches(&input), [(1, [4, 8], false, false), (0, [1, 1], false, true)]);
    assert_eq!((input.touches()[0].start(), input.touches()[0].motion()), ([5, 6], [-3, 2]));
    assert_eq!(input.events().len(), 3, "one finger's moves are joined");

    tick(&mut input, []);
    assert_eq!(touches(&input), [(1, [4, 8], false, false)]);
    assert_eq!(input.touches()[0].motion(), [0, 0]);
}

#[test]
fn two_taps_within_a_tick_are_both_seen() {
    let mut input = after([TouchDown(0, [1, 1]), TouchUp(0), TouchDown(0, [2, 2]), TouchUp(0)]);
    assert_eq!(touches(&input), [(0, [1, 1], true, true), (0, [2, 2], true, true)]);
    tick(&mut input, []);
    assert_eq!(touches(&input), []);
}

#[test]
fn losing_focus_lifts_every_finger_for_good() {
    let mut input = after([TouchDown(0, [1, 1])]);
    tick(&mut input, [FocusLost, FocusGained, TouchMove(0, [3, 3])]);
    assert_eq!(touches(&input), [(0, [1, 1], false, true)]);
}

#[test]
fn a_touch_that_cannot_be_stored_is_dropped() {
    let input = after([TouchDown(Input::MAX_TOUCHES, [0, 0]), TouchDown(0, [0, 32_768])]);
    assert_eq!((input.touches(), input.events()), (&[][..], &[][..]));
}
