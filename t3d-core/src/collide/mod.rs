//! Tests of whether things touch now, and of where they will.

mod bob;
pub(crate) mod boxes;
pub(crate) mod circle;
mod mask;
mod scan;
pub mod sweep;
