//! Makes the table of kerning, in whole pixels, for the characters of a TrueType or OpenType font.

use std::collections::HashMap;

use skrifa::{FontRef, GlyphId};

use super::pairs::Pairs;
use crate::formats::budget::Budget;
use crate::graphics::text::kerning::Kerning;
use crate::value::error::Error;

const WHAT: &str = "the kerning";
/// The work of rounding and hashing one value of the table.
const STEPS_PER_VALUE: u64 = 4;

/// A character that was loaded.
pub(super) struct Character {
    pub(super) character: char,
    pub(super) glyph: GlyphId,
    pub(super) advance: u16,
}

/// `None` if no pair of these characters moves by as much as half a pixel.
pub(super) fn read(
    font: &FontRef<'_>,
    mut characters: Vec<Character>,
    pixels_per_unit: f32,
    budget: &mut Budget,
) -> Result<Option<Kerning>, Error> {
    // Fonts give tabs and line breaks the glyph of a space, but they are not drawn as one.
    characters.retain(|loaded| !loaded.character.is_control());
    characters.sort_by_key(|loaded| loaded.glyph);
    let by_glyph: Vec<_> = characters.chunk_by(|a, b| a.glyph == b.glyph).collect();
    let glyphs: Vec<_> = by_glyph.iter().map(|same| same[0].glyph).collect();
    let pairs = Pairs::new(font, &glyphs, budget)?;

    let mut rows = Lines::default();
    for same in &by_glyph {
        let Some(units) = pairs.row(same[0].glyph, budget)? else { continue };
        budget.work(units.len() as u64 * STEPS_PER_VALUE, WHAT)?;
        // The pen never goes back past the first glyph, so a line only ever grows.
        let least = -(same[0].advance as i16);
        let in_pixels = |&units: &i32| match units {
            0 => 0,
            _ => ((units as f32 * pixels_per_unit).round() as i16).max(least),
        };
        rows.add(units.iter().map(in_pixels).collect(), same, budget)?;
    }
    let (row_values, mut row_numbers) = rows.finish();

    let mut columns = Lines::default();
    budget.work((row_values.len() * glyphs.len()) as u64 * 2 * STEPS_PER_VALUE, WHAT)?;
    for (place, same) in by_glyph.iter().enumerate() {
        columns.add(row_values.iter().map(|row| row[place]).collect(), same, budget)?;
    }
    let (column_values, column_numbers) = columns.finish();

    let width = column_values.len();
    budget.reserve(2 * (row_values.len() * width) as u64, WHAT)?;
    let values_in = |row| column_values.iter().map(move |column: &Vec<i16>| column[row]);
    let pixels: Vec<i16> = (0..row_values.len()).flat_map(values_in).collect();
    for (_, number) in &mut row_numbers {
        *number *= width as u32;
    }
    Ok((!pixels.is_empty()).then_some(Kerning {
        rows: row_numbers,
        columns: column_numbers,
        pixels,
    }))
}

/// The distinct rows, or the distinct columns, and the characters that use each.
#[derive(Default)]
struct Lines {
    numbers: HashMap<Vec<i16>, u32>,
    characters: Vec<(char, u32)>,
}

impl Lines {
    /// A line of zeros is left out.
    fn add(
        &mut self,
        values: Vec<i16>,
        users: &[Character],
        budget: &mut Budget,
    ) -> Result<(), Error> {
        if values.iter().all(|&value| value == 0) {
            return Ok(());
        }
        let (next, bytes) = (self.numbers.len() as u32, 2 * values.len() as u64);
        budget.reserve_scratch(bytes, WHAT)?;
        let number = *self.numbers.entry(values).or_insert(next);
        if number != next {
            budget.release_scratch(bytes);
        }
        self.characters.extend(users.iter().map(|user| (user.character, number)));
        Ok(())
    }

    /// The lines by number, and each character's number, sorted by character.
    fn finish(mut self) -> (Vec<Vec<i16>>, Vec<(char, u32)>) {
        let mut lines: Vec<_> = self.numbers.into_iter().collect();
        lines.sort_by_key(|&(_, number)| number);
        self.characters.sort_unstable();
        (lines.into_iter().map(|(values, _)| values).collect(), self.characters)
    }
}
