//! The seeded random number generator.

use std::ops::{Range, RangeInclusive};

/// A seeded random number generator (SplitMix64). Not for secrets.
///
/// What each method gives for a seed is the same on every platform and in every version, so
/// recordings keep replaying.
///
/// ```
/// let mut rng = t3d_core::Rng::new(7);
/// let die = rng.range(1..=6);
/// let pitch: f32 = rng.range(0.9..1.1);
/// assert!((1..=6).contains(&die) && pitch < 1.1);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Rng {
    state: u64,
}

impl Rng {
    /// The generator for `seed`. Any seed is good, 0 included.
    pub const fn new(seed: u64) -> Self {
        Self { state: seed }
    }

    /// 64 random bits.
    #[inline]
    pub fn next_u64(&mut self) -> u64 {
        self.state = self.state.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mut bits = self.state;
        bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        bits ^ (bits >> 31)
    }

    /// A number from `range`, evenly spread. An empty range gives its start.
    #[doc(alias = "RAND_RANGE")]
    pub fn range<T>(&mut self, range: impl RandomRange<T>) -> T {
        range.choose(self.next_u64())
    }

    /// True with the given `probability`: never at 0 or less, always at 1 or more.
    pub fn chance(&mut self, probability: f32) -> bool {
        self.range(0.0..1.0f32) < probability
    }

    /// One of `items`, or `None` if there are none.
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.range(0..items.len()))
    }

    /// Puts `items` in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.range(0..=last));
        }
    }

    /// Everything that decides the numbers to come.
    pub(crate) fn state(&self) -> u64 {
        self.state
    }
}

/// What [`Rng::range`] takes: `a..b` or `a..=b` of a primitive number of up to 64 bits. Sealed.
#[expect(private_bounds, reason = "seals the trait")]
pub trait RandomRange<T>: Choose<T> {}

impl<T: Number> RandomRange<T> for Range<T> {}
impl<T: Number> RandomRange<T> for RangeInclusive<T> {}

trait Choose<T> {
    fn choose(self, bits: u64) -> T;
}

// One impl for all numbers, so that the type of a literal range is inferred from its use.
impl<T: Number> Choose<T> for Range<T> {
    fn choose(self, bits: u64) -> T {
        let choice = T::between(bits, self.start, self.end, false);
        if self.contains(&choice) { choice } else { self.start }
    }
}

impl<T: Number> Choose<T> for RangeInclusive<T> {
    fn choose(self, bits: u64) -> T {
        let choice = T::between(bits, *self.start(), *self.end(), true);
        if self.contains(&choice) { choice } else { *self.start() }
    }
}

trait Number: Copy + PartialOrd {
    /// The number `bits / 2^64` of the way along the range.
    fn between(bits: u64, start: Self, end: Self, inclusive: bool) -> Self;
}

macro_rules! numbers {
    (integers $($integer:ty),*; floats $($float:ty),*) => {
        $(impl Number for $integer {
            // The bias, at most the range's length in 2^64, buys one draw for every call.
            fn between(bits: u64, start: Self, end: Self, inclusive: bool) -> Self {
                let count = (end as i128 - start as i128 + i128::from(inclusive)).max(0);
                (start as i128 + ((u128::from(bits) * count as u128) >> 64) as i128) as Self
            }
        })*
        $(impl Number for $float {
            fn between(bits: u64, start: Self, end: Self, _: bool) -> Self {
                let share = (bits >> 11) as f64 / (1u64 << 53) as f64;
                (f64::from(start) * (1.0 - share) + f64::from(end) * share) as Self
            }
        })*
    };
}

numbers!(integers u8, u16, u32, u64, usize, i8, i16, i32, i64, isize; floats f32, f64);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_stream_is_splitmix64() {
        let mut rng = Rng::new(0);
        assert_eq!(rng.next_u64(), 0xe220_a839_7b1d_cdaf);
        assert_eq!(rng.next_u64(), 0x6e78_9e6a_a1b9_65f4);
    }

    #[test]
    fn derived_values_are_fixed_for_good() {
        // The first draws of seed 0 are 0.8833, 0.4315, 0.0264 and 0.9709 of the way through 2^64.
        let mut rng = Rng::new(0);
        assert_eq!(rng.range(0..1000), 883);
        assert_eq!(rng.range(-10.0..10.0f32), -1.369_440_1);
        let mut items = [0, 1, 2];
        rng.shuffle(&mut items);
        assert_eq!(items, [2, 1, 0]);
    }

    #[test]
    fn ranges_reach_both_ends_and_survive_extremes() {
        let mut rng = Rng::new(1);
        let mut counts = [0; 3];
        for _ in 0..3000 {
            counts[(rng.range(-1..=1i32) + 1) as usize] += 1;
        }
        assert!(counts.iter().all(|count| (900..1100).contains(count)), "{counts:?}");
        assert_eq!(rng.range(5..5), 5);
        assert_eq!([-rng.range(3..4), 9][rng.range(0..1)], -3);
        assert_eq!(rng.pick::<u8>(&[]), None);
        assert_ne!(rng.range(0..=u64::MAX), rng.range(0..=u64::MAX));
        assert!(rng.range(f64::MIN..f64::MAX).is_finite());
        assert!(rng.chance(1.0) && !rng.chance(0.0));
    }
}
