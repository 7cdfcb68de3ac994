//! Moving pictures to and from the C libraries' memory.

use t3d_benches::Output;
use t3d_core::{Pixel, Rgb, Rgb565, Surface};

pub(crate) trait Stored: Pixel {
    fn value(self) -> u32;
}

impl Stored for u8 {
    fn value(self) -> u32 {
        self.into()
    }
}

impl Stored for Rgb565 {
    fn value(self) -> u32 {
        self.0.into()
    }
}

/// Copies `surface` to little-endian rows that are `pitch` bytes apart.
pub(crate) fn write_pixels<P: Stored>(surface: &Surface<P>, memory: &mut [u8], pitch: usize) {
    for (row, y) in memory.chunks_mut(pitch).zip(0..) {
        for (bytes, pixel) in row.chunks_mut(size_of::<P>()).zip(surface.row(y)) {
            bytes.copy_from_slice(&pixel.value().to_le_bytes()[..size_of::<P>()]);
        }
    }
}

/// The picture in rows with no gap between them. The unused top byte of a 32-bit pixel is dropped.
pub(crate) fn read_pixels(memory: &[u8], bytes_per_pixel: usize) -> Output {
    let value = |bytes: &[u8]| {
        bytes.iter().take(3).rev().fold(0, |value, &byte| value << 8 | u32::from(byte))
    };
    Output::Pixels(memory.chunks(bytes_per_pixel).map(value).collect())
}

pub(crate) fn mirrored_if<P: Pixel>(surface: &Surface<P>, mirror: bool) -> Surface<P> {
    let mut copy = surface.clone();
    if mirror {
        copy.flip_x();
    }
    copy
}

/// The picture as little-endian `0xAARRGGBB`, which is how both peers take per-pixel alpha.
pub(crate) fn with_alpha(picture: &Surface<Rgb565>, alpha: &Surface) -> Vec<u8> {
    let pixels = picture.pixels().iter().map(|&pixel| Rgb::from(pixel)).zip(alpha.pixels());
    pixels.flat_map(|(color, &alpha)| [color.b, color.g, color.r, alpha]).collect()
}
