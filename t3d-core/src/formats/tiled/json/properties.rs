//! Translates custom properties.

use std::collections::HashMap;

use super::value::Json;
use crate::formats::tiled::element::Element;
use crate::value::error::Error;

/// A `<properties>` element for `owner`. Before Tiled 1.2, `properties` was an object of values,
/// and `types` an object of their types.
pub(super) fn translate(owner: &Element, properties: Json, types: Json) -> Result<Element, Error> {
    let children = match properties {
        Json::List(list) => list.into_iter().map(|entry| typed("property", entry)).collect(),
        Json::Object(members) => named(members, types),
        Json::Null => Vec::new(),
        _ => return Err(owner.invalid("`properties` is not a list")),
    };
    Ok(Element { children, ..Element::new("properties") })
}

/// A property or a list's item, from an object with its `type` and `value`.
fn typed(element_name: &str, mut entry: Json) -> Element {
    if !matches!(entry, Json::Object(_)) {
        return holding(element_name, entry, None);
    }
    let mut element = holding(element_name, entry.take("value"), entry.take("type").into_text());
    if let Some(name) = entry.take("name").into_text() {
        element.set("name", name);
    }
    element
}

fn named(members: Vec<(String, Json)>, types: Json) -> Vec<Element> {
    let mut types: HashMap<_, _> = types.into_members().into_iter().collect();
    let property = |(name, value)| {
        let mut element = holding("property", value, types.remove(&name).and_then(Json::into_text));
        element.set("name", name);
        element
    };
    members.into_iter().map(property).collect()
}

/// The members of a class have no types in the file, so each takes the type of its JSON value.
fn holding(element_name: &str, value: Json, stated_type: Option<String>) -> Element {
    let own_type = match value {
        Json::Bool(_) => "bool",
        Json::Number(number) if f64::from(number as i32) == number => "int",
        Json::Number(_) => "float",
        Json::Text(_) | Json::Null => "string",
        Json::List(_) | Json::Cells(_) => "list",
        Json::Object(_) => "class",
    };
    let mut element = Element::new(element_name);
    element.attributes.reserve_exact(3);
    element.set("type", stated_type.unwrap_or_else(|| own_type.to_owned()));
    match value {
        Json::Object(members) => {
            let children = named(members, Json::Null);
            element.children = vec![Element { children, ..Element::new("properties") }];
        }
        Json::List(items) => {
            element.children = items.into_iter().map(|item| typed("item", item)).collect();
        }
        single => element.set("value", single.into_text().unwrap_or_default()),
    }
    element
}
