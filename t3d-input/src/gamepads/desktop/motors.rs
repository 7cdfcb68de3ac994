//! A pad's rumble motors.

use std::time::{Duration, Instant};

use gilrs_core::FfDevice;

/// A rumble lasts a whole number of these.
const STEP: Duration = Duration::from_millis(50);
const LONGEST: Duration = Duration::from_secs(60);

#[derive(Debug)]
pub(super) struct Motors {
    device: FfDevice,
    /// Linux stops the motors on time, but Windows runs them until it is told to stop.
    running_until: Option<Instant>,
}

impl Motors {
    pub(super) fn new(device: FfDevice) -> Self {
        Self { device, running_until: None }
    }

    /// Runs the heavy and the light motor, each from 0 to 1.
    pub(super) fn run(&mut self, strengths: [f32; 2], duration: Duration) {
        if duration.is_zero() {
            return self.stop();
        }
        let [heavy, light] = strengths.map(|share| (share * f32::from(u16::MAX)) as u16);
        let duration = STEP * duration.min(LONGEST).as_nanos().div_ceil(STEP.as_nanos()) as u32;
        self.device.set_ff_state(heavy, light, duration);
        self.running_until = Some(Instant::now() + duration);
    }

    pub(super) fn stop_if_due(&mut self) {
        if self.running_until.is_some_and(|end| end <= Instant::now()) {
            self.stop();
        }
    }

    fn stop(&mut self) {
        if self.running_until.take().is_some() {
            self.device.set_ff_state(0, 0, STEP);
        }
    }
}

impl Drop for Motors {
    fn drop(&mut self) {
        // Linux stops them when the device is closed, and logs an error if the pad has gone.
        if cfg!(windows) {
            self.stop();
        }
    }
}
