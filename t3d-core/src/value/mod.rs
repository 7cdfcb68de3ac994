//! The bottom floor: plain values that know nothing of pixels or files.

pub(crate) mod checksum;
pub(crate) mod color;
pub(crate) mod error;
pub(crate) mod geometry;
pub mod math;
pub(crate) mod rng;
