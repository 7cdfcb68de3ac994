//! What games keep rewriting, as small plain values.
//!
//! A game owns each one, steps it in `update` and draws it in `draw`. They are `Clone`, count time
//! in ticks, and give the same results on every machine, so they replay and roll back.
//!
//! | For | Use |
//! |---|---|
//! | Walking and jumping in a tile map | [`Body`], [`Platform`] |
//! | Following and shaking | [`Camera`] |
//! | Time | [`Timer`], [`Tween`], [`Ease`] |
//! | Changing scenes | [`Fade`] |
//! | Sparks, smoke and rain | [`Particles`] |
//! | Paths and sight | [`Grid`] |
//! | Lights in the dark | [`Darkness`], [`Light`] |
//! | Menus and dialogue | [`Menu`], [`Typewriter`] |
//!
//! None of these is in the prelude. Import them by name: the kit will grow, so a glob import may come
//! to clash with another.

mod body;
mod camera;
mod dither;
mod ease;
mod fade;
mod grid;
mod light;
mod menu;
mod particles;
mod timer;
mod tween;
mod typewriter;

pub use body::{Body, Platform};
pub use camera::{Camera, CameraTarget};
pub use ease::Ease;
pub use fade::{Fade, Wipe};
pub use grid::Grid;
pub use light::{Darkness, Light};
pub use menu::{Menu, MenuAction, MenuEvent, MenuRow, MenuStyle, Widget};
pub use particles::{Burst, Particle, Particles};
pub use timer::Timer;
pub use tween::{Lerp, Tween};
pub use typewriter::Typewriter;
