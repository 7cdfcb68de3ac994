use t3d_input::Event::*;

use crate::{after, tick};

#[test]
fn motion_and_wheel_add_up_over_a_tick_and_the_position_stays() {
    let step = |n| [MouseAt([n, 7]), MouseMotion([1.0, -0.5]), Wheel([0.25, -1.0])];
    let mut input = after((1..=4).flat_map(step));
    let mouse = *input.mouse();
    assert_eq!((mouse.position(), mouse.motion()), (Some([4, 7]), [4.0, -2.0]));
    assert_eq!((mouse.wheel_sideways(), mouse.wheel()), (1.0, -4.0));
    assert_eq!(input.events().len(), 3);

    input.advance();
    assert_eq!((input.mouse().position(), input.mouse().motion()), (Some([4, 7]), [0.0; 2]));
    assert_eq!(input.mouse().wheel(), 0.0);
    tick(&mut input, [MouseAt([1, 1]), MouseOutside]);
    assert_eq!(input.mouse().position(), None);
}

#[test]
fn motion_is_always_finite() {
    let input = after([f32::NAN, f32::MAX, f32::INFINITY, f32::MAX].map(|x| MouseMotion([x, 1.0])));
    assert_eq!(input.mouse().motion(), [f32::MAX, 2.0]);
}
