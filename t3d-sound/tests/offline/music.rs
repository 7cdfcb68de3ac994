//! Playing, looping, pausing and stopping a piece.

use t3d_sound::{Audio, Music, MusicOptions, Status};

use crate::common::{assert_near, peak, pitch, rms};
use crate::midi::Track;
use crate::synth::{A4, flute};
use crate::*;

fn playing(music: &Music, options: MusicOptions) -> Audio {
    let audio = Audio::offline(RATE);
    audio.play_music_with(music, options);
    audio
}

/// The milliseconds at which sound follows silence.
fn onsets(samples: &[f32]) -> Vec<usize> {
    let is_loud: Vec<_> = samples.chunks(SECOND / 1000).map(|part| peak(part) > 0.002).collect();
    let follows_silence = |at: usize| !is_loud[at.saturating_sub(10)..at].contains(&true);
    (0..is_loud.len()).filter(|&at| is_loud[at] && follows_silence(at)).collect()
}

fn clicks() -> Track {
    Track::new().channel(9).control(91, 0)
}

#[track_caller]
fn assert_onsets(samples: &[f32], expected: &[usize]) {
    let heard = onsets(samples);
    let is_on_time = heard.iter().zip(expected).all(|(heard, due)| heard.abs_diff(*due) <= 2);
    assert!(is_on_time && heard.len() == expected.len(), "{heard:?}");
}

#[test]
fn notes_sound_on_time_through_a_tempo_change() {
    let music = clicks().on(75).wait(400).on(75).tempo(250_000).wait(400).on(75).music();
    let audio = playing(&music, MusicOptions::new());
    assert_onsets(&render_left(&audio, SECOND), &[0, 400, 600]);
}

#[test]
fn a_loop_neither_gaps_nor_drifts() {
    let music = clicks().on(75).wait(251).music();
    let audio = playing(&music, MusicOptions::new().looping(true));
    let due: Vec<_> = (0..40).map(|pass| pass * 251).collect();
    assert_onsets(&render_left(&audio, 10 * SECOND), &due);
    assert_eq!(audio.music_status(), Status::Playing);
}

#[test]
fn each_pass_of_a_loop_starts_with_fresh_channels() {
    let music = flute().on(A4).wait(500).bend(0).control(7, 10).control(64, 127).wait(500).music();
    let audio = playing(&music, MusicOptions::new().looping(true));
    let samples = render_left(&audio, 2 * SECOND);
    let [first, second] = [0, SECOND].map(|start| &samples[start..][SECOND / 4..SECOND / 2]);
    assert_near(rms(second), rms(first), 0.001);
    assert_near(pitch(second, RATE), 440.0, 1.0);
}

/// The key that sounds in each of the next half seconds.
pub(crate) fn keys_heard(audio: &Audio, count: usize, middle_c_hz: f32) -> Vec<u8> {
    let key = |half_second: &[f32]| {
        let hz = pitch(&half_second[SECOND / 5..SECOND * 2 / 5], RATE);
        (60.0 + 12.0 * (hz / middle_c_hz).log2()).round() as u8
    };
    render_left(audio, count * SECOND / 2).chunks(SECOND / 2).map(key).collect()
}

fn keys_of_loop(music: &Music) -> Vec<u8> {
    keys_heard(&playing(music, MusicOptions::new().looping(true)), 7, 261.63)
}

#[test]
fn controller_111_or_a_pair_of_markers_sets_the_loop() {
    let by_controller = Music::from_bytes(include_bytes!("../data/cc111.mid")).unwrap();
    let by_markers = Music::from_bytes(include_bytes!("../data/markers.mid")).unwrap();
    assert_eq!(keys_of_loop(&by_controller), [60, 67, 72, 67, 72, 67, 72]);
    assert_eq!(keys_of_loop(&by_markers), [60, 67, 72, 67, 72, 67, 72]);
    let once = playing(&by_markers, MusicOptions::new());
    assert_eq!(keys_heard(&once, 4, 261.63), [60, 67, 72, 76]);
}

#[test]
fn lone_misplaced_and_oddly_spelled_loop_marks() {
    type Mark = fn(Track) -> Track;
    let none: Mark = |track| track;
    let [start, end]: [Mark; 2] = [|t| t.marker("Loop Start"), |t| t.marker("[LOOP_END]")];
    let emidi: Mark = |track| track.control(110, 127).control(111, 0);
    for (marks, keys) in [
        ([start, end, none], [60, 62, 62, 62, 62, 62, 62]),
        ([none, start, none], [60, 62, 64, 64, 64, 64, 64]),
        ([none, end, none], [60, 62, 60, 62, 60, 62, 60]),
        ([end, start, none], [60, 62, 64, 64, 64, 64, 64]),
        ([none, none, start], [60, 62, 64, 60, 62, 64, 60]),
        ([emidi, none, none], [60, 62, 64, 60, 62, 64, 60]),
    ] {
        let notes = [60, 62, 64].into_iter().zip(marks);
        let track =
            notes.fold(flute(), |track, (key, mark)| mark(track.on(key).wait(500).off(key)));
        assert_eq!(keys_of_loop(&track.music()), keys);
    }
}

#[test]
fn each_pass_starts_with_the_settings_that_the_introduction_left() {
    let up_an_octave = flute().control(101, 0).control(100, 2).control(6, 76);
    let introduction = up_an_octave.control(7, 30).bend(0).control(7, 90).wait(500).control(111, 0);
    let body = introduction.on(A4).wait(400).control(7, 10).control(6, 64).program(0).bend(9000);
    let audio = playing(&body.off(A4).wait(100).music(), MusicOptions::new().looping(true));
    let samples = render_left(&audio, 2 * SECOND);
    let [first, third] = [1, 3].map(|pass| &samples[pass * SECOND / 2..][SECOND / 5..SECOND / 3]);
    assert_near(rms(third), rms(first), 0.0005);
    assert_near(pitch(third, RATE), 784.0, 2.0);
}

#[test]
fn an_empty_piece_ends_or_loops_in_silence() {
    for (looping, status) in [(false, Status::Stopped), (true, Status::Playing)] {
        let audio = playing(&Track::new().music(), MusicOptions::new().looping(looping));
        assert!(peak(&render_left(&audio, SECOND / 2)) < 1e-9);
        assert_eq!(audio.music_status(), status);
    }
}

#[test]
fn a_note_left_on_ends_within_a_second_of_the_piece_without_a_click() {
    let long_ringing_bell = Track::new().program(14).on(48).wait(100).music();
    let audio = playing(&long_ringing_bell, MusicOptions::new());
    render(&audio, SECOND);
    assert_eq!(audio.music_status(), Status::Playing);
    assert!(largest_step(&render_left(&audio, SECOND / 9)) < 0.001);
    assert_eq!(audio.music_status(), Status::Stopped);
}

#[test]
fn a_pause_holds_the_place() {
    let audio = playing(&clicks().wait(500).on(75).wait(500).music(), MusicOptions::new());
    render(&audio, SECOND / 5);
    audio.pause_music();
    assert!(peak(&render_left(&audio, 2 * SECOND)) < 1e-9);
    assert_eq!(audio.music_status(), Status::Paused);
    audio.resume_music();
    assert_onsets(&render_left(&audio, SECOND), &[290]);
}

#[test]
fn a_new_piece_replaces_the_old_and_stop_ends_it() {
    assert_eq!(Audio::offline(RATE).music_status(), Status::Stopped);
    let audio = playing(&flute().on(A4).wait(9000).music(), MusicOptions::new());
    let mut samples = render_left(&audio, SECOND / 4);
    audio.play_music(&flute().wait(100).on(A4).wait(9000).music());
    samples.extend(render_left(&audio, RAMP_FRAMES));
    assert!(peak(&render_left(&audio, RAMP_FRAMES)) < 1e-9);
    assert!(largest_step(&samples) < 1.05 * largest_step(&samples[..SECOND / 4]));

    assert!(peak(&render_left(&audio, SECOND / 4)) > 0.03);
    audio.stop_music();
    assert_eq!((audio.music_status(), after_ramp(&audio)), (Status::Stopped, [0.0; 2]));
}

#[test]
fn the_music_volume_scales_it_and_the_effects_volume_does_not() {
    let music = flute().on(A4).wait(1000).music();
    let full = rms(&render_left(&playing(&music, MusicOptions::new()), 4800));
    let audio = playing(&music, MusicOptions::new().volume(0.5));
    audio.set_music_volume(0.5);
    audio.set_effects_volume(0.0);
    audio.stop_effects();
    assert_near(rms(&render_left(&audio, 4800)), full / 4.0, 1e-6);
}

#[test]
fn music_fades_in_and_out() {
    let music = flute().on(A4).wait(9000).music();
    let plain = render_left(&playing(&music, MusicOptions::new()), 2 * SECOND);
    let audio = playing(&music, MusicOptions::new().fade_in(millis(1000)));
    let mut faded = render_left(&audio, SECOND);
    audio.fade_out_music(millis(500));
    faded.extend(render_left(&audio, SECOND));
    for (at, gain) in [(SECOND / 4, 0.25), (SECOND * 5 / 4, 0.5), (SECOND * 7 / 4, 0.0)] {
        assert_near(rms(&faded[at..][..200]) / rms(&plain[at..][..200]), gain, 0.01);
    }
    assert_eq!(audio.music_status(), Status::Stopped);
}

#[test]
fn music_is_in_tune_and_in_time_at_any_rate() {
    for rate in [8000, 22_050, 44_100, 192_000] {
        let audio = Audio::offline(rate);
        audio.play_music(&flute().wait(250).on(A4).wait(250).music());
        assert!(peak(&render_left(&audio, rate as usize * 24 / 100)) < 1e-9);
        assert_near(pitch(&render_left(&audio, rate as usize / 4), rate), 440.0, 1.0);
    }
}
