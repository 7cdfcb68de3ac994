//! `Surface::fit_into`, which draws a window whose scaling is `Scaling::Fit`.

use t3d_core::prelude::*;

fn grays() -> Palette {
    Palette::from_colors((0..=255).map(|level| Rgb::new(level, level, level)))
}

fn fitted(screen: &Surface, size: (i32, i32)) -> Vec<u32> {
    let mut out = vec![0; (size.0 * size.1) as usize];
    screen.fit_into(&grays(), size, &mut out, size.0 as usize);
    out
}

#[test]
fn every_line_is_equally_wide_and_blurred_by_at_most_a_pixel_a_side() {
    for length in [41, 64, 90, 96, 144, 180] {
        let ratio = f64::from(length) / 40.0;
        for line in 0..40 {
            let level = |at: i32| if at == line { 255 } else { 0 };
            let across = fitted(&Surface::from_fn((40, 1), |x, _| level(x)), (length, 1));
            let down = fitted(&Surface::from_fn((8, 40), |_, y| level(y)), (8, length));
            assert!(down.iter().step_by(8).eq(&across));
            let levels = || across.iter().map(|color| color & 255);
            let width = f64::from(levels().sum::<u32>()) / 255.0;
            assert!((width - ratio).abs() < 0.025, "line {line} is {width} wide, not {ratio}");
            assert!(levels().filter(|level| (1..255).contains(level)).count() <= 2);
        }
    }
}

#[test]
fn a_flat_color_stays_exact_at_any_size_in_both_depths() {
    let color = Rgb565(0xb6db);
    for size in [(1, 1), (7, 40), (13, 9), (32, 24), (45, 34), (200, 3)] {
        assert!(fitted(&Surface::filled((20, 15), 201), size).iter().all(|&c| c == 0xc9_c9c9));
        let mut out = vec![0; (size.0 * size.1) as usize];
        Surface::filled((20, 15), color).fit_into(&grays(), size, &mut out, size.0 as usize);
        assert!(out.iter().all(|&shown| shown == Rgb::from(color).to_hex()));
    }
}

#[test]
fn what_does_not_fit_is_left_out_and_the_rest_is_as_in_the_whole() {
    let screen = Surface::from_fn((10, 6), |x, y| (x * 25 + y) as u8);
    for size in [(30, 18), (23, 14)] {
        let whole = fitted(&screen, size);
        let mut out = [u32::MAX; 17 * 5 + 9];
        screen.fit_into(&grays(), size, &mut out, 17);
        for (row, expected) in out.chunks_exact(17).zip(whole.chunks(size.0 as usize)) {
            assert_eq!(row, &expected[..17]);
        }
        assert_eq!(out[17 * 5..], [u32::MAX; 9]);
    }
}

#[test]
fn empty_and_huge_sizes_are_harmless() {
    let (screen, mut out) = (Surface::filled((3, 2), 7u8), [1; 40]);
    for (size, stride) in [((0, 4), 8), ((4, -1), 8), ((4, 4), 0), ((41, 1), usize::MAX)] {
        screen.fit_into(&grays(), size, &mut out, stride);
    }
    Surface::new((0, 2)).fit_into(&grays(), (4, 4), &mut out, 4);
    assert_eq!(out, [1; 40]);
    for (size, stride) in
        [((i32::MAX, i32::MAX), 10), ((i32::MAX, 1), 40), ((40, 9), usize::MAX), ((1, i32::MAX), 1)]
    {
        out.fill(1);
        screen.fit_into(&grays(), size, &mut out, stride);
        assert_eq!(out, [0x07_0707; 40]);
    }
}

#[test]
fn fitting_allocates_nothing() {
    let (screen, palette, mut out) = (Surface::new((40, 30)), grays(), vec![0; 90 * 68]);
    let counts = allocation_counter::measure(|| {
        for size in [(90, 68), (64, 48), (80, 60), (20, 15)] {
            screen.fit_into(&palette, size, &mut out, 90);
        }
    });
    assert_eq!(counts.count_total, 0);
}
