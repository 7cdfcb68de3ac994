//! A voice's life: status, pauses, fades, and running out of voices.

use t3d_sound::{Audio, Music, PlayOptions, Sound, Status, Voice};
use t3d_test_rig::wait_until;

use crate::common::assert_near;
use crate::*;

#[test]
fn public_types_can_cross_threads() {
    fn check<T: Send + Sync + Clone + 'static>() {}
    check::<(Audio, Voice, Sound, Music)>();
    let _: fn(t3d_sound::Error) -> Box<dyn std::error::Error + Send + Sync> = Into::into;
}

#[test]
fn a_sound_plays_on_after_it_and_its_handle_are_dropped() {
    let audio = Audio::offline(RATE);
    drop(audio.play(&constant(0.5)));
    assert_eq!(render(&audio, SECOND)[SECOND - 1], [0.5; 2]);
    assert_eq!(audio.voice_count(), 0);
}

#[test]
fn status_follows_the_voice() {
    let audio = Audio::offline(RATE);
    let (once, looped) = (audio.play(&constant(0.1)), audio.play_with(&constant(0.1), LOOP));
    render(&audio, SECOND - 1);
    assert!(once.is_playing() && !once.is_looping());
    render(&audio, 1);
    assert_eq!(once.status(), Status::Stopped);

    assert!(looped.is_playing() && looped.is_looping());
    looped.pause();
    assert_eq!(looped.status(), Status::Paused);
    looped.stop();
    looped.resume();
    assert_eq!((looped.status(), looped.is_looping()), (Status::Stopped, false));
    assert_eq!(Voice::default().status(), Status::Stopped);
}

#[test]
fn an_empty_sound_ends_at_once_even_as_a_loop() {
    let audio = Audio::offline(RATE);
    let voice = audio.play_with(&mono(RATE, &[]), LOOP);
    render(&audio, 1);
    assert_eq!(voice.status(), Status::Stopped);
}

#[test]
fn an_old_handle_cannot_reach_a_new_voice() {
    let audio = Audio::offline(RATE);
    let old = audio.play(&mono(RATE, &[0.0]));
    render(&audio, 2);
    let new = audio.play(&constant(0.5));
    old.stop();
    assert_eq!(after_ramp(&audio), [0.5; 2]);
    assert!(new.is_playing() && !old.is_playing());
}

#[test]
fn a_t3dlib_play_restarts_its_sound_at_11025_hz_and_spares_others() {
    let as_t3dlib = PlayOptions::new().frequency(11_025).restart(true);
    let audio = Audio::offline(11_025);
    let ramp: Vec<_> = (0..2000).map(|frame| frame as f32 / 4096.0).collect();
    let sound = mono(44_100, &ramp);
    let other = audio.play_with(&constant(0.25), as_t3dlib);
    let first = audio.play_with(&sound, as_t3dlib);
    assert_eq!(render_left(&audio, 1000)[999], 0.25 + ramp[999]);
    let second = audio.play_with(&sound.clone(), as_t3dlib);
    assert_eq!(render_left(&audio, 500)[499], 0.25 + ramp[499]);
    assert_eq!([first, second, other].map(|voice| voice.is_playing()), [false, true, true]);
}

#[test]
fn a_pause_holds_the_place() {
    let audio = Audio::offline(RATE);
    let clock = Sound::from_fn(RATE, millis(1000), |t| t).unwrap();
    let voice = audio.play(&clock);
    render(&audio, SECOND / 2);
    voice.pause();
    render(&audio, 2 * SECOND);
    voice.resume();
    // It ran on for its 10 ms ramp down, and for the 20 ms of settling.
    assert_near(after_ramp(&audio)[0], 0.53, 0.002);
}

#[test]
fn pause_all_spares_later_sounds() {
    let audio = Audio::offline(RATE);
    audio.play(&constant(0.5));
    audio.pause_all();
    audio.play(&constant(0.25));
    assert_eq!(after_ramp(&audio), [0.25; 2]);
    audio.resume_all();
    assert_eq!(after_ramp(&audio), [0.75; 2]);
}

#[test]
fn fades_are_straight_and_take_their_time() {
    let audio = Audio::offline(RATE);
    let voice = audio.play_with(&constant(1.0), LOOP.fade_in(millis(1000)));
    let expect = |quarters: [f32; 4]| {
        let samples = render_left(&audio, SECOND);
        for (quarter, level) in samples.chunks(SECOND / 4).zip(quarters) {
            assert_near(quarter[0], level, 0.002);
        }
    };
    expect([0.0, 0.25, 0.5, 0.75]);
    voice.fade_to(0.2, millis(500));
    expect([1.0, 0.6, 0.2, 0.2]);
    voice.fade_out(millis(500));
    assert!(voice.is_playing());
    expect([0.2, 0.1, 0.0, 0.0]);
    assert_eq!(voice.status(), Status::Stopped);
}

#[test]
fn a_fade_asked_for_on_every_tick_still_ends_on_time() {
    let audio = Audio::offline(RATE);
    let (leaving, ducking) =
        (audio.play_with(&constant(0.5), LOOP), audio.play_with(&constant(0.5), LOOP));
    for _ in 0..31 {
        leaving.fade_out(millis(500));
        ducking.fade_to(0.5, millis(500));
        render(&audio, SECOND / 60);
    }
    assert_eq!(leaving.status(), Status::Stopped);
    assert_eq!(render(&audio, 1), [[0.25; 2]]);
}

#[test]
fn a_pause_holds_a_fade_and_a_paused_voice_fades_out_at_once() {
    let audio = Audio::offline(RATE);
    let voice = audio.play_with(&constant(1.0), LOOP);
    voice.fade_out(millis(1000));
    render(&audio, SECOND / 2);
    voice.pause();
    render(&audio, SECOND);
    voice.resume();
    assert_near(after_ramp(&audio)[0], 0.47, 0.005);
    voice.pause();
    voice.fade_out(millis(1000));
    assert_eq!(voice.status(), Status::Stopped);
}

#[test]
fn effects_and_music_have_separate_volumes() {
    let audio = Audio::offline(RATE);
    audio.play_with(&constant(1.0), LOOP.pan(-1.0));
    audio.play_with(&constant(1.0), LOOP.pan(1.0).music(true));
    audio.set_effects_volume(0.5);
    audio.set_music_volume(0.25);
    audio.set_music_volume(f32::NAN);
    assert_eq!(after_ramp(&audio), [0.5, 0.25]);
    assert_eq!((audio.effects_volume(), audio.music_volume()), (0.5, 0.25));
    audio.stop_effects();
    assert_eq!(after_ramp(&audio), [0.0, 0.25]);
}

#[test]
fn all_256_voices_are_heard() {
    let (audio, sound) = (Audio::offline(RATE), constant(1.0 / 512.0));
    (0..Audio::MAX_VOICES).for_each(|_| drop(audio.play(&sound)));
    assert_eq!((render(&audio, 1)[0], audio.voice_count()), ([0.5; 2], 256));
}

#[test]
fn one_voice_too_many_displaces_the_oldest_one_shot_without_a_click() {
    let (audio, silence) = (Audio::offline(RATE), constant(0.0));
    let soundtrack = audio.play_with(&silence, PlayOptions::new().music(true));
    let engine = audio.play_with(&silence, LOOP);
    let oldest = audio.play(&constant(1.0));
    let others: Vec<_> = (3..Audio::MAX_VOICES).map(|_| audio.play(&silence)).collect();
    let mut samples = render_left(&audio, 10);

    let newest = audio.play(&silence);
    samples.extend(render_left(&audio, RAMP_FRAMES));
    assert!(largest_step(&samples) < 0.0025 && samples.last() == Some(&0.0));
    assert!(!oldest.is_playing() && newest.is_playing() && others.iter().all(Voice::is_playing));

    (2..Audio::MAX_VOICES).for_each(|_| drop(audio.play_with(&silence, LOOP)));
    assert!(engine.is_playing());
    audio.play(&silence);
    assert!(!engine.is_playing() && soundtrack.is_playing());
}

#[test]
fn a_flood_of_commands_loses_no_stop() {
    let (audio, sound) = (Audio::offline(RATE), constant(0.5));
    let engine = audio.play_with(&sound, LOOP);
    render(&audio, 10);
    for _ in 0..20_000 {
        audio.play(&sound).set_pitch(1.5);
        engine.set_pan(0.1);
    }
    audio.stop_all();
    assert_eq!((after_ramp(&audio), audio.voice_count()), ([0.0; 2], 0));
}

#[test]
fn voices_and_music_end_by_the_clock_when_silent() {
    let audio = Audio::silent();
    let short = mono(1000, &[0.5; 30]);
    let (looped, paused) = (audio.play_with(&short, LOOP), audio.play(&constant(0.5)));
    paused.pause();
    let (once, fading) = (audio.play(&short), audio.play_with(&short, LOOP));
    fading.fade_out(millis(40));
    audio.play_music(&midi::Track::new().on(60).wait(50).music());
    wait_until("them to end", || {
        !once.is_playing() && !fading.is_playing() && audio.music_status() == Status::Stopped
    });
    assert_eq!((looped.status(), paused.status()), (Status::Playing, Status::Paused));
    assert_eq!((render(&audio, 1)[0], audio.has_device()), ([0.0; 2], false));
}
