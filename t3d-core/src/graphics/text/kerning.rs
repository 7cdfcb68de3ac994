//! How much closer or further apart two characters are set than their advances alone would put them.

/// A table with a row for the first character of a pair and a column for the second. Characters
/// that behave alike share a row or a column.
#[derive(PartialEq, Eq)]
pub(crate) struct Kerning {
    /// Where each character's row starts in `pixels`. Sorted by character.
    pub(crate) rows: Vec<(char, u32)>,
    /// Each character's place in a row. Sorted by character.
    pub(crate) columns: Vec<(char, u32)>,
    pub(crate) pixels: Vec<i16>,
}

impl Kerning {
    pub(crate) fn between(&self, previous: char, next: char) -> Option<i16> {
        let find = |places: &[(char, u32)], wanted| {
            let found = places.binary_search_by_key(&wanted, |&(character, _)| character).ok()?;
            Some(places[found].1 as usize)
        };
        Some(self.pixels[find(&self.rows, previous)? + find(&self.columns, next)?])
    }
}
