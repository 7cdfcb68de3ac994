//! Lookup tables that recolor, shade and mix palette indices.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::{Index, IndexMut, RangeInclusive};
use std::sync::Arc;

use super::Palette;
use crate::value::color::Rgb;

/// A new index for each of the 256: team colors, shading, tints and hit flashes.
///
/// Use it with [`BlitOptions::remap`](crate::BlitOptions::remap),
/// [`BlitOptions::shade`](crate::BlitOptions::shade) or
/// [`Surface::remap_rect`](crate::Surface::remap_rect).
///
/// ```
/// use t3d_core::Remap;
///
/// let red_to_blue = Remap::new().with_range(32..=47, 144);
/// assert_eq!((red_to_blue[33], red_to_blue[48]), (145, 48));
/// ```
#[derive(Clone, Eq)]
pub struct Remap {
    table: [u8; 256],
    /// A bit for each block of sixteen entries that may change an index. Blits skip the rest.
    changed_blocks: u16,
}

impl Remap {
    /// The table that changes nothing.
    pub fn new() -> Self {
        Self::from_fn(|index| index)
    }

    /// The table of what `map` gives for each index.
    pub fn from_fn(mut map: impl FnMut(u8) -> u8) -> Self {
        std::array::from_fn(|index| map(index as u8)).into()
    }

    /// Each color at `brightness`: 0 is black, 1 unchanged and 2 white.
    pub fn shade(palette: &Palette, brightness: f32) -> Self {
        let toward = if brightness < 1.0 { Rgb::BLACK } else { Rgb::WHITE };
        Self::tint(palette, toward, (brightness - 1.0).abs())
    }

    /// Each color moved `amount` (0 to 1) of the way to `color`.
    pub fn tint(palette: &Palette, color: impl Into<Rgb>, amount: f32) -> Self {
        Self::between(&palette.faded(color, amount), palette)
    }

    /// For art made with the palette `from`, the nearest colors in `to`. An entry that is the same
    /// in both keeps its index.
    pub fn between(from: &Palette, to: &Palette) -> Self {
        Self::from_fn(
            |index| if from[index] == to[index] { index } else { to.nearest(from[index]) },
        )
    }

    /// Also sends `entries` to the run of indices that starts at `to`, stopping at 255.
    #[must_use]
    pub fn with_range(mut self, entries: RangeInclusive<u8>, to: u8) -> Self {
        for (entry, step) in entries.zip(0..=255) {
            self[entry] = to.saturating_add(step);
        }
        self
    }

    #[inline]
    pub(crate) fn table(&self) -> &[u8; 256] {
        &self.table
    }

    #[inline]
    pub(crate) fn changed_blocks(&self) -> u16 {
        self.changed_blocks
    }
}

impl Default for Remap {
    fn default() -> Self {
        Self::new()
    }
}

impl From<[u8; 256]> for Remap {
    fn from(table: [u8; 256]) -> Self {
        let changes = (0..=255).filter(|&index| table[usize::from(index)] != index);
        Self {
            table,
            changed_blocks: changes.fold(0, |blocks, index: u8| blocks | 1 << (index / 16)),
        }
    }
}

impl PartialEq for Remap {
    fn eq(&self, other: &Self) -> bool {
        self.table == other.table
    }
}

impl Hash for Remap {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.table.hash(state);
    }
}

impl fmt::Debug for Remap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Remap").field(&self.table).finish()
    }
}

impl Index<u8> for Remap {
    type Output = u8;

    #[inline]
    fn index(&self, index: u8) -> &u8 {
        &self.table[usize::from(index)]
    }
}

impl IndexMut<u8> for Remap {
    #[inline]
    fn index_mut(&mut self, index: u8) -> &mut u8 {
        self.changed_blocks |= 1 << (index / 16);
        &mut self.table[usize::from(index)]
    }
}

/// The index that results from drawing each index over each other: translucency in 8 bits.
///
/// Use it with [`BlitOptions::blend`](crate::BlitOptions::blend). It holds 64 KB and takes some
/// milliseconds to build, so build it once; clones share it.
#[derive(Clone, PartialEq, Eq)]
pub struct BlendTable(Arc<[u8; 1 << 16]>);

impl BlendTable {
    /// The table of what `mix(source, beneath)` gives for each pair of indices.
    pub fn from_fn(mut mix: impl FnMut(u8, u8) -> u8) -> Self {
        Self(Arc::new(std::array::from_fn(|pair| mix((pair >> 8) as u8, pair as u8))))
    }

    /// Glass and ghosts: the source at `opacity`, from 0 (unseen) to 1 (solid).
    pub fn translucent(palette: &Palette, opacity: f32) -> Self {
        Self::from_colors(palette, |source, beneath| beneath.lerp(source, opacity))
    }

    /// Fire and light: the two colors added.
    pub fn additive(palette: &Palette) -> Self {
        Self::from_colors(palette, |source, beneath| source.zip(beneath, u8::saturating_add))
    }

    /// Stains and light maps: the two colors multiplied.
    pub fn multiply(palette: &Palette) -> Self {
        Self::from_colors(palette, Rgb::multiply)
    }

    /// The result of drawing `source` over `beneath`.
    #[inline]
    pub fn mix(&self, source: u8, beneath: u8) -> u8 {
        self.0[usize::from(source) << 8 | usize::from(beneath)]
    }

    /// By the source in the high byte, and the index beneath in the low one.
    #[inline]
    pub(crate) fn table(&self) -> &[u8; 1 << 16] {
        &self.0
    }

    fn from_colors(palette: &Palette, mix: impl Fn(Rgb, Rgb) -> Rgb) -> Self {
        Self::from_fn(|source, beneath| {
            // An unchanged color keeps its index, which may be one that blinks or rotates.
            let color = mix(palette[source], palette[beneath]);
            [beneath, source]
                .into_iter()
                .find(|&index| palette[index] == color)
                .unwrap_or_else(|| palette.nearest(color))
        })
    }
}

impl fmt::Debug for BlendTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("BlendTable").finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn grays() -> Palette {
        Palette::from_colors((0..=255).map(|level| (level, level, level)))
    }

    #[test]
    fn shade_runs_from_black_through_unchanged_to_white() {
        let shaded =
            [0.0, 0.5, 1.0, 1.5, 2.0].map(|brightness| Remap::shade(&grays(), brightness)[55]);
        assert_eq!(shaded, [0, 28, 55, 155, 255]);
    }

    #[test]
    fn blend_tables_mix_the_colors_and_not_the_indices() {
        let mut palette = grays();
        palette.colors_mut().reverse();
        let level = |table: BlendTable| 255 - table.mix(255 - 200, 255 - 100);
        assert_eq!(level(BlendTable::translucent(&palette, 0.25)), 125);
        assert_eq!(level(BlendTable::additive(&palette)), 255);
        assert_eq!(level(BlendTable::multiply(&palette)), 78);
    }
}
