use fearless_simd::Level;

use super::kernel::{self, Run, Sides};

/// The frames of the mix that a voice has yet to fill, and the speed and gains of each.
pub(super) struct Span<'a> {
    pub(super) level: Level,
    /// At least as long as the runs together.
    pub(super) sides: Sides<'a>,
    /// None is empty.
    pub(super) runs: &'a mut [Run],
}

impl Span<'_> {
    pub(super) fn is_full(&self) -> bool {
        self.runs.is_empty()
    }

    /// Fills frames whose taps lie below index `end` of one or two planes. `position` is that of
    /// the first tap, and at least its frame must fit. Returns the distance covered.
    pub(super) fn fill(&mut self, planes: &[impl AsRef<[f32]>], position: u64, end: usize) -> u64 {
        let limit = (end.saturating_sub(3) as u64) << kernel::FRACTION_BITS;
        let room = limit.saturating_sub(position);
        let (mut whole_runs, mut distance, mut frames) = (0, 0, 0);
        for run in &*self.runs {
            if distance + run.distance() > room {
                break;
            }
            whole_runs += 1;
            distance += run.distance();
            frames += run.frames;
        }
        let part;
        let runs = if whole_runs > 0 {
            &*self.runs.split_off_mut(..whole_runs).unwrap_or_default()
        } else {
            part = [self.take_from_first_run(room.div_ceil(self.runs[0].step) as usize)];
            (distance, frames) = (part[0].distance(), part[0].frames);
            &part
        };
        let (level, sides) = (self.level, self.take_sides(frames));
        match planes {
            [mono] => kernel::mix(level, [mono.as_ref()], position, runs, sides),
            _ => {
                kernel::mix(level, [planes[0].as_ref(), planes[1].as_ref()], position, runs, sides)
            }
        }
        distance
    }

    /// Fills one frame. Returns the distance covered.
    pub(super) fn push(&mut self, frame: [f32; 2]) -> u64 {
        let run = self.take_from_first_run(1);
        for ((side, gain), sample) in self.take_sides(1).into_iter().zip(run.gains).zip(frame) {
            side[0] += sample * gain.at(0);
        }
        run.step
    }

    fn take_from_first_run(&mut self, frames: usize) -> Run {
        let run = &mut self.runs[0];
        let taken = Run { frames, ..*run };
        *run = run.after(frames);
        if run.frames == 0 {
            self.runs.split_off_first_mut();
        }
        taken
    }

    fn take_sides(&mut self, frames: usize) -> Sides<'_> {
        self.sides.each_mut().map(|side| side.split_off_mut(..frames).unwrap_or_default())
    }
}
