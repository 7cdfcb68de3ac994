use t3d_input::Event::*;
use t3d_input::{Actions, Axis, Control, Input, Key, MouseButton, PadButton};

use crate::{after, flags, tick};
use Act::*;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Act {
    Brake,
    Gas,
    Horn,
}

#[test]
fn two_controls_make_one_press_and_one_release() {
    let actions = Actions::new().with(Horn, Key::H).with(Horn, MouseButton::Left);
    let mut input = Input::new();
    for (event, expected) in [
        (KeyDown(Key::H), "ph-"),
        (MouseDown(MouseButton::Left), "-h-"),
        (KeyUp(Key::H), "-h-"),
        (MouseUp(MouseButton::Left), "--r"),
    ] {
        tick(&mut input, [event]);
        let states = [Actions::pressed, Actions::held, Actions::released];
        assert_eq!(flags(states.map(|ask| ask(&actions, &input, Horn))), expected);
    }
}

#[test]
fn each_player_hears_their_own_pad() {
    let anyone = Actions::new().with_axis(Gas, Brake, Axis::LeftY);
    let mut input = after([PadAxis(0, Axis::LeftY, -0.25), PadAxis(1, Axis::LeftY, 1.0)]);
    input.set_dead_zone(0.0);
    let push = |slot| anyone.clone().with_pad(slot).axis(&input, Brake, Gas);
    assert_eq!([push(0), push(1), push(2)], [0.25, -1.0, 0.0]);
    assert_eq!(anyone.axis(&input, Brake, Gas), -0.75);
}

#[test]
fn four_actions_make_a_direction_no_longer_than_1() {
    let walk =
        Actions::new().with('l', Key::J).with('r', Key::L).with('u', Key::I).with('d', Key::K);
    let direction = |input| walk.direction(&input, ['l', 'r', 'u', 'd']);
    assert_eq!(direction(after([KeyDown(Key::J)])), [-1.0, 0.0]);
    let diagonal = std::f32::consts::FRAC_1_SQRT_2;
    assert_eq!(direction(after([KeyDown(Key::L), KeyDown(Key::I)])), [diagonal, -diagonal]);
}

#[test]
fn rebinding_replaces_one_device_and_takes_the_control_from_other_actions() {
    let mut actions =
        Actions::new().with(Gas, Key::Up).with(Gas, PadButton::South).with(Horn, Key::H);
    actions.rebind(Gas, after([KeyDown(Key::H)]).first_pressed().unwrap());
    let expected: [Control; 2] = [PadButton::South.into(), Key::H.into()];
    assert_eq!(actions.controls(Gas).collect::<Vec<_>>(), expected);
    assert_eq!(actions.controls(Horn).next(), None);

    actions.unbind(Gas, PadButton::South);
    actions.bind(Gas, Key::H);
    assert_eq!(actions, Actions::new().with(Gas, Key::H));
    actions.unbind_all(Gas);
    assert_eq!(actions, Actions::new());
}
