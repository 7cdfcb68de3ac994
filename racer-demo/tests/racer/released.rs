//! Seeded races give the checksums in `released.txt`, which the first release gave.

use racer_demo::rules::{Level, Setup};
use racer_demo::track::Track;
use racer_demo::{Launch, Racer, Start, app};
use t3d_core::input::{Control, Key, PadButton};
use t3d_demos::trace::{assert_same, random_player, trace};

use crate::play::{Run, tiny_race};

fn start(setup: Setup, seed: u64, autopilot: bool) -> Run {
    let start = Start { setup, autopilot, ..Start::default() };
    app(&start).seed(seed).headless(|cx| Racer::new(cx, Launch::default())).unwrap()
}

#[test]
fn seeded_races_play_and_look_as_released() {
    let mut actual = String::new();
    for (seed, (track, level)) in (1..).zip(Track::bundled().into_iter().zip(Level::ALL)) {
        let label = format!("computer-{}-{}-{seed}", track.name(), level.name());
        actual += &trace(&label, start(Setup { track, laps: 2, level }, seed, true), 6000, |_| {});
    }

    let keys = [Key::Up, Key::W, Key::Down, Key::Left, Key::Right].map(Control::from);
    let controls = [&keys[..], &[PadButton::South.into()]].concat();
    for (seed, setup) in [(7, Setup::default()), (8, tiny_race())] {
        let mut player = random_player(seed, &controls);
        actual +=
            &trace(&format!("player-{seed}"), start(setup, seed, false), 3000, |run| {
                match run.context().tick() {
                    10 => run.tap(Key::Up),
                    20 => run.tap(Key::Right),
                    40 => run.tap(Key::Enter),
                    42.. => player(run),
                    _ => {}
                }
            });
    }
    assert_same(&actual, include_str!("../fixtures/released.txt"));
}
