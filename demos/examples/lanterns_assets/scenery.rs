//! Trees and water, which are too large or too regular to draw as text.

use t3d_core::{Rng, Surface};

use crate::paint::{FRAMES, TILE, at, bordered, length, mirrored, noise, recolored, stamp, wave};
use crate::palette::{BROWN, CLEAR, CYAN, GREEN, TEAL, shade};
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

/// The top of a tree, ten tiles wide, with the limbs that carry it.
pub(crate) fn crown() -> Surface {
    let mut crown = foliage(
        (160, 96),
        &[(50, 54, 17), (112, 56, 17), (80, 46, 20)],
        &[GREEN[0], GREEN[0], GREEN[1]],
    );
    stamp(&mut crown, &limb(), (88, 52));
    stamp(&mut crown, &mirrored(&limb()), (24, 46));
    let masses = [
        (82, 20, 22),
        (52, 25, 20),
        (112, 29, 20),
        (26, 42, 18),
        (135, 47, 17),
        (62, 43, 17),
        (96, 46, 18),
    ];
    stamp(&mut crown, &bordered(&foliage((160, 96), &masses, &GREEN[..4]), GREEN[0]), (0, 0));
    crown
}

/// A branch that leaves a trunk at the bottom left, and rises to the right.
pub(crate) fn limb() -> Surface {
    let limb = Surface::from_fn((3 * TILE, 2 * TILE), |x, y| {
        let top = 21 - x * 4 / 5 + x * x / 125 + (wave(x, 22) * 1.2) as i32;
        let thickness = 9 - x / 6;
        match y - top {
            below if below < 0 || below >= thickness || x > 44 => CLEAR,
            0 => BROWN[3],
            below if below * 2 > thickness || noise(x / 4, below, 5) == 0 => BROWN[1],
            _ => BROWN[2],
        }
    });
    bordered(&limb, BROWN[0])
}

pub(crate) fn bush() -> Surface {
    bordered(&foliage((32, 16), &[(12, 11, 7), (20, 14, 6)], &GREEN[..4]), GREEN[0])
}

/// Ivy that trails down a wall, two tiles wide and three high.
pub(crate) fn ivy() -> Surface {
    let mut ivy = Surface::new((2 * TILE, 3 * TILE));
    for (left, long) in [(2, 18), (9, 42), (17, 27), (24, 12)] {
        for y in (0..long).step_by(3) {
            let x = left + (wave(y + left * 3, 26) * 2.0) as i32 + y % 2 * 2;
            let dimmed = noise(left, y, 2) as u8;
            stamp(&mut ivy, &recolored(&picture("ivy-leaf"), |color| color - dimmed), (x, y));
        }
    }
    ivy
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
                _ => TEAL[0],
            }
        })
    })
}

pub(crate) fn waterfall() -> [Surface; FRAMES] {
    const STREAKS: [i32; 16] = [0, 9, 3, 3, 12, 6, 14, 1, 1, 8, 13, 4, 10, 10, 2, 0];
    [0, 1, 2, 3].map(|frame| {
        Surface::from_fn((TILE, TILE), |x, y| {
            match (x, (y - frame * 4 + STREAKS[x as usize]).rem_euclid(TILE)) {
                (0 | 15, _) | (1 | 14, 0..9) => CLEAR,
                (4 | 11, 11..) => CYAN[0],
                (2 | 5 | 10 | 13, 5..) | (1 | 14, _) => TEAL[2],
                (3 | 7 | 8, 0..8) => TEAL[0],
                _ => TEAL[1],
            }
        })
    })
}

/// The foam at the foot of a waterfall, three tiles wide.
pub(crate) fn foam() -> [Surface; FRAMES] {
    [0, 1, 2, 3].map(|frame| {
        let mut foam = Surface::new((3 * TILE, TILE));
        for (bubble, x) in (0..).zip((12..=36).step_by(4)) {
            let radius = 2 + (bubble * 3 + frame) % 3 - i32::from(bubble % 6 == 0);
            foam.fill_circle((x, 6), radius, TEAL[2]);
            foam.fill_circle((x, 5), radius - 1, if bubble % 2 == 0 { CYAN[0] } else { TEAL[2] });
        }
        foam
    })
}

/// Three tall crystals, two tiles wide and high.
pub(crate) fn crystals() -> Surface {
    let mut crystals = Surface::new((2 * TILE, 2 * TILE));
    for (foot, lean, height, half_width) in
        [(15, 1, 30, 4), (10, -4, 19, 3), (21, 5, 21, 3), (15, -1, 10, 2)]
    {
        let prism = Surface::from_fn(crystals.size(), |x, y| {
            let (up, across) = (31 - y, x - foot - (31 - y) * lean / 12);
            let to_tip = height - up;
            match across {
                _ if across.abs() > half_width.min(to_tip * 2 / 3) || to_tip < 0 => CLEAR,
                _ if up < 4 + across.abs() => TEAL[usize::from(across < 1)],
                ..=0 if to_tip < 7 || across == -1 => CYAN[1],
                ..0 => TEAL[2],
                _ if across < half_width - 1 => CYAN[0],
                _ => TEAL[1],
            }
        });
        stamp(&mut crystals, &bordered(&prism, TEAL[0]), (0, 0));
    }
    crystals
}
