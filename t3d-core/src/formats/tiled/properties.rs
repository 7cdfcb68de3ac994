//! Reads custom properties.

use super::element::{Element, parse_color, parse_flag, parse_id, parse_whole, quoted};
use super::limits::ALLOCATION_BYTES;
use crate::graphics::tilemap::{Properties, Property};
use crate::value::error::Error;

/// The properties of a map, layer, tile, object or class.
pub(super) fn read(owner: &Element) -> Result<Properties, Error> {
    let all = owner.children("properties").flat_map(|list| list.children("property"));
    all.map(|property| match property.get("name") {
        Some(name) => Ok((name, value(property)?)),
        None => Err(property.invalid("a property has no `name`")),
    })
    .collect()
}

fn value(property: &Element) -> Result<Property, Error> {
    // Text of several lines is the element's content.
    let text = property.get("value").unwrap_or(&property.text);
    let wrong = |expected| property.invalid(format!("{} is not {expected}", quoted(text)));
    // Tiled reads an empty number as zero.
    let number = if text.trim().is_empty() { "0" } else { text.trim() };
    Ok(match &*property.get("type").unwrap_or_default().trim().to_ascii_lowercase() {
        "bool" => Property::Bool(parse_flag(number).ok_or_else(|| wrong("true or false"))?),
        "int" => {
            let whole = parse_whole(number).and_then(|whole| whole.try_into().ok());
            Property::Int(whole.ok_or_else(|| wrong("a whole number of 32 bits"))?)
        }
        "float" => Property::Float(number.parse().map_err(|_| wrong("a number"))?),
        "object" => Property::Object(parse_id(number).ok_or_else(|| wrong("an object's id"))?),
        "color" if !text.trim().is_empty() => {
            let (color, alpha) = parse_color(text.trim()).ok_or_else(|| wrong("a color"))?;
            Property::Color(color, alpha)
        }
        "class" => Property::Class(read(property)?),
        "list" => Property::List(property.children("item").map(value).collect::<Result<_, _>>()?),
        "" | "string" | "file" | "color" => Property::Text(text.to_owned()),
        other => {
            let message = format!("a property has the unknown type {}", quoted(other));
            return Err(property.invalid(message));
        }
    })
}

/// `own`, and those of `inherited` that it does not replace.
pub(super) fn merged(inherited: &Properties, own: &Properties) -> Properties {
    inherited.iter().chain(own.iter()).map(|(name, value)| (name, value.clone())).collect()
}

/// Roughly the memory that a copy takes.
pub(super) fn byte_count(properties: &Properties) -> usize {
    /// A B-tree allocates room for this many entries at a time, and may leave half of it empty.
    const NODE_ENTRIES: usize = 11;
    const ENTRY_BYTES: usize = size_of::<(String, Property)>();

    let count = properties.iter().count();
    let nodes = (2 * count).div_ceil(NODE_ENTRIES) * NODE_ENTRIES * ENTRY_BYTES;
    let held =
        properties.iter().map(|(name, value)| ALLOCATION_BYTES + name.len() + held_by(value));
    nodes + held.sum::<usize>()
}

fn held_by(value: &Property) -> usize {
    match value {
        Property::Text(text) => ALLOCATION_BYTES + text.len(),
        Property::List(values) => {
            ALLOCATION_BYTES + size_of_val(&**values) + values.iter().map(held_by).sum::<usize>()
        }
        Property::Class(members) => byte_count(members),
        _ => 0,
    }
}
