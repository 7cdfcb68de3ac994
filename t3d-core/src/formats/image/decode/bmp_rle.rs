//! The run-length coding of 4-bit and 8-bit BMP files.

use super::{damaged, truncated};
use crate::value::error::Error;

/// One index a pixel, top row first. Pixels that the stream skips are 0.
pub(super) fn decode(
    mut data: &[u8],
    (width, height): (usize, usize),
    bits: usize,
    top_down: bool,
) -> Result<Vec<u8>, Error> {
    let mut take = |count: usize| data.split_off(..count).ok_or_else(|| truncated("BMP"));
    let index = |byte: u8, n: usize| match (bits, n % 2) {
        (8, _) => byte,
        (_, 0) => byte >> 4,
        _ => byte & 0xF,
    };

    let mut indices = vec![0; width * height];
    let (mut x, mut y) = (0, 0);
    // Stopping at the last pixel accepts files that leave out the end marker.
    while y < height && (x < width || y + 1 < height) {
        let row = if top_down { y } else { height - 1 - y };
        let rest = &mut indices[row * width..][x.min(width)..width];
        let code = take(2)?;
        match (usize::from(code[0]), code[1]) {
            (0, 0) => (x, y) = (0, y + 1),
            (0, 1) => break,
            (0, 2) => {
                let step = take(2)?;
                (x, y) = (x + usize::from(step[0]), y + usize::from(step[1]));
            }
            (0, count) => {
                let count = usize::from(count);
                let literal = take((count * bits).div_ceil(8).next_multiple_of(2))?;
                for (n, pixel) in rest.iter_mut().take(count).enumerate() {
                    *pixel = index(literal[n * bits / 8], n);
                }
                x += count;
            }
            (count, byte) => {
                for (n, pixel) in rest.iter_mut().take(count).enumerate() {
                    *pixel = index(byte, n);
                }
                x += count;
            }
        }
        // Writers may code a row's padding too, but no more.
        if x > width.next_multiple_of(32 / bits) {
            return Err(damaged("BMP", format!("a run passes the end of row {y}")));
        }
    }
    Ok(indices)
}
