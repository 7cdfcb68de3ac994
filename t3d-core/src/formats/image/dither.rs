//! Reduces pixels to the colors that a palette, or 16 bits, can show.

use super::is_clear;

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
        nearest: impl Fn([u8; 3]) -> (T, [u8; 3]),
    ) -> Vec<T> {
        let mut output = vec![clear; pixels.len()];
        let opaque =
            pixels.iter().zip(&mut output).enumerate().filter(|(_, (pixel, _))| !is_clear(**pixel));
        match self {
            Self::None => {
                let mut nearest = remember_last(|color| nearest(color).0);
                opaque.for_each(|(_, (&[r, g, b, _], value))| *value = nearest([r, g, b]));
            }
            Self::Ordered => {
                let mut mixture = remember_last(|color| mixture(color, &nearest));
                for (n, (&[r, g, b, _], value)) in opaque {
                    *value = mixture([r, g, b])[BAYER[n / width % 4][n % width % 4]];
                }
            }
            Self::Diffusion => diffuse(pixels, width, &mut output, nearest),
        }
        output
    }
}

/// Art is mostly runs of one color.
fn remember_last<T: Copy>(compute: impl Fn([u8; 3]) -> T) -> impl FnMut([u8; 3]) -> T {
    let mut last = None;
    move |color| match last {
        Some((known, value)) if known == color => value,
        _ => last.insert((color, compute(color))).1,
    }
}

fn shifted(color: [u8; 3], drift: Drift) -> [u8; 3] {
    [0, 1, 2].map(|c| (i32::from(color[c]) + drift[c]).clamp(0, 255) as u8)
}

fn difference(wanted: [u8; 3], shown: [u8; 3]) -> Drift {
    [0, 1, 2].map(|c| i32::from(wanted[c]) - i32::from(shown[c]))
}

/// Sixteen values, darkest first, that average to `color`: each makes up for those before it.
fn mixture<T: Copy>(color: [u8; 3], nearest: impl Fn([u8; 3]) -> (T, [u8; 3])) -> [T; 16] {
    let mut drift = [0; 3];
    let mut picks: [_; 16] = std::array::from_fn(|_| {
        let pick = nearest(shifted(color, drift));
        let error = difference(color, pick.1);
        (0..3).for_each(|c| drift[c] += error[c]);
        pick
    });
    picks.sort_by_key(|&(_, shown)| super::brightness(shown));
    picks.map(|(value, _)| value)
}

fn diffuse<T>(
    pixels: &[[u8; 4]],
    width: usize,
    output: &mut [T],
    nearest: impl Fn([u8; 3]) -> (T, [u8; 3]),
) {
    // In sixteenths, with a spare place at each end.
    let mut this_row = vec![[0; 3]; width + 2];
    let mut next_row = this_row.clone();
    for (y, (pixels, output)) in pixels.chunks(width).zip(output.chunks_mut(width)).enumerate() {
        for step in 0..width {
            // Rows alternate direction, or the errors would streak one way.
            let x = if y % 2 == 0 { step } else { width - 1 - step };
            let (behind, ahead) = if y % 2 == 0 { (x, x + 2) } else { (x + 2, x) };
            if is_clear(pixels[x]) {
                continue;
            }
            let [r, g, b, _] = pixels[x];
            let drift =
                this_row[x + 1].map(|sum: i32| ((sum + 8) >> 4).clamp(-MAX_DRIFT, MAX_DRIFT));
            let (value, shown) = nearest(shifted([r, g, b], drift));
            output[x] = value;
            for (c, own_error) in difference([r, g, b], shown).into_iter().enumerate() {
                let error = own_error + drift[c];
                this_row[ahead][c] += 7 * error;
                next_row[behind][c] += 3 * error;
                next_row[x + 1][c] += 5 * error;
                next_row[ahead][c] += error;
            }
        }
        std::mem::swap(&mut this_row, &mut next_row);
        next_row.fill([0; 3]);
    }
}
