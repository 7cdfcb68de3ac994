//! The kernels that scale and turn.

use super::*;

fn check_sample<P: Pixel>(colors: [P; 4], area: Rect, step: Fixed, key: Option<usize>) {
    let (source, key) = (noise(2, &colors), key.map(|key| colors[key]));
    let at = [75 << 32, 20 << 32];
    let twin = |x, y| {
        let i = along_stair(area, x, y)?;
        let [x, y] = [0, 1].map(|axis| ((at[axis] + i * step[axis]) >> 32) as i32);
        Some(source.pixel((x, y)).unwrap()).filter(|&pixel| Some(pixel) != key)
    };
    let spans: Vec<_> = stairs(area).collect();
    check(&colors, area, twin, |level, target| {
        sample(
            level,
            target.pixels,
            source.rows_from(wide(0, 0)),
            step,
            spans.len(),
            |row| (spans[row], at),
            key,
        );
    });
}

/// Reads from the first pixel of the source forward, or from its last backward.
fn check_stretch<P: Pixel>(colors: [P; 4], mut area: Rect, step: Fixed, key: Option<usize>) {
    let (source, key) = (noise(2, &colors), key.map(|key| colors[key]));
    let sides = [SIZE.0, SIZE.1].map(|side| (i64::from(side) << 32) - 1);
    let start = [0, 1].map(|axis| if step[axis] < 0 { sides[axis] } else { 0 });
    let most = [0, 1].map(|axis| (sides[axis] / step[axis].abs().max(1 << 24) + 1) as i32);
    (area.w, area.h) = (area.w.min(most[0]), area.h.min(most[1]));
    let twin = |x: i32, y: i32| {
        let at = [(0, x), (1, y)]
            .map(|(axis, n)| ((start[axis] + i64::from(n) * step[axis]) >> 32) as i32);
        Some(source.pixel(at).unwrap()).filter(|&pixel| Some(pixel) != key)
    };
    check(&colors, area, twin, |level, target| {
        stretch(level, target, source.rows_from(wide(0, 0)), start, step, key)
    });
}

fn check_transpose<P: Pixel>(colors: [P; 4], area: Rect, upward: bool, key: Option<usize>) {
    let (source, key) = (noise(2, &colors), key.map(|key| colors[key]));
    let area = Rect { w: area.w.min(SIZE.1), ..area };
    // The very end of the source's memory.
    let from = (SIZE.0 - area.h, SIZE.1 - area.w);
    let twin = |x, y| {
        let column = if upward { area.h - 1 - y } else { y };
        source.pixel((from.0 + column, from.1 + x)).filter(|&pixel| Some(pixel) != key)
    };
    check(&colors, area, twin, |level, target| {
        transpose(level, target, source.rows_from(wide(from.0, from.1)), upward, key)
    });
}

fn stretch_step() -> impl Strategy<Value = i64> {
    prop_oneof![-MAX_STRETCH_STEP..=MAX_STRETCH_STEP, (-8i64..=8).prop_map(|halves| halves << 31)]
}

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn sampling_matches_its_twin(area in area(), dx in -1i64 << 31..1 << 31, dy in -1i64 << 29..1 << 29, key in prop::option::of(0..4usize)) {
        check_sample(INDICES, area, [dx, dy], key);
        check_sample(COLORS, area, [dx, dy], key);
    }

    #[test]
    fn stretching_matches_its_twin(area in area(), dx in stretch_step(), dy in stretch_step(), key in prop::option::of(0..4usize)) {
        check_stretch(INDICES, area, [dx, dy], key);
        check_stretch(COLORS, area, [dx, dy], key);
    }

    #[test]
    fn transposing_matches_its_twin(area in area(), upward: bool, key in prop::option::of(0..4usize)) {
        check_transpose(INDICES, area, upward, key);
        check_transpose(COLORS, area, upward, key);
    }
}
