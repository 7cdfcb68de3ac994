//! Counts the colors of images.

use super::content::{Content, Pixels, is_clear};
use super::nearest::cell_number;

/// Past this many distinct colors, the histogram merges neighbors. It is also the number of colors
/// with five bits a channel, so no more than three bits are ever dropped.
const MAX_BINS: usize = 1 << 15;
const NO_BIN: u16 = u16::MAX;

/// The sum of some pixels.
#[derive(Clone, Copy, Default)]
pub(super) struct Cluster {
    pub(super) count: u64,
    pub(super) sum: [u64; 3],
}

impl Cluster {
    #[inline]
    pub(super) fn add(&mut self, other: &Self) {
        self.count += other.count;
        for (sum, other) in self.sum.iter_mut().zip(other.sum) {
            *sum += other;
        }
    }

    pub(super) fn mean(&self) -> [u8; 3] {
        self.sum.map(|sum| ((sum + self.count / 2) / self.count) as u8)
    }
}

/// Counts of colors, exact while they are few. It is a chained hash table, since `HashMap` takes
/// several times as long for each pixel.
pub(super) struct Histogram {
    /// The first bin of each chain.
    chains: Vec<u16>,
    /// Each bin's color, without the dropped bits, and the next bin of its chain.
    links: Vec<([u8; 3], u16)>,
    bins: Vec<Cluster>,
    dropped_bits: u32,
}

impl Histogram {
    pub(super) fn new() -> Self {
        Self { chains: vec![NO_BIN; 1 << 16], links: Vec::new(), bins: Vec::new(), dropped_bits: 0 }
    }

    /// Counts the pixels of every frame, except transparent ones.
    pub(super) fn add_image(&mut self, content: &Content) {
        let mut index_counts = [0; 256];
        for frame in &content.frames {
            match &frame.pixels {
                Pixels::Indexed(indices) => {
                    for run in indices.chunk_by(|a, b| a == b) {
                        index_counts[usize::from(run[0])] += run.len();
                    }
                }
                Pixels::Rgba(bytes) => {
                    for run in bytes.as_chunks().0.chunk_by(|a, b| a == b) {
                        self.add(run[0], run.len());
                    }
                }
            }
        }
        for (&color, count) in content.colors.iter().zip(index_counts) {
            self.add(color, count);
        }
    }

    pub(super) fn into_bins(self) -> Vec<Cluster> {
        self.bins
    }

    #[inline]
    fn add(&mut self, pixel @ [r, g, b, _]: [u8; 4], count: usize) {
        if is_clear(pixel) || count == 0 {
            return;
        }
        let count = count as u64;
        let sum = [u64::from(r) * count, u64::from(g) * count, u64::from(b) * count];
        self.merge([r, g, b], &Cluster { count, sum });
        while self.bins.len() > MAX_BINS {
            self.drop_a_bit();
        }
    }

    #[inline]
    fn merge(&mut self, [r, g, b]: [u8; 3], cluster: &Cluster) {
        let mask = u8::MAX << self.dropped_bits;
        let key = [r & mask, g & mask, b & mask];
        let chain = &mut self.chains[usize::from(hash(key))];
        let mut bin = usize::from(*chain);
        while let Some(&(held, next)) = self.links.get(bin) {
            if held == key {
                return self.bins[bin].add(cluster);
            }
            bin = next.into();
        }
        self.links.push((key, *chain));
        *chain = self.bins.len() as u16;
        self.bins.push(*cluster);
    }

    #[cold]
    fn drop_a_bit(&mut self) {
        let coarser = Self { dropped_bits: self.dropped_bits + 1, ..Self::new() };
        let finer = std::mem::replace(self, coarser);
        for ((key, _), bin) in finer.links.into_iter().zip(&finer.bins) {
            self.merge(key, bin);
        }
    }
}

/// Colors with the same low three bits never collide, so no chain is longer than 512.
#[inline]
fn hash(color @ [r, g, b]: [u8; 3]) -> u16 {
    let low_bits = u16::from(r & 7) << 6 | u16::from(g & 7) << 3 | u16::from(b & 7);
    cell_number(color, 3) as u16 ^ low_bits.wrapping_mul(0x9E37)
}
