//! One tone of an effect: its settings, and how they become samples.

use std::f32::consts::TAU;

use super::filter::Filter;
use super::oscillator::{Oscillator, Wave};
use crate::synth::RATE;

pub(super) const MIN_HZ: f32 = 10.0;
pub(super) const MAX_HZ: f32 = 20_000.0;
pub(super) const MAX_SECONDS: f32 = 10.0;
/// Any faster start or end would click.
const MIN_ATTACK: f32 = 0.001;
const MIN_DECAY: f32 = 0.003;
const MIN_STEP: f32 = 0.001;
/// The RMS level at a volume of 1. It leaves room for several effects over music.
const LEVEL: f32 = 0.2;

/// Times are in seconds, and changes of pitch in semitones.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Layer {
    pub(super) wave: Wave,
    pub(super) duty: f32,
    pub(super) noise_seed: u64,
    pub(super) hz: f32,
    pub(super) slide: f32,
    pub(super) vibrato_depth: f32,
    pub(super) vibrato_hz: f32,
    pub(super) steps: Vec<f32>,
    pub(super) step_seconds: f32,
    pub(super) low_pass: Option<f32>,
    pub(super) high_pass: Option<f32>,
    pub(super) volume: f32,
    pub(super) delay: f32,
    pub(super) attack: f32,
    pub(super) sustain: f32,
    length: f32,
}

impl Layer {
    pub(super) fn new(wave: Wave, hz: f32, length: f32) -> Self {
        Self {
            wave,
            duty: 0.5,
            noise_seed: 0,
            hz,
            slide: 0.0,
            vibrato_depth: 0.0,
            vibrato_hz: 0.0,
            steps: Vec::new(),
            step_seconds: 0.0,
            low_pass: None,
            high_pass: None,
            volume: 1.0,
            delay: 0.0,
            attack: 0.0,
            sustain: 0.0,
            length,
        }
    }

    pub(super) fn end(&self) -> f32 {
        self.delay + self.length
    }

    pub(super) fn stretch(&mut self, factor: f32) {
        let Self { delay, attack, sustain, length, step_seconds, .. } = self;
        for time in [delay, attack, sustain, length, step_seconds] {
            *time = (*time * factor).min(MAX_SECONDS);
        }
        self.length = self.length.max(MIN_ATTACK + MIN_DECAY);
    }

    /// Lengthens `samples` if need be. Layers with another `index` have other noise.
    pub(super) fn add_to(&self, samples: &mut Vec<f32>, index: usize) {
        let [start, count] = [self.delay, self.length].map(|t| (t * RATE as f32).round() as usize);
        let times = (0..count).map(|frame| frame as f32 / (count - 1) as f32 * self.length);
        let wave = self.filtered_wave(times.clone(), index);
        let levels: Vec<f32> = times.map(|time| self.level_at(time)).collect();

        // A short or low tone leans to one side. Taking its mean out before the envelope is applied
        // leaves no offset, and keeps both ends at zero.
        let sum: f64 = wave.iter().zip(&levels).map(|(wave, level)| f64::from(wave * level)).sum();
        let mean = (sum / levels.iter().copied().map(f64::from).sum::<f64>()) as f32;

        samples.resize(samples.len().max(start + count), 0.0);
        for ((sample, wave), level) in samples[start..].iter_mut().zip(wave).zip(levels) {
            *sample += (wave - mean) * level * self.volume * LEVEL;
        }
    }

    fn filtered_wave(&self, times: impl Iterator<Item = f32>, index: usize) -> Vec<f32> {
        let seed = self.noise_seed.wrapping_add(index as u64);
        let mut oscillator = Oscillator::new(self.wave, self.duty, seed);
        let mut wave: Vec<f32> = times.map(|time| oscillator.next(self.hz_at(time))).collect();
        if let Some(mut filter) = self.low_pass.map(Filter::gentle) {
            wave.iter_mut().for_each(|sample| *sample = filter.low_pass(*sample));
        }
        if let Some(mut filter) = self.high_pass.map(Filter::gentle) {
            wave.iter_mut().for_each(|sample| *sample = filter.high_pass(*sample));
        }
        wave
    }

    fn hz_at(&self, time: f32) -> f32 {
        let step = (time / self.step_seconds.max(MIN_STEP)) as usize;
        let arpeggio = self.steps.get(step).or(self.steps.last()).unwrap_or(&0.0);
        let vibrato = self.vibrato_depth * libm::sinf((time * self.vibrato_hz).fract() * TAU);
        let semitones = self.slide * time / self.length + arpeggio + vibrato;
        (self.hz * libm::exp2f(semitones / 12.0)).clamp(MIN_HZ, MAX_HZ)
    }

    fn level_at(&self, time: f32) -> f32 {
        let last_decay_start = self.length - MIN_DECAY;
        let attack = self.attack.min(last_decay_start).max(MIN_ATTACK);
        let decay_start = (attack + self.sustain).min(last_decay_start);
        let left = ((self.length - time) / (self.length - decay_start)).min(1.0);
        (time / attack).min(1.0) * left * left
    }
}
