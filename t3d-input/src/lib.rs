#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod actions;
mod bindings_text;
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
mod touch;

pub use actions::Actions;
pub use bindings_text::BindingsError;
pub use control::{Axis, Control, MouseButton, PadButton};
pub use event::Event;
#[cfg(feature = "gamepad")]
pub use gamepads::Gamepads;
pub use input::Input;
pub use key::Key;
pub use mouse::Mouse;
pub use pad::Pad;
pub use touch::Touch;
