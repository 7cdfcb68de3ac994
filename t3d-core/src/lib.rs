#![doc = include_str!("../README.md")]
//!
//! ## Where to look
//!
//! | For | Start at |
//! |---|---|
//! | The loop, input, tests and replay | [`Game`], [`App`], [`Context`], [`Headless`], [`input`] |
//! | Drawing | [`Surface`], [`BlitOptions`], [`TextOptions`] |
//! | Sprites and maps | [`Image`], [`Sheet`], [`Bob`], [`TileMap`] |
//! | Color | [`Palette`], [`Remap`], [`BlendTable`], [`Transition`] |
//! | Collision | [`collision_test`], [`Surface::color_scan`], [`Mask`], [`sweep`] |
//! | Rules that replay on any machine | [`Rng`], [`math`], [`Checksum`] |

#![forbid(unsafe_code)]

mod app;
mod blit;
mod checksum;
mod collide;
mod color;
mod draw;
mod error;
mod file;
mod geometry;
mod image;
mod kernel;
pub mod math;
mod palette;
mod palette_file;
mod pixel;
pub mod prelude;
mod rng;
mod sprite;
mod surface;
pub mod sweep;
mod text;
mod tilemap;

pub use app::{AnyError, App, Context, Game, GifOptions, Headless, Recording};
pub use blit::{BlitOptions, BlitSource};
pub use checksum::Checksum;
pub use collide::{Circle, Mask, collision_test};
pub use color::{Rgb, Rgb565};
pub use draw::Polygon;
pub use error::{Error, ErrorKind};
pub use geometry::{Point, Rect, Transform, Vec2};
pub use image::{Dither, Image, PaletteMapOptions};
pub use palette::{BlendTable, Blinker, Palette, Remap, Transition, TransitionKind};
pub use palette_file::PaletteFile;
pub use pixel::Pixel;
pub use rng::{RandomRange, Rng};
pub use sprite::{Animation, Bob, BobState, EdgeRule, Sheet, Sprite};
pub use surface::{MAX_SURFACE_PIXELS, MAX_SURFACE_SIDE, Surface};
pub use t3d_input as input;
#[cfg(feature = "fonts")]
pub use text::FontOptions;
pub use text::{Align, Font, TextOptions, VerticalAlign};
#[cfg(feature = "tiled")]
pub use tilemap::TmxMap;
pub use tilemap::{MapObject, ObjectShape, Properties, Property, Tile, TileLayer, TileMap};
