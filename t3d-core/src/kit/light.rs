//! Darkness, and soft lights in it.

use std::fmt;
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::dither::BAYER;
use crate::formats::image::Image;
use crate::graphics::palette::Palette;
use crate::graphics::pixel::{ByDepth, Pixel};
use crate::graphics::surface::Surface;
use crate::value::color::{Rgb, Rgb565};
use crate::value::geometry::{Area, Point, WidePoint};

/// From dark to fully lit.
const LEVELS: usize = 16;
/// The screen is lit a block at a time, so that the light fits on the stack.
const BLOCK: (usize, usize) = (160, 48);
const LIGHTS_ON_STACK: usize = 128;

/// A round light for [`Darkness::draw`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Light {
    /// In the world.
    pub center: Point,
    /// In pixels. The light is even over about half of this, and then fades to nothing.
    pub radius: f32,
    /// From 0 to 1. Where lights overlap, they add up.
    pub strength: f32,
}

impl Light {
    /// One at full strength.
    pub fn new(center: impl Into<Point>, radius: f32) -> Self {
        Self { center: center.into(), radius, strength: 1.0 }
    }

    /// Sets its [`strength`](Self::strength).
    #[must_use]
    pub fn with_strength(self, strength: f32) -> Self {
        Self { strength, ..self }
    }

    /// The square that it can reach.
    fn area(&self) -> Area {
        let (WidePoint { x, y }, reach) = (self.center.into(), i64::from(self.radius as i32));
        Area { left: x - reach, top: y - reach, right: x + reach + 1, bottom: y + reach + 1 }
    }
}

/// Darkens what has been drawn, except near lights. Cheap to clone.
///
/// An 8-bit screen goes through 16 shade tables, so its palette needs dark versions of the art's
/// colors: see [`Palette::add_shades`]. A 16-bit screen is multiplied directly.
///
/// ```
/// use t3d_core::kit::{Darkness, Light};
/// use t3d_core::{Palette, Rgb, Surface};
///
/// let night = Darkness::new(&Palette::default(), Rgb::BLACK); // when the game is built
///
/// let mut screen = Surface::filled((320, 180), Palette::WHITE);
/// night.draw(&mut screen, [Light::new((100, 90), 60.0)]); // after the world, before the HUD
/// assert_eq!(screen.pixel((110, 90)), Some(Palette::WHITE));
/// assert_eq!(screen.pixel((200, 90)), Some(Palette::BLACK));
/// ```
#[derive(Clone, PartialEq)]
pub struct Darkness {
    /// Light that is everywhere, from 0 to 1. Raise it for a dawn, or a flash of lightning.
    pub daylight: f32,
    night: Rgb,
    is_dithered: bool,
    /// A table for each level, darkest first.
    shades: Arc<[u8; LEVELS * 256]>,
}

impl Darkness {
    /// Darkness in which white looks like `night`, and other colors are dimmed in proportion. A dark
    /// blue gives moonlight. It takes about a millisecond to build.
    pub fn new(palette: &Palette, night: impl Into<Rgb>) -> Self {
        let night = night.into();
        let shades = std::array::from_fn(|entry| {
            let (level, index) = (entry / 256, entry as u8);
            let color = shade(palette[index], night, level);
            if color == palette[index] { index } else { palette.nearest(color) }
        });
        Self { daylight: 0.0, night, is_dithered: true, shades: Arc::new(shades) }
    }

    /// Never darkens these palette entries, so that flames, eyes and stars shine. 8-bit screens only.
    #[must_use]
    pub fn with_glowing(mut self, entries: RangeInclusive<u8>) -> Self {
        for table in Arc::make_mut(&mut self.shades).chunks_mut(256) {
            entries.clone().for_each(|index| table[usize::from(index)] = index);
        }
        self
    }

    /// Whether an 8-bit screen's levels are dithered into each other, as they are unless this is
    /// false. Without that, a light has rings.
    #[must_use]
    pub fn with_dither(self, is_dithered: bool) -> Self {
        Self { is_dithered, ..self }
    }

    /// Darkens all of the clip that `lights` do not reach. It allocates nothing, unless more than 128
    /// of them reach the clip.
    ///
    /// The lights and the dither move with the camera. Walls cast no shadows.
    pub fn draw<P: Pixel>(&self, screen: &mut Surface<P>, lights: impl IntoIterator<Item = Light>) {
        let camera = WidePoint::from(screen.camera());
        let view = screen.clip_area().translated(camera.x, camera.y);
        let mut in_view =
            lights.into_iter().filter(|light| light.area().intersection(view).is_some());
        let mut first = [Light::new(Point::ZERO, 0.0); LIGHTS_ON_STACK];
        let mut count = 0;
        for (slot, light) in first.iter_mut().zip(&mut in_view) {
            (*slot, count) = (light, count + 1);
        }
        let rest: Vec<_> = if count == first.len() { in_view.collect() } else { Vec::new() };
        self.draw_by_depth(P::by_depth(screen, &[]), [&first[..count], &rest]);
    }

    fn draw_by_depth(&self, screen: ByDepth<'_>, lights: Lights<'_>) {
        match screen {
            ByDepth::Indexed(screen, _) => self.draw_blocks(screen, lights, Self::shade_indices),
            ByDepth::Direct(screen, _) => self.draw_blocks(screen, lights, Self::shade_colors),
        }
    }

    /// `shade_row` is given a row of a block, its light, and where it starts in the world.
    fn draw_blocks<P: Pixel>(
        &self,
        screen: &mut Surface<P>,
        lights: Lights<'_>,
        shade_row: impl Fn(&Self, &mut [P], &mut [u16], WidePoint),
    ) {
        let (clip, camera) = (screen.clip_area(), WidePoint::from(screen.camera()));
        let mut light = [[0; BLOCK.0]; BLOCK.1];
        for top in (clip.top..clip.bottom).step_by(BLOCK.1) {
            for left in (clip.left..clip.right).step_by(BLOCK.0) {
                let right = clip.right.min(left + BLOCK.0 as i64);
                let bottom = clip.bottom.min(top + BLOCK.1 as i64);
                let world = Area { left, top, right, bottom }.translated(camera.x, camera.y);
                light.as_flattened_mut().fill(fraction(self.daylight));
                for &source in lights.into_iter().flatten() {
                    add_light(&mut light, world, source);
                }
                for (light, y) in light.iter_mut().zip(top..bottom) {
                    let row = &mut screen.row_mut(y as i32)[left as usize..right as usize];
                    shade_row(self, row, light, WidePoint { x: world.left, y: y + camera.y });
                }
            }
        }
    }

    fn shade_indices(&self, row: &mut [u8], light: &mut [u16], start: WidePoint) {
        let pattern = &BAYER[(start.y & 3) as usize];
        let dither: [u16; 8] = std::array::from_fn(|x| match self.is_dithered {
            true => u16::from(pattern[(start.x + x as i64) as usize & 3]) * 4 + 8,
            false => 128,
        });
        // First the offset of each pixel's table, which vectorizes, and then the lookups.
        for light in light.as_chunks_mut::<8>().0 {
            for (light, dither) in light.iter_mut().zip(dither) {
                *light = (times(*light, (LEVELS as u16 - 1) * 256 + 1) + dither) & 0xf00;
            }
        }
        let shades = &*self.shades;
        for (pixel, &table) in row.iter_mut().zip(&*light) {
            *pixel = shades[usize::from(table & 0xf00) | usize::from(*pixel)];
        }
    }

    fn shade_colors(&self, row: &mut [Rgb565], light: &mut [u16], _: WidePoint) {
        let night = <[u8; 3]>::from(self.night).map(|part| u16::from(part) + u16::from(part >> 7));
        for (Rgb565(pixel), &light) in row.iter_mut().zip(&*light) {
            let dim =
                |part: u16, night: u16| (part * (256 - times(!light, 257 - night)) + 128) >> 8;
            let (red, green, blue) = (*pixel >> 11, *pixel >> 5 & 63, *pixel & 31);
            *pixel = dim(red, night[0]) << 11 | dim(green, night[1]) << 5 | dim(blue, night[2]);
        }
    }
}

/// Those on the stack, and any more.
type Lights<'a> = [&'a [Light]; 2];

/// Adds one light to a block that covers `world`. With `t = 1 - (distance / radius)²`, a pixel gets
/// `min(2t², 1)` of its strength.
fn add_light(block: &mut [[u16; BLOCK.0]; BLOCK.1], world: Area, light: Light) {
    let Some(lit) = light.area().intersection(world).filter(|_| light.radius > 0.0) else { return };
    let (center, lit) = (WidePoint::from(light.center), lit.translated(-world.left, -world.top));
    let (columns, rows) =
        (lit.left as usize..lit.right as usize, lit.top as usize..lit.bottom as usize);
    let squared = |distance: i64| {
        let share = distance as f32 / light.radius;
        fraction(share * share)
    };
    // Whole vectors leave no tail. The extra pixels are out of reach, or outside the clip.
    let columns = columns.start & !15..columns.end.next_multiple_of(16);
    let mut across = [0; BLOCK.0];
    for x in columns.clone() {
        across[x] = squared(world.left + x as i64 - center.x);
    }
    let strength = fraction(light.strength);
    for y in rows {
        let room = u16::MAX - squared(world.top + y as i64 - center.y);
        for (sum, &across) in block[y][columns.clone()].iter_mut().zip(&across[columns.clone()]) {
            let nearness = room.saturating_sub(across);
            let curve = times(nearness, nearness);
            // Taking away what is missing keeps full light exactly full.
            *sum = sum.saturating_add(strength - times(!curve.saturating_add(curve), strength))
        }
    }
}

/// From 0 to 1, in 16 bits.
#[inline]
fn fraction(share: f32) -> u16 {
    (share * f32::from(u16::MAX)) as u16
}

#[inline(always)]
fn times(a: u16, b: u16) -> u16 {
    ((u32::from(a) * u32::from(b)) >> 16) as u16
}

fn shade(color: Rgb, night: Rgb, level: usize) -> Rgb {
    let light = night.lerp(Rgb::WHITE, level as f32 / (LEVELS - 1) as f32);
    color.zip(light, |part, light| ((u16::from(part) * u16::from(light) + 127) / 255) as u8)
}

impl fmt::Debug for Darkness {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Darkness");
        fields.field("night", &self.night).field("daylight", &self.daylight).finish_non_exhaustive()
    }
}

impl Palette {
    /// Fills the `spare` entries with the shades that a [`Darkness`] of `night` needs for the
    /// entries in `art`. Call it before [`Darkness::new`].
    pub fn add_shades(
        &mut self,
        art: RangeInclusive<u8>,
        spare: RangeInclusive<u8>,
        night: impl Into<Rgb>,
    ) {
        let night = night.into();
        // Most of the screen is at level 0, so that counts most.
        let levels = [0; LEVELS].into_iter().chain(1..LEVELS - 1);
        let pixels = levels.flat_map(|level| art.clone().map(move |index| (index, level)));
        let rgba = pixels.flat_map(|(index, level)| {
            let Rgb { r, g, b } = shade(self[index], night, level);
            [r, g, b, u8::MAX]
        });
        let rgba: Vec<u8> = rgba.collect();
        // It fails only if `art` is empty.
        if let Ok(image) = Image::from_rgba((rgba.len() as i32 / 4, 1), rgba) {
            self.fit_images([&image], spare);
        }
    }
}
