//! What Ogg Vorbis, MP3, FLAC and tracker modules have in common: they decode piece by piece.

use std::ops::Range;
use std::panic::{AssertUnwindSafe, RefUnwindSafe, catch_unwind};
use std::sync::Arc;

use super::{Decoded, charge_frames};
use crate::budget::Budget;
use crate::error::Error;

/// A file whose headers have been read. Any number of decoders can share it.
pub(crate) trait Stream: Send + Sync + RefUnwindSafe {
    /// Never 0.
    fn rate(&self) -> u32;

    /// Never 0. The channels are in the order of a WAV file.
    fn channels(&self) -> usize;

    /// The length that the file states. A damaged file can end sooner, but never later.
    fn frames(&self) -> u64;

    /// The frames that the file's tags say to repeat. Never empty, and within [`Self::frames`].
    fn loop_points(&self) -> Option<Range<u64>> {
        None
    }

    /// The units of budget that a sample takes to decode, beyond the usual.
    fn extra_work(&self) -> u64 {
        0
    }

    /// A decoder at frame 0.
    fn decoder(self: Arc<Self>) -> Result<Box<dyn Decoder>, Error>;
}

/// Allocates, and can take milliseconds, so it never runs in the audio callback.
pub(crate) trait Decoder: Send {
    /// Appends the next packet, which may be empty, to each channel. Returns `false` at the end.
    fn read(&mut self, channels: &mut [Vec<f32>]) -> Result<bool, Error>;

    /// Moves to `frame` or to an earlier one, and returns which.
    fn seek(&mut self, frame: u64) -> Result<u64, Error>;

    /// Asks the decoder to repeat without end, and returns whether it will. If not, the caller
    /// repeats by seeking.
    fn start_looping(&mut self) -> bool {
        false
    }
}

pub(super) fn decode_all(stream: Arc<dyn Stream>, budget: &mut Budget) -> Result<Decoded, Error> {
    let (frames, count) = (stream.frames(), stream.channels());
    charge_frames(budget, frames, count)
        .and_then(|()| budget.charge(frames * count as u64 * stream.extra_work(), "its samples"))
        .map_err(|error| error.with_advice("load it as `Music`, which streams"))?;
    let mut channels: Vec<_> = (0..count).map(|_| Vec::with_capacity(frames as usize)).collect();
    let mut decoder = stream.clone().decoder()?;
    while decoder.read(&mut channels)? {}
    let loop_points =
        stream.loop_points().map(|range| range.start as usize..=range.end as usize - 1);
    Ok(Decoded { loop_points, ..Decoded::new(stream.rate(), channels) })
}

/// Turns a panic in another crate's decoder into an error.
pub(crate) fn catching_panics<T>(work: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
    catch_unwind(AssertUnwindSafe(work))
        .unwrap_or_else(|_| Err(Error::format("the file is damaged, and its decoder failed")))
}
