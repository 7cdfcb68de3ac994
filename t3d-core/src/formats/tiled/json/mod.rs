//! Reads `.tmj`, `.tsj` and `.tj` files into the tree that their XML forms have.

mod properties;
mod value;

use std::collections::{BTreeMap, HashMap};

use value::Json;

use super::element::{Element, quoted};
use crate::formats::budget::Budget;
use crate::value::error::Error;

/// The root element of `text`. It is called `expected`, unless the file says it is something else.
pub(super) fn parse(text: &str, expected: &str, budget: &mut Budget) -> Result<Element, Error> {
    let mut json = value::parse(text, budget)?;
    let stated = json.take("type").into_text().map(|name| name.to_ascii_lowercase());
    let stated = stated.filter(|name| matches!(&**name, "map" | "tileset" | "template"));
    translate(stated.as_deref().unwrap_or(expected), json)
}

fn translate(name: &str, mut json: Json) -> Result<Element, Error> {
    let mut element = Element::new(name);
    if !matches!(json, Json::Object(_)) {
        return Err(element.invalid("it is not a JSON object"));
    }
    let property_types = json.take("propertytypes");
    let old_tile_properties = [json.take("tileproperties"), json.take("tilepropertytypes")];
    let mut tiles = json.take("tiles");
    let own_properties = json.take("properties");

    // Attributes come first, so that errors can name the element.
    let mut nested = BTreeMap::new();
    for (key, value) in json.into_members() {
        match value {
            Json::Null => {}
            _ if is_nested_in_xml(&key) => drop(nested.insert(key, value)),
            // Other lists and objects are unused, as Wang sets are, or stand where a number should.
            other => element.set(key, other.into_text().unwrap_or_else(|| "[...]".into())),
        }
    }
    element.attributes.shrink_to_fit();
    if name == "map" && !nested.contains_key("layers") {
        return Err(element.invalid("`layers` is missing"));
    }
    if matches!(tiles, Json::Null | Json::Object(_)) {
        tiles = old_tiles(tiles, old_tile_properties);
    }
    add_member(&mut element, "tiles", tiles)?;
    for (key, value) in nested {
        add_member(&mut element, &key, value)?;
    }
    if !matches!(own_properties, Json::Null) {
        let child = properties::translate(&element, own_properties, property_types)?;
        element.children.push(child);
    }
    element.children.shrink_to_fit();
    Ok(element)
}

/// Whether XML has a child element or text for this member.
fn is_nested_in_xml(key: &str) -> bool {
    matches!(key, "layers" | "data" | "chunks" | "objects" | "image")
        || matches!(key, "tilesets" | "tileoffset" | "grid" | "animation" | "objectgroup")
        || matches!(key, "ellipse" | "capsule" | "point" | "polygon" | "polyline" | "text")
        || matches!(key, "tileset" | "object")
}

/// Adds the children or the text that one member of a JSON object stands for.
fn add_member(element: &mut Element, key: &str, value: Json) -> Result<(), Error> {
    match (key, value) {
        ("layers", Json::List(layers)) => {
            for mut layer in layers {
                let name = layer_element_name(element, layer.take("type"))?;
                element.children.push(translate(name, layer)?);
            }
        }
        ("tilesets", Json::List(list)) => add_all(element, "tileset", list)?,
        ("tiles", Json::List(list)) => add_all(element, "tile", list)?,
        ("objects", Json::List(list)) => add_all(element, "object", list)?,
        ("animation", Json::List(list)) => {
            let mut animation = Element::new("animation");
            add_all(&mut animation, "frame", list)?;
            element.children.push(animation);
        }
        ("chunks", Json::List(list)) => {
            let mut data = data_of(element);
            add_all(&mut data, "chunk", list)?;
            element.children.push(data);
        }
        ("data", Json::Text(text) | Json::Cells(text)) if element.name == "chunk" => {
            element.text = text;
        }
        ("data", Json::Text(text) | Json::Cells(text)) => {
            element.children.push(Element { text, ..data_of(element) });
        }
        ("data", Json::List(list)) if list.is_empty() => {
            add_member(element, key, Json::Cells(String::new()))?;
        }
        ("data", _) => return Err(element.invalid("`data` is not a list of tile numbers")),
        ("tileset" | "object" | "objectgroup" | "tileoffset" | "grid", value @ Json::Object(_)) => {
            element.children.push(translate(key, value)?);
        }
        ("image", Json::Text(source)) => {
            let mut image = Element::new("image");
            image.set("source", source);
            for (attribute, key) in
                [("trans", "transparentcolor"), ("width", "imagewidth"), ("height", "imageheight")]
            {
                image.set(attribute, element.get(key).unwrap_or_default());
            }
            element.children.push(image);
        }
        ("ellipse" | "capsule" | "point", Json::Bool(is_set)) => {
            element.children.extend(is_set.then(|| Element::new(key)));
        }
        ("polygon" | "polyline", Json::List(points)) => {
            let mut path = Element::new(key);
            path.set("points", points.into_iter().map(point_text).collect::<String>());
            element.children.push(path);
        }
        ("text", mut styled @ Json::Object(_)) => {
            let text = styled.take("text").into_text().unwrap_or_default();
            element.children.push(Element { text, ..Element::new("text") });
        }
        _ => return Err(element.invalid(format!("`{key}` holds the wrong kind of value"))),
    }
    Ok(())
}

fn add_all(parent: &mut Element, name: &str, list: Vec<Json>) -> Result<(), Error> {
    parent.children.reserve_exact(list.len());
    for json in list {
        parent.children.push(translate(name, json)?);
    }
    Ok(())
}

fn layer_element_name(parent: &Element, layer_type: Json) -> Result<&'static str, Error> {
    match &*layer_type.into_text().unwrap_or_default().trim().to_ascii_lowercase() {
        "tilelayer" => Ok("layer"),
        "objectgroup" => Ok("objectgroup"),
        "imagelayer" => Ok("imagelayer"),
        "group" => Ok("group"),
        other => Err(parent.invalid(format!("a layer has the unknown `type` {}", quoted(other)))),
    }
}

/// The `<data>` element of a layer, as yet empty. Errors in it are reported as the layer's.
fn data_of(layer: &Element) -> Element {
    let mut data = Element::new("data");
    for attribute in ["name", "encoding", "compression"] {
        data.set(attribute, layer.get(attribute).unwrap_or_default());
    }
    data
}

fn point_text(mut point: Json) -> String {
    let [x, y] = ["x", "y"].map(|axis| point.take(axis).into_text().unwrap_or_default());
    format!("{x},{y} ")
}

/// A list of tiles from the form before Tiled 1.2, in which the tiles, their properties and the
/// properties' types were three objects keyed by tile.
fn old_tiles(tiles: Json, [properties, types]: [Json; 2]) -> Json {
    let mut types: HashMap<_, _> = types.into_members().into_iter().collect();
    let by_id = tiles.into_members().into_iter().map(|(id, tile)| (id, tile.into_members()));
    let mut by_id: BTreeMap<_, _> = by_id.collect();
    for (id, properties) in properties.into_members() {
        let types = types.remove(&id).unwrap_or(Json::Null);
        let members = [("properties".into(), properties), ("propertytypes".into(), types)];
        by_id.entry(id).or_default().extend(members);
    }
    let with_id = |(id, mut members): (String, Vec<_>)| {
        members.push(("id".into(), Json::Text(id)));
        Json::Object(members)
    };
    Json::List(by_id.into_iter().map(with_id).collect())
}
