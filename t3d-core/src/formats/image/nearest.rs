//! Finds the nearest of some palette entries, for millions of pixels.

/// Agrees with [`Palette::nearest`](crate::Palette::nearest), but can leave entries out, and stops
/// searching once green alone is too far off.
pub(super) struct Nearest {
    by_green: Vec<(u8, [u8; 3])>,
}

impl Nearest {
    pub(super) fn new(entries: impl IntoIterator<Item = (u8, [u8; 3])>) -> Self {
        let mut by_green: Vec<_> = entries.into_iter().collect();
        by_green.sort_by_key(|(_, color)| color[1]);
        Self { by_green }
    }

    /// The index and color of the nearest entry; 0 and black if there are none.
    pub(super) fn find(&self, color: [u8; 3]) -> (u8, [u8; 3]) {
        let mut best = (u32::MAX, 0, [0; 3]);
        let mut worth_trying = |&(index, entry): &(u8, [u8; 3])| {
            let square = |c: usize| u32::from(entry[c].abs_diff(color[c])).pow(2);
            let green = 4 * square(1);
            let distance = 3 * square(0) + green + 2 * square(2);
            if (distance, index) < (best.0, best.1) {
                best = (distance, index, entry);
            }
            green <= best.0
        };
        let middle = self.by_green.partition_point(|(_, entry)| entry[1] < color[1]);
        let (lower, higher) = self.by_green.split_at(middle);
        higher.iter().all(&mut worth_trying);
        lower.iter().rev().all(&mut worth_trying);
        (best.1, best.2)
    }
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
        // Coarse colors make ties.
        for mask in [0xFF, 0xC0] {
            let palette = Palette::from_colors((0..256).map(|_| color(mask)));
            let nearest = Nearest::new((0..=255).map(|index| (index, palette[index].into())));
            for sample in (0..2000).map(|_| color(mask | 0x20)) {
                assert_eq!(nearest.find(sample).0, palette.nearest(sample));
            }
        }
    }
}
