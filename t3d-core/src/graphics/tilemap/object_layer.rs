//! A layer of freely placed objects.

use std::ops::Range;
use std::sync::Arc;

use super::properties::Properties;
use crate::value::color::Rgb;
use crate::value::geometry::Vec2;

/// An object layer of a Tiled map. [`TileMap::layer_objects`](crate::TileMap::layer_objects) gives
/// its objects, whose positions include the layer's offset.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ObjectLayer {
    /// What [`TileMap::object_layer`](crate::TileMap::object_layer) finds it by.
    pub name: String,
    /// Its class in Tiled. May be empty.
    pub class: String,
    /// As [`TileLayer::parallax`](crate::TileLayer::parallax).
    pub parallax: Vec2,
    /// As [`TileLayer::parallax_origin`](crate::TileLayer::parallax_origin).
    pub parallax_origin: Option<Vec2>,
    /// From 0 (unseen) to 1 (solid).
    pub opacity: f32,
    /// Its custom properties.
    pub properties: Properties,
    pub(crate) tint: Option<Rgb>,
    /// Its part of the map's objects.
    pub(crate) objects: Range<usize>,
    /// Positions in `objects`, back to front.
    pub(crate) draw_order: Arc<[usize]>,
    /// While the layer is hidden, whether each object would be visible otherwise.
    pub(crate) hidden: Option<Arc<[bool]>>,
    /// How many tile layers lie under it.
    pub(crate) tile_layers_below: usize,
}

impl ObjectLayer {
    /// Whether it is drawn. See
    /// [`TileMap::set_object_layer_visible`](crate::TileMap::set_object_layer_visible).
    pub fn is_visible(&self) -> bool {
        self.hidden.is_none()
    }

    /// The color that its pictures are multiplied by, if any.
    pub fn tint(&self) -> Option<Rgb> {
        self.tint
    }
}
