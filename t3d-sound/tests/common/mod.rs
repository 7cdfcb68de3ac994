//! Measurements of sound, shared by the test targets.

use std::f64::consts::TAU;

pub(crate) fn rms(samples: &[f32]) -> f32 {
    let power: f64 = samples.iter().map(|&sample| f64::from(sample).powi(2)).sum();
    (power / samples.len() as f64).sqrt() as f32
}

pub(crate) fn peak(samples: &[f32]) -> f32 {
    samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak))
}

/// The frequency of the strongest partial within three semitones of `hz`, to a tenth of a percent.
pub(crate) fn pitch_near(samples: &[f32], rate: u32, hz: f32) -> f32 {
    let window = |i: usize| 1.0 - (TAU * i as f64 / samples.len() as f64).cos();
    let windowed: Vec<_> =
        samples.iter().enumerate().map(|(i, &s)| f64::from(s) * window(i)).collect();
    // Goertzel's algorithm.
    let power = |hz: f32| {
        let turn = 2.0 * (TAU * f64::from(hz) / f64::from(rate)).cos();
        let (a, b) = windowed.iter().fold((0.0, 0.0), |(a, b), sample| (sample + turn * a - b, a));
        a * a + b * b - turn * a * b
    };
    let candidates = (-173..=173).map(|step| hz * 1.001f32.powi(step));
    candidates.map(|hz| (hz, power(hz))).max_by(|a, b| a.1.total_cmp(&b.1)).unwrap().0
}

#[track_caller]
pub(crate) fn assert_near(actual: f32, expected: f32, tolerance: f32) {
    assert!((actual - expected).abs() <= tolerance, "{actual} is not {expected} ± {tolerance}");
}
