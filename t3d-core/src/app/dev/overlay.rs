//! What the developer keys draw over the game. No recording or capture sees it.

use std::collections::VecDeque;
use std::fmt::Display;
use std::time::Duration;

use crate::app::stage::Screen;
use crate::graphics::palette::Palette;
use crate::graphics::pixel::Pixel;
use crate::graphics::surface::Surface;
use crate::graphics::text::TextOptions;
use crate::value::color::{Rgb, Rgb565};
use crate::value::geometry::Rect;

const FRAMES_SHOWN: usize = 120;
const GRAPH_HEIGHT: i32 = 30;
const MARGIN: i32 = 2;
const KEYS: &str = "F5 go  F6 step  F7 back  F8 shot  F9 GIF  F3 times";

const BACKGROUND: Rgb = Rgb::BLACK;
const TEXT: Rgb = Rgb::WHITE;
const UPDATE: Rgb = Rgb::new(255, 200, 0);
const DRAW: Rgb = Rgb::new(0, 200, 255);

/// What the last frames spent in `update` and in `draw`.
#[derive(Default)]
pub(super) struct FrameTimes {
    frames: VecDeque<[Duration; 2]>,
    updates: Option<Duration>,
}

impl FrameTimes {
    pub(super) fn add_update(&mut self, time: Duration) {
        *self.updates.get_or_insert_default() += time;
    }

    /// Ends a frame. One with no tick is left out, so that a pause keeps the graph still.
    pub(super) fn add_draw(&mut self, time: Duration) {
        let Some(updates) = self.updates.take() else { return };
        if self.frames.len() == FRAMES_SHOWN {
            self.frames.pop_front();
        }
        self.frames.push_back([updates, time]);
    }
}

pub(super) struct Overlay<'a> {
    pub(super) state: Option<&'a str>,
    pub(super) tick: u64,
    pub(super) shows_keys: bool,
    pub(super) note: Option<&'a str>,
    /// With the time that one tick has.
    pub(super) graph: Option<(&'a FrameTimes, Duration)>,
}

impl Overlay<'_> {
    pub(super) fn draw(&self, screen: Screen<'_>, palette: &Palette) {
        match screen {
            Screen::Indexed(screen) => self.draw_on(screen, &|color| palette.nearest(color)),
            Screen::HighColor(screen) => self.draw_on(screen, &Rgb565::from),
        }
    }

    fn draw_on<P: Pixel>(&self, screen: &mut Surface<P>, ink: &dyn Fn(Rgb) -> P) {
        screen.reset_clip();
        screen.set_camera((0, 0));
        let mut pen = Pen { bottom: screen.height(), screen, ink };
        if self.shows_keys {
            pen.line(&KEYS);
        }
        if let Some(state) = self.state {
            pen.line(&format_args!("{state} at tick {}", self.tick));
        }
        if let Some(note) = self.note {
            pen.line(&note);
        }
        if let Some((times, tick_time)) = self.graph {
            pen.graph(times, tick_time);
        }
    }
}

/// Stacks panels from the bottom of the screen.
struct Pen<'a, P: Pixel> {
    screen: &'a mut Surface<P>,
    ink: &'a dyn Fn(Rgb) -> P,
    bottom: i32,
}

impl<P: Pixel> Pen<'_, P> {
    /// Clears a panel, and returns the part within its margin.
    fn panel(&mut self, (width, height): (i32, i32)) -> Rect {
        self.bottom -= height + 2 * MARGIN;
        let inside = Rect::new(MARGIN, self.bottom + MARGIN, width, height);
        self.screen.fill_rect(inside.grown(MARGIN), (self.ink)(BACKGROUND));
        inside
    }

    fn line(&mut self, text: &dyn Display) {
        let options = TextOptions::default().wrap(self.screen.width() - 2 * MARGIN);
        let area = self.panel(options.measure(text));
        self.screen.text_with(text, (area.x, area.y), (self.ink)(TEXT), options);
    }

    /// The scale is the worst frame, so that a fast game's graph is not flat.
    fn graph(&mut self, times: &FrameTimes, tick_time: Duration) {
        let milliseconds = |time: Duration| time.as_secs_f32() * 1000.0;
        let totals = times.frames.iter().map(|&[update, draw]| milliseconds(update + draw));
        let worst = totals.fold(0.01, f32::max);
        let height_of = |time| (milliseconds(time) / worst * GRAPH_HEIGHT as f32).round() as i32;
        let colors = [UPDATE, DRAW].map(self.ink);

        let legend = self.panel((FRAMES_SHOWN as i32, TextOptions::new().measure("draw").1));
        self.screen.text("update", (legend.x, legend.y), colors[0]);
        self.screen.text("draw", (legend.center().x, legend.y), colors[1]);
        let area = self.panel((FRAMES_SHOWN as i32, GRAPH_HEIGHT));
        for (x, &[update, draw]) in (area.x..).zip(&times.frames) {
            let (lower, whole) = (height_of(update), height_of(update + draw).max(1));
            self.screen.fill_rect((x, area.bottom() - whole, 1, whole), colors[1]);
            self.screen.fill_rect((x, area.bottom() - lower, 1, lower), colors[0]);
        }
        self.line(&format_args!("Worst {worst:.2} of {:.1} ms", milliseconds(tick_time)));
    }
}
