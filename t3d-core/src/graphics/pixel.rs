//! The two pixel types, and the bridge from generic drawing methods to code compiled in this crate.

use std::fmt::{Debug, Display};
use std::hash::Hash;

use fearless_simd::Level;

use crate::graphics::blit::{self, BlitOptions, View};
use crate::graphics::draw::{self, Vertices};
use crate::graphics::kernel::{self, Lane, Paint, Rows};
use crate::graphics::palette::Palette;
use crate::graphics::sprite::{Bob, Mask, Sprite};
use crate::graphics::surface::Surface;
use crate::graphics::text::{self, TextOptions};
use crate::graphics::tilemap::{self, Atlas, Layout, Style, TileLayer, TileMap};
use crate::graphics::transition::Transition;
use crate::graphics::{sprite, surface};
use crate::value::color::Rgb565;
use crate::value::geometry::{Point, Rect};

/// What a [`Surface`] holds: a palette index (`u8`) or an [`Rgb565`] color. Sealed.
///
/// `Default` gives color 0.
#[expect(private_bounds, reason = "seals the trait")]
pub trait Pixel:
    Copy + Debug + Default + Eq + Hash + Send + Sync + 'static + Raster + Lane + Paint + Depth
{
}

impl Pixel for u8 {}
impl Pixel for Rgb565 {}

/// A surface and colors to draw on it with. Generic code above this floor passes it to a function
/// that is not generic, which is therefore compiled in this crate.
pub(crate) enum ByDepth<'a> {
    Indexed(&'a mut Surface<u8>, &'a [u8]),
    Direct(&'a mut Surface<Rgb565>, &'a [Rgb565]),
}

/// Lets generic code choose between a path for indices and a path for colors.
pub(crate) trait Depth: Sized {
    const IS_INDEX: bool;

    fn to_u16(self) -> u16;

    fn by_depth<'a>(surface: &'a mut Surface<Self>, colors: &'a [Self]) -> ByDepth<'a>;

    /// Calls whichever function makes sprites of this depth.
    fn make_sprites(
        indexed: impl FnOnce() -> Vec<Sprite<u8>>,
        direct: impl FnOnce() -> Vec<Sprite<Rgb565>>,
    ) -> Vec<Sprite<Self>>;
}

impl Depth for u8 {
    const IS_INDEX: bool = true;

    #[inline]
    fn to_u16(self) -> u16 {
        self.into()
    }

    fn by_depth<'a>(surface: &'a mut Surface<Self>, colors: &'a [Self]) -> ByDepth<'a> {
        ByDepth::Indexed(surface, colors)
    }

    fn make_sprites(
        indexed: impl FnOnce() -> Vec<Sprite<u8>>,
        _: impl FnOnce() -> Vec<Sprite<Rgb565>>,
    ) -> Vec<Sprite<Self>> {
        indexed()
    }
}

impl Depth for Rgb565 {
    const IS_INDEX: bool = false;

    #[inline]
    fn to_u16(self) -> u16 {
        self.0
    }

    fn by_depth<'a>(surface: &'a mut Surface<Self>, colors: &'a [Self]) -> ByDepth<'a> {
        ByDepth::Direct(surface, colors)
    }

    fn make_sprites(
        _: impl FnOnce() -> Vec<Sprite<u8>>,
        direct: impl FnOnce() -> Vec<Sprite<Rgb565>>,
    ) -> Vec<Sprite<Self>> {
        direct()
    }
}

/// A generic function is compiled in the crate that calls it, which is unoptimized in a game's
/// debug build. Each method here is a copy of one, for each pixel type, compiled in this crate.
macro_rules! raster {
    ($($name:ident($($argument:ident: $type:ty),*) $(-> $result:ty)? = $function:path;)*) => {
        pub(crate) trait Raster: Sized {
            $(fn $name($($argument: $type),*) $(-> $result)?;)*
        }
        impl Raster for u8 {
            $(fn $name($($argument: $type),*) $(-> $result)? { $function($($argument),*) })*
        }
        impl Raster for Rgb565 {
            $(fn $name($($argument: $type),*) $(-> $result)? { $function($($argument),*) })*
        }
    };
}

raster! {
    filled(size: (i32, i32), color: Self) -> Surface<Self> = surface::filled;
    scroll(surface: &mut Surface<Self>, by: Point) = surface::scroll;
    flip_x(surface: &mut Surface<Self>) = surface::flip_x;
    flip_y(surface: &mut Surface<Self>) = surface::flip_y;
    expand(surface: &Surface<Self>, palette: &Palette, scale: i32, out: &mut [u32], stride: usize) = surface::expand;
    fit(surface: &Surface<Self>, palette: &Palette, size: (i32, i32), out: &mut [u32], stride: usize) = surface::fit;
    clear(surface: &mut Surface<Self>, color: Self) = draw::clear;
    fill_rect(surface: &mut Surface<Self>, rect: Rect, color: Self) = draw::fill_rect;
    stroke_rect(surface: &mut Surface<Self>, rect: Rect, color: Self) = draw::stroke_rect;
    line(surface: &mut Surface<Self>, from: Point, to: Point, color: Self) = draw::line;
    hline(surface: &mut Surface<Self>, first: i32, last: i32, y: i32, color: Self) = draw::hline;
    trimmed_line(surface: &mut Surface<Self>, from: Point, to: Point, color: Self) = draw::trimmed_line;
    fill_triangle(surface: &mut Surface<Self>, corners: [Point; 3], color: Self) = draw::fill_triangle;
    fill_polygon(surface: &mut Surface<Self>, vertices: Vertices<'_>, color: Self) = draw::fill_polygon;
    ellipse(surface: &mut Surface<Self>, center: Point, radii: (i32, i32), solid: bool, color: Self) = draw::ellipse;
    flood_fill(surface: &mut Surface<Self>, start: Point, color: Self) = draw::flood_fill;
    transition(surface: &mut Surface<Self>, transition: &Transition) = Transition::cover;
    blit(surface: &mut Surface<Self>, source: &Surface<Self>, key: Option<Self>, at: Point) = blit::plain;
    blit_with(surface: &mut Surface<Self>, source: &View<'_, Self>, at: Point, options: &BlitOptions<'_, Self>) = blit::with_options;
    text(surface: &mut Surface<Self>, text: &dyn Display, at: Point, color: Self, options: &TextOptions<'_, Self>) = text::draw;
    scan_for(level: Level, rows: Rows<'_, Self>, size: (usize, usize), colors: &[Self]) -> bool = kernel::scan_for;
    sprite(pixels: Surface<Self>, key: Option<Self>) -> Sprite<Self> = sprite::prepare;
    draw_bobs(surface: &mut Surface<Self>, bobs: &mut dyn Iterator<Item = &Bob<Self>>) = sprite::draw_bobs;
    build_atlas(sprites: &[Option<Sprite<Self>>], layout: &Layout) -> Option<Atlas<Self>> = tilemap::build_atlas;
    draw_grid(surface: &mut Surface<Self>, map: &TileMap<Self>, layer: &TileLayer, options: BlitOptions<'_, Self>, style: Style) = tilemap::draw_grid;
    mask(sprite: &Sprite<Self>) -> Mask = sprite::mask_of;
}
