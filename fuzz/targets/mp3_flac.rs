#![no_main]

use t3d_fuzz::sound::{allow_caught_panics_in_dependencies, play_music, play_sound};

libfuzzer_sys::fuzz_target!(init: allow_caught_panics_in_dependencies(), |bytes: &[u8]| {
    play_sound(bytes);
    play_music(bytes);
});
