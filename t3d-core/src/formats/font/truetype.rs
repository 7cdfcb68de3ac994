//! TrueType and OpenType fonts, hinted for one-bit pixels.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use skrifa::instance::{LocationRef, Size};
use skrifa::outline::{Hinting, HintingInstance, OutlineGlyph, Target};
use skrifa::{FontRef, MetadataProvider};

use super::builder::Builder;
use super::outline::Outline;
use super::{damaged, kerning};
use crate::graphics::text::face::{Face, Glyph};
use crate::value::error::{Error, ErrorKind};

/// The work of looking up one character.
const STEPS_PER_CHARACTER: u64 = 100;
/// The work of hinting a glyph, for each byte that skrifa needs for its points.
const STEPS_PER_OUTLINE_BYTE: u64 = 20;
/// The size up to which the budget for a file is enough. Larger glyphs take more work to draw.
const SMALL_SIZE: u64 = 32;

pub(super) fn read(
    bytes: &[u8],
    pixels: i32,
    with_kerning: bool,
    mut builder: Builder,
) -> Result<Face, Error> {
    if !(4..=256).contains(&pixels) {
        return Err(Error::invalid(format!("the font size is {pixels}, outside 4 to 256")));
    }
    let font = open(bytes)?;
    let (size, location) = (Size::new(pixels as f32), LocationRef::default());
    let (charmap, outlines) = (font.charmap(), font.outline_glyphs());
    if outlines.format().is_none() || !charmap.has_map() {
        let message = "the font has no outlines, or no Unicode character map";
        return Err(Error::new(ErrorKind::Unsupported, message));
    }
    builder.budget.add_input(bytes.len() * (pixels as u64 / SMALL_SIZE) as usize);
    let advances = font.glyph_metrics(size, location);
    // Faulty hints are common, and cost only sharpness.
    let hinter = HintingInstance::new(&outlines, size, location, Target::Mono).ok();

    // Each glyph is drawn once, however many characters share it.
    let mut drawn = HashMap::new();
    let mut kerned = Vec::new();
    for (code, id) in charmap.mappings().take(char::MAX as usize) {
        builder.budget.work(STEPS_PER_CHARACTER, "the character map")?;
        let Some(character) = char::from_u32(code).filter(|&c| builder.wants(c)) else { continue };
        let glyph = match drawn.entry(id) {
            Entry::Occupied(known) => *known.get(),
            Entry::Vacant(slot) => {
                let (hinter, advance) = (hinter.as_ref(), advances.advance_width(id));
                let draw = |source| draw(code, &source, size, hinter, advance, &mut builder);
                *slot.insert(outlines.get(id).map(draw).transpose()?)
            }
        };
        let Some(glyph) = glyph else { continue };
        builder.keep(character, glyph);
        if with_kerning {
            kerned.push(kerning::Character { character, glyph: id, advance: glyph.advance });
        }
    }

    let line = font.metrics(size, location);
    let kerning = if with_kerning {
        let pixels_per_unit = size.linear_scale(line.units_per_em);
        kerning::read(&font, kerned, pixels_per_unit, &mut builder.budget)?
    } else {
        None
    };
    let face =
        builder.finish(line.ascent.round() as i32, (line.leading - line.descent).round() as i32)?;
    Ok(Face { kerning, ..face })
}

fn draw(
    code: u32,
    source: &OutlineGlyph<'_>,
    size: Size,
    hinter: Option<&HintingInstance>,
    unhinted_advance: Option<f32>,
    builder: &mut Builder,
) -> Result<Glyph, Error> {
    // A glyph of a few bytes can be made of very many copies of others.
    let outline_bytes = source.draw_memory_size(Hinting::None) as u64;
    builder.budget.work(outline_bytes * STEPS_PER_OUTLINE_BYTE, "drawing the glyphs")?;

    let mut outline = Outline::default();
    let hinted = hinter.and_then(|hinter| source.draw(hinter, &mut outline).ok());
    if hinted.is_none() {
        outline = Outline::default();
        source
            .draw(size, &mut outline)
            .map_err(|cause| damaged(format!("the glyph for U+{code:04X} is damaged: {cause}")))?;
    }
    let advance = hinted.and_then(|hinted| hinted.advance_width).or(unhinted_advance);
    outline.draw(advance.unwrap_or_default().round() as i32, builder)
}

fn open(bytes: &[u8]) -> Result<FontRef<'_>, Error> {
    let font = FontRef::from_index(bytes, 0)
        .map_err(|cause| damaged(format!("the font is damaged or cut short: {cause}")))?;
    // skrifa takes a table that is cut short for one that is absent, and would drop its glyphs.
    for table in font.table_directory().table_records() {
        if u64::from(table.offset()) + u64::from(table.length()) > bytes.len() as u64 {
            return Err(damaged(format!("the font is cut short in its '{}' table", table.tag())));
        }
    }
    Ok(font)
}
