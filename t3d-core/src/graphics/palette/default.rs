//! The colors a game starts with.

use super::Palette;
use crate::value::color::Rgb;

/// In the order of the PC's text colors, so that 0 is black and 15 white.
const BASIC: [u32; 16] = [
    0x000000, 0x1f3a93, 0x1e8a3c, 0x1a9a9e, 0xb02a2a, 0x8e3aa8, 0x9a5b28, 0xaeb2b8, //
    0x555a63, 0x4f8cff, 0x5fe05a, 0x63e6f0, 0xff5a4f, 0xff74d0, 0xffe34d, 0xffffff,
];

/// The indices of the basic colors. They hold in the default palette and in one made for true-color
/// images, but an indexed file brings a palette of its own.
impl Palette {
    /// Black.
    pub const BLACK: u8 = 0;
    /// Dark blue.
    pub const DARK_BLUE: u8 = 1;
    /// Dark green.
    pub const DARK_GREEN: u8 = 2;
    /// Dark cyan.
    pub const DARK_CYAN: u8 = 3;
    /// Dark red.
    pub const DARK_RED: u8 = 4;
    /// Purple.
    pub const PURPLE: u8 = 5;
    /// Brown.
    pub const BROWN: u8 = 6;
    /// Light gray.
    pub const LIGHT_GRAY: u8 = 7;
    /// Dark gray.
    pub const DARK_GRAY: u8 = 8;
    /// Blue.
    pub const BLUE: u8 = 9;
    /// Green.
    pub const GREEN: u8 = 10;
    /// Cyan.
    pub const CYAN: u8 = 11;
    /// Red.
    pub const RED: u8 = 12;
    /// Pink.
    pub const PINK: u8 = 13;
    /// Yellow.
    pub const YELLOW: u8 = 14;
    /// White.
    pub const WHITE: u8 = 15;
}

/// The darkest, purest and lightest color of each ramp of 16.
const RAMPS: [[u32; 3]; 15] = [
    [0x0c0c0c, 0x858585, 0xf2f2f2], // gray
    [0x24040c, 0xe6202a, 0xffdcd4], // red
    [0x2a0e04, 0xf57f17, 0xffeccc], // orange
    [0x261c04, 0xf5d41e, 0xfffcd6], // yellow
    [0x101e04, 0x94d422, 0xf2ffd0], // lime
    [0x041c0e, 0x24b43c, 0xdaffd8], // green
    [0x031a1a, 0x17b592, 0xd4fff0], // teal
    [0x041826, 0x22c3ee, 0xdcfaff], // cyan
    [0x060e2c, 0x2a74ee, 0xd8eaff], // blue
    [0x0a0628, 0x3c32dc, 0xdedcff], // indigo
    [0x16062a, 0x9a3ce6, 0xf0dcff], // violet
    [0x240620, 0xee3ca8, 0xffdcf0], // pink
    [0x1c0e08, 0xb07850, 0xffe6cc], // brown and skin
    [0x12160c, 0x7c8c54, 0xeaf0d2], // olive
    [0x0c101c, 0x6a7c9c, 0xe0e8f4], // slate
];

/// Sixteen basic colors (0 is black, 15 white), then fifteen ramps of sixteen, dark to light:
///
/// | from | ramp | from | ramp | from | ramp |
/// |---|---|---|---|---|---|
/// | 16 | gray | 96 | green | 176 | violet |
/// | 32 | red | 112 | teal | 192 | pink |
/// | 48 | orange | 128 | cyan | 208 | brown and skin |
/// | 64 | yellow | 144 | blue | 224 | olive |
/// | 80 | lime | 160 | indigo | 240 | slate |
///
/// Each ramp is purest at its start plus 8.
impl Default for Palette {
    fn default() -> Self {
        let mut palette = Self::from_colors(BASIC.map(Rgb::from_hex));
        for (start, ramp) in (16..=240).step_by(16).zip(RAMPS) {
            let [dark, pure, light] = ramp.map(Rgb::from_hex);
            palette.set_ramp(start..=start + 8, dark, pure);
            palette.set_ramp(start + 8..=start + 15, pure, light);
        }
        palette
    }
}
