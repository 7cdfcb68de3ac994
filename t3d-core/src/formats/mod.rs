//! File formats: bytes in, values out.

pub(crate) mod art;
// Some of its calls serve only formats that are features.
#[cfg_attr(not(all(feature = "aseprite", feature = "fonts")), allow(dead_code))]
pub(crate) mod budget;
#[cfg(all(target_family = "wasm", target_os = "unknown"))]
pub(crate) mod download;
pub(crate) mod file;
pub(crate) mod font;
pub(crate) mod image;
pub(crate) mod palette;
pub(crate) mod similar_path;
pub(crate) mod text;
#[cfg(feature = "tiled")]
pub(crate) mod tiled;
