//! Checksums of a seeded run, by which tests hold each game to the output of the first release.

use std::fmt::Write;

use t3d_core::input::{Axis, Control, Event};
use t3d_core::{Checksum, Game, Headless, Rng};

/// A trace has a line for each of these ticks that the run reaches.
const CHECKPOINTS: [u64; 7] = [1, 30, 150, 600, 1500, 3000, 6000];
/// Drawing every tick would make the tests slow.
const TICKS_PER_PICTURE: u64 = 30;

/// Runs for `ticks`, calling `before_tick` to send input. Returns a line for each checkpoint: the
/// label, the tick, a checksum of every state so far, and one of every picture drawn so far.
pub fn trace<G: Game>(
    label: &str,
    mut run: Headless<G>,
    ticks: u64,
    mut before_tick: impl FnMut(&mut Headless<G>),
) -> String {
    let (mut states, mut pictures) = (Checksum::new(), Checksum::new());
    let mut lines = String::new();
    for tick in 1..=ticks {
        before_tick(&mut run);
        run.step(1).expect("the game runs");
        run.game().checksum(&mut states);
        if tick == 1 || tick % TICKS_PER_PICTURE == 0 {
            pictures.write_bytes(run.draw().pixels());
            for index in 0..=255 {
                let color = run.context().palette()[index];
                pictures.write_bytes(&[color.r, color.g, color.b]);
            }
        }
        if CHECKPOINTS.contains(&tick) {
            _ = writeln!(lines, "{label} {tick} {:016x} {:016x}", states.value(), pictures.value());
        }
    }
    lines
}

/// A player who works `controls`, the mouse and a pad's left stick at random.
pub fn random_player<G: Game>(seed: u64, controls: &[Control]) -> impl FnMut(&mut Headless<G>) {
    let mut rng = Rng::new(seed);
    let mut held = vec![false; controls.len()];
    move |run| {
        if run.context().tick() == 0 {
            run.send(Event::PadConnected(0));
        }
        if rng.chance(0.2) {
            let index = rng.range(0..controls.len() as i32) as usize;
            held[index] = !held[index];
            if held[index] { run.press(controls[index]) } else { run.release(controls[index]) }
        }
        if rng.chance(0.05) {
            run.point_at((rng.range(160..480), rng.range(120..360)));
        }
        if rng.chance(0.01) {
            run.send(Event::Wheel([0.0, rng.range(-2..3) as f32]));
        }
        if rng.chance(0.02) {
            let push = if rng.chance(0.5) { 0.0 } else { rng.range(-1.0..1.0) };
            run.send(Event::PadAxis(0, Axis::LeftX, push));
        }
    }
}

/// Panics unless `actual` is `released`, and shows the first line that differs.
#[track_caller]
pub fn assert_same(actual: &str, released: &str) {
    for (actual, released) in actual.lines().zip(released.lines()) {
        assert_eq!(actual, released, "the game no longer plays or looks as it was released");
    }
    assert_eq!(actual.lines().count(), released.lines().count());
}
