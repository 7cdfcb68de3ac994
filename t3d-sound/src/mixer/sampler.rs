use std::ops::Range;

use super::kernel::{self, FRACTION_BITS, ONE};
use super::span::Span;
use crate::options::PlayOptions;
use crate::sound::Sound;

/// A moving position in a [`Sound`].
pub(crate) struct Sampler {
    sound: Sound,
    position: u64,
    /// The frames that repeat. Never empty.
    repeat: Option<Range<usize>>,
    /// Whether the loop has repeated. From then on, its last frame precedes its first.
    has_wrapped: bool,
}

impl Sampler {
    pub(crate) fn new(sound: &Sound, options: &PlayOptions) -> Self {
        let frames = sound.frame_count();
        let chosen = options
            .loop_points
            .map(|(first, last)| first..last.saturating_add(1).min(frames))
            .filter(|range| range.len() >= 2);
        let repeat = (options.looping && frames > 0).then(|| chosen.unwrap_or(0..frames));
        Self { sound: sound.clone(), position: 0, repeat, has_wrapped: false }
    }

    pub(super) fn has_ended(&self) -> bool {
        kernel::whole(self.position) >= self.sound.frame_count()
    }

    pub(super) fn mix(&mut self, mut span: Span<'_>) {
        while !span.is_full() && !self.has_ended() {
            let index = kernel::whole(self.position);
            let contiguous = self.contiguous_frames();
            if index > contiguous.start && index + 2 < contiguous.end {
                let distance = span.fill(self.sound.planes(), self.position - ONE, contiguous.end);
                self.advance(distance);
            } else {
                let distance = span.push(self.frame_at_edge(index));
                self.advance(distance);
            }
        }
    }

    /// Moves on by `frames` of the sound, unheard.
    pub(super) fn skip(&mut self, frames: f64) {
        self.advance(((frames * ONE as f64) as u64).min(u64::MAX / 2));
    }

    /// The frames whose neighbors in memory are also their neighbors in time.
    fn contiguous_frames(&self) -> Range<usize> {
        match &self.repeat {
            Some(repeat) if self.has_wrapped => repeat.clone(),
            Some(repeat) => 0..repeat.end,
            None => 0..self.sound.frame_count(),
        }
    }

    /// Interpolates across the loop's seam, or into the silence around the sound.
    fn frame_at_edge(&self, index: usize) -> [f32; 2] {
        let before = match &self.repeat {
            Some(repeat) if self.has_wrapped && index == repeat.start => Some(repeat.end - 1),
            _ => index.checked_sub(1),
        };
        let after = |frames: usize| match &self.repeat {
            Some(repeat) if index + frames >= repeat.end => {
                Some(repeat.start + (index + frames - repeat.end) % repeat.len())
            }
            _ => Some(index + frames),
        };
        let taps = [before, Some(index), after(1), after(2)];
        let sample = |plane: &[f32]| {
            let taps = taps.map(|tap| tap.and_then(|tap| plane.get(tap).copied()).unwrap_or(0.0));
            kernel::interpolate(taps, self.position)
        };
        let planes = self.sound.planes();
        let left = sample(&planes[0]);
        [left, planes.get(1).map_or(left, |right| sample(right))]
    }

    fn advance(&mut self, distance: u64) {
        self.position += distance;
        let Some(repeat) = &self.repeat else { return };
        let [start, end] = [repeat.start, repeat.end].map(|frame| (frame as u64) << FRACTION_BITS);
        if self.position >= end {
            self.position = start + (self.position - end) % (end - start);
            self.has_wrapped = true;
        }
    }
}
