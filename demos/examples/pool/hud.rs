//! The scoreboard, the power meter, the controls and the ending.

use std::fmt::Display;

use t3d_core::prelude::*;

use crate::SCREEN;
use crate::balls::EIGHT;
use crate::colors::{self, ALARM, GOLD, GRAY, INK, IVORY, PANEL, SLATE, WHITE};
use crate::controls::Legend;
use crate::rules::{Ending, Foul, Group, Match, Phase};

pub(crate) const MIDDLE: i32 = SCREEN.0 / 2;
pub(crate) const CENTERED: TextOptions = TextOptions::new().align(Align::Center).shadow(INK);

/// `names` are those of players 0 and 1, and `power` is from 0 to 1.
pub(crate) fn draw(
    screen: &mut Surface,
    game: &Match,
    names: [&str; 2],
    power: f32,
    legend: Legend,
) {
    screen.fill_rect((0, 0, SCREEN.0, 48), PANEL);
    screen.hline(0, SCREEN.0, 48, INK);
    for (player, left) in [(0, 6), (1, SCREEN.0 - 6 - 168)] {
        draw_player(screen, game, player, names[player], Rect::new(left, 5, 168, 39));
    }
    draw_controls(screen, legend);

    let name = names[game.player];
    let mut say = |text: &dyn Display| screen.text_with(text, (MIDDLE, 7), WHITE, CENTERED);
    match game.phase {
        Phase::BallInHand if game.is_break() => say(&"Place the cue ball behind the line"),
        Phase::BallInHand => say(&format_args!("{name} has ball in hand")),
        Phase::Aiming | Phase::Rolling if game.is_break() => say(&format_args!("{name} to break")),
        Phase::Aiming | Phase::Rolling => match game.group(game.player) {
            None => say(&format_args!("{name}: the table is open")),
            Some(_) if game.is_target(EIGHT) => say(&format_args!("{name} is on the eight")),
            Some(group) => say(&format_args!("{name} is on {}", group_name(group))),
        },
        Phase::Over { winner, ending } => return draw_ending(screen, names, winner, ending),
    }
    match game.foul.filter(|_| game.phase == Phase::BallInHand) {
        Some(foul) => {
            screen.text_with(
                format_args!("Foul: {}", foul_reason(foul)),
                (MIDDLE, 26),
                ALARM,
                CENTERED,
            );
        }
        None => draw_power(screen, power),
    }
}

pub(crate) fn card(screen: &mut Surface, area: Rect) {
    screen.fill_rect(area.grown(2), INK);
    screen.fill_rect(area, PANEL);
    screen.stroke_rect(area, colors::BRASS.shade(0.6));
}

pub(crate) fn draw_ball(screen: &mut Surface, center: Point, radius: i32, number: usize) {
    let ramp = colors::ball(number);
    screen.fill_circle(center, radius + 1, if number == EIGHT { GRAY } else { INK });
    screen.fill_circle(
        center,
        radius,
        if number > EIGHT { IVORY.shade(0.75) } else { ramp.shade(0.77) },
    );
    screen.set_clip(Rect::centered(center, (2 * radius + 1, radius)));
    screen.fill_circle(center, radius, ramp.shade(0.77));
    screen.reset_clip();
    screen.fill_circle(center, radius / 3, WHITE);
}

fn draw_player(screen: &mut Surface, game: &Match, player: usize, name: &str, area: Rect) {
    let is_up = player == game.player;
    screen.stroke_rect(area, if is_up { GOLD } else { SLATE });
    screen.text(name, (area.x + 7, area.y + 2), if is_up { GOLD } else { GRAY });
    let slot = |index: i32| Point::new(area.x + 14 + 20 * index, area.y + 26);
    for index in 0..8 {
        screen.fill_circle(slot(index), 7, INK);
    }
    let Some(group) = game.group(player) else { return };
    let corner = (area.right() - 6, area.y + 2);
    screen.text_with(group_name(group), corner, GRAY, TextOptions::new().align(Align::Right));
    for (index, number) in (0..).zip(group.numbers().chain([EIGHT])) {
        if game.balls.0[number].on_table {
            draw_ball(screen, slot(index), 7, number);
        }
    }
}

fn draw_power(screen: &mut Surface, power: f32) {
    const BARS: i32 = 35;
    screen.text("Power", (MIDDLE - 112, 27), GRAY);
    for bar in 0..BARS {
        let heat = [colors::CLOTH.shade(0.85), GOLD, ALARM][(bar * 3 / BARS) as usize];
        let color = if (bar as f32) < power * BARS as f32 { heat } else { SLATE };
        screen.fill_rect((MIDDLE - 64 + 5 * bar, 27, 4, 13), color);
    }
}

fn draw_controls(screen: &mut Surface, legend: Legend) {
    let top = SCREEN.1 - 32;
    screen.fill_rect((0, top, SCREEN.0, 32), PANEL);
    screen.hline(0, SCREEN.0, top, INK);
    let width = |text| Font::default().measure(text).0;
    for (y, row) in [top + 3, top + 17].into_iter().zip(legend) {
        let total: i32 = row.iter().map(|&(keys, action)| width(keys) + width(action) + 20).sum();
        let mut x = MIDDLE - total / 2 + 7;
        for &(keys, action) in row {
            screen.text(keys, (x, y), GOLD);
            screen.text(action, (x + width(keys) + 5, y), GRAY);
            x += width(keys) + width(action) + 20;
        }
    }
}

fn draw_ending(screen: &mut Surface, names: [&str; 2], winner: usize, ending: Ending) {
    card(screen, Rect::centered((MIDDLE, 385), (380, 110)));
    screen.text_with(
        format_args!("{} wins!", names[winner]),
        (MIDDLE, 337),
        GOLD,
        CENTERED.scale(3),
    );
    let (who, deed) = match ending {
        Ending::Cleared => (winner, "cleared up and sank the eight"),
        Ending::EightTooEarly => (1 - winner, "sank the eight too early"),
        Ending::FoulOnEight => (1 - winner, "fouled while sinking the eight"),
    };
    screen.text_with(format_args!("{} {deed}.", names[who]), (MIDDLE, 385), WHITE, CENTERED);
    screen.text_with("Click or press Enter to play again", (MIDDLE, 413), GRAY, CENTERED);
}

fn group_name(group: Group) -> &'static str {
    match group {
        Group::Solids => "solids",
        Group::Stripes => "stripes",
    }
}

fn foul_reason(foul: Foul) -> &'static str {
    match foul {
        Foul::Scratch => "the cue ball went down",
        Foul::NoBallHit => "no ball was hit",
        Foul::WrongBallFirst => "the wrong ball was hit first",
        Foul::NoCushion => "no ball reached a cushion",
    }
}
