//! Measurements of sound, shared by the test targets.

use std::f64::consts::TAU;

pub(crate) fn rms(samples: &[f32]) -> f32 {
    let power: f64 = samples.iter().map(|&sample| f64::from(sample).powi(2)).sum();
    (power / samples.len() as f64).sqrt() as f32
}

pub(crate) fn peak(samples: &[f32]) -> f32 {
    samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak))
}

/// The fundamental frequency: the lowest partial that is at least half as strong as the strongest.
///
/// The whole spectrum is searched, so a note in the wrong octave gives the wrong answer.
pub(crate) fn pitch(samples: &[f32], rate: u32) -> f32 {
    let hann = |i: usize| 1.0 - (TAU * i as f64 / samples.len() as f64).cos();
    let mut signal: Vec<_> =
        samples.iter().enumerate().map(|(i, &sample)| [f64::from(sample) * hann(i), 0.0]).collect();
    let length = (2 * samples.len()).next_power_of_two();
    signal.resize(length, [0.0; 2]);
    let levels: Vec<_> = fft(&signal)[..length / 2].iter().map(|[re, im]| re.hypot(*im)).collect();

    let strongest = levels.iter().copied().fold(0.0, f64::max);
    let is_partial = |bins: &[f64]| bins[1] > bins[0].max(bins[2]) && bins[1] >= strongest / 2.0;
    let bin = 1 + levels.windows(3).position(is_partial).expect("there is a tone");
    // The peak of a parabola through three bins lies between them.
    let [below, at, above] = [bin - 1, bin, bin + 1].map(|bin| levels[bin].ln());
    let offset = (below - above) / (2.0 * (below - 2.0 * at + above));
    ((bin as f64 + offset) * f64::from(rate) / length as f64) as f32
}

/// The Fourier transform of a power of two of complex numbers.
fn fft(signal: &[[f64; 2]]) -> Vec<[f64; 2]> {
    let half = signal.len() / 2;
    if half == 0 {
        return signal.to_vec();
    }
    let every_other = |first| signal.iter().copied().skip(first).step_by(2).collect::<Vec<_>>();
    let (even, odd) = (fft(&every_other(0)), fft(&every_other(1)));
    let mut spectrum = vec![[0.0; 2]; signal.len()];
    for bin in 0..half {
        let (sin, cos) = (-TAU * bin as f64 / signal.len() as f64).sin_cos();
        let turned = [odd[bin][0] * cos - odd[bin][1] * sin, odd[bin][0] * sin + odd[bin][1] * cos];
        spectrum[bin] = [even[bin][0] + turned[0], even[bin][1] + turned[1]];
        spectrum[bin + half] = [even[bin][0] - turned[0], even[bin][1] - turned[1]];
    }
    spectrum
}

#[track_caller]
pub(crate) fn assert_near(actual: f32, expected: f32, tolerance: f32) {
    assert!((actual - expected).abs() <= tolerance, "{actual} is not {expected} ± {tolerance}");
}
