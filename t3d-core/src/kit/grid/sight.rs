//! Lines of sight, in whole numbers so that they are the same both ways.

use std::cmp::Ordering;

use super::lattice::{Axial, Lattice, offset, sum};
use crate::value::geometry::{Point, Rect};

pub(super) type IsClear<'a> = &'a mut dyn FnMut(Point) -> bool;

pub(super) fn can_see(lattice: &Lattice, from: Point, to: Point, is_clear: IsClear<'_>) -> bool {
    if !(lattice.bounds.contains(from) && lattice.bounds.contains(to)) {
        return false;
    }
    let start = lattice.axial(from);
    let line = offset(start, lattice.axial(to));
    // A line along a staggered edge passes outside the grid, where nothing is in its way.
    let mut is_clear = |step| lattice.cell(sum(start, step)).is_none_or(&mut *is_clear);
    if lattice.is_hexagonal() {
        let length = lattice.step_counts(line).0 as i64;
        [1, -1].into_iter().any(|side| (1..length).all(|n| is_clear(hex_on(line, n, length, side))))
    } else {
        passes_squares(line, &mut is_clear)
    }
}

/// Follows a line from the center of square (0, 0) through every square that it enters.
fn passes_squares(line: Axial, is_clear: &mut impl FnMut(Axial) -> bool) -> bool {
    let ([long_x, long_y], [dx, dy]) = (line.map(i64::abs), line.map(i64::signum));
    let [mut x, mut y] = [0, 0];
    while [x, y] != line {
        match ((2 * x.abs() + 1) * long_y).cmp(&((2 * y.abs() + 1) * long_x)) {
            Ordering::Less => x += dx,
            Ordering::Greater => y += dy,
            Ordering::Equal if is_clear([x + dx, y]) || is_clear([x, y + dy]) => {
                (x, y) = (x + dx, y + dy);
            }
            Ordering::Equal => return false,
        }
        if [x, y] != line && !is_clear([x, y]) {
            return false;
        }
    }
    true
}

/// The hexagon `n / length` of the way along `line`. On a border, `side` chooses.
fn hex_on([q, r]: Axial, n: i64, length: i64, side: i64) -> Axial {
    let unit = 8 * length;
    let exact = [8 * q * n + side, 8 * r * n + 2 * side, -8 * (q + r) * n - 3 * side];
    let mut cube = exact.map(|part| (part + unit / 2).div_euclid(unit));
    // The three must add up to 0, so the one that was rounded most gives way.
    let worst = (0..3).max_by_key(|&axis| (cube[axis] * unit - exact[axis]).abs()).unwrap_or(0);
    cube[worst] -= cube.iter().sum::<i64>();
    [cube[0], cube[1]]
}

pub(super) fn visible(
    lattice: &Lattice,
    from: Point,
    radius: u32,
    is_clear: IsClear<'_>,
    cells: &mut Vec<Point>,
) {
    cells.clear();
    let (center, radius) = (lattice.axial(from), radius.min(1 << 25) as i32);
    let length_squared = |cell| lattice.length_squared(offset(center, lattice.axial(cell)));
    // The added radius rounds off the single cells that would stick out on the axes.
    let limit = i64::from(radius) * (i64::from(radius) + 1);
    // Staggered bands overlap, so more of them fit in the radius.
    let around = Rect::at(from, (1, 1)).grown(2 * radius);
    let Some(area) = around.intersection(lattice.bounds).filter(|_| lattice.bounds.contains(from))
    else {
        return;
    };
    for y in area.y..area.bottom() {
        for cell in (area.x..area.right()).map(|x| Point::new(x, y)) {
            let distance = length_squared(cell);
            if distance > limit {
                continue;
            }
            // A wall that is seen at a slant hides its own center, but shows by the floor before it.
            let is_beside_seen_floor = |is_clear: IsClear<'_>| {
                lattice.all_around().iter().any(|&step| {
                    lattice.cell(sum(lattice.axial(cell), step)).is_some_and(|floor| {
                        length_squared(floor) < distance
                            && is_clear(floor)
                            && can_see(lattice, from, floor, is_clear)
                    })
                })
            };
            if can_see(lattice, from, cell, is_clear)
                || !is_clear(cell) && is_beside_seen_floor(is_clear)
            {
                cells.push(cell);
            }
        }
    }
}
