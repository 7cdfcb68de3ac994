#![no_main]

mod image;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if bytes.starts_with(b"GIF") || bytes.starts_with(b"\x89PNG") {
        image::exercise(bytes);
    }
});
