//! The side panel, and the cards that lie over the shaft.

use std::fmt::Display;

use t3d_core::prelude::*;

use crate::art::BOARD_HEADROOM;
use crate::boards::Kind;
use crate::colors::{BLUE, INK, ORANGE, PANEL, RED, STEEL, WHITE, YELLOW};
use crate::scene::{SHAFT, SIDE_WALL, Scene};
use crate::world::{Ending, World};

const PANEL_AREA: Rect = Rect::new(SHAFT.right() + SIDE_WALL, 0, 88, 240);
const CENTERED: TextOptions = TextOptions::new().align(Align::Center).shadow(INK);
const HEADING: TextOptions = CENTERED.outline(INK);

pub(crate) fn draw_panel(screen: &mut Surface, world: &World, best: u32) {
    screen.fill_rect(PANEL_AREA, PANEL);
    screen.vline(0, PANEL_AREA.h, PANEL_AREA.x, INK);
    let x = PANEL_AREA.center().x;
    for (y, label) in [(8, "DEPTH"), (58, "BEST"), (100, "SPEED")] {
        screen.text_with(label, (x, y), STEEL[1], CENTERED);
    }
    for (y, height) in [(21, 28), (71, 18), (113, 14)] {
        screen.fill_rect((x - 38, y, 76, height), INK);
    }
    screen.text_with(format_args!("{}m", world.depth()), (x, 22), YELLOW, CENTERED.scale(2));
    screen.text_with(format_args!("{best}m"), (x, 74), WHITE, CENTERED);
    for bar in 0..12 {
        let is_lit = world.speed() >= 0.5 + bar as f32 * 0.07;
        let color = if is_lit { [BLUE[0], YELLOW, RED[1]][bar as usize / 4] } else { PANEL };
        screen.fill_rect((x - 35 + 6 * bar, 116, 4, 8), color);
    }

    let controls = [("← →", "Move"), ("P", "Pause"), ("Esc", "Leave")];
    for (y, (key, action)) in (176..).step_by(19).zip(controls) {
        screen.fill_rect((x - 39, y + 1, 31, 14), INK);
        screen.fill_rect((x - 39, y, 30, 13), STEEL[2]);
        screen.text_with(key, (x - 23, y), WHITE, CENTERED);
        screen.text(action, (x - 3, y), STEEL[1]);
    }
}

pub(crate) fn draw_title(screen: &mut Surface, scene: &Scene, blink: bool) {
    let x = SHAFT.center().x;
    screen.text_with("LEAPMAN", (x, 14), YELLOW, HEADING.scale(3));
    // The lower half again, in a deeper color.
    screen.set_clip((0, 35, SHAFT.right(), 9));
    screen.text_with("LEAPMAN", (x, 14), ORANGE, HEADING.scale(3));
    screen.reset_clip();
    screen.text_with("The only way out is down", (x, 51), WHITE, HEADING);

    let kinds = [
        (Kind::Plain, "Holds"),
        (Kind::Spring, "Throws"),
        (Kind::Crumbling, "Breaks"),
        (Kind::Moving, "Slides"),
    ];
    card(screen, Rect::new(SHAFT.x + 2, 174, SHAFT.w - 4, 65));
    for (left, (kind, name)) in (SHAFT.x + 5..).step_by(50).zip(kinds) {
        screen.blit(scene.board_sprite(kind), (left, 182 - BOARD_HEADROOM));
        screen.text_with(name, (left + 24, 198), STEEL[0], CENTERED);
    }
    prompt(screen, "Enter or Space to play", 219, blink);
}

pub(crate) fn draw_pause(screen: &mut Surface) {
    screen.text_with("PAUSED", (SHAFT.center().x, 100), WHITE, HEADING.scale(2));
}

pub(crate) fn draw_ending(
    screen: &mut Surface,
    ending: Ending,
    depth: u32,
    is_best: bool,
    blink: bool,
) {
    let x = SHAFT.center().x;
    card(screen, Rect::centered((x, 120), (176, 100)));
    let heading = if ending == Ending::Spiked { "SPIKED!" } else { "YOU FELL!" };
    screen.text_with(heading, (x, 78), RED[1], HEADING.scale(2));
    screen.text_with(format_args!("You reached {depth} meters"), (x, 110), WHITE, CENTERED);
    if is_best {
        screen.text_with("★ A new best ★", (x, 124), BLUE[0], CENTERED);
    }
    prompt(screen, "Enter to try again", 148, blink);
}

fn prompt(screen: &mut Surface, text: impl Display, y: i32, blink: bool) {
    screen.text_with(text, (SHAFT.center().x, y), if blink { WHITE } else { YELLOW }, CENTERED);
}

fn card(screen: &mut Surface, area: Rect) {
    screen.fill_rect(area.grown(1), INK);
    screen.fill_rect(area, PANEL);
    screen.stroke_rect(area, STEEL[2]);
}
