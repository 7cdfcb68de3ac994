//! The engine in a real window, on a private X server or Wayland compositor.
#![cfg(all(target_os = "linux", feature = "window"))]

mod gif;
mod input;
#[cfg(feature = "net")]
mod net;
mod probe;
#[cfg(feature = "net")]
mod watch;
mod wayland;
mod window;
