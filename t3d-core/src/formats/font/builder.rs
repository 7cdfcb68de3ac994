//! Collects a font's glyphs, and holds them to the size limits.

use std::collections::BTreeSet;

use super::damaged;
use crate::formats::budget::Budget;
use crate::graphics::text::face::{Face, Glyph};
use crate::value::error::{Error, ErrorKind};

/// The limit on a glyph's width, height, offsets and advance, and on a line's height.
const MAX_EXTENT: i32 = 1024;
const MAX_BITMAP_BYTES: usize = 128 << 20;

/// A glyph's box, from a pen on the baseline, with y down.
#[derive(Clone, Copy, Default)]
pub(super) struct Metrics {
    pub(super) advance: i32,
    pub(super) left: i32,
    pub(super) top: i32,
    pub(super) width: i32,
    pub(super) height: i32,
}

impl Metrics {
    pub(super) fn check(self) -> Result<(), Error> {
        check_extents("a glyph", [self.advance, self.left, self.top, self.width, self.height])?;
        if self.width < 0 || self.height < 0 {
            return Err(damaged("a glyph has a negative size"));
        }
        Ok(())
    }
}

pub(super) struct Builder {
    #[cfg_attr(not(feature = "fonts"), allow(dead_code))]
    wanted: Option<BTreeSet<char>>,
    /// Their tops are measured from the baseline until the ascent is known.
    glyphs: Vec<Glyph>,
    bits: Vec<u8>,
    pub(super) budget: Budget,
}

impl Builder {
    /// If `wanted` is given, only ASCII and its characters are loaded.
    pub(super) fn new(wanted: Option<&str>, file_length: usize) -> Self {
        let mut budget = Budget::new(MAX_BITMAP_BYTES);
        budget.add_input(file_length);
        let wanted = wanted.map(|text| text.chars().collect());
        Self { wanted, glyphs: Vec::new(), bits: Vec::new(), budget }
    }

    #[cfg(feature = "fonts")]
    pub(super) fn wants(&self, character: char) -> bool {
        character.is_ascii() || self.wanted.as_ref().is_none_or(|set| set.contains(&character))
    }

    /// Makes a glyph for [`Self::keep`], and returns it with its blank rows to be filled in.
    pub(super) fn allocate(&mut self, metrics: Metrics) -> Result<(Glyph, &mut [u8]), Error> {
        let Metrics { advance, left, top, width, height } = metrics;
        metrics.check()?;
        let offset = self.bits.len();
        let glyph = Glyph {
            left: left as i16,
            top: top as i16,
            width: width as u16,
            height: height as u16,
            offset: offset as u32,
            ..Glyph::blank('\0', advance.max(0) as u16)
        };
        let length = glyph.row_bytes() * usize::from(glyph.height);
        self.budget.reserve(length as u64, "the glyphs").map_err(|error| {
            Error::new(error.kind(), format!("{error}; load fewer characters or a smaller size"))
        })?;
        self.bits.resize(offset + length, 0);
        Ok((glyph, &mut self.bits[offset..]))
    }

    pub(super) fn keep(&mut self, character: char, glyph: Glyph) {
        self.glyphs.push(Glyph { character, ..glyph });
    }

    /// Lines reach `ascent` pixels above the baseline and `descent` below it.
    pub(super) fn finish(mut self, ascent: i32, descent: i32) -> Result<Face, Error> {
        check_extents("a line", [ascent, descent])?;
        let (ascent, descent) = (ascent.max(0), descent.max(0));
        if ascent + descent == 0 {
            return Err(damaged("the font's lines have no height"));
        }
        if self.glyphs.is_empty() {
            return Err(damaged("the font has no characters to load"));
        }
        let mut missing = self.draw_box(ascent)?;
        // The sort is stable, so the first of two glyphs for one character stays.
        self.glyphs.sort_by_key(|glyph| glyph.character);
        self.glyphs.dedup_by_key(|glyph| glyph.character);

        let mut overhang = 0;
        for glyph in self.glyphs.iter_mut().chain([&mut missing]) {
            glyph.top += ascent as i16;
            let top = i32::from(glyph.top);
            overhang = overhang.max(-top).max(top + i32::from(glyph.height) - ascent - descent);
        }
        self.bits.shrink_to_fit();
        Ok(Face {
            glyphs: self.glyphs.into(),
            bits: self.bits.into(),
            missing,
            line_height: (ascent + descent) as u16,
            baseline: ascent as u16,
            overhang: overhang as u16,
            kerning: None,
        })
    }

    fn draw_box(&mut self, ascent: i32) -> Result<Glyph, Error> {
        let (width, height) = ((ascent / 2).max(3), (ascent * 3 / 4).max(3));
        let metrics = Metrics { advance: width + 2, left: 1, top: -height, width, height };
        let (glyph, rows) = self.allocate(metrics)?;
        for (y, row) in (0..).zip(rows.chunks_mut(glyph.row_bytes())) {
            for x in (0..width).filter(|&x| x == 0 || x == width - 1 || y == 0 || y == height - 1) {
                set_bit(row, x as usize);
            }
        }
        Ok(glyph)
    }
}

pub(super) fn set_bit(row: &mut [u8], x: usize) {
    row[x / 8] |= 0x80 >> (x % 8);
}

fn check_extents<const N: usize>(what: &str, extents: [i32; N]) -> Result<(), Error> {
    match extents.into_iter().find(|extent| !(-MAX_EXTENT..=MAX_EXTENT).contains(extent)) {
        None => Ok(()),
        Some(extent) => {
            let message =
                format!("{what} measures {extent} pixels, past the limit of {MAX_EXTENT}");
            Err(Error::new(ErrorKind::TooLarge, message))
        }
    }
}
