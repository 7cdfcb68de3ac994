//! Damaged fonts give an error or a font that draws. `T3D_FUZZ_ROUNDS` sets a longer run.

use t3d_core::{Font, FontOptions, Rng, Surface, TextOptions};

use crate::{bdf, kerning, truetype};

const SPLICES: [&[u8]; 10] = [
    b"-",
    b"\n",
    b" 0",
    b"1024",
    b"2147483647",
    b"-2147483648",
    b"ENDCHAR\n",
    b"BITMAP\n",
    b"\x7F\xFF",
    b"\x80\0",
];

fn mutate(bytes: &mut Vec<u8>, rng: &mut Rng) {
    let at = rng.range(0..bytes.len());
    let end = (at + rng.range(0..12usize)).min(bytes.len() - 1);
    let splice = SPLICES[rng.range(0..SPLICES.len())];
    match rng.range(0..6) {
        0 => bytes[at] = rng.range(0..=255),
        1 => bytes[at] = rng.range(b'0'..=b'9'),
        2 => bytes[at] ^= 1u8 << rng.range(0..8u8),
        3 => bytes[at..].iter_mut().zip(splice).for_each(|(byte, new)| *byte = *new),
        4 => drop(bytes.splice(at..=at, splice.iter().copied())),
        _ => drop(bytes.drain(at..end)),
    }
}

#[test]
fn no_mutation_panics() {
    let rounds = std::env::var("T3D_FUZZ_ROUNDS").map_or(3000, |rounds| rounds.parse().unwrap());
    let mut surface = Surface::new((32, 32));
    for original in [bdf::TINY.into(), kerning::both_tables()] {
        let mut loaded = 0;
        for seed in 0..rounds {
            let (mut bytes, mut rng) = (Vec::clone(&original), Rng::new(seed));
            for _ in 0..rng.range(1..5) {
                mutate(&mut bytes, &mut rng);
            }
            if let Ok(font) = Font::from_bytes_with(&bytes, FontOptions::new().kerning(true)) {
                let options = TextOptions::new().font(&font).wrap(20).outline(2);
                surface.text_with("中 j\t?一十", (1, 1), 1, options);
                loaded += 1;
            }
        }
        assert!(loaded > rounds / 20, "only {loaded} got as far as drawing");
    }
}

#[test]
fn every_truncation_is_an_error() {
    for bytes in [bdf::TINY.trim_end().into(), truetype::tiny()] {
        for length in 0..Vec::len(&bytes) {
            assert!(Font::from_bytes(&bytes[..length]).is_err(), "{length} bytes");
        }
    }
}
