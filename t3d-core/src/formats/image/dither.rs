//! Reduces pixels to the colors that a palette, or 16 bits, can show.

use super::content::{brightness, is_clear};

/// How to show colors that fall between the available ones. An image that has none is left as it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Dither {
    /// Each pixel takes its nearest color. Best for pixel art.
    #[default]
    None,
    /// A regular 4x4 pattern. It holds still from frame to frame and joins up across tiles.
    Ordered,
    /// Floyd-Steinberg error diffusion. Best for photographs and gradients.
    Diffusion,
}

const BAYER: [[usize; 4]; 4] = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];

/// Enough to mix any gray from black and white. More would only smear colors that no mix can show.
const MAX_DRIFT: i32 = 128;

/// What a color's errors add up to, a channel at a time.
type Drift = [i32; 3];

impl Dither {
    /// Reduces rows of `width` pixels; transparent ones become `clear`. For any color, `nearest`
    /// gives a value and the color that it shows.
    pub(super) fn reduce<T: Copy>(
        self,
        pixels: &[[u8; 4]],
        width: usize,
        clear: T,
        mut nearest: impl FnMut([u8; 3]) -> (T, [u8; 3]),
    ) -> Vec<T> {
        let mut output = vec![clear; pixels.len()];
        match self {
            Self::None => {
                let mut cache = ColorCache::new(pixels.len(), clear);
                for (&pixel @ [r, g, b, _], value) in pixels.iter().zip(&mut output) {
                    if !is_clear(pixel) {
                        *value = *cache.get([r, g, b], |color| nearest(color).0);
                    }
                }
            }
            Self::Ordered => {
                let mut cache = ColorCache::new(pixels.len(), [clear; 16]);
                for (y, (row, output)) in
                    pixels.chunks(width).zip(output.chunks_mut(width)).enumerate()
                {
                    for (x, (&pixel @ [r, g, b, _], value)) in row.iter().zip(output).enumerate() {
                        if !is_clear(pixel) {
                            let mixture =
                                cache.get([r, g, b], |color| mixture(color, &mut nearest));
                            *value = mixture[BAYER[y % 4][x % 4]];
                        }
                    }
                }
            }
            Self::Diffusion => diffuse(pixels, width, &mut output, nearest),
        }
        output
    }
}

/// A direct-mapped cache of a result for each color. Neighboring pixels repeat few colors.
struct ColorCache<T> {
    /// A power of two of them, each with its color as `0xRRGGBB`.
    slots: Vec<(u32, T)>,
}

impl<T: Copy> ColorCache<T> {
    const MAX_SLOTS: usize = 1 << 16;

    fn new(pixel_count: usize, filler: T) -> Self {
        let count = pixel_count.min(Self::MAX_SLOTS).next_power_of_two();
        Self { slots: vec![(u32::MAX, filler); count] }
    }

    #[inline]
    fn get(&mut self, color @ [r, g, b]: [u8; 3], compute: impl FnOnce([u8; 3]) -> T) -> &T {
        let key = u32::from_be_bytes([0, r, g, b]);
        let place = (key.wrapping_mul(0x9E37_79B1) >> 16) as usize & (self.slots.len() - 1);
        let slot = &mut self.slots[place];
        if slot.0 != key {
            *slot = (key, compute(color));
        }
        &slot.1
    }
}

#[inline]
fn shifted(color: [u8; 3], drift: Drift) -> [u8; 3] {
    let level = |c: usize| (i32::from(color[c]) + drift[c]).clamp(0, 255) as u8;
    [level(0), level(1), level(2)]
}

/// `drift` after showing `shown` where `wanted` belongs.
#[inline]
fn drifted(drift: Drift, wanted: [u8; 3], shown: [u8; 3]) -> Drift {
    let error = |c: usize| drift[c] + i32::from(wanted[c]) - i32::from(shown[c]);
    [error(0), error(1), error(2)]
}

/// Sixteen values, darkest first, that average to `color`: each makes up for those before it.
fn mixture<T: Copy>(color: [u8; 3], mut nearest: impl FnMut([u8; 3]) -> (T, [u8; 3])) -> [T; 16] {
    let mut drift = [0; 3];
    // Each pick's brightness, above its number, which keeps equally bright picks in order.
    let mut keys = [0; 16];
    let picks: [T; 16] = std::array::from_fn(|number| {
        let (value, shown) = nearest(shifted(color, drift));
        drift = drifted(drift, color, shown);
        keys[number] = (brightness(shown) << 4) as u16 | number as u16;
        value
    });
    // Counting the lower keys takes no branches, which for so few beats a sort.
    let mut sorted = picks;
    for (pick, key) in picks.into_iter().zip(keys) {
        let rank: u16 = keys.iter().map(|&other| u16::from(other < key)).sum();
        sorted[usize::from(rank)] = pick;
    }
    sorted
}

fn diffuse<T>(
    pixels: &[[u8; 4]],
    width: usize,
    output: &mut [T],
    mut nearest: impl FnMut([u8; 3]) -> (T, [u8; 3]),
) {
    // The error of each pixel in the row above and in this one, with a spare place at each end.
    let mut above: Vec<Drift> = vec![[0; 3]; width + 2];
    let mut errors = above.clone();
    for (y, (pixels, output)) in pixels.chunks(width).zip(output.chunks_mut(width)).enumerate() {
        // Rows alternate direction, or the errors would streak one way.
        let rightward = y % 2 == 0;
        let mut error = [0; 3];
        for step in 0..width {
            let x = if rightward { step } else { width - 1 - step };
            let (behind, ahead) = if rightward { (x, x + 2) } else { (x + 2, x) };
            let pixel @ [r, g, b, _] = pixels[x];
            if is_clear(pixel) {
                error = [0; 3];
            } else {
                // Floyd and Steinberg's weights, in sixteenths. The row above ran the other way.
                let gather = |c: usize| {
                    let sum =
                        7 * error[c] + 3 * above[behind][c] + 5 * above[x + 1][c] + above[ahead][c];
                    ((sum + 8) >> 4).clamp(-MAX_DRIFT, MAX_DRIFT)
                };
                let drift = [gather(0), gather(1), gather(2)];
                let (value, shown) = nearest(shifted([r, g, b], drift));
                output[x] = value;
                error = drifted(drift, [r, g, b], shown);
            }
            errors[x + 1] = error;
        }
        std::mem::swap(&mut above, &mut errors);
    }
}
