//! The 256-color palette, and the tables and effects that work on it.

mod alpha_table;
mod blinker;
mod default;
mod tables;

use std::ops::{Index, IndexMut, RangeInclusive};

pub use alpha_table::AlphaTable;
pub use blinker::Blinker;
pub use tables::{BlendTable, Remap};

use crate::value::color::Rgb;

/// The 256 colors that the pixels of an 8-bit [`Surface`](crate::Surface) stand for.
///
/// Changing an entry recolors every pixel that uses it, at no cost.
///
/// ```
/// use t3d_core::{Palette, Rgb};
///
/// let mut palette = Palette::default();
/// palette[200] = Rgb::new(1, 2, 3);
/// assert_eq!(palette.nearest((1, 2, 4)), 200);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[doc(alias("Set_Palette", "Save_Palette", "Set_Palette_Entry", "Get_Palette_Entry"))]
pub struct Palette {
    colors: [Rgb; 256],
}

impl Palette {
    /// A palette that starts with `colors`. Missing entries are black; any past 256 are ignored.
    pub fn from_colors(colors: impl IntoIterator<Item = impl Into<Rgb>>) -> Self {
        let mut palette = Self { colors: [Rgb::BLACK; 256] };
        for (entry, color) in palette.colors.iter_mut().zip(colors) {
            *entry = color.into();
        }
        palette
    }

    /// All entries, by index.
    pub fn colors(&self) -> &[Rgb; 256] {
        &self.colors
    }

    /// All entries, by index, to change.
    pub fn colors_mut(&mut self) -> &mut [Rgb; 256] {
        &mut self.colors
    }

    /// Fills `entries` with even steps from `first` to `last`. A reversed range changes nothing.
    pub fn set_ramp(
        &mut self,
        entries: RangeInclusive<u8>,
        first: impl Into<Rgb>,
        last: impl Into<Rgb>,
    ) {
        let (first, last) = (first.into(), last.into());
        let ramp = self.range_mut(entries);
        let steps = ramp.len().saturating_sub(1) as f32;
        for (step, entry) in ramp.iter_mut().enumerate() {
            *entry = first.lerp(last, step as f32 / steps);
        }
    }

    /// Moves each color in `entries` up one index, and the last to the first. Called every few
    /// ticks, it makes water flow and lights chase. A reversed range changes nothing.
    #[doc(alias = "Rotate_Colors")]
    pub fn rotate(&mut self, entries: RangeInclusive<u8>) {
        let colors = self.range_mut(entries);
        colors.rotate_right(colors.len().min(1));
    }

    /// Every entry moved `amount` (0 to 1) of the way to `color`. At 1 the fade is complete.
    #[must_use]
    pub fn faded(&self, color: impl Into<Rgb>, amount: f32) -> Self {
        self.blended(&Self { colors: [color.into(); 256] }, amount)
    }

    /// Every entry moved `amount` (0 to 1) of the way to the same entry of `other`.
    #[must_use]
    pub fn blended(&self, other: &Self, amount: f32) -> Self {
        Self { colors: std::array::from_fn(|i| self.colors[i].lerp(other.colors[i], amount)) }
    }

    /// The index that looks most like `color`; of equally good ones, the lowest.
    ///
    /// Squared differences are weighted 3:4:2 for red, green and blue, as the eye roughly does.
    pub fn nearest(&self, color: impl Into<Rgb>) -> u8 {
        self.nearest_to(color.into())
    }

    fn nearest_to(&self, color: Rgb) -> u8 {
        let square = |a: u8, b: u8| u32::from(a.abs_diff(b)).pow(2);
        // Each score has its index as its low byte, so the least score also gives the index.
        let scores = self.colors.iter().zip(0u32..).map(|(entry, index)| {
            (3 * square(entry.r, color.r)
                + 4 * square(entry.g, color.g)
                + 2 * square(entry.b, color.b))
                << 8
                | index
        });
        scores.fold(u32::MAX, u32::min) as u8
    }

    fn range_mut(&mut self, entries: RangeInclusive<u8>) -> &mut [Rgb] {
        let (first, last) = entries.into_inner();
        self.colors.get_mut(first.into()..=last.into()).unwrap_or_default()
    }
}

impl From<[Rgb; 256]> for Palette {
    fn from(colors: [Rgb; 256]) -> Self {
        Self { colors }
    }
}

impl Index<u8> for Palette {
    type Output = Rgb;

    #[inline]
    fn index(&self, index: u8) -> &Rgb {
        &self.colors[usize::from(index)]
    }
}

impl IndexMut<u8> for Palette {
    #[inline]
    fn index_mut(&mut self, index: u8) -> &mut Rgb {
        &mut self.colors[usize::from(index)]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ramp_includes_both_ends() {
        let mut palette = Palette::from_colors([Rgb::WHITE; 0]);
        palette.set_ramp(253..=255, (10, 0, 0), (20, 0, 100));
        assert_eq!(
            palette.colors()[252..],
            [(0, 0, 0), (10, 0, 0), (15, 0, 50), (20, 0, 100)].map(Rgb::from)
        );
        palette.set_ramp(7..=7, Rgb::WHITE, Rgb::BLACK);
        assert_eq!(palette[7], Rgb::WHITE);
    }

    #[test]
    fn a_reversed_range_changes_nothing() {
        let mut palette = Palette::default();
        for (first, last) in [(9, 8), (255, 0)] {
            palette.rotate(first..=last);
            palette.set_ramp(first..=last, Rgb::WHITE, Rgb::WHITE);
        }
        assert_eq!(palette, Palette::default());
    }

    #[test]
    fn a_whole_fade_reaches_its_color() {
        let palette = Palette::default();
        assert_eq!(palette.faded(Rgb::BLACK, 1.0).colors(), &[Rgb::BLACK; 256]);
        assert_eq!(palette.faded(Rgb::BLACK, 0.0), palette);
    }

    #[test]
    fn each_default_color_is_its_own_nearest() {
        let palette = Palette::default();
        assert!((0..=255).all(|index| palette.nearest(palette[index]) == index));
    }
}
