//! What the targets share.

#[cfg(feature = "sound")]
pub mod sound;
