//! The sound effects. The loops are sums of sines that each hold a whole number of cycles, so they
//! have no seam.

use std::f32::consts::TAU;
use std::path::Path;
use std::time::Duration;

use racer_demo::Error;
use t3d_core::{Rng, math};
use t3d_sound::{Audio, Effect, Sound, Wave};

const RATE: u32 = 22_050;
/// The engine's firing rate at a pitch of 1.
const ENGINE_HZ: f32 = 80.0;

pub(crate) fn all() -> [(&'static str, Vec<f32>); 10] {
    let climb = note(523.3, 120, 70).sequence(&[0.0, 4.0, 7.0], ms(120));
    let win = climb
        .layer(&note(1046.5, 240, 110).delay(ms(360)))
        .layer(&note(784.0, 120, 70).delay(ms(600)))
        .layer(&note(1046.5, 800, 30).delay(ms(720)));
    let sink = note(392.0, 220, 110).sequence(&[0.0, -1.0, -2.0], ms(220));
    [
        ("engine.wav", engine()),
        ("skid.wav", skid()),
        ("grass.wav", noise_loop(1, 30..700, |hz| 1.0 / (1.0 + hz / 120.0))),
        ("bump.wav", resample(&bump())),
        ("click.wav", resample(&note(1320.0, 45, 0))),
        ("beep.wav", resample(&note(440.0, 300, 140))),
        ("go.wav", resample(&note(880.0, 700, 30))),
        ("lap.wav", resample(&note(988.0, 90, 30).layer(&note(1319.0, 350, 0).delay(ms(90))))),
        ("win.wav", resample(&win)),
        ("lose.wav", resample(&sink.layer(&note(329.6, 800, 30).delay(ms(660))))),
    ]
}

/// Writes a 16-bit WAV file that peaks a little under full scale.
pub(crate) fn save(samples: &[f32], path: &Path) -> Result<(), Error> {
    let peak = samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak));
    let scaled: Vec<f32> = samples.iter().map(|sample| sample * 0.9 / peak).collect();
    Ok(Sound::from_samples(RATE, 1, &scaled)?.save_wav(path)?)
}

fn ms(millis: u64) -> Duration {
    Duration::from_millis(millis)
}

/// A soft square wave, which dies away after `sustain` of its `length`. Both are in milliseconds.
fn note(hz: f32, length: u64, sustain: u64) -> Effect {
    Effect::new(Wave::Square, hz, ms(length)).envelope(ms(3), ms(sustain)).low_pass(3.0 * hz)
}

/// A thud, a crunch and a ring of metal.
fn bump() -> Effect {
    let thud = Effect::new(Wave::Sine, 150.0, ms(200)).slide(-30.0);
    let crunch = Effect::new(Wave::Noise, 9000.0, ms(140)).volume(0.7);
    let ring = Effect::new(Wave::Sine, 317.0, ms(130)).sequence(&[0.0, 8.7, 17.5], ms(0));
    thud.layer(&crunch).layer(&ring.volume(0.14))
}

/// The effect at the files' rate, which keeps the game small.
fn resample(effect: &Effect) -> Vec<f32> {
    let (sound, audio) = (effect.to_sound(), Audio::offline(RATE));
    let mut frames = vec![[0.0; 2]; (sound.duration().as_secs_f32() * RATE as f32) as usize];
    audio.play(&sound);
    audio.render(&mut frames);
    frames.iter().map(|[left, _]| *left).collect()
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
