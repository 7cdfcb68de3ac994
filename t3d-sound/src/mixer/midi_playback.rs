use super::kernel::{self, ONE};
use super::limiter::Limiter;
use super::span::Span;
use crate::music::Sequencer;
use crate::synth::{BLOCK, RATE};

/// Interpolation reaches this many samples back into the previous block.
const OVERLAP: usize = 3;
/// Music is limited by itself, below full scale, so that a loud passage does not duck the effects.
const CEILING: f32 = 0.9;

/// A MIDI piece, synthesized a block at a time as the mixer comes to need it.
pub(crate) struct MidiPlayback {
    sequencer: Sequencer,
    limiter: Limiter,
    planes: [[f32; OVERLAP + BLOCK]; 2],
    /// The position of the first interpolation tap in `planes`.
    position: u64,
    has_ended: bool,
}

impl MidiPlayback {
    pub(crate) fn new(sequencer: Sequencer) -> Self {
        Self {
            sequencer,
            limiter: Limiter::new(RATE, CEILING),
            planes: [[0.0; OVERLAP + BLOCK]; 2],
            position: (BLOCK + OVERLAP - 1) as u64 * ONE,
            has_ended: false,
        }
    }

    pub(super) fn has_ended(&self) -> bool {
        self.has_ended
    }

    pub(super) fn mix(&mut self, mut span: Span<'_>) {
        while span.len() > 0 && !self.has_ended {
            if kernel::whole(self.position) < BLOCK {
                self.position += span.fill(&self.planes, self.position, OVERLAP + BLOCK);
            } else if self.sequencer.has_ended() {
                self.has_ended = true;
            } else {
                self.refill();
            }
        }
    }

    pub(super) fn skip(&mut self, frames: f64) {
        self.sequencer.skip(frames.round() as u64);
        self.has_ended = self.sequencer.has_ended();
    }

    fn refill(&mut self) {
        let mut block = [[0.0; BLOCK]; 2];
        self.sequencer.render(&mut block);
        self.limiter.apply(block.each_mut().map(|side| &mut side[..]));
        for (plane, side) in self.planes.iter_mut().zip(&block) {
            plane.copy_within(BLOCK.., 0);
            plane[OVERLAP..].copy_from_slice(side);
        }
        self.position -= BLOCK as u64 * ONE;
    }
}
