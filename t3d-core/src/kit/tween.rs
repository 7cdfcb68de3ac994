//! Values that change over a number of ticks.

use super::ease::Ease;
use crate::value::color::Rgb;
use crate::value::geometry::{Point, Vec2};

/// A value that goes from one place to another in a number of ticks.
///
/// ```
/// use t3d_core::kit::{Ease, Tween};
///
/// let mut x = Tween::new(0.0, 100.0, 4).with_ease(Ease::OutQuad);
/// assert_eq!([(); 5].map(|()| x.step()), [43.75, 75.0, 93.75, 100.0, 100.0]);
/// assert!(x.is_done());
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tween<T = f32> {
    from: T,
    to: T,
    ticks: u32,
    ease: Ease,
    repeat: Repeat,
    /// The steps left before it starts.
    delay: u32,
    /// Within the present round.
    elapsed: u64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Repeat {
    Never,
    Loop,
    PingPong,
}

impl<T: Lerp> Tween<T> {
    /// One that is at `from`, and exactly at `to` after `ticks` steps.
    pub fn new(from: T, to: T, ticks: u32) -> Self {
        Self { from, to, ticks, ease: Ease::Linear, repeat: Repeat::Never, delay: 0, elapsed: 0 }
    }

    /// Follows a curve, in place of an even speed.
    #[must_use]
    pub fn with_ease(self, ease: Ease) -> Self {
        Self { ease, ..self }
    }

    /// Waits for `ticks` before it first starts.
    #[must_use]
    pub fn with_delay(self, ticks: u32) -> Self {
        Self { delay: ticks, ..self }
    }

    /// Is back at the start in place of reaching the end, for ever.
    #[must_use]
    pub fn repeating(self) -> Self {
        Self { repeat: Repeat::Loop, ..self }
    }

    /// Goes there and back, for ever. Each way takes its number of ticks.
    #[must_use]
    pub fn ping_pong(self) -> Self {
        Self { repeat: Repeat::PingPong, ..self }
    }

    /// Counts one tick, and returns the new [`value`](Self::value).
    pub fn step(&mut self) -> T {
        if self.delay > 0 {
            self.delay -= 1;
        } else {
            let (next, ticks) = (self.elapsed + 1, u64::from(self.ticks));
            self.elapsed = match self.repeat {
                Repeat::Never => next.min(ticks),
                Repeat::Loop => next % ticks.max(1),
                Repeat::PingPong => next % (2 * ticks).max(1),
            };
        }
        self.value()
    }

    /// Where it is now.
    pub fn value(&self) -> T {
        let ticks = u64::from(self.ticks);
        let along = self.elapsed.min(2 * ticks - self.elapsed);
        if self.delay > 0 {
            self.from
        } else if along == ticks {
            self.to
        } else {
            T::between(self.from, self.to, self.ease.apply(along as f32 / ticks as f32))
        }
    }

    /// Whether it has reached its end. One that repeats never has.
    pub fn is_done(&self) -> bool {
        self.repeat == Repeat::Never && self.delay == 0 && self.elapsed == u64::from(self.ticks)
    }

    /// Starts again from where it is now, toward `to`. If that is already its goal, it goes on as it
    /// was, so this can be called on every tick.
    pub fn go_to(&mut self, to: T) {
        if to != self.to {
            (self.from, self.to, self.elapsed) = (self.value(), to, 0);
        }
    }
}

/// What a [`Tween`] can change: `f32`, `i32`, [`Vec2`], [`Point`] or [`Rgb`]. Whole numbers are
/// rounded, and colors do not overshoot. Sealed.
#[expect(private_bounds, reason = "seals the trait")]
pub trait Lerp: Copy + PartialEq + Between {}

trait Between {
    fn between(from: Self, to: Self, amount: f32) -> Self;
}

impl Lerp for f32 {}
impl Between for f32 {
    fn between(from: Self, to: Self, amount: f32) -> Self {
        from + (to - from) * amount
    }
}

impl Lerp for i32 {}
impl Between for i32 {
    fn between(from: Self, to: Self, amount: f32) -> Self {
        let (from, to) = (f64::from(from), f64::from(to));
        (from + (to - from) * f64::from(amount)).round() as i32
    }
}

impl Lerp for Vec2 {}
impl Between for Vec2 {
    fn between(from: Self, to: Self, amount: f32) -> Self {
        from + (to - from) * amount
    }
}

impl Lerp for Point {}
impl Between for Point {
    fn between(from: Self, to: Self, amount: f32) -> Self {
        Self::new(i32::between(from.x, to.x, amount), i32::between(from.y, to.y, amount))
    }
}

impl Lerp for Rgb {}
impl Between for Rgb {
    fn between(from: Self, to: Self, amount: f32) -> Self {
        from.lerp(to, amount)
    }
}
