#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if bytes.starts_with(b"MThd") || bytes.get(8..12) == Some(b"RMID") {
        t3d_fuzz::sound::play_music(bytes);
    }
});
