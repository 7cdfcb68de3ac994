//! Which slot the next sound takes, kept up to date so that a play never searches for it.

use crate::mixer::MAX_VOICES;

/// What makes a voice worth keeping, with the weightiest field first.
#[derive(Clone, Copy)]
pub(crate) struct Priority {
    /// It has not been stopped.
    pub(crate) is_live: bool,
    pub(crate) is_music: bool,
    pub(crate) is_looping: bool,
    /// Higher for a newer voice.
    pub(crate) serial: u64,
}

/// A tournament tree. The second half holds a key for each slot, and each node before that holds
/// the lesser of its two children, so node 1 holds the least.
///
/// A key ends in its slot's index. A free slot's key is nothing but that, so free slots come first.
pub(crate) struct StealOrder(Box<[u64; 2 * MAX_VOICES]>);

impl StealOrder {
    /// Every slot is free.
    pub(crate) fn new() -> Self {
        let mut order = Self(Box::new([0; 2 * MAX_VOICES]));
        (0..MAX_VOICES).for_each(|slot| order.set(slot, None));
        order
    }

    /// The first free slot or, if there is none, that of the voice with the lowest priority.
    pub(crate) fn first(&self) -> usize {
        (self.0[1] % MAX_VOICES as u64) as usize
    }

    /// `None` frees the slot.
    pub(crate) fn set(&mut self, slot: usize, voice: Option<Priority>) {
        let mut key = slot as u64;
        if let Some(Priority { is_live, is_music, is_looping, serial }) = voice {
            key |= 1 << 63
                | u64::from(is_live) << 62
                | u64::from(is_music) << 61
                | u64::from(is_looping) << 60
                | (serial * MAX_VOICES as u64);
        }
        let mut node = MAX_VOICES + slot;
        self.0[node] = key;
        while node > 1 {
            key = key.min(self.0[node ^ 1]);
            node /= 2;
            self.0[node] = key;
        }
    }
}
