//! Surfaces, and everything that is drawn on them.

pub(crate) mod blit;
pub(crate) mod draw;
pub(crate) mod kernel;
pub(crate) mod palette;
pub(crate) mod pixel;
pub(crate) mod sprite;
pub(crate) mod surface;
pub(crate) mod text;
pub(crate) mod tilemap;
pub(crate) mod transition;
