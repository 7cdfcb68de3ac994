#![no_main]

mod tiled;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if bytes.starts_with(b"{") {
        tiled::exercise(bytes);
    }
});
