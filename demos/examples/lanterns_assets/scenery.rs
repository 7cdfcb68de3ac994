//! Scenery that is too large or too regular to draw as text.

use t3d_core::{Rng, Surface};

use crate::paint::{FRAMES, TILE, at, bordered, length, noise, recolored, stamp, wave};
use crate::palette::{BLUE, BROWN, CLEAR, CYAN, GREEN, INK, STONE, TEAL, entry, shade};
use crate::pictures::picture;

/// Rounded masses of leaves, lit from above. Each mass is a middle and a radius.
pub(crate) fn foliage(size: (i32, i32), masses: &[(i32, i32, i32)], ramp: &[u8]) -> Surface {
    let leaves = picture("leaves");
    let mut rng = Rng::new(7);
    let mut foliage = Surface::new(size);
    for &(middle_x, middle_y, radius) in masses {
        // From the bottom up, so that each spray hangs over those below it.
        for row in (-radius / 5..=radius / 5).rev() {
            for column in -radius / 7 - 1..=radius / 7 {
                let (x, y) =
                    (column * 7 + (row & 1) * 3 + rng.range(0..3), row * 4 + rng.range(-1..2));
                if length(x as f32, y as f32 * 1.35) > radius as f32 {
                    continue;
                }
                let light = (0.9 - (y * 2 - x / 3) as f32 / radius as f32).round() as i32;
                let spray = recolored(&leaves, |color| shade(ramp, i32::from(color) - 3 + light));
                stamp(&mut foliage, &spray, (middle_x + x - 6, middle_y + y - 4));
            }
        }
    }
    foliage
}

pub(crate) fn crown() -> Surface {
    let masses = [
        (64, 20, 20),
        (38, 27, 19),
        (91, 28, 19),
        (21, 44, 14),
        (107, 45, 14),
        (50, 45, 17),
        (80, 46, 17),
    ];
    bordered(&foliage((128, 64), &masses, &GREEN[..4]), GREEN[0])
}

pub(crate) fn bush() -> Surface {
    bordered(&foliage((32, 16), &[(12, 11, 7), (20, 14, 6)], &GREEN[..4]), GREEN[0])
}

/// A trunk two tiles wide, with roots that spread into a tile on each side.
pub(crate) fn trunk(tiles_high: i32) -> Surface {
    let height = tiles_high * TILE;
    Surface::from_fn((4 * TILE, height), |x, y| {
        let up = height - y;
        let spread = (22 - up).max(0).pow(2) as f32 / 36.0;
        let half_width = 12.5 + spread + wave(up, 32) * 0.7;
        let across = (x as f32 - 31.5) / half_width;
        let grain = (across * 12.0 + 20.0 + wave(up + (across * 14.0) as i32, 32) * 1.3) as i32;
        let furrow = grain % 5 == 0 && noise(grain, up % 32 / 6, 5) > 0;
        let tone = match across {
            _ if across.abs() > 1.0 => return CLEAR,
            _ if across.abs() > 1.0 - 1.0 / half_width => return BROWN[0],
            _ if across < -0.45 => 1,
            _ if across > 0.3 && across < 0.8 && grain % 5 == 2 => 3,
            _ => 2,
        };
        if up < 3 + noise(x / 2, 0, 5) {
            GREEN[tone - 1]
        } else {
            BROWN[tone - usize::from(furrow)]
        }
    })
}

/// A plant whose top leans with the wind.
pub(crate) fn swaying(plant: &Surface) -> [Surface; FRAMES] {
    [0, 1, 0, -1].map(|lean| {
        Surface::from_fn(plant.size(), |x, y| {
            at(plant, x - if y < plant.height() / 2 { lean } else { 0 }, y)
        })
    })
}

pub(crate) fn water(is_surface: bool) -> [Surface; FRAMES] {
    [0, 1, 2, 3].map(|frame| {
        Surface::from_fn((TILE, TILE), |x, y| {
            let depth = if is_surface {
                y - 5 + (wave(x + frame * 4, TILE) * 0.9).round() as i32
            } else {
                y + 11
            };
            let ripple = (x + y * 5 + [0, 1, 2, 1][frame as usize]) % TILE < 5;
            match depth {
                ..0 => CLEAR,
                0 if (x + frame * 4) % TILE < 3 => CYAN[0],
                0 => TEAL[2],
                1..4 => TEAL[1],
                _ if ripple && y % 4 == 0 && is_surface => TEAL[1],
                _ if depth < 16 || (depth < 21 && y % 2 == 0) => TEAL[0],
                _ => BLUE[1],
            }
        })
    })
}

pub(crate) fn waterfall() -> [Surface; FRAMES] {
    [0, 1, 2, 3].map(|frame| {
        Surface::from_fn((TILE, TILE), |x, y| {
            match (x, (y - frame * 4 + noise(x / 2, 3, TILE)).rem_euclid(TILE)) {
                (0 | 15, _) | (1 | 14, 0..6) => CLEAR,
                (4 | 9 | 12, 13..) => CYAN[0],
                (_, 11..) => TEAL[2],
                (_, 3..) => TEAL[1],
                _ => TEAL[0],
            }
        })
    })
}

/// Marks the pixels of a window that are cut out of the wall.
pub(crate) const OPENING: u8 = 255;

pub(crate) fn window() -> Surface {
    Surface::from_fn((2 * TILE, 3 * TILE), |x, y| {
        // A pointed arch: each side is an arc around a point on the other.
        let across = (x as f32 - 15.5).abs();
        let radius = length(across + 6.0, (21.0 - y as f32).max(0.0)) - 6.0;
        match y {
            44 => STONE[3],
            45 | 46 => STONE[2],
            47 => BLUE[0],
            _ if radius > 15.0 => CLEAR,
            _ if radius > 14.0 => BLUE[0],
            _ if radius > 11.0 => STONE[if y % 6 == 0 { 1 } else { 2 }],
            _ if radius > 10.0 => STONE[0],
            _ if across < 1.0 || y == 20 || y == 32 => INK,
            _ => OPENING,
        }
    })
}

/// The iron frame and copper dome at the top of the lighthouse.
pub(crate) fn lamp_room() -> Surface {
    let room = Surface::from_fn((7 * TILE, 6 * TILE), |x, y| {
        let across = x as f32 - 55.5;
        let dome = length(across / 50.0, (y as f32 - 40.0) / 27.0);
        let post = [8, 36, 72, 100].into_iter().find(|left| (*left..left + 4).contains(&x));
        let arch =
            [(24.0, 13.0), (56.0, 17.0), (88.0, 13.0)].into_iter().any(|(middle, radius)| {
                (length(x as f32 + 0.5 - middle, y as f32 - 45.0 - radius) - radius).abs() < 1.0
            });
        match y {
            1..14 if across.abs() < 1.0 || length(across, y as f32 - 9.0) < 3.2 => entry('I'),
            ..40 if dome < 1.0 => {
                let around = across / (1.0 - ((y as f32 - 40.0) / 27.0).powi(2)).sqrt();
                let rib = (around + 63.0) as i32 % 14 < 2;
                shade(
                    &TEAL,
                    i32::from(around > -26.0) + i32::from(around > 8.0 && around < 36.0)
                        - i32::from(rib),
                )
            }
            40..45 if across.abs() < 54.0 => {
                [entry('t'), entry('I'), BROWN[3], entry('3'), entry('2')][y as usize - 40]
            }
            45.. if post.is_some() => entry(['3', '4', '3', '2'][(x % 4) as usize]),
            45..58 if arch => entry('3'),
            _ => CLEAR,
        }
    });
    bordered(&room, INK)
}
