//! Reads an object as it is stored, and lays its shape on an isometric grid.

use std::f32::consts::FRAC_PI_2;

use super::element::{Element, parse_float, quoted};
use super::limits::ALLOCATION_BYTES;
use super::properties;
use crate::graphics::tilemap::{MapObject, ObjectShape};
use crate::value::error::Error;
use crate::value::geometry::Vec2;

/// The sides of a polygon that stand for a quarter of an ellipse.
const SIDES_PER_ARC: u8 = 8;

/// An object, apart from its tile and its layer. What it does not state comes from `template`.
pub(super) fn read(element: &Element, template: Option<&MapObject>) -> Result<MapObject, Error> {
    let mut object = template.cloned().unwrap_or_else(blank);
    object.id = element.id("id")?.unwrap_or(0);
    object.pos = element.vector("x", "y", 0.0)?;
    object.size.x = element.float("width")?.unwrap_or(object.size.x);
    object.size.y = element.float("height")?.unwrap_or(object.size.y);
    object.angle = element.float("rotation")?.map_or(object.angle, f32::to_radians);
    object.visible = element.flag("visible")?.unwrap_or(object.visible);
    object.opacity = element.float("opacity")?.unwrap_or(object.opacity).clamp(0.0, 1.0);
    if let Some(name) = element.get("name") {
        object.name = name.to_owned();
    }
    if let Some(class) = element.class() {
        object.class = class.to_owned();
    }
    if element.child("properties").is_some() {
        object.properties = properties::merged(&object.properties, &properties::read(element)?);
    }
    for child in &element.children {
        object.shape = match &*child.name {
            "ellipse" => ObjectShape::Ellipse,
            "capsule" => ObjectShape::Capsule,
            "point" => ObjectShape::Point,
            "polygon" => ObjectShape::Polygon(points(child)?),
            "polyline" => ObjectShape::Polyline(points(child)?),
            "text" => ObjectShape::Text(child.text.clone()),
            _ => continue,
        };
    }
    if let ObjectShape::Point | ObjectShape::Polygon(_) | ObjectShape::Polyline(_) = object.shape {
        object.size = Vec2::ZERO;
    }
    Ok(object)
}

fn blank() -> MapObject {
    MapObject {
        id: 0,
        name: String::new(),
        class: String::new(),
        layer: String::new(),
        pos: Vec2::ZERO,
        size: Vec2::ZERO,
        angle: 0.0,
        shape: ObjectShape::Rect,
        visible: true,
        opacity: 1.0,
        properties: Default::default(),
    }
}

fn points(path: &Element) -> Result<Vec<Vec2>, Error> {
    let point = |text: &str| {
        let (x, y) = text.split_once(',')?;
        Some(Vec2::new(parse_float(x)?, parse_float(y)?))
    };
    let pairs = path.get("points").unwrap_or_default().split_ascii_whitespace();
    pairs
        .map(|text| {
            point(text).ok_or_else(|| path.invalid(format!("{} is not a point", quoted(text))))
        })
        .collect()
}

/// Roughly the memory that a copy takes, beyond the object's own size.
pub(super) fn byte_count(object: &MapObject) -> usize {
    let shape = match &object.shape {
        ObjectShape::Polygon(points) | ObjectShape::Polyline(points) => size_of_val(&**points),
        ObjectShape::Text(text) => text.len(),
        _ => 0,
    };
    let text = object.name.len() + object.class.len();
    3 * ALLOCATION_BYTES + shape + text + properties::byte_count(&object.properties)
}

/// How objects are stored on an isometric grid: along its two axes, with a cell's height as the
/// length of a cell on both.
#[derive(Clone, Copy)]
pub(super) struct Projection {
    /// The top corner of cell (0, 0).
    pub(super) origin: Vec2,
    pub(super) tile_size: (i32, i32),
}

impl Projection {
    /// The most memory that [`apply`](Self::apply) adds to an object.
    pub(super) const MAX_ADDED_BYTES: usize =
        ALLOCATION_BYTES + 4 * (SIDES_PER_ARC as usize + 1) * size_of::<Vec2>();

    /// Moves an object into the pixels that Tiled shows. Tiles and text stay upright.
    pub(super) fn apply(self, object: &mut MapObject) {
        object.pos = self.origin + self.project(object.pos);
        let size = object.size;
        let corner_radii = match object.shape {
            ObjectShape::Rect => Some(Vec2::ZERO),
            ObjectShape::Ellipse => Some(size * 0.5),
            ObjectShape::Capsule => Some(Vec2::new(0.5, 0.5) * size.x.min(size.y)),
            _ => None,
        };
        if let Some(radii) = corner_radii.filter(|_| size != Vec2::ZERO) {
            (object.shape, object.size) = (ObjectShape::Polygon(outline(size, radii)), Vec2::ZERO);
        }
        if let ObjectShape::Polygon(points) | ObjectShape::Polyline(points) = &mut object.shape {
            points.iter_mut().for_each(|point| *point = self.project(*point));
        }
    }

    fn project(self, Vec2 { x, y }: Vec2) -> Vec2 {
        let (width, height) = (self.tile_size.0 as f32, self.tile_size.1 as f32);
        Vec2::new((x - y) * width / (2.0 * height), (x + y) / 2.0)
    }
}

/// A rectangle with rounded corners, clockwise from its top left.
fn outline(size: Vec2, radii: Vec2) -> Vec<Vec2> {
    let far = size - radii;
    let centers = [radii, Vec2::new(far.x, radii.y), far, Vec2::new(radii.x, far.y)];
    if radii == Vec2::ZERO {
        return centers.to_vec();
    }
    let mut points = Vec::with_capacity(4 * usize::from(SIDES_PER_ARC + 1));
    for (quarter, center) in (2u8..).zip(centers) {
        for step in 0..=SIDES_PER_ARC {
            let quarters = f32::from(quarter) + f32::from(step) / f32::from(SIDES_PER_ARC);
            let direction = Vec2::from_angle(quarters * FRAC_PI_2);
            points.push(center + Vec2::new(direction.x * radii.x, direction.y * radii.y));
        }
    }
    // Two arcs share a point where no straight side parts them.
    let is_same = |a: Vec2, b: Vec2| a.distance(b) < 1e-4 * radii.length();
    points.dedup_by(|a, b| is_same(*a, *b));
    if points.len() > 1 && is_same(points[0], points[points.len() - 1]) {
        points.pop();
    }
    points
}
