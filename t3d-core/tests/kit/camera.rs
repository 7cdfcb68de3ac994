//! Following, bounds and shaking.

use t3d_core::kit::Camera;
use t3d_core::{Bob, Point, Rect, Rng, Sprite, Surface, Vec2};

#[test]
fn a_sprite_of_any_size_and_speed_never_jitters_and_nor_does_the_world() {
    let mut rng = Rng::new(0);
    for case in 0..400 {
        let size = if case == 0 { (15, 15) } else { (rng.range(1..40), rng.range(1..40)) };
        let mut bob = Bob::new(Sprite::opaque(&Surface::new(size)));
        // Not across 0, where a BOB itself lingers, since its place is truncated.
        bob.pos = Vec2::new(rng.range(3100.0..4000.0) * [1.0, -1.0][case % 2], 0.0);
        let speed = rng.range(0.05..5.0f32) * if rng.chance(0.5) { 1.0 } else { -1.0 };
        let mut camera = Camera::new((rng.range(100..400), 180))
            .with_dead_zone((rng.range(0..2) * 21, 0))
            .with_smoothing(*rng.pick(&[0, 0, 1, 3, 10, 30]).unwrap());
        let (mut columns, mut views) = (Vec::new(), Vec::new());
        for _ in 0..600 {
            bob.pos.x += speed;
            camera.follow(&bob);
            let forward = speed.signum() as i32;
            columns.push((bob.bounds().x - camera.top_left().x) * forward);
            views.push(camera.top_left().x * forward);
        }
        assert!(columns.is_sorted() && views.is_sorted(), "case {case}: {columns:?}");
        assert!(views[599] > views[0], "case {case}");
    }
}

#[test]
fn the_target_moves_freely_in_the_dead_zone_and_the_view_stays_in_bounds() {
    let mut camera = Camera::new((100, 60)).with_dead_zone((20, 10)).with_bounds((0, 0, 300, 200));
    for (target, corner) in [
        ((150, 100), (100, 70)),
        ((160, 95), (100, 70)),
        ((163, 93), (103, 68)),
        ((290, -50), (200, 0)),
    ] {
        camera.follow(target);
        assert_eq!(camera.top_left(), Point::from(corner));
    }
    camera.set_bounds((0, 0, 60, 200));
    camera.jump_to((0, 100));
    assert_eq!(camera.view(), Rect::new(-20, 70, 100, 60));
}

#[test]
fn smoothing_trails_by_its_ticks_and_comes_to_rest_exactly() {
    let mut camera = Camera::new((100, 60)).with_smoothing(10);
    (0..=200).for_each(|tick| camera.follow((3 * tick, 0)));
    assert!((29..=31).contains(&(600 - camera.view().center().x)));
    (0..70).for_each(|_| camera.follow((600, 0)));
    assert_eq!(camera.view().center(), Point::new(600, 0));
}

#[test]
fn it_glides_to_a_new_room() {
    let mut camera = Camera::new((100, 60)).with_smoothing(4).with_bounds((0, 0, 120, 60));
    camera.follow((119, 30));
    camera.set_bounds((120, 0, 120, 60));
    let places = [(); 40].map(|()| {
        camera.follow((121, 30));
        camera.top_left().x
    });
    assert!(places.is_sorted() && places[0] < 45 && places[39] == 120, "{places:?}");
}

#[test]
fn a_shake_dies_away_on_time_and_shows_nothing_outside_a_larger_world() {
    let mut camera = Camera::new((100, 60)).with_bounds((0, 0, 300, 60));
    camera.shake(8.0, 40);
    camera.shake(1.0, 400);
    let offsets = [(); 60].map(|()| {
        camera.step();
        camera.top_left()
    });
    let most = |ticks: &[Point]| ticks.iter().map(|offset| offset.y.abs()).max().unwrap();
    assert!((6..=8).contains(&most(&offsets[..10])) && (1..=2).contains(&most(&offsets[30..40])));
    assert!(offsets[40..].iter().all(|&offset| offset == Point::ZERO));
    assert_eq!(offsets.iter().map(|offset| offset.x).min(), Some(0));
}

#[test]
fn extreme_values_do_not_panic() {
    let mut camera = Camera::new((i32::MAX, -4)).with_dead_zone((i32::MAX, -1)).with_smoothing(!0);
    for (far, pixels) in [(i32::MIN, f32::NAN), (i32::MAX, f32::INFINITY), (i32::MIN, -1.0)] {
        camera.shake(pixels, 1);
        camera.follow((far, far));
        camera.set_bounds((far, 0, far, i32::MAX));
        assert_eq!(camera.view().size(), (i32::MAX, -4));
    }
}

#[test]
fn a_smoothed_view_never_leaves_its_bounds() {
    let bounds = Rect::new(0, 0, 400, 200);
    for seed in 0..40 {
        let mut rng = Rng::new(seed);
        let mut camera =
            Camera::new((320, 180)).with_bounds(bounds).with_smoothing(rng.range(1..20));
        let mut target = Point::new(240, 100);
        for _ in 0..300 {
            camera.follow(target);
            assert_eq!(camera.view().union(bounds), bounds, "seed {seed}");
            target += Point::new(rng.range(-2..=2), rng.range(-2..=2));
        }
    }
}

#[test]
fn it_centers_on_a_group_but_never_loses_the_first() {
    let center_for = |targets: &[(i32, i32)]| {
        let mut camera = Camera::new((320, 180));
        camera.follow_all(targets.iter().copied());
        camera.view().center()
    };
    assert_eq!(center_for(&[]), Point::new(160, 90));
    assert_eq!(center_for(&[(7, 9)]), Point::new(7, 9));
    assert_eq!(center_for(&[(0, 0), (100, -40), (90, 0)]), Point::new(50, -20));
    assert_eq!(center_for(&[(0, 0), (-900, -900)]), Point::new(-120, -67));
}
