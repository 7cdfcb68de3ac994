//! Chooses the few colors that best stand for many.
//!
//! Boxes of colors are split where that removes the most squared error, then refined by k-means.
//! All of it is integer arithmetic, so every machine picks the same palette.

use std::collections::HashMap;

use super::nearest::Nearest;

/// Past this many distinct colors, the histogram merges neighbors.
const MAX_BINS: usize = 1 << 15;
const REFINEMENTS: usize = 4;

/// The sum of some pixels.
#[derive(Clone, Copy, Default)]
struct Cluster {
    count: u64,
    sum: [u64; 3],
}

impl Cluster {
    fn add(&mut self, other: &Self) {
        self.count += other.count;
        (0..3).for_each(|c| self.sum[c] += other.sum[c]);
    }

    fn total(clusters: &[Self]) -> Self {
        let mut total = Self::default();
        clusters.iter().for_each(|cluster| total.add(cluster));
        total
    }

    fn mean(&self) -> [u8; 3] {
        self.sum.map(|sum| ((sum + self.count / 2) / self.count) as u8)
    }

    /// Squared error about the mean is a constant less this, so splits aim to raise it.
    fn score(&self) -> u128 {
        self.sum.iter().map(|&sum| u128::from(sum).pow(2) << 8).sum::<u128>()
            / u128::from(self.count)
    }
}

/// Counts of colors, exact while they are few.
#[derive(Default)]
pub(super) struct Histogram {
    bins: HashMap<[u8; 3], Cluster>,
    dropped_bits: u32,
}

impl Histogram {
    pub(super) fn add(&mut self, color: [u8; 3], count: u64) {
        self.merge(color, &Cluster { count, sum: color.map(|level| u64::from(level) * count) });
        while self.bins.len() > MAX_BINS {
            self.dropped_bits += 1;
            for (key, cluster) in std::mem::take(&mut self.bins) {
                self.merge(key, &cluster);
            }
        }
    }

    fn merge(&mut self, color: [u8; 3], cluster: &Cluster) {
        let key = color.map(|level| level & u8::MAX << self.dropped_bits);
        self.bins.entry(key).or_default().add(cluster);
    }

    /// At most `limit` colors, darkest first. If no more were added, they are exactly those.
    pub(super) fn choose(self, limit: usize) -> Vec<[u8; 3]> {
        let mut bins: Vec<_> = self.bins.into_values().collect();
        let mut colors = if bins.len() <= limit {
            bins.iter().map(Cluster::mean).collect()
        } else if limit == 0 {
            Vec::new()
        } else {
            let colors = split(&mut bins, limit);
            (0..REFINEMENTS).fold(colors, |colors, _| refine(&bins, &colors))
        };
        colors.sort_by_key(|&color| (super::brightness(color), color));
        colors
    }
}

/// A box of colors, ordered so that cutting it at `cut` gains the most.
struct Part<'a> {
    bins: &'a mut [Cluster],
    cut: usize,
    gain: u128,
}

impl<'a> Part<'a> {
    fn new(bins: &'a mut [Cluster]) -> Self {
        let sort = |bins: &mut [Cluster], axis: usize| {
            bins.sort_by_cached_key(|bin| (bin.mean()[axis], bin.mean()));
        };
        let total = Cluster::total(bins);
        let (mut best, mut best_axis, mut cut) = (0, 0, 0);
        for axis in 0..3 {
            sort(bins, axis);
            let mut low = Cluster::default();
            for at in 1..bins.len() {
                low.add(&bins[at - 1]);
                let high = Cluster {
                    count: total.count - low.count,
                    sum: [0, 1, 2].map(|c| total.sum[c] - low.sum[c]),
                };
                let score = low.score() + high.score();
                if score > best {
                    (best, best_axis, cut) = (score, axis, at);
                }
            }
        }
        sort(bins, best_axis);
        Self { bins, cut, gain: best.saturating_sub(total.score()) }
    }
}

/// The means of `count` boxes. There must be at least that many bins.
fn split(bins: &mut [Cluster], count: usize) -> Vec<[u8; 3]> {
    let mut parts = vec![Part::new(bins)];
    while parts.len() < count {
        // A single bin has no cut, and so sorts below every box that has one.
        parts.sort_by_key(|part| (part.cut > 0, part.gain));
        let Some(part) = parts.pop() else { break };
        let (low, high) = part.bins.split_at_mut(part.cut);
        parts.extend([Part::new(low), Part::new(high)]);
    }
    parts.iter().map(|part| Cluster::total(part.bins).mean()).collect()
}

/// Moves each color to the mean of the bins nearest to it.
fn refine(bins: &[Cluster], colors: &[[u8; 3]]) -> Vec<[u8; 3]> {
    let nearest = Nearest::new((0..=255).zip(colors.iter().copied()));
    let mut clusters = vec![Cluster::default(); colors.len()];
    for bin in bins {
        clusters[usize::from(nearest.find(bin.mean()).0)].add(bin);
    }
    let moved = clusters.iter().zip(colors);
    moved.map(|(cluster, &color)| if cluster.count == 0 { color } else { cluster.mean() }).collect()
}
