//! The built-in instruments and controllers, by measurement.

use t3d_sound::Audio;

use crate::common::{assert_near, peak, pitch, rms};
use crate::midi::Track;
use crate::*;

pub(crate) const A4: u8 = 69;

/// A steady tone, close to a sine, with no reverb.
pub(crate) fn flute() -> Track {
    Track::new().program(74).control(91, 0)
}

fn render_piece(track: Track, milliseconds: usize) -> [Vec<f32>; 2] {
    let audio = Audio::offline(RATE);
    audio.play_music(&track.wait(60_000).music());
    let frames = render(&audio, milliseconds * SECOND / 1000);
    [0, 1].map(|side| frames.iter().map(|frame| frame[side]).collect())
}

/// The left side from 400 to 500 ms.
fn late(track: Track) -> Vec<f32> {
    render_piece(track, 500)[0].split_off(SECOND * 4 / 10)
}

fn hz(key: u8) -> f32 {
    440.0 * ((f32::from(key) - 69.0) / 12.0).exp2()
}

#[test]
fn every_program_is_audible_and_falls_silent() {
    for program in 0..128 {
        let audio = Audio::offline(RATE);
        audio
            .play_music(&Track::new().program(program).on(60).wait(700).off(60).wait(9000).music());
        let held = render_left(&audio, SECOND * 7 / 10);
        let loudest = held.chunks(SECOND / 20).map(rms).fold(0.0, f32::max);
        let range = if program < 112 { 0.03..0.07 } else { 0.015..0.08 };
        assert!(range.contains(&loudest), "program {program}: level {loudest}");
        let offset = held.iter().sum::<f32>() / held.len() as f32;
        assert!(offset.abs() < 0.001, "program {program}: offset {offset}");
        let after = render_left(&audio, 2 * SECOND);
        assert!(rms(&after[SECOND * 19 / 10..]) < loudest / 20.0, "program {program} rings on");
    }
}

#[test]
fn every_tuned_program_is_within_half_a_percent_low_and_high() {
    for (program, key) in (0..116).flat_map(|program| [(program, 45), (program, 84)]) {
        let [left, _] = render_piece(Track::new().program(program).control(91, 0).on(key), 300);
        let error = pitch(&left, RATE) / hz(key) - 1.0;
        assert!(error.abs() < 0.005, "program {program}, key {key}: {error}");
    }
}

#[test]
fn letting_go_of_a_key_does_not_click() {
    let roughness = |samples: &[f32]| {
        largest_step(&samples.windows(2).map(|pair| pair[1] - pair[0]).collect::<Vec<_>>())
    };
    for program in 0..112 {
        let note = Track::new().program(program).control(91, 0).on(48).wait(103);
        let [[held, _], [released, _]] =
            [render_piece(note.clone(), 150), render_piece(note.off(48), 150)];
        let from = SECOND / 10;
        let ratio = roughness(&released[from..]) / roughness(&held[from..]);
        assert!(ratio < 1.1, "program {program}: {ratio}");
    }
}

#[test]
fn every_general_midi_drum_is_audible_and_dies_away() {
    for key in 35..=81 {
        let [left, right] = render_piece(Track::new().channel(9).on(key).wait(1).off(key), 2500);
        let loudest = peak(&left).max(peak(&right));
        assert!((0.03..0.35).contains(&loudest), "drum {key}: peak {loudest}");
        assert!(peak(&left[SECOND * 24 / 10..]) < loudest / 30.0, "drum {key} rings on");
    }
}

#[test]
fn closing_the_hi_hat_cuts_off_its_ring() {
    let open = Track::new().channel(9).control(91, 0).on(46).wait(50);
    assert!(rms(&late(open.clone().on(42))) < rms(&late(open)) / 100.0);
}

#[test]
fn pitch_bend_covers_two_semitones_or_the_range_set() {
    let octave = || flute().control(101, 0).control(100, 0).control(6, 12);
    let unrelated_parameter = octave().control(99, 1).control(98, 8).control(6, 64);
    for (track, key) in [
        (flute().on(A4).wait(100).bend(16_383), A4 + 2),
        (flute().bend(4096).on(A4), A4 - 1),
        (octave().on(A4).bend(0), A4 - 12),
        (unrelated_parameter.on(A4).bend(0), A4 - 12),
        (flute().on(A4).bend(0).control(121, 0), A4),
        (flute().control(101, 0).control(100, 2).control(6, 69).on(A4), A4 + 5),
    ] {
        assert_near(pitch(&late(track), RATE), hz(key), hz(key) / 500.0);
    }
}

#[test]
fn the_sustain_pedal_holds_notes_until_it_lifts() {
    let held = rms(&late(flute().on(A4)));
    let pedaled = flute().control(64, 127).on(A4).wait(50).off(A4).wait(50);
    assert_eq!(rms(&late(pedaled.clone())), held);
    assert!(rms(&late(pedaled.control(64, 0))) < held / 500.0);
    assert_eq!(rms(&late(flute().control(64, 127).on(A4).wait(50).control(64, 0))), held);
}

#[test]
fn notes_end_by_zero_velocity_and_by_channel_messages() {
    let note = || flute().on(A4).wait(50);
    for track in [note().strike(A4, 0), note().control(120, 0), note().control(123, 0)] {
        assert!(peak(&late(track)) < 1e-4);
    }
    assert!(peak(&late(note().channel(1).off(A4).control(120, 0))) > 0.03);
}

#[test]
fn volume_and_expression_follow_the_square_law_without_a_click() {
    let note = || flute().control(7, 120).on(A4).wait(300);
    let full = rms(&late(note()));
    assert_near(rms(&late(note().control(7, 60))) / full, 0.25, 0.001);
    assert_near(rms(&late(note().control(11, 64))) / full, 0.254, 0.001);
    assert!(rms(&late(flute().control(7, 120).strike(A4, 40))) < full / 3.0);

    let [muted, _] = render_piece(note().control(7, 0), 400);
    assert!(largest_step(&muted[SECOND * 29 / 100..]) <= largest_step(&muted[..SECOND * 29 / 100]));
}

#[test]
fn pan_moves_a_channel_at_constant_power() {
    let levels = |pan| render_piece(flute().control(10, pan).on(A4), 200).map(|side| rms(&side));
    let ([left, none], [middle, same], [nothing, right]) = (levels(0), levels(64), levels(127));
    assert!(none < 1e-6 && nothing < 1e-6);
    for level in [right, middle * 2f32.sqrt(), same * 2f32.sqrt()] {
        assert_near(level, left, 1e-5);
    }
}

#[test]
fn a_new_note_is_heard_when_every_voice_is_busy() {
    let crowd = (0..128).fold(flute().control(10, 127), Track::on);
    let soloist = crowd.wait(100).channel(1).program(74).control(10, 0).on(A4);
    assert_near(pitch(&late(soloist), RATE), 440.0, 1.0);
}

#[test]
fn the_loudest_chord_stays_below_full_scale() {
    let chord = (30..90).fold(Track::new().control(7, 127), |track, key| track.strike(key, 127));
    assert_near(peak(&render_piece(chord, 300)[0]), 0.9, 0.001);
}
