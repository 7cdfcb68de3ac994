//! File formats: bytes in, values out.

#[allow(dead_code)]
pub(crate) mod budget;
pub(crate) mod file;
#[cfg(feature = "fonts")]
pub(crate) mod font;
pub(crate) mod image;
pub(crate) mod palette;
#[cfg(feature = "tiled")]
pub(crate) mod tiled;
