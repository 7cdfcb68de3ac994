//! Timers and tweens.

use t3d_core::kit::{Ease, Timer, Tween};
use t3d_core::{Point, Rgb};

#[test]
fn a_timer_says_once_that_it_has_run_out() {
    let mut timer = Timer::new(4);
    let steps = [(); 5].map(|()| (timer.step(), timer.progress(), timer.is_done()));
    assert_eq!(steps[2..], [(false, 0.75, false), (true, 1.0, true), (false, 1.0, true)]);
    timer.restart();
    assert_eq!(timer.remaining(), 4);
    assert!(Timer::repeating(0).step() && !Timer::new(0).step());
}

#[test]
fn tweens_wait_loop_and_go_back() {
    let values = |mut tween: Tween<i32>| [(); 8].map(|()| tween.step());
    let tween = Tween::new(10, 40, 3);
    assert_eq!(values(tween.with_delay(2)), [10, 10, 20, 30, 40, 40, 40, 40]);
    assert_eq!(values(tween.repeating()), [20, 30, 10, 20, 30, 10, 20, 30]);
    assert_eq!(values(tween.ping_pong()), [20, 30, 40, 30, 20, 10, 20, 30]);
    for instant in
        [Tween::new(1, 2, 0), Tween::new(1, 2, 0).repeating(), Tween::new(1, 2, 0).ping_pong()]
    {
        assert_eq!(values(instant), [2; 8]);
    }
}

#[test]
fn a_tween_ends_exactly_and_turns_to_a_new_goal_with_no_jump() {
    let mut tween = Tween::new(1e8, 0.1, 7).with_ease(Ease::OutElastic);
    assert_eq!([(); 7].map(|()| tween.step())[6], 0.1);

    let mut tween = Tween::new(Point::ZERO, Point::new(40, -40), 4);
    tween.step();
    let places = [(); 4].map(|()| {
        tween.go_to(Point::new(10, 30));
        tween.step().y
    });
    assert_eq!((places, tween.is_done()), ([0, 10, 20, 30], true));
    assert_eq!(Tween::new(Rgb::BLACK, Rgb::WHITE, 2).step(), Rgb::new(128, 128, 128));
}
