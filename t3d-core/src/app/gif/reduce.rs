//! Reduces a 16-bit frame to a palette, quickly enough to do for every frame.

use crate::value::color::{Rgb, Rgb565};

/// Keeps its tables between frames.
pub(super) struct Reducer {
    /// By 16-bit color.
    counts: Vec<u32>,
    indices: Vec<u8>,
}

impl Reducer {
    pub(super) fn new() -> Self {
        Self { counts: vec![0; 1 << 16], indices: vec![0; 1 << 16] }
    }

    /// Appends the indices of `rows` to `out`, and returns their palette. Up to 256 colors are
    /// kept exactly. More are reduced to 255, which leaves an index for transparency.
    pub(super) fn reduce<'a>(
        &mut self,
        rows: impl Iterator<Item = &'a [Rgb565]> + Clone,
        out: &mut Vec<u8>,
    ) -> [[u8; 3]; 256] {
        self.counts.fill(0);
        for pixel in rows.clone().flatten() {
            self.counts[usize::from(pixel.0)] += 1;
        }
        let used = (0..=u16::MAX).zip(&self.counts).filter(|(_, count)| **count > 0);
        let mut colors: Vec<_> = used
            .map(|(bits, &count)| Color { bits, levels: Rgb::from(Rgb565(bits)).into(), count })
            .collect();
        let limit = if colors.len() <= 256 { colors.len() } else { 255 };

        let mut boxes = vec![ColorBox::new(&mut colors)];
        while boxes.len() < limit {
            let worst = (0..boxes.len()).max_by_key(|&index| boxes[index].error).unwrap_or(0);
            let halves = boxes.swap_remove(worst).split();
            boxes.extend(halves);
        }
        let mut palette = [[0; 3]; 256];
        for (index, color_box) in (0..=u8::MAX).zip(&boxes) {
            palette[usize::from(index)] = color_box.mean;
            for color in &*color_box.colors {
                self.indices[usize::from(color.bits)] = index;
            }
        }
        for row in rows {
            out.extend(row.iter().map(|pixel| self.indices[usize::from(pixel.0)]));
        }
        palette
    }
}

struct Color {
    bits: u16,
    levels: [u8; 3],
    count: u32,
}

/// One or more colors that will share a palette entry.
struct ColorBox<'a> {
    colors: &'a mut [Color],
    mean: [u8; 3],
    /// The channel with the most squared error about the mean, and that error. It is 0 only for
    /// a single color.
    channel: usize,
    error: u64,
}

impl<'a> ColorBox<'a> {
    fn new(colors: &'a mut [Color]) -> Self {
        let total = |of: &dyn Fn(&Color) -> u64| -> u64 {
            colors.iter().map(|color| of(color) * u64::from(color.count)).sum()
        };
        let count = total(&|_| 1);
        let mean =
            [0, 1, 2].map(|c| ((total(&|color| color.levels[c].into()) + count / 2) / count) as u8);
        let errors =
            [0, 1, 2].map(|c| total(&|color| u64::from(color.levels[c].abs_diff(mean[c])).pow(2)));
        let channel = (0..3).max_by_key(|&c| errors[c]).unwrap_or(0);
        Self { colors, mean, channel, error: errors[channel] }
    }

    /// Cuts a box of two or more colors at its mean.
    fn split(self) -> [Self; 2] {
        let level = |color: &Color| color.levels[self.channel];
        // A rounded mean can be the highest level, which would leave the upper half empty.
        let highest = self.colors.iter().map(level).max().unwrap_or(1);
        let cut = self.mean[self.channel].min(highest - 1);
        let mut lower = 0;
        for index in 0..self.colors.len() {
            if level(&self.colors[index]) <= cut {
                self.colors.swap(index, lower);
                lower += 1;
            }
        }
        let (low, high) = self.colors.split_at_mut(lower);
        [Self::new(low), Self::new(high)]
    }
}
