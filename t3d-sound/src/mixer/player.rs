use fearless_simd::Level;

use super::controls::{Changes, Controls, RAMP};
use super::kernel::{Gain, ONE};
use super::span::Span;
use super::{Source, VoiceId};

/// While controls move, they are read once in this many frames and the gain slides in between.
/// Each voice counts its own frames, so the size of the caller's blocks makes no difference.
const CONTROL_PERIOD: usize = 64;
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
        self.source.has_ended() || self.period_left == 0 && self.controls.has_faded_out()
    }

    pub(super) fn mix(&mut self, level: Level, rate: f64, [left, right]: [&mut [f32]; 2]) {
        let mut done = 0;
        while done < left.len() && !self.has_ended() {
            if self.period_left == 0 && !self.is_steady {
                if self.controls.is_paused() {
                    return;
                }
                self.read_controls(rate);
            }
            let end = match self.period_left {
                0 => left.len(),
                frames => left.len().min(done + frames),
            };
            let sides = [&mut left[done..end], &mut right[done..end]];
            self.source.mix(Span { level, sides, gains: self.gains, step: self.step });
            if self.period_left > 0 {
                self.period_left -= end - done;
                self.gains.iter_mut().for_each(|gain| gain.elapsed += end - done);
            }
            self.has_begun = true;
            done = end;
        }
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
        self.step = ((self.controls.hz() / rate * ONE as f64 + 0.5) as u64).clamp(1, MAX_STEP);
    }
}
