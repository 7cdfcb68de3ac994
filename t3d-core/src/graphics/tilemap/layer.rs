//! A grid of tiles.

use std::fmt;
use std::sync::Arc;

use super::properties::Properties;
use super::tile::Tile;
use crate::value::color::Rgb;
use crate::value::error::{Error, ErrorKind};
use crate::value::geometry::{Area, Point, Rect, Vec2, WidePoint};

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
    /// Its class in Tiled. May be empty.
    pub class: String,
    /// Whether [`TileMap::draw`](crate::TileMap::draw) draws it.
    pub visible: bool,
    /// How far it is moved when drawn, in pixels.
    pub offset: Point,
    /// How much of the camera's movement it follows: 1 is all, and less looks farther away.
    pub parallax: Vec2,
    /// The world position that is at the center of the screen when parallax does not move the
    /// layer. This is Tiled's rule, and it is set for each layer that has parallax in Tiled. With
    /// `None`, parallax does not move the layer when the camera is at (0, 0).
    pub parallax_origin: Option<Vec2>,
    /// From 0 (unseen) to 1 (solid). Only [`TileMap::draw_scene`](crate::TileMap::draw_scene) and
    /// [`draw_scene_layer`](crate::TileMap::draw_scene_layer) apply it.
    pub opacity: f32,
    /// Whether it is drawn over and over to the left and right.
    pub repeat_x: bool,
    /// Whether it is drawn over and over above and below.
    pub repeat_y: bool,
    /// Its custom properties.
    pub properties: Properties,
    /// Set for a Tiled image layer, which is one cell the size of its picture.
    pub(crate) cell_size: Option<(i32, i32)>,
    pub(crate) tint: Option<Rgb>,
    bounds: Rect,
    cells: Arc<[Option<Tile>]>,
    /// By cell, if any has been turned. A `Tile` has no bits to spare for these.
    hex_turns: Option<Arc<[u8]>>,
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
        mut tile: impl FnMut(Point) -> Option<Tile>,
    ) -> Result<Self, Error> {
        let mut layer = Self::empty(name.into(), Rect::at((0, 0), size))?;
        for (n, cell) in (0..).zip(Arc::make_mut(&mut layer.cells)) {
            *cell = tile(Point::new(n % size.0, n / size.0));
        }
        Ok(layer)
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

    pub(crate) fn empty(name: String, bounds: Rect) -> Result<Self, Error> {
        let Rect { w, h, .. } = bounds;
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
            class: String::new(),
            visible: true,
            offset: Point::new(0, 0),
            parallax: Vec2::new(1.0, 1.0),
            parallax_origin: None,
            opacity: 1.0,
            repeat_x: false,
            repeat_y: false,
            properties: Properties::new(),
            cell_size: None,
            tint: None,
            bounds,
            cells: std::iter::repeat_n(None, (w * h) as usize).collect(),
            hex_turns: None,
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

    /// How many sixths of a full turn the tile in a cell is turned, clockwise and after its flips.
    /// Only hexagonal maps draw these turns.
    #[inline]
    pub fn hex_turns(&self, cell: impl Into<Point>) -> u8 {
        let Some(turns) = &self.hex_turns else { return 0 };
        self.position(cell.into()).map_or(0, |position| turns[position])
    }

    /// Sets a cell's [`hex_turns`](Self::hex_turns), modulo 6. They stay with the cell when its tile
    /// is changed. Outside the bounds this does nothing.
    pub fn set_hex_turns(&mut self, cell: impl Into<Point>, turns: u8) {
        let cell = cell.into();
        if let Some(position) = self.position(cell).filter(|_| self.hex_turns(cell) != turns % 6) {
            turns_mut(&mut self.hex_turns, self.cells.len())[position] = turns % 6;
        }
    }

    /// The color that Tiled multiplies its pictures by, if any. It is applied where
    /// [`opacity`](Self::opacity) is.
    pub fn tint(&self) -> Option<Rgb> {
        self.tint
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

    /// Every cell in reading order, to fill; and if asked for, their hex turns.
    #[cfg(feature = "tiled")]
    pub(crate) fn cells_mut(
        &mut self,
        with_turns: bool,
    ) -> (&mut [Option<Tile>], Option<&mut [u8]>) {
        let turns = with_turns.then(|| turns_mut(&mut self.hex_turns, self.cells.len()));
        (Arc::make_mut(&mut self.cells), turns)
    }

    /// The bounds, without end along each axis that repeats.
    pub(super) fn repeated_bounds(&self) -> Area {
        const ENDLESS: i64 = 1 << 60;
        let mut area = Area::from(self.bounds);
        if self.repeat_x {
            (area.left, area.right) = (-ENDLESS, ENDLESS);
        }
        if self.repeat_y {
            (area.top, area.bottom) = (-ENDLESS, ENDLESS);
        }
        area
    }

    /// The cell that is drawn at a place on the grid: the same one, or one that repeats there.
    pub(super) fn cell_shown_at(&self, place: WidePoint) -> Option<Point> {
        let along = |place: i64, first: i32, count: i32, repeats: bool| {
            let mut steps = place - i64::from(first);
            if repeats {
                steps = steps.checked_rem_euclid(count.into())?;
            }
            (0..count.into()).contains(&steps).then(|| first + steps as i32)
        };
        let Rect { x, y, w, h } = self.bounds;
        Some(Point::new(along(place.x, x, w, self.repeat_x)?, along(place.y, y, h, self.repeat_y)?))
    }

    #[inline]
    fn position(&self, cell: Point) -> Option<usize> {
        let Rect { x, y, w, .. } = self.bounds;
        self.bounds.contains(cell).then(|| ((cell.y - y) * w + (cell.x - x)) as usize)
    }
}

/// The hex turns of `count` cells, which are allocated when first needed.
fn turns_mut(turns: &mut Option<Arc<[u8]>>, count: usize) -> &mut [u8] {
    Arc::make_mut(turns.get_or_insert_with(|| std::iter::repeat_n(0, count).collect()))
}

impl fmt::Debug for TileLayer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TileLayer")
            .field("name", &self.name)
            .field("bounds", &self.bounds)
            .finish_non_exhaustive()
    }
}
