//! The mixer's side of streamed music. Another thread decodes it, and sends it here in blocks.

use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use rtrb::{Consumer, Producer, RingBuffer};

use super::blocks::BlockResampler;
use super::span::Span;
use crate::synth::{BLOCK, Block};

pub(crate) struct StreamBlock {
    /// Counts from the start of the music, and goes on counting through each pass of a loop.
    pub(crate) number: u64,
    pub(crate) samples: Block,
    pub(crate) is_last: bool,
}

/// The decoding side's end of a [`StreamPlayback`].
pub(crate) struct StreamSender {
    pub(crate) blocks: Producer<StreamBlock>,
    /// The block that the mixer has skipped to, while it had no device. It wants no earlier one.
    pub(crate) skipped_to: Arc<AtomicU64>,
}

pub(crate) struct StreamPlayback {
    resampler: BlockResampler,
    queue: Queue,
    skipped_to: Arc<AtomicU64>,
    /// Skipped frames that do not yet make a block.
    skipped_frames: f64,
    /// The number of blocks, unless the music loops.
    length: Option<u64>,
    has_ended: bool,
}

struct Queue {
    blocks: Consumer<StreamBlock>,
    next_number: u64,
    has_taken_last: bool,
}

impl StreamPlayback {
    /// The queue holds `capacity` blocks. `frames` is the length, unless the music loops.
    pub(crate) fn new(capacity: usize, frames: Option<u64>) -> (Self, StreamSender) {
        let (sender, blocks) = RingBuffer::new(capacity);
        let skipped_to = Arc::<AtomicU64>::default();
        let playback = Self {
            resampler: BlockResampler::new(),
            queue: Queue { blocks, next_number: 0, has_taken_last: false },
            skipped_to: skipped_to.clone(),
            skipped_frames: 0.0,
            length: frames.map(|frames| frames.div_ceil(BLOCK as u64)),
            has_ended: false,
        };
        (playback, StreamSender { blocks: sender, skipped_to })
    }

    pub(super) fn has_ended(&self) -> bool {
        self.has_ended
    }

    /// If the decoder has fallen behind, the music waits for it in silence.
    pub(super) fn mix(&mut self, span: Span<'_>) {
        self.resampler.mix(span, || {
            let block = self.queue.pop();
            self.has_ended = block.is_none() && self.queue.has_taken_last;
            block
        });
    }

    pub(super) fn skip(&mut self, frames: f64) {
        self.skipped_frames += frames;
        self.queue.next_number += (self.skipped_frames / BLOCK as f64) as u64;
        self.skipped_frames %= BLOCK as f64;
        self.skipped_to.store(self.queue.next_number, Relaxed);
        self.queue.drop_skipped();
        let is_past_end = self.length.is_some_and(|length| self.queue.next_number >= length);
        self.has_ended = is_past_end || self.queue.has_taken_last;
    }
}

impl Queue {
    fn pop(&mut self) -> Option<Block> {
        loop {
            let block = self.blocks.pop().ok()?;
            self.has_taken_last = block.is_last;
            if block.number >= self.next_number {
                self.next_number = block.number + 1;
                return Some(block.samples);
            }
        }
    }

    /// Makes room for the blocks that are wanted now.
    fn drop_skipped(&mut self) {
        while let Ok(block) = self.blocks.peek()
            && block.number < self.next_number
        {
            self.has_taken_last = block.is_last;
            self.blocks.pop().ok();
        }
    }
}
