use t3d_sound::{Audio, Music, MusicOptions, PlayOptions, Sound};

/// Loads the file as a sound and, if that works, plays it.
pub fn play_sound(bytes: &[u8]) {
    if let Ok(sound) = Sound::from_bytes(bytes) {
        let options = PlayOptions::new().looping(true).loop_points(sound.loop_points());
        render(|audio| drop(audio.play_with(&sound, options)));
    }
}

/// Loads the file as music and, if that works, plays it.
pub fn play_music(bytes: &[u8]) {
    if let Ok(music) = Music::from_bytes(bytes) {
        play(&music);
    }
}

pub fn play(music: &Music) {
    render(|audio| audio.play_music_with(music, MusicOptions::new().looping(true)));
}

/// Lets the library catch a panic in another crate, which it turns into an error. The fuzzer would
/// otherwise stop there. A panic in the library's own code still stops it.
pub fn allow_caught_panics_in_dependencies() {
    let abort = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        if panic.location().is_none_or(|place| place.file().contains("t3d-sound")) {
            abort(panic);
        }
    }));
}

fn render(start: impl FnOnce(&Audio)) {
    let audio = Audio::offline(2000);
    start(&audio);
    let mut frames = [[0.0; 2]; 20];
    audio.render(&mut frames);
    assert!(frames.as_flattened().iter().all(|sample| sample.abs() <= 1.0));
}
