//! The palette: a few flat colors for text, and a ramp of shades for each material.

use t3d_core::prelude::*;
use t3d_demos::solid::Ramp;

pub(crate) const INK: u8 = 0;
pub(crate) const WHITE: u8 = 1;
pub(crate) const GRAY: u8 = 2;
pub(crate) const GOLD: u8 = 3;
pub(crate) const ALARM: u8 = 4;
pub(crate) const PANEL: u8 = 5;
pub(crate) const SLATE: u8 = 6;

pub(crate) const IVORY: Ramp = Ramp::new(8, 16);
pub(crate) const CLOTH: Ramp = Ramp::new(136, 44);
pub(crate) const MAHOGANY: Ramp = Ramp::new(180, 16);
pub(crate) const OAK: Ramp = Ramp::new(196, 20);
pub(crate) const WALLPAPER: Ramp = Ramp::new(216, 16);
pub(crate) const RUG: Ramp = Ramp::new(232, 16);
pub(crate) const BRASS: Ramp = Ramp::new(248, 8);

/// The color of ball `number`, from 1 to 15. A stripe shares that of the solid eight below it.
pub(crate) const fn ball(number: usize) -> Ramp {
    Ramp::new(24 + 14 * ((number - 1) % 8) as u8, 14)
}

pub(crate) fn paint(palette: &mut Palette) {
    let flat = [0x08080E, 0xFFFFFF, 0xA4A8BA, 0xFFD45C, 0xFF6B5C, 0x171926, 0x383C54];
    *palette = Palette::from_colors(flat.map(Rgb::from_hex));
    let balls = [0xFFCB1F, 0x2460F0, 0xEE2B28, 0x8A3CD0, 0xFF8018, 0x2C8A16, 0x96283A, 0x26262E];
    let materials = [
        (IVORY, 0xFAF6E8),
        (CLOTH, 0x22A470),
        (MAHOGANY, 0x8E4526),
        (OAK, 0xD9A468),
        (WALLPAPER, 0x4A6E96),
        (RUG, 0x9A3040),
        (BRASS, 0xE0B850),
    ];
    for (ramp, hex) in (1..=8).map(ball).zip(balls).chain(materials) {
        ramp.paint(palette, Rgb::from_hex(hex));
    }
}
