//! Mixing palette indices by any amount.

use std::fmt;
use std::hint::{black_box, select_unpredictable};
use std::sync::Arc;

use super::Palette;
use crate::value::color::Rgb565;

/// Lets an 8-bit screen show a sprite's [alpha](crate::Sprite::with_alpha) smoothly, by mixing
/// colors and taking the nearest in the palette.
///
/// Use it with [`BlitOptions::alpha_table`](crate::BlitOptions::alpha_table). It holds 65 KB and
/// takes some milliseconds to build, so build it once; clones share it.
///
/// ```
/// use t3d_core::{AlphaTable, Palette};
///
/// let grays = Palette::from_colors([(0, 0, 0), (128, 128, 128), (255, 255, 255)]);
/// assert_eq!(AlphaTable::new(&grays).mix(2, 0, 120), 1);
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct AlphaTable(Arc<Tables>);

#[derive(PartialEq, Eq)]
struct Tables {
    /// Each entry as `0x00RRGGBB`.
    colors: [u32; 256],
    /// The nearest index to each 5-6-5 color.
    nearest: [u8; 1 << 16],
}

impl AlphaTable {
    /// The table for `palette`.
    pub fn new(palette: &Palette) -> Self {
        let nearest = std::array::from_fn(|color| palette.nearest(Rgb565(color as u16)));
        Self(Arc::new(Tables { colors: palette.colors().map(|color| color.to_hex()), nearest }))
    }

    /// The result of drawing `source` over `beneath` with an `alpha` from 0 (unseen) to 255 (solid).
    ///
    /// A mix that does not differ from either color in 16 bits keeps that color's index.
    #[inline]
    pub fn mix(&self, source: u8, beneath: u8, alpha: u8) -> u8 {
        let [over, under] = [source, beneath].map(|index| self.0.colors[usize::from(index)]);
        let mixed = top_bits(between(over, under, alpha));
        if alpha < u8::MAX && mixed == top_bits(under) {
            beneath
        } else if mixed == top_bits(over) {
            source
        } else {
            self.0.nearest[mixed as usize]
        }
    }

    /// [`mix`](Self::mix) for a vector's lanes. The lookups have loops of their own, so that the
    /// compiler vectorizes the rest.
    #[inline(always)]
    pub(crate) fn mix_lanes<const N: usize>(
        &self,
        source: &[u8; N],
        beneath: &[u8; N],
        alpha: &[u8; N],
    ) -> [u8; N] {
        let Tables { colors, nearest } = &*self.0;
        let (mut over, mut under) = ([0; N], [0; N]);
        for lane in 0..N {
            over[lane] = colors[usize::from(source[lane])];
            under[lane] = colors[usize::from(beneath[lane])];
        }
        let (over, under) = black_box((&over, &under));
        let (mut mixed, mut is_under, mut is_over) = ([0; N], [false; N], [false; N]);
        for lane in 0..N {
            let color = top_bits(between(over[lane], under[lane], alpha[lane]));
            mixed[lane] = color as u16;
            is_under[lane] = (alpha[lane] < u8::MAX) & (color == top_bits(under[lane]));
            is_over[lane] = color == top_bits(over[lane]);
        }
        let (mixed, mut indices) = (black_box(&mixed), [0; N]);
        for lane in 0..N {
            indices[lane] = nearest[usize::from(mixed[lane])];
        }
        for lane in 0..N {
            let index = select_unpredictable(is_over[lane], source[lane], indices[lane]);
            indices[lane] = select_unpredictable(is_under[lane], beneath[lane], index);
        }
        indices
    }
}

/// Red and blue are far enough apart that one product scales both.
#[inline(always)]
fn between(over: u32, under: u32, alpha: u8) -> u32 {
    let weight = u32::from(alpha) + u32::from(alpha >> 7);
    let part = |mask: u32| ((over & mask) * weight + (under & mask) * (256 - weight)) >> 8 & mask;
    part(0xff00ff) | part(0x00ff00)
}

/// The color in 5-6-5.
#[inline(always)]
fn top_bits(color: u32) -> u32 {
    (color >> 8 & 0xf800) | (color >> 5 & 0x07e0) | (color >> 3 & 0x001f)
}

impl fmt::Debug for AlphaTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("AlphaTable").finish_non_exhaustive()
    }
}
