//! Small operations on pictures in which entry 0 is transparent.

use t3d_core::{Rng, Surface, math};

use crate::palette::{CLEAR, INK, shade};

/// The side of a tile, in pixels.
pub(crate) const TILE: i32 = 16;
/// How many frames every looping animation has.
pub(crate) const FRAMES: usize = 4;

/// Every position of an area, in reading order.
pub(crate) fn points((width, height): (i32, i32)) -> impl Iterator<Item = (i32, i32)> {
    (0..height).flat_map(move |y| (0..width).map(move |x| (x, y)))
}

/// A pixel, which is transparent outside the picture.
pub(crate) fn at(picture: &Surface, x: i32, y: i32) -> u8 {
    picture.pixel((x, y)).unwrap_or(CLEAR)
}

pub(crate) fn stamp(target: &mut Surface, picture: &Surface, (left, top): (i32, i32)) {
    for (x, y) in points(picture.size()) {
        let color = at(picture, x, y);
        if color != CLEAR {
            target.set_pixel((left + x, top + y), color);
        }
    }
}

/// Stamps on a picture that repeats, so that what leaves one side enters at the other.
pub(crate) fn stamp_wrapped(target: &mut Surface, picture: &Surface, (left, top): (i32, i32)) {
    for shift in [-target.width(), 0, target.width()] {
        stamp(target, picture, (left + shift, top));
    }
}

pub(crate) fn mirrored(picture: &Surface) -> Surface {
    Surface::from_fn(picture.size(), |x, y| at(picture, picture.width() - 1 - x, y))
}

pub(crate) fn recolored(picture: &Surface, color_for: impl Fn(u8) -> u8) -> Surface {
    Surface::from_fn(picture.size(), |x, y| match at(picture, x, y) {
        CLEAR => CLEAR,
        color => color_for(color),
    })
}

/// The picture with a border of `color` around its shapes, at the same size.
pub(crate) fn bordered(picture: &Surface, color: u8) -> Surface {
    Surface::from_fn(picture.size(), |x, y| {
        let mut neighbors = [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)].into_iter();
        match at(picture, x, y) {
            CLEAR if neighbors.any(|(x, y)| at(picture, x, y) != CLEAR) => color,
            own => own,
        }
    })
}

/// The picture with an outline, which adds a pixel on each side.
pub(crate) fn outlined(picture: &Surface) -> Surface {
    let size = (picture.width() + 2, picture.height() + 2);
    bordered(&Surface::from_fn(size, |x, y| at(picture, x - 1, y - 1)), INK)
}

/// Pictures of one size, side by side.
pub(crate) fn strip(frames: &[Surface]) -> Surface {
    let (width, height) = frames[0].size();
    Surface::from_fn((width * frames.len() as i32, height), |x, y| {
        at(&frames[(x / width) as usize], x % width, y)
    })
}

/// A fixed random number below `limit` for a position.
pub(crate) fn noise(x: i32, y: i32, limit: i32) -> i32 {
    Rng::new((x as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15) ^ (y as u64).wrapping_mul(0xc2b2_ae3d))
        .range(0..limit)
}

/// A sine wave from -1 to 1 that repeats every `period`.
pub(crate) fn wave(position: i32, period: i32) -> f32 {
    math::sin(position.rem_euclid(period) as f32 / period as f32 * std::f32::consts::TAU)
}

pub(crate) fn length(x: f32, y: f32) -> f32 {
    (x * x + y * y).sqrt()
}

/// A color part of the way along a ramp: flat bands, dithered where they meet.
pub(crate) fn blend(ramp: &[u8], step: f32, x: i32, y: i32) -> u8 {
    let threshold = [[0.32, 0.56], [0.68, 0.44]][(y & 1) as usize][(x & 1) as usize];
    shade(ramp, (step + threshold).floor() as i32)
}
