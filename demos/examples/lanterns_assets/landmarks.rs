//! Buildings and their parts.

use t3d_core::{Surface, math};

use crate::paint::{FRAMES, TILE, bordered, length, noise, stamp};
use crate::palette::{BLUE, BROWN, CLEAR, GREEN, INK, STONE, TEAL, entry, shade};
use crate::pictures::picture;

/// The lamplighters' home.
pub(crate) fn cottage() -> Surface {
    let mut cottage = Surface::from_fn((5 * TILE, 5 * TILE), |x, y| {
        let across = (x - 40).abs();
        // The roof sags, so it is steepest at the ridge.
        let roof = 6 + across * 3 / 2 - across * across / 100;
        let under_roof = y - roof;
        let masonry = |x: i32, y: i32| match ((x + y / 4 % 2 * 3) % 7, y % 4) {
            (0, _) | (_, 3) => STONE[0],
            (_, 0) => STONE[2],
            _ => STONE[1],
        };
        match under_roof {
            _ if across > 38 => CLEAR,
            ..0 if (55..66).contains(&x) && (9..12).contains(&y) => STONE[2],
            ..0 if (56..65).contains(&x) && y > 11 => masonry(x, y),
            ..0 => CLEAR,
            0..12 if under_roof < 2 + noise(x / 2, 4, 3) && across % 19 > 6 => GREEN[2],
            0..12 if (x + under_roof / 4 * 2) % 5 == 0 => TEAL[0],
            0..12 => [TEAL[1], TEAL[1], TEAL[0], BLUE[0]][under_roof as usize % 4],
            12 | 13 => BROWN[3],
            _ if across > 29 => CLEAR,
            14 | 15 => BROWN[0],
            _ if y > 70 => masonry(x, y + 1),
            _ if across > 26 || (47..50).contains(&y) || y > 68 => {
                BROWN[1 + usize::from(across == 28 || y == 47)]
            }
            _ if y > 49 && (across - (y - 50) / 2 - 16).abs() < 2 => BROWN[1],
            16..20 => STONE[1],
            _ if y == 50 || noise(x / 3, y / 2, 14) == 0 => STONE[1],
            _ => STONE[2],
        }
    });
    stamp(&mut cottage, &picture("cottage-window"), (32, 53));
    stamp(&mut cottage, &picture("attic-window"), (36, 33));
    bordered(&cottage, INK)
}

/// A frame of pit props, three tiles wide.
pub(crate) fn timbers(tiles_high: i32) -> Surface {
    let timbers = Surface::from_fn((3 * TILE, tiles_high * TILE), |x, y| {
        let from_side = x.min(47 - x);
        let grain = |along: i32, across: i32| usize::from(noise(along / 5, across, 5) > 0);
        match (from_side, y) {
            (0, _) | (_, 0) => CLEAR,
            (5, 3) => STONE[2],
            (_, 1) => BROWN[3],
            (_, 2..6) => BROWN[1 + grain(x, y)],
            (3..8, 6 | 7) => BROWN[0],
            (3, _) => BROWN[1],
            (4..8, _) => BROWN[1 + grain(y % TILE, x)],
            (8.., _) if (from_side + y - 23).abs() < 3 && y > 6 => {
                BROWN[1 + usize::from(from_side + y < 23)]
            }
            _ => CLEAR,
        }
    });
    bordered(&timbers, BROWN[0])
}

/// A pillar set in the back wall, one tile wide.
pub(crate) fn pillar(tiles_high: i32) -> Surface {
    let height = tiles_high * TILE;
    Surface::from_fn((TILE, height), |x, y| match (x, y.min(height - 1 - y)) {
        (_, 3 | 7) | (0 | 15, ..3) | (1 | 14, 4..7) | (2 | 13 | 14, 8..) => entry('2'),
        (0 | 15, _) | (1, 8..) => CLEAR,
        (_, 2 | 6) | (5, 8..) => STONE[2],
        (7 | 10 | 12, 8..) => STONE[0],
        (_, 8..) if y % TILE == 0 => STONE[0],
        _ => STONE[1],
    })
}

pub(crate) fn bookcase() -> Surface {
    let bookcase = Surface::from_fn((2 * TILE, 2 * TILE), |x, y| {
        let book = noise(x / 2, y / 10, 30);
        match (x.min(31 - x), y % 10) {
            (side, _) if side == 0 || y == 0 => CLEAR,
            (1 | 2, _) | (_, 1) => BROWN[2],
            (_, 0) => BROWN[1],
            (_, down) if down < 3 + book % 3 || book > 25 => BROWN[0],
            (_, 7) if book % 2 == 0 => BROWN[3],
            _ => [entry('F'), TEAL[0], GREEN[1], BROWN[2], BLUE[3]][book as usize % 5],
        }
    });
    bordered(&bookcase, BROWN[0])
}

/// A wheel of the clockwork that turned the light. Its frames turn it by one tooth.
pub(crate) fn gear() -> [Surface; FRAMES] {
    [0.0, 0.25, 0.5, 0.75].map(|turn| {
        let gear = Surface::from_fn((2 * TILE, 2 * TILE), |x, y| {
            let (across, down) = (x as f32 - 15.5, y as f32 - 15.5);
            let tooth =
                (math::atan2(down, across) / std::f32::consts::TAU * 8.0 + turn).rem_euclid(1.0);
            let lit = usize::from(across > down);
            match length(across, down) as i32 {
                ..2 => BROWN[0],
                2..4 | 10 => BROWN[2 + lit],
                4..9 if tooth < 0.4 => BROWN[2],
                9..12 => BROWN[2],
                12..15 if tooth < 0.45 => BROWN[2 + lit],
                _ => CLEAR,
            }
        });
        bordered(&gear, BROWN[0])
    })
}

/// The stairhead on the roof, which holds the last door.
pub(crate) fn turret() -> Surface {
    let turret = Surface::from_fn((4 * TILE, 5 * TILE), |x, y| {
        let across = x as f32 - 31.5;
        let roof = 1.0 + y as f32 * 0.3 + (y * y) as f32 / 78.0;
        match y {
            1..4 if across.abs() < 2.0 => entry('I'),
            4..35 if across.abs() < roof => {
                let lit = i32::from(across > -roof * 0.4)
                    + i32::from(across > roof * 0.15 && across < roof * 0.7);
                shade(&TEAL, lit - i32::from(y % 6 == 0))
            }
            35 | 36 if across.abs() < 28.0 => [entry('I'), BROWN[2]][y as usize - 35],
            37.. if across.abs() < 23.0 => {
                let joint = y % 6 == 0 || (x + y / 6 % 2 * 5) % 10 == 0;
                shade(&STONE, 1 + i32::from(across > -14.0 && y > 40) - i32::from(joint))
            }
            _ => CLEAR,
        }
    });
    bordered(&turret, INK)
}

/// The great lens, which stands behind the last lamp.
fn lens() -> Surface {
    Surface::from_fn((44, 46), |x, y| {
        let (across, down) = (x as f32 - 21.5, y as f32 - 21.5);
        match length(across, down) as i32 {
            20.. if y > 36 && across.abs() < (y - 28) as f32 => {
                BROWN[if y % 4 == 1 { 4 } else { 3 }]
            }
            21.. => CLEAR,
            19 | 20 => {
                if across > down {
                    entry('I')
                } else {
                    BROWN[3]
                }
            }
            18 => INK,
            ring if (across + down).abs() < 3.0 && ring > 8 => {
                if ring % 4 == 0 {
                    TEAL[2]
                } else {
                    entry('5')
                }
            }
            ring => shade(&TEAL, [0, 1, 1, 2][ring as usize % 4] - i32::from(down > across + 6.0)),
        }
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
    let mut room = Surface::from_fn((7 * TILE, 6 * TILE), |x, y| {
        let across = x as f32 - 55.5;
        let dome = length(across / 50.0, (y as f32 - 40.0) / 27.0);
        let post = [8, 28, 80, 100].into_iter().find(|left| (*left..left + 4).contains(&x));
        let arch = [(20.0, 9.0), (92.0, 9.0)].into_iter().any(|(middle, radius)| {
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
            45..54 if arch => entry('3'),
            _ => CLEAR,
        }
    });

    stamp(&mut room, &lens(), (34, 50));
    bordered(&room, INK)
}
