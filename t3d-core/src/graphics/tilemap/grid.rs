//! Where cells lie, in each of the four orientations.

use std::ops::Range;

use crate::graphics::surface::MAX_SURFACE_SIDE;
use crate::value::error::Error;
use crate::value::geometry::{Area, Point, Rect, WidePoint};

/// The shape of a map's cells, and how they fit together.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Orientation {
    /// Rectangles, in rows and columns.
    #[default]
    Orthogonal,
    /// Diamonds that make a larger diamond. A cell's x grows down and to the right, and its y down
    /// and to the left.
    Isometric,
    /// Diamonds that make a rectangle.
    Staggered(Stagger),
    /// Hexagons. The number is the length in pixels of the two sides that do not slant.
    Hexagonal(Stagger, i32),
}

/// Which rows are moved right by half a cell, or which columns are moved down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Stagger {
    /// Rows 1, 3, 5 and so on. Hexagons have a corner at the top.
    OddRows,
    /// Rows 0, 2, 4 and so on. Hexagons have a corner at the top.
    EvenRows,
    /// Columns 1, 3, 5 and so on. Hexagons have a side at the top.
    OddColumns,
    /// Columns 0, 2, 4 and so on. Hexagons have a side at the top.
    EvenColumns,
}

/// The cells of a map, without end. A cell's box is the smallest rectangle that holds it.
#[derive(Clone, Copy)]
pub(crate) struct Grid {
    pub(crate) tile_size: (i32, i32),
    pub(crate) orientation: Orientation,
    /// The left edge of cell (0, 0) on an isometric grid.
    pub(crate) isometric_left: i64,
    /// Whether hexagons of an odd size are spaced as Tiled spaced them before version 1.10.1.
    pub(crate) has_old_hexagons: bool,
}

impl Grid {
    /// An orthogonal grid.
    pub(crate) fn new((width, height): (i32, i32)) -> Result<Self, Error> {
        if ![width, height].iter().all(|side| (1..=MAX_SURFACE_SIDE).contains(side)) {
            return Err(Error::invalid(format!("a cell cannot be {width}x{height} pixels")));
        }
        let orientation = Orientation::Orthogonal;
        Ok(Self {
            tile_size: (width, height),
            orientation,
            isometric_left: 0,
            has_old_hexagons: false,
        })
    }

    /// The size of a cell's box. It is the tile size, less an odd pixel on a staggered grid.
    pub(super) fn box_size(&self) -> (i32, i32) {
        let Some(bands) = self.bands() else { return self.tile_size };
        let size = bands.swapped(WidePoint { x: bands.cell_length, y: bands.cell_thickness });
        (size.x as i32, size.y as i32)
    }

    /// The top left of a cell's box.
    pub(super) fn corner(&self, cell: WidePoint) -> WidePoint {
        let size = self.wide_tile_size();
        if let Some(bands) = self.bands() {
            bands.corner(cell)
        } else if self.orientation == Orientation::Isometric {
            WidePoint {
                x: self.isometric_left + ((cell.x - cell.y) * size.x).div_euclid(2),
                y: ((cell.x + cell.y) * size.y + 1).div_euclid(2),
            }
        } else {
            WidePoint { x: cell.x * size.x, y: cell.y * size.y }
        }
    }

    /// The cell that holds the center of a pixel.
    pub(super) fn cell_at(&self, at: WidePoint) -> WidePoint {
        let size = self.wide_tile_size();
        if let Some(bands) = self.bands() {
            bands.cell_at(at)
        } else if self.orientation == Orientation::Isometric {
            // From the top corner of cell (0, 0), in units of which a box's side has `whole`.
            let whole = 2 * size.x * size.y;
            let across = (2 * (at.x - self.isometric_left) + 1 - size.x) * size.y;
            let down = (2 * at.y + 1) * size.x;
            WidePoint { x: (down + across).div_euclid(whole), y: (down - across).div_euclid(whole) }
        } else {
            WidePoint { x: at.x.div_euclid(size.x), y: at.y.div_euclid(size.y) }
        }
    }

    /// The area of a block of cells. As in Tiled, half a pixel at the right or bottom is left out.
    pub(super) fn area_of(&self, cells: Rect) -> Area {
        let (Area { left, top, right, bottom }, size) = (cells.into(), self.wide_tile_size());
        if cells.is_empty() {
            Rect::default().into()
        } else if let Some(bands) = self.bands() {
            bands.area_of(cells.into())
        } else if self.orientation == Orientation::Isometric {
            let x = self.isometric_left + size.x / 2 + (left - bottom) * size.x / 2;
            let y = (left + top) * size.y / 2;
            let side = (right - left) + (bottom - top);
            Area { left: x, top: y, right: x + side * size.x / 2, bottom: y + side * size.y / 2 }
        } else {
            let (start, end) = (WidePoint { x: left, y: top }, WidePoint { x: right, y: bottom });
            between(self.corner(start), self.corner(end))
        }
    }

    /// Calls `visit` with each of `cells` whose corner is in `corners`, and a few beside them.
    /// The order is back to front: top to bottom on screen, and then left to right.
    pub(super) fn visit(&self, corners: Area, cells: Area, visit: &mut dyn FnMut(WidePoint)) {
        match self.bands() {
            Some(bands) => bands.visit(corners, cells, visit),
            None => self.visit_isometric(corners, cells, visit),
        }
    }

    fn visit_isometric(&self, corners: Area, cells: Area, visit: &mut dyn FnMut(WidePoint)) {
        let size = self.wide_tile_size();
        let (left, right) =
            (corners.left - self.isometric_left, corners.right - self.isometric_left);
        // A cell's place across the screen depends on x - y, and its place down it on x + y.
        let differences = steps_within(2 * left..2 * right, size.x);
        let sums = steps_within(2 * corners.top..2 * corners.bottom, size.y);
        for sum in overlap(sums, cells.left + cells.top..cells.right + cells.bottom) {
            let in_view =
                (sum + differences.start).div_euclid(2)..(sum + differences.end + 1).div_euclid(2);
            let in_rows = sum - cells.bottom + 1..sum - cells.top + 1;
            for x in overlap(overlap(in_view, in_rows), cells.left..cells.right) {
                visit(WidePoint { x, y: sum - x });
            }
        }
    }

    fn wide_tile_size(&self) -> WidePoint {
        Point::from(self.tile_size).into()
    }

    fn bands(&self) -> Option<Bands> {
        let (stagger, side) = match self.orientation {
            Orientation::Orthogonal | Orientation::Isometric => return None,
            Orientation::Staggered(stagger) => (stagger, 0),
            Orientation::Hexagonal(stagger, side) => (stagger, side.clamp(0, MAX_SURFACE_SIDE)),
        };
        let are_columns = matches!(stagger, Stagger::OddColumns | Stagger::EvenColumns);
        let (width, height) = (self.tile_size.0.max(2), self.tile_size.1.max(2));
        let (length, thickness) = if are_columns { (height, width) } else { (width, height) };
        // Tiled drops an odd pixel, so that half a cell is whole, and so is each tip.
        let (tip, thickness) = if self.has_old_hexagons {
            (((thickness & !1) - side) / 2, thickness & !1)
        } else {
            let tip = (thickness - side) / 2;
            (tip, 2 * tip + side)
        };
        Some(Bands {
            are_columns,
            moved_parity: matches!(stagger, Stagger::OddRows | Stagger::OddColumns).into(),
            cell_length: (length & !1).into(),
            cell_thickness: thickness.into(),
            tip: tip.into(),
            pitch: (tip + side).into(),
        })
    }
}

/// A staggered or hexagonal grid, as bands of cells whose tips interlock. The bands are rows, or
/// else columns, which are worked out as rows with x and y swapped.
struct Bands {
    are_columns: bool,
    /// 1 if the odd bands are moved by half a cell, and 0 if the even ones are.
    moved_parity: i64,
    /// A cell's size along its band, and across it.
    cell_length: i64,
    cell_thickness: i64,
    /// How far a cell reaches into the next band.
    tip: i64,
    /// From one band to the next.
    pitch: i64,
}

impl Bands {
    fn swapped(&self, point: WidePoint) -> WidePoint {
        if self.are_columns { WidePoint { x: point.y, y: point.x } } else { point }
    }

    /// Where cell 0 of a band starts.
    fn indent(&self, band: i64) -> i64 {
        if band & 1 == self.moved_parity { self.cell_length / 2 } else { 0 }
    }

    fn corner(&self, cell: WidePoint) -> WidePoint {
        let WidePoint { x: place, y: band } = self.swapped(cell);
        let along = self.indent(band) + place * self.cell_length;
        self.swapped(WidePoint { x: along, y: band * self.pitch })
    }

    fn area_of(&self, cells: Area) -> Area {
        let start = self.swapped(cells.top_left());
        let end = self.swapped(WidePoint { x: cells.right, y: cells.bottom });
        // Two bands have both indents between them.
        let (first, second) = (self.indent(start.y), self.indent((start.y + 1).min(end.y - 1)));
        let near = start.x * self.cell_length + first.min(second);
        let far = end.x * self.cell_length + first.max(second);
        between(
            self.swapped(WidePoint { x: near, y: start.y * self.pitch }),
            self.swapped(WidePoint { x: far, y: end.y * self.pitch + self.tip }),
        )
    }

    fn cell_at(&self, at: WidePoint) -> WidePoint {
        let at = self.swapped(at);
        let mut band = at.y.div_euclid(self.pitch);
        // In half pixels, from the point of the nearest tip.
        let depth = 2 * at.y.rem_euclid(self.pitch) + 1;
        let along = 2 * (at.x - self.indent(band)).rem_euclid(self.cell_length) + 1;
        let aside = (along - self.cell_length).abs();
        let is_between_tips = depth * self.cell_length < 2 * aside * self.tip;
        if is_between_tips {
            band -= 1;
        }
        let place = (at.x - self.indent(band)).div_euclid(self.cell_length);
        self.swapped(WidePoint { x: place, y: band })
    }

    fn visit(&self, corners: Area, cells: Area, visit: &mut dyn FnMut(WidePoint)) {
        let step = self.swapped(WidePoint { x: self.cell_length, y: self.pitch });
        let columns = steps_within(corners.left..corners.right, step.x);
        let columns = overlap(columns, cells.left..cells.right);
        let rows = steps_within(corners.top..corners.bottom, step.y);
        for y in overlap(rows, cells.top..cells.bottom) {
            if self.are_columns {
                // The columns that are moved down stand in front of the others.
                for parity in [1 - self.moved_parity, self.moved_parity] {
                    let half = columns.clone().filter(|x| x & 1 == parity);
                    half.for_each(|x| visit(WidePoint { x, y }));
                }
            } else {
                columns.clone().for_each(|x| visit(WidePoint { x, y }));
            }
        }
    }
}

/// The numbers of the steps that land in `span`, with one more at each end.
fn steps_within(span: Range<i64>, step: i64) -> Range<i64> {
    span.start.div_euclid(step) - 1..span.end.div_euclid(step) + 2
}

fn between(start: WidePoint, end: WidePoint) -> Area {
    Area { left: start.x, top: start.y, right: end.x, bottom: end.y }
}

fn overlap(a: Range<i64>, b: Range<i64>) -> Range<i64> {
    a.start.max(b.start)..a.end.min(b.end)
}
