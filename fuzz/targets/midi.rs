#![no_main]

use t3d_sound::{Audio, Music, MusicOptions};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(music) = Music::from_bytes(bytes) {
        let audio = Audio::offline(2000);
        audio.play_music_with(&music, MusicOptions::new().looping(true));
        let mut frames = [[0.0; 2]; 50];
        audio.render(&mut frames);
        assert!(frames.as_flattened().iter().all(|sample| sample.abs() <= 1.0));
    }
});
