//! The sound sources of a note. Levels are worked out once a block and slide in between.

use std::f32::consts::{PI, TAU};

use super::patch::{Layer, Noise};
use super::{BLOCK, BLOCK_SECONDS, RATE};

/// Partials are kept below this, so that they do not fold back as off-key whistles.
const HIGHEST_HZ: f32 = 17_000.0;
/// Below this a level counts as 0.
pub(super) const SILENT: f32 = 3e-4;

/// 0, 1, 2 and so on, for loops that the compiler can vectorize.
pub(super) const FRAMES: [f32; BLOCK] = {
    let mut frames = [0.0; BLOCK];
    let mut frame = 0;
    while frame < BLOCK {
        frames[frame] = frame as f32;
        frame += 1;
    }
    frames
};

/// A value that falls by the same factor each block.
#[derive(Clone, Copy)]
pub(super) struct Decay {
    pub(super) value: f32,
    factor: f32,
}

impl Decay {
    pub(super) fn new(value: f32, seconds: f32) -> Self {
        Self { value, factor: libm::expf(-BLOCK_SECONDS / seconds) }
    }

    /// Moves on a block and returns the new value.
    pub(super) fn step(&mut self) -> f32 {
        self.value = if self.value.abs() < SILENT { 0.0 } else { self.value * self.factor };
        self.value
    }
}

/// A straight line across one block.
#[derive(Clone, Copy)]
pub(super) struct Line {
    start: f32,
    slope: f32,
}

impl Line {
    pub(super) fn new(from: f32, to: f32) -> Self {
        Self { start: from, slope: (to - from) / BLOCK as f32 }
    }

    #[inline(always)]
    pub(super) fn at(self, frame: f32) -> f32 {
        self.start + self.slope * frame
    }
}

/// The sine of an angle in whole turns, to within 0.0001.
#[inline(always)]
pub(super) fn sine(turns: f32) -> f32 {
    // Adding this leaves no bits for a fraction, which rounds without a call to the C library.
    const ROUNDER: f32 = 1.5 * (1 << 23) as f32;
    let x = 2.0 * (turns - ((turns + ROUNDER) - ROUNDER));
    let square = x * x;
    let shape = 3.141_52 + square * (-2.024_77 + square * (0.517_49 - square * 0.063_69));
    x * (1.0 - square) * shape
}

pub(super) struct Tone {
    layer: Layer,
    /// Of the carrier and the modulator, in turns. They would drift apart as `f32`, which changes
    /// the timbre.
    phases: [f64; 2],
    level: Decay,
    /// The share of the decaying part of the index that is left.
    fading: Decay,
    index: f32,
}

impl Tone {
    /// `brightness` multiplies the index.
    pub(super) fn new(mut layer: Layer, hz: f32, brightness: f32) -> Self {
        let room = HIGHEST_HZ - layer.carrier * hz;
        let sidebands = room / (layer.modulator * hz * (1.0 + layer.feedback));
        layer.index = (layer.index * brightness).min((sidebands - 1.0).max(0.0) / 1.5);
        let level = Decay::new(if room > 0.0 { layer.level } else { 0.0 }, layer.decay);
        let fading = Decay::new(1.0, layer.index_decay);
        Self { layer, phases: [0.0; 2], level, fading, index: layer.index }
    }

    /// Adds a block. `swell`, 0 to 1, lets the brightness grow with the attack.
    #[inline(always)]
    pub(super) fn add_to(&mut self, samples: &mut [f32; BLOCK], hz: f32, swell: f32) {
        let Layer { carrier, modulator, index, index_floor, feedback, .. } = self.layer;
        // A bend can carry a layer out of range after it has started.
        if self.level.value == 0.0 || carrier * hz > RATE as f32 / 2.0 {
            return;
        }
        let level = Line::new(self.level.value, self.level.step());
        let next = index * swell * (index_floor + (1.0 - index_floor) * self.fading.step());
        let index = Line::new(std::mem::replace(&mut self.index, next) / TAU, next / TAU);
        let feedback = feedback / TAU;
        let [carrier, modulator] = [(0, carrier), (1, modulator)].map(|(which, ratio)| {
            let (phase, speed) =
                (self.phases[which], f64::from(ratio) * f64::from(hz / RATE as f32));
            let end = phase + speed * BLOCK as f64;
            self.phases[which] = end - end as u64 as f64;
            Line { start: phase as f32, slope: speed as f32 }
        });
        for (sample, &frame) in samples.iter_mut().zip(&FRAMES) {
            let angle = modulator.at(frame);
            let push = sine(angle + feedback * sine(angle));
            *sample += level.at(frame) * sine(carrier.at(frame) + index.at(frame) * push);
        }
    }
}

/// White noise through a band-pass filter about an octave and a half wide.
pub(super) struct NoiseBand {
    level: Decay,
    random: u32,
    tuning: f32,
    /// Makes up for a low band holding less of the noise's energy.
    boost: f32,
    state: [f32; 2],
}

impl NoiseBand {
    pub(super) fn new(noise: Noise, seed: u32) -> Self {
        let tuning = libm::tanf(PI * noise.hz / RATE as f32);
        Self {
            level: Decay::new(noise.level, noise.decay),
            random: seed.wrapping_mul(0x9e37_79b9),
            tuning,
            boost: 0.75 * ((1.0 + tuning + tuning * tuning) / tuning).sqrt(),
            state: [0.0; 2],
        }
    }

    #[inline(always)]
    pub(super) fn add_to(&mut self, samples: &mut [f32; BLOCK]) {
        if self.level.value == 0.0 {
            return;
        }
        let level = Line::new(self.level.value * self.boost, self.level.step() * self.boost);
        let scale = 1.0 / (1.0 + self.tuning * (self.tuning + 1.0));
        let [mut band_state, mut low_state] = self.state;
        for (sample, &frame) in samples.iter_mut().zip(&FRAMES) {
            self.random = self.random.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            let white = self.random as i32 as f32 / i32::MAX as f32;
            let band = scale * (band_state + self.tuning * (white - low_state));
            band_state = 2.0 * band - band_state;
            low_state += 2.0 * self.tuning * band;
            *sample += level.at(frame) * band;
        }
        self.state = [band_state, low_state];
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sine_is_accurate_over_many_turns() {
        for step in -20_000..20_000 {
            let turns = step as f32 / 997.0;
            let exact = (f64::from(turns) * std::f64::consts::TAU).sin() as f32;
            assert!((sine(turns) - exact).abs() < 1e-4, "{turns}");
        }
    }
}
