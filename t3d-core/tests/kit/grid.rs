//! Paths and sight, in every orientation.

use std::collections::{BTreeMap, BTreeSet};

use t3d_core::kit::Grid;
use t3d_core::{
    Checksum, ErrorKind, Orientation, Point, Rect, Rng, Sprite, Stagger, Surface, TileMap, Vec2,
};

const BOUNDS: Rect = Rect::new(-4, -3, 11, 9);

fn orientations() -> impl Iterator<Item = Orientation> {
    let staggers = [Stagger::OddRows, Stagger::EvenRows, Stagger::OddColumns, Stagger::EvenColumns];
    let staggered = staggers
        .into_iter()
        .flat_map(|s| [Orientation::Staggered(s), Orientation::Hexagonal(s, 32)]);
    [Orientation::Orthogonal, Orientation::Isometric].into_iter().chain(staggered)
}

fn cells() -> impl Iterator<Item = Point> {
    (BOUNDS.y..BOUNDS.bottom())
        .flat_map(|y| (BOUNDS.x..BOUNDS.right()).map(move |x| Point::new(x, y)))
}

fn grid(orientation: Orientation) -> Grid {
    Grid::new(BOUNDS).unwrap().with_orientation(orientation)
}

fn is_floor<'a>(rows: &'a [&str]) -> impl Fn(Point) -> bool + Copy + 'a {
    |cell| rows[cell.y as usize].as_bytes()[cell.x as usize] == b'.'
}

#[test]
fn neighbors_are_the_cells_that_a_map_draws_nearest() {
    for orientation in orientations() {
        let map = TileMap::new(Sprite::opaque(&Surface::new((1, 1))), (64, 64)).unwrap();
        let map = map.with_orientation(orientation);
        let center = |cell| Vec2::from(map.cell_rect(cell).center());
        let reach = match orientation {
            Orientation::Isometric | Orientation::Staggered(_) => 50.0,
            _ => 65.0,
        };
        for cell in cells() {
            let is_near =
                |&other: &Point| other != cell && center(cell).distance(center(other)) < reach;
            let nearest: BTreeSet<_> = cells().filter(is_near).collect();
            assert_eq!(
                grid(orientation).neighbors(cell).collect::<BTreeSet<_>>(),
                nearest,
                "{orientation:?}"
            );
            assert!(nearest.iter().all(|&other| grid(orientation).distance(cell, other) == 1));
        }
    }
}

/// The least cost of each cell that can be reached, by trying every step until nothing improves.
fn least_costs(grid: &Grid, from: Point, costs: &BTreeMap<Point, u32>) -> BTreeMap<Point, u32> {
    let mut best = BTreeMap::from([(from, 0)]);
    loop {
        let before = best.clone();
        for (&cell, &cost) in &before {
            for next in grid.neighbors(cell).filter(|next| costs.contains_key(next)) {
                let least = best.entry(next).or_insert(u32::MAX);
                *least = (cost + costs[&next]).min(*least);
            }
        }
        if best == before {
            return best;
        }
    }
}

#[test]
fn paths_are_the_cheapest_and_ranges_are_whole_and_both_stay_as_they_are() {
    let (mut rng, mut sum, mut blocked) = (Rng::new(0), Checksum::new(), 0);
    for orientation in orientations().flat_map(|orientation| [orientation; 4]) {
        let mut grid = grid(orientation);
        let mut costs = BTreeMap::new();
        for cell in cells() {
            if rng.chance(0.7) {
                costs.insert(cell, rng.range(1..4));
            }
        }
        let cost = |cell| {
            assert!(BOUNDS.contains(cell));
            costs.get(&cell).copied()
        };
        let from = Point::new(rng.range(-2..4), rng.range(-1..4));
        let least = least_costs(&grid, from, &costs);
        for to in cells() {
            let path = grid.cheapest_path(from, to, cost).map(<[_]>::to_vec);
            let total = path.as_ref().map(|path| path.iter().map(|cell| costs[cell]).sum());
            assert_eq!(total, least.get(&to).copied(), "{orientation:?}");
            blocked += usize::from(path.is_none());
            let mut here = from;
            for cell in path.iter().flatten() {
                assert_eq!(grid.distance(std::mem::replace(&mut here, *cell), *cell), 1);
                sum.write_i32(cell.x).write_i32(cell.y);
            }
            assert!(path.is_none() || here == to);
        }
        let reached = grid.reachable(from, 6, cost);
        assert!(reached.is_sorted_by_key(|cell| least[cell]));
        assert_eq!(reached.len(), least.values().filter(|&&cost| cost <= 6).count());
    }
    assert!(blocked > 1000);
    // Recordings depend on which of several equal paths is taken.
    assert_eq!(sum.value(), 2526242529854907003);
}

#[test]
fn diagonals_are_taken_but_cut_no_corner() {
    let rows = ["....#.", "...#..", "......"];
    let mut grid = Grid::new((0, 0, 6, 3)).unwrap().with_diagonals(true);
    let way = [(1, 1), (2, 2), (3, 2), (4, 2), (5, 1), (5, 0)].map(Point::from);
    assert_eq!(grid.path((0, 0), (5, 0), is_floor(&rows)), Some(&way[..]));
    assert_eq!(grid.path((4, 0), (4, 0), is_floor(&rows)), Some(&[][..]));
    assert_eq!(grid.path((0, 0), (6, 0), is_floor(&rows)), None);
    assert_eq!(grid.distance((0, 0), (5, 2)), 5);
}

#[test]
fn sight_is_the_same_both_ways_and_a_ring_of_walls_stops_it() {
    let (mut rng, mut seen) = (Rng::new(1), 0);
    for orientation in orientations() {
        let grid = grid(orientation);
        let walls: BTreeSet<_> = cells().filter(|_| rng.chance(0.15)).collect();
        let is_clear = |cell| BOUNDS.contains(cell) && !walls.contains(&cell);
        for (from, to) in cells().flat_map(|from| cells().map(move |to| (from, to))) {
            let can_see = grid.can_see(from, to, is_clear);
            assert_eq!(
                can_see,
                grid.can_see(to, from, is_clear),
                "{orientation:?} {from:?} {to:?}"
            );
            assert!(grid.can_see(from, to, |_| true));
            seen += usize::from(can_see);
        }
        let middle = Point::new(1, 1);
        for to in cells() {
            let can_see = grid.can_see(middle, to, |cell| grid.distance(middle, cell) != 1);
            assert_eq!(can_see, grid.distance(middle, to) <= 1, "{orientation:?} {to:?}");
        }
    }
    assert!((30_000..70_000).contains(&seen), "{seen}");
}

#[test]
fn the_field_of_view_is_round_and_shows_a_corridors_walls_but_nothing_behind() {
    let picture = |rows: &[&str], from: (i32, i32), radius| {
        let size = (rows[0].len() as i32, rows.len() as i32);
        let (mut grid, mut seen) = (Grid::new(Rect::at((0, 0), size)).unwrap(), Surface::new(size));
        for &cell in grid.visible(from, radius, is_floor(rows)) {
            seen.set_pixel(cell, 1);
        }
        seen.to_text()
    };
    assert_eq!(picture(&["....."; 5], (2, 2), 2), ".111.\n11111\n11111\n11111\n.111.\n");
    let corridor = ["........", "#######.", "......#.", "#######."];
    assert_eq!(picture(&corridor, (0, 2), u32::MAX), "........\n1111111.\n1111111.\n1111111.\n");
}

#[test]
fn grids_of_any_size_are_refused_or_work() {
    assert_eq!(Grid::new((0, 0, 5000, 5000)).unwrap_err().kind(), ErrorKind::TooLarge);
    for bounds in [(i32::MAX - 2, i32::MIN, 9, 3), (0, 0, -5, i32::MAX), (i32::MIN, 0, i32::MIN, 0)]
    {
        for orientation in orientations() {
            let mut grid = Grid::new(bounds).unwrap().with_orientation(orientation);
            let (corner, cells) = (grid.cell_bounds().top_left(), grid.cell_bounds());
            let count = cells.w as usize * cells.h as usize;
            assert_eq!(grid.reachable(corner, u32::MAX, |_| Some(0)).len(), count);
            assert_eq!(grid.visible(corner, u32::MAX, |_| true).len(), count);
            assert!(grid.distance((i32::MIN, i32::MIN), (i32::MAX, 0)) > 1 << 30);
        }
    }
}
