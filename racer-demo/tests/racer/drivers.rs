//! Computer drivers.

use std::collections::HashSet;
use std::f32::consts::TAU;

use racer_demo::rules::{CARS, Car, Controls, GREEN_TICK, Level, Race, Report, Setup, TICK_RATE};
use racer_demo::track::Track;
use t3d_core::{Rng, Vec2};

use crate::play::tiny_track;

const PARKED: Option<Controls> = Some(Controls::IDLE);

/// Runs to the end, which must come within `seconds` of the race's beginning.
fn finish(mut race: Race, players: [Option<Controls>; CARS], seconds: u32, case: &str) -> Report {
    let mut report = Report::new(*race.state());
    while !race.state().is_over() {
        assert!(race.state().tick < seconds * TICK_RATE, "{case}: {:#?}", race.state());
        race.step(players);
        report.add(*race.state());
    }
    report
}

fn computer_race(setup: &Setup, seed: u64) -> Report {
    let case = format!("{}, {:?}, seed {seed}", setup.track.name(), setup.level);
    finish(Race::new(setup, seed), [None; CARS], 60, &case)
}

#[test]
fn three_finish_every_track_within_a_minute_for_50_seeds_and_each_level_is_faster() {
    for track in Track::bundled() {
        let ticks = Level::ALL.map(|level| {
            let setup = Setup { track: track.clone(), laps: 1, level };
            (1..=50).map(|seed| computer_race(&setup, seed).state().clock()).sum::<u32>() / 50
        });
        println!("{}: {ticks:?}", track.name());
        assert!(ticks.is_sorted_by(|slower, faster| *slower > faster + faster / 25), "{ticks:?}");
    }
}

#[test]
fn a_seed_gives_one_hash_and_every_car_can_win() {
    let run = || (1..=30).map(|seed| computer_race(&Setup::default(), seed)).collect::<Vec<_>>();
    let (first, second) = (run(), run());
    assert!(first.iter().map(Report::to_json).eq(second.iter().map(Report::to_json)));
    assert_eq!(first.iter().map(Report::state_hash).collect::<HashSet<_>>().len(), first.len());
    let winners: HashSet<_> =
        first.iter().map(|report| report.state().finish_order().next()).collect();
    assert_eq!(winners.len(), CARS);
}

#[test]
fn they_get_past_a_car_that_never_leaves_the_grid() {
    for (level, seed) in
        Level::ALL.into_iter().flat_map(|level| (0..12).map(move |seed| (level, seed)))
    {
        let race = Race::new(&Setup { track: tiny_track(), laps: 3, level }, seed);
        let report =
            finish(race, [PARKED, None, None, None], 40, &format!("{level:?}, seed {seed}"));
        assert!(report.state().finish_order().all(|car| car != 0));
    }
}

#[test]
fn they_overtake_a_slower_car_without_touching_it() {
    let up = Vec2::new(0.0, -1.0);
    for level in Level::ALL {
        let mut race = Race::new(&Setup { level, ..Setup::default() }, 1);
        let state = race.state_mut();
        state.tick = 2 * GREEN_TICK;
        let places = [(100.0, 680.0), (100.0, 790.0), (500.0, 400.0), (500.0, 600.0)];
        state.cars = places.map(|place| Car::new(place.into(), up));
        for _ in 0..150 {
            race.step([Some(Controls::new(0.3, 0.0, false)), None, PARKED, PARKED]);
            assert_eq!(race.state().cars[1].impact, 0.0, "{level:?}");
        }
        assert!(race.state().cars[1].pos.y < race.state().cars[0].pos.y - 40.0, "{level:?}");
    }
}

#[test]
fn they_recover_from_anywhere_facing_any_way() {
    let mut rng = Rng::new(3);
    for case in 0..45 {
        let setup = Setup {
            track: Track::bundled()[case % 3].clone(),
            laps: 1,
            level: Level::ALL[case / 3 % 3],
        };
        let mut race = Race::new(&setup, case as u64);
        (0..rng.range(GREEN_TICK..1100)).for_each(|_| race.step([None; CARS]));
        let (width, height) = setup.track.world_size();
        for car in &mut race.state_mut().cars {
            let pos = Vec2::new(rng.range(17.0..width as f32), rng.range(17.0..height as f32));
            *car = Car::new(pos, Vec2::from_angle(rng.range(0.0..TAU)));
        }
        finish(race, [None; CARS], 90, &format!("case {case}"));
    }
}

#[test]
fn they_untangle_from_a_heap_in_a_corner_of_the_world() {
    for seed in 0..10 {
        let mut race = Race::new(&Setup::default(), seed);
        race.state_mut().tick = GREEN_TICK;
        race.state_mut().cars = [Car::new(Vec2::new(17.0, 983.0), Vec2::new(-1.0, 1.0)); CARS];
        finish(race, [None; CARS], 40, &format!("seed {seed}"));
    }
}
