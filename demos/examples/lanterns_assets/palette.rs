//! The 64 colors of every image. Ramps run from dark to light.

use t3d_core::{Palette, Rgb};

pub(crate) const CLEAR: u8 = 0;
pub(crate) const INK: u8 = 1;
pub(crate) const CREAM: u8 = 5;
pub(crate) const BLUE: [u8; 6] = [6, 7, 8, 9, 10, 11];
pub(crate) const GREEN: [u8; 5] = [12, 13, 14, 15, 16];
pub(crate) const TEAL: [u8; 3] = [17, 18, 19];
pub(crate) const BROWN: [u8; 6] = [20, 21, 22, 23, 24, 25];
pub(crate) const PURPLE: [u8; 5] = [26, 27, 28, 29, 30];
pub(crate) const STONE: [u8; 5] = [31, 32, 33, 34, 35];
pub(crate) const RED: [u8; 3] = [36, 37, 38];
pub(crate) const FLAME: [u8; 4] = [59, 58, 57, 56];
pub(crate) const CYAN: [u8; 2] = [62, 61];
pub(crate) const STAR: u8 = 63;

/// Each entry's letter in text pictures, and its color.
#[rustfmt::skip]
const ENTRIES: [(char, u32); 64] = [
    // Transparent, the outline and the interface.
    ('.', 0x000000), ('#', 0x150f20), ('2', 0x2d2f4c), ('3', 0x5a6389), ('4', 0xa0abc8), ('5', 0xfff4dc),
    // Sky and distance.
    ('a', 0x1f2148), ('b', 0x2a3262), ('c', 0x36477e), ('d', 0x466098), ('e', 0x5e80b2), ('f', 0x8cadcf),
    // Leaves and water.
    ('g', 0x17363f), ('h', 0x20574b), ('i', 0x367f4e), ('j', 0x66ab4a), ('k', 0xb1d65e),
    ('l', 0x27506e), ('m', 0x397f92), ('n', 0x6cc2bd),
    // Earth and wood.
    ('o', 0x2c1b2e), ('p', 0x4b2c39), ('q', 0x744442), ('r', 0xa26846), ('s', 0xd0975c), ('t', 0xf5cf96),
    // Cave rock.
    ('u', 0x241a3a), ('v', 0x3f2b57), ('w', 0x654478), ('x', 0x946793), ('y', 0xc99bb2),
    // Masonry.
    ('A', 0x483b54), ('B', 0x66566c), ('C', 0x958286), ('D', 0xc2ad9b), ('E', 0xe6d5b5),
    // Cloth and brass.
    ('F', 0x682143), ('G', 0xab3355), ('H', 0xee7d86), ('I', 0xe9ae3e),
    // The four cloaks. Only the first is drawn, and the game remaps it.
    ('J', 0x6b1a35), ('K', 0xb02a38), ('L', 0xe84a3c), ('M', 0xff8f66),
    (' ', 0x232f7a), (' ', 0x2c5cc0), (' ', 0x3f95ee), (' ', 0x8fd6ff),
    (' ', 0x14503f), (' ', 0x1f8f4a), (' ', 0x4ccb54), (' ', 0xb5f47e),
    (' ', 0x46207a), (' ', 0x7b38bd), (' ', 0xb262ee), (' ', 0xe7a9ff),
    // These glow: the game never darkens them.
    ('W', 0xfff7c4), ('X', 0xffd95a), ('Y', 0xffa132), ('Z', 0xe8612a),
    ('R', 0xff3848), ('S', 0xb4fff2), ('T', 0x3cc8dc), ('*', 0xe4e9ff),
];

pub(crate) fn palette() -> Palette {
    Palette::from_colors(ENTRIES.map(|(_, hex)| Rgb::from_hex(hex)))
}

/// The entry that a letter of a text picture stands for.
pub(crate) fn entry(letter: char) -> u8 {
    let found = ENTRIES.iter().position(|&(known, _)| known == letter);
    found.unwrap_or_else(|| panic!("no color has the letter {letter:?}")) as u8
}

/// A step of a ramp, or its nearest end.
pub(crate) fn shade(ramp: &[u8], step: i32) -> u8 {
    ramp[step.clamp(0, ramp.len() as i32 - 1) as usize]
}
