//! Parses JSON within a budget. `serde_json::Value` has none, and takes 32 bytes for each cell.

use std::fmt::{self, Write};

use serde_core::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

use crate::formats::budget::Budget;
use crate::formats::tiled::limits::{ALLOCATION_BYTES, MAX_DEPTH, charge, too_large};
use crate::value::error::{Error, ErrorKind};

// What each part of the file may take, once it has become an element or a property.
const MEMBER_BYTES: usize = 160;
const ITEM_BYTES: usize = 400;
const OBJECT_BYTES: usize = 768;

pub(super) enum Json {
    Null,
    Bool(bool),
    Number(f64),
    Text(String),
    /// A list of numbers under the key `data`, each followed by a comma.
    Cells(String),
    List(Vec<Json>),
    Object(Vec<(String, Json)>),
}

pub(super) fn parse(text: &str, budget: &mut Budget) -> Result<Json, Error> {
    let mut shared = Shared { budget, passed_limit: None };
    let mut reader = serde_json::Deserializer::from_str(text);
    let parsed =
        Seed { shared: &mut shared, depth: 0, holds_cells: false }.deserialize(&mut reader);
    parsed.and_then(|json| reader.end().map(|()| json)).map_err(|error| {
        shared.passed_limit.unwrap_or_else(|| {
            let cause =
                if error.is_eof() { "the file is truncated" } else { "the JSON is damaged" };
            Error::new(ErrorKind::Format, format!("{cause}: {error}"))
        })
    })
}

struct Shared<'a> {
    budget: &'a mut Budget,
    /// Kept here, since serde's errors carry only text.
    passed_limit: Option<Error>,
}

/// Reads one value.
struct Seed<'a, 'b> {
    shared: &'a mut Shared<'b>,
    depth: usize,
    holds_cells: bool,
}

impl<'b> Seed<'_, 'b> {
    fn inner(&mut self, holds_cells: bool) -> Seed<'_, 'b> {
        Seed { shared: self.shared, depth: self.depth + 1, holds_cells }
    }

    fn charge<E: de::Error>(&mut self, bytes: usize) -> Result<(), E> {
        charge(self.shared.budget, bytes, "the JSON").map_err(|error| self.stop(error))
    }

    fn stop<E: de::Error>(&mut self, error: Error) -> E {
        self.shared.passed_limit = Some(error);
        E::custom("past a limit")
    }
}

impl<'de> DeserializeSeed<'de> for Seed<'_, '_> {
    type Value = Json;

    fn deserialize<D: Deserializer<'de>>(mut self, reader: D) -> Result<Json, D::Error> {
        if self.depth > 2 * MAX_DEPTH {
            return Err(self.stop(too_large(2 * MAX_DEPTH, "levels of nesting")));
        }
        reader.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Seed<'_, '_> {
    type Value = Json;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a value")
    }

    fn visit_unit<E>(self) -> Result<Json, E> {
        Ok(Json::Null)
    }

    fn visit_bool<E>(self, value: bool) -> Result<Json, E> {
        Ok(Json::Bool(value))
    }

    fn visit_i64<E>(self, value: i64) -> Result<Json, E> {
        Ok(Json::Number(value as f64))
    }

    fn visit_u64<E>(self, value: u64) -> Result<Json, E> {
        Ok(Json::Number(value as f64))
    }

    fn visit_f64<E>(self, value: f64) -> Result<Json, E> {
        Ok(Json::Number(value))
    }

    fn visit_str<E: de::Error>(mut self, text: &str) -> Result<Json, E> {
        self.charge(ALLOCATION_BYTES + text.len())?;
        Ok(Json::Text(text.to_owned()))
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<Json, A::Error> {
        let (mut list, mut cells) = (Vec::new(), String::new());
        while let Some(item) = items.next_element_seed(self.inner(false))? {
            match item.to_gid().filter(|_| self.holds_cells) {
                Some(gid) => {
                    let before = cells.len();
                    write!(cells, "{gid},").map_err(de::Error::custom)?;
                    self.charge(cells.len() - before)?;
                }
                None => {
                    if !matches!(item, Json::Object(_)) {
                        self.charge(ITEM_BYTES)?;
                    }
                    list.push(item);
                }
            }
        }
        list.shrink_to_fit();
        Ok(if list.is_empty() && !cells.is_empty() { Json::Cells(cells) } else { Json::List(list) })
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut members: A) -> Result<Json, A::Error> {
        self.charge(OBJECT_BYTES)?;
        let mut object = Vec::new();
        while let Some(key) = members.next_key::<String>()? {
            self.charge(MEMBER_BYTES + key.len())?;
            let value = members.next_value_seed(self.inner(key == "data"))?;
            object.push((key, value));
        }
        object.shrink_to_fit();
        Ok(Json::Object(object))
    }
}

impl Json {
    fn to_gid(&self) -> Option<u32> {
        match *self {
            Json::Number(number) => Some(number as u32).filter(|&gid| f64::from(gid) == number),
            Json::Text(ref text) => text.parse().ok(),
            _ => None,
        }
    }

    /// Takes a member out of an object. It is `Null` if there is none.
    pub(super) fn take(&mut self, key: &str) -> Json {
        let Json::Object(members) = self else { return Json::Null };
        match members.iter_mut().rfind(|(name, _)| name == key) {
            Some((_, value)) => std::mem::replace(value, Json::Null),
            None => Json::Null,
        }
    }

    /// An object's members. Other values have none.
    pub(super) fn into_members(self) -> Vec<(String, Json)> {
        if let Json::Object(members) = self { members } else { Vec::new() }
    }

    /// A single value, as an XML attribute would spell it.
    pub(super) fn into_text(self) -> Option<String> {
        match self {
            Json::Bool(value) => Some(value.to_string()),
            // Without an exponent, five bytes of the file could become 300.
            Json::Number(value) if value != 0.0 && !(1e-9..1e18).contains(&value.abs()) => {
                Some(format!("{value:e}"))
            }
            Json::Number(value) => Some(value.to_string()),
            Json::Text(text) => Some(text),
            _ => None,
        }
    }
}
