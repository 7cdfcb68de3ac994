//! The engine's own screens: who is in the lobby, and why a network game failed.

use crate::app::netplay::Seat;
use crate::graphics::palette::Palette;
use crate::graphics::surface::Surface;
use crate::graphics::text::{Align, TextOptions};
use crate::value::error::Error;
use crate::value::geometry::Rect;

/// The layout is for a screen of this size. A larger one gets larger letters.
const SMALL_SCREEN: (i32, i32) = (240, 160);
const PLAYER_COLORS: [u8; 4] = [Palette::YELLOW, Palette::CYAN, Palette::GREEN, Palette::PINK];

/// Lines of text, each with its color in the default palette.
#[derive(Default)]
pub(super) struct Notice {
    lines: Vec<(String, u8)>,
    hint: &'static str,
}

impl Notice {
    pub(super) fn lobby(heading: &str, seats: &[Seat]) -> Self {
        let mut lines = vec![(heading.to_owned(), Palette::WHITE)];
        for ((number, seat), color) in (1..).zip(seats).zip(PLAYER_COLORS) {
            lines.push(match seat {
                Seat::Own => (format!("Player {number}: you"), color),
                Seat::Taken(address) => (format!("Player {number}: {}", address.ip()), color),
                Seat::Free => (format!("Waiting for player {number}"), Palette::LIGHT_GRAY),
            });
        }
        if seats.is_empty() {
            lines.push(("Waiting for the host".to_owned(), Palette::LIGHT_GRAY));
        }
        Self { lines, hint: "Escape cancels" }
    }

    pub(super) fn failure(error: &Error, hint: &'static str) -> Self {
        let mut sentence = format!("{error}.");
        if let Some(first) = sentence.get_mut(..1) {
            first.make_ascii_uppercase();
        }
        Self { lines: vec![(sentence, Palette::WHITE)], hint }
    }

    pub(super) fn draw(&self, screen: &mut Surface, title: &str) {
        let (width, height) = screen.size();
        let scale = (width / SMALL_SCREEN.0).min(height / SMALL_SCREEN.1).max(1);
        let gap = if height < SMALL_SCREEN.1 { 1 } else { 5 * scale };
        let plain = TextOptions::new().align(Align::Center).scale(scale).wrap(width - 2 * gap);
        let doubled = plain.scale(2 * scale);
        let fits_one_line = doubled.measure(title).1 == doubled.measure("T").1;
        let large = if fits_one_line && height >= SMALL_SCREEN.1 { doubled } else { plain };

        screen.clear(Palette::DARK_BLUE);
        let band = Rect::new(0, 0, width, large.measure(title).1 + 2 * gap);
        screen.fill_rect(band, Palette::BLACK);
        screen.text_with(title, (width / 2, gap), Palette::YELLOW, large);
        let hint_top = height - plain.measure(self.hint).1 - gap;
        screen.text_with(self.hint, (width / 2, hint_top), Palette::LIGHT_GRAY, plain);

        let step = |line: &String| plain.measure(line).1 + gap;
        let body: i32 = self.lines.iter().map(|(line, _)| step(line)).sum();
        let mut top = ((band.h + hint_top - body + gap) / 2).max(band.h);
        for (line, color) in &self.lines {
            screen.text_with(line, (width / 2, top), *color, plain);
            top += step(line);
        }
    }
}
