//! Everything that needs no device, through the public API.

mod allocation;
#[path = "../common/mod.rs"]
mod common;
mod damage;
mod effects;
mod files;
#[cfg(feature = "flac")]
mod flac;
mod looping;
mod midi;
mod mixing;
mod mml;
#[cfg(feature = "mp3")]
mod mp3;
mod music;
#[cfg(feature = "ogg")]
mod ogg;
mod release;
#[cfg(feature = "soundfont")]
mod soundfont;
mod streaming;
mod synth;
#[cfg(feature = "tracker")]
mod tracker;
mod voices;
mod wav;

use std::f32::consts::TAU;
use std::time::Duration;

use proptest::test_runner::{Config, RngSeed};
use t3d_sound::{Audio, PlayOptions, Sound};

const RATE: u32 = 48_000;
const SECOND: usize = RATE as usize;
/// Frames enough for any change to have ramped.
const RAMP_FRAMES: usize = SECOND / 50;
const LOOP: PlayOptions = PlayOptions::new().looping(true);

fn seeded(cases: u32) -> Config {
    Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::with_cases(cases) }
}

fn millis(count: u64) -> Duration {
    Duration::from_millis(count)
}

fn mono(rate: u32, samples: &[f32]) -> Sound {
    Sound::from_samples(rate, 1, samples).unwrap()
}

/// One second at half of full scale.
fn sine(rate: u32, hz: f32) -> Sound {
    Sound::from_fn(rate, millis(1000), |t| 0.5 * (t * hz * TAU).sin()).unwrap()
}

/// One second of one value, so that the output shows the gain.
fn constant(level: f32) -> Sound {
    mono(RATE, &[level; SECOND])
}

/// Samples with no pattern, within half of full scale.
fn noise(count: usize) -> Vec<f32> {
    (1..=count).map(|i| (i * i * 7919 % 1009) as f32 / 1009.0 - 0.5).collect()
}

fn render(audio: &Audio, count: usize) -> Vec<[f32; 2]> {
    let mut frames = vec![[f32::NAN; 2]; count];
    audio.render(&mut frames);
    frames
}

fn render_left(audio: &Audio, count: usize) -> Vec<f32> {
    render(audio, count).iter().map(|frame| frame[0]).collect()
}

/// The frame that is playing once changes have ramped.
fn after_ramp(audio: &Audio) -> [f32; 2] {
    render(audio, RAMP_FRAMES)[RAMP_FRAMES - 1]
}

fn largest_step(samples: &[f32]) -> f32 {
    samples.windows(2).map(|pair| (pair[1] - pair[0]).abs()).fold(0.0, f32::max)
}
