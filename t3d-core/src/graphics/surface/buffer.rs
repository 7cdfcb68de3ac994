//! Pixel memory laid out for the kernels.

use crate::graphics::kernel::SLACK;

/// Pixels that start on a cache line, with at least [`SLACK`] spare ones before and after.
///
/// The slack lets a kernel load and store whole vectors at any pixel, with no scalar tail.
pub(super) struct Buffer<P> {
    padded: Vec<P>,
    start: usize,
    len: usize,
}

const CACHE_LINE: usize = 64;

impl<P: Copy + Default> Buffer<P> {
    pub(super) fn new(len: usize, color: P) -> Self {
        let line = CACHE_LINE / size_of::<P>();
        let padded = vec![color; len + 2 * SLACK + line];
        let start = SLACK + padded[SLACK..].as_ptr().align_offset(CACHE_LINE).min(line);
        Self { padded, start, len }
    }

    #[inline]
    pub(super) fn pixels(&self) -> &[P] {
        &self.padded[self.start..][..self.len]
    }

    #[inline]
    pub(super) fn pixels_mut(&mut self) -> &mut [P] {
        &mut self.padded[self.start..][..self.len]
    }

    /// All the memory, and the index of the first pixel in it.
    #[inline]
    pub(super) fn padded(&self) -> (&[P], usize) {
        (&self.padded, self.start)
    }

    /// The memory from pixel `index` on, slack included.
    #[inline]
    pub(super) fn tail_mut(&mut self, index: usize) -> &mut [P] {
        &mut self.padded[self.start + index..]
    }
}

/// Not derived, since a copy has its own alignment.
impl<P: Copy + Default> Clone for Buffer<P> {
    fn clone(&self) -> Self {
        let mut copy = Self::new(self.len, P::default());
        copy.pixels_mut().copy_from_slice(self.pixels());
        copy
    }
}
