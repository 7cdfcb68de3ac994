//! The text of each screen.

use t3d_core::{Align, Rect, Surface, TextOptions, VerticalAlign};

use super::colors::{BLACK, CYAN, GREEN, SLATE, Tints, WHITE, YELLOW};
use crate::SCREEN;
use crate::coach::Advice;
use crate::round::Round;
use crate::rules::Level;

const CENTER: i32 = SCREEN.0 / 2;
const CENTERED: TextOptions = TextOptions::new().align(Align::Center).shadow(BLACK);
const LARGE: TextOptions = TextOptions::new().scale(2).shadow(BLACK);

/// Where the title screen's button for `level` is.
pub(crate) fn level_button(level: Level) -> Rect {
    Rect::centered((CENTER + if level == Level::Easy { -145 } else { 145 }, 410), (270, 40))
}

pub(super) fn title(screen: &mut Surface, chosen: Level, tints: &Tints) {
    screen.text_with("PACKING PUZZLE", (CENTER, 18), YELLOW, CENTERED.scale(4));
    screen.text_with(
        "A painted cube has been cut up. Fit the pieces back into its box.",
        (CENTER, 72),
        WHITE,
        CENTERED,
    );
    for level in Level::ALL {
        let (button, color) =
            (level_button(level), if level == chosen { YELLOW } else { SLATE.shade(0.8) });
        screen.remap_rect(button, &tints.panel);
        screen.stroke_rect(button, color);
        let label = format_args!("{level:?}: {} pieces", level.piece_count());
        screen.text_with(
            label,
            button.center(),
            color,
            CENTERED.scale(2).vertical_align(VerticalAlign::Middle),
        );
    }
    controls(
        screen,
        452,
        &[("Click", "a level"), ("Arrows", "choose"), ("Enter", "start"), ("Esc", "quit")],
    );
}

pub(super) fn round(screen: &mut Surface, round: &Round, advice: Advice, tints: &Tints) {
    let (packed, all) = (round.puzzle.seated_count(), round.puzzle.pieces().len());
    screen.text_with(format_args!("Packed {packed}/{all}"), (10, 6), WHITE, LARGE);
    screen.text_with(clock(round.ticks), (SCREEN.0 - 10, 6), WHITE, LARGE.align(Align::Right));

    let top = SCREEN.1 - 54;
    screen.remap_rect((0, top, SCREEN.0, 54), &tints.panel);
    screen.text_with(
        advice,
        (CENTER, top + 5),
        if advice == Advice::LetGo { GREEN } else { YELLOW },
        CENTERED,
    );
    let mouse = [
        ("Wheel or R F", "reach"),
        ("Left drag", "carry or pan"),
        ("Right drag or arrows", "orbit"),
    ];
    controls(screen, top + 23, &mouse);
    let hint = if round.hint.is_some() { "hints off" } else { "hints" };
    controls(
        screen,
        top + 38,
        &[
            ("A D", "spin"),
            ("W S", "tip"),
            ("Q E", "roll"),
            ("H", hint),
            ("C", "reset view"),
            ("Esc", "pause"),
        ],
    );
}

pub(super) fn pause(screen: &mut Surface, tints: &Tints) {
    screen.remap_rect((0, 190, SCREEN.0, 90), &tints.panel);
    screen.text_with("PAUSED", (CENTER, 202), YELLOW, CENTERED.scale(3));
    controls(screen, 252, &[("Enter", "go on"), ("Esc", "give up")]);
}

pub(super) fn ending(screen: &mut Surface, round: &Round, tints: &Tints) {
    screen.text_with("PACKED!", (CENTER, 24), YELLOW, CENTERED.scale(5));
    let top = SCREEN.1 - 64;
    screen.remap_rect((0, top, SCREEN.0, 64), &tints.panel);
    let (time, moves, hints) =
        (clock(round.ticks), round.moves, if round.used_hints { "with hints" } else { "no hints" });
    screen.text_with(
        format_args!("{time}, {moves} moves, {hints}"),
        (CENTER, top + 8),
        WHITE,
        CENTERED.scale(2),
    );
    controls(screen, top + 42, &[("Enter", "a new cube"), ("Esc", "title")]);
}

/// A centered row of keys, each followed by what it does.
fn controls(screen: &mut Surface, y: i32, controls: &[(&str, &str)]) {
    const SPACE: i32 = 6;
    const GAP: i32 = 20;
    let width = |text| TextOptions::new().measure(text).0;
    let total: i32 =
        controls.iter().map(|&(key, action)| width(key) + SPACE + width(action) + GAP).sum();
    let mut x = CENTER - (total - GAP) / 2;
    for &(key, action) in controls {
        screen.text(key, (x, y), CYAN);
        x += width(key) + SPACE;
        screen.text(action, (x, y), SLATE.shade(0.95));
        x += width(action) + GAP;
    }
}

fn clock(ticks: u32) -> String {
    let seconds = ticks / 60;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}
