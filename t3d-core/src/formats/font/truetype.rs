//! TrueType and OpenType fonts, hinted for one-bit pixels.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use skrifa::instance::{LocationRef, Size};
use skrifa::outline::{
    AdjustedMetrics, DrawError, DrawSettings, Hinting, HintingInstance, OutlineGlyph, Target,
};
use skrifa::raw::tables::glyf::bytecode::HintErrorKind;
use skrifa::{FontRef, MetadataProvider};

use super::builder::Builder;
use super::cost::{self, Parts};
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
/// How many glyphs' hints may run until skrifa stops them, which takes milliseconds each.
const MAX_RUNAWAYS: u32 = 32;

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
    let instance = HintingInstance::new(&outlines, size, location, Target::Mono).ok();
    let mut hinter = Hinter { instance, runaways: 0 };
    let parts = Parts::of(&font, &outlines);

    // Each glyph is drawn once, however many characters share it.
    let mut drawn = HashMap::new();
    let mut kerned = Vec::new();
    for (code, id) in charmap.mappings().take(char::MAX as usize) {
        builder.budget.work(STEPS_PER_CHARACTER, "the character map")?;
        let Some(character) = char::from_u32(code).filter(|&c| builder.wants(c)) else { continue };
        let glyph = match drawn.entry(id) {
            Entry::Occupied(known) => *known.get(),
            Entry::Vacant(slot) => {
                parts.charge(id, &mut builder.budget)?;
                let advance = advances.advance_width(id);
                let draw = |source| draw(code, &source, size, &mut hinter, advance, &mut builder);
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
    hinter: &mut Hinter,
    unhinted_advance: Option<f32>,
    builder: &mut Builder,
) -> Result<Glyph, Error> {
    // A glyph of a few bytes can be made of very many copies of others.
    let outline_bytes = source.draw_memory_size(Hinting::None) as u64;
    builder.budget.work(outline_bytes * STEPS_PER_OUTLINE_BYTE, cost::WHAT)?;

    let mut outline = Outline::default();
    let hinted = hinter.draw(source, &mut outline);
    if hinted.is_none() {
        outline = Outline::default();
        source
            .draw(size, &mut outline)
            .map_err(|cause| damaged(format!("the glyph for U+{code:04X} is damaged: {cause}")))?;
    }
    let advance = hinted.and_then(|hinted| hinted.advance_width).or(unhinted_advance);
    outline.draw(advance.unwrap_or_default().round() as i32, builder)
}

struct Hinter {
    instance: Option<HintingInstance>,
    runaways: u32,
}

impl Hinter {
    /// `None` if the glyph cannot be hinted. Part of it may have been drawn.
    fn draw(&mut self, glyph: &OutlineGlyph<'_>, outline: &mut Outline) -> Option<AdjustedMetrics> {
        // Only a pedantic run tells why hints stopped. Any other keeps what they did until then.
        let instance = self.instance.as_ref()?;
        let error = match glyph.draw(DrawSettings::hinted(instance, true), outline) {
            Err(DrawError::HintingFailed(error)) => error,
            result => return result.ok(),
        };
        *outline = Outline::default();
        let result = glyph.draw(instance, outline);
        if error.kind == HintErrorKind::ExceededExecutionBudget {
            self.runaways += 1;
            if self.runaways == MAX_RUNAWAYS {
                log::warn!("a font's hints do not end, so the rest of it is drawn without them");
                self.instance = None;
            }
        }
        result.ok()
    }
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
