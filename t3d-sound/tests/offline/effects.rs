//! Effects made from settings: what each setting does to the samples, and what none may do.

use std::f64::consts::TAU;

use proptest::prelude::*;
use proptest::sample::select;
use t3d_sound::{Effect, Wave};

use crate::common::{assert_near, peak, pitch, rms};
use crate::*;

type Preset = fn(u64) -> Effect;

const PRESETS: [(&str, Preset); 10] = [
    ("jump", Effect::jump),
    ("coin", Effect::coin),
    ("hit", Effect::hit),
    ("explosion", Effect::explosion),
    ("laser", Effect::laser),
    ("power_up", Effect::power_up),
    ("lose", Effect::lose),
    ("blip", Effect::blip),
    ("thud", Effect::thud),
    ("whoosh", Effect::whoosh),
];
const TONES: [Wave; 4] = [Wave::Sine, Wave::Triangle, Wave::Square, Wave::Sawtooth];

fn samples(effect: &Effect) -> Vec<f32> {
    effect.to_sound().samples().collect()
}

/// One second at full level.
fn steady(wave: Wave, hz: f32) -> Effect {
    Effect::new(wave, hz, millis(1000)).envelope(millis(0), millis(1000))
}

/// The 40 ms around a time.
fn around(samples: &[f32], millis: usize) -> &[f32] {
    &samples[48 * (millis - 20)..48 * (millis + 20)]
}

/// The RMS level of one frequency in a steady effect.
fn level_at(samples: &[f32], hz: u32) -> f32 {
    let middle = &samples[SECOND / 4..][..SECOND / 2];
    let [re, im] = [f64::cos, f64::sin].map(|wave| {
        let angles = (0..).map(|frame| TAU * f64::from(hz) * f64::from(frame) / f64::from(RATE));
        middle.iter().zip(angles).map(|(&sample, at)| f64::from(sample) * wave(at)).sum::<f64>()
    });
    (re.hypot(im) * 2f64.sqrt() / middle.len() as f64) as f32
}

fn assert_clean(samples: &[f32], name: &str) {
    let mean = samples.iter().copied().map(f64::from).sum::<f64>() / samples.len() as f64;
    assert!(mean.abs() < 1e-5, "{name} has an offset of {mean}");
    assert!(samples.iter().all(|sample| sample.abs() < 0.951), "{name} clips");
    assert_eq!([samples[0], samples[samples.len() - 1]], [0.0; 2], "{name}");
}

#[test]
fn presets_are_clean_and_about_equally_loud() {
    for (name, preset) in PRESETS {
        for seed in (0..12).chain([u64::MAX]) {
            let samples = samples(&preset(seed));
            let name = format!("{name}({seed})");
            assert_clean(&samples, &name);
            assert!(peak(&samples) < 0.94, "{name} had to be turned down");
            assert!(peak(&samples[..4]).max(peak(&samples[samples.len() - 48..])) < 0.03, "{name}");
            let loudest = samples.windows(2400).step_by(240).map(rms).fold(0.0, f32::max);
            assert!((0.12..0.28).contains(&loudest), "{name} has a level of {loudest}");
        }
    }
}

#[test]
fn each_seed_is_another_variation_of_the_same_idea() {
    for (name, preset) in PRESETS {
        let sounds: Vec<_> = (0..8).map(|seed| preset(seed).to_sound()).collect();
        assert!((1..8).all(|seed| !sounds[..seed].contains(&sounds[seed])), "{name}");
    }
    let rise = |effect: Effect| {
        let samples = samples(&effect.wave(Wave::Sine));
        pitch(&samples[samples.len() - 3000..][..1500], RATE) / pitch(&samples[..1500], RATE)
    };
    for seed in 0..12 {
        assert!(rise(Effect::jump(seed)) > 1.5 && rise(Effect::power_up(seed)) > 2.5);
        assert!(rise(Effect::coin(seed)) > 1.2);
        assert!(rise(Effect::laser(seed)) < 0.5 && rise(Effect::lose(seed)) < 0.9);
    }
}

/// A game's author picks a seed by ear, so it must sound the same everywhere and in every version.
#[test]
fn presets_keep_their_bits() {
    let checksums = PRESETS.map(|(_, preset)| {
        let bits = (0..4).flat_map(|seed| samples(&preset(seed))).map(f32::to_bits);
        bits.fold(0u32, |sum, bits| (sum.rotate_left(5) ^ bits).wrapping_mul(0x9e37_79b9))
    });
    #[rustfmt::skip]
    let expected = [
        0x35f8_eb04, 0xa2d0_8039, 0xddcd_662c, 0xcce1_3f84, 0xaafd_8c38,
        0x7b69_7240, 0xac4a_56ed, 0xd5c9_78d5, 0xe9e4_a6ca, 0xc41c_6290,
    ];
    assert_eq!(checksums, expected);
}

#[test]
fn every_wave_has_its_pitch_and_length_and_the_same_level() {
    for wave in TONES {
        for hz in [55.0, 440.0, 1760.0] {
            let samples = samples(&steady(wave, hz));
            assert_eq!(samples.len(), SECOND);
            assert_near(pitch(&samples, RATE), hz, 0.1);
            assert_near(rms(&samples), 0.2, 0.012);
        }
    }
    assert_near(rms(&samples(&steady(Wave::Noise, 4000.0))), 0.2, 0.01);
    assert_near(rms(&samples(&steady(Wave::Square, 220.0).duty(0.1))), 0.2, 0.01);
}

#[test]
fn high_notes_do_not_alias() {
    for wave in TONES {
        let samples = samples(&steady(wave, 3410.0));
        // Where the harmonics above half the sample rate would fold back to.
        let folded = (8..120).map(|n| n * 3410 % RATE).map(|hz| hz.min(RATE - hz));
        let aliases = folded.filter(|&hz| hz < 12_000).map(|hz| level_at(&samples, hz));
        let worst = aliases.fold(0.0, f32::max) / level_at(&samples, 3410);
        assert!(worst < 0.001, "{wave:?} has an alias at {worst} of the note");
    }
}

#[test]
fn slides_arpeggios_and_vibrato_move_the_pitch() {
    let tone = steady(Wave::Sine, 800.0);
    for (effect, expected) in [
        (tone.hz(500.0), [500.0; 3]),
        (tone.slide(-12.0), [672.7, 565.7, 475.7]),
        (tone.arpeggio(&[0.0, 12.0], millis(300)), [800.0, 1600.0, 1600.0]),
        (tone.vibrato(1.0, 1.0), [847.6, 800.0, 755.1]),
    ] {
        let samples = samples(&effect);
        for (millis, hz) in [250, 500, 750].into_iter().zip(expected) {
            assert_near(pitch(around(&samples, millis), RATE), hz, 2.0);
        }
    }
}

#[test]
fn duty_and_filters_shape_the_harmonics() {
    let square = steady(Wave::Square, 200.0);
    let share =
        |effect: &Effect, hz| level_at(&samples(effect), hz) / level_at(&samples(&square), hz);
    assert!(level_at(&samples(&square), 400) < 1e-4);
    assert!(level_at(&samples(&square.duty(0.25)), 400) > 0.1);
    for (hz, low, high) in [(200, 1.0, 0.04), (1000, 0.707, 0.707), (5000, 0.04, 1.0)] {
        assert_near(share(&square.low_pass(1000.0), hz), low, 0.01);
        assert_near(share(&square.high_pass(1000.0), hz), high, 0.01);
    }
}

#[test]
fn the_envelope_swells_holds_and_dies_away_and_stretches_with_the_length() {
    let tone = steady(Wave::Sine, 1000.0).envelope(millis(200), millis(300)).volume(2.0);
    for stretch in [1, 3] {
        let samples = samples(&tone.stretch_to(millis(1000 * stretch as u64)));
        assert_eq!(samples.len(), stretch * SECOND);
        for (millis, level) in [(100, 0.2), (230, 0.4), (470, 0.4), (750, 0.1)] {
            assert_near(rms(around(&samples, stretch * millis)), level, 0.005);
        }
    }
}

#[test]
fn layers_add_up_and_are_tuned_together() {
    let (low, high) = (steady(Wave::Sine, 400.0), steady(Wave::Sine, 600.0));
    let both = samples(&low.layer(&high.delay(millis(300)).delay(millis(200))));
    let (first, second) = (samples(&low), samples(&high));
    assert_eq!(both[..SECOND / 2], first[..SECOND / 2]);
    assert_eq!(both[SECOND - 1000], first[SECOND - 1000] + second[SECOND / 2 - 1000]);
    assert_eq!(both[SECOND..], second[SECOND / 2..]);

    let tuned = samples(&low.layer(&high.volume(0.5)).hz(800.0).volume(0.5));
    assert_near(level_at(&tuned, 800), 0.1, 0.001);
    assert_near(level_at(&tuned, 1200), 0.05, 0.001);
}

#[test]
fn a_sequence_is_a_layer_for_each_note() {
    let note = Effect::new(Wave::Triangle, 400.0, millis(300));
    let by_hand = note.hz(800.0).layer(&note.hz(200.0).delay(millis(100)));
    assert_eq!(note.sequence(&[12.0, -12.0], millis(100)).to_sound(), by_hand.to_sound());
    assert_eq!(note.sequence(&[], millis(100)), note);
}

#[test]
fn huge_settings_stop_at_the_limits() {
    let longest = Effect::new(Wave::Noise, f32::INFINITY, Duration::MAX).delay(Duration::MAX);
    assert_eq!(longest.delay(Duration::MAX).to_sound().duration(), millis(20_000));
    assert_eq!(Effect::jump(0).stretch_to(Duration::ZERO).to_sound().duration(), millis(5));
    let doubled = |times| (0..times).fold(Effect::blip(0), |effect, _| effect.layer(&effect));
    assert!(doubled(4) != doubled(5) && doubled(5) == doubled(64));
    assert_near(peak(&samples(&doubled(5))), 0.95, 1e-6);
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn any_settings_give_a_clean_sound(
        preset in 0..PRESETS.len(),
        changes in prop::collection::vec(
            (
                0..14,
                prop_oneof![
                    any::<f32>(),
                    -50.0..50f32,
                    select(&[f32::NAN, f32::INFINITY, f32::NEG_INFINITY, 0.0][..]),
                ],
                prop_oneof![0..9u64, 0..9000u64, 0..200_000u64].prop_map(Duration::from_micros),
            ),
            0..9,
        ),
    ) {
        let first = PRESETS[preset].1(0);
        let effect = changes.iter().fold(first, |effect, &(method, number, time)| match method {
            0 => effect.hz(number),
            1 => effect.slide(number),
            2 => effect.stretch_to(time),
            3 => effect.volume(number),
            4 => effect.envelope(time, Duration::MAX),
            5 => effect.envelope(Duration::MAX, time),
            6 => effect.duty(number),
            7 => effect.vibrato(number, number),
            8 => effect.arpeggio(&[number; 40], time),
            9 => effect.low_pass(number),
            10 => effect.high_pass(number),
            11 => effect.delay(time),
            12 => effect.sequence(&[number; 2], time),
            _ => effect.layer(&Effect::new(Wave::Sawtooth, number, time)),
        });
        assert_clean(&samples(&effect), "the effect");
    }
}
