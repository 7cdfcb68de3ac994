//! The one-bit glyphs that every kind of font is turned into.

use std::borrow::Cow;

use super::kerning::Kerning;

/// One character's metrics, in font pixels, and the place of its bitmap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Glyph {
    pub(crate) character: char,
    pub(crate) advance: u16,
    /// From the pen to the bitmap's first column.
    pub(crate) left: i16,
    /// From the top of the line to the bitmap's first row.
    pub(crate) top: i16,
    pub(crate) width: u16,
    pub(crate) height: u16,
    /// Where the rows start in [`Face::bits`]. Each is whole bytes, leftmost pixel highest.
    pub(crate) offset: u32,
}

impl Glyph {
    pub(crate) const fn blank(character: char, advance: u16) -> Self {
        Self { character, advance, left: 0, top: 0, width: 0, height: 0, offset: 0 }
    }

    pub(crate) fn row_bytes(&self) -> usize {
        usize::from(self.width).div_ceil(8)
    }
}

#[derive(PartialEq, Eq)]
pub(crate) struct Face {
    /// Sorted by character.
    pub(crate) glyphs: Cow<'static, [Glyph]>,
    pub(crate) bits: Cow<'static, [u8]>,
    pub(crate) missing: Glyph,
    pub(crate) line_height: u16,
    pub(crate) baseline: u16,
    /// The most that any glyph reaches above or below its line.
    pub(crate) overhang: u16,
    pub(crate) kerning: Option<Kerning>,
}

impl Face {
    #[inline]
    pub(crate) fn find(&self, character: char) -> Option<Glyph> {
        // Most fonts start with all of ASCII, which saves the search.
        let ascii = self.glyphs.get((character as usize).wrapping_sub(' ' as usize));
        if let Some(glyph) = ascii.filter(|glyph| glyph.character == character) {
            return Some(*glyph);
        }
        let index = self.glyphs.binary_search_by_key(&character, |glyph| glyph.character);
        Some(self.glyphs[index.ok()?])
    }

    /// What is drawn for `character` when the pen is `pen` font pixels into its line.
    #[inline(always)]
    pub(crate) fn glyph(&self, character: char, pen: i64) -> Glyph {
        match character {
            '\r' | '\u{200B}'..='\u{200F}' | '\u{2060}' | '\u{FE00}'..='\u{FE0F}' | '\u{FEFF}' => {
                Glyph::blank(character, 0)
            }
            '\t' => {
                let stop = 4 * i64::from(self.space().advance).max(1);
                Glyph::blank(character, (stop - pen % stop) as u16)
            }
            ' ' | '\u{A0}' => self.space(),
            _ => self.find(character).unwrap_or(self.missing),
        }
    }

    /// The font pixels to move the pen by before drawing `next`, if `previous` is on the same line.
    #[inline]
    pub(crate) fn kerning(&self, previous: char, next: char) -> i16 {
        self.kerning.as_ref().and_then(|table| table.between(previous, next)).unwrap_or(0)
    }

    fn space(&self) -> Glyph {
        let advance = self.find(' ').map_or(self.line_height.div_ceil(3), |glyph| glyph.advance);
        Glyph::blank(' ', advance)
    }
}
