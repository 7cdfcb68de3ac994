//! Fonts from files and from images.

#[cfg(feature = "fonts")]
mod bdf;
mod builder;
#[cfg(feature = "fonts")]
mod charset;
#[cfg(feature = "fonts")]
mod cost;
#[cfg(feature = "fonts")]
mod file;
mod grid;
#[cfg(feature = "fonts")]
mod kerning;
#[cfg(feature = "fonts")]
mod outline;
#[cfg(feature = "fonts")]
mod pairs;
#[cfg(feature = "fonts")]
mod truetype;

#[cfg(feature = "fonts")]
pub use file::FontOptions;
pub use grid::FontGridOptions;

use crate::value::error::{Error, ErrorKind};

fn damaged(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::Format, message)
}
