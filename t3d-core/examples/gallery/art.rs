//! The pictures and tables that the pages share, all made at start-up.

use t3d_core::Error;
use t3d_core::prelude::*;

use crate::page::PANEL;
use crate::pages::{images::Conversions, tiles::Maps};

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

const FISH: [&str; 16] = [
    "..........kkkk..........",
    ".........kooook.........",
    "........koooookkkk......",
    "kkk....kkkkkkkoowwkk....",
    "kook..koowwoooooowwok...",
    "koookkooowwooooooowook..",
    "kyoookooowwoooooowwwwok.",
    ".kyooooooowwooooowwkwok.",
    ".kyooooooowwooooowwkwook",
    ".kyoooodddwwoddoooooook.",
    "kyoookdddwwddyydddwdkkk.",
    "kyookkdddwwdyyddddwddk..",
    "kook..kddwwddddddwwdk...",
    "kkk....kkkkkkkkkkkkk....",
    ".........kddk.kdk.......",
    "..........kk...k........",
];

fn fish() -> Sprite {
    let inks =
        [(b'k', BROWN), (b'o', ORANGE + 8), (b'd', ORANGE + 6), (b'y', ORANGE + 12), (b'w', WHITE)];
    let pixels = Surface::from_fn((24, 16), |x, y| {
        let letter = FISH[y as usize].as_bytes()[x as usize];
        inks.iter().find(|(other, _)| *other == letter).map_or(0, |&(_, index)| index)
    });
    Sprite::keyed(&pixels, 0)
}

/// A lit sphere in one ramp.
pub(crate) fn ball(radius: i32, ramp: u8) -> Sprite {
    let mut pixels = Surface::new((2 * radius + 1, 2 * radius + 1));
    for step in 0..11 {
        let (center, size) = (radius - radius * step / 28, radius - radius * step / 11);
        pixels.fill_circle((center, center), size, ramp + 4 + step as u8);
    }
    Sprite::keyed(&pixels, 0)
}

/// Four frames of a slime, 24 pixels a side, between the lines of a T3DLIB template.
fn slime_template() -> Sprite {
    let mut sheet = Surface::filled((4 * 25 + 1, 26), SLATE + 7);
    for (frame, (rx, ry, lift)) in (0..).zip([(11, 6, 0), (9, 8, 0), (7, 9, 4), (9, 8, 2)]) {
        let (x, y) = (frame * 25 + 13, 24 - ry - lift);
        sheet.fill_rect((frame * 25 + 1, 1, 24, 24), 0);
        sheet.fill_ellipse((x, y), (rx, ry), GREEN + 2);
        sheet.fill_ellipse((x, y), (rx - 1, ry - 1), GREEN + 7);
        sheet.fill_ellipse((x - 1, y - 1), (rx - 2, ry - 2), GREEN + 9);
        sheet.fill_ellipse((x - rx / 2 + 1, y - ry / 2), (2, 1), GREEN + 14);
        sheet.fill_rect((x - 2, y - 1, 2, 3), GREEN);
        sheet.fill_rect((x + 3, y - 1, 2, 3), GREEN);
    }
    Sprite::keyed(&sheet, 0)
}

/// The height of a ridge that repeats every `width` pixels.
pub(crate) fn ridge(x: i32, width: i32, phase: f32) -> f32 {
    let angle = x as f32 / width as f32 * std::f32::consts::TAU + phase;
    math::sin(angle) * 0.5 + math::sin(angle * 3.0 + phase) * 0.3 + math::sin(angle * 7.0) * 0.1
}

/// Hills under a daytime sky. Its left and right edges join.
fn landscape() -> Surface {
    let mut view =
        Surface::from_fn(PANEL, |x, y| BLUE + 8 + ((y + (x + y) % 2 * 5) / 12).min(6) as u8);
    view.fill_circle((112, 24), 13, YELLOW + 14);
    view.fill_circle((112, 24), 11, YELLOW + 11);
    for (x, y, radius) in
        [(24, 26, 6), (34, 22, 9), (46, 26, 7), (70, 42, 4), (77, 40, 6), (85, 42, 4)]
    {
        view.fill_ellipse((x, y), (radius + 3, radius - 1), WHITE);
    }
    for (base, height, phase, color) in
        [(62.0, 18.0, 1.0, SLATE + 9), (78.0, 12.0, 3.5, TEAL + 6), (94.0, 7.0, 5.0, GREEN + 7)]
    {
        for x in 0..PANEL.0 {
            let top = (base + ridge(x, PANEL.0, phase) * height) as i32;
            view.vline(top, PANEL.1, x, color);
            view.vline(top, top + 1, x, color + 2);
        }
    }
    view
}

pub(crate) struct Art {
    pub(crate) fish: Sprite,
    pub(crate) template: Sprite,
    pub(crate) slime: Sheet,
    pub(crate) landscape: Surface,
    pub(crate) translucent: BlendTable,
    pub(crate) additive: BlendTable,
    pub(crate) shadow: Remap,
    pub(crate) chinese: Font,
    pub(crate) maps: Maps,
    pub(crate) conversions: Conversions,
    pub(crate) deep_fish: Sprite<Rgb565>,
}

impl Art {
    pub(crate) fn new() -> Result<Self, Error> {
        let (palette, fish, template) = (Palette::default(), fish(), slime_template());
        #[cfg(feature = "fonts")]
        let chinese = Font::from_bytes(include_bytes!("chinese.bdf"))?;
        #[cfg(not(feature = "fonts"))]
        let chinese = Font::default();
        Ok(Self {
            slime: Sheet::template(&template, (24, 24))?,
            deep_fish: Image::from_bytes(&fish.to_png(&palette)?)?.to_sprite(),
            fish,
            template,
            landscape: landscape(),
            translucent: BlendTable::translucent(&palette, 0.5),
            additive: BlendTable::additive(&palette),
            shadow: Remap::shade(&palette, 0.55),
            chinese,
            maps: Maps::new()?,
            conversions: Conversions::new()?,
        })
    }

    pub(crate) fn animate(&mut self) {
        self.maps.island.animate();
    }
}
