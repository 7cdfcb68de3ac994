//! Charges for what xmrs will build from a module. It expands every pattern, and unrolls the whole
//! song, so a few bytes can ask for gigabytes. The sizes here were measured, and rounded up.

use std::collections::{BTreeMap, BTreeSet};

use super::outline::{self, Pattern};
use crate::budget::Budget;
use crate::decode::file_type::ModuleType;
use crate::error::Error;

const STORED_CELL_BYTES: u64 = 160;
const PLAYED_CELL_BYTES: u64 = 96;
const PLAYED_ROW_BYTES: u64 = 256;
const INSTRUMENT_BYTES: u64 = 32 << 10;
/// Samples are copied twice on their way in.
const SAMPLE_COPIES: u64 = 3;
/// xmrs searches the played rows for each clip. This many rows are searched for one unit.
const ROWS_SEARCHED_PER_UNIT: u64 = 8;
/// While it plays, each channel searches the stored clips' effects on every tick. This many ticks,
/// about two seconds, are charged, so that a module that loads can keep up with the mixer.
const TICKS_CHARGED: u64 = 100;
/// Unpacking a byte of a pattern, here and in xmrs.
const PACKED_BYTE_STEPS: u64 = 4;

pub(super) fn charge(kind: ModuleType, bytes: &[u8], budget: &mut Budget) -> Result<(), Error> {
    let outline = outline::read(kind, bytes)
        .ok_or_else(|| Error::format("the tracker module is damaged: it is cut short"))?;
    budget.charge(outline.instruments * INSTRUMENT_BYTES, "its instruments")?;
    budget.charge(outline.sample_bytes * SAMPLE_COPIES, "its samples")?;

    let channels = outline.channels as u64;
    let mut rows_and_clips = Vec::new();
    for packed in &outline.patterns {
        budget.charge(packed.len() as u64 * PACKED_BYTE_STEPS, "its patterns")?;
        let pattern = outline.unpack(packed);
        budget.charge(pattern.rows * channels * STORED_CELL_BYTES, "its patterns")?;
        budget.charge(pattern.clips * channels * TICKS_CHARGED, "its changes of instrument")?;
        rows_and_clips.push((most_rows_played(&pattern), pattern.clips));
    }
    let (mut played_rows, mut played_clips) = (0, 0);
    for &order in outline.orders {
        let missing = (outline.missing_rows, 0);
        let (rows, clips) = rows_and_clips.get(usize::from(order)).copied().unwrap_or(missing);
        let cost = rows.saturating_mul(PLAYED_ROW_BYTES + channels * PLAYED_CELL_BYTES);
        budget.charge(cost, "its rows, with their loops unrolled,")?;
        played_rows += rows;
        played_clips += clips;
    }
    let search = played_rows / ROWS_SEARCHED_PER_UNIT + outline.orders.len() as u64;
    budget.charge(played_clips.saturating_mul(search), "its changes of instrument")
}

/// Each channel counts its own loops, so loops in different channels can nest and multiply.
fn most_rows_played(pattern: &Pattern) -> u64 {
    let mut loops_by_channel = BTreeMap::<usize, Vec<(u64, u8)>>::new();
    for command in &pattern.loops {
        loops_by_channel.entry(command.channel).or_default().push((command.row, command.repeats));
    }
    // Channels with the same loops keep in step.
    let distinct: BTreeSet<_> = loops_by_channel.into_values().collect();
    let mut rows = pattern.rows + pattern.delay_rows;
    for loops in distinct {
        let repeats = loops.iter().map(|&(_, repeats)| repeats).max().unwrap_or(0);
        rows = rows.saturating_mul(1 + u64::from(repeats));
    }
    rows
}
