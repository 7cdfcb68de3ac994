//! From pixels to cells, and back.

use super::grid::{Grid, Orientation};
use super::{Tile, TileLayer, TileMap};
use crate::graphics::pixel::Pixel;
use crate::value::geometry::{Area, Point, Rect, Vec2, WidePoint};

impl<P: Pixel> TileMap<P> {
    /// Lays the cells out another way. The box of cell (0, 0) stays at the world's origin, unless
    /// its row or column is one of those that are staggered.
    ///
    /// ```
    /// use t3d_core::{Orientation, Point, Rect, Sprite, Surface, TileMap};
    ///
    /// let diamond = Sprite::opaque(&Surface::new((32, 16)));
    /// let map = TileMap::new(diamond, (32, 16))?.with_orientation(Orientation::Isometric);
    /// assert_eq!(map.cell_rect((1, 0)), Rect::new(16, 8, 32, 16));
    /// assert_eq!(map.cell_at((32, 16)), Point::new(1, 0));
    /// # Ok::<(), t3d_core::Error>(())
    /// ```
    #[must_use]
    pub fn with_orientation(mut self, orientation: Orientation) -> Self {
        self.layout.grid.orientation = orientation;
        self
    }

    /// The shape of the cells, and how they fit together.
    pub fn orientation(&self) -> Orientation {
        self.layout.grid.orientation
    }

    /// The width and height of a cell, in pixels.
    pub fn tile_size(&self) -> (i32, i32) {
        self.layout.grid.tile_size
    }

    /// The pixels of all layers' cells, before offsets and repeats: the limits for a camera.
    /// Tiled's image layers are left out. See also [`scene_bounds`](Self::scene_bounds).
    pub fn bounds(&self) -> Rect {
        self.layout.grid.area_of(self.cell_bounds()).into()
    }

    /// The columns and rows of all layers, but for Tiled's image layers.
    pub(crate) fn cell_bounds(&self) -> Rect {
        let grids = self.layers().iter().filter(|layer| layer.cell_size.is_none());
        let cells = grids.map(TileLayer::cell_bounds).filter(|cells| !cells.is_empty());
        cells.reduce(Rect::union).unwrap_or_default()
    }

    /// The column and row that hold a world position, whether or not a layer reaches there.
    /// For a layer with an offset, use [`layer_cell_at`](Self::layer_cell_at).
    pub fn cell_at(&self, at: impl Into<Point>) -> Point {
        narrowed(self.layout.grid.cell_at(at.into().into()))
    }

    /// The pixels of a cell. For a diamond or a hexagon, it is the rectangle around it.
    pub fn cell_rect(&self, cell: impl Into<Point>) -> Rect {
        cell_rect(&self.layout.grid, cell.into(), Point::ZERO)
    }

    /// [`cell_at`](Self::cell_at) on the grid of `layer`, which is moved by its offset.
    /// Parallax is ignored, since it depends on the camera.
    pub fn layer_cell_at(&self, layer: &TileLayer, at: impl Into<Point>) -> Point {
        narrowed(self.wide_cell_at(layer, at.into()))
    }

    /// [`cell_rect`](Self::cell_rect) on the grid of `layer`, which is moved by its offset.
    /// Parallax is ignored, since it depends on the camera.
    pub fn layer_cell_rect(&self, layer: &TileLayer, cell: impl Into<Point>) -> Rect {
        cell_rect(&self.grid_of(layer), cell.into(), layer.offset)
    }

    /// The tile of `layer` whose cell holds a world position, following the layer's offset and
    /// repeats. Parallax is ignored, since it depends on the camera.
    ///
    /// ```
    /// use t3d_core::{Point, Sprite, Surface, Tile, TileLayer, TileMap};
    ///
    /// let mut walls = TileLayer::from_rows("walls", ["#."], |c| (c == '#').then_some(Tile::new(0)))?;
    /// walls.offset = Point::new(8, 0);
    /// let map = TileMap::new(Sprite::opaque(&Surface::new((8, 8))), (8, 8))?;
    /// assert_eq!(map.tile_at(&walls, (7, 0)), None);
    /// assert_eq!(map.tile_at(&walls, (8, 0)), Some(Tile::new(0)));
    /// # Ok::<(), t3d_core::Error>(())
    /// ```
    pub fn tile_at(&self, layer: &TileLayer, at: impl Into<Point>) -> Option<Tile> {
        layer.tile(layer.cell_shown_at(self.wide_cell_at(layer, at.into()))?)
    }

    /// The class of the topmost tile at a world position that has one, such as `"water"`; or else `""`.
    /// A tile with no class takes its layer's. Hidden layers count, and those with parallax do not.
    ///
    /// ```
    /// use t3d_core::{Sprite, Surface, Tile, TileLayer, TileMap};
    ///
    /// let pond = TileLayer::from_rows("pond", [".~"], |c| (c == '~').then_some(Tile::new(0)))?;
    /// let mut map = TileMap::new(Sprite::opaque(&Surface::new((8, 8))), (8, 8))?.with_layer(pond);
    /// map.set_tile_class(Tile::new(0), "water");
    /// assert_eq!([map.class_at((7, 0)), map.class_at((8, 0))], ["", "water"]);
    /// assert_eq!(map.tile_of_class("water")?, Tile::new(0));
    /// # Ok::<(), t3d_core::Error>(())
    /// ```
    pub fn class_at(&self, at: impl Into<Point>) -> &str {
        let at = at.into();
        let near = self.layers().iter().rev().filter(|layer| layer.parallax == Vec2::new(1.0, 1.0));
        let classes = near
            .filter_map(|layer| Some([self.tile_class(self.tile_at(layer, at)?), &layer.class]));
        classes.flatten().find(|class| !class.is_empty()).unwrap_or("")
    }

    fn wide_cell_at(&self, layer: &TileLayer, at: Point) -> WidePoint {
        let (at, offset) = (WidePoint::from(at), WidePoint::from(layer.offset));
        self.grid_of(layer).cell_at(WidePoint { x: at.x - offset.x, y: at.y - offset.y })
    }

    /// The map's grid, except for a Tiled image layer, whose cell is its picture.
    pub(super) fn grid_of(&self, layer: &TileLayer) -> Grid {
        let grid = self.layout.grid;
        match layer.cell_size {
            Some(tile_size) => Grid { tile_size, orientation: Orientation::Orthogonal, ..grid },
            None => grid,
        }
    }
}

fn cell_rect(grid: &Grid, cell: Point, offset: Point) -> Rect {
    let (corner, offset) = (grid.corner(cell.into()), WidePoint::from(offset));
    Area::new(WidePoint { x: corner.x + offset.x, y: corner.y + offset.y }, grid.box_size()).into()
}

fn narrowed(point: WidePoint) -> Point {
    Rect::from(Area::new(point, (0, 0))).top_left()
}
