//! The waves of an effect, without the aliasing of their plain forms.

use std::f32::consts::{SQRT_2, TAU};

use super::filter::Filter;
use super::random::Random;
use crate::synth::RATE;

/// Waves are made at a multiple of the output's rate, and filtered on the way down to it.
const OVERSAMPLING: u32 = 4;
const FAST_RATE: f32 = (OVERSAMPLING * RATE) as f32;
const CUTOFF_HZ: f32 = 15_000.0;
/// The three stages of a sixth-order Butterworth filter.
const STAGE_QS: [f32; 3] = [0.5176, 1.0 / SQRT_2, 1.9319];
const SQRT_3: f32 = 1.732_050_8;

/// The shape of an [`Effect`](crate::Effect)'s wave.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Wave {
    /// A pure tone.
    Sine,
    /// Soft, and a little brighter than a sine.
    Triangle,
    /// Hollow, as on 8-bit machines. See [`Effect::duty`](crate::Effect::duty).
    Square,
    /// Bright and buzzing.
    Sawtooth,
    /// A rumble at a low pitch, and a hiss at a high one.
    Noise,
}

pub(super) struct Oscillator {
    wave: Wave,
    duty: f32,
    /// In cycles, from 0 to 1. An `f32` would put low notes out of tune.
    phase: f64,
    random: Random,
    /// Noise moves from one random level to the next in each cycle.
    noise: [f32; 2],
    filters: [Filter; 3],
}

impl Oscillator {
    pub(super) fn new(wave: Wave, duty: f32, seed: u64) -> Self {
        let mut random = Random::new(seed);
        let noise = [0.0, random.between(-1.0, 1.0)];
        let filters = STAGE_QS.map(|q| Filter::new(CUTOFF_HZ / FAST_RATE, q));
        Self { wave, duty, phase: 0.0, random, noise, filters }
    }

    /// The next sample at the output's rate. Every wave has an RMS level of 1.
    pub(super) fn next(&mut self, hz: f32) -> f32 {
        let step = hz / FAST_RATE;
        let mut sample = 0.0;
        for _ in 0..OVERSAMPLING {
            sample = self.level(step);
            for filter in &mut self.filters {
                sample = filter.low_pass(sample);
            }
            self.phase += f64::from(step);
            if self.phase >= 1.0 {
                self.phase -= 1.0;
                self.noise = [self.noise[1], self.random.between(-1.0, 1.0)];
            }
        }
        sample
    }

    fn level(&self, step: f32) -> f32 {
        let phase = self.phase as f32;
        match self.wave {
            Wave::Sine => SQRT_2 * libm::sinf(phase * TAU),
            Wave::Triangle => SQRT_3 * (4.0 * ((phase + 0.75).fract() - 0.5).abs() - 1.0),
            Wave::Sawtooth => SQRT_3 * sawtooth(phase, step),
            Wave::Square => {
                // The difference of two sawtooths is a pulse with no offset.
                let behind = phase - self.duty + if phase < self.duty { 1.0 } else { 0.0 };
                let pulse = sawtooth(behind, step) - sawtooth(phase, step);
                pulse / (2.0 * (self.duty * (1.0 - self.duty)).sqrt())
            }
            Wave::Noise => 1.5 * SQRT_2 * (self.noise[0] + (self.noise[1] - self.noise[0]) * phase),
        }
    }
}

/// A ramp from -1 to 1, whose drop is rounded over a sample on each side (PolyBLEP).
fn sawtooth(phase: f32, step: f32) -> f32 {
    let after_drop = (1.0 - phase / step).max(0.0);
    let before_drop = (1.0 - (1.0 - phase) / step).max(0.0);
    2.0 * phase - 1.0 + after_drop * after_drop - before_drop * before_drop
}
