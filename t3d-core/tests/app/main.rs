//! The game loop, recording, replay and GIF export, all headless.

mod allocation;
mod damage;
mod fixture;
mod gif;
mod headless;
mod replay;
mod rover;
