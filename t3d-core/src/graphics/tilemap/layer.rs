//! A grid of tiles.

use std::fmt;
use std::sync::Arc;

use super::{Properties, Tile};
use crate::value::error::{Error, ErrorKind};
use crate::value::geometry::{Point, Rect, Vec2};

/// A grid of cells, each empty or holding a [`Tile`]. Clones share the cells until one changes.
///
/// ```
/// use t3d_core::{Tile, TileLayer};
///
/// let walls = TileLayer::from_rows("walls", ["#..", "###"], |c| (c == '#').then_some(Tile::new(0)))?;
/// assert_eq!(walls.tile((0, 0)), Some(Tile::new(0)));
/// assert_eq!(walls.tile((1, 0)), None);
/// assert_eq!(walls.tile((-5, 9)), None);
/// # Ok::<(), t3d_core::Error>(())
/// ```
#[derive(Clone, PartialEq)]
#[non_exhaustive]
pub struct TileLayer {
    /// What [`TileMap::layer`](crate::TileMap::layer) finds it by.
    pub name: String,
    /// Whether [`TileMap::draw`](crate::TileMap::draw) draws it.
    pub visible: bool,
    /// How far it is moved when drawn, in pixels.
    pub offset: Point,
    /// How much of the camera's movement it follows: 1 is all, and less looks farther away.
    pub parallax: Vec2,
    /// Whether it is drawn over and over to the left and right.
    pub repeat_x: bool,
    /// Whether it is drawn over and over above and below.
    pub repeat_y: bool,
    /// Its custom properties.
    pub properties: Properties,
    /// Set for a Tiled image layer, which is one cell the size of its picture.
    pub(crate) cell_size: Option<(i32, i32)>,
    bounds: Rect,
    cells: Arc<[Option<Tile>]>,
}

impl TileLayer {
    /// The most cells that a layer can have: 4096 by 4096, or any shape of that area.
    pub const MAX_CELLS: usize = 1 << 24;

    /// A layer of `size` columns and rows, filled by calling `tile` with each cell in reading order.
    ///
    /// # Errors
    /// If a side is negative, or there would be more than [`MAX_CELLS`](Self::MAX_CELLS).
    pub fn from_fn(
        name: impl Into<String>,
        size: (i32, i32),
        tile: impl FnMut(Point) -> Option<Tile>,
    ) -> Result<Self, Error> {
        Self::covering(name.into(), Rect::at((0, 0), size), tile)
    }

    /// A layer drawn as text, one character a cell. Short rows end in empty cells.
    ///
    /// # Errors
    /// If there would be more than [`MAX_CELLS`](Self::MAX_CELLS).
    pub fn from_rows(
        name: impl Into<String>,
        rows: impl IntoIterator<Item = impl AsRef<str>>,
        mut tile: impl FnMut(char) -> Option<Tile>,
    ) -> Result<Self, Error> {
        let rows: Vec<Vec<_>> =
            rows.into_iter().map(|row| row.as_ref().chars().map(&mut tile).collect()).collect();
        let side = |length: usize| i32::try_from(length).unwrap_or(i32::MAX);
        let size = (side(rows.iter().map(Vec::len).max().unwrap_or(0)), side(rows.len()));
        Self::from_fn(name, size, |cell| *rows[cell.y as usize].get(cell.x as usize)?)
    }

    pub(crate) fn covering(
        name: String,
        bounds: Rect,
        mut tile: impl FnMut(Point) -> Option<Tile>,
    ) -> Result<Self, Error> {
        let Rect { x, y, w, h } = bounds;
        if w < 0 || h < 0 {
            return Err(Error::invalid(format!("a layer cannot be {w}x{h} cells")));
        }
        if i64::from(w) * i64::from(h) > Self::MAX_CELLS as i64 {
            let message =
                format!("a layer of {w}x{h} cells is past the limit of {}", Self::MAX_CELLS);
            return Err(Error::new(ErrorKind::TooLarge, message));
        }
        Ok(Self {
            name,
            visible: true,
            offset: Point::new(0, 0),
            parallax: Vec2::new(1.0, 1.0),
            repeat_x: false,
            repeat_y: false,
            properties: Properties::new(),
            cell_size: None,
            bounds,
            cells: (0..w * h).map(|n| tile(Point::new(x + n % w, y + n / w))).collect(),
        })
    }

    /// The cells that it has. They start at (0, 0), except in Tiled's infinite maps.
    pub fn cell_bounds(&self) -> Rect {
        self.bounds
    }

    /// The tile at a column and row; `None` if that cell is empty or outside the bounds.
    #[inline]
    pub fn tile(&self, cell: impl Into<Point>) -> Option<Tile> {
        self.cells[self.position(cell.into())?]
    }

    /// Fills a cell, or with `None` empties it. Outside the bounds this does nothing.
    pub fn set_tile(&mut self, cell: impl Into<Point>, tile: impl Into<Option<Tile>>) {
        if let Some(position) = self.position(cell.into()) {
            Arc::make_mut(&mut self.cells)[position] = tile.into();
        }
    }

    /// Every cell that is not empty, with its tile, in reading order.
    pub fn tiles(&self) -> impl Iterator<Item = (Point, Tile)> + '_ {
        let Rect { x, y, w, .. } = self.bounds;
        (0..)
            .zip(&*self.cells)
            .filter_map(move |(n, tile)| Some((Point::new(x + n % w, y + n / w), (*tile)?)))
    }

    /// The cells of one row, counted from the top of the bounds.
    pub(super) fn row(&self, row: usize) -> &[Option<Tile>] {
        let width = self.bounds.w as usize;
        &self.cells[row * width..][..width]
    }

    #[inline]
    fn position(&self, cell: Point) -> Option<usize> {
        let Rect { x, y, w, .. } = self.bounds;
        self.bounds.contains(cell).then(|| ((cell.y - y) * w + (cell.x - x)) as usize)
    }
}

impl fmt::Debug for TileLayer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TileLayer")
            .field("name", &self.name)
            .field("bounds", &self.bounds)
            .finish_non_exhaustive()
    }
}
