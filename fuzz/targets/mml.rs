#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // The other formats all have zeros in their headers.
    if !bytes.contains(&0) {
        t3d_fuzz::sound::play_music(bytes);
    }
});
