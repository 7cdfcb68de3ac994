//! TrueType and OpenType fonts, hinted for one-bit pixels.

use std::collections::HashMap;

use skrifa::instance::{LocationRef, Size};
use skrifa::outline::{HintingInstance, Target};
use skrifa::{FontRef, MetadataProvider};

use super::builder::Builder;
use super::damaged;
use super::outline::Outline;
use crate::graphics::text::face::Face;
use crate::value::error::{Error, ErrorKind};

pub(super) fn read(bytes: &[u8], pixels: i32, mut builder: Builder) -> Result<Face, Error> {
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
    let advances = font.glyph_metrics(size, location);
    // Faulty hints are common, and cost only sharpness.
    let hinter = HintingInstance::new(&outlines, size, location, Target::Mono).ok();

    let mut drawn = HashMap::new();
    for (code, id) in charmap.mappings().take(char::MAX as usize) {
        let wanted = char::from_u32(code).filter(|&character| builder.wants(character));
        let Some((character, source)) = wanted.zip(outlines.get(id)) else { continue };
        if let Some(&glyph) = drawn.get(&id) {
            builder.keep(character, glyph);
            continue;
        }
        let mut outline = Outline::default();
        let hinted = hinter.as_ref().and_then(|hinter| source.draw(hinter, &mut outline).ok());
        if hinted.is_none() {
            outline = Outline::default();
            source.draw(size, &mut outline).map_err(|cause| {
                damaged(format!("the glyph for U+{code:04X} is damaged: {cause}"))
            })?;
        }
        let advance = hinted.and_then(|hinted| hinted.advance_width).or(advances.advance_width(id));
        let glyph = outline.draw(advance.unwrap_or_default().round() as i32, &mut builder)?;
        builder.keep(character, glyph);
        drawn.insert(id, glyph);
    }
    let line = font.metrics(size, location);
    builder.finish(line.ascent.round() as i32, (line.leading - line.descent).round() as i32)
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
