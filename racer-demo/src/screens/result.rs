//! The result, drawn over the last picture of the race.

use t3d_core::{Align, Rect, Surface};

use super::shared::{Party, Shared};
use crate::rules::{CARS, RaceState};
use crate::view::widgets::{self, BANNER, BODY, CENTERED, PLACES, SMALL, Time};
use crate::view::{WIDTH, ink};

const TABLE: Rect = Rect::new(50, 170, WIDTH - 100, 204);

pub(super) fn headline(state: &RaceState, own: usize) -> &'static str {
    match state.progress[own].finish.map(|finish| finish.rank) {
        Some(0) => "YOU WIN",
        Some(1) => "NUM 2",
        Some(2) => "NUM 3",
        _ => "YOU FAIL",
    }
}

/// `players` are the cars that had a person in them.
pub(super) fn draw(
    shared: &Shared,
    screen: &mut Surface,
    players: [bool; CARS],
    has_set_record: bool,
) {
    let (state, own) = (shared.report.state(), shared.party.own_car());
    let color = match state.progress[own].finish {
        Some(finish) if finish.rank == 0 => ink::GOLD,
        Some(_) => ink::WHITE,
        None => ink::ALERT,
    };
    draw_checkers(screen, Rect::new(0, 40, WIDTH, 10));
    widgets::panel(screen, &shared.art, (-1, 50, WIDTH + 2, 90));
    draw_checkers(screen, Rect::new(0, 140, WIDTH, 10));
    screen.text_with(headline(state, own), (WIDTH / 2, 89), color, BANNER.scale(7));

    widgets::panel(screen, &shared.art, TABLE);
    let (time_x, lap_x) = (TABLE.right() - 140, TABLE.right() - 22);
    screen.text_with("TIME", (time_x, TABLE.y + 14), ink::DIM, SMALL.align(Align::Right));
    screen.text_with("BEST LAP", (lap_x, TABLE.y + 14), ink::DIM, SMALL.align(Align::Right));
    for (place, car) in state.standings(shared.setup().track.route()).into_iter().enumerate() {
        let row = Rect::new(TABLE.x + 8, TABLE.y + 26 + 43 * place as i32, TABLE.w - 16, 39);
        let (middle, progress) = (row.center().y - 1, &state.progress[car]);
        let (paint, paint_name) = ink::PAINTS[car];
        if car == own {
            widgets::ribbon(screen, row, paint.at(0.24));
        }
        let color = if car == own { ink::WHITE } else { ink::DIM };
        screen.text_with(PLACES[place], (row.x + 18, middle), color, BODY);
        shared.art.draw_raised(screen, shared.art.car(car, 0), (row.x + 96, middle + 1), 2);
        let name = (row.x + 132, middle);
        match players[car] {
            _ if car == own => screen.text_with("You", name, color, BODY),
            true => screen.text_with(format_args!("Player {}", car + 1), name, color, BODY),
            false => screen.text_with(paint_name, name, color, BODY),
        }
        let right = BODY.align(Align::Right);
        screen.text_with(
            Time(progress.finish.map(|finish| finish.time)),
            (time_x, middle),
            color,
            right,
        );
        let lap_color = if car == own && has_set_record { ink::GOLD } else { color };
        screen.text_with(Time(progress.best_lap), (lap_x, middle), lap_color, right);
    }
    if has_set_record {
        let style = CENTERED.scale(3).outline(ink::BLACK);
        screen.text_with("★ New best lap ★", (WIDTH / 2, TABLE.bottom() + 34), ink::GOLD, style);
    }

    let hints: &[(&str, &str)] = match shared.party {
        Party::Solo => &[("Press Escape", "for the menu"), ("Enter", "Race again")],
        Party::Host(_) => &[("Press Escape", "to close"), ("Enter", "Again"), ("L", "Lobby")],
        Party::Guest { .. } => &[("Press Escape", "to leave, or wait to race again")],
    };
    widgets::hints(screen, &shared.art, hints);
}

fn draw_checkers(screen: &mut Surface, band: Rect) {
    let side = band.h / 2;
    screen.fill_rect(band, ink::BLACK);
    for column in 0..band.w / side {
        screen.fill_rect(
            (band.x + column * side, band.y + column % 2 * side, side, side),
            ink::WHITE,
        );
    }
}
