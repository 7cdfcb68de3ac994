//! Tile maps.

mod atlas;
mod cells;
mod draw;
mod grid;
mod layer;
mod layout;
mod object;
mod object_layer;
mod objects;
mod pictures;
mod placement;
mod properties;
mod scene;
mod tile;

use std::collections::HashMap;
use std::fmt;
use std::sync::Arc;

pub(crate) use atlas::{Atlas, build_atlas};
pub(crate) use draw::{Style, draw_grid};
pub(crate) use grid::Grid;
pub use grid::{Orientation, Stagger};
pub use layer::TileLayer;
pub(crate) use layout::{Layout, TileKind};
#[cfg(feature = "tiled")]
pub(crate) use layout::{RenderOrder, Sizing};
pub use object::{MapObject, ObjectShape};
pub use object_layer::ObjectLayer;
pub(crate) use pictures::{PictureSets, Pictures};
pub use properties::{Properties, Property};
pub use scene::SceneLayer;
pub use tile::Tile;

use crate::graphics::palette::Remap;
use crate::graphics::pixel::Pixel;
use crate::graphics::sprite::{Animation, Sheet, Sprite};
use crate::value::color::Rgb;
use crate::value::error::Error;
use crate::value::geometry::Area;

/// Layers of tiles on one grid. Cheap to clone.
///
/// The grid is orthogonal, with cell (0, 0) at the world's origin, unless it is given another
/// [`Orientation`].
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
/// assert_eq!(map.tile_at(map.layer("ground")?, (3, 0)), Some(Tile::new(1)));
/// # Ok::<(), t3d_core::Error>(())
/// ```
#[derive(Clone)]
pub struct TileMap<P = u8> {
    pictures: PictureSets<P>,
    /// How an 8-bit map shows each of its layers' tints.
    tint_tables: Arc<HashMap<Rgb, Remap>>,
    layout: Layout,
    ticks: u64,
}

impl<P: Pixel> TileMap<P> {
    /// A map with no layers yet, whose tiles are the frames of `tiles` and whose cells are
    /// `tile_size` pixels. The frames' origins are ignored.
    ///
    /// # Errors
    /// If a side of `tile_size` is not from 1 to [`MAX_SURFACE_SIDE`](crate::MAX_SURFACE_SIDE).
    pub fn new(tiles: impl Into<Sheet<P>>, tile_size: (i32, i32)) -> Result<Self, Error> {
        let tile = |frame: &Sprite<P>| Some(frame.clone().without_origin());
        let sprites: Arc<[_]> = tiles.into().frames().iter().map(tile).collect();
        let kinds = vec![TileKind::default(); sprites.len()];
        let layout = Layout::new(Grid::new(tile_size)?, kinds.into());
        let plain = Pictures::new(sprites, &layout);
        let pictures = PictureSets { scene: plain.clone(), tinted: plain.clone(), plain };
        Ok(Self::from_parts(layout, pictures, HashMap::new()))
    }

    pub(crate) fn from_parts(
        layout: Layout,
        pictures: PictureSets<P>,
        tint_tables: HashMap<Rgb, Remap>,
    ) -> Self {
        Self { pictures, tint_tables: tint_tables.into(), layout, ticks: 0 }
    }

    /// Adds a layer on top of the others.
    #[must_use]
    pub fn with_layer(mut self, layer: TileLayer) -> Self {
        self.layout.layers.push(layer);
        self
    }

    /// The tile layers, bottom first.
    pub fn layers(&self) -> &[TileLayer] {
        &self.layout.layers
    }

    /// The tile layers, bottom first, to change.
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
        position_of(name, "tile layer", self.layers().iter().map(|layer| &*layer.name))
    }

    /// A Tiled map's own custom properties.
    pub fn properties(&self) -> &Properties {
        &self.layout.properties
    }

    /// The picture that `tile` shows now, unturned; `None` if the map has no such tile.
    pub fn sprite(&self, tile: Tile) -> Option<&Sprite<P>> {
        self.shown_sprite(&self.pictures.plain, tile)
    }

    fn shown_sprite<'a>(&self, pictures: &'a Pictures<P>, tile: Tile) -> Option<&'a Sprite<P>> {
        pictures.get(self.kind(tile)?.frame_at(self.ticks).unwrap_or(tile.index()))
    }

    /// The class that a Tiled tileset gives to `tile`. It is empty if there is none.
    pub fn tile_class(&self, tile: Tile) -> &str {
        self.kind(tile).map_or("", |kind| &kind.class)
    }

    /// The first tile that has `class`, as to swap a closed door for an open one.
    ///
    /// # Errors
    /// If there is none.
    pub fn tile_of_class(&self, class: &str) -> Result<Tile, Error> {
        let index = self.layout.kinds.iter().position(|kind| kind.class == class);
        let missing = || Error::invalid(format!("the map has no tile of class {class:?}"));
        index.map(Tile::new).ok_or_else(missing)
    }

    /// Gives every use of `tile` a class, as a Tiled tileset does. If the map has no such tile, this
    /// does nothing.
    pub fn set_tile_class(&mut self, tile: Tile, class: impl Into<String>) {
        if let Some(kind) = Arc::make_mut(&mut self.layout.kinds).get_mut(tile.index()) {
            kind.class = class.into();
        }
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

    /// A tile's own picture, whatever its animation shows.
    pub(crate) fn still_sprite(&self, tile: Tile) -> Option<&Sprite<P>> {
        self.pictures.plain.get(tile.index())
    }

    pub(crate) fn shape_reach(&self) -> Area {
        self.pictures.plain.shape_reach
    }

    pub(crate) fn layout(&self) -> &Layout {
        &self.layout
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
            let PictureSets { plain, scene, tinted } = &mut self.pictures;
            for atlas in [plain, scene, tinted].into_iter().filter_map(|set| set.atlas.as_mut()) {
                atlas.mark_animated(tile.index());
            }
        }
    }

    /// Counts one tick for the animated tiles.
    pub fn animate(&mut self) {
        self.ticks += 1;
    }
}

/// Where `name` first comes in `names`, which are those of the map's layers of one `kind`.
fn position_of<'a>(
    name: &str,
    kind: &str,
    names: impl Iterator<Item = &'a str> + Clone,
) -> Result<usize, Error> {
    names.clone().position(|other| other == name).ok_or_else(|| {
        let names: Vec<_> = names.collect();
        Error::invalid(format!("the map has no {kind} {name:?}; it has {names:?}"))
    })
}

impl<P> fmt::Debug for TileMap<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("TileMap");
        fields.field("tile_size", &self.layout.grid.tile_size).field("layers", &self.layout.layers);
        fields.finish_non_exhaustive()
    }
}
