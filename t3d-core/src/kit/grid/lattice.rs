//! Coordinates in which every cell has its neighbors at the same offsets.

use crate::graphics::tilemap::{Orientation, Stagger};
use crate::value::geometry::{Point, Rect};

/// Along the two axes of squares or diamonds, or the axial coordinates of hexagons.
pub(super) type Axial = [i64; 2];

/// What a step costs across a side, and across a corner. They are as 1 is to the root of 2.
pub(super) const STRAIGHT: u64 = 70;
pub(super) const DIAGONAL: u64 = 99;

const SQUARE_STEPS: [Axial; 8] =
    [[1, 0], [0, 1], [-1, 0], [0, -1], [1, 1], [-1, 1], [-1, -1], [1, -1]];
const HEX_STEPS: [Axial; 6] = [[1, 0], [0, 1], [-1, 1], [-1, 0], [0, -1], [1, -1]];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Lattice {
    pub(super) bounds: Rect,
    pub(super) orientation: Orientation,
    pub(super) has_diagonals: bool,
}

impl Lattice {
    pub(super) fn is_hexagonal(&self) -> bool {
        matches!(self.orientation, Orientation::Hexagonal(..))
    }

    /// Whether the staggered bands are columns, and 1 if the even ones are moved.
    fn stagger(&self) -> Option<(bool, i64)> {
        let (Orientation::Staggered(stagger) | Orientation::Hexagonal(stagger, _)) =
            self.orientation
        else {
            return None;
        };
        let are_columns = matches!(stagger, Stagger::OddColumns | Stagger::EvenColumns);
        Some((are_columns, matches!(stagger, Stagger::EvenRows | Stagger::EvenColumns).into()))
    }

    pub(super) fn axial(&self, cell: Point) -> Axial {
        let (x, y) = (i64::from(cell.x), i64::from(cell.y));
        let Some((are_columns, even)) = self.stagger() else { return [x, y] };
        let (place, band) = if are_columns { (y, x) } else { (x, y) };
        let slanted = place - ((band + even) >> 1);
        if self.is_hexagonal() { [slanted, band] } else { [slanted + band, -slanted] }
    }

    /// `None` outside the bounds.
    pub(super) fn cell(&self, [a, b]: Axial) -> Option<Point> {
        let (x, y) = match self.stagger() {
            None => (a, b),
            Some((are_columns, even)) => {
                let (slanted, band) = if self.is_hexagonal() { (a, b) } else { (-b, a + b) };
                let place = slanted + ((band + even) >> 1);
                if are_columns { (band, place) } else { (place, band) }
            }
        };
        let cell = Point::new(x.try_into().ok()?, y.try_into().ok()?);
        self.bounds.contains(cell).then_some(cell)
    }

    /// The steps that a path can take: across the sides first, and then any across corners.
    pub(super) fn steps(&self) -> &'static [Axial] {
        &self.all_around()
            [..if self.is_hexagonal() { 6 } else { 4 << u8::from(self.has_diagonals) }]
    }

    /// To every cell that touches one.
    pub(super) fn all_around(&self) -> &'static [Axial] {
        if self.is_hexagonal() { &HEX_STEPS } else { &SQUARE_STEPS }
    }

    /// The fewest steps that cover `offset`: straight ones, and diagonal ones.
    pub(super) fn step_counts(&self, [a, b]: Axial) -> (u64, u64) {
        let (long, short) = (a.unsigned_abs().max(b.unsigned_abs()), a.abs().min(b.abs()) as u64);
        if self.is_hexagonal() {
            (long.max((a + b).unsigned_abs()), 0)
        } else if self.has_diagonals {
            (long - short, short)
        } else {
            (long + short, 0)
        }
    }

    /// The square of the distance that `offset` covers, where neighbors are 1 apart.
    pub(super) fn length_squared(&self, [a, b]: Axial) -> i64 {
        a * a + b * b + if self.is_hexagonal() { a * b } else { 0 }
    }
}

pub(super) fn sum(a: Axial, b: Axial) -> Axial {
    [a[0] + b[0], a[1] + b[1]]
}

pub(super) fn offset(from: Axial, to: Axial) -> Axial {
    [to[0] - from[0], to[1] - from[1]]
}
