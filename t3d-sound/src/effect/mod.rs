//! Sound effects made from settings, in the manner of sfxr.

mod filter;
mod layer;
mod oscillator;
mod presets;
mod random;

use std::time::Duration;

use self::layer::{Layer, MAX_HZ, MAX_SECONDS, MIN_HZ};
pub use self::oscillator::Wave;
use crate::sound::Sound;
use crate::synth::RATE;

const MAX_LAYERS: usize = 32;
const MAX_STEPS: usize = 32;
const MAX_SEMITONES: f32 = 120.0;
const MAX_VOLUME: f32 = 16.0;
const MIN_SECONDS: f32 = 0.005;
/// A louder effect is turned down to this peak.
const CEILING: f32 = 0.95;

/// The recipe for a sound effect that needs no file.
///
/// Start from a preset, whose seed picks a variation, or from [`new`](Self::new). Each method
/// returns a changed copy, and [`to_sound`](Self::to_sound) makes the samples. The same recipe
/// gives the same samples on every machine.
///
/// ```
/// use std::time::Duration;
/// use t3d_sound::{Effect, Wave};
///
/// let ms = Duration::from_millis;
/// let jump = Effect::jump(7).to_sound();
/// let soft_coin = Effect::coin(2).wave(Wave::Triangle).volume(0.5).to_sound();
///
/// let thump = Effect::new(Wave::Sine, 220.0, ms(120)).slide(-15.0);
/// let grit = Effect::new(Wave::Noise, 4000.0, ms(50)).volume(0.3);
/// let landing = thump.layer(&grit).layer(&grit.delay(ms(80))).to_sound();
/// ```
///
/// A method acts on all the layers so far. A number out of range counts as the nearest one in
/// range, and NaN as the lowest, or as 0 where that is in range.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
#[doc(alias = "sfxr")]
pub struct Effect {
    /// Never empty.
    layers: Vec<Layer>,
}

impl Effect {
    /// A steady pitch, from 10 to 20,000 Hz, that starts at once and dies away over `length`, from
    /// 5 ms to 10 seconds. Every wave is about as loud as the presets.
    pub fn new(wave: Wave, hz: f32, length: Duration) -> Self {
        let layer = Layer::new(wave, clamp_hz(hz), seconds(length).max(MIN_SECONDS));
        Self { layers: vec![layer] }
    }

    /// Sets the shape of the wave.
    pub fn wave(&self, wave: Wave) -> Self {
        self.change(|layer| layer.wave = wave)
    }

    /// Sets the starting pitch of the first layer, from 10 to 20,000 Hz. Other layers keep their
    /// interval to it.
    pub fn hz(&self, hz: f32) -> Self {
        let (old, new) = (self.layers[0].hz, clamp_hz(hz));
        self.change(|layer| layer.hz = clamp_hz(layer.hz / old * new))
    }

    /// Glides evenly over the length, by up to 120 semitones. 12 is an octave up, and -12 an octave
    /// down.
    pub fn slide(&self, semitones: f32) -> Self {
        self.change(|layer| layer.slide = clamp_semitones(semitones))
    }

    /// Stretches or shrinks the effect to `length`, from 5 ms to 10 seconds. Its envelope, arpeggio
    /// and delays stretch with it.
    pub fn stretch_to(&self, length: Duration) -> Self {
        let old = self.layers.iter().map(Layer::end).fold(0.0, f32::max);
        let factor = seconds(length).max(MIN_SECONDS) / old;
        self.change(|layer| layer.stretch(factor))
    }

    /// Multiplies the level, by 0 to 16. An effect that would clip is turned down as a whole.
    pub fn volume(&self, factor: f32) -> Self {
        let factor = clamp(factor, 0.0, MAX_VOLUME);
        self.change(|layer| layer.volume = (layer.volume * factor).min(MAX_VOLUME))
    }

    /// Swells for `attack`, stays at full level for `sustain`, and dies away over the rest of the
    /// length. It always takes 1 ms to start and 3 ms to end, so that it does not click.
    pub fn envelope(&self, attack: Duration, sustain: Duration) -> Self {
        self.change(|layer| (layer.attack, layer.sustain) = (seconds(attack), seconds(sustain)))
    }

    /// The share of each cycle for which [`Wave::Square`] is high, from 0.05 to 0.95. It is 0.5 in
    /// a new effect. Further from that, the tone is thinner.
    pub fn duty(&self, share: f32) -> Self {
        self.change(|layer| layer.duty = clamp(share, 0.05, 0.95))
    }

    /// Makes the pitch waver by up to 120 `semitones` each way, up to 1,000 times a second.
    pub fn vibrato(&self, semitones: f32, hz: f32) -> Self {
        self.change(|layer| {
            layer.vibrato_depth = clamp_semitones(semitones);
            layer.vibrato_hz = clamp(hz, 0.0, 1000.0);
        })
    }

    /// Steps through up to 32 pitches, each given in semitones from the effect's own, and stays on
    /// the last. `&[0.0, 4.0, 7.0]` is a major chord. A `step` is at least 1 ms.
    pub fn arpeggio(&self, semitones: &[f32], step: Duration) -> Self {
        self.change(|layer| {
            layer.steps = semitones.iter().take(MAX_STEPS).copied().map(clamp_semitones).collect();
            layer.step_seconds = seconds(step);
        })
    }

    /// Muffles what is above `hz`, from 10 to 20,000, by 12 dB an octave.
    pub fn low_pass(&self, hz: f32) -> Self {
        self.change(|layer| layer.low_pass = Some(clamp_hz(hz)))
    }

    /// Thins out what is below `hz`, from 10 to 20,000, by 12 dB an octave.
    pub fn high_pass(&self, hz: f32) -> Self {
        self.change(|layer| layer.high_pass = Some(clamp_hz(hz)))
    }

    /// Starts later by `delay`. Delays add up, to at most 10 seconds.
    pub fn delay(&self, delay: Duration) -> Self {
        self.change(|layer| layer.delay = (layer.delay + seconds(delay)).min(MAX_SECONDS))
    }

    /// Plays `other` as well. Layers past the 32nd are left out, with a warning in the log.
    pub fn layer(&self, other: &Self) -> Self {
        if self.layers.len() + other.layers.len() > MAX_LAYERS {
            log::warn!("an effect has at most {MAX_LAYERS} layers, so the rest are left out");
        }
        Self { layers: self.layers.iter().chain(&other.layers).take(MAX_LAYERS).cloned().collect() }
    }

    /// Plays the effect once for each pitch, given in semitones from its own, starting `step` apart.
    /// Unlike an [`arpeggio`](Self::arpeggio)'s, each note starts afresh and rings on under the next.
    /// The notes are layers, and count toward their limit. With no pitches, nothing changes.
    pub fn sequence(&self, semitones: &[f32], step: Duration) -> Self {
        let notes = (0..).zip(semitones).take(MAX_LAYERS + 1).map(|(index, &semitones)| {
            let hz = self.layers[0].hz * libm::exp2f(clamp_semitones(semitones) / 12.0);
            self.hz(hz).delay(step.saturating_mul(index))
        });
        notes.reduce(|all, note| all.layer(&note)).unwrap_or_else(|| self.clone())
    }

    /// Makes the samples: mono, at 48 kHz. That takes a few milliseconds, so do it while loading.
    #[must_use]
    pub fn to_sound(&self) -> Sound {
        let mut samples = Vec::new();
        for (index, layer) in self.layers.iter().enumerate() {
            layer.add_to(&mut samples, index);
        }
        let peak = samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak));
        if peak > CEILING {
            samples.iter_mut().for_each(|sample| *sample *= CEILING / peak);
        }
        Sound::from_synthesized(RATE, samples)
    }

    fn change(&self, change: impl FnMut(&mut Layer)) -> Self {
        let mut changed = self.clone();
        changed.layers.iter_mut().for_each(change);
        changed
    }
}

fn clamp(value: f32, low: f32, high: f32) -> f32 {
    if value.is_nan() { 0.0 } else { value }.clamp(low, high)
}

fn clamp_hz(hz: f32) -> f32 {
    clamp(hz, MIN_HZ, MAX_HZ)
}

fn clamp_semitones(semitones: f32) -> f32 {
    clamp(semitones, -MAX_SEMITONES, MAX_SEMITONES)
}

fn seconds(time: Duration) -> f32 {
    time.as_secs_f32().min(MAX_SECONDS)
}
