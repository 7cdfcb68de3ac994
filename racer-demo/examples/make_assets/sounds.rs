//! The sound effects, synthesized. Loops hold a whole number of cycles, so they have no seam.

use std::f32::consts::TAU;
use std::path::Path;

use racer_demo::Error;
use t3d_core::{Rng, math};
use t3d_sound::Sound;

const RATE: u32 = 22_050;
/// The engine's firing rate at a pitch of 1.
const ENGINE_HZ: f32 = 80.0;

pub(crate) fn all() -> [(&'static str, Vec<f32>); 10] {
    [
        ("engine.wav", engine()),
        ("skid.wav", skid()),
        ("grass.wav", noise_loop(1, 30..700, |hz| 1.0 / (1.0 + hz / 120.0))),
        ("bump.wav", bump()),
        ("click.wav", melody(&[(1320.0, 0.045)], 60.0)),
        ("beep.wav", melody(&[(440.0, 0.3)], 2.0)),
        ("go.wav", melody(&[(880.0, 0.7)], 3.0)),
        ("lap.wav", melody(&[(988.0, 0.09), (1319.0, 0.35)], 7.0)),
        (
            "win.wav",
            melody(
                &[
                    (523.3, 0.12),
                    (659.3, 0.12),
                    (784.0, 0.12),
                    (1046.5, 0.24),
                    (784.0, 0.12),
                    (1046.5, 0.8),
                ],
                3.0,
            ),
        ),
        ("lose.wav", melody(&[(392.0, 0.22), (370.0, 0.22), (349.2, 0.22), (329.6, 0.8)], 3.0)),
    ]
}

/// Writes a 16-bit WAV file that peaks a little under full scale.
pub(crate) fn save(samples: &[f32], path: &Path) -> Result<(), Error> {
    let peak = samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak));
    let scaled: Vec<f32> = samples.iter().map(|sample| sample * 0.9 / peak).collect();
    Ok(Sound::from_samples(RATE, 1, &scaled)?.save_wav(path)?)
}

fn render(seconds: f32, sample_at: impl FnMut(f32) -> f32) -> Vec<f32> {
    (0..(seconds * RATE as f32) as u32)
        .map(|index| index as f32 / RATE as f32)
        .map(sample_at)
        .collect()
}

fn sine(cycles: f32) -> f32 {
    math::sin(cycles.fract() * TAU)
}

/// One second of noise, made of a sine at every whole frequency of `band`.
fn noise_loop(seed: u64, band: std::ops::Range<u16>, level: impl Fn(f32) -> f32) -> Vec<f32> {
    let mut rng = Rng::new(seed);
    let partials: Vec<(f32, f32, f32)> =
        band.map(f32::from).map(|hz| (hz, level(hz), rng.range(0.0..1.0))).collect();
    let power = partials.iter().map(|(_, level, _)| level * level).sum::<f32>().sqrt();
    render(1.0, |time| {
        partials.iter().map(|(hz, level, phase)| level * sine(hz * time + phase)).sum::<f32>()
            / power
    })
}

/// Harmonics of the firing rate with an exhaust resonance, and half-steps between them for the
/// lope of uneven cylinders.
fn engine() -> Vec<f32> {
    let mut rng = Rng::new(2);
    let partials: Vec<(f32, f32, f32)> = (1..48u8)
        .map(|half_steps| {
            let order = f32::from(half_steps) / 2.0;
            let resonance = 1.0 + 1.1 * math::exp(-((order - 5.0) / 2.0).powi(2));
            let lope = if half_steps % 2 == 0 { 1.0 } else { 0.22 };
            (
                order * ENGINE_HZ,
                lope * resonance / math::pow(order.max(1.0), 1.15),
                rng.range(0.0..0.3),
            )
        })
        .collect();
    let rasp = noise_loop(3, 200..1600, |hz| 200.0 / hz);
    let tone = render(1.0, |time| {
        partials.iter().map(|(hz, level, phase)| level * sine(hz * time + phase)).sum()
    });
    tone.iter().zip(rasp).map(|(tone, rasp)| tone + rasp * 0.1 * (0.6 + tone.abs())).collect()
}

/// Noise in two narrow bands, which wavers as rubber does.
fn skid() -> Vec<f32> {
    let peak = |hz: f32, center: f32, width: f32| 1.0 / (1.0 + ((hz - center) / width).powi(2));
    noise_loop(4, 500..2600, |hz| peak(hz, 930.0, 14.0) + 0.45 * peak(hz, 1840.0, 24.0) + 0.012)
}

/// A thud, a crunch and a ring of metal.
fn bump() -> Vec<f32> {
    let mut rng = Rng::new(5);
    let mut crunch = 0_f32;
    const SECONDS: f32 = 0.35;
    render(SECONDS, |time| {
        crunch += (rng.range::<f32>(-1.0..1.0) - crunch) * 0.35;
        let thud =
            sine(55.0 * time + 3.0 * (1.0 - math::exp(-40.0 * time))) * math::exp(-16.0 * time);
        let ring: f32 = [317.0, 523.0, 871.0].map(|hz| sine(hz * time)).iter().sum();
        (thud + (1.3 * crunch + 0.14 * ring) * math::exp(-24.0 * time)) * edges(time, SECONDS)
    })
}

/// Notes of (hertz, seconds) in a soft square wave, each dying away at the rate `decay`.
fn melody(notes: &[(f32, f32)], decay: f32) -> Vec<f32> {
    let note = |&(hz, seconds): &(f32, f32)| {
        render(seconds, |time| {
            let wave =
                sine(hz * time) + 0.25 * sine(3.0 * hz * time) + 0.08 * sine(5.0 * hz * time);
            wave * math::exp(-decay * time) * edges(time, seconds)
        })
    };
    notes.iter().flat_map(note).collect()
}

/// Fades in and out just enough not to click.
fn edges(time: f32, seconds: f32) -> f32 {
    (time / 0.003).min((seconds - time) / 0.02).clamp(0.0, 1.0)
}
