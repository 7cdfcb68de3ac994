use proptest::prelude::*;
use t3d_core::sweep::Hit;
use t3d_core::{Circle, Vec2};

use crate::{config, is_well_formed, path, vector, wild_vector};

fn nearest_on_segment(point: Vec2, a: Vec2, b: Vec2) -> Vec2 {
    let share = (point - a).dot(b - a) / (b - a).length_squared().max(1e-20);
    a.lerp(b, share.clamp(0.0, 1.0))
}

/// `nearest` gives the obstacle's core point, which the center must stay `reach` away from.
fn check(hit: Option<Hit>, start: Vec2, motion: Vec2, reach: f32, nearest: impl Fn(Vec2) -> Vec2) {
    let gap = |center: Vec2| center.distance(nearest(center)) - reach;
    let floor = gap(start).min(0.0) - 1e-3;
    assert!(path(start, motion, hit.map_or(1.0, |hit| hit.time)).all(|center| gap(center) > floor));
    if let Some(hit) = hit {
        assert!(hit.pos.distance(start + motion * hit.time) < 1e-3);
        assert!(gap(hit.pos) < 1e-3);
        assert!(hit.normal.distance((hit.pos - nearest(hit.pos)).normalized()) < 1e-2);
        assert!(hit.normal.dot(motion) < 1e-4);
    }
}

#[test]
fn a_touching_circle_may_leave_or_slide_but_not_press_in() {
    let (ball, other) = (Circle::new((0.0, 0.0), 2.0), Circle::new((5.0, 0.0), 3.0));
    for (motion, time) in [((-1.0, 0.0), None), ((0.0, 1.0), None), ((1.0, 0.0), Some(0.0))] {
        assert_eq!(ball.sweep_circle(motion, other).map(|hit| hit.time), time);
        assert_eq!(ball.sweep_segment(motion, (2.0, -9.0), (2.0, 9.0)).map(|hit| hit.time), time);
    }
}

#[test]
fn a_segment_is_hit_on_its_end() {
    let hit = Circle::new((-14.0, 3.0), 5.0).sweep_segment((20.0, 0.0), (0.0, 0.0), (9.0, 0.0));
    assert_eq!(hit.map(|hit| (hit.time, hit.normal)), Some((0.5, Vec2::new(-0.8, 0.6))));
}

#[test]
fn a_point_is_a_ray_and_no_speed_passes_through() {
    let point = Circle::new((0.0, 1.0), 0.0);
    let hit = point.sweep_segment((1e30, 0.0), (4.0, 0.0), (4.0, 2.0)).unwrap();
    assert_eq!((hit.pos, hit.normal), (Vec2::new(4.0, 1.0), Vec2::new(-1.0, 0.0)));
    let hit = point.sweep_circle((1e30, 0.0), Circle::new((9.0, 1.0), 2.0)).unwrap();
    assert_eq!(hit.pos, Vec2::new(7.0, 1.0));
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn the_first_contact_with_a_circle_is_found(
        start in vector(20), motion in vector(60), center in vector(20),
        radius in 0.5f32..8.0, other_radius in 0f32..8.0,
    ) {
        let hit = Circle::new(start, radius).sweep_circle(motion, Circle::new(center, other_radius));
        check(hit, start, motion, radius + other_radius, |_| center);
    }

    #[test]
    fn the_first_contact_with_a_segment_is_found(
        start in vector(20), motion in vector(60), a in vector(20), b in vector(20),
        radius in 0.5f32..8.0,
    ) {
        // From on the segment itself, every way is out.
        prop_assume!(start.distance(nearest_on_segment(start, a, b)) > 1e-2);
        let hit = Circle::new(start, radius).sweep_segment(motion, a, b);
        check(hit, start, motion, radius, |center| nearest_on_segment(center, a, b));
    }

    #[test]
    fn a_slide_never_hits_the_same_obstacle_again(
        start in vector(20), motion in vector(60), a in vector(20), b in vector(20),
    ) {
        let sweeps: [&dyn Fn(Vec2, Vec2) -> Option<Hit>; 2] = [
            &|from, by| Circle::new(from, 3.0).sweep_segment(by, a, b),
            &|from, by| Circle::new(from, 3.0).sweep_circle(by, Circle::new(a, 4.0)),
        ];
        for sweep in sweeps {
            if let Some(hit) = sweep(start, motion) {
                prop_assert_eq!(sweep(hit.pos, hit.slide(motion)), None);
            }
        }
    }

    #[test]
    fn any_numbers_give_a_sound_hit_or_none(numbers in prop::array::uniform5(wild_vector())) {
        let [start, motion, a, b, radii] = numbers;
        let circle = Circle::new(start, radii.x);
        prop_assert!(circle.sweep_circle(motion, Circle::new(a, radii.y)).is_none_or(is_well_formed));
        prop_assert!(circle.sweep_segment(motion, a, b).is_none_or(is_well_formed));
    }
}
