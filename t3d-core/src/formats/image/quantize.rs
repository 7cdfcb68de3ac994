//! Chooses the few colors that best stand for many.
//!
//! Boxes of colors are split where that removes the most squared error, then refined by k-means.
//! All of it is integer arithmetic, so every machine picks the same palette.

use super::content::brightness;
use super::histogram::{Cluster, Histogram};
use super::nearest::Nearest;

const REFINEMENTS: usize = 4;

/// A bin of the histogram. No two have the same mean.
struct Bin {
    mean: [u8; 3],
    pixels: Cluster,
}

/// At most `limit` colors, darkest first. If the histogram has no more, they are exactly its own.
pub(super) fn choose(histogram: Histogram, limit: usize) -> Vec<[u8; 3]> {
    if limit == 0 {
        return Vec::new();
    }
    let bins = histogram.into_bins().into_iter();
    let mut bins: Vec<_> = bins.map(|pixels| Bin { mean: pixels.mean(), pixels }).collect();
    let mut colors: Vec<_> = bins.iter().map(|bin| bin.mean).collect();
    if colors.len() > limit {
        colors = split(&mut bins, limit);
        for _ in 0..REFINEMENTS {
            refine(&bins, &mut colors);
        }
    }
    colors.sort_by_key(|&color| (brightness(color), color));
    colors
}

/// A box of colors, ordered so that cutting it at `cut` gains the most.
struct ColorBox<'a> {
    bins: &'a mut [Bin],
    cut: usize,
    gain: u128,
}

impl<'a> ColorBox<'a> {
    fn new(bins: &'a mut [Bin]) -> Self {
        let total = total(bins);
        let (mut best_score, mut best_axis, mut cut) = (0, 0, 0);
        for axis in 0..3 {
            sort_along(bins, axis);
            let mut low = Cluster::default();
            for at in 1..bins.len() {
                low.add(&bins[at - 1].pixels);
                let high = Cluster {
                    count: total.count - low.count,
                    sum: [0, 1, 2].map(|c| total.sum[c] - low.sum[c]),
                };
                let score = score(&low) + score(&high);
                if score > best_score {
                    (best_score, best_axis, cut) = (score, axis, at);
                }
            }
        }
        sort_along(bins, best_axis);
        Self { bins, cut, gain: best_score.saturating_sub(score(&total)) }
    }
}

fn sort_along(bins: &mut [Bin], axis: usize) {
    bins.sort_unstable_by_key(|&Bin { mean: mean @ [r, g, b], .. }| {
        u32::from_be_bytes([mean[axis], r, g, b])
    });
}

fn total(bins: &[Bin]) -> Cluster {
    let mut total = Cluster::default();
    for bin in bins {
        total.add(&bin.pixels);
    }
    total
}

/// Squared error about the mean is a constant less this, so splits aim to raise it.
fn score(cluster: &Cluster) -> u128 {
    let squares: u128 = cluster.sum.iter().map(|&sum| u128::from(sum).pow(2)).sum();
    (squares << 8) / u128::from(cluster.count)
}

/// The means of `count` boxes. There must be at least that many bins.
fn split(bins: &mut [Bin], count: usize) -> Vec<[u8; 3]> {
    let mut boxes = vec![ColorBox::new(bins)];
    while boxes.len() < count {
        // A single bin has no cut, and so sorts below every box that has one.
        boxes.sort_by_key(|color_box| (color_box.cut > 0, color_box.gain));
        let Some(best) = boxes.pop() else { break };
        let (low, high) = best.bins.split_at_mut(best.cut);
        boxes.extend([ColorBox::new(low), ColorBox::new(high)]);
    }
    boxes.iter().map(|color_box| total(color_box.bins).mean()).collect()
}

/// Moves each color to the mean of the bins nearest to it.
fn refine(bins: &[Bin], colors: &mut [[u8; 3]]) {
    let mut nearest = Nearest::new((0..=255).zip(colors.iter().copied()));
    let mut clusters = vec![Cluster::default(); colors.len()];
    for bin in bins {
        clusters[usize::from(nearest.find(bin.mean).0)].add(&bin.pixels);
    }
    for (color, cluster) in colors.iter_mut().zip(clusters) {
        if cluster.count > 0 {
            *color = cluster.mean();
        }
    }
}
