//! Reads the kerning of pairs of glyphs from a font's `GPOS` table, or else from its `kern` table.

use std::collections::BTreeSet;

use skrifa::raw::tables::gpos::{Gpos, PairPos, PositionSubtables, ValueRecord};
use skrifa::raw::tables::kern::{Kern, SubtableKind};
use skrifa::raw::tables::layout::CoverageTable;
use skrifa::raw::{ReadError, TableProvider};
use skrifa::{FontRef, GlyphId, Tag};

use super::damaged;
use crate::formats::budget::Budget;
use crate::value::error::Error;

const WHAT: &str = "the kerning";
/// The work of one binary search in a table, or of reading one record.
const STEPS_PER_SEARCH: u64 = 30;

/// Gives the kerning, in font units, between one glyph and each of a list of glyphs.
pub(super) struct Pairs<'a> {
    /// Sorted.
    glyphs: &'a [GlyphId],
    /// Each is the subtables of one `GPOS` lookup. The first to have a pair decides for that
    /// lookup, and lookups add up.
    lookups: Vec<Vec<PairTable<'a>>>,
    /// These add up too.
    kern_tables: Vec<SubtableKind<'a>>,
}

struct PairTable<'a> {
    pairs: PairPos<'a>,
    first_glyphs: CoverageTable<'a>,
    /// The class of each of [`Pairs::glyphs`] as the second of a pair, if the table has classes.
    second_classes: Vec<u16>,
}

impl<'a> Pairs<'a> {
    pub(super) fn new(
        font: &FontRef<'a>,
        glyphs: &'a [GlyphId],
        budget: &mut Budget,
    ) -> Result<Self, Error> {
        let mut pairs = Self { glyphs, lookups: Vec::new(), kern_tables: Vec::new() };
        if let Some(gpos) = optional(font.gpos())? {
            pairs.read_gpos(&gpos, budget)?;
        }
        if pairs.lookups.is_empty()
            && let Some(kern) = optional(font.kern())?
        {
            pairs.read_kern(&kern, budget)?;
        }
        Ok(pairs)
    }

    /// The kerning of `first` with each glyph of the list, or `None` if the font has none for it.
    pub(super) fn row(
        &self,
        first: GlyphId,
        budget: &mut Budget,
    ) -> Result<Option<Vec<i32>>, Error> {
        let (count, mut row) = (self.glyphs.len(), None);
        for lookup in &self.lookups {
            budget.work(lookup.len() as u64 * STEPS_PER_SEARCH, WHAT)?;
            let mut decided = Vec::new();
            for table in lookup {
                let Some(coverage_index) = table.first_glyphs.get(first) else { continue };
                budget.work(3 * count as u64, WHAT)?;
                decided.resize(count, false);
                let row = row.get_or_insert_with(|| vec![0; count]);
                self.visit_pairs(
                    table,
                    first,
                    coverage_index as usize,
                    budget,
                    |second, units| {
                        if !std::mem::replace(&mut decided[second], true) {
                            row[second] = units.saturating_add(row[second]);
                        }
                    },
                )?;
            }
        }
        for table in &self.kern_tables {
            self.visit_kern_pairs(table, first, budget, |second, units| {
                let row = row.get_or_insert_with(|| vec![0; count]);
                row[second] = units.saturating_add(row[second]);
            })?;
        }
        Ok(row)
    }

    /// Takes the pair adjustments of the `kern` feature, whatever their script.
    fn read_gpos(&mut self, gpos: &Gpos<'a>, budget: &mut Budget) -> Result<(), Error> {
        let Some(features) = optional(gpos.feature_list())? else { return Ok(()) };
        let mut indices = BTreeSet::new();
        for record in features.feature_records() {
            if record.feature_tag() == Tag::new(b"kern") {
                let listed =
                    record.feature(features.offset_data()).map_err(explain)?.lookup_list_indices();
                budget.work(listed.len() as u64 * STEPS_PER_SEARCH, WHAT)?;
                indices.extend(listed.iter().map(|index| index.get()));
            }
        }
        for index in indices {
            let lookup = gpos.lookup_list().and_then(|list| list.lookups().get(index.into()));
            let PositionSubtables::Pair(subtables) =
                lookup.and_then(|lookup| lookup.subtables()).map_err(explain)?
            else {
                continue;
            };
            let tables =
                subtables.iter().map(|pairs| self.pair_table(pairs.map_err(explain)?, budget));
            let tables = tables.filter_map(Result::transpose).collect::<Result<_, _>>()?;
            self.lookups.push(tables);
        }
        Ok(())
    }

    fn pair_table(
        &self,
        pairs: PairPos<'a>,
        budget: &mut Budget,
    ) -> Result<Option<PairTable<'a>>, Error> {
        budget.reserve_scratch(2 * size_of::<PairTable<'_>>() as u64, WHAT)?;
        let (first_glyphs, second_classes) = match &pairs {
            PairPos::Format1(table) => (table.coverage(), Vec::new()),
            PairPos::Format2(table) => {
                budget.reserve_scratch(2 * self.glyphs.len() as u64, WHAT)?;
                budget.work(self.glyphs.len() as u64 * STEPS_PER_SEARCH, WHAT)?;
                let classes = table.class_def2().map_err(explain)?;
                (
                    table.coverage(),
                    self.glyphs.iter().map(|&glyph| classes.get(glyph) as u16).collect(),
                )
            }
            // The other formats are for fonts of more than 65,535 glyphs.
            _ => return Ok(None),
        };
        Ok(Some(PairTable { first_glyphs: first_glyphs.map_err(explain)?, pairs, second_classes }))
    }

    fn read_kern(&mut self, kern: &Kern<'a>, budget: &mut Budget) -> Result<(), Error> {
        for subtable in kern.subtables() {
            budget.reserve_scratch(2 * size_of::<SubtableKind<'_>>() as u64, WHAT)?;
            let subtable = subtable.map_err(explain)?;
            if subtable.is_horizontal() && !subtable.is_cross_stream() && !subtable.is_variable() {
                self.kern_tables.push(subtable.kind().map_err(explain)?);
            }
        }
        Ok(())
    }

    /// Calls `visit` with the place in the list and the kerning of each glyph that may follow `first`.
    fn visit_pairs(
        &self,
        table: &PairTable<'a>,
        first: GlyphId,
        coverage_index: usize,
        budget: &mut Budget,
        mut visit: impl FnMut(usize, i32),
    ) -> Result<(), Error> {
        match &table.pairs {
            PairPos::Format1(pairs) => {
                let set = pairs.pair_sets().get(coverage_index).map_err(explain)?;
                budget.work(u64::from(set.pair_value_count()) * 2 * STEPS_PER_SEARCH, WHAT)?;
                for record in set.pair_value_records().iter() {
                    let record = record.map_err(explain)?;
                    if let Ok(second) = self.glyphs.binary_search(&record.second_glyph().into()) {
                        visit(second, distance(record.value_record1(), record.value_record2()));
                    }
                }
            }
            PairPos::Format2(pairs) => {
                budget.work(u64::from(pairs.class2_count()) * STEPS_PER_SEARCH, WHAT)?;
                let first_class = pairs.class_def1().map_err(explain)?.get(first) as u16;
                let records = pairs.class_value_records();
                let by_class: Vec<_> = (0..pairs.class2_count())
                    .map_while(|class| records.get(first_class, class))
                    .map(|[first, second]| distance(&first, &second))
                    .collect();
                for (second, &class) in table.second_classes.iter().enumerate() {
                    if let Some(&units) = by_class.get(usize::from(class)) {
                        visit(second, units);
                    }
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// As [`visit_pairs`](Self::visit_pairs), for a subtable of the `kern` table.
    fn visit_kern_pairs(
        &self,
        table: &SubtableKind<'a>,
        first: GlyphId,
        budget: &mut Budget,
        mut visit: impl FnMut(usize, i32),
    ) -> Result<(), Error> {
        budget.work(2 * STEPS_PER_SEARCH, WHAT)?;
        let kerning: &dyn Fn(GlyphId) -> Option<i32> = match table {
            SubtableKind::Format0(table) => {
                let pairs = table.pairs();
                let start = pairs.partition_point(|pair| GlyphId::from(pair.left()) < first);
                for pair in
                    pairs[start..].iter().take_while(|pair| GlyphId::from(pair.left()) == first)
                {
                    budget.work(STEPS_PER_SEARCH, WHAT)?;
                    if let Ok(second) = self.glyphs.binary_search(&pair.right().into()) {
                        visit(second, pair.value().into());
                    }
                }
                return Ok(());
            }
            // A state machine, which depends on more than the pair.
            SubtableKind::Format1(_) => return Ok(()),
            SubtableKind::Format2(table) => &|second| table.kerning(first, second),
            SubtableKind::Format3(table) => &|second| table.kerning(first, second),
        };
        budget.work(self.glyphs.len() as u64 * STEPS_PER_SEARCH, WHAT)?;
        for (second, &glyph) in self.glyphs.iter().enumerate() {
            if let Some(units) = kerning(glyph) {
                visit(second, units);
            }
        }
        Ok(())
    }
}

/// How much further apart a pair's adjustments set its two glyphs.
fn distance(first: &ValueRecord<'_>, second: &ValueRecord<'_>) -> i32 {
    let units = |value: Option<i16>| i32::from(value.unwrap_or(0));
    units(first.x_advance()) - units(first.x_placement()) + units(second.x_placement())
}

/// A table that the font may leave out.
fn optional<T>(table: Result<T, ReadError>) -> Result<Option<T>, Error> {
    match table {
        Ok(table) => Ok(Some(table)),
        Err(ReadError::TableIsMissing(_) | ReadError::NullOffset) => Ok(None),
        Err(cause) => Err(explain(cause)),
    }
}

fn explain(cause: ReadError) -> Error {
    damaged(format!("the font's kerning is damaged: {cause}"))
}
