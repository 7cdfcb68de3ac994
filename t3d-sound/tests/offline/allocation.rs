//! `Audio::render` runs exactly what the device's callback runs.

use allocation_counter::measure;
use t3d_sound::{Audio, MusicOptions, Sound};

use crate::*;

#[track_caller]
pub(crate) fn assert_heap_untouched(work: impl FnOnce()) {
    let counts = measure(work);
    assert_eq!((counts.count_total, counts.count_current), (0, 0), "allocations, and less frees");
}

#[test]
fn the_callback_neither_allocates_nor_frees() {
    let audio = Audio::offline(RATE);
    let mut frames = vec![[0.0; 2]; 4800];
    for round in 0..12 {
        // The mixer holds the only reference to each of these when it finishes with it.
        for length in 0..300 {
            let sound = Sound::from_samples(22_050, 2, &noise(2 * length)).unwrap();
            audio.play_with(&sound, LOOP.looping(length % 2 == 0).pitch(1.0 + round as f32));
        }
        if round % 6 == 0 {
            audio.play_music_with(&midi::band(), MusicOptions::new().looping(round == 0));
        }
        assert_heap_untouched(|| audio.render(&mut frames));
    }
    audio.stop_effects();
    assert_heap_untouched(|| (0..20).for_each(|_| audio.render(&mut frames)));
    assert_eq!(audio.music_status(), t3d_sound::Status::Stopped);
}

#[test]
fn a_steady_frame_does_not_allocate() {
    let sound = sine(22_050, 440.0);
    for audio in [Audio::offline(RATE), Audio::silent()] {
        let engine = audio.play_with(&sound, LOOP);
        audio.play_music_with(&midi::band(), MusicOptions::new().looping(true));
        assert_heap_untouched(|| {
            for tick in 0..600 {
                engine.set_pitch(1.0 + tick as f32 / 600.0);
                audio.play(&sound).stop();
                audio.play(&sound).set_pan(0.5);
                audio.set_music_volume(tick as f32 / 600.0);
                assert!(engine.is_playing());
                audio.render(&mut [[0.0; 2]; 100]);
            }
        });
    }
}
