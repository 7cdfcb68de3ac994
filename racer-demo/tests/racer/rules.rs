//! Driving, contact, laps and the camera.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use racer_demo::rules::{
    CARS, Car, Controls, GREEN_TICK, Progress, Race, Setup, TOP_SPEED, collide,
};
use racer_demo::track::{Terrain, Track};
use racer_demo::view;
use t3d_core::{Point, Vec2, collision_test};

const RIGHT: Vec2 = Vec2::new(1.0, 0.0);

fn flat_out() -> Controls {
    Controls::new(1.0, 0.0, false)
}

fn drive(mut car: Car, controls: Controls, ticks: u32) -> Car {
    let terrain = Terrain::new(&Track::classic());
    (0..ticks).for_each(|_| car.drive(controls, &terrain));
    car
}

fn on_the_top_straight() -> Car {
    Car::new(Vec2::new(220.0, 100.0), RIGHT)
}

#[test]
fn top_speed_on_grass_is_under_half_the_roads() {
    let road = drive(on_the_top_straight(), flat_out(), 150);
    let grass = drive(Car::new(Vec2::new(220.0, 500.0), RIGHT), flat_out(), 150);
    assert!(!road.on_grass && grass.on_grass);
    assert!((road.speed() - TOP_SPEED).abs() < 0.01, "{}", road.speed());
    assert!(grass.speed() > 2.0 && grass.speed() < road.speed() / 2.0, "{}", grass.speed());
}

#[test]
fn the_brake_stops_sooner_than_coasting_and_then_reverses() {
    let fast = drive(on_the_top_straight(), flat_out(), 90);
    let brake = Controls::new(0.0, 0.0, true);
    assert!(drive(fast, brake, 9).speed() < drive(fast, Controls::IDLE, 9).speed() / 3.0);
    let backward = drive(fast, brake, 90);
    assert!(backward.vel.x < -2.0 && backward.heading() == 0);
}

#[test]
fn full_lock_turns_eight_degrees_in_a_30_hz_frame() {
    let lock = Controls::new(0.0, 1.0, false);
    let turning = drive(on_the_top_straight(), lock, 10);
    let turned = drive(turning, lock, 2).angle - turning.angle;
    assert!((f32::from(turned) / 65536.0 * 360.0 - 8.0).abs() < 0.01);
}

#[test]
fn revs_rise_with_the_throttle_and_fall_without() {
    let [soon, later] = [20, 120].map(|ticks| drive(on_the_top_straight(), flat_out(), ticks));
    assert!(0.0 < soon.revs && soon.revs < later.revs);
    assert!(drive(later, Controls::IDLE, 120).revs < 0.05);
}

#[test]
fn cars_stay_inside_the_world() {
    for corner in [(-1.0, -1.0), (1.0, 1.0)] {
        let car = drive(Car::new(Vec2::new(500.0, 500.0), corner.into()), flat_out(), 900);
        let expected = if corner.0 < 0.0 { 17.0 } else { 983.0 };
        assert_eq!(car.pos, Vec2::new(expected, expected));
    }
}

#[test]
fn nobody_moves_before_green() {
    let mut race = Race::new(&Setup::default(), 1);
    let grid = race.state().cars.map(|car| (car.pos, car.angle));
    let eager = [Some(Controls::new(1.0, 1.0, false)), None, None, None];
    (0..GREEN_TICK).for_each(|_| race.step(eager));
    assert_eq!(race.state().cars.map(|car| (car.pos, car.angle)), grid);
    race.step(eager);
    assert_ne!(race.state().cars[0].pos, grid[0].0);
}

fn laps_of(path: &[(f32, f32)]) -> u32 {
    let (track, mut progress) = (Track::classic(), Progress::default());
    for leg in path.windows(2) {
        let at = |step: u16| Vec2::from(leg[0]).lerp(leg[1].into(), f32::from(step) / 400.0);
        (0..400).for_each(|step| progress.advance(track.route(), at(step), at(step + 1), 0));
    }
    progress.laps_done(track.route())
}

#[test]
fn a_lap_needs_every_corner_in_order_and_the_line_the_right_way() {
    let (grid, past_line, infield) = ((100.0, 500.0), (100.0, 400.0), (300.0, 300.0));
    let [a, b, c, d] = [(100.0, 100.0), (900.0, 100.0), (900.0, 900.0), (100.0, 900.0)];
    assert_eq!(laps_of(&[grid, a, b, c, d, past_line]), 1);
    assert_eq!(laps_of(&[grid, a, b, c, d, a, b, c, d, past_line]), 2);
    assert_eq!(laps_of(&[grid, a, b, c, d, grid]), 0, "short of the line");
    assert_eq!(laps_of(&[grid, a, b, d, past_line]), 0, "a corner skipped");
    assert_eq!(laps_of(&[grid, d, c, b, a, grid]), 0, "the whole lap backward");
    assert_eq!(laps_of(&[grid, past_line, grid, past_line, grid, past_line]), 0, "to and fro");
    let round_the_line = [grid, a, b, c, d, (300.0, 700.0), infield, past_line, grid];
    assert_eq!(laps_of(&round_the_line), 0, "the line crossed backward");
}

#[test]
fn in_a_shunt_the_faster_car_loses_and_the_slower_gains_and_both_face_their_new_way() {
    let mut fast = Car { vel: RIGHT * 5.9, ..Car::new(Vec2::new(300.0, 100.0), RIGHT) };
    let mut slow = Car { vel: RIGHT * 2.0, ..Car::new(Vec2::new(324.0, 110.0), RIGHT) };
    collide(&mut fast, &mut slow);
    assert!(fast.speed() < 5.0 && slow.speed() > 3.0);
    assert!(fast.vel.y < 0.0 && slow.vel.y > 0.0);
    for car in [fast, slow] {
        assert!(car.bearing(car.pos + car.vel * 100.0).abs() < 0.05);
    }
}

#[test]
fn cars_driven_head_on_never_pass_through_each_other() {
    let mut race = Race::new(&Setup::default(), 1);
    let state = race.state_mut();
    state.tick = GREEN_TICK;
    state.cars[0] = Car::new(Vec2::new(300.0, 100.0), RIGHT);
    state.cars[1] = Car::new(Vec2::new(700.0, 100.0), -RIGHT);
    let mut knocks = 0;
    for _ in 0..200 {
        let mut controls = [Some(Controls::IDLE); CARS];
        controls[..2].fill(Some(flat_out()));
        race.step(controls);
        let [left, right, ..] = race.state().cars;
        assert!(right.pos.x - left.pos.x >= 25.0);
        knocks += u32::from(left.impact > 0.0);
    }
    assert!((1..10).contains(&knocks), "{knocks}");
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(2),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn touching_cars_come_apart(offset in [-24f32..24.0, -24f32..24.0], vels in [[-4f32..4.0, -4f32..4.0], [-4f32..4.0, -4f32..4.0]]) {
        let mut a = Car { vel: vels[0].into(), ..on_the_top_straight() };
        let mut b = Car { pos: a.pos + offset.into(), vel: vels[1].into(), ..a };
        let momentum = a.vel + b.vel;
        prop_assert!(collision_test(a.bounds(), b.bounds()));
        collide(&mut a, &mut b);
        prop_assert!(!collision_test(a.bounds(), b.bounds()));
        prop_assert!((b.vel - a.vel).dot(b.pos - a.pos) >= 0.0);
        prop_assert!(momentum.distance(a.vel + b.vel) < 0.001);
    }
}

#[test]
fn the_camera_has_a_dead_zone_and_stays_inside_the_world() {
    let mut camera = view::camera((1000, 1000));
    camera.follow((500, 500));
    let path = [
        ((620.0, 580.0), (180, 260)),
        ((380.0, 420.0), (180, 260)),
        ((630.0, 410.0), (190, 250)),
        ((990.0, 990.0), (360, 520)),
        ((10.0, 10.0), (0, 0)),
    ];
    for (car, corner) in path {
        camera.follow(Point::from(Vec2::from(car)));
        assert_eq!(camera.view().top_left(), Point::from(corner));
    }
    assert_eq!(view::camera((400, 600)).view().top_left(), Point::new(-120, 0));
}
