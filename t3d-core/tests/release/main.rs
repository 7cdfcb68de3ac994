//! Checksums of what the first release, commit 6c69555, computes and draws for seeded calls.
//!
//! Recordings replay only while these hold. `checksums.txt` was recorded by running this folder in
//! that commit, so it uses only that commit's API. Never record it from a later one. To add a check,
//! copy this folder into a checkout of that commit: each failure there prints the line to record.

mod blits;
mod colors;
mod maps;
mod random;
mod rules;
mod shapes;
mod text;

use random::{Depth, screen};
use t3d_core::{Checksum, Rng, Surface};

const RECORDED: &str = include_str!("checksums.txt");

/// Compares the checksum of `rounds` seeded calls of `run` with the recorded one.
#[track_caller]
fn check(name: &str, rounds: u32, mut run: impl FnMut(&mut Rng, &mut Checksum)) {
    let mut sum = Checksum::new();
    let mut rng = Rng::new(Checksum::new().write_bytes(name.as_bytes()).value());
    for _ in 0..rounds {
        run(&mut rng, &mut sum);
    }
    let line = format!("{name} {:016x}", sum.value());
    assert!(RECORDED.lines().any(|recorded| recorded == line), "not the release's result: {line}");
}

/// Checks the pixels after each of many calls of `draw`, on screens of many sizes, clips and cameras.
#[track_caller]
fn check_drawing<P: Depth>(name: &str, mut draw: impl FnMut(&mut Rng, &mut Surface<P>)) {
    check(&format!("{name}/{}", P::BITS), 60, |rng, sum| {
        let mut screen = screen(rng);
        for _ in 0..8 {
            draw(rng, &mut screen);
            sum.write_u64(digest(&screen));
        }
        write_debug(sum, (screen.clip(), screen.camera()));
    });
}

/// Faster than a [`Checksum`], which takes a byte at a time.
fn digest<P: Depth>(surface: &Surface<P>) -> u64 {
    surface.pixels().chunks(4).fold(0, |hash: u64, pixels| {
        let word = pixels.iter().fold(0, |word, pixel| word << 16 | u64::from(pixel.to_bits()));
        (hash.rotate_left(23) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15)
    })
}

/// For tuples and options of numbers, whose `Debug` form is exact.
fn write_debug(sum: &mut Checksum, value: impl std::fmt::Debug) {
    sum.write_bytes(format!("{value:?}").as_bytes());
}

/// Declares a test of a generic function for each depth.
macro_rules! at_both_depths {
    ($($name:ident),* $(,)?) => {$(
        mod $name {
            #[test]
            fn in_8_bits() {
                crate::check_drawing::<u8>(stringify!($name), super::$name);
            }

            #[test]
            fn in_16_bits() {
                crate::check_drawing::<t3d_core::Rgb565>(stringify!($name), super::$name);
            }
        }
    )*};
}
use at_both_depths;
