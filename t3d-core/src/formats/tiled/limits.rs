//! What one map may cost, with all its files.

use crate::formats::budget::Budget;
use crate::graphics::tilemap::TileLayer;
use crate::value::error::{Error, ErrorKind};

/// Levels of XML elements. JSON takes two levels for each.
pub(super) const MAX_DEPTH: usize = 32;
/// Over the map and all its tilesets and templates.
pub(super) const MAX_TEXT_BYTES: usize = 128 << 20;
/// Over all layers.
pub(super) const MAX_CELLS: usize = TileLayer::MAX_CELLS;
/// Over all tilesets.
pub(super) const MAX_TILES: usize = 1 << 18;
/// An offset widens the band of cells that a draw must visit.
pub(super) const MAX_TILE_OFFSET: i32 = 4096;
/// What objects may copy from their templates, tiles and layers.
pub(super) const MAX_COPIED_BYTES: usize = 128 << 20;
/// An 8-bit map makes a table for each tint.
pub(super) const MAX_TINTS: usize = 1024;
/// Everything that is held at once.
pub(super) const MAX_MEMORY: usize = 1 << 30;

/// What the allocator adds to each string or list, roughly.
pub(super) const ALLOCATION_BYTES: usize = 32;
/// The work of filling a byte of new memory. At this rate, a file of 1 MB can fill about 170 MB.
pub(super) const STEPS_PER_BYTE: u64 = 5;

/// Charges for memory that is about to be filled, and for the work of filling it.
pub(super) fn charge(budget: &mut Budget, bytes: usize, what: &str) -> Result<(), Error> {
    budget.reserve(bytes as u64, what)?;
    budget.work(bytes as u64 * STEPS_PER_BYTE, what)
}

/// A count of something that has a limit of its own.
pub(super) struct Quota {
    left: usize,
    limit: usize,
    things: &'static str,
}

impl Quota {
    pub(super) fn new(limit: usize, things: &'static str) -> Self {
        Self { left: limit, limit, things }
    }

    pub(super) fn take(&mut self, count: u64) -> Result<(), Error> {
        if count > self.left as u64 {
            return Err(too_large(self.limit, self.things));
        }
        self.left -= count as usize;
        Ok(())
    }
}

pub(super) fn too_large(limit: usize, things: &str) -> Error {
    Error::new(ErrorKind::TooLarge, format!("the map is past the limit of {limit} {things}"))
}
