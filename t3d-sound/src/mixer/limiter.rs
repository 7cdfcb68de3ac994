const HOLD_SECONDS: f32 = 0.05;
const RELEASE_SECONDS: f32 = 0.15;

/// Turns a mix down while it would pass a ceiling, and otherwise leaves it untouched.
pub(super) struct Limiter {
    ceiling: f32,
    /// What the mix is divided by: the recent peak over the ceiling, and at least 1.
    excess: f32,
    /// Holding the gain for longer than a bass note's period keeps the waveform's shape.
    hold_left: u32,
    hold_frames: u32,
    release: f32,
}

impl Limiter {
    pub(super) fn new(rate: u32, ceiling: f32) -> Self {
        Self {
            ceiling,
            excess: 1.0,
            hold_left: 0,
            hold_frames: (HOLD_SECONDS * rate as f32) as u32,
            release: libm::expf(-1.0 / (RELEASE_SECONDS * rate as f32)),
        }
    }

    pub(super) fn apply(&mut self, [left, right]: [&mut [f32]; 2]) {
        let is_loud = |side: &[f32]| {
            side.iter().fold(false, |loud, sample| loud | (sample.abs() > self.ceiling))
        };
        if self.excess == 1.0 && !is_loud(left) && !is_loud(right) {
            return;
        }
        for (left, right) in left.iter_mut().zip(right) {
            let peak = left.abs().max(right.abs()) / self.ceiling;
            if peak > 1.0 && peak > self.excess * 0.98 {
                self.hold_left = self.hold_frames;
            } else if self.hold_left > 0 {
                self.hold_left -= 1;
            } else {
                self.excess *= self.release;
            }
            self.excess = self.excess.max(peak.max(1.0));
            *left /= self.excess;
            *right /= self.excess;
        }
    }
}
