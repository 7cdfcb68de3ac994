//! All of a map but its pixels.

use std::sync::Arc;

use super::grid::Grid;
use super::layer::TileLayer;
use super::object::MapObject;
use super::object_layer::ObjectLayer;
use super::properties::Properties;
use crate::value::geometry::{Point, Rect};

#[derive(Clone)]
pub(crate) struct Layout {
    pub(crate) grid: Grid,
    pub(crate) render_order: RenderOrder,
    /// The cells that a Tiled map says it has.
    pub(crate) declared_cells: Option<Rect>,
    /// By tile index.
    pub(crate) kinds: Arc<[TileKind]>,
    pub(crate) layers: Vec<TileLayer>,
    pub(crate) object_layers: Vec<ObjectLayer>,
    pub(crate) objects: Arc<[MapObject]>,
    pub(crate) properties: Properties,
}

impl Layout {
    /// A layout with no layers.
    pub(crate) fn new(grid: Grid, kinds: Arc<[TileKind]>) -> Self {
        Self {
            grid,
            render_order: RenderOrder::default(),
            declared_cells: None,
            kinds,
            layers: Vec::new(),
            object_layers: Vec::new(),
            objects: Arc::new([]),
            properties: Properties::new(),
        }
    }
}

/// The order in which the cells of an orthogonal map are drawn. The default is reading order.
#[derive(Clone, Copy, Default)]
pub(crate) struct RenderOrder {
    pub(crate) is_leftward: bool,
    pub(crate) is_upward: bool,
}

/// What is known of a tile, wherever it is used.
#[derive(Clone, Default)]
pub(crate) struct TileKind {
    pub(crate) offset: Point,
    pub(crate) sizing: Sizing,
    /// Set for the picture of a Tiled image layer, which fills a cell of its own size.
    pub(crate) is_backdrop: bool,
    /// The tiles shown in turn, each with the tick of the cycle at which it ends.
    pub(crate) animation: Vec<(usize, u64)>,
    pub(crate) class: String,
    pub(crate) properties: Properties,
    pub(crate) shapes: Vec<MapObject>,
}

impl TileKind {
    /// The tile that its animation shows after `ticks`, if it has one.
    #[inline]
    pub(super) fn frame_at(&self, ticks: u64) -> Option<usize> {
        let tick = ticks % self.animation.last()?.1;
        Some(self.animation[self.animation.partition_point(|&(_, end)| end <= tick)].0)
    }

    pub(crate) fn set_animation(&mut self, frames: impl Iterator<Item = (usize, u32)>) {
        let mut end = 0;
        let ends = frames.map(|(frame, ticks)| {
            end += u64::from(ticks.max(1));
            (frame, end)
        });
        self.animation = ends.collect();
    }
}

/// How a scene scales a tile's picture: Tiled's "tile render size" and "fill mode".
#[derive(Clone, Copy, Default)]
pub(crate) struct Sizing {
    /// Whether a layer draws it at the size of a cell, and not at its own.
    pub(crate) fills_cell: bool,
    /// Whether it keeps its shape when scaled, and is centered in the room that is left.
    pub(crate) keeps_aspect: bool,
}

impl Sizing {
    /// The factors that scale `picture` to `frame`.
    pub(crate) fn scale(self, picture: (i32, i32), frame: [f64; 2]) -> [f64; 2] {
        let (x, y) = (frame[0] / f64::from(picture.0), frame[1] / f64::from(picture.1));
        if self.keeps_aspect { [x.min(y); 2] } else { [x, y] }
    }
}
