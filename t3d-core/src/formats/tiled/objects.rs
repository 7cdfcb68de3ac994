//! Converts objects and properties.

use tiled::{ObjectAlignment, PropertyValue};

use super::tilesets::Catalog;
use super::{MAX_COPIED_BYTES, too_large};
use crate::graphics::tilemap::{MapObject, ObjectShape, Properties, Property};
use crate::value::color::Rgb;
use crate::value::error::Error;
use crate::value::geometry::{Point, Vec2};

pub(super) fn rgb(color: tiled::Color) -> Rgb {
    Rgb::new(color.red, color.green, color.blue)
}

pub(super) fn properties(source: &tiled::Properties) -> Properties {
    source.iter().map(|(name, value)| (name, property(value))).collect()
}

fn property(value: &PropertyValue) -> Property {
    match value {
        PropertyValue::BoolValue(value) => Property::Bool(*value),
        PropertyValue::IntValue(value) => Property::Int(*value),
        PropertyValue::FloatValue(value) => Property::Float(*value),
        PropertyValue::StringValue(text) | PropertyValue::FileValue(text) => {
            Property::Text(text.clone())
        }
        PropertyValue::ColorValue(color) => Property::Color(rgb(*color), color.alpha),
        PropertyValue::ObjectValue(id) => Property::Object(*id),
        PropertyValue::ListValue(values) => Property::List(values.iter().map(property).collect()),
        PropertyValue::ClassValue { properties: members, .. } => {
            Property::Class(properties(members))
        }
    }
}

/// An object as it is stored, leaving aside its tile and its layer.
pub(super) fn plain(source: &tiled::ObjectData) -> MapObject {
    use tiled::ObjectShape as Stored;

    let path = |points: &[(f32, f32)]| points.iter().map(|&point| point.into()).collect();
    let (shape, size) = match &source.shape {
        &Stored::Rect { width, height } => (ObjectShape::Rect, (width, height)),
        &Stored::Ellipse { width, height } => (ObjectShape::Ellipse, (width, height)),
        &Stored::Capsule { width, height } => (ObjectShape::Capsule, (width, height)),
        Stored::Text { text, width, height, .. } => {
            (ObjectShape::Text(text.clone()), (*width, *height))
        }
        Stored::Polygon { points } => (ObjectShape::Polygon(path(points)), (0.0, 0.0)),
        Stored::Polyline { points } => (ObjectShape::Polyline(path(points)), (0.0, 0.0)),
        Stored::Point(..) => (ObjectShape::Point, (0.0, 0.0)),
    };
    MapObject {
        id: source.id(),
        name: source.name.clone(),
        class: source.user_type.clone(),
        layer: String::new(),
        pos: Vec2::new(source.x, source.y),
        size: size.into(),
        angle: source.rotation.to_radians(),
        shape,
        visible: source.visible,
        properties: properties(&source.properties),
    }
}

/// An object of the map. One that shows a tile takes on the tile's class and properties.
pub(super) fn placed(
    source: &tiled::Object<'_>,
    catalog: &mut Catalog<'_>,
) -> Result<MapObject, Error> {
    let mut object = plain(source);
    let Some(shown) = source.get_tile() else { return Ok(object) };
    let set = shown.get_tileset();
    let tile = catalog.tile(set, shown.id())?;
    let kind = &catalog.kinds[tile.index()];
    catalog.copied_bytes += (kind.class.len() + byte_count(&kind.properties)) as u64;
    if catalog.copied_bytes > MAX_COPIED_BYTES {
        return Err(too_large(MAX_COPIED_BYTES as usize, "bytes copied into objects"));
    }

    object.shape =
        ObjectShape::Tile(tile.flip_x(shown.flip_h).flip_y(shown.flip_v).transpose(shown.flip_d));
    if let (Some((_, area)), Vec2::ZERO) = (catalog.art[tile.index()].cut, object.size) {
        object.size = Point::from(area.size()).into();
    }
    let (across, down) = anchor(set.object_alignment);
    let corner = Vec2::from(kind.offset) - Vec2::new(object.size.x * across, object.size.y * down);
    object.pos += corner.rotated(object.angle);
    if object.class.is_empty() {
        object.class.clone_from(&kind.class);
    }
    let all = kind.properties.iter().chain(object.properties.iter());
    object.properties = all.map(|(name, value)| (name, value.clone())).collect();
    Ok(object)
}

/// Roughly the memory that a copy takes.
fn byte_count(properties: &Properties) -> usize {
    fn of_value(value: &Property) -> usize {
        let held = match value {
            Property::Text(text) => text.len(),
            Property::List(values) => values.iter().map(of_value).sum(),
            Property::Class(members) => byte_count(members),
            _ => 0,
        };
        size_of::<Property>() + held
    }
    properties.iter().map(|(name, value)| name.len() + of_value(value)).sum()
}

/// The point of a tile object that its stored position gives, as parts of its size.
fn anchor(alignment: ObjectAlignment) -> (f32, f32) {
    match alignment {
        ObjectAlignment::TopLeft => (0.0, 0.0),
        ObjectAlignment::Top => (0.5, 0.0),
        ObjectAlignment::TopRight => (1.0, 0.0),
        ObjectAlignment::Left => (0.0, 0.5),
        ObjectAlignment::Center => (0.5, 0.5),
        ObjectAlignment::Right => (1.0, 0.5),
        ObjectAlignment::Unspecified | ObjectAlignment::BottomLeft => (0.0, 1.0),
        ObjectAlignment::Bottom => (0.5, 1.0),
        ObjectAlignment::BottomRight => (1.0, 1.0),
    }
}
