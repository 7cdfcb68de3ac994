//! How far the players have come. They may have edited it, so every number is checked.

use t3d_core::Storage;

use crate::LEVELS;

/// The level that Play starts.
pub(crate) fn level(storage: &Storage) -> usize {
    storage.parse("level").unwrap_or(0).min(LEVELS.len() - 1)
}

/// The last level that can be chosen.
pub(crate) fn reached(storage: &Storage) -> usize {
    storage.parse("reached").unwrap_or(0).clamp(level(storage), LEVELS.len() - 1)
}

/// The most embers that a level has been finished with.
pub(crate) fn embers(storage: &Storage, level: usize) -> u32 {
    storage.parse::<u8>(&format!("embers-{}", LEVELS[level])).map_or(0, u32::from)
}

pub(crate) fn finish_level(storage: &mut Storage, level: usize, found: u32) {
    storage
        .set(&format!("embers-{}", LEVELS[level]), embers(storage, level).max(found).to_string());
    storage.set("reached", reached(storage).max(level + 1).to_string());
    storage.set("level", ((level + 1) % LEVELS.len()).to_string());
}
