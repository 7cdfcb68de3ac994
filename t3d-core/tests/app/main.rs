//! The game loop, recording, replay and GIF export, all headless.

mod allocation;
mod assets;
mod damage;
mod dev_keys;
mod fit;
mod fixture;
mod flags;
mod fullscreen;
mod gif;
mod gif_crash;
mod headless;
mod monkey;
mod players;
mod porting;
mod replay;
mod rover;
mod snapshots;
mod storage;
mod touch;
