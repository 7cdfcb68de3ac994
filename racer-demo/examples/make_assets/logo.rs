//! The title: slanted letters made of thick strokes, over a checkered band.

use racer_demo::view::ink;
use t3d_core::Vec2;

use crate::canvas::Picture;

type Stroke = &'static [(f32, f32)];

// On a grid 4 wide and 5 high.
const R: &[Stroke] = &[
    &[(0., 5.), (0., 0.), (3.2, 0.), (4., 0.7), (4., 2.), (3.2, 2.7), (0., 2.7)],
    &[(2.2, 2.7), (4., 5.)],
];
const A: &[Stroke] =
    &[&[(0., 5.), (0., 1.), (1., 0.), (3., 0.), (4., 1.), (4., 5.)], &[(0., 3.), (4., 3.)]];
const C: &[Stroke] = &[&[(4., 0.), (1., 0.), (0., 1.), (0., 4.), (1., 5.), (4., 5.)]];
const E: &[Stroke] = &[&[(4., 0.), (0., 0.), (0., 5.), (4., 5.)], &[(0., 2.5), (3., 2.5)]];
const WORD: [&[Stroke]; 5] = [R, A, C, E, R];

/// Pixels to a step of the grid.
const UNIT: f32 = 11.5;
const ADVANCE: f32 = 6.0;
const WEIGHT: f32 = 8.5;

pub(crate) fn logo() -> Picture {
    Picture::new((480, 128), 1, |_, at| {
        let upright = Vec2::new(at.x + at.y * 0.28, at.y + 14.0);
        letters(upright).or_else(|| band(upright)).unwrap_or(ink::CLEAR)
    })
}

fn letters(at: Vec2) -> Option<u8> {
    let down = at.y / (2.5 * UNIT + WEIGHT);
    let beneath = |depth: f32| distance(at - Vec2::new(0.7, 1.0) * depth);
    Some(match distance(at) {
        ..0.0 if beneath(2.0) > 0.0 => ink::WHITE,
        ..0.0 if down < 0.05 => ink::YELLOW.at(0.64 - 0.3 * down),
        ..0.0 => ink::ORANGE.at(0.5 + 0.28 * down),
        ..2.0 => ink::RED.at(0.05),
        _ if beneath(3.0).min(beneath(6.0)) < 1.0 => ink::RED.at(0.36),
        _ if beneath(0.0).min(beneath(6.0)) < 4.0 => ink::BLACK,
        _ => return None,
    })
}

/// The distance to the edge of the nearest letter; negative inside one.
fn distance(at: Vec2) -> f32 {
    let on_grid = at / UNIT + Vec2::new(2.0 + 2.0 * ADVANCE, 2.5);
    let mut nearest = f32::MAX;
    for (index, letter) in WORD.iter().enumerate() {
        let point = on_grid - Vec2::new(index as f32 * ADVANCE, 0.0);
        for ends in letter.iter().flat_map(|stroke| stroke.windows(2)) {
            let (from, to) = (Vec2::from(ends[0]), Vec2::from(ends[1]));
            let share = (point - from).dot(to - from) / (to - from).length_squared();
            nearest = nearest.min(point.distance(from.lerp(to, share.clamp(0.0, 1.0))));
        }
    }
    nearest * UNIT - WEIGHT
}

/// Checkers in the middle, and a streak in each car's color toward either end.
fn band(at: Vec2) -> Option<u8> {
    const SQUARE: f32 = 8.0;
    let down = at.y - 54.0;
    let streak = (down / 4.0).clamp(0.0, 3.0) as usize;
    let length = 216.0 - 10.0 * streak as f32;
    if !(-2.0..2.0 * SQUARE + 2.0).contains(&down) || at.x.abs() > length + 2.0 {
        return None;
    }
    let is_border = !(0.0..2.0 * SQUARE).contains(&down) || at.x.abs() > length;
    let is_dark = ((at.x / SQUARE).floor() + (down / SQUARE).floor()) % 2.0 == 0.0;
    Some(match at.x.abs() {
        _ if is_border => ink::BLACK,
        122.0.. => ink::of_car(streak),
        ..120.0 if !is_dark => ink::WHITE,
        _ => ink::BLACK,
    })
}
