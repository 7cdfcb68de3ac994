//! Playing the game in a test, as a person at the keyboard would.

use racer_demo::rules::{RaceState, Setup};
use racer_demo::track::Track;
use racer_demo::{Launch, Racer, Start, app};
use t3d_core::Headless;
use t3d_core::input::Key;

use crate::support::fixture;

pub(crate) type Run = Headless<Racer>;

pub(crate) fn tiny_track() -> Track {
    Track::load(&fixture("track-v1.txt")).unwrap()
}

pub(crate) fn tiny_race() -> Setup {
    Setup { track: tiny_track(), ..Setup::default() }
}

pub(crate) fn open(setup: Setup, launch: Launch) -> Run {
    let start = Start { setup, best_laps: launch.store.best_laps(), ..Start::default() };
    app(&start).headless(|cx| Racer::new(cx, launch)).unwrap()
}

pub(crate) fn tap(run: &mut Run, keys: &[Key]) {
    for &key in keys {
        run.tap(key);
        run.step(2).unwrap();
    }
}

pub(crate) fn state(run: &Run) -> RaceState {
    *run.game().report().state()
}

/// Drives car 0 with the arrow keys until the race is over.
pub(crate) fn drive_to_the_end(run: &mut Run, track: &Track) {
    run.press(Key::Up);
    while !state(run).is_over() {
        let (car, progress) = (state(run).cars[0], state(run).progress[0]);
        let ahead = track.route().waypoint(progress.locate(track.route(), car.pos) + 90.0);
        let bearing = car.bearing(ahead.pos);
        for (key, is_down) in [(Key::Left, bearing < -0.08), (Key::Right, bearing > 0.08)] {
            if is_down { run.press(key) } else { run.release(key) }
        }
        run.step(1).unwrap();
    }
    [Key::Up, Key::Left, Key::Right].into_iter().for_each(|key| run.release(key));
}
