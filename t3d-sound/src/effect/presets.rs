//! The effects that most games need. Each draws its settings from ranges that keep its character.

use std::time::Duration;

use super::Effect;
use super::oscillator::Wave::{Noise, Sawtooth, Sine, Square, Triangle};
use super::random::Random;

/// The pulse widths of 8-bit sound chips.
const DUTIES: [f32; 4] = [0.125, 0.25, 0.375, 0.5];

impl Effect {
    /// A short tone that sweeps up.
    pub fn jump(seed: u64) -> Self {
        let mut random = Random::new(seed);
        let length = millis(&mut random, 170.0, 280.0);
        Self::new(Square, random.between(190.0, 380.0), length)
            .duty(random.pick(&DUTIES))
            .slide(random.between(14.0, 24.0))
            .envelope(Duration::ZERO, length / 4)
            .low_pass(random.between(3000.0, 7000.0))
            .volume(0.85)
    }

    /// Two bright notes, the second higher.
    pub fn coin(seed: u64) -> Self {
        let mut random = Random::new(seed ^ 1 << 56);
        let step = millis(&mut random, 50.0, 85.0);
        Self::new(Square, random.between(780.0, 1250.0), millis(&mut random, 280.0, 420.0))
            .duty(random.pick(&DUTIES[1..]))
            .arpeggio(&[0.0, random.pick(&[4.0, 5.0, 7.0, 12.0])], step)
            .envelope(Duration::ZERO, step)
            .low_pass(8000.0)
            .volume(0.7)
    }

    /// A blow: a crack over a tone that drops fast.
    pub fn hit(seed: u64) -> Self {
        let mut random = Random::new(seed ^ 2 << 56);
        let length = millis(&mut random, 120.0, 200.0);
        let tone =
            Self::new(random.pick(&[Square, Sawtooth]), random.between(260.0, 520.0), length)
                .slide(random.between(-36.0, -22.0))
                .envelope(Duration::ZERO, length / 8)
                .low_pass(4000.0);
        let crack = noise(&mut random, 4000.0, 9000.0, length * 2 / 3).slide(-24.0);
        tone.layer(&crack).volume(0.9)
    }

    /// A burst of noise that sinks to a rumble.
    pub fn explosion(seed: u64) -> Self {
        let mut random = Random::new(seed ^ 3 << 56);
        let length = millis(&mut random, 650.0, 1200.0);
        let rumble = noise(&mut random, 2200.0, 4200.0, length)
            .slide(random.between(-36.0, -24.0))
            .high_pass(35.0);
        let blast = noise(&mut random, 6000.0, 10_000.0, length / 4).slide(-18.0).volume(0.5);
        let boom = Self::new(Sine, random.between(85.0, 130.0), length / 2).slide(-16.0);
        rumble.layer(&blast).layer(&boom.volume(0.7)).volume(0.9)
    }

    /// A high tone that dives.
    pub fn laser(seed: u64) -> Self {
        let mut random = Random::new(seed ^ 4 << 56);
        let length = millis(&mut random, 150.0, 290.0);
        Self::new(random.pick(&[Square, Sawtooth]), random.between(1200.0, 2600.0), length)
            .duty(random.pick(&DUTIES))
            .slide(random.between(-44.0, -26.0))
            .envelope(Duration::ZERO, length / 4)
            .low_pass(9000.0)
            .volume(0.75)
    }

    /// A run of notes that climbs.
    pub fn power_up(seed: u64) -> Self {
        const RUNS: [&[f32]; 4] = [
            &[0.0, 4.0, 7.0, 12.0, 16.0, 19.0, 24.0],
            &[0.0, 7.0, 4.0, 12.0, 7.0, 16.0, 12.0, 19.0],
            &[0.0, 4.0, 7.0, 5.0, 9.0, 12.0, 7.0, 11.0, 14.0, 19.0],
            &[0.0, 2.0, 4.0, 7.0, 9.0, 12.0, 14.0, 19.0],
        ];
        let mut random = Random::new(seed ^ 5 << 56);
        let (run, step) = (random.pick(&RUNS), millis(&mut random, 38.0, 60.0));
        let climb = step * run.len() as u32;
        Self::new(Square, random.between(260.0, 440.0), climb + step * 5)
            .duty(random.pick(&DUTIES[1..]))
            .arpeggio(run, step)
            .vibrato(random.between(0.0, 0.3), 14.0)
            .envelope(Duration::ZERO, climb)
            .low_pass(6000.0)
            .volume(0.7)
    }

    /// A run of notes that sinks and wavers, for a lost life.
    pub fn lose(seed: u64) -> Self {
        const RUNS: [[f32; 4]; 3] =
            [[0.0, -1.0, -2.0, -3.0], [0.0, -3.0, -6.0, -9.0], [0.0, -5.0, -9.0, -12.0]];
        let mut random = Random::new(seed ^ 6 << 56);
        let step = millis(&mut random, 110.0, 170.0);
        Self::new(Square, random.between(330.0, 520.0), step * 7)
            .duty(random.pick(&DUTIES[1..]))
            .arpeggio(&random.pick(&RUNS), step)
            .vibrato(random.between(0.15, 0.4), random.between(6.0, 9.0))
            .envelope(Duration::ZERO, step * 4)
            .low_pass(2500.0)
            .volume(0.75)
    }

    /// One very short note, for menus and text.
    pub fn blip(seed: u64) -> Self {
        let mut random = Random::new(seed ^ 7 << 56);
        let length = millis(&mut random, 55.0, 90.0);
        Self::new(random.pick(&[Square, Square, Triangle]), random.between(480.0, 1100.0), length)
            .duty(random.pick(&DUTIES[1..]))
            .envelope(Duration::ZERO, length / 2)
            .low_pass(6000.0)
            .volume(0.9)
    }

    /// A dull knock, for landing or a footstep.
    pub fn thud(seed: u64) -> Self {
        let mut random = Random::new(seed ^ 8 << 56);
        let length = millis(&mut random, 100.0, 160.0);
        let knock = Self::new(Triangle, random.between(150.0, 240.0), length)
            .slide(random.between(-22.0, -14.0));
        let scuff = noise(&mut random, 1200.0, 3000.0, length / 2).volume(0.35);
        knock.layer(&scuff).volume(1.4)
    }

    /// A rush of air, for a throw or a dash.
    pub fn whoosh(seed: u64) -> Self {
        let mut random = Random::new(seed ^ 9 << 56);
        let length = millis(&mut random, 240.0, 400.0);
        noise(&mut random, 1100.0, 2200.0, length)
            .slide(random.between(18.0, 30.0))
            .envelope(length * 2 / 5, Duration::ZERO)
            .high_pass(random.between(250.0, 450.0))
            .low_pass(5000.0)
            .volume(1.2)
    }
}

fn millis(random: &mut Random, low: f32, high: f32) -> Duration {
    Duration::from_millis(random.between(low, high) as u64)
}

fn noise(random: &mut Random, low_hz: f32, high_hz: f32, length: Duration) -> Effect {
    let effect = Effect::new(Noise, random.between(low_hz, high_hz), length);
    effect.change(|layer| layer.noise_seed = random.next())
}
