#![doc = include_str!("../README.md")]
//!
//! ## Where to look
//!
//! | For | Start at |
//! |---|---|
//! | The loop, input, tests and replay | [`Game`], [`App`], [`Context`], [`Headless`], [`input`] |
//! | Several players, rewinding and the network | [`Context::player`], [`App::snapshots`], [`App::dev_keys`] |
//! | Files, saves and the command line | [`Assets`], [`Storage`], [`App::flags`] |
//! | Drawing | [`Surface`], [`BlitOptions`], [`TextOptions`] |
//! | Sprites and maps | [`Image`], [`Sheet`], [`Bob`], [`TileMap`] |
//! | Color | [`Palette`], [`Remap`], [`BlendTable`], [`AlphaTable`], [`Transition`] |
//! | Collision | [`collision_test`], [`Surface::color_scan`], [`Mask`], [`sweep`] |
//! | Bodies, cameras, particles, paths, light and menus | [`kit`] |
//! | Rules that replay on any machine | [`Rng`], [`math`], [`Checksum`] |

#![forbid(unsafe_code)]

mod app;
mod collide;
mod formats;
mod graphics;
pub mod kit;
pub mod prelude;
mod value;

pub use app::{
    AnyError, App, Assets, Context, Flags, Game, GifOptions, Headless, Recording, Scaling,
    Snapshot, SnapshotApp, Storage, TouchPad,
};
pub use collide::boxes::collision_test;
pub use collide::circle::Circle;
pub use collide::sweep;
pub use formats::art::Art;
pub use formats::file::write_atomic;
pub use formats::font::FontGridOptions;
#[cfg(feature = "fonts")]
pub use formats::font::FontOptions;
pub use formats::image::{Dither, Image, PaletteMapOptions, Slice};
pub use formats::palette::PaletteFile;
#[cfg(feature = "tiled")]
pub use formats::tiled::TmxMap;
pub use graphics::blit::{BlitOptions, BlitSource};
pub use graphics::draw::Polygon;
pub use graphics::palette::{AlphaTable, BlendTable, Blinker, Palette, Remap};
pub use graphics::pixel::Pixel;
pub use graphics::sprite::{Animation, Bob, BobState, EdgeRule, Mask, Sheet, Sprite};
pub use graphics::surface::{MAX_SURFACE_PIXELS, MAX_SURFACE_SIDE, Surface};
pub use graphics::text::{Align, Font, TextOptions, VerticalAlign};
pub use graphics::tilemap::{
    MapObject, ObjectLayer, ObjectShape, Orientation, Properties, Property, SceneLayer, Stagger,
    Tile, TileLayer, TileMap,
};
pub use graphics::transition::{Transition, TransitionKind};
/// For `assets!` alone, and no part of the API.
#[cfg(feature = "assets")]
#[doc(hidden)]
pub use rust_embed as __rust_embed;
pub use t3d_input as input;
#[cfg(feature = "sound")]
pub use t3d_sound as sound;
pub use value::checksum::Checksum;
pub use value::color::{Rgb, Rgb565};
pub use value::error::{Error, ErrorKind};
pub use value::geometry::{Point, Rect, Transform, Vec2};
pub use value::math;
pub use value::rng::{RandomRange, Rng};
