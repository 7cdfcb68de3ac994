//! Finds the nearest of some palette entries, for millions of pixels.
//!
//! The color cube is cut into cells. Each cell lists the few entries that can be nearest to a color
//! inside it, and a search reads only that list. A list is made when it is first needed.

use std::ops::Range;

/// A small cell is 8 levels a side. Its list is picked from that of a large cell, 32 levels a side.
const SMALL_CELL_BITS: u32 = 3;
const LARGE_CELL_BITS: u32 = 5;

type Entry = (u8, [u8; 3]);

/// Agrees with [`Palette::nearest`](crate::Palette::nearest), but can leave entries out.
pub(super) struct Nearest {
    /// Every list, end to end.
    entries: Vec<Entry>,
    /// The list of the whole cube.
    all: List,
    large_cells: Vec<List>,
    small_cells: Vec<List>,
}

/// A start and an end in [`Nearest::entries`]. It is empty until it is made.
type List = [u32; 2];

impl Nearest {
    /// With no entries, every color gives index 0 and black.
    pub(super) fn new(entries: impl IntoIterator<Item = Entry>) -> Self {
        let mut entries: Vec<_> = entries.into_iter().collect();
        // Of equal colors, only the lowest index can win.
        entries.sort_unstable_by_key(|&(index, color)| (color, index));
        entries.dedup_by_key(|(_, color)| *color);
        if entries.is_empty() {
            entries.push((0, [0; 3]));
        }
        let cells = |bits: u32| vec![[0; 2]; 1 << (3 * (8 - bits))];
        Self {
            all: [0, entries.len() as u32],
            entries,
            large_cells: cells(LARGE_CELL_BITS),
            small_cells: cells(SMALL_CELL_BITS),
        }
    }

    /// The index and color of the nearest entry.
    #[inline]
    pub(super) fn find(&mut self, color: [u8; 3]) -> Entry {
        let mut list = range(self.small_cells[cell_number(color, SMALL_CELL_BITS)]);
        if list.is_empty() {
            list = range(self.make_small_cell(color));
        }
        let candidates = &self.entries[list];
        if let [only] = candidates {
            return *only;
        }
        // The distance is in the high bits and the index below it, so the least number wins ties too.
        let mut best = u64::MAX;
        for &(index, entry @ [r, g, b]) in candidates {
            let distance = weighted(|c| entry[c].abs_diff(color[c]));
            let packed = u32::from_be_bytes([index, r, g, b]);
            best = best.min(u64::from(distance) << 32 | u64::from(packed));
        }
        let [index, r, g, b] = (best as u32).to_be_bytes();
        (index, [r, g, b])
    }

    #[cold]
    fn make_small_cell(&mut self, color: [u8; 3]) -> List {
        let large = cell_number(color, LARGE_CELL_BITS);
        if range(self.large_cells[large]).is_empty() {
            self.large_cells[large] = self.narrow(self.all, color, LARGE_CELL_BITS);
        }
        let list = self.narrow(self.large_cells[large], color, SMALL_CELL_BITS);
        self.small_cells[cell_number(color, SMALL_CELL_BITS)] = list;
        list
    }

    /// Lists the entries of `list` that can be nearest somewhere in the cell around `color`.
    fn narrow(&mut self, list: List, color: [u8; 3], cell_bits: u32) -> List {
        let low = color.map(|level| level & u8::MAX << cell_bits);
        let high = color.map(|level| level | !(u8::MAX << cell_bits));
        let farthest = |entry: [u8; 3]| {
            weighted(|c| entry[c].abs_diff(low[c]).max(entry[c].abs_diff(high[c])))
        };
        let colors = self.entries[range(list)].iter().map(|&(_, entry)| entry);
        let central = colors.min_by_key(|&entry| farthest(entry)).unwrap_or_default();

        let start = self.entries.len() as u32;
        for place in range(list) {
            let entry = self.entries[place];
            // The corner of the cell that most favors this entry over the central one.
            let corner = [0, 1, 2].map(|c| if entry.1[c] > central[c] { high[c] } else { low[c] });
            let from_corner = |color: [u8; 3]| weighted(|c| color[c].abs_diff(corner[c]));
            if from_corner(entry.1) <= from_corner(central) {
                self.entries.push(entry);
            }
        }
        [start, self.entries.len() as u32]
    }
}

#[inline]
fn range([start, end]: List) -> Range<usize> {
    start as usize..end as usize
}

/// The number of the cell that holds `color`, among cells of `1 << cell_bits` levels a side.
#[inline]
pub(super) fn cell_number([r, g, b]: [u8; 3], cell_bits: u32) -> usize {
    let (place, bits) = (|level: u8| usize::from(level >> cell_bits), 8 - cell_bits);
    (place(r) << bits | place(g)) << bits | place(b)
}

/// The squared distance, given the difference in each channel.
#[inline]
fn weighted(difference: impl Fn(usize) -> u8) -> u32 {
    let square = |channel| u32::from(difference(channel)).pow(2);
    3 * square(0) + 4 * square(1) + 2 * square(2)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::graphics::palette::Palette;
    use crate::value::rng::Rng;

    #[test]
    fn it_agrees_with_the_palette() {
        let mut rng = Rng::new(1);
        let mut color = |mask: u8| [0; 3].map(|_| rng.next_u64() as u8 & mask);
        // Coarse colors make ties, and dark ones crowd a few cells.
        for mask in [0xFF, 0xC0, 0x0F, 0x1E] {
            let palette = Palette::from_colors((0..256).map(|_| color(mask)));
            let mut nearest = Nearest::new((0..=255).map(|index| (index, palette[index].into())));
            for sample in (0..3000).map(|_| color(mask | 0x21)) {
                assert_eq!(nearest.find(sample).0, palette.nearest(sample));
            }
        }
    }
}
