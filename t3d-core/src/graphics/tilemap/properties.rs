//! The custom properties that a map's author gives to the map, its layers, tiles and objects.

use std::collections::BTreeMap;

use crate::value::color::Rgb;

/// The value of a custom property.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Property {
    /// True or false.
    Bool(bool),
    /// A whole number.
    Int(i32),
    /// A number with a fraction.
    Float(f32),
    /// Text, or the name of a file as the map spells it. A color that was left unset is empty text.
    Text(String),
    /// A color and its alpha.
    Color(Rgb, u8),
    /// The [`id`](crate::MapObject::id) of an object, or 0 for none.
    Object(u32),
    /// Several values.
    List(Vec<Property>),
    /// The members of a custom class that differ from its defaults.
    Class(Properties),
}

/// Custom properties by name. The typed getters give `None` for a missing name or another type.
///
/// ```
/// use t3d_core::{Properties, Property};
///
/// let properties = Properties::from_iter([("lives", Property::Int(3))]);
/// assert_eq!(properties.int("lives"), Some(3));
/// assert_eq!(properties.bool("solid"), None);
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Properties(BTreeMap<String, Property>);

impl Properties {
    /// No properties.
    pub const fn new() -> Self {
        Self(BTreeMap::new())
    }

    /// The property with this name, of whatever type.
    pub fn get(&self, name: &str) -> Option<&Property> {
        self.0.get(name)
    }

    /// A true-or-false property.
    pub fn bool(&self, name: &str) -> Option<bool> {
        match self.get(name)? {
            Property::Bool(value) => Some(*value),
            _ => None,
        }
    }

    /// A whole-number property.
    pub fn int(&self, name: &str) -> Option<i32> {
        match self.get(name)? {
            Property::Int(value) => Some(*value),
            _ => None,
        }
    }

    /// A number, whole or not.
    pub fn float(&self, name: &str) -> Option<f32> {
        match self.get(name)? {
            Property::Float(value) => Some(*value),
            Property::Int(value) => Some(*value as f32),
            _ => None,
        }
    }

    /// A text or file property.
    pub fn text(&self, name: &str) -> Option<&str> {
        match self.get(name)? {
            Property::Text(value) => Some(value),
            _ => None,
        }
    }

    /// A color property, without its alpha.
    pub fn color(&self, name: &str) -> Option<Rgb> {
        match self.get(name)? {
            Property::Color(color, _) => Some(*color),
            _ => None,
        }
    }

    /// Every property, in the order of their names.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Property)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value))
    }
}

/// Of two properties with one name, the later is kept.
impl<Name: Into<String>> FromIterator<(Name, Property)> for Properties {
    fn from_iter<I: IntoIterator<Item = (Name, Property)>>(properties: I) -> Self {
        let mut all = Self::new();
        all.0.extend(properties.into_iter().map(|(name, value)| (name.into(), value)));
        all
    }
}
