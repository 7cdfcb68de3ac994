//! The palette. The first entries are named by the letters that stand for them in `player.txt`.

use t3d_core::prelude::*;

const fn letter(name: char) -> u8 {
    name.to_digit(36).unwrap() as u8
}

pub(crate) const INK: u8 = letter('k');
pub(crate) const WHITE: u8 = letter('w');
pub(crate) const YELLOW: u8 = letter('y');
pub(crate) const ORANGE: u8 = letter('u');
pub(crate) const PANEL: u8 = letter('z');
/// Each of these is light, middle and dark.
pub(crate) const RED: [u8; 3] = [letter('a'), letter('r'), letter('q')];
pub(crate) const BLUE: [u8; 3] = [letter('c'), letter('b'), letter('d')];
pub(crate) const STEEL: [u8; 3] = [letter('g'), letter('h'), letter('i')];
pub(crate) const WOOD: [u8; 3] = [letter('l'), letter('m'), letter('n')];
pub(crate) const CHALK: [u8; 3] = [letter('p'), letter('v'), letter('x')];
/// The first of eight shades of rock, dark to light. Three more eights follow, ever more torchlit.
pub(crate) const ROCK: u8 = 40;

#[rustfmt::skip]
const NAMED: [(char, u32); 22] = [
    ('k', 0x14101E), ('w', 0xFFFFFF), ('y', 0xFFD93D), ('u', 0xE8912B), ('z', 0x221C33),
    ('s', 0xFFCFA0), ('t', 0xDB9470), ('a', 0xFF9488), ('r', 0xE8453C), ('q', 0x9C2438),
    ('c', 0x8FE3FF), ('b', 0x3F8CF0), ('d', 0x2A50A8), ('g', 0xDDE4F0), ('h', 0x939DB8),
    ('i', 0x535A78), ('l', 0xF0B868), ('m', 0xBC7A3C), ('n', 0x6E4226), ('p', 0xF2EBD3),
    ('v', 0xBDB199), ('x', 0x7D7166),
];

/// The lightest shade of each stratum of rock.
const STRATA: [u32; 5] = [0x7F88C4, 0x58A89C, 0xB08A60, 0xA86AB8, 0xD0604C];
const METERS_A_STRATUM: f32 = 70.0;

pub(crate) fn paint(palette: &mut Palette, meters: f32) {
    for (name, hex) in NAMED {
        palette[letter(name)] = Rgb::from_hex(hex);
    }
    let stratum = meters / METERS_A_STRATUM;
    let [upper, lower] = [0, 1].map(|next| STRATA[(stratum as usize + next) % STRATA.len()]);
    let rock = Rgb::from_hex(upper).lerp(Rgb::from_hex(lower), stratum.fract() * 4.0 - 3.0);
    for glow in 0..4 {
        let lit = |color: Rgb, share| color.lerp((255, 170, 70), share * f32::from(glow));
        let first = ROCK + 8 * glow;
        palette.set_ramp(first..=first + 7, lit(palette[INK], 0.04), lit(rock, 0.25));
    }
}

/// Lights rock one step more.
pub(crate) fn torchlight() -> Remap {
    Remap::from_fn(|index| if (ROCK..ROCK + 24).contains(&index) { index + 8 } else { index })
}
