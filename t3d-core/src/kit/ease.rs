//! Easing curves.

use std::f32::consts::{FRAC_PI_2, TAU};

use crate::value::math;

macro_rules! eases {
    ($($in:ident $out:ident $in_out:ident = $curve:ident, $doc:literal;)*) => {
        /// How a motion speeds up and slows down. `In` starts slowly, `Out` ends slowly, and `InOut`
        /// does both.
        ///
        /// ```
        /// use t3d_core::kit::Ease;
        ///
        /// assert_eq!(Ease::InQuad.apply(0.5), 0.25);
        /// assert_eq!(Ease::OutQuad.apply(0.5), 0.75);
        /// ```
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Ease {
            /// An even speed.
            #[default]
            Linear,
            $(
                #[doc = concat!($doc, ", at the start.")]
                $in,
                #[doc = concat!($doc, ", at the end.")]
                $out,
                #[doc = concat!($doc, ", at both ends.")]
                $in_out,
            )*
        }

        impl Ease {
            /// The share of the way that is covered after a share of the `time`, which is clamped to
            /// 0 to 1. It is exactly 0 and 1 at the ends. `Back` and `Elastic` overshoot in between.
            pub fn apply(self, time: f32) -> f32 {
                if time.is_nan() || time <= 0.0 {
                    return 0.0;
                } else if time >= 1.0 {
                    return 1.0;
                }
                match self {
                    Self::Linear => time,
                    $(
                        Self::$in => $curve(time),
                        Self::$out => 1.0 - $curve(1.0 - time),
                        Self::$in_out if time < 0.5 => $curve(2.0 * time) / 2.0,
                        Self::$in_out => 1.0 - $curve(2.0 - 2.0 * time) / 2.0,
                    )*
                }
            }
        }

        #[cfg(test)]
        const ALL: &[Ease] = &[Ease::Linear, $(Ease::$in, Ease::$out, Ease::$in_out,)*];
    };
}

eases! {
    InSine OutSine InOutSine = sine, "The gentlest curve";
    InQuad OutQuad InOutQuad = quad, "A steady acceleration";
    InCubic OutCubic InOutCubic = cubic, "A stronger curve";
    InExpo OutExpo InOutExpo = expo, "The sharpest curve";
    InBack OutBack InOutBack = back, "An overshoot";
    InElastic OutElastic InOutElastic = elastic, "A spring's wobble";
    InBounce OutBounce InOutBounce = bounce, "A ball's bounces";
}

fn sine(time: f32) -> f32 {
    1.0 - math::cos(time * FRAC_PI_2)
}

fn quad(time: f32) -> f32 {
    time * time
}

fn cubic(time: f32) -> f32 {
    time * time * time
}

fn expo(time: f32) -> f32 {
    (math::pow(2.0, 10.0 * time) - 1.0) / 1023.0
}

fn back(time: f32) -> f32 {
    /// Overshoots by a tenth.
    const PULL: f32 = 1.70158;
    time * time * ((PULL + 1.0) * time - PULL)
}

fn elastic(time: f32) -> f32 {
    expo(time) * math::cos((1.0 - time) * TAU / 0.3)
}

/// Backward in time, it is a fall and three bounces, each a quarter as high as the last.
fn bounce(time: f32) -> f32 {
    let fallen = (1.0 - time) * 2.75;
    let (peak_at, half_length) = match fallen {
        ..1.0 => (0.0, 1.0),
        ..2.0 => (1.5, 0.5),
        ..2.5 => (2.25, 0.25),
        _ => (2.625, 0.125),
    };
    quad(half_length) - quad(fallen - peak_at)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_curve_goes_from_0_to_1_with_no_jump() {
        for &ease in ALL {
            let values: Vec<_> = (0..=100_000).map(|time| ease.apply(time as f32 / 1e5)).collect();
            assert_eq!((values[0], values[100_000]), (0.0, 1.0), "{ease:?}");
            // The steepest slope is the spring's, which is just over 15.
            assert!(values.windows(2).all(|pair| (pair[1] - pair[0]).abs() < 16e-5), "{ease:?}");
            assert_eq!([f32::NAN, -3.0, 9.0].map(|time| ease.apply(time)), [0.0, 0.0, 1.0]);
        }
    }

    #[test]
    fn the_curves_have_their_usual_values() {
        for (ease, time, value) in [
            (Ease::InSine, 0.5, 0.2929),
            (Ease::OutCubic, 0.5, 0.875),
            (Ease::InOutQuad, 0.25, 0.125),
            (Ease::InOutCubic, 0.75, 0.9375),
            (Ease::OutExpo, 0.3, 0.875),
            (Ease::OutBack, 0.58, 1.1),
            (Ease::OutElastic, 0.15, 1.3536),
            (Ease::OutBounce, 0.5, 0.7656),
        ] {
            assert!((ease.apply(time) - value).abs() < 0.002, "{ease:?}: {}", ease.apply(time));
        }
    }
}
