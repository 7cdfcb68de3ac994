//! The names that most games use: `use t3d_core::prelude::*;`.

#[cfg(feature = "tiled")]
pub use crate::TmxMap;
pub use crate::input::{Actions, Axis, Input, Key, MouseButton, PadButton};
pub use crate::math;
pub use crate::sweep::Aabb;
pub use crate::{Align, Font, TextOptions, VerticalAlign};
pub use crate::{Animation, BlitOptions, Bob, EdgeRule, Sheet, Sprite, Surface};
pub use crate::{AnyError, App, Context, Game, GifOptions, Headless, Recording};
pub use crate::{BlendTable, Palette, Remap, Rgb, Rgb565};
pub use crate::{Checksum, Rng};
pub use crate::{Circle, Point, Rect, Vec2, collision_test};
pub use crate::{Dither, Image, PaletteMapOptions, Tile, TileLayer, TileMap};
