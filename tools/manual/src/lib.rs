//! Tests the manual. The build script turns each Rust block of each page into a doctest here.
//!
//! A block with a `fn main` is compiled as it stands. Any other has the prelude and `t3d_sound::*`
//! in scope, and may use `?`. A block is run if it asserts something and is not marked `no_run`.
//!
//! A comment just above a block, which readers do not see, supplies what the block leaves out:
//!
//! ```text
//! <!-- given screen: &mut Surface, lap: u32 -->
//! ```
//!
//! declares variables, and such a block is never run. For anything else, give the code that
//! surrounds the block, with `...` in its place:
//!
//! ```text
//! <!-- within struct Ship { pos: Vec2 } impl Ship { ... } -->
//! ```

#![forbid(unsafe_code)]

#[cfg(test)]
mod pages;
#[cfg(test)]
mod tests;

#[cfg(doctest)]
include!(concat!(env!("OUT_DIR"), "/blocks.rs"));
