//! The things that a map's author places freely: spawn points, triggers, paths.

use super::properties::Properties;
use super::tile::Tile;
use crate::value::geometry::{Rect, Vec2};

/// An object of a Tiled map. [`TileMap::draw_scene`](crate::TileMap::draw_scene) draws those that
/// show a tile, and the game decides what the others mean.
///
/// Its place and shape are in the pixels that Tiled shows. So on an isometric map, a rectangle,
/// ellipse or capsule becomes the polygon that outlines it there.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MapObject {
    /// Unique within the map.
    pub id: u32,
    /// May be empty.
    pub name: String,
    /// The object's class, or else its tile's. May be empty.
    pub class: String,
    /// The name of the object layer that holds it.
    pub layer: String,
    /// The top-left corner in map pixels, with its layer's offset added. This holds for tile
    /// objects too, which Tiled stores by another corner.
    pub pos: Vec2,
    /// Width and height in pixels. Zero for points, polygons and polylines.
    pub size: Vec2,
    /// The turn about `pos`, in radians, clockwise.
    pub angle: f32,
    /// What kind of object it is.
    pub shape: ObjectShape,
    /// False if it, its layer or one of that layer's groups is hidden.
    pub visible: bool,
    /// From 0 (unseen) to 1 (solid), apart from its layer's opacity.
    pub opacity: f32,
    /// Its own properties, over those of its template and its tile.
    pub properties: Properties,
}

impl MapObject {
    /// The pixels of `pos` and `size`, rounded. The angle is not applied.
    pub fn rect(&self) -> Rect {
        Rect::at(self.pos.round(), self.size.round().into())
    }
}

/// The form of a [`MapObject`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum ObjectShape {
    /// A rectangle.
    Rect,
    /// The ellipse that fills the object's rectangle.
    Ellipse,
    /// The object's rectangle with its short sides rounded.
    Capsule,
    /// A position.
    Point,
    /// A closed outline, relative to the object's position.
    Polygon(Vec<Vec2>),
    /// An open path, relative to the object's position.
    Polyline(Vec<Vec2>),
    /// A tile's picture, stretched to the object's rectangle.
    Tile(Tile),
    /// Text in the object's rectangle.
    Text(String),
}
