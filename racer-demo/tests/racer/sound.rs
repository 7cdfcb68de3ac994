//! What the player hears, on the offline mixer.

use std::f32::consts::TAU;

use racer_demo::Launch;
use racer_demo::rules::Setup;
use t3d_core::Vec2;
use t3d_core::input::Key;
use t3d_sound::{Audio, Sound};

use crate::play::{Run, open, state, tap, tiny_race};

const RATE: u32 = 12_000;

struct Listener {
    run: Run,
    audio: Audio,
}

impl Listener {
    fn at_the_menu(setup: Setup) -> Listener {
        let audio = Audio::offline(RATE);
        Listener { run: open(setup, Launch { audio: audio.clone(), ..Launch::default() }), audio }
    }

    fn hear(&mut self, ticks: usize) -> Vec<[f32; 2]> {
        let mut frames = vec![[0.0; 2]; ticks * RATE as usize / 60];
        for tick in frames.chunks_mut(RATE as usize / 60) {
            self.run.step(1).unwrap();
            self.audio.render(tick);
        }
        frames
    }
}

fn level(frames: &[[f32; 2]], side: usize) -> f32 {
    (frames.iter().map(|frame| frame[side].powi(2)).sum::<f32>() / frames.len() as f32).sqrt()
}

fn strongest(frames: &[[f32; 2]], hertz: impl Iterator<Item = u16>) -> u16 {
    let power = |hz: &u16| {
        let step = TAU * f32::from(*hz) / RATE as f32;
        let part = |wave: fn(f32) -> f32| {
            frames
                .iter()
                .enumerate()
                .map(|(at, frame)| frame[0] * wave(step * at as f32))
                .sum::<f32>()
        };
        part(f32::sin).hypot(part(f32::cos)) as u32
    };
    hertz.max_by_key(power).unwrap()
}

#[test]
fn the_menus_music_loops_and_a_paused_race_is_silent() {
    let mut game = Listener::at_the_menu(Setup::default());
    let music = game.hear(32 * 60);
    assert!(music.chunks(RATE as usize / 2).all(|half_second| level(half_second, 0) > 0.02));
    assert!(music.as_flattened().iter().all(|sample| sample.abs() < 0.9));
    tap(&mut game.run, &[Key::Enter, Key::P]);
    game.hear(60);
    assert_eq!(level(&game.hear(30), 0), 0.0);
}

#[test]
fn the_light_beeps_three_times_then_higher_for_green() {
    let mut game = Listener::at_the_menu(Setup::default());
    game.run.tap(Key::Enter);
    let seconds = [(); 4].map(|()| game.hear(60));
    let beeps = seconds.map(|second| strongest(&second[..3000], (400..1000).step_by(20)));
    assert_eq!(beeps, [440, 440, 440, 880]);
}

#[test]
fn the_engines_pitch_rises_with_the_throttle_and_falls_again() {
    let mut game = Listener::at_the_menu(Setup::default());
    game.run.tap(Key::Enter);
    game.hear(600);
    let pitch_after = |game: &mut Listener, ticks| {
        game.hear(ticks);
        strongest(&game.hear(12), 40..260)
    };
    let idle = pitch_after(&mut game, 0);
    game.run.press(Key::Up);
    let (rising, high) = (pitch_after(&mut game, 20), pitch_after(&mut game, 70));
    game.run.release(Key::Up);
    let fallen = pitch_after(&mut game, 120);
    assert!(
        idle + 20 < rising && rising + 20 < high && fallen < idle + 5,
        "{idle} {rising} {high} {fallen}"
    );
}

#[test]
fn rivals_pan_to_their_side_and_fade_with_distance() {
    // The player stays on the grid, and listens once every rival's offset is as wanted.
    let heard = |setup, is_there: fn(Vec2) -> bool| {
        let mut game = Listener::at_the_menu(setup);
        game.run.tap(Key::Enter);
        game.hear(270);
        let are_all_there = |run: &Run| {
            let [own, rivals @ ..] = state(run).cars;
            rivals.iter().all(|car| is_there(car.pos - own.pos))
        };
        while !are_all_there(&game.run) {
            assert!(!state(&game.run).is_over());
            game.hear(1);
        }
        let frames = game.hear(20);
        (level(&frames, 0), level(&frames, 1))
    };
    let far = heard(Setup::default(), |offset| offset.length() > 620.0);
    let near_on_the_right = heard(tiny_race(), |offset| offset.x > 120.0);
    assert_eq!(far.0, far.1);
    assert!(near_on_the_right.1 > 1.2 * near_on_the_right.0, "{near_on_the_right:?}");
    assert!(near_on_the_right.1 > 1.2 * far.1, "{near_on_the_right:?} {far:?}");
}

#[test]
fn loops_have_no_seam_and_effects_begin_and_end_in_silence() {
    let samples = |name: &str| -> Vec<f32> {
        Sound::load(format!("{}/assets/{name}.wav", env!("CARGO_MANIFEST_DIR")))
            .unwrap()
            .samples()
            .collect()
    };
    for name in ["engine", "skid", "grass"] {
        let wave = samples(name);
        let steepest = wave.windows(2).map(|pair| (pair[1] - pair[0]).abs()).fold(0.0, f32::max);
        assert!((wave[0] - wave[wave.len() - 1]).abs() <= steepest, "{name}");
    }
    for name in ["bump", "click", "beep", "go", "lap", "win", "lose"] {
        let wave = samples(name);
        assert!(wave[0].abs() < 0.01 && wave[wave.len() - 1].abs() < 0.01, "{name}");
    }
}
