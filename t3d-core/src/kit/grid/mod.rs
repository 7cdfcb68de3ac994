//! Paths and sight on a grid of cells.

mod lattice;
mod search;
mod sight;

use std::fmt;

use lattice::{Lattice, offset, sum};
use search::Search;

use crate::graphics::pixel::Pixel;
use crate::graphics::tilemap::{Orientation, TileLayer, TileMap};
use crate::value::error::{Error, ErrorKind};
use crate::value::geometry::{Point, Rect};

/// Finds paths and lines of sight among square, diamond or hexagonal cells.
///
/// It holds no walls. Each call takes a test of the game's own, which is asked only about cells of
/// the grid. Of equally good paths, the same one is chosen on every machine and in every version.
///
/// It keeps its working memory between calls: 24 bytes a cell, which a clone does not copy.
///
/// ```
/// use t3d_core::Point;
/// use t3d_core::kit::Grid;
///
/// let rows = [b".#.", b"..."];
/// let is_open = |cell: Point| rows[cell.y as usize][cell.x as usize] == b'.';
///
/// let mut grid = Grid::new((0, 0, 3, 2))?;
/// let way = [(0, 1), (1, 1), (2, 1), (2, 0)].map(Point::from);
/// assert_eq!(grid.path((0, 0), (2, 0), is_open), Some(&way[..]));
/// assert!(!grid.can_see((0, 0), (2, 0), is_open));
/// # Ok::<(), t3d_core::Error>(())
/// ```
pub struct Grid {
    lattice: Lattice,
    search: Search,
    visible: Vec<Point>,
}

impl Grid {
    /// An orthogonal grid of the columns and rows in `cells`, with no diagonal steps.
    ///
    /// # Errors
    /// If it has more than [`TileLayer::MAX_CELLS`].
    pub fn new(cells: impl Into<Rect>) -> Result<Self, Error> {
        let cells = cells.into();
        // The far sides stop at the largest coordinate.
        let (w, h) = (cells.right().max(cells.x) - cells.x, cells.bottom().max(cells.y) - cells.y);
        if i64::from(w) * i64::from(h) > TileLayer::MAX_CELLS as i64 {
            let limit = TileLayer::MAX_CELLS;
            let message = format!("a grid of {w}x{h} cells is past the limit of {limit}");
            return Err(Error::new(ErrorKind::TooLarge, message));
        }
        let (bounds, orientation) = (Rect { w, h, ..cells }, Orientation::Orthogonal);
        Ok(Self::of_lattice(Lattice { bounds, orientation, has_diagonals: false }))
    }

    /// The cells of all of `map`'s tile layers, in its orientation.
    ///
    /// # Errors
    /// As [`new`](Self::new).
    pub fn from_map<P: Pixel>(map: &TileMap<P>) -> Result<Self, Error> {
        Ok(Self::new(map.cell_bounds())?.with_orientation(map.orientation()))
    }

    fn of_lattice(lattice: Lattice) -> Self {
        Self { lattice, search: Search::default(), visible: Vec::new() }
    }

    /// Lays the cells out as a map of this orientation does.
    #[must_use]
    pub fn with_orientation(mut self, orientation: Orientation) -> Self {
        self.lattice.orientation = orientation;
        self
    }

    /// Whether paths may cross the corners of squares and diamonds, at 1.41 times the cost. They never cut
    /// past a blocked cell.
    #[must_use]
    pub fn with_diagonals(mut self, has_diagonals: bool) -> Self {
        self.lattice.has_diagonals = has_diagonals;
        self
    }

    /// Its columns and rows.
    pub fn cell_bounds(&self) -> Rect {
        self.lattice.bounds
    }

    /// The cells of the grid that are one step from `cell`, blocked or not.
    pub fn neighbors(&self, cell: impl Into<Point>) -> impl Iterator<Item = Point> {
        let (lattice, here) = (self.lattice, self.lattice.axial(cell.into()));
        lattice.steps().iter().filter_map(move |&step| lattice.cell(sum(here, step)))
    }

    /// The fewest steps between two cells, if nothing is in the way.
    pub fn distance(&self, from: impl Into<Point>, to: impl Into<Point>) -> u32 {
        let [from, to] = [from.into(), to.into()].map(|cell| self.lattice.axial(cell));
        let (straight, diagonal) = self.lattice.step_counts(offset(from, to));
        (straight + diagonal).try_into().unwrap_or(u32::MAX)
    }

    /// A shortest way through the cells that are open, or `None` if there is none.
    ///
    /// It ends with `to`, and leaves out `from`, which need not be open. So its first cell is the
    /// next step, and it is empty on arrival.
    #[doc(alias("a_star", "astar", "pathfinding"))]
    pub fn path(
        &mut self,
        from: impl Into<Point>,
        to: impl Into<Point>,
        mut is_open: impl FnMut(Point) -> bool,
    ) -> Option<&[Point]> {
        self.cheapest_path(from, to, |cell| is_open(cell).then_some(1))
    }

    /// [`path`](Self::path), where `cost` gives what it costs to enter a cell, or `None` if that is
    /// blocked. A cost of 0 counts as 1. Each cell is asked about once, and `to` twice.
    pub fn cheapest_path(
        &mut self,
        from: impl Into<Point>,
        to: impl Into<Point>,
        mut cost: impl FnMut(Point) -> Option<u32>,
    ) -> Option<&[Point]> {
        self.search.path(&self.lattice, from.into(), to.into(), &mut cost)
    }

    /// Every cell that can be reached for at most `budget`, with costs as in
    /// [`cheapest_path`](Self::cheapest_path). They come cheapest first, starting with `from`.
    pub fn reachable(
        &mut self,
        from: impl Into<Point>,
        budget: u32,
        mut cost: impl FnMut(Point) -> Option<u32>,
    ) -> &[Point] {
        self.search.reachable(&self.lattice, from.into(), budget, &mut cost)
    }

    /// Whether the line between the centers of two cells of the grid passes only through clear ones.
    ///
    /// The two themselves need not be clear, and the answer is the same both ways. A line may graze
    /// the corner of a wall, but not pass between two walls that meet at a corner.
    #[doc(alias = "line_of_sight")]
    pub fn can_see(
        &self,
        from: impl Into<Point>,
        to: impl Into<Point>,
        mut is_clear: impl FnMut(Point) -> bool,
    ) -> bool {
        sight::can_see(&self.lattice, from.into(), to.into(), &mut is_clear)
    }

    /// The cells within a circle of `radius` cells that `from` [can see](Self::can_see), and the
    /// walls that face them, in reading order. Its time grows as the cube of the radius.
    #[doc(alias("field_of_view", "fov"))]
    pub fn visible(
        &mut self,
        from: impl Into<Point>,
        radius: u32,
        mut is_clear: impl FnMut(Point) -> bool,
    ) -> &[Point] {
        sight::visible(&self.lattice, from.into(), radius, &mut is_clear, &mut self.visible);
        &self.visible
    }
}

impl Clone for Grid {
    fn clone(&self) -> Self {
        Self::of_lattice(self.lattice)
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Lattice { bounds, orientation, has_diagonals } = &self.lattice;
        let mut fields = f.debug_struct("Grid");
        fields.field("cells", bounds).field("orientation", orientation);
        fields.field("has_diagonals", has_diagonals).finish_non_exhaustive()
    }
}
