//! The panel on which the track, the laps and the rivals' level are chosen.

use std::fmt::Display;

use t3d_core::{Rect, Surface};

use super::shared::Shared;
use crate::rules::{Level, MAX_LAPS, Setup};
use crate::track::Track;
use crate::view::widgets::{self, BODY, CENTERED, SMALL, Time};
use crate::view::{Minimap, ink};

/// Track, laps and rivals.
pub(super) const ROWS: usize = 3;
const PANEL: Rect = Rect::new(346, 256, 280, 180);
const MAP: Rect = Rect::new(PANEL.x + 10, PANEL.y + 96, 130, 80);

#[derive(Debug)]
pub(super) struct Options {
    tracks: Vec<Track>,
    setup: Setup,
    minimap: Minimap,
}

impl Options {
    /// A track of the player's own joins the bundled ones.
    pub(super) fn new(mut setup: Setup) -> Options {
        let mut tracks = Track::bundled().to_vec();
        match tracks.iter().find(|&track| *track == setup.track) {
            Some(bundled) => setup.track = bundled.clone(),
            None => tracks.push(setup.track.clone()),
        }
        Options { tracks, minimap: minimap_of(&setup), setup }
    }

    pub(super) fn setup(&self) -> &Setup {
        &self.setup
    }

    /// Moves one row's value by `step`.
    pub(super) fn change(&mut self, row: usize, step: isize) {
        let setup = &mut self.setup;
        match row {
            _ if step == 0 => {}
            0 => {
                let index = self.tracks.iter().position(|track| *track == setup.track).unwrap_or(0);
                setup.track = self.tracks[cycle(index, step, self.tracks.len())].clone();
                self.minimap = minimap_of(setup);
            }
            1 => setup.laps = setup.laps.saturating_add_signed(step as i8).clamp(1, MAX_LAPS),
            _ => setup.level = Level::ALL[cycle(setup.level as usize, step, Level::ALL.len())],
        }
    }

    pub(super) fn draw(&self, shared: &Shared, screen: &mut Surface, selected: Option<usize>) {
        draw_panel(shared, screen, (&self.setup, &self.minimap), selected);
    }
}

/// Moves among `count` values, wrapping at the ends.
fn cycle(index: usize, step: isize, count: usize) -> usize {
    (index as isize + step).rem_euclid(count as isize) as usize
}

pub(super) fn minimap_of(setup: &Setup) -> Minimap {
    Minimap::new(&setup.track, MAP)
}

pub(super) fn draw_panel(
    shared: &Shared,
    screen: &mut Surface,
    (setup, minimap): (&Setup, &Minimap),
    selected: Option<usize>,
) {
    widgets::panel(screen, &shared.art, PANEL);
    let rows: [(&str, &dyn Display); ROWS] =
        [("Track", &setup.track.name()), ("Laps", &setup.laps), ("Rivals", &setup.level.name())];
    for (index, (label, value)) in rows.into_iter().enumerate() {
        let row = Rect::new(PANEL.x + 4, PANEL.y + 8 + 28 * index as i32, PANEL.w - 8, 26);
        let (middle, is_selected) = (row.center().y - 1, selected == Some(index));
        if is_selected {
            widgets::ribbon(screen, row, ink::RED.at(0.42));
            screen.text_with("◀", (row.x + 102, middle), ink::GOLD, CENTERED);
            screen.text_with("▶", (row.right() - 14, middle), ink::GOLD, CENTERED);
        }
        screen.text_with(
            label,
            (row.x + 10, middle),
            if is_selected { ink::WHITE } else { ink::DIM },
            BODY,
        );
        let style = if CENTERED.measure(value).0 > 140 { CENTERED.scale(1) } else { CENTERED };
        screen.text_with(value, (row.x + 180, middle), ink::WHITE, style);
    }
    minimap.draw(screen);
    let (x, y) = (MAP.right() + 16, MAP.center().y);
    screen.text_with("BEST LAP", (x, y - 12), ink::DIM, SMALL);
    screen.text_with(Time(shared.best_laps.of(&setup.track)), (x, y + 6), ink::GOLD, BODY);
}
