//! The layout of the palette: ramps from dark to light, which the asset generator fills in.

use crate::rules::CARS;

/// A run of palette entries of one hue.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ramp {
    pub first: u8,
    pub last: u8,
}

impl Ramp {
    const fn new(first: u8, count: u8) -> Ramp {
        Ramp { first, last: first + (count - 1) }
    }

    /// The entry `level` of the way from the darkest (0) to the lightest (1).
    pub const fn at(self, level: f32) -> u8 {
        self.first + (level.clamp(0.0, 1.0) * (self.last - self.first) as f32 + 0.5) as u8
    }
}

/// The color key of every sprite.
pub const CLEAR: u8 = 0;
pub const GRAY: Ramp = Ramp::new(1, 31);
pub const GRASS: Ramp = Ramp::new(32, 32);
pub const LEAF: Ramp = Ramp::new(64, 16);
pub const SAND: Ramp = Ramp::new(80, 16);
pub const RED: Ramp = Ramp::new(96, 16);
pub const BLUE: Ramp = Ramp::new(112, 16);
pub const YELLOW: Ramp = Ramp::new(128, 16);
pub const VIOLET: Ramp = Ramp::new(144, 16);
pub const ORANGE: Ramp = Ramp::new(160, 16);
pub const NAVY: Ramp = Ramp::new(176, 16);
pub const SLATE: Ramp = Ramp::new(192, 16);
pub const PINK: Ramp = Ramp::new(208, 16);
pub const GREEN: Ramp = Ramp::new(224, 16);
/// Between grass and sand, for dust.
pub const OLIVE: Ramp = Ramp::new(240, 16);

/// The paint of each car, and its name.
pub const PAINTS: [(Ramp, &str); CARS] =
    [(RED, "Red"), (BLUE, "Blue"), (YELLOW, "Yellow"), (VIOLET, "Violet")];

pub const BLACK: u8 = GRAY.at(0.0);
pub const WHITE: u8 = GRAY.at(1.0);
/// Labels, and whatever is not selected.
pub const DIM: u8 = NAVY.at(0.85);
pub const GOLD: u8 = YELLOW.at(0.65);
pub const ALERT: u8 = RED.at(0.68);

/// A car's color, for text and markers.
pub const fn of_car(car: usize) -> u8 {
    PAINTS[car].0.at(0.66)
}
