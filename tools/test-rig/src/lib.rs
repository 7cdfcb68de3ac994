//! Runs programs on a private X server, sound server and emulated gamepads, for tests on Linux.
//!
//! Each server is a guard that stops when it is dropped, and each has an `attach` that points a
//! [`Command`](std::process::Command) at it. Anything that goes wrong panics, as a test should.
//! Waits are for conditions, with a deadline long enough for a loaded machine.

#![forbid(unsafe_code)]

mod display;
mod example;
pub mod pad_database;
mod pads;
mod process;
mod pulse;
mod scratch;
mod wait;
mod weston;

pub use display::{Shot, Window, Xvfb};
pub use example::{example, example_with};
pub use pads::{PadModel, Pads, evdev};
pub use process::Process;
pub use pulse::{Clip, Pulse};
pub use wait::{wait_for, wait_until};
pub use weston::Weston;
