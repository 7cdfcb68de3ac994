//! Names for entries of the default palette.

/// The first, darkest entry of each ramp of 16 in the default palette.
pub(crate) const RED: u8 = 32;
pub(crate) const ORANGE: u8 = 48;
pub(crate) const YELLOW: u8 = 64;
pub(crate) const LIME: u8 = 80;
pub(crate) const GREEN: u8 = 96;
pub(crate) const TEAL: u8 = 112;
pub(crate) const CYAN: u8 = 128;
pub(crate) const BLUE: u8 = 144;
pub(crate) const INDIGO: u8 = 160;
pub(crate) const VIOLET: u8 = 176;
pub(crate) const PINK: u8 = 192;
pub(crate) const BROWN: u8 = 208;
pub(crate) const SLATE: u8 = 240;
pub(crate) const WHITE: u8 = 15;
pub(crate) const NIGHT: u8 = SLATE + 1;

/// A bright color, going round the rainbow as `step` grows.
pub(crate) fn hue(step: i32) -> u8 {
    RED + 9 + 16 * step.rem_euclid(11) as u8
}
