#![no_main]

mod image;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if bytes.starts_with(b"BM") || bytes.starts_with(&[0x0A]) {
        image::exercise(bytes);
    }
});
