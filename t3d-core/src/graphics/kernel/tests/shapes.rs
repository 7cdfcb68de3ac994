//! The kernels that draw stencils, round shapes, floods and tiles.

use super::*;

fn check_stencil<P: Pixel>(colors: [P; 4], area: Rect, rng: &mut Rng) {
    let scale = *rng.pick(&[1, 1, 2, 3, 7, MAX_STENCIL_SCALE]).unwrap();
    let area = Rect { w: area.w.min(64 * scale as i32), ..area };
    let skip = (rng.range(0..=64 * scale - area.w as usize), rng.range(0..20));
    let rows: Vec<u64> = (0..60).map(|_| rng.next_u64()).collect();
    let twin = |x: i32, y: i32| {
        let row = rows[(skip.1 + y as usize) / scale];
        (row << ((skip.0 + x as usize) / scale) >> 63 == 1).then_some(colors[1])
    };
    check(&colors[2..], area, twin, |level, target| {
        stencil(level, target, Stencil { rows: &rows, scale, skip }, colors[1])
    });
}

fn check_mirrored<P: Pixel>(colors: [P; 4], area: Rect, rng: &mut Rng) {
    let center = rng.range(0..=MAX_MIRRORED_REACH as u8);
    let skip = rng.range(0..=2 * center);
    let area = Rect { w: area.w.min((2 * center + 1 - skip).into()), ..area };
    let outers: Vec<u8> = (0..area.h).map(|_| rng.range(0..=center)).collect();
    let rows: Vec<_> = outers.into_iter().map(|outer| [rng.range(0..=outer), outer]).collect();
    let twin = |x: i32, y: i32| {
        let [inner, outer] = rows[y as usize];
        (inner..=outer).contains(&center.abs_diff(skip + x as u8)).then_some(colors[1])
    };
    check(&colors[2..], area, twin, |level, target| {
        fill_mirrored(level, target, center, skip, &rows, colors[1])
    });
}

fn check_flood<P: Pixel>(colors: [P; 4], area: Rect, rng: &mut Rng) {
    let mut ground = vec![colors[2]; *rng.pick(&[2, 3, 90]).unwrap()];
    ground[0] = colors[3];
    let (before, start) =
        (noise(1, &ground).cut(area).unwrap(), (rng.range(0..area.w), rng.range(0..area.h)));
    let (mut after, mut pending) = (before.clone(), vec![start]);
    while let Some((x, y)) = pending.pop() {
        if after.pixel((x, y)) == before.pixel(start) {
            after.set_pixel((x, y), colors[1]);
            pending.extend([(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]);
        }
    }
    let start = (start.0 as usize, start.1 as usize);
    check(
        &ground,
        area,
        |x, y| after.pixel((x, y)),
        |level, target| flood(level, target, start, colors[1]),
    );
}

fn check_tiles<P: Pixel>(colors: [P; 4], area: Rect, rng: &mut Rng) {
    let tile_width = *rng.pick(&[3, 8, 8, 13, 16, 16, 24, 32, 33, MAX_TILE_WIDTH]).unwrap();
    let (stride, skip) = (tile_stride(tile_width), (rng.range(0..tile_width), rng.range(0..9)));
    let (size, is_opaque) = (stride * (skip.1 + area.h as usize), rng.chance(0.6));
    let pictures: Vec<P> =
        (0..3 * size + PICTURE_SLACK).map(|_| *rng.pick(&colors).unwrap()).collect();
    let cell = |_| Cell {
        start: (rng.range(0..3) * size) as u32,
        key: *rng.pick(&colors).unwrap(),
        flags: if is_opaque { 0 } else { *rng.pick(&[0, EMPTY_CELL, KEYED_CELL]).unwrap() },
    };
    let cells: Vec<_> = (0..(skip.0 + area.w as usize).div_ceil(tile_width)).map(cell).collect();
    let twin = |x: i32, y: i32| {
        let (x, y) = (skip.0 + x as usize, skip.1 + y as usize);
        let cell = cells[x / tile_width];
        let pixel = pictures[cell.start as usize + y * stride + x % tile_width];
        (cell.flags == 0 || (cell.flags == KEYED_CELL && pixel != cell.key)).then_some(pixel)
    };
    let row = TileRow { pictures: &pictures, tile_width, cells: &cells, is_opaque, skip };
    check(&colors, area, twin, |level, target| tiles(level, target, &row, &mut LineBuffer::new()));
}

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn stencils_match_their_twin(area in area(), seed: u64) {
        check_stencil(INDICES, area, &mut Rng::new(seed));
        check_stencil(COLORS, area, &mut Rng::new(seed));
    }

    #[test]
    fn mirrored_shapes_match_their_twin(area in area(), seed: u64) {
        check_mirrored(INDICES, area, &mut Rng::new(seed));
        check_mirrored(COLORS, area, &mut Rng::new(seed));
    }

    #[test]
    fn flooding_matches_its_twin(area in area(), seed: u64) {
        check_flood(INDICES, area, &mut Rng::new(seed));
        check_flood(COLORS, area, &mut Rng::new(seed));
    }

    #[test]
    fn tiles_match_their_twin(area in area(), seed: u64) {
        check_tiles(INDICES, area, &mut Rng::new(seed));
        check_tiles(COLORS, area, &mut Rng::new(seed));
    }
}
