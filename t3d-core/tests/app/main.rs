//! The game loop, recording, replay and GIF export, all headless.

mod allocation;
mod damage;
mod fit;
mod fixture;
mod fullscreen;
mod gif;
mod headless;
mod replay;
mod rover;
