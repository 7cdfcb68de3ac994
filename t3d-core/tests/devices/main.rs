//! The engine in a real window, on a private X server.
#![cfg(all(target_os = "linux", feature = "window"))]

mod gif;
mod input;
mod probe;
mod window;
