//! The sprites: the player from a text picture, and the rest drawn at start-up.

use t3d_core::Error;
use t3d_core::prelude::*;

use crate::boards::{CRUMBLE_TICKS, Kind};
use crate::colors::{BLUE, CHALK, INK, ORANGE, RED, ROCK, STEEL, WHITE, WOOD, YELLOW};

/// A board's frame has room above it for a spring to stretch, and below for rubble to fall.
pub(crate) const BOARD_HEADROOM: i32 = 6;
const BOARD_FRAME: (i32, i32) = (48, 48);
/// Walls repeat after this many pixels down.
pub(crate) const WALL_HEIGHT: i32 = 240;

/// Frames, with the animations named `idle` and `touched`.
pub(crate) fn board(kind: Kind) -> Result<Sheet, Error> {
    let third = CRUMBLE_TICKS / 3;
    let (count, draw): (i32, fn(&mut Surface, i32)) = match kind {
        Kind::Plain => (1, plank),
        Kind::Spring => (3, spring),
        Kind::Crumbling => (10, chalk),
        Kind::Moving => (3, hoverboard),
    };
    let sheet = frames(count, BOARD_FRAME, |frame, index| {
        frame.set_camera((0, -BOARD_HEADROOM));
        draw(frame, index);
    })?;
    let idle = Animation::new(&sheet, if kind == Kind::Moving { 0..3 } else { 0..1 })?;
    let touched = match kind {
        Kind::Spring => Animation::new(&sheet, [1, 2, 0, 1, 0])?.one_shot(),
        Kind::Crumbling => {
            let ticks = |frame| if frame < 4 { third } else { 4 };
            Animation::timed(&sheet, (1..10).map(|frame| (frame, ticks(frame))))?.one_shot()
        }
        Kind::Plain | Kind::Moving => idle.clone(),
    };
    Ok(sheet.with_animation("idle", idle).with_animation("touched", touched))
}

/// Frames, with the animations named `stand`, `walk`, `fall`, `leap` and `hurt`.
pub(crate) fn player() -> Result<Sheet, Error> {
    let picture = Surface::from_text(include_str!("player.txt"))?;
    let mut sheet = Sheet::grid(Sprite::keyed(&picture, 0), (16, 20))?;
    let animations = [
        ("stand", Animation::timed(&sheet, [(0, 90), (1, 8)])?),
        ("walk", Animation::new(&sheet, [2, 3, 4, 3])?),
        ("fall", Animation::new(&sheet, [5, 6])?),
        ("leap", Animation::new(&sheet, [7])?),
        ("hurt", Animation::new(&sheet, [8])?),
    ];
    for (name, animation) in animations {
        sheet = sheet.with_animation(name, animation);
    }
    Ok(sheet)
}

pub(crate) fn torch() -> Result<Sheet, Error> {
    let picture = Surface::from_text(
        "...r... ....r.. ..r....
         ...u... ...ru.. ..ur...
         ..ruu.. ..ruu.. ..uur..
         ..uyur. .ruyu.. .ruyur.
         .ruyyu. .uyyur. .uyyyu.
         .uywyu. .uywyu. .uywyu.
         ..uwu.. ..uwu.. ..uwu..
         .khhik. .khhik. .khhik.
         ..kmk.. ..kmk.. ..kmk..
         ..kmk.. ..kmk.. ..kmk..
         ..knk.. ..knk.. ..knk..
         ...k... ...k... ...k...",
    )?;
    Sheet::grid(Sprite::keyed(&picture, 0), (7, 12))
}

/// A disc with a dithered rim, to shade the wall through.
pub(crate) fn glow(radius: i32) -> Sprite {
    let disc = Surface::from_fn((2 * radius, 2 * radius), |x, y| {
        let distance = Vec2::from(Point::new(x - radius, y - radius)).length() as i32;
        u8::from(distance + 4 * ((x + y) % 2) < radius)
    });
    Sprite::keyed(&disc, 0)
}

/// Rough courses of stone, in shades from `darkest` up.
pub(crate) fn wall(width: i32, darkest: u8, rng: &mut Rng) -> Surface {
    const COURSE: i32 = 12;
    let mut wall = Surface::filled((width, WALL_HEIGHT), ROCK + darkest);
    for y in (0..WALL_HEIGHT).step_by(COURSE as usize) {
        let mut x = rng.range(-15..=0);
        while x < width {
            let (length, shade) =
                (rng.range(16..30), ROCK + darkest + 1 + u8::from(rng.chance(0.2)));
            wall.fill_rect((x, y + 1, length - 1, COURSE - 2), shade);
            wall.hline(x + 1, x + length - 3, y + COURSE - 1, shade);
            wall.hline(x + 1, x + rng.range(4..length - 2), y + 1, shade + 1);
            for _ in 0..3 {
                let (left, row) = (x + rng.range(1..length - 3), y + rng.range(3..COURSE - 1));
                wall.hline(left, left + rng.range(0..2), row, shade - 1);
            }
            x += length;
        }
    }
    wall
}

/// One tooth of the ceiling, with its share of the beam.
pub(crate) fn spike() -> Result<Sprite, Error> {
    let picture = Surface::from_text(
        "iiiiiiii\nhhhghhhh\nhhhkhhhh\niiiiiiii\nkkkkkkkk\nkgwghhik\nkgwghhik
         .kwghik.\n.kwghik.\n.kgghik.\n..kwhk..\n..kghk..\n..kark..\n...kk...",
    )?;
    Ok(Sprite::keyed(&picture, 0))
}

fn frames(count: i32, size: (i32, i32), draw: impl Fn(&mut Surface, i32)) -> Result<Sheet, Error> {
    Sheet::from_frames((0..count).map(|index| {
        let mut frame = Surface::new(size);
        draw(&mut frame, index);
        Sprite::keyed(&frame, 0)
    }))
}

/// A block with rounded corners, lit from above.
fn slab(frame: &mut Surface, (x, y, w, h): (i32, i32, i32, i32), [light, middle, dark]: [u8; 3]) {
    frame.fill_rect((x + 1, y, w - 2, h), INK);
    frame.fill_rect((x, y + 1, w, h - 2), INK);
    frame.fill_rect((x + 1, y + 1, w - 2, h - 2), middle);
    frame.hline(x + 1, x + w - 2, y + 1, light);
    frame.hline(x + 1, x + w - 2, y + h - 2, dark);
}

fn plank(frame: &mut Surface, _: i32) {
    slab(frame, (0, -1, 48, 9), WOOD);
    for (x, length, y) in [(11, 9, 2), (24, 5, 2), (16, 12, 4), (31, 6, 3)] {
        frame.hline(x, x + length, y, WOOD[if y == 2 { 0 } else { 2 }]);
    }
    for x in [3, 39] {
        slab(frame, (x, -1, 6, 10), STEEL);
        frame.fill_rect((x + 2, 3, 2, 2), STEEL[2]);
    }
}

fn spring(frame: &mut Surface, index: i32) {
    let top = [-1, 2, -5][index as usize];
    for x in [6, 21, 36] {
        frame.fill_rect((x - 1, top + 4, 8, 6 - top), INK);
        for turn in 0..3 {
            let y = top + 5 + (4 - top) * turn / 3;
            frame.line((x, y), (x + 5, y + 1), STEEL[0]);
        }
    }
    slab(frame, (2, 9, 44, 4), STEEL);
    slab(frame, (0, top, 48, 6), RED);
    for x in (6..44).step_by(11) {
        frame.fill_rect((x, top + 1, 4, 3), WHITE);
    }
}

/// Frame 0 is whole, 1 to 3 work loose, the rest fall, and the last is empty.
fn chalk(frame: &mut Surface, index: i32) {
    let fallen = (index - 3).max(0);
    let blocks = [(0, 11, 8, 1), (10, 9, 10, 3), (18, 12, 9, 2), (29, 9, 11, 3), (37, 11, 8, 1)];
    for (x, width, height, weight) in blocks.into_iter().filter(|_| index < 9) {
        let sag = index.min(3) * weight / 3 + fallen * fallen * (weight + 2) / 4;
        slab(frame, (x + fallen / 2, sag - 1, width - fallen, height - fallen), CHALK);
        if fallen == 0 {
            frame.line((x + 3, sag + 1), (x + 4 + index, sag + 3 + index), CHALK[2]);
        }
    }
}

fn hoverboard(frame: &mut Surface, index: i32) {
    for x in [10, 37] {
        frame.fill_triangle((x - 3, 9), (x + 3, 9), (x, 14 + index), ORANGE);
        frame.fill_triangle((x - 1, 9), (x + 1, 9), (x, 13 - index % 2), YELLOW);
        slab(frame, (x - 4, 5, 9, 5), STEEL);
    }
    slab(frame, (0, -1, 48, 8), BLUE);
    for lamp in 0..6 {
        frame.fill_rect((7 + 6 * lamp, 2, 4, 2), if lamp % 3 == index { WHITE } else { BLUE[2] });
    }
}
