//! Lighting by palette index: a brighter surface takes a later entry of its color's ramp.

use glam::Vec3;
use t3d_core::{Palette, Point, Rgb};

/// A run of palette entries that shades one color from dark to light.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ramp {
    first: u8,
    len: u8,
}

impl Ramp {
    /// The level at which a ramp shows its own color. Higher levels are highlights.
    pub const FULL: f32 = 0.8;

    /// The `len` entries from `first` on.
    pub const fn new(first: u8, len: u8) -> Self {
        assert!(
            len >= 2 && first as usize + len as usize <= 256,
            "a ramp is 2 or more entries of the palette"
        );
        Self { first, len }
    }

    /// Fills the ramp's entries: from a cool near-black, through `color`, toward a warm white.
    pub fn paint(self, palette: &mut Palette, color: Rgb) {
        let color = Vec3::from([color.r, color.g, color.b].map(f32::from));
        let shadow = color * 0.1 + Vec3::new(4.0, 4.0, 14.0);
        let highlight = color.lerp(Vec3::new(255.0, 252.0, 240.0), 0.6);
        for step in 0..self.len {
            let level = f32::from(step) / f32::from(self.len - 1);
            let mixed = if level < Self::FULL {
                shadow.lerp(color, level / Self::FULL)
            } else {
                color.lerp(highlight, (level - Self::FULL) / (1.0 - Self::FULL))
            };
            let [r, g, b] = mixed.round().to_array().map(|channel| channel as u8);
            palette[self.first + step] = Rgb::new(r, g, b);
        }
    }

    /// The entry nearest to `level`, from 0 (darkest) to 1 (lightest).
    pub fn shade(self, level: f32) -> u8 {
        self.entry(level, 0.5)
    }

    /// One of the two entries round `level`, in a pattern that hides the steps of a gradient.
    pub fn dithered(self, level: f32, pixel: Point) -> u8 {
        const THRESHOLDS: [[f32; 2]; 2] = [[0.125, 0.625], [0.875, 0.375]];
        self.entry(level, THRESHOLDS[(pixel.y & 1) as usize][(pixel.x & 1) as usize])
    }

    fn entry(self, level: f32, rounding: f32) -> u8 {
        self.first + (level.clamp(0.0, 1.0) * f32::from(self.len - 1) + rounding) as u8
    }
}

/// A distant lamp.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Light {
    toward: Vec3,
    ambient: f32,
}

impl Light {
    /// A lamp in the direction `toward`. Surfaces that face away from it have the level `ambient`.
    pub fn new(toward: Vec3, ambient: f32) -> Self {
        Self { toward: toward.normalize(), ambient }
    }

    /// The level of a matte surface, up to [`Ramp::FULL`]. The light wraps round to the far side,
    /// so that faces in shadow still differ from each other.
    pub fn level(self, normal: Vec3) -> f32 {
        let facing = 0.5 + 0.5 * normal.dot(self.toward);
        self.ambient + (Ramp::FULL - self.ambient) * facing * facing
    }

    /// The level of a polished surface seen along `sight`: [`Self::level`] and a glint.
    pub fn glossy_level(self, normal: Vec3, sight: Vec3) -> f32 {
        let mirrored = sight.reflect(normal).dot(self.toward);
        let glint = ((mirrored - 0.85) / 0.15).max(0.0);
        self.level(normal) + 0.5 * glint * glint
    }
}
