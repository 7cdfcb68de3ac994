//! Tile maps.

mod draw;
mod layer;
mod object;
mod properties;
mod tile;

use std::fmt;
use std::sync::Arc;

pub use layer::TileLayer;
pub use object::{MapObject, ObjectShape};
pub use properties::{Properties, Property};
pub use tile::Tile;

use crate::graphics::pixel::Pixel;
use crate::graphics::sprite::{Animation, Sheet, Sprite};
use crate::graphics::surface::MAX_SURFACE_SIDE;
use crate::value::error::Error;
use crate::value::geometry::{Area, Point, Rect, WidePoint};

/// Layers of tiles on one grid, with cell (0, 0) at the world's origin. Cheap to clone.
///
/// Drawing visits only the cells in view, so a large map costs no more than a small one, and it
/// allocates nothing. A picture larger than a cell stands on the cell's bottom left, as in Tiled.
///
/// ```
/// use t3d_core::{Sheet, Sprite, Surface, Tile, TileLayer, TileMap};
///
/// let tiles = Sheet::grid(Sprite::opaque(&Surface::from_text("1234")?), (2, 1))?;
/// let ground = TileLayer::from_rows("ground", ["ab a"], |c| "ab".find(c).map(Tile::new))?;
/// let map = TileMap::new(tiles, (2, 1))?.with_layer(ground);
///
/// let mut screen = Surface::new((6, 1));
/// screen.set_camera((1, 0));
/// map.draw(&mut screen);
/// assert_eq!(screen.to_text(), "234..1\n");
/// assert_eq!(map.layer("ground")?.tile(map.cell_at((3, 0))), Some(Tile::new(1)));
/// # Ok::<(), t3d_core::Error>(())
/// ```
#[derive(Clone)]
pub struct TileMap<P = u8> {
    /// By tile index. Tiled's numbering can leave gaps.
    sprites: Arc<[Option<Sprite<P>>]>,
    /// What any tile's picture can cover, from the top left of its cell.
    reach: Area,
    layout: Layout,
    ticks: u64,
}

/// All of a map but its pixels.
#[derive(Clone)]
pub(crate) struct Layout {
    pub(crate) tile_size: (i32, i32),
    /// By tile index.
    pub(crate) kinds: Arc<[TileKind]>,
    pub(crate) layers: Vec<TileLayer>,
    pub(crate) objects: Arc<[MapObject]>,
    pub(crate) properties: Properties,
}

/// What is known of a tile, wherever it is used.
#[derive(Clone, Default)]
pub(crate) struct TileKind {
    pub(crate) offset: Point,
    /// Set for the picture of a Tiled image layer, which fills a cell of its own size.
    pub(crate) is_backdrop: bool,
    /// The tiles shown in turn, each with the tick of the cycle at which it ends.
    pub(crate) animation: Vec<(usize, u64)>,
    pub(crate) class: String,
    pub(crate) properties: Properties,
    pub(crate) shapes: Vec<MapObject>,
}

impl TileKind {
    pub(crate) fn set_animation(&mut self, frames: impl Iterator<Item = (usize, u32)>) {
        let mut end = 0;
        let ends = frames.map(|(frame, ticks)| {
            end += u64::from(ticks.max(1));
            (frame, end)
        });
        self.animation = ends.collect();
    }
}

impl<P: Pixel> TileMap<P> {
    /// A map with no layers yet, whose tiles are the frames of `tiles` and whose cells are
    /// `tile_size` pixels.
    ///
    /// # Errors
    /// If a side of `tile_size` is not from 1 to [`MAX_SURFACE_SIDE`].
    pub fn new(tiles: impl Into<Sheet<P>>, tile_size: (i32, i32)) -> Result<Self, Error> {
        let sprites: Arc<[_]> = tiles.into().frames().iter().cloned().map(Some).collect();
        let layout = Layout {
            tile_size: checked_tile_size(tile_size)?,
            kinds: vec![TileKind::default(); sprites.len()].into(),
            layers: Vec::new(),
            objects: Arc::new([]),
            properties: Properties::new(),
        };
        Ok(Self::from_parts(sprites, layout))
    }

    pub(crate) fn from_parts(sprites: Arc<[Option<Sprite<P>>]>, layout: Layout) -> Self {
        Self { reach: draw::reach(&sprites, &layout), sprites, layout, ticks: 0 }
    }

    /// Adds a layer on top of the others.
    #[must_use]
    pub fn with_layer(mut self, layer: TileLayer) -> Self {
        self.layout.layers.push(layer);
        self
    }

    /// The width and height of a cell, in pixels.
    pub fn tile_size(&self) -> (i32, i32) {
        self.layout.tile_size
    }

    /// The pixels of all layers' cells, before offsets and repeats: the limits for a camera.
    /// Tiled's image layers are left out.
    pub fn bounds(&self) -> Rect {
        let grids = self.layers().iter().filter(|layer| layer.cell_size.is_none());
        let cells =
            grids.map(TileLayer::cell_bounds).filter(|cells| !cells.is_empty()).reduce(Rect::union);
        self.pixels_of(cells.unwrap_or_default())
    }

    /// The column and row that hold a world position, whether or not a layer reaches there.
    pub fn cell_at(&self, at: impl Into<Point>) -> Point {
        let (at, (width, height)) = (at.into(), self.tile_size());
        Point::new(at.x.div_euclid(width), at.y.div_euclid(height))
    }

    /// The pixels of a cell.
    pub fn cell_rect(&self, cell: impl Into<Point>) -> Rect {
        self.pixels_of(Rect::at(cell, (1, 1)))
    }

    fn pixels_of(&self, cells: Rect) -> Rect {
        let (size, Area { left, top, right, bottom }) =
            (WidePoint::from(Point::from(self.tile_size())), cells.into());
        Area {
            left: left * size.x,
            top: top * size.y,
            right: right * size.x,
            bottom: bottom * size.y,
        }
        .into()
    }

    /// The layers, bottom first.
    pub fn layers(&self) -> &[TileLayer] {
        &self.layout.layers
    }

    /// The layers, bottom first, to change.
    pub fn layers_mut(&mut self) -> &mut [TileLayer] {
        &mut self.layout.layers
    }

    /// The lowest layer called `name`.
    ///
    /// # Errors
    /// If there is none. The message lists those that there are.
    pub fn layer(&self, name: &str) -> Result<&TileLayer, Error> {
        Ok(&self.layers()[self.layer_index(name)?])
    }

    /// The lowest layer called `name`, to change.
    ///
    /// # Errors
    /// As [`layer`](Self::layer).
    pub fn layer_mut(&mut self, name: &str) -> Result<&mut TileLayer, Error> {
        let index = self.layer_index(name)?;
        Ok(&mut self.layers_mut()[index])
    }

    fn layer_index(&self, name: &str) -> Result<usize, Error> {
        let names = || self.layers().iter().map(|layer| layer.name.as_str());
        names().position(|other| other == name).ok_or_else(|| {
            let names: Vec<_> = names().collect();
            Error::invalid(format!("the map has no tile layer {name:?}; it has {names:?}"))
        })
    }

    /// The objects of all a Tiled map's object layers, in the file's order.
    pub fn objects(&self) -> &[MapObject] {
        &self.layout.objects
    }

    /// The first object called `name`.
    ///
    /// # Errors
    /// If there is none.
    pub fn object(&self, name: &str) -> Result<&MapObject, Error> {
        let found = self.objects().iter().find(|object| object.name == name);
        found.ok_or_else(|| Error::invalid(format!("the map has no object {name:?}")))
    }

    /// A Tiled map's own custom properties.
    pub fn properties(&self) -> &Properties {
        &self.layout.properties
    }

    /// The picture that `tile` shows now, unturned; `None` if the map has no such tile.
    pub fn sprite(&self, tile: Tile) -> Option<&Sprite<P>> {
        let animation = &self.kind(tile)?.animation;
        let index = animation.last().map_or(tile.index(), |(_, length)| {
            let tick = self.ticks % length;
            animation[animation.partition_point(|&(_, end)| end <= tick)].0
        });
        self.sprites.get(index)?.as_ref()
    }

    /// The class that a Tiled tileset gives to `tile`. It is empty if there is none.
    pub fn tile_class(&self, tile: Tile) -> &str {
        self.kind(tile).map_or("", |kind| &kind.class)
    }

    /// The custom properties that a Tiled tileset gives to `tile`.
    pub fn tile_properties(&self, tile: Tile) -> &Properties {
        static NONE: Properties = Properties::new();
        self.kind(tile).map_or(&NONE, |kind| &kind.properties)
    }

    /// The collision shapes that a Tiled tileset gives to `tile`, from the top left of its
    /// unturned picture.
    pub fn tile_shapes(&self, tile: Tile) -> &[MapObject] {
        self.kind(tile).map_or(&[], |kind| &kind.shapes)
    }

    fn kind(&self, tile: Tile) -> Option<&TileKind> {
        self.layout.kinds.get(tile.index())
    }

    /// Makes every use of `tile` loop through `animation`, whose frames are tile indices. An
    /// untimed frame lasts one tick. If the map has no such tile, this does nothing.
    pub fn set_tile_animation(&mut self, tile: Tile, animation: &Animation) {
        if let Some(kind) = Arc::make_mut(&mut self.layout.kinds).get_mut(tile.index()) {
            kind.set_animation(
                animation.frames().map(|(frame, ticks)| (frame, ticks.unwrap_or(1))),
            );
        }
    }

    /// Counts one tick for the animated tiles.
    pub fn animate(&mut self) {
        self.ticks += 1;
    }
}

pub(crate) fn checked_tile_size((width, height): (i32, i32)) -> Result<(i32, i32), Error> {
    if [width, height].iter().all(|side| (1..=MAX_SURFACE_SIDE).contains(side)) {
        return Ok((width, height));
    }
    Err(Error::invalid(format!("a cell cannot be {width}x{height} pixels")))
}

impl<P> fmt::Debug for TileMap<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("TileMap");
        fields.field("tile_size", &self.layout.tile_size).field("layers", &self.layout.layers);
        fields.finish_non_exhaustive()
    }
}
