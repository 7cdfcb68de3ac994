//! Points, vectors, rectangles and transforms.

mod clip_line;
mod point;
mod rect;
mod transform;
mod vec2;
mod wide;

pub(crate) use clip_line::clip_line;
pub use point::Point;
pub use rect::Rect;
pub use transform::Transform;
pub use vec2::Vec2;
pub(crate) use wide::{Area, WidePoint};

/// Converts a struct of `x` and `y` to and from tuples and arrays.
macro_rules! pair_conversions {
    ($pair:ty, $number:ty) => {
        impl From<($number, $number)> for $pair {
            #[inline]
            fn from((x, y): ($number, $number)) -> Self {
                Self { x, y }
            }
        }

        impl From<[$number; 2]> for $pair {
            #[inline]
            fn from([x, y]: [$number; 2]) -> Self {
                Self { x, y }
            }
        }

        impl From<$pair> for ($number, $number) {
            #[inline]
            fn from(pair: $pair) -> Self {
                (pair.x, pair.y)
            }
        }

        impl From<$pair> for [$number; 2] {
            #[inline]
            fn from(pair: $pair) -> Self {
                [pair.x, pair.y]
            }
        }
    };
}

/// Implements an operator and its assigning form from one expression.
macro_rules! operator {
    ($pair:ty: $op:ident::$method:ident, $assign_op:ident::$assign:ident, |$a:ident, $b:ident: $other:ty| $result:expr) => {
        impl std::ops::$op<$other> for $pair {
            type Output = Self;

            #[inline]
            fn $method(self, $b: $other) -> Self {
                let $a = self;
                $result.into()
            }
        }

        impl std::ops::$assign_op<$other> for $pair {
            #[inline]
            fn $assign(&mut self, other: $other) {
                *self = std::ops::$op::$method(*self, other);
            }
        }
    };
}

use {operator, pair_conversions};
