//! The pieces that every screen is made of.

use std::fmt::{self, Display};

use t3d_core::{Align, Rect, Surface, TextOptions, VerticalAlign};

use super::art::Art;
use super::{HEIGHT, WIDTH, ink};
use crate::rules::{CARS, TICK_RATE};

/// Text is placed by the middle of its height.
pub(crate) const SMALL: TextOptions = TextOptions::new().vertical_align(VerticalAlign::Middle);
pub(crate) const BODY: TextOptions = SMALL.scale(2).shadow(ink::BLACK);
pub(crate) const CENTERED: TextOptions = BODY.align(Align::Center);
pub(crate) const HEADING: TextOptions = BODY.scale(3);
/// For words over the track.
pub(crate) const BANNER: TextOptions = CENTERED.scale(4).outline(ink::BLACK);

pub(crate) const PLACES: [&str; CARS] = ["1st", "2nd", "3rd", "4th"];

/// A time in ticks, shown as `1:02.35`, or as dashes if there is none.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Time(pub(crate) Option<u32>);

impl Display for Time {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(ticks) = self.0 else { return f.write_str("-:--.--") };
        let (seconds, hundredths) = (ticks / TICK_RATE, ticks % TICK_RATE * 100 / TICK_RATE);
        write!(f, "{}:{:02}.{hundredths:02}", seconds / 60, seconds % 60)
    }
}

/// Dark glass with a thin frame.
pub(crate) fn panel(screen: &mut Surface, art: &Art, area: impl Into<Rect>) {
    let area = area.into();
    screen.remap_rect(area, &art.glass);
    screen.stroke_rect(area, ink::NAVY.at(0.68));
    screen.stroke_rect(area.grown(1), ink::BLACK);
}

/// A slanted band, as the title is slanted.
pub(crate) fn ribbon(screen: &mut Surface, area: impl Into<Rect>, color: u8) {
    let area = area.into();
    let (slant, bottom) = (area.h / 4, area.bottom() - 1);
    let corners = [
        (area.x + slant, area.y),
        (area.right(), area.y),
        (area.right() - slant, bottom),
        (area.x, bottom),
    ];
    screen.fill_polygon(&corners, color);
}

/// A line along the bottom of the screen of keys, and what each does.
pub(crate) fn hints(screen: &mut Surface, art: &Art, hints: &[(&str, &str)]) {
    const GAP: i32 = 22;
    let style = SMALL.scale(2);
    let width = |text: &str| style.measure(text).0;
    panel(screen, art, (-1, HEIGHT - 30, WIDTH + 2, 31));
    let total: i32 = hints.iter().map(|(key, effect)| width(key) + 8 + width(effect) + GAP).sum();
    let mut x = (WIDTH - total + GAP) / 2;
    for (key, effect) in hints {
        screen.text_with(key, (x, HEIGHT - 16), ink::GOLD, style);
        x += width(key) + 8;
        screen.text_with(effect, (x, HEIGHT - 16), ink::DIM, style);
        x += width(effect) + GAP;
    }
}

/// On for a little longer than it is off, about twice a second.
pub(crate) fn blink(tick: u32) -> bool {
    tick % 32 < 22
}
