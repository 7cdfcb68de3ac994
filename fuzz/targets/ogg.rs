#![no_main]

use t3d_fuzz::sound::{allow_caught_panics_in_dependencies, play_music, play_sound};

libfuzzer_sys::fuzz_target!(init: allow_caught_panics_in_dependencies(), |bytes: &[u8]| {
    let mut bytes = bytes.to_vec();
    let mut rest = &mut bytes[..];
    while let Some(page) = page_length(rest).and_then(|length| rest.split_off_mut(..length)) {
        page[22..26].fill(0);
        let sum = checksum(page);
        page[22..26].copy_from_slice(&sum.to_le_bytes());
    }
    if bytes.len() % 2 == 0 { play_sound(&bytes) } else { play_music(&bytes) }
});

fn page_length(bytes: &[u8]) -> Option<usize> {
    let lengths = bytes.get(27..)?.get(..bytes[26].into())?;
    Some(27 + lengths.len() + lengths.iter().map(|&length| usize::from(length)).sum::<usize>())
}

/// With right checksums, damage gets as far as the decoder.
fn checksum(page: &[u8]) -> u32 {
    let mut sum = 0_u32;
    for &byte in page {
        sum ^= u32::from(byte) << 24;
        for _ in 0..8 {
            sum = (sum << 1) ^ ((sum >> 31) * 0x04c1_1db7);
        }
    }
    sum
}
