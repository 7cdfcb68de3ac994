//! What one load may cost, in memory and in work.
//!
//! A few bytes of a file can stand for any amount of either: by compression, by a count, or by
//! naming one large part many times. So a loader charges its [`Budget`] before it allocates or
//! loops, wherever the cost is not bounded by the bytes that it has just read.

use crate::value::error::{Error, ErrorKind};

/// The work that any load may do: about half a second.
const BASE_STEPS: u64 = 600_000_000;
/// The work that each byte of input adds, so that a large file has time to load.
const STEPS_PER_BYTE: u64 = 256;
/// How much more memory working copies may take than is reserved for the result.
const SPARE_SCRATCH_BYTES: u64 = 128 << 20;

/// The memory and work that a load has left. A step of work is about a nanosecond of an optimized
/// build, such as inflating one byte. Steps are counted and not timed, so a file loads on every
/// machine or on none.
pub(crate) struct Budget {
    max_bytes: u64,
    bytes_held: u64,
    scratch_held: u64,
    steps_left: u64,
}

impl Budget {
    /// A budget for a load that may hold `max_bytes` at once.
    pub(crate) fn new(max_bytes: usize) -> Self {
        Self { max_bytes: max_bytes as u64, bytes_held: 0, scratch_held: 0, steps_left: BASE_STEPS }
    }

    /// Allows the work for a file of `length` bytes. Call it once for each file that is read.
    pub(crate) fn add_input(&mut self, length: usize) {
        self.add_work((length as u64).saturating_mul(STEPS_PER_BYTE));
    }

    /// Allows more work, for a cost that a stated limit or the caller's own options bound.
    pub(crate) fn add_work(&mut self, steps: u64) {
        self.steps_left = self.steps_left.saturating_add(steps);
    }

    /// Call before allocating `bytes`. `what` starts the error's sentence, as in "the layers".
    pub(crate) fn reserve(&mut self, bytes: u64, what: &str) -> Result<(), Error> {
        if bytes > self.max_bytes - self.bytes_held {
            let limit = self.max_bytes >> 20;
            let message = format!("{what} would pass the limit of {limit} MiB of memory");
            return Err(Error::new(ErrorKind::TooLarge, message));
        }
        self.bytes_held += bytes;
        Ok(())
    }

    /// Gives back reserved memory that has been freed.
    pub(crate) fn release(&mut self, bytes: u64) {
        self.bytes_held = self.bytes_held.saturating_sub(bytes);
    }

    /// Call before allocating a working copy, which is freed before the load ends. Working copies
    /// may take as much as is [reserved](Self::reserve), and 128 MiB more.
    pub(crate) fn reserve_scratch(&mut self, bytes: u64, what: &str) -> Result<(), Error> {
        let limit = self.bytes_held + SPARE_SCRATCH_BYTES;
        if bytes > limit.saturating_sub(self.scratch_held) {
            let limit = limit >> 20;
            let message = format!("{what} would pass the limit of {limit} MiB of working memory");
            return Err(Error::new(ErrorKind::TooLarge, message));
        }
        self.scratch_held += bytes;
        Ok(())
    }

    /// Gives back the memory of a working copy that has been freed.
    pub(crate) fn release_scratch(&mut self, bytes: u64) {
        self.scratch_held = self.scratch_held.saturating_sub(bytes);
    }

    /// Gives back the memory of every working copy, once a reader has returned.
    pub(crate) fn release_all_scratch(&mut self) {
        self.scratch_held = 0;
    }

    /// Call before doing `steps` of work. `what` is as for [`reserve`](Self::reserve).
    pub(crate) fn work(&mut self, steps: u64, what: &str) -> Result<(), Error> {
        self.steps_left = self.steps_left.checked_sub(steps).ok_or_else(|| {
            let message = format!("{what} would pass the limit of work for a file of this size");
            Error::new(ErrorKind::TooLarge, message)
        })?;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn memory_is_limited_to_what_is_held_at_once() {
        let mut budget = Budget::new(2 << 20);
        budget.reserve(2 << 20, "the frames").unwrap();
        let error = budget.reserve(1, "the frames").unwrap_err();
        assert_eq!(error.to_string(), "the frames would pass the limit of 2 MiB of memory");
        budget.release(1 << 20);
        assert!(budget.reserve(u64::MAX, "the frames").is_err());
        budget.reserve(1 << 20, "the frames").unwrap();
    }

    #[test]
    fn working_copies_may_be_a_little_larger_than_the_result() {
        let mut budget = Budget::new(10);
        budget.reserve(10, "the frames").unwrap();
        budget.reserve_scratch(SPARE_SCRATCH_BYTES + 10, "the cels").unwrap();
        assert!(budget.reserve_scratch(1, "the cels").is_err());
        budget.release_scratch(1);
        budget.reserve_scratch(1, "the cels").unwrap();
    }

    #[test]
    fn a_longer_file_may_do_more_work() {
        let mut budget = Budget::new(0);
        budget.work(BASE_STEPS, "the cels").unwrap();
        assert_eq!(budget.work(1, "the cels").unwrap_err().kind(), ErrorKind::TooLarge);
        budget.add_input(10);
        budget.work(10 * STEPS_PER_BYTE, "the cels").unwrap();
        assert!(budget.work(1, "the cels").is_err());
    }
}
