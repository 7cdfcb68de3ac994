//! Sound effects built from a few decaying tones, so that the games need no sound files.
//!
//! ```
//! # use t3d_demos::synth::{self, Tone, Wave};
//! let boing = synth::mix(&[Tone::new(Wave::Triangle, 200.0, 0.3).slide_to(700.0)])?;
//! let fanfare = synth::tune(&[523.0, 659.0, 784.0], 0.12)?;
//! # Ok::<(), t3d_sound::Error>(())
//! ```

use std::f32::consts::TAU;

use t3d_core::{Rng, math};
use t3d_sound::{Error, Sound};

const RATE: u32 = 44_100;
/// The seconds a tone takes to swell. Starting at once would click.
const ATTACK: f32 = 0.001;

/// The shape of a tone's wave.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wave {
    /// A pure tone.
    Sine,
    /// A little brighter than a sine.
    Triangle,
    /// With rounded corners, which are kinder to the ear.
    Square,
    /// A hiss, or at a low frequency a rumble.
    Noise,
}

/// One wave that starts loud and dies away.
#[derive(Clone, Copy, Debug)]
pub struct Tone {
    wave: Wave,
    first_hz: f32,
    last_hz: f32,
    delay: f32,
    seconds: f32,
    volume: f32,
}

impl Tone {
    /// A steady pitch that lasts `seconds`.
    pub const fn new(wave: Wave, hz: f32, seconds: f32) -> Self {
        Self { wave, first_hz: hz, last_hz: hz, delay: 0.0, seconds, volume: 0.3 }
    }

    /// Glides evenly to `hz` over the tone's length.
    pub const fn slide_to(self, hz: f32) -> Self {
        Self { last_hz: hz, ..self }
    }

    /// The peak level, from 0 to 1. It is 0.3 unless set.
    pub const fn volume(self, volume: f32) -> Self {
        Self { volume, ..self }
    }

    /// Starts `seconds` into the sound.
    pub const fn after(self, seconds: f32) -> Self {
        Self { delay: seconds, ..self }
    }

    fn add_to(self, samples: &mut Vec<f32>) {
        let frames = |seconds: f32| (seconds * RATE as f32) as usize;
        let (start, length) = (frames(self.delay), frames(self.seconds));
        samples.resize(samples.len().max(start + length), 0.0);

        let mut rng = Rng::new(start as u64);
        let (mut phase, mut noise) = (0.0, (0.0, 1.0));
        for (index, sample) in samples[start..start + length].iter_mut().enumerate() {
            let progress = index as f32 / length as f32;
            let level = match self.wave {
                Wave::Sine => math::sin(phase * TAU),
                Wave::Triangle => 4.0 * (phase - 0.5).abs() - 1.0,
                Wave::Square => (math::sin(phase * TAU) * 4.0).clamp(-1.0, 1.0),
                Wave::Noise => noise.0 + (noise.1 - noise.0) * phase,
            };
            let swell = (progress * self.seconds / ATTACK).min(1.0);
            *sample += level * self.volume * swell * (1.0 - progress) * (1.0 - progress);

            phase += (self.first_hz + (self.last_hz - self.first_hz) * progress) / RATE as f32;
            if phase >= 1.0 {
                (phase, noise) = (phase.fract(), (noise.1, rng.range(-1.0..1.0)));
            }
        }
    }
}

/// The tones played together.
pub fn mix(tones: &[Tone]) -> Result<Sound, Error> {
    let mut samples = Vec::new();
    for tone in tones {
        tone.add_to(&mut samples);
    }
    Sound::from_samples(RATE, 1, &samples)
}

/// Notes, in Hz, that start `seconds` apart and ring on into each other.
pub fn tune(notes: &[f32], seconds: f32) -> Result<Sound, Error> {
    let note =
        |(index, &hz)| Tone::new(Wave::Triangle, hz, seconds * 3.0).after(index as f32 * seconds);
    mix(&notes.iter().enumerate().map(note).collect::<Vec<_>>())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tone_has_its_pitch_and_level_and_starts_and_ends_in_silence() {
        for wave in [Wave::Sine, Wave::Triangle, Wave::Square] {
            let sound = mix(&[Tone::new(wave, 440.0, 0.5).volume(0.5)]).unwrap();
            let samples: Vec<f32> = sound.samples().collect();
            let cycles = samples.windows(2).filter(|pair| pair[0] > 0.0 && pair[1] <= 0.0).count();
            let peak = samples.iter().copied().fold(0.0, f32::max);
            assert_eq!(cycles, 220, "{wave:?}");
            assert!((0.47..=0.5).contains(&peak), "{wave:?} peaks at {peak}");
            assert!(samples[0] == 0.0 && samples[samples.len() - 1].abs() < 1e-6, "{wave:?}");
        }
    }
}
