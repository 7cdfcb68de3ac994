#![no_main]

use t3d_sound::{Audio, PlayOptions, Sound};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(sound) = Sound::from_bytes(bytes) {
        let audio = Audio::offline(2000);
        audio.play_with(&sound, PlayOptions::new().looping(true).loop_points(sound.loop_points()));
        let mut frames = [[0.0; 2]; 50];
        audio.render(&mut frames);
        assert!(frames.as_flattened().iter().all(|sample| sample.abs() <= 1.0));
    }
});
