#![no_main]

use t3d_core::{Font, FontOptions, Surface, TextOptions};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let size = [8, 16, 40][bytes.len() % 3];
    if let Ok(font) = Font::from_bytes_with(bytes, FontOptions::new().size(size).kerning(true)) {
        let (text, options) = ("AVTo\tj, é 中あ一十", TextOptions::new().font(&font).wrap(60));
        assert!(options.measure(text).0 >= 0);
        Surface::new((64, 64)).text_with(text, (1, 1), 1, options.outline(2));
    }
});
