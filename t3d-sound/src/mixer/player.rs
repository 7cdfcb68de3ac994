use fearless_simd::Level;

use super::controls::{Changes, Controls, RAMP};
use super::kernel::{Gain, ONE, Run, Sides};
use super::span::Span;
use super::{BLOCK, Source, VoiceId};

/// While controls move, they are read once in this many frames and the gain slides in between.
/// Each voice counts its own frames, so the size of the caller's blocks makes no difference.
const CONTROL_PERIOD: usize = 64;
/// A block can start and end within a period.
const MAX_RUNS: usize = BLOCK / CONTROL_PERIOD + 2;
/// Keeps positions from overflowing whatever rate a file claims.
const MAX_STEP: u64 = ONE << 20;

/// The mixer's side of a voice.
pub(super) struct Player {
    pub(super) id: VoiceId,
    pub(super) source: Source,
    controls: Controls,
    has_begun: bool,
    /// Whether `gains` and `step` hold until the next change.
    is_steady: bool,
    period_left: usize,
    gains: [Gain; 2],
    step: u64,
}

impl Player {
    pub(super) fn new(id: VoiceId, source: Source) -> Self {
        Self {
            id,
            source,
            controls: Controls::new(),
            has_begun: false,
            is_steady: false,
            period_left: 0,
            gains: [Gain::default(); 2],
            step: ONE,
        }
    }

    pub(super) fn apply(&mut self, changes: &Changes) {
        self.controls.apply(changes, self.has_begun);
        self.reread_controls();
    }

    pub(super) fn stop(&mut self) {
        self.apply(&Changes { fade_out: Some(RAMP), ..Changes::default() });
    }

    pub(super) fn reread_controls(&mut self) {
        self.is_steady = false;
    }

    pub(super) fn has_ended(&self) -> bool {
        self.source.has_ended() || self.has_faded_out()
    }

    fn has_faded_out(&self) -> bool {
        self.period_left == 0 && self.controls.has_faded_out()
    }

    /// Adds at most a [`BLOCK`] to `sides`. The controls are read for all of it first, so that the
    /// kernel is entered once.
    pub(super) fn mix(&mut self, level: Level, rate: f64, sides: Sides<'_>) {
        if self.source.has_ended() {
            return;
        }
        let (mut runs, mut count) = ([Run::default(); MAX_RUNS], 0);
        let mut frames_left = sides[0].len();
        while frames_left > 0 && !self.has_faded_out() {
            if self.period_left == 0 && !self.is_steady {
                if self.controls.is_paused() {
                    break;
                }
                if self.controls.is_only_gliding() && frames_left >= CONTROL_PERIOD {
                    let periods =
                        self.glide(rate, &mut runs[count..][..frames_left / CONTROL_PERIOD]);
                    count += periods;
                    frames_left -= periods * CONTROL_PERIOD;
                    continue;
                }
                self.read_controls(rate);
            }
            let frames = match self.period_left {
                0 => frames_left,
                period_left => period_left.min(frames_left),
            };
            runs[count] = Run { frames, step: self.step, gains: self.gains };
            count += 1;
            if self.period_left > 0 {
                self.period_left -= frames;
                self.gains.iter_mut().for_each(|gain| gain.elapsed += frames);
            }
            frames_left -= frames;
        }
        self.has_begun |= count > 0;
        self.source.mix(Span { level, sides, runs: &mut runs[..count] });
    }

    /// Lets time pass unheard.
    pub(super) fn skip(&mut self, mut seconds: f64) {
        if self.controls.is_pausing() {
            seconds = if self.controls.is_paused() { 0.0 } else { RAMP.as_secs_f64() };
        }
        self.controls.advance(seconds);
        self.source.skip(self.controls.hz() * seconds);
        self.has_begun = true;
        self.period_left = 0;
        self.reread_controls();
    }

    fn read_controls(&mut self, rate: f64) {
        let from = self.controls.gains();
        self.is_steady = !self.controls.is_moving();
        if !self.is_steady {
            self.controls.advance(CONTROL_PERIOD as f64 / rate);
            self.period_left = CONTROL_PERIOD;
        }
        let to = self.controls.gains();
        self.gains = [0, 1].map(|side| Gain {
            start: from[side],
            slope: (to[side] - from[side]) / CONTROL_PERIOD as f32,
            elapsed: 0,
        });
        self.step = step(self.controls.hz(), rate);
    }

    /// Fills `runs` with whole periods for as long as the pitch moves, and returns how many that
    /// was. It is a quicker form of [`Self::read_controls`], for when nothing else moves.
    fn glide(&mut self, rate: f64, runs: &mut [Run]) -> usize {
        let gains = self.controls.gains().map(|start| Gain { start, slope: 0.0, elapsed: 0 });
        let mut count = 0;
        self.controls.glide(CONTROL_PERIOD as f64 / rate, runs.len(), |hz| {
            runs[count] = Run { frames: CONTROL_PERIOD, step: step(hz, rate), gains };
            count += 1;
        });
        count
    }
}

/// The distance through a source of `hz` frames a second that one frame of the mix covers.
fn step(hz: f64, rate: f64) -> u64 {
    // A signed conversion is one instruction.
    ((hz / rate * ONE as f64 + 0.5) as i64).clamp(1, MAX_STEP as i64) as u64
}
