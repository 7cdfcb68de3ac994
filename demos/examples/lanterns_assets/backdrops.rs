//! The parallax pictures behind each level. They repeat sideways, and are bluer and paler with distance.

use t3d_core::{Rng, Surface};

use crate::levels::Theme;
use crate::paint::{at, blend, length, noise, points, stamp_wrapped, wave};
use crate::palette::{BLUE, CLEAR, CREAM, CYAN, FLAME, GREEN, STAR, TEAL, shade};
use crate::scenery::foliage;

const WIDTH: i32 = 320;
const MOON: (i32, i32) = (236, 38);

pub(crate) struct Backdrop {
    /// The layer's name, and its file's without `.png`.
    pub(crate) name: &'static str,
    pub(crate) picture: Surface,
    pub(crate) parallax: (f32, f32),
    /// Where its top is on the screen when the camera is at the top of the map.
    pub(crate) top: i32,
    pub(crate) repeats_down: bool,
}

pub(crate) fn backdrops(theme: Theme) -> [Backdrop; 3] {
    let band = |name, picture, parallax, top| Backdrop {
        name,
        picture,
        parallax,
        top,
        repeats_down: false,
    };
    let tiled =
        |name, picture, parallax| Backdrop { name, picture, parallax, top: 0, repeats_down: true };
    match theme {
        Theme::Woods => [
            tiled("sky", sky(), (0.0, 0.0)),
            band("hills", hills(), (0.15, 0.1), 78),
            band("forest", forest(), (0.45, 0.35), -8),
        ],
        Theme::Caves => [
            tiled("cave-far", cave_far(), (0.1, 0.1)),
            tiled("cave-middle", columns(3, 256, [BLUE[1], BLUE[2], BLUE[3]]), (0.3, 0.3)),
            tiled("cave-near", columns(2, 288, [BLUE[0], BLUE[1], TEAL[0]]), (0.55, 0.55)),
        ],
        Theme::Tower => [
            tiled("sky", sky(), (0.0, 0.0)),
            band("sea", sea(), (0.0, 0.04), 126),
            band("clouds", clouds(), (0.25, 0.2), 100),
        ],
    }
}

fn sky() -> Surface {
    let from_moon = |x: i32, y: i32| length((x - MOON.0) as f32, (y - MOON.1) as f32);
    let mut sky = Surface::from_fn((WIDTH, 180), |x, y| {
        let halo = (1.0 - from_moon(x, y) / 70.0).max(0.0);
        blend(&BLUE, 1.0 + y as f32 / 36.0 + halo * halo * 4.0, x, y)
    });
    let mut rng = Rng::new(3);
    for star in 0..70 {
        let (x, y) = (rng.range(2..WIDTH - 2), rng.range(2..96));
        if from_moon(x, y) > 30.0 {
            if star % 9 == 0 {
                sky.hline(x - 1, x + 1, y, BLUE[5]);
                sky.vline(y - 1, y + 1, x, BLUE[5]);
            }
            sky.set_pixel((x, y), if star % 3 == 0 { STAR } else { BLUE[5] });
        }
    }
    sky.fill_circle(MOON, 15, STAR);
    // Only the crescent glows. The rest of the disc darkens with the sky.
    for (x, y) in points(sky.size()) {
        if at(&sky, x, y) == STAR && from_moon(x, y) < 17.0 && from_moon(x + 7, y + 4) < 14.5 {
            sky.set_pixel((x, y), if from_moon(x + 7, y + 4) > 13.3 { CREAM } else { BLUE[4] });
        }
    }
    for (x, y, width) in [(170, 50, 84), (40, 72, 96), (270, 82, 70)] {
        stamp_wrapped(&mut sky, &cloud(width, 14, [BLUE[3], BLUE[4], BLUE[5]]), (x, y));
    }
    sky
}

/// Round puffs on a flat base, with a lit rim.
fn cloud(width: i32, height: i32, ramp: [u8; 3]) -> Surface {
    let mut shape = Surface::new((width, height));
    for x in (10..width - 9).step_by(9) {
        let swell = wave(x, width * 2) * (height - 3) as f32;
        let radius = (swell as i32 - noise(x, width, height / 3 + 1)).max(2);
        shape.fill_ellipse(
            (x, height - 1),
            ((radius * 3 / 2).max(9).min(x).min(width - 1 - x), radius),
            1,
        );
    }
    Surface::from_fn(shape.size(), |x, y| match () {
        _ if at(&shape, x, y) == CLEAR => CLEAR,
        _ if at(&shape, x + 1, y - 1) == CLEAR => ramp[2],
        _ if at(&shape, x + 2, y - height / 3) == CLEAR => ramp[1],
        _ => ramp[0],
    })
}

fn pine(height: i32, color: u8) -> Surface {
    let tier = (height / 7).max(3);
    Surface::from_fn((height, height), |x, y| {
        let half_width = y / 5 + y % tier * 2 / 3;
        if (x - height / 2).abs() <= half_width { color } else { CLEAR }
    })
}

fn hills() -> Surface {
    let peak = |x: i32| {
        24 + (wave(x + 30, 160) * 12.0 + wave(x, 64) * 5.0 + wave(x, 320) * 6.0 + wave(x, 20))
            as i32
    };
    let mut hills = Surface::from_fn((WIDTH, 140), |x, y| match y - peak(x) {
        ..0 => CLEAR,
        below if below < (peak(x + 4) - peak(x - 4)) * 2 + noise(x / 2, 0, 3) && y < 40 => BLUE[3],
        _ => blend(&BLUE[..5], 2.0 + (y - 32).max(0) as f32 / 16.0, x, y),
    });
    let mut rng = Rng::new(11);
    for (base, color, tallest) in [(70, BLUE[3], 24), (96, BLUE[2], 40)] {
        let ground = |x| base + (wave(x + base * 2, 160) * 6.0) as i32;
        for x in 0..WIDTH {
            hills.vline(ground(x), 139, x, color);
            if x % (tallest / 4) == 0 {
                let height = rng.range(tallest / 2..tallest);
                stamp_wrapped(
                    &mut hills,
                    &pine(height, color),
                    (x - height / 2, ground(x) + 4 - height),
                );
            }
        }
    }
    hills
}

fn forest() -> Surface {
    let (width, height) = (400, 256);
    let mut forest = Surface::new((width, height));
    for (middle, girth, top) in [(36, 7, 22), (104, 4, 74), (212, 9, 8), (318, 5, 56)] {
        let sway = |y: i32| middle + (wave(y + middle, 190) * 4.0) as i32;
        for (y, side) in [(top + 74, 1), (top + 62, -1)] {
            for step in 0..30 {
                let (x, y) = (sway(y) + side * step, y - step / 2 - step * step / 40);
                forest.vline(y, y + 5 - step / 9, x, BLUE[1]);
            }
        }
        for y in top + 30..height {
            let half_width = girth + (y - 170).max(0).pow(2) / 160;
            forest.hline(sway(y) - half_width, sway(y) + half_width, y, BLUE[1]);
            forest.hline(
                sway(y) + half_width - 1 - noise(middle, y / 7, 3),
                sway(y) + half_width,
                y,
                TEAL[0],
            );
        }
        let masses = [(56, 22, 22), (28, 38, 19), (84, 40, 19), (56, 44, 15)];
        stamp_wrapped(
            &mut forest,
            &foliage((112, 64), &masses, &[BLUE[1], BLUE[1], TEAL[0]]),
            (middle - 56, top - 8),
        );
    }
    let thicket = foliage((64, 56), &[(32, 26, 24)], &[GREEN[0], GREEN[0], BLUE[1], TEAL[0]]);
    for x in (0..width).step_by(40) {
        stamp_wrapped(&mut forest, &thicket, (x, 176 + noise(x, 5, 18)));
    }
    forest.fill_rect((0, 218, width, height), GREEN[0]);
    for firefly in 0..14 {
        forest.set_pixel((noise(firefly, 1, width), 120 + noise(firefly, 2, 80)), FLAME[2]);
    }
    forest
}

fn cave_far() -> Surface {
    let height = 240;
    let mut far = Surface::from_fn((WIDTH, height), |x, y| {
        blend(&[TEAL[0], TEAL[1]], 0.6 + wave(y - 60, height) * 0.8 + wave(x, 160) * 0.15, x, y)
    });
    let spike = |x: i32, period: i32| {
        let from_side = period / 2 - (x % period - period / 2).abs();
        from_side.pow(2) * (8 + noise(x / period, period, 50)) / (period / 2).pow(2)
    };
    for x in 0..WIDTH {
        far.vline(0, 76 + spike(x, 20) + (wave(x, 160) * 12.0) as i32, x, TEAL[0]);
        far.vline(160 - spike(x, 32) + (wave(x, 320) * 10.0) as i32, height, x, TEAL[0]);
        far.vline(0, 28 + spike(x, 16) + (wave(x + 50, 160) * 8.0) as i32, x, BLUE[1]);
        far.vline(204 - spike(x, 20) / 2, height, x, BLUE[1]);
    }
    for worm in 0..60 {
        far.set_pixel(
            (noise(worm, 7, WIDTH), noise(worm, 8, 84)),
            if worm % 2 == 0 { CYAN[0] } else { TEAL[2] },
        );
    }
    far
}

/// Columns of dripstone, built of fluted tiers. This repeats downward too.
fn columns(count: i32, height: i32, ramp: [u8; 3]) -> Surface {
    let mut rock = Surface::new((WIDTH + 128, height));
    let spacing = rock.width() / count;
    for column in 0..count {
        let middle = spacing * column + spacing / 3 + noise(column, count, spacing / 3);
        // From the bottom up, so that each tier drips over the one below.
        for top in (-3..height / 16).rev().map(|tier| tier * 16) {
            let tier = top.rem_euclid(height);
            let swell = (wave(tier + column * 101 + count * 40, height) + 1.0) / 2.0;
            let half = (14 + (swell * swell * 64.0) as i32) / count + noise(column, tier, 3);
            for x in -half..=half {
                let flute = (x + 100 + tier / 16 * 2) / 5;
                let drip =
                    22 + noise(flute, tier, 14) - ((x + 100 + tier / 16 * 2) % 5 - 2).abs() * 3;
                let shoulder = (x.abs() - half + 5).max(0).pow(2) / 3;
                let tone = i32::from(x > -half / 2) + i32::from(x > half / 2 && flute % 2 == 0);
                rock.vline(top + shoulder, top + drip + 2, middle + x, ramp[0]);
                rock.vline(top + shoulder, top + drip, middle + x, shade(&ramp, tone));
            }
        }
    }
    rock
}

fn sea() -> Surface {
    let horizon = 16;
    let mut sea = Surface::from_fn((WIDTH, 104), |x, y| {
        let island = (wave(x - 10, 320) * 22.0 + wave(x, 64) * 3.0 + wave(x, 20)) as i32 - 10;
        match y - horizon {
            out if out < 0 && -out < island => BLUE[3],
            ..0 => CLEAR,
            out => blend(&BLUE[1..], 2.8 - out as f32 / 18.0, x, y),
        }
    });
    let mut rng = Rng::new(5);
    for y in (horizon + 1..sea.height()).step_by(2) {
        let out = y - horizon;
        for _ in 0..5 {
            let x = rng.range(0..WIDTH);
            sea.hline(x, x + rng.range(2..5 + out / 5), y, shade(&BLUE, 5 - out / 20));
        }
        // The moon's path on the water.
        let x = MOON.0 + rng.range(-4 - out / 4..4 + out / 4);
        let reach = rng.range(0..3 + out / 14);
        sea.hline(x - reach - 3, x + reach + 3, y, BLUE[5]);
        sea.hline(x - reach, x + reach, y, if out % 6 == 1 { STAR } else { CREAM });
    }
    // A far village.
    for light in [(58, 13), (63, 11), (66, 14), (81, 12), (92, 14)] {
        sea.set_pixel(light, FLAME[1]);
    }
    sea
}

fn clouds() -> Surface {
    let mut clouds = Surface::new((WIDTH + 80, 140));
    for (x, y, width, height) in
        [(10, 8, 130, 24), (250, 36, 110, 20), (120, 72, 150, 26), (330, 112, 100, 18)]
    {
        stamp_wrapped(&mut clouds, &cloud(width, height, [BLUE[3], BLUE[4], BLUE[5]]), (x, y));
    }
    clouds
}
