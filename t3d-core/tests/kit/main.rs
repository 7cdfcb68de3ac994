//! The kit, called as a game calls it.

mod allocation;
mod body;
#[cfg(feature = "tiled")]
mod body_in_tiled;
mod camera;
mod fade;
mod grid;
mod light;
mod menu;
mod particles;
mod pinned;
mod platforms;
mod time;
mod typewriter;
mod world;
