#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if bytes.get(8..12) == Some(b"WAVE") {
        t3d_fuzz::sound::play_sound(bytes);
    }
});
