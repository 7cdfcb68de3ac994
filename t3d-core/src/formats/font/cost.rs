//! Charges for what skrifa will do to make a glyph's outline. A glyph of a few bytes can be made of
//! very many copies of other glyphs, or of subroutines, which need not draw anything.

use std::cell::Cell;

use skrifa::outline::{OutlineGlyphCollection, OutlineGlyphFormat};
use skrifa::raw::TableProvider;
use skrifa::raw::model::Error as CharstringError;
use skrifa::raw::ps::cff::CffFontRef;
use skrifa::raw::ps::cff::blend::BlendState;
use skrifa::raw::ps::cff::index::Index;
use skrifa::raw::ps::charstring::{self, CharstringContext, CharstringKind, NullSink};
use skrifa::raw::tables::glyf::{Glyf, Glyph};
use skrifa::raw::tables::loca::Loca;
use skrifa::{FontRef, GlyphId, Tag};

use crate::formats::budget::Budget;
use crate::value::error::Error;

pub(super) const WHAT: &str = "drawing the glyphs";
/// These count every pass over a glyph: the one here, and skrifa's.
const STEPS_PER_COMPONENT: u64 = 100;
const STEPS_PER_HINT_BYTE: u64 = 4;
const STEPS_PER_CHARSTRING_BYTE: u64 = 20;
/// skrifa gives up on a glyph that is made of more glyphs than this.
const MAX_PARTS: usize = 2048;
/// The automatic hinter compares each stroke with every other, unless there are over 1,000.
const MAX_COMPARED_POINTS: u64 = 2000;

/// The tables that a font's outlines are made from.
pub(super) enum Parts<'a> {
    TrueType { places: Loca<'a>, glyphs: Glyf<'a>, is_autohinted: bool },
    PostScript(Box<CffFontRef<'a>>),
    Other,
}

impl<'a> Parts<'a> {
    pub(super) fn of(font: &FontRef<'a>, outlines: &OutlineGlyphCollection<'a>) -> Self {
        let truetype = || {
            let (places, glyphs) = (font.loca(None).ok()?, font.glyf().ok()?);
            Some(Self::TrueType { places, glyphs, is_autohinted: !outlines.prefer_interpreter() })
        };
        let postscript = |tag| {
            let table = font.table_data(Tag::new(tag))?;
            Some(Self::PostScript(CffFontRef::new(table.as_bytes(), 0, None).ok()?.into()))
        };
        let parts = match outlines.format() {
            Some(OutlineGlyphFormat::Cff) => postscript(b"CFF "),
            Some(OutlineGlyphFormat::Cff2) => postscript(b"CFF2"),
            _ => truetype(),
        };
        parts.unwrap_or(Self::Other)
    }

    /// Call before asking skrifa for the glyph. Damage is left for skrifa to report.
    pub(super) fn charge(&self, id: GlyphId, budget: &mut Budget) -> Result<(), Error> {
        match self {
            Self::TrueType { places, glyphs, is_autohinted } => {
                let points = charge_components(places, glyphs, id, budget)?;
                let compared = if *is_autohinted { points.min(MAX_COMPARED_POINTS) } else { 0 };
                budget.work(compared * compared / 2, WHAT)
            }
            Self::PostScript(font) => {
                let bytes = charstring_bytes(font, id).unwrap_or(0);
                budget.work(bytes * STEPS_PER_CHARSTRING_BYTE, WHAT)
            }
            Self::Other => Ok(()),
        }
    }
}

/// Visits a glyph's parts in the order that skrifa does. Returns how many points they have.
fn charge_components(
    places: &Loca<'_>,
    glyphs: &Glyf<'_>,
    id: GlyphId,
    budget: &mut Budget,
) -> Result<u64, Error> {
    let unless_empty = |id| places.get(id, glyphs)?.into_glyph();
    let (mut pending, mut points) = (Vec::from_iter(unless_empty(id)), 0);
    for _ in 0..=MAX_PARTS {
        let hints = match pending.pop() {
            None => break,
            Some(Glyph::Simple(glyph)) => {
                points += glyph.num_points() as u64;
                glyph.instructions()
            }
            Some(Glyph::Composite(glyph)) => {
                let (count, hints) = glyph.count_and_instructions();
                budget.work(count as u64 * STEPS_PER_COMPONENT, WHAT)?;
                let parts = glyph.component_glyphs_and_flags();
                let first = pending.len();
                pending.extend(parts.filter_map(|(id, _)| unless_empty(id)).take(MAX_PARTS));
                pending[first..].reverse();
                // Those at the bottom would never be reached.
                pending.drain(..pending.len().saturating_sub(MAX_PARTS));
                hints.unwrap_or_default()
            }
        };
        budget.work(hints.len() as u64 * STEPS_PER_HINT_BYTE, WHAT)?;
    }
    Ok(points)
}

/// The length of a glyph's charstring with every call spelled out. Finding it takes a trial run,
/// which skrifa stops after a million operations.
fn charstring_bytes(font: &CffFontRef<'_>, id: GlyphId) -> Option<u64> {
    let subfont = font.subfont(font.subfont_index(id)?, &[]).ok()?;
    let local = match subfont.subrs_offset() {
        0 => Index::Empty,
        offset => Index::new(font.data().get(offset as usize..)?, font.version() == 2).ok()?,
    };
    let own = font.charstrings().get(id.to_u32() as usize)?;
    let context = CountingContext {
        inner: (font.data(), font.charstrings(), font.global_subrs(), &local),
        bytes: Cell::new(own.len() as u64),
    };
    let blend = |store| BlendState::new(Clone::clone(store), &[], subfont.vs_index()).ok();
    charstring::evaluate(&context, font.var_store().and_then(blend), own, &mut NullSink).ok();
    Some(context.bytes.get())
}

/// Adds up the charstrings that `inner` hands out.
struct CountingContext<C> {
    inner: C,
    bytes: Cell<u64>,
}

impl<C> CountingContext<C> {
    fn counted<'a>(&self, charstring: &'a [u8]) -> &'a [u8] {
        self.bytes.set(self.bytes.get() + charstring.len() as u64);
        charstring
    }
}

impl<C: CharstringContext> CharstringContext for CountingContext<C> {
    fn kind(&self) -> CharstringKind {
        self.inner.kind()
    }

    fn seac_components(&self, base: i32, accent: i32) -> Result<[&[u8]; 2], CharstringError> {
        Ok(self.inner.seac_components(base, accent)?.map(|part| self.counted(part)))
    }

    fn global_subr(&self, index: i32) -> Result<&[u8], CharstringError> {
        Ok(self.counted(self.inner.global_subr(index)?))
    }

    fn subr(&self, index: i32) -> Result<&[u8], CharstringError> {
        Ok(self.counted(self.inner.subr(index)?))
    }
}
