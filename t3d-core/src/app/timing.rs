//! When ticks are due, in whole numbers so that the rate never drifts.

use std::time::Duration;

use web_time::Instant;

const NANOS_PER_SECOND: u64 = 1_000_000_000;
const FASTEST_RATE: u32 = 1000;
/// After a longer stall the game resumes where it was, rather than race to make up the time.
const LONGEST_CATCH_UP: Duration = Duration::from_millis(250);

pub(super) fn check_tick_rate(rate: u32) -> Result<(), String> {
    match rate {
        1..=FASTEST_RATE => Ok(()),
        _ => Err(format!("the tick rate is {rate}, but must be from 1 to {FASTEST_RATE}")),
    }
}

/// The time that `ticks` take, rounded up to a nanosecond.
pub(super) fn time_of(ticks: u64, rate: u32) -> Duration {
    let rate = u64::from(rate);
    Duration::new(ticks / rate, (ticks % rate * NANOS_PER_SECOND).div_ceil(rate) as u32)
}

fn ticks_in(time: Duration, rate: u32) -> u64 {
    (time.as_nanos() * u128::from(rate) / u128::from(NANOS_PER_SECOND)) as u64
}

/// Hands out ticks as they fall due. Times are measured from the start of the run.
#[derive(Debug)]
pub(super) struct Pacer {
    rate: u32,
    /// Ticks handed out or skipped.
    passed: u64,
}

impl Pacer {
    pub(super) fn new(rate: u32) -> Self {
        Self { rate, passed: 0 }
    }

    /// How many ticks to run now. Call it only as the time goes forward.
    pub(super) fn take_due(&mut self, now: Duration) -> u64 {
        let due = ticks_in(now, self.rate).saturating_sub(self.passed);
        self.passed += due;
        due.min(ticks_in(LONGEST_CATCH_UP, self.rate).max(1))
    }

    pub(super) fn next_due(&self) -> Duration {
        time_of(self.passed + 1, self.rate)
    }
}

/// Sleeps until each tick is due.
pub(super) struct RealTimeClock {
    start: Instant,
    pacer: Pacer,
    due: u64,
}

impl RealTimeClock {
    pub(super) fn new(rate: u32) -> Self {
        Self { start: Instant::now(), pacer: Pacer::new(rate), due: 0 }
    }

    pub(super) fn wait(&mut self) {
        while self.due == 0 {
            std::thread::sleep(self.pacer.next_due().saturating_sub(self.start.elapsed()));
            self.due = self.pacer.take_due(self.start.elapsed());
        }
        self.due -= 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::value::rng::Rng;

    #[test]
    fn ten_seconds_of_uneven_frames_are_600_ticks() {
        let (mut pacer, mut rng) = (Pacer::new(60), Rng::new(1));
        let (mut now, mut ticks, end) = (Duration::ZERO, 0, Duration::from_secs(10));
        while now < end {
            now = end.min(now + Duration::from_micros(rng.range(0..90_000)));
            ticks += pacer.take_due(now);
        }
        assert_eq!(ticks, 600);
    }

    #[test]
    fn waking_when_told_gives_exactly_one_tick() {
        for rate in [1, 7, 60, 144, 1000] {
            let mut pacer = Pacer::new(rate);
            for _ in 0..2000 {
                let due = pacer.next_due();
                assert_eq!(pacer.take_due(due - Duration::from_nanos(1)), 0);
                assert_eq!(pacer.take_due(due), 1);
            }
        }
    }

    #[test]
    fn a_stall_is_made_up_only_in_part_and_then_forgotten() {
        let mut pacer = Pacer::new(60);
        assert_eq!(pacer.take_due(Duration::from_secs(3600)), 15);
        assert_eq!(pacer.take_due(Duration::from_millis(3_600_017)), 1);
        assert_eq!(Pacer::new(1).take_due(Duration::from_secs(9)), 1);
    }
}
