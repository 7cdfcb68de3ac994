//! Drawing. It reads the state of the race and never changes it.

mod art;
mod effects;
pub(crate) mod hud;
pub mod ink;
mod minimap;
mod scene;
mod scenery;
pub(crate) mod widgets;

pub(crate) use self::art::{Art, assets, icon};
pub(crate) use self::minimap::Minimap;
pub(crate) use self::scene::Scene;
pub use self::scene::camera;

/// The screen, in pixels.
pub const SCREEN: (i32, i32) = (WIDTH, HEIGHT);
pub(crate) const WIDTH: i32 = 640;
pub(crate) const HEIGHT: i32 = 480;
