//! Pitch, level, pan and the limiter.

use proptest::prelude::*;
use t3d_sound::{Audio, MusicOptions, PlayOptions, Sound, Voice, t3dlib_pan, t3dlib_volume};

use crate::common::{assert_near, peak, pitch, rms};
use crate::*;

#[test]
fn a_stereo_sound_at_the_mixers_rate_comes_out_unchanged() {
    let samples = noise(2000);
    let audio = Audio::offline(RATE);
    audio.play(&Sound::from_samples(RATE, 2, &samples).unwrap());
    assert_eq!(render(&audio, 1000).as_flattened(), samples);
    assert_eq!(render(&audio, 3), [[0.0; 2]; 3]);
}

#[test]
fn options_apply_from_the_first_sample() {
    let audio = Audio::offline(RATE);
    audio.set_effects_volume(0.5);
    audio.play_with(&constant(1.0), PlayOptions::new().volume(0.5).pan(0.75));
    assert_eq!(render(&audio, 1), [[0.0625, 0.25]]);
}

#[test]
fn changes_made_before_the_first_sample_do_not_ramp() {
    let audio = Audio::offline(RATE);
    audio.play(&constant(1.0)).set_volume(0.25);
    audio.play(&constant(1.0)).stop();
    assert_eq!(render(&audio, 1), [[0.25; 2]]);
}

#[test]
fn resampling_a_sine_adds_less_than_a_thousandth_of_error() {
    for (rate, pitch) in [(22_050, 1.0), (11_025, 1.37), (44_100, 1.9), (96_000, 0.71)] {
        let audio = Audio::offline(RATE);
        audio.play_with(&sine(rate, 300.0), PlayOptions::new().pitch(pitch));
        for (frame, sample) in render_left(&audio, 4000).into_iter().enumerate().skip(8) {
            let exact = 0.5 * (frame as f32 / RATE as f32 * 300.0 * pitch * TAU).sin();
            assert_near(sample, exact, 0.0005);
        }
    }
}

#[test]
fn a_swept_sine_keeps_its_frequency_and_never_steps() {
    let audio = Audio::offline(RATE);
    let voice = audio.play_with(&sine(22_050, 1000.0), LOOP.pitch(0.5));
    // The corner where the sine leaves silence is no part of the sweep.
    let mut all = render_left(&audio, 10).split_off(9);
    for tick in 0..=240 {
        let ratio = 0.5 * 4f32.powf(tick as f32 / 240.0);
        voice.set_pitch(ratio);
        let samples = render_left(&audio, SECOND / 60);
        assert_near(pitch(&samples, RATE), 1000.0 * ratio, 10.0 * ratio);
        all.extend(samples);
        let steepest_slope = 0.5 * TAU * 1000.0 * ratio / RATE as f32;
        let since_last_tick = &all[all.len().saturating_sub(SECOND / 60 + 1)..];
        assert!(largest_step(since_last_tick) < 1.01 * steepest_slope);
    }
}

#[test]
fn a_frequency_is_the_playback_rate_and_zero_restores_it() {
    let audio = Audio::offline(RATE);
    let voice = audio.play_with(&sine(11_025, 400.0), LOOP.frequency(22_050));
    assert_near(pitch(&render_left(&audio, 4800), RATE), 800.0, 1.0);
    for (frequency, heard) in [(5512, 200.0), (0, 400.0), (100_000, 3628.1)] {
        voice.set_frequency(frequency);
        after_ramp(&audio);
        assert_near(pitch(&render_left(&audio, 4800), RATE), heard, heard / 800.0);
    }
}

#[test]
fn t3dlib_scales_are_in_decibels() {
    let audio = Audio::offline(RATE);
    let voice = audio.play_with(&constant(1.0), LOOP);
    voice.set_volume(t3dlib_volume(50));
    voice.set_pan(t3dlib_pan(600));
    let [left, right] = after_ramp(&audio).map(|gain| 20.0 * gain.log10());
    assert_near(right, -15.0, 0.001);
    assert_near(left, -21.0, 0.001);

    assert_eq!([i32::MIN, 0, 100, i32::MAX].map(t3dlib_volume), [0.0, 0.0, 1.0, 1.0]);
    assert_eq!(t3dlib_pan(i32::MIN), -t3dlib_pan(10_000));
    assert_near(1.0 - t3dlib_pan(10_000), 1e-5, 1e-7);
}

#[test]
fn no_change_clicks() {
    let changes: [fn(&Audio, &Voice); 9] = [
        |_, voice| voice.set_volume(0.0),
        |_, voice| voice.set_pan(1.0),
        |_, voice| voice.stop(),
        |_, voice| voice.pause(),
        |_, voice| voice.fade_out(Duration::ZERO),
        |_, voice| voice.fade_to(0.0, Duration::ZERO),
        |audio, _| audio.stop_all(),
        |audio, _| audio.pause_all(),
        |audio, _| audio.set_effects_volume(0.0),
    ];
    for (index, change) in changes.iter().enumerate() {
        let audio = Audio::offline(RATE);
        let voice = audio.play_with(&constant(1.0), LOOP);
        let mut samples = render_left(&audio, 101);
        change(&audio, &voice);
        samples.extend(render_left(&audio, RAMP_FRAMES));
        assert_eq!(samples.last(), Some(&0.0), "change {index}");
        voice.resume();
        samples.extend(render_left(&audio, RAMP_FRAMES));
        assert!(largest_step(&samples) < 0.0025, "change {index}");
    }
}

#[test]
fn a_loud_mix_is_turned_down_keeps_its_shape_and_recovers() {
    let audio = Audio::offline(RATE);
    audio.play_with(&sine(RATE, 100.0), LOOP);
    let loud: Vec<_> = (0..19).map(|_| audio.play_with(&sine(RATE, 100.0), LOOP)).collect();
    let samples = render_left(&audio, SECOND / 2);
    assert_eq!(peak(&samples), 1.0);
    // A clipped sine would be nearly square, with a level close to 1.
    assert_near(rms(&samples[4800..]), 0.707, 0.005);

    loud.iter().for_each(Voice::stop);
    render(&audio, SECOND);
    assert_near(peak(&render_left(&audio, 4800)), 0.5, 1e-4);
}

#[test]
fn surround_sound_keeps_each_speaker_on_its_side() {
    let heard = |speaker: usize| {
        let mut frame = [0.0; 6];
        frame[speaker] = 0.5;
        let audio = Audio::offline(RATE);
        audio.play(&Sound::from_samples(RATE, 6, &frame).unwrap());
        render(&audio, 1)[0].map(|sample| (sample * 200.0).round() as i32)
    };
    assert_eq!(
        [0, 1, 2, 3, 4, 5].map(heard),
        [[100, 0], [0, 100], [71, 71], [50, 50], [71, 0], [0, 71]]
    );
}

/// A busy scene, with changes at fixed frames, rendered `block` frames at a time.
fn scene(block: usize) -> Vec<[f32; 2]> {
    let audio = Audio::offline(44_100);
    let mut frames = Vec::new();
    let mut wait = |count: usize| {
        let start = frames.len();
        frames.resize(start + count, [0.0; 2]);
        frames[start..].chunks_mut(block).for_each(|chunk| audio.render(chunk));
    };
    let stereo = Sound::from_samples(32_000, 2, &noise(1400)).unwrap();
    let first = audio.play_with(&mono(22_050, &noise(301)), LOOP.pitch(0.83).fade_in(millis(30)));
    let second = audio.play_with(&stereo, LOOP.pitch(2.9).loop_points(100..=600));
    audio.play_music_with(&midi::band(), MusicOptions::new().looping(true));
    wait(1001);
    first.set_pitch(1.7);
    second.fade_to(5.0, millis(40));
    audio.play(&stereo);
    wait(77);
    first.set_pan(-0.4);
    audio.pause_music();
    wait(1500);
    second.stop();
    audio.resume_music();
    wait(3000);
    frames
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn the_block_size_makes_no_difference(block in prop_oneof![1..20usize, 20..2000usize]) {
        prop_assert!(scene(block) == scene(usize::MAX));
    }

    #[test]
    fn any_numbers_give_samples_within_full_scale(
        sound_rate in prop_oneof![Just(1), Just(u32::MAX), 1..200_000u32],
        rate in 0..200_000u32,
        length in 0..6usize,
        numbers in prop::collection::vec(prop::num::f32::ANY | prop::num::f32::QUIET_NAN, 30),
        loop_points: (usize, usize),
    ) {
        let audio = Audio::offline(rate);
        let sound = mono(sound_rate, &[1e6, -1e6, 0.0, 1e6, 1e-30][..length]);
        for &[a, b, c] in numbers.as_chunks().0 {
            let options = LOOP.volume(a).pan(b).pitch(c).loop_points(loop_points.0 % 7..=loop_points.1);
            let voice = audio.play_with(&sound, options);
            let mut frames = render(&audio, 70);
            voice.set_pitch(a);
            voice.fade_to(b, Duration::MAX);
            voice.set_pan(c);
            voice.fade_out(Duration::MAX);
            audio.set_effects_volume(c);
            frames.extend(render(&audio, 700));
            prop_assert!(frames.as_flattened().iter().all(|sample| sample.abs() <= 1.0));
        }
    }
}
