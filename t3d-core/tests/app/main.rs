//! The game loop, recording, replay and GIF export, all headless.

mod allocation;
mod damage;
mod fit;
mod fixture;
mod fullscreen;
mod gif;
mod gif_crash;
mod headless;
mod porting;
mod replay;
mod rover;
