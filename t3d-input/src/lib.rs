//! Keyboard, mouse and gamepad state for fixed-tick games.
//!
//! [`Event`]s go into an [`Input`] as they happen. Once a tick, [`Input::advance`] turns them into
//! a snapshot that stays the same until the next tick. The snapshot depends on the events alone,
//! so a game that stores them can replay itself.
//!
//! ```
//! use t3d_input::{Event, Input, Key};
//!
//! let mut input = Input::new();
//! input.push(Event::KeyDown(Key::Space));
//! input.push(Event::KeyUp(Key::Space));
//!
//! input.advance();
//! assert!(input.pressed(Key::Space)); // a tap between two ticks is not lost
//! input.advance();
//! assert!(!input.pressed(Key::Space)); // and shows only once
//! ```
//!
//! The game loop of `t3d-core` does the pushing and advancing, and hands the game the snapshot.
//! [`Actions`] binds a game's own enum to keys, buttons and axes.
//!
//! # Features
//!
//! `gamepad` (default) adds `Gamepads`, which reads real pads. On Linux it needs libudev.

#![forbid(unsafe_code)]

mod actions;
mod control;
mod event;
#[cfg(feature = "gamepad")]
mod gamepads;
mod input;
mod key;
mod mouse;
mod pad;
mod queue;
mod switches;

pub use actions::Actions;
pub use control::{Axis, Control, MouseButton, PadButton};
pub use event::Event;
#[cfg(feature = "gamepad")]
pub use gamepads::Gamepads;
pub use input::Input;
pub use key::Key;
pub use mouse::Mouse;
pub use pad::Pad;
