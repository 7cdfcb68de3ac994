//! The options of a GIF.

use std::ops::{Bound, RangeBounds};

/// Which ticks go into a GIF, and how large. The GIF loops, and plays at the game's speed.
///
/// 8-bit frames keep their exact colors; 16-bit ones are reduced to 256. The file stops
/// growing at 256 MiB, and the run then ends with an error that says how much of it the GIF holds.
///
/// ```
/// use t3d_core::{App, GifOptions};
///
/// // Five seconds, from the third on, at 20 frames a second.
/// let options = GifOptions::new().ticks(180..480).every(3);
/// let app = App::new("Racer", (640, 480)).gif("race.gif", options);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct GifOptions {
    pub(super) first: u64,
    pub(super) end: u64,
    pub(super) every: u32,
    pub(super) scale: i32,
}

impl GifOptions {
    /// The whole run at its own size, with as many frames as a GIF can play.
    pub fn new() -> Self {
        Self { first: 0, end: u64::MAX, every: 1, scale: 1 }
    }

    /// Takes frames only while the number of ticks that have ended is in `range`.
    pub fn ticks(mut self, range: impl RangeBounds<u64>) -> Self {
        self.first = match range.start_bound() {
            Bound::Included(&tick) => tick,
            Bound::Excluded(&tick) => tick.saturating_add(1),
            Bound::Unbounded => 0,
        };
        self.end = match range.end_bound() {
            Bound::Included(&tick) => tick.saturating_add(1),
            Bound::Excluded(&tick) => tick,
            Bound::Unbounded => u64::MAX,
        };
        self
    }

    /// Takes one frame every `ticks` ticks, raised if need be to stay within 50 frames a second.
    pub fn every(mut self, ticks: u32) -> Self {
        self.every = ticks;
        self
    }

    /// Enlarges the picture by a whole number, from 1 up, to at most 8192 pixels a side.
    pub fn scale(mut self, scale: i32) -> Self {
        self.scale = scale;
        self
    }
}

impl Default for GifOptions {
    fn default() -> Self {
        Self::new()
    }
}
