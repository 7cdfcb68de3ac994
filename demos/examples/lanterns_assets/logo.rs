//! The title and the window's icon.

use t3d_core::Surface;

use crate::paint::{at, blend, bordered, length, outlined, points, stamp};
use crate::palette::{BLUE, BROWN, CLEAR, FLAME, INK, RED, STAR, entry};
use crate::pictures::picture;

const SIZE: (i32, i32) = (220, 56);
const LETTER_TOP: i32 = 11;

pub(crate) fn logo() -> Surface {
    let mut letters = Surface::new(SIZE);
    let mut left = 3;
    for (name, gap) in
        [("L", 1), ("A", -1), ("N", 1), ("T", 1), ("E", 1), ("R", -1), ("N", 1), ("S", 0)]
    {
        let letter = doubled(&picture(name));
        stamp(&mut letters, &letter, (left, LETTER_TOP));
        left += letter.width() + gap;
    }

    let mut logo = Surface::new(SIZE);
    for (x, y) in points(SIZE) {
        let filled = |dx, dy| at(&letters, x + dx, y + dy) != CLEAR;
        let color = match (filled(0, 0), filled(0, -1), filled(0, 1)) {
            (true, false, _) => FLAME[3],
            (true, _, false) => FLAME[0],
            (true, ..) => blend(&FLAME, 3.1 - (y - LETTER_TOP) as f32 / 11.0, x, y),
            _ if (1..=3).any(|depth| filled(0, -depth)) => RED[0],
            _ => CLEAR,
        };
        logo.set_pixel((x, y), color);
    }
    flourish(&mut logo, SIZE.0 / 2);

    let mut logo = bordered(&logo, INK);
    stamp(&mut logo, &outlined(&picture("big-lantern")), (left + 2, 19));
    for (x, y) in [(20, 5), (71, 3), (128, 6), (171, 4), (207, 8)] {
        logo.hline(x - 1, x + 1, y, FLAME[1]);
        logo.vline(y - 1, y + 1, x, FLAME[1]);
        logo.set_pixel((x, y), FLAME[3]);
    }
    logo
}

/// A brass rule under the letters that thins out to dots, with an ember in its middle.
fn flourish(logo: &mut Surface, middle: i32) {
    for distance in (8..86).chain([90, 91, 96, 101]) {
        for x in [middle - distance, middle + distance] {
            logo.set_pixel((x, 50), entry('I'));
            if distance < 56 {
                logo.set_pixel((x, 51), BROWN[3]);
            }
        }
    }
    stamp(logo, &picture("ember-0"), (middle - 4, 46));
}

/// Twice the size, with diagonal steps smoothed as in Scale2x.
fn doubled(picture: &Surface) -> Surface {
    Surface::from_fn((picture.width() * 2, picture.height() * 2), |x, y| {
        let (dx, dy) = (x % 2 * 2 - 1, y % 2 * 2 - 1);
        let near = |dx, dy| at(picture, x / 2 + dx, y / 2 + dy);
        let corner = near(dx, 0) == near(0, dy)
            && near(dx, 0) != near(0, -dy)
            && near(0, dy) != near(-dx, 0);
        if corner { near(dx, 0) } else { near(0, 0) }
    })
}

pub(crate) fn icon() -> Surface {
    let mut icon =
        Surface::from_fn((32, 32), |x, y| match length(x as f32 - 15.5, y as f32 - 15.5) {
            distance if distance > 16.0 => CLEAR,
            distance if distance > 15.0 => INK,
            distance => blend(&BLUE, 6.0 - distance / 2.8, x, y),
        });
    stamp(&mut icon, &outlined(&picture("big-lantern")), (6, 2));
    for star in [(5, 11), (26, 8), (27, 20)] {
        icon.set_pixel(star, STAR);
    }
    icon
}
