#![no_main]

use t3d_fuzz::sound::{allow_caught_panics_in_dependencies, play};
use t3d_sound::{Music, SoundFont};

const ONE_NOTE: &[u8] = b"MThd\0\0\0\x06\0\0\0\x01\0\x20MTrk\0\0\0\x08\0\x90\x3c\x7f\x40\xff\x2f\0";

libfuzzer_sys::fuzz_target!(init: allow_caught_panics_in_dependencies(), |bytes: &[u8]| {
    if let Ok(font) = SoundFont::from_bytes(bytes) {
        play(&Music::from_bytes(ONE_NOTE).unwrap().with_soundfont(&font));
    }
});
