//! Mixing palette indices by any amount.

use std::fmt;
use std::sync::Arc;

use super::Palette;
use crate::value::color::{Rgb, Rgb565};

/// Lets an 8-bit screen show a sprite's [alpha](crate::Sprite::with_alpha) smoothly, by mixing
/// colors and taking the nearest in the palette.
///
/// Use it with [`BlitOptions::alpha_table`](crate::BlitOptions::alpha_table). It holds 66 KB and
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
    /// Each entry's red, green and blue, 16 bits apart, so that one product scales all three.
    spread: [u64; 256],
    /// The nearest index to each 5-6-5 color.
    nearest: [u8; 1 << 16],
}

impl AlphaTable {
    /// The table for `palette`.
    pub fn new(palette: &Palette) -> Self {
        let spread =
            |color: Rgb| u64::from(color.r) << 32 | u64::from(color.g) << 16 | u64::from(color.b);
        let nearest = std::array::from_fn(|color| palette.nearest(Rgb565(color as u16)));
        Self(Arc::new(Tables { spread: palette.colors().map(spread), nearest }))
    }

    /// The result of drawing `source` over `beneath` with an `alpha` from 0 (unseen) to 255 (solid).
    ///
    /// A mix that does not differ from either color in 16 bits keeps that color's index.
    #[inline]
    pub fn mix(&self, source: u8, beneath: u8, alpha: u8) -> u8 {
        let [over, under] = [source, beneath].map(|index| self.0.spread[usize::from(index)]);
        let weight = u64::from(alpha) + u64::from(alpha >> 7);
        let mixed = top_bits((over * weight + under * (256 - weight)) >> 8);
        if alpha < u8::MAX && mixed == top_bits(under) {
            beneath
        } else if mixed == top_bits(over) {
            source
        } else {
            self.0.nearest[usize::from(mixed)]
        }
    }
}

#[inline]
fn top_bits(spread: u64) -> u16 {
    Rgb565::new((spread >> 32) as u8, (spread >> 16) as u8, spread as u8).0
}

impl fmt::Debug for AlphaTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("AlphaTable").finish_non_exhaustive()
    }
}
