//! Each kernel against its scalar twin, at every instruction set that this processor has.

mod paint;
mod shapes;
mod warps;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::graphics::palette::Palette;
use crate::graphics::pixel::Pixel;
use crate::graphics::surface::Surface;
use crate::value::color::{Rgb, Rgb565};
use crate::value::geometry::{Rect, WidePoint};
use crate::value::rng::Rng;

const SIZE: (i32, i32) = (150, 40);

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

pub(super) fn levels() -> Vec<Level> {
    let best = Level::new();
    let mut levels = vec![best, Level::baseline()];
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    levels.extend(
        [best.as_sse4_2().map(Level::Sse4_2), best.as_avx2().map(Level::Avx2)]
            .into_iter()
            .flatten(),
    );
    levels.dedup_by_key(|level| std::mem::discriminant(level));
    levels
}

/// Few colors, so that the key is common. The 16-bit ones share bytes, to catch a byte-wise compare.
const INDICES: [u8; 4] = [0, 7, 128, 255];
const COLORS: [Rgb565; 4] = [Rgb565(0), Rgb565(0x00ff), Rgb565(0xff00), Rgb565(0xffff)];

fn noise<P: Pixel>(seed: u64, colors: &[P]) -> Surface<P> {
    let mut rng = Rng::new(seed);
    Surface::from_fn(SIZE, |_, _| *rng.pick(colors).unwrap())
}

/// An area of any size, often at the very start or end of the surface's memory.
fn area() -> impl Strategy<Value = Rect> {
    (prop_oneof![1..=SIZE.0, 1..=66, 1..=17, Just(16), Just(32), Just(SIZE.0)], 1..=SIZE.1)
        .prop_flat_map(|size| place(size).prop_map(move |at| Rect::at(at, size)))
}

fn place((w, h): (i32, i32)) -> impl Strategy<Value = (i32, i32)> {
    let last = (SIZE.0 - w, SIZE.1 - h);
    prop_oneof![Just((0, 0)), Just(last), (0..=last.0, 0..=last.1), (0..=last.0, 0..=last.1)]
}

fn wide(x: i32, y: i32) -> WidePoint {
    WidePoint { x: x.into(), y: y.into() }
}

/// Checks that `kernel` leaves what `twin` gives for each pixel of `area`, and all else alone.
fn check<P: Pixel>(
    colors: &[P],
    area: Rect,
    twin: impl Fn(i32, i32) -> Option<P>,
    kernel: impl Fn(Level, Target<'_, P>),
) {
    let before = noise(1, colors);
    let expected = Surface::from_fn(SIZE, |x, y| {
        let drawn = area.contains((x, y)).then(|| twin(x - area.x, y - area.y)).flatten();
        drawn.or(before.pixel((x, y))).unwrap()
    });
    for level in levels() {
        let mut surface = before.clone();
        kernel(level, surface.target(area.into()));
        assert!(surface == expected, "{level:?} differs from the scalar twin");
    }
}

fn check_copy<P: Pixel>(
    colors: [P; 4],
    area: Rect,
    from: (i32, i32),
    key: Option<usize>,
    mirror: bool,
    upward: bool,
) {
    let (source, key) = (noise(2, &colors), key.map(|key| colors[key]));
    let source_y = |y: i32| from.1 + if upward { area.h - 1 - y } else { y };
    let mut rows = source.rows_from(wide(from.0, source_y(0)));
    rows.stride *= if upward { -1 } else { 1 };
    let twin = |x, y| {
        source
            .pixel((from.0 + if mirror { area.w - 1 - x } else { x }, source_y(y)))
            .filter(|&pixel| Some(pixel) != key)
    };
    check(&colors, area, twin, |level, target| copy(level, || Some((target, rows)), key, mirror));
    if !mirror && area.w as usize * size_of::<P>() <= TINY_ROW_BYTES {
        check(&colors, area, twin, |_, target| copy_tiny(target, rows, key));
    }
}

/// Row `y` of a staircase in an area, as its first column and its length.
fn stair(area: Rect, y: i32) -> (i32, i32) {
    let left = y * 7 % area.w;
    (left, (area.w - left - y % 3).max(0))
}

fn stairs(area: Rect) -> impl Iterator<Item = Span> {
    (0..area.h).map(move |y| {
        let (left, len) = stair(area, y);
        Span { start: (y * SIZE.0 + left) as usize, len: len as usize }
    })
}

/// How far along its stair a pixel is, if it is on one.
fn along_stair(area: Rect, x: i32, y: i32) -> Option<i64> {
    let (left, len) = stair(area, y);
    (left..left + len).contains(&x).then_some((x - left).into())
}

fn check_fills<P: Pixel>(colors: [P; 4], area: Rect) {
    let (color, others) = (colors[1], &colors[2..]);
    check(others, area, |_, _| Some(color), |level, target| fill(level, target, color));
    let twin = |x, y| along_stair(area, x, y).map(|_| color);
    check(others, area, twin, |level, target| {
        fill_spans(level, target.pixels, stairs(area), color)
    });
}

fn check_expand<P: Pixel>(
    colors: &[P],
    area: Rect,
    scale: usize,
    gap: usize,
    to_rgb: impl Fn(P) -> Rgb,
) {
    const UNTOUCHED: u32 = u32::MAX;
    let source = noise(3, colors);
    let (w, h) = (area.w as usize, area.h as usize);
    let stride = w * scale + gap;
    let twin = |i: usize| {
        let at = (area.x + (i % stride / scale) as i32, area.y + (i / stride / scale) as i32);
        if area.contains(at) { to_rgb(source.pixel(at).unwrap()).to_hex() } else { UNTOUCHED }
    };
    let expected: Vec<u32> = (0..stride * h * scale - gap).map(twin).collect();
    for level in levels() {
        let mut out = vec![UNTOUCHED; expected.len()];
        expand(
            level,
            source.rows_from(wide(area.x, area.y)),
            (w, h),
            &Palette::default(),
            scale,
            &mut out,
            stride,
        );
        assert!(out == expected, "{level:?} differs from the scalar twin");
    }
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn copy_matches_its_twin(
        (area, from) in area().prop_flat_map(|area| (Just(area), place(area.size()))),
        key in prop::option::of(0..4usize),
    ) {
        for (mirror, upward) in [(false, false), (false, true), (true, area.h % 2 == 0)] {
            check_copy(INDICES, area, from, key, mirror, upward);
            check_copy(COLORS, area, from, key, mirror, upward);
        }
    }

    #[test]
    fn reversing_matches_its_twin(width in 1..150usize) {
        fn check_reverse<P: Pixel>(colors: [P; 4], width: usize) {
            let before = &noise(1, &colors).pixels()[..3 * width].to_vec();
            let twin: Vec<P> = before.chunks(width).flat_map(|row| row.iter().rev().copied()).collect();
            for level in levels() {
                let mut pixels = before.clone();
                reverse_rows(level, &mut pixels, width);
                assert!(pixels == twin, "{level:?} differs from the scalar twin");
            }
        }
        check_reverse(INDICES, width);
        check_reverse(COLORS, width);
    }

    #[test]
    fn scanning_for_colors_matches_its_twin(area in area(), x in 0..SIZE.0, y in 0..SIZE.1) {
        fn check_scan<P: Pixel>([miss, hit, other, _]: [P; 4], area: Rect, at: (i32, i32)) {
            for at in [at, (area.right() - 1, area.bottom() - 1), (area.right(), area.y)] {
                let mut source = Surface::filled(SIZE, miss);
                source.set_pixel(at, hit);
                let (rows, size) = (source.rows_from(wide(area.x, area.y)), (area.w as usize, area.h as usize));
                for level in levels() {
                    assert_eq!(scan_for(level, rows, size, &[other, hit]), area.contains(at), "{level:?}");
                }
            }
        }
        check_scan(INDICES, area, (x, y));
        check_scan(COLORS, area, (x, y));
    }

    #[test]
    fn fills_match_their_twin(area in area()) {
        check_fills(INDICES, area);
        check_fills(COLORS, area);
    }

    #[test]
    fn expansion_matches_its_twin(area in area(), scale in 1..=9usize, gap in 0..5usize) {
        let (palette, area) = (Palette::default(), Rect { h: area.h.min(3), ..area });
        check_expand(&(0..=255).collect::<Vec<u8>>(), area, scale, gap, |index| palette[index]);
        check_expand(&[0x1234, 0xffff, 0x8410, 0x07e0].map(Rgb565), area, scale, gap, Rgb::from);
    }

    #[test]
    fn scan_matches_its_twin(area in area(), low: u8, spread in prop_oneof![0..4u8, any::<u8>()], seed: u64) {
        let high = low.saturating_add(spread);
        // Near misses inside and hits all round; then one hit at each corner, and one anywhere.
        let miss = low.checked_sub(1).filter(|_| seed.is_multiple_of(2)).unwrap_or(high.wrapping_add(1));
        let background = Surface::from_fn(SIZE, |x, y| if area.contains((x, y)) { miss } else { low });
        let (mut rng, right, bottom) = (Rng::new(seed), area.right() - 1, area.bottom() - 1);
        let anywhere = (rng.range(area.x..=right), rng.range(area.y..=bottom));
        for hit in [(-1, -1), (area.x, area.y), (right, area.y), (area.x, bottom), (right, bottom), anywhere] {
            let mut source = background.clone();
            source.set_pixel(hit, if rng.chance(0.5) { low } else { high });
            let twin = source.cut(area).unwrap().pixels().iter().any(|pixel| (low..=high).contains(pixel));
            for level in levels() {
                let size = (area.w as usize, area.h as usize);
                prop_assert_eq!(scan(level, source.rows_from(wide(area.x, area.y)), size, low, high - low), twin, "{:?}", level);
            }
        }
    }
}
