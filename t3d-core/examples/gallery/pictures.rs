//! Sprites and backgrounds, drawn by code.

use t3d_core::prelude::*;

use crate::colors::{BLUE, BROWN, GREEN, ORANGE, SLATE, TEAL, WHITE, YELLOW};
use crate::layout::PANEL;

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

pub(crate) fn fish() -> Sprite {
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
pub(crate) fn slime_template() -> Sprite {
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
pub(crate) fn landscape() -> Surface {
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

/// A ball of one color that fades toward its rim, with its origin in the middle.
pub(crate) fn puff<P: t3d_core::Pixel>(color: P) -> Result<Sprite<P>, t3d_core::Error> {
    let alpha = Surface::from_fn((64, 64), |x, y| {
        let from_center = Vec2::new(x as f32 - 31.5, y as f32 - 31.5).length() / 32.0;
        (255.0 * (1.0 - from_center * from_center).max(0.0).powi(2)) as u8
    });
    Ok(Sprite::new(Surface::filled((64, 64), color), None).with_alpha(alpha)?.with_origin((32, 32)))
}
