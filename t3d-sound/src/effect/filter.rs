//! A two-pole state-variable filter, in the trapezoidal form that is stable at any cutoff.

use std::f32::consts::{FRAC_1_SQRT_2, PI};

use crate::synth::RATE;

pub(super) struct Filter {
    gain: f32,
    feedback: f32,
    scale: f32,
    band: f32,
    low: f32,
}

impl Filter {
    /// `cutoff` is a share of the sample rate, below a half.
    pub(super) fn new(cutoff: f32, q: f32) -> Self {
        let gain = libm::tanf(PI * cutoff);
        let feedback = 1.0 / q + gain;
        Self { gain, feedback, scale: 1.0 / (1.0 + gain * feedback), band: 0.0, low: 0.0 }
    }

    /// With no resonance, for the output's rate.
    pub(super) fn gentle(hz: f32) -> Self {
        Self::new(hz / RATE as f32, FRAC_1_SQRT_2)
    }

    pub(super) fn low_pass(&mut self, input: f32) -> f32 {
        self.split(input).0
    }

    pub(super) fn high_pass(&mut self, input: f32) -> f32 {
        self.split(input).1
    }

    fn split(&mut self, input: f32) -> (f32, f32) {
        let high = (input - self.feedback * self.band - self.low) * self.scale;
        let band = self.band + self.gain * high;
        let low = self.low + self.gain * band;
        (self.band, self.low) = (band + self.gain * high, low + self.gain * band);
        (low, high)
    }
}
