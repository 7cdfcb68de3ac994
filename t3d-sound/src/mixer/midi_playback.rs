use super::blocks::BlockResampler;
use super::limiter::Limiter;
use super::span::Span;
use crate::music::Sequencer;
use crate::synth::{BLOCK, RATE};

/// Music is limited by itself, below full scale, so that a loud passage does not duck the effects.
const CEILING: f32 = 0.9;

/// A MIDI piece, synthesized a block at a time as the mixer comes to need it.
pub(crate) struct MidiPlayback {
    sequencer: Sequencer,
    limiter: Limiter,
    resampler: BlockResampler,
    has_ended: bool,
}

impl MidiPlayback {
    pub(crate) fn new(sequencer: Sequencer) -> Self {
        let (limiter, resampler) = (Limiter::new(RATE, CEILING), BlockResampler::new());
        Self { sequencer, limiter, resampler, has_ended: false }
    }

    pub(super) fn has_ended(&self) -> bool {
        self.has_ended
    }

    pub(super) fn mix(&mut self, span: Span<'_>) {
        self.resampler.mix(span, || {
            if self.sequencer.has_ended() {
                self.has_ended = true;
                return None;
            }
            let mut block = [[0.0; BLOCK]; 2];
            self.sequencer.render(&mut block);
            self.limiter.apply(block.each_mut().map(|side| &mut side[..]));
            Some(block)
        });
    }

    pub(super) fn skip(&mut self, frames: f64) {
        self.sequencer.skip(frames.round() as u64);
        self.has_ended = self.sequencer.has_ended();
    }
}
