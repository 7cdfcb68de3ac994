//! The racer: four cars, alone or over a LAN. `docs/racer.md` is its manual.
//!
//! This library exists for the game's own binary, tests, benchmarks and asset generator. It is not
//! an API, and changes without notice.

#![doc(hidden)]
#![forbid(unsafe_code)]
#![allow(missing_docs, reason = "not an API; items are documented where the name is not enough")]

mod bindings;
pub mod cli;
mod game;
pub mod lan;
mod launch;
pub mod rules;
mod screens;
mod sound;
pub mod store;
mod text;
pub mod track;
pub mod view;

pub use self::game::Racer;
pub use self::launch::{Lan, Launch, Start, app, exhibition};

/// Every error here is a message for the player.
pub type Error = t3d_core::AnyError;
