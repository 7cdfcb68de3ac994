//! The kernel against its scalar twin, and both against the exact average.

use super::*;
use crate::graphics::kernel::tests::levels;
use crate::graphics::pixel::Pixel;
use crate::graphics::surface::Surface;
use crate::value::color::Rgb565;
use crate::value::geometry::Point;
use crate::value::rng::Rng;

const UNTOUCHED: u32 = 0xdead_beef;

/// The twin of [`enlarge`]: across, then down, each in 64ths and rounded down.
fn enlarged(color: impl Fn(usize, usize) -> u32, axes: [Stretch; 2], x: usize, y: usize) -> u32 {
    fn mixed(axis: Stretch, place: usize, color: impl Fn(usize) -> u32) -> u32 {
        let first = place * axis.from / axis.to;
        let overhang = ((place + 1) * axis.from).saturating_sub((first + 1) * axis.to);
        let weight = (overhang * 64 + axis.from / 2) / axis.from;
        let [a, b] = [first, first + usize::from(overhang > 0)].map(|at| color(at).to_le_bytes());
        let channel = |c: usize| usize::from(a[c]) * (64 - weight) + usize::from(b[c]) * weight;
        u32::from_le_bytes([0, 1, 2, 3].map(|c| (channel(c) / 64) as u8))
    }
    mixed(axes[1], y, |y| mixed(axes[0], x, |x| color(x, y)))
}

/// The twin of [`average`], which it may miss by rounding.
fn averaged(
    color: impl Fn(usize, usize) -> u32,
    axes: [Stretch; 2],
    x: usize,
    y: usize,
) -> [f64; 4] {
    let shares = |Stretch { from, to, .. }, place: usize| {
        let (start, end) = (place * from, (place + 1) * from);
        (start / to..end.div_ceil(to))
            .map(move |at| (at, (end.min((at + 1) * to) - start.max(at * to)) as f64 / from as f64))
    };
    let mut sum = [0.0; 4];
    for (row, height) in shares(axes[1], y) {
        for (column, width) in shares(axes[0], x) {
            for (sum, level) in sum.iter_mut().zip(color(column, row).to_le_bytes()) {
                *sum += f64::from(level) * width * height;
            }
        }
    }
    sum
}

fn check<P: Pixel>(source: &Surface<P>, axes @ [across, down]: [Stretch; 2]) {
    let palette = Palette::default();
    let table = palette.colors().map(|color| color.to_hex());
    let color = |x: usize, y: usize| source.row(y as i32)[x].display(&table);
    let is_enlarged = across.to >= across.from && down.to >= down.from && across.visible >= 8;
    let stride = across.visible + 3;
    for level in levels() {
        let mut out = vec![UNTOUCHED; stride * down.visible - 3];
        fit(level, source.rows_from(Point::ZERO.into()), axes, &palette, &mut out, stride);
        for (index, &actual) in out.iter().enumerate() {
            let (x, y) = (index % stride, index / stride);
            if x >= across.visible {
                assert_eq!(actual, UNTOUCHED);
                continue;
            }
            if is_enlarged {
                assert_eq!(actual, enlarged(color, axes, x, y), "{level:?} {axes:?} at {x}, {y}");
            }
            // Each of two passes may be out by half of a 64th, and then rounds down.
            let allowed = if is_enlarged { 6.0 } else { 0.51 };
            for (channel, exact) in
                actual.to_le_bytes().into_iter().zip(averaged(color, axes, x, y))
            {
                assert!(
                    (f64::from(channel) - exact).abs() < allowed,
                    "{level:?} {axes:?} at {x}, {y}"
                );
            }
        }
    }
}

fn check_both_depths(rng: &mut Rng, axes: [Stretch; 2]) {
    let size = (axes[0].from as i32, axes[1].from as i32);
    check(&Surface::from_fn(size, |_, _| rng.range(0..=u8::MAX)), axes);
    check(&Surface::from_fn(size, |_, _| Rgb565(rng.range(0..=u16::MAX))), axes);
}

#[test]
fn any_ratio_matches_the_twins() {
    let mut rng = Rng::new(1);
    for _ in 0..200 {
        let axes = [40usize, 4].map(|longest| {
            let from = rng.range(1..=longest);
            let to = match rng.range(0..6) {
                0 => rng.range(1..=from),
                1 => rng.range(from..=7 * from),
                _ => rng.range(from..=5 * from / 2),
            };
            Stretch { from, to, visible: if rng.chance(0.8) { to } else { rng.range(1..=to) } }
        });
        check_both_depths(&mut rng, axes);
    }
}

#[test]
fn rows_longer_than_a_strip_match_the_twins() {
    let mut rng = Rng::new(2);
    let whole = |from, to| Stretch { from, to, visible: to };
    for (from, to) in
        [(4100, 4101), (2060, 2060), (1920, 4099), (1025, 2050), (1300, 1100), (1100, 2)]
    {
        check_both_depths(&mut rng, [whole(from, to), whole(2, 3)]);
    }
}
