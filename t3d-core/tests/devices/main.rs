//! The engine in a real window, on a private X server or Wayland compositor.
#![cfg(all(target_os = "linux", feature = "window"))]

mod gif;
mod input;
mod probe;
mod wayland;
mod window;
