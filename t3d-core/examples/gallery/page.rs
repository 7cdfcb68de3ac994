//! Lays panels out on a page.

use t3d_core::prelude::*;

use crate::art::Art;
use crate::colors::NIGHT;
use crate::layout::{PANEL, SCREEN};

const COLUMNS: i32 = 3;
const GAP: i32 = 8;
const TOP: i32 = 32;
const CAPTION_HEIGHT: i32 = 22;

const PAPER: Rgb565 = Rgb565::new(16, 18, 30);
const FRAME: Rgb565 = Rgb565::new(58, 66, 92);
const DIM: Rgb565 = Rgb565::new(150, 162, 190);
const BRIGHT: Rgb565 = Rgb565::new(255, 226, 110);

/// What a panel paints from. Each picture is a function of the tick.
pub(crate) struct Scene<'a> {
    pub(crate) art: &'a Art,
    pub(crate) tick: i32,
}

impl Scene<'_> {
    /// An angle that makes a full turn in `ticks`.
    pub(crate) fn turn(&self, ticks: i32) -> f32 {
        (self.tick % ticks) as f32 / ticks as f32 * std::f32::consts::TAU
    }

    /// From 0 out to `reach`, back through 0 to its negative, and home again, in `ticks`.
    pub(crate) fn sway(&self, ticks: i32, reach: f32) -> f32 {
        math::sin(self.turn(ticks)) * reach
    }
}

type Paint = Box<dyn Fn(&mut Surface<Rgb565>, &Scene<'_>)>;

pub(crate) struct Panel {
    caption: String,
    columns: i32,
    paint: Paint,
}

impl Panel {
    /// An 8-bit panel in the default palette.
    pub(crate) fn new(caption: &str, paint: fn(&mut Surface, &Scene<'_>)) -> Self {
        Self::with_palette(caption, move |screen, _, scene| paint(screen, scene))
    }

    /// An 8-bit panel that may change its palette, which starts as the default one.
    pub(crate) fn with_palette(
        caption: &str,
        paint: impl Fn(&mut Surface, &mut Palette, &Scene<'_>) + 'static,
    ) -> Self {
        Self::sixteen_bit(caption, move |output, scene| {
            let mut screen = Surface::filled(output.size(), NIGHT);
            let mut palette = Palette::default();
            paint(&mut screen, &mut palette, scene);
            for (color, &index) in output.pixels_mut().iter_mut().zip(screen.pixels()) {
                *color = palette[index].into();
            }
        })
    }

    pub(crate) fn sixteen_bit(
        caption: &str,
        paint: impl Fn(&mut Surface<Rgb565>, &Scene<'_>) + 'static,
    ) -> Self {
        Self { caption: caption.to_owned(), columns: 1, paint: Box::new(paint) }
    }

    pub(crate) fn wide(self, columns: i32) -> Self {
        Self { columns, ..self }
    }
}

pub(crate) struct Page {
    pub(crate) title: &'static str,
    /// In reading order, filling whole rows.
    pub(crate) panels: Vec<Panel>,
}

impl Page {
    pub(crate) fn draw(
        &self,
        screen: &mut Surface<Rgb565>,
        scene: &Scene<'_>,
        (number, count): (usize, usize),
    ) {
        screen.clear(PAPER);
        screen.text_with(self.title, (7, 3), BRIGHT, TextOptions::default().scale(2));
        let right = TextOptions::default().align(Align::Right);
        screen.text_with(format_args!("<  {number} / {count}  >"), (SCREEN.0 - 7, 11), DIM, right);

        let rows = self.panels.iter().map(|panel| panel.columns).sum::<i32>() / COLUMNS;
        let pitch = (PANEL.0 + GAP, (SCREEN.1 - TOP) / rows);
        let mut cell = 0;
        for panel in &self.panels {
            let at = (GAP - 1 + cell % COLUMNS * pitch.0, TOP + cell / COLUMNS * pitch.1);
            let area = Rect::at(at, (panel.columns * pitch.0 - GAP, pitch.1 - CAPTION_HEIGHT));
            let mut picture = Surface::filled(area.size(), Rgb565::BLACK);
            (panel.paint)(&mut picture, scene);
            screen.blit(&picture, at);
            screen.stroke_rect(area.grown(1), FRAME);
            screen.text(&panel.caption, (area.x, area.bottom() + 3), DIM);
            debug_assert!(Font::default().measure(&panel.caption).0 <= area.w, "{}", panel.caption);
            cell += panel.columns;
        }
    }
}
