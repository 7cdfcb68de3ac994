const HOLD_SECONDS: f32 = 0.05;
const RELEASE_SECONDS: f32 = 0.15;

/// Turns a mix down while it would pass full scale, and otherwise leaves it untouched.
pub(super) struct Limiter {
    /// The recent peak, or 1 when there is nothing to limit.
    envelope: f32,
    /// Holding the gain for longer than a bass note's period keeps the waveform's shape.
    hold_left: u32,
    hold_frames: u32,
    release: f32,
}

impl Limiter {
    pub(super) fn new(rate: u32) -> Self {
        Self {
            envelope: 1.0,
            hold_left: 0,
            hold_frames: (HOLD_SECONDS * rate as f32) as u32,
            release: libm::expf(-1.0 / (RELEASE_SECONDS * rate as f32)),
        }
    }

    pub(super) fn apply(&mut self, frames: &mut [[f32; 2]]) {
        let is_loud = |frames: &[[f32; 2]]| {
            frames
                .as_flattened()
                .iter()
                .fold(false, |loud, sample| loud | (sample.abs() > 1.0))
        };
        if self.envelope == 1.0 && !is_loud(frames) {
            return;
        }
        for frame in frames {
            let peak = frame[0].abs().max(frame[1].abs());
            if peak > 1.0 && peak > self.envelope * 0.98 {
                self.hold_left = self.hold_frames;
            } else if self.hold_left > 0 {
                self.hold_left -= 1;
            } else {
                self.envelope *= self.release;
            }
            self.envelope = self.envelope.max(peak.max(1.0));
            *frame = frame.map(|sample| sample / self.envelope);
        }
    }
}
