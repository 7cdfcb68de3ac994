//! What one cell of a layer holds.

use std::fmt;
use std::num::NonZeroU32;

const FLIP_X: u32 = 1 << 31;
const FLIP_Y: u32 = 1 << 30;
const TRANSPOSE: u32 = 1 << 29;
const INDEX: u32 = TRANSPOSE - 1;

/// One of a map's tile pictures, and which way round to draw it.
///
/// Transposing comes first, then the flips, as in Tiled: `transpose` with `flip_x` is a quarter
/// turn clockwise.
///
/// ```
/// use t3d_core::Tile;
///
/// let tile = Tile::new(7).flip_x(true);
/// assert_eq!((tile.index(), tile.is_flipped_x()), (7, true));
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Tile(
    /// The index plus one, under the flags, so that an empty cell takes no more room.
    NonZeroU32,
);

impl Tile {
    /// The picture with this index, unturned. Indices past 2^29 - 2 become that.
    pub const fn new(index: usize) -> Self {
        let index = if index < INDEX as usize { index as u32 } else { INDEX - 1 };
        Self(NonZeroU32::MIN.saturating_add(index))
    }

    /// Which picture this is: a frame of the map's sheet.
    #[inline]
    pub const fn index(self) -> usize {
        (self.0.get() & INDEX) as usize - 1
    }

    /// Swaps left and right, or not.
    #[must_use]
    pub const fn flip_x(self, flip: bool) -> Self {
        self.with(FLIP_X, flip)
    }

    /// Swaps top and bottom, or not.
    #[must_use]
    pub const fn flip_y(self, flip: bool) -> Self {
        self.with(FLIP_Y, flip)
    }

    /// Swaps rows and columns, or not.
    #[must_use]
    pub const fn transpose(self, transpose: bool) -> Self {
        self.with(TRANSPOSE, transpose)
    }

    /// Whether left and right are swapped.
    #[inline]
    pub const fn is_flipped_x(self) -> bool {
        self.0.get() & FLIP_X != 0
    }

    /// Whether top and bottom are swapped.
    #[inline]
    pub const fn is_flipped_y(self) -> bool {
        self.0.get() & FLIP_Y != 0
    }

    /// Whether rows and columns are swapped.
    #[inline]
    pub const fn is_transposed(self) -> bool {
        self.0.get() & TRANSPOSE != 0
    }

    /// A cell's tile index, which is past any tile if the cell is empty; and its flags as a
    /// number, in which 1 transposes, 2 flips y and 4 flips x.
    #[inline]
    pub(super) fn index_and_turn(cell: Option<Self>) -> (usize, u32) {
        let bits = cell.map_or(0, |tile| tile.0.get());
        ((bits & INDEX).wrapping_sub(1) as usize, bits >> 29)
    }

    const fn with(self, flag: u32, set: bool) -> Self {
        let flags = (self.0.get() & !INDEX & !flag) | if set { flag } else { 0 };
        Self(Self::new(self.index()).0.saturating_add(flags))
    }
}

impl fmt::Debug for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Tile({})", self.index())?;
        [(TRANSPOSE, " transposed"), (FLIP_X, " flipped x"), (FLIP_Y, " flipped y")]
            .into_iter()
            .filter(|(flag, _)| self.0.get() & flag != 0)
            .try_for_each(|(_, name)| f.write_str(name))
    }
}
