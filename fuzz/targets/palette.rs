#![no_main]

use t3d_core::PaletteFile;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(file) = PaletteFile::from_bytes(bytes) {
        assert!(file.palette().colors().starts_with(file.colors()));
    }
});
