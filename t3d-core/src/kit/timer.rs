//! Counting ticks.

/// Counts down in ticks: a cooldown, a delay, or something that happens again and again.
///
/// The default has already run out, which suits a cooldown.
///
/// ```
/// use t3d_core::kit::Timer;
///
/// let mut spawn = Timer::repeating(3);
/// assert_eq!([(); 6].map(|()| spawn.step()), [false, false, true, false, false, true]);
///
/// let mut reload = Timer::default();
/// if reload.is_done() {
///     reload = Timer::new(20); // fire
/// }
/// reload.step();
/// assert_eq!(reload.remaining(), 19);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Timer {
    ticks: u32,
    remaining: u32,
    repeats: bool,
}

impl Timer {
    /// One that runs out after `ticks` steps. With 0 it has run out already, and never says so.
    pub const fn new(ticks: u32) -> Self {
        Self { ticks, remaining: ticks, repeats: false }
    }

    /// One that starts again each time that it runs out. Its period is at least one tick.
    pub const fn repeating(ticks: u32) -> Self {
        Self { repeats: true, ..Self::new(if ticks == 0 { 1 } else { ticks }) }
    }

    /// Counts one tick. Returns true on the tick that it runs out.
    pub fn step(&mut self) -> bool {
        let runs_out = self.remaining == 1;
        self.remaining = self.remaining.saturating_sub(1);
        if runs_out && self.repeats {
            self.restart();
        }
        runs_out
    }

    /// Starts again from its full time.
    pub fn restart(&mut self) {
        self.remaining = self.ticks;
    }

    /// Whether it has run out. A repeating timer never has.
    pub fn is_done(&self) -> bool {
        self.remaining == 0
    }

    /// The steps that are left.
    pub fn remaining(&self) -> u32 {
        self.remaining
    }

    /// The share of its time that has passed, from 0 to 1.
    pub fn progress(&self) -> f32 {
        if self.is_done() { 1.0 } else { (self.ticks - self.remaining) as f32 / self.ticks as f32 }
    }
}
