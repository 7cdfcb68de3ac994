//! Steadies the times of a display's frames.

use std::time::Duration;

use super::timing::time_of;

/// How far from a whole number of ticks a frame may be, in ticks, and count as that number.
const TOLERANCE: f64 = 0.15;

/// When frames come at about the tick rate, a little jitter would give one frame no tick and the
/// next one two. This clock counts such frames as exact, until it is a whole tick out.
pub(super) struct FrameClock {
    rate: u32,
    last_frame: Duration,
    reading: Duration,
}

impl FrameClock {
    pub(super) fn new(rate: u32) -> Self {
        Self { rate, last_frame: Duration::ZERO, reading: Duration::ZERO }
    }

    /// The time to run ticks up to, for a frame at `now`. It never goes back.
    pub(super) fn read(&mut self, now: Duration) -> Duration {
        let length = now.saturating_sub(std::mem::replace(&mut self.last_frame, now));
        let ticks = length.as_secs_f64() * f64::from(self.rate);
        let steady = self.reading + time_of(ticks.round() as u64, self.rate);
        let is_steady = ticks > 0.5
            && (ticks - ticks.round()).abs() < TOLERANCE
            && steady.abs_diff(now) < time_of(1, self.rate);
        self.reading = if is_steady { steady } else { now.max(self.reading) };
        self.reading
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::timing::Pacer;
    use crate::value::rng::Rng;

    /// The ticks in each frame of a minute at 60 ticks a second, with a millisecond of jitter.
    fn ticks_by_frame(display_hz: f64) -> Vec<u64> {
        let (mut clock, mut pacer, mut rng) = (FrameClock::new(60), Pacer::new(60), Rng::new(1));
        let frames = 1..=(60.0 * display_hz) as u32;
        let times = frames.map(|frame| f64::from(frame) / display_hz + rng.range(-0.0005..0.0005));
        times.map(|time| pacer.take_due(clock.read(Duration::from_secs_f64(time)))).collect()
    }

    #[test]
    fn ticks_keep_their_rate_on_any_display() {
        for hz in [24.0, 30.0, 50.0, 59.94, 60.0, 60.5, 65.0, 75.0, 120.0, 144.0, 240.0] {
            let ticks: u64 = ticks_by_frame(hz).iter().sum();
            assert!(ticks.abs_diff(3600) <= 2, "{ticks} ticks at {hz} Hz");
        }
    }

    #[test]
    fn a_display_near_the_tick_rate_is_uneven_only_as_it_drifts() {
        for (hz, most) in [(60.0, 0), (59.94, 4), (60.05, 4)] {
            let uneven = ticks_by_frame(hz).iter().filter(|&&ticks| ticks != 1).count();
            assert!(uneven <= most, "{uneven} uneven frames at {hz} Hz");
        }
    }
}
