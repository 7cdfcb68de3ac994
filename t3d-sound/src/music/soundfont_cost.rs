//! Measures a SoundFont, since rustysynth spends whatever its numbers ask for.

use std::ops::Range;

use rustysynth::SoundFont;

use crate::budget::Budget;
use crate::error::{Error, ErrorKind};

/// The memory of one of rustysynth's regions, with its zone, roughly.
const REGION_BYTES: u64 = 256;
const GENERATOR_BYTES: u64 = 8;
/// The steps taken to start a voice, where looking at one region is one step.
const VOICE_STEPS: u64 = 128;
/// The most that one note may take. That is 256 voices at once, of which only 64 can sound.
const MAX_NOTE_STEPS: u64 = 1 << 15;
/// MIDI has this many keys, and as many velocities.
const KEYS: usize = 128;

/// Checks that the chunks are as long as they say, and charges for building the zones.
pub(super) fn charge_loading(file: &[u8], budget: &mut Budget) -> Result<(), Error> {
    let chunks = chunks(&file[12..]).ok_or_else(|| Error::format("the SoundFont is cut short"))?;
    // As in rustysynth, the last chunk of a name counts. It reports a missing one itself.
    let find = |wanted| {
        let chunk = chunks.iter().rfind(|(name, _)| *name == wanted);
        chunk.map_or(&[][..], |(_, body)| body)
    };
    // rustysynth reads four bytes of these whatever their size, and would take the rest for chunks.
    if chunks.iter().any(|(name, body)| matches!(*name, b"ifil" | b"iver") && body.len() != 4) {
        return Err(Error::format("the SoundFont is damaged: its version is not four bytes"));
    }
    budget.charge(2 * file.len() as u64, "its samples")?;
    let presets = ranges(find(b"phdr"), 38, 24);
    charge_zones(&presets, &ranges(find(b"pbag"), 4, 0), find(b"pgen").len() / 4, budget)?;
    let instruments = ranges(find(b"inst"), 22, 20);
    charge_zones(&instruments, &ranges(find(b"ibag"), 4, 0), find(b"igen").len() / 4, budget)
}

/// The name and body of each chunk in the three lists.
fn chunks(mut bytes: &[u8]) -> Option<Vec<(&[u8; 4], &[u8])>> {
    fn take_chunk<'a>(bytes: &mut &'a [u8]) -> Option<(&'a [u8; 4], &'a [u8])> {
        let (name, rest) = bytes.split_first_chunk()?;
        let (size, rest) = rest.split_first_chunk()?;
        let (body, rest) = rest.split_at_checked(u32::from_le_bytes(*size) as usize)?;
        *bytes = rest;
        Some((name, body))
    }
    let mut chunks = Vec::new();
    for _ in 0..3 {
        let mut list = take_chunk(&mut bytes)?.1.get(4..)?;
        while !list.is_empty() {
            chunks.push(take_chunk(&mut list)?);
        }
    }
    Some(chunks)
}

/// Each record of a table owns the entries of another, from its own index to the next record's.
fn ranges(table: &[u8], record_bytes: usize, index_offset: usize) -> Vec<Range<usize>> {
    let indices = table.chunks_exact(record_bytes).map(|record| {
        usize::from(u16::from_le_bytes([record[index_offset], record[index_offset + 1]]))
    });
    indices.clone().zip(indices.skip(1)).map(|(start, end)| start..end).collect()
}

/// `owners` are presets or instruments, as ranges of `zones`. Zones are ranges of generators.
fn charge_zones(
    owners: &[Range<usize>],
    zones: &[Range<usize>],
    generator_count: usize,
    budget: &mut Budget,
) -> Result<(), Error> {
    let out_of_range = || Error::format("the SoundFont is damaged: a zone is out of range");
    for zone in zones.iter().filter(|zone| !zone.is_empty()) {
        // The last generator only ends the list.
        if zone.end >= generator_count {
            return Err(out_of_range());
        }
        budget.charge(GENERATOR_BYTES * zone.len() as u64, "its zones")?;
    }
    for owner in owners.iter().filter(|owner| !owner.is_empty()) {
        let zones = zones.get(owner.clone()).ok_or_else(out_of_range)?;
        // The first zone may be global, and is then applied to each of the others.
        budget.charge(zones.len() as u64 * (REGION_BYTES + zones[0].len() as u64), "its zones")?;
    }
    Ok(())
}

/// The most steps that any one note takes to start, which happens in the audio callback.
pub(super) fn note_steps(font: &SoundFont, budget: &mut Budget) -> Result<u64, Error> {
    let mut instrument_steps = Vec::new();
    for instrument in font.get_instruments() {
        let regions = instrument.get_regions().iter().map(|region| Region {
            keys: [region.get_key_range_start(), region.get_key_range_end()],
            velocities: [region.get_velocity_range_start(), region.get_velocity_range_end()],
            steps: VOICE_STEPS,
        });
        instrument_steps.push(most_steps(regions, budget)?);
    }
    let mut most = 1;
    for preset in font.get_presets() {
        let regions = preset.get_regions().iter().map(|region| Region {
            keys: [region.get_key_range_start(), region.get_key_range_end()],
            velocities: [region.get_velocity_range_start(), region.get_velocity_range_end()],
            steps: instrument_steps[region.get_instrument_id()],
        });
        most = most.max(most_steps(regions, budget)?);
        if most > MAX_NOTE_STEPS {
            let cause =
                format!("preset {:?} plays too many regions for one note", preset.get_name());
            return Err(Error::new(ErrorKind::TooLarge, cause));
        }
    }
    Ok(most)
}

/// The first and last key and velocity that a region answers to, and what answering takes.
struct Region {
    keys: [i32; 2],
    velocities: [i32; 2],
    steps: u64,
}

/// The steps to look at every region and play those that answer, for the worst key and velocity.
fn most_steps(
    regions: impl ExactSizeIterator<Item = Region>,
    budget: &mut Budget,
) -> Result<u64, Error> {
    let count = regions.len() as u64;
    if count <= 2 {
        return Ok(count + regions.map(|region| region.steps).sum::<u64>());
    }
    budget.charge((KEYS * KEYS) as u64, "its regions")?;
    // A summed-area table: each region marks its four corners, and running sums fill it in.
    let mut corners = vec![[0_i64; KEYS + 1]; KEYS + 1];
    let edges =
        |[first, last]: [i32; 2]| [first, last + 1].map(|at| at.clamp(0, KEYS as i32) as usize);
    for region in regions {
        let ([low, high], [soft, hard]) = (edges(region.keys), edges(region.velocities));
        if low < high && soft < hard {
            let steps = region.steps as i64;
            corners[low][soft] += steps;
            corners[low][hard] -= steps;
            corners[high][soft] -= steps;
            corners[high][hard] += steps;
        }
    }
    let (mut totals, mut most) = ([0; KEYS + 1], 0);
    for key in &corners {
        let mut sum = 0;
        for (total, corner) in totals.iter_mut().zip(key) {
            sum += corner;
            *total += sum;
            most = most.max(*total);
        }
    }
    Ok(count + most as u64)
}
