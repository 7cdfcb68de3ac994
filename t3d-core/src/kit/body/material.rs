//! What a map's classes and properties say of collision.

use crate::graphics::tilemap::Properties;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Material {
    Open,
    Solid,
    OneWay,
}

impl Material {
    /// What a tile, shape, object or layer says of itself, if anything.
    pub(super) fn of(class: &str, properties: &Properties) -> Option<Self> {
        match properties.bool("solid") {
            Some(false) => Some(Self::Open),
            _ if is_named(class, "oneway") || properties.bool("one-way") == Some(true) => {
                Some(Self::OneWay)
            }
            Some(true) => Some(Self::Solid),
            None => is_named(class, "solid").then_some(Self::Solid),
        }
    }
}

pub(super) fn is_slope(class: &str) -> bool {
    is_named(class, "slope")
}

/// Ignores letter case and separators, so that `one-way`, `one_way` and `OneWay` are the same.
fn is_named(class: &str, name: &str) -> bool {
    let letters = class.bytes().filter(|byte| !matches!(byte, b'-' | b'_' | b' '));
    letters.map(|letter| letter.to_ascii_lowercase()).eq(name.bytes())
}
