//! Lets a guest notice that it was itself stopped or asleep.

use std::time::{Duration, SystemTime};

use super::link::SILENCE_LIMIT;

/// How long after a stall a lost connection is blamed on it.
const BLAME_TIME: Duration = Duration::from_secs(2);

/// It uses the calendar clock, since the steady one stops while a laptop sleeps.
#[derive(Debug)]
pub(super) struct StallDetector {
    last_check: SystemTime,
    last_stall_ended: Option<SystemTime>,
}

impl StallDetector {
    pub(super) fn new(now: SystemTime) -> StallDetector {
        StallDetector { last_check: now, last_stall_ended: None }
    }

    /// Whether this, or a recent call, came after a gap that is long enough to lose a seat.
    pub(super) fn check(&mut self, now: SystemTime) -> bool {
        let since = |earlier| now.duration_since(earlier).unwrap_or_default();
        if since(self.last_check) > SILENCE_LIMIT {
            self.last_stall_ended = Some(now);
        }
        self.last_check = now;
        self.last_stall_ended.is_some_and(|end| since(end) < BLAME_TIME)
    }
}

#[test]
fn only_a_long_and_recent_gap_is_a_stall() {
    let mut detector = StallDetector::new(SystemTime::UNIX_EPOCH);
    let checks = [3, 6, 11, 12, 14]
        .map(|seconds| detector.check(SystemTime::UNIX_EPOCH + Duration::from_secs(seconds)));
    assert_eq!(checks, [false, false, true, true, false]);
}
