use fearless_simd::Level;

use super::kernel::{self, Gain};

/// The frames of the mix that a voice has yet to fill. They share one speed and one gain slope.
pub(super) struct Span<'a> {
    pub(super) level: Level,
    pub(super) sides: [&'a mut [f32]; 2],
    pub(super) gains: [Gain; 2],
    /// Fixed-point frames of the source for each frame of the mix. Never 0.
    pub(super) step: u64,
}

impl Span<'_> {
    pub(super) fn len(&self) -> usize {
        self.sides[0].len()
    }

    /// Fills as many frames as it can with taps that lie below index `end` of one or two planes.
    /// `position` is that of the first tap. Returns the distance covered.
    pub(super) fn fill(&mut self, planes: &[impl AsRef<[f32]>], position: u64, end: usize) -> u64 {
        let limit = (end.saturating_sub(3) as u64) << kernel::FRACTION_BITS;
        let room = limit.saturating_sub(position);
        let frames = if self.len() as u64 * self.step <= room {
            self.len()
        } else {
            room.div_ceil(self.step) as usize
        };
        let (level, step) = (self.level, self.step);
        let [left, right] = self.take(frames);
        match planes {
            _ if frames == 0 || left.1.is_silent() && right.1.is_silent() => {}
            [mono] => kernel::mix(level, mono.as_ref(), position, step, [left, right]),
            _ => {
                kernel::mix(level, planes[0].as_ref(), position, step, [left]);
                kernel::mix(level, planes[1].as_ref(), position, step, [right]);
            }
        }
        frames as u64 * step
    }

    /// Fills one frame.
    pub(super) fn push(&mut self, frame: [f32; 2]) {
        for ((side, gain), sample) in self.take(1).into_iter().zip(frame) {
            side[0] += sample * gain.at(0);
        }
    }

    fn take(&mut self, frames: usize) -> [kernel::Output<'_>; 2] {
        [0, 1].map(|side| {
            let (head, rest) = std::mem::take(&mut self.sides[side]).split_at_mut(frames);
            let gain = self.gains[side];
            self.sides[side] = rest;
            self.gains[side].elapsed += frames;
            (head, gain)
        })
    }
}
