//! Fills a glyph's outline with whole pixels, by TrueType's rules, which its hints rely on: a pixel
//! is set if its center is inside, and a stroke that slips between two centers keeps the nearer.

use std::ops::Range;

use skrifa::outline::OutlinePen;

use super::builder::{Builder, Metrics, set_bit};
use super::cost;
use crate::graphics::text::face::Glyph;
use crate::value::error::{Error, ErrorKind};
use crate::value::geometry::Vec2;

const CURVE_STEPS: usize = 8;
const MAX_EDGES: usize = 1 << 15;
/// The work of making an edge, of finding and sorting one of its crossings, and of setting a pixel.
const STEPS_PER_EDGE: u64 = 40;
const STEPS_PER_CROSSING: u64 = 50;
const STEPS_PER_PIXEL: u64 = 1;

/// Where an edge crosses the center line of a row: the row, the x, and 1 if it runs down or -1 if up.
type Crossing = (u16, f32, i8);

/// Straight edges, in pixels from the pen with y down.
#[derive(Default)]
pub(super) struct Outline {
    edges: Vec<[Vec2; 2]>,
    start: Vec2,
    pen: Vec2,
}

impl Outline {
    pub(super) fn draw(&self, advance: i32, builder: &mut Builder) -> Result<Glyph, Error> {
        if self.edges.len() > MAX_EDGES {
            let message = format!("a glyph has more than the limit of {MAX_EDGES} edges");
            return Err(Error::new(ErrorKind::TooLarge, message));
        }
        let span = |coordinate: fn(&Vec2) -> f32| {
            let values = self.edges.as_flattened().iter().map(coordinate);
            let low = values.clone().reduce(f32::min).unwrap_or_default().floor();
            let high = values.reduce(f32::max).unwrap_or_default().ceil();
            (low as i32, (high - low) as i32)
        };
        let ((left, width), (top, height)) = (span(|point| point.x), span(|point| point.y));
        let metrics = Metrics { advance, left, top, width, height };
        metrics.check()?;

        let corner = Vec2::new(left as f32, top as f32);
        let by_rows = |point: Vec2| point - corner;
        let by_columns = |point: Vec2| Vec2::new(point.y - corner.y, point.x - corner.x);
        // Each edge may cross every row, so the limit on edges does not bound the crossings.
        let counts = [self.crossing_count(by_rows), self.crossing_count(by_columns)];
        let steps = self.edges.len() as u64 * STEPS_PER_EDGE
            + (counts[0] + counts[1]) as u64 * STEPS_PER_CROSSING
            + (width * height) as u64 * STEPS_PER_PIXEL;
        builder.budget.work(steps, cost::WHAT)?;
        // A list, and as much again to sort it.
        let scratch = 2 * (counts[0].max(counts[1]) * size_of::<Crossing>()) as u64;
        builder.budget.reserve_scratch(scratch, "drawing a glyph")?;
        builder.budget.release_scratch(scratch);

        let (glyph, rows) = builder.allocate(metrics)?;
        if rows.is_empty() {
            return Ok(glyph);
        }

        let mut set = |x: usize, y: usize| {
            let (x, y) = (x.min(width as usize - 1), y.min(height as usize - 1));
            set_bit(&mut rows[y * glyph.row_bytes()..], x);
        };
        self.for_each_span(by_rows, counts[0], |y, from, to| {
            (first_center(from)..first_center(to)).for_each(|x| set(x, y));
            if let Some(x) = dropout(from, to) {
                set(x, y);
            }
        });
        self.for_each_span(by_columns, counts[1], |x, from, to| {
            if let Some(y) = dropout(from, to) {
                set(x, y);
            }
        });
        Ok(glyph)
    }

    fn crossing_count(&self, place: impl Fn(Vec2) -> Vec2) -> usize {
        self.edges.iter().map(|&[a, b]| rows_crossed(place(a), place(b)).len()).sum()
    }

    /// Visits each stretch of a row's center line that is inside, once points are moved by `place`.
    fn for_each_span(
        &self,
        place: impl Fn(Vec2) -> Vec2,
        crossing_count: usize,
        mut visit: impl FnMut(usize, f32, f32),
    ) {
        let mut crossings: Vec<Crossing> = Vec::with_capacity(crossing_count);
        for [a, b] in self.edges.iter().map(|edge| edge.map(&place)) {
            for row in rows_crossed(a, b) {
                let x = a.x + (b.x - a.x) * (row as f32 + 0.5 - a.y) / (b.y - a.y);
                crossings.push((row as u16, x, if a.y < b.y { 1 } else { -1 }));
            }
        }
        crossings.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));

        let (mut winding, mut from) = (0, 0.0);
        for (row, x, direction) in crossings {
            if winding == 0 {
                from = x;
            }
            winding += i32::from(direction);
            if winding == 0 {
                visit(row.into(), from, x);
            }
        }
    }

    fn edge_to(&mut self, end: Vec2) {
        if self.edges.len() <= MAX_EDGES && end != self.pen {
            self.edges.push([self.pen, end]);
        }
        self.pen = end;
    }

    fn curve<const N: usize>(&mut self, controls: [Vec2; N]) {
        for step in 1..CURVE_STEPS {
            let mut points = controls;
            for count in (1..N).rev() {
                for index in 0..count {
                    points[index] =
                        points[index].lerp(points[index + 1], step as f32 / CURVE_STEPS as f32);
                }
            }
            self.edge_to(points[0]);
        }
        self.edge_to(controls[N - 1]);
    }
}

fn rows_crossed(a: Vec2, b: Vec2) -> Range<usize> {
    first_center(a.y.min(b.y))..first_center(a.y.max(b.y))
}

/// The first pixel whose center is at or after `coordinate`.
fn first_center(coordinate: f32) -> usize {
    (coordinate - 0.5).ceil() as usize
}

/// The pixel to set for a stroke that covers no center. The thinnest slivers are only the tips of
/// curves, and would show as specks.
fn dropout(from: f32, to: f32) -> Option<usize> {
    (first_center(from) == first_center(to) && to - from > 0.3).then(|| from.midpoint(to) as usize)
}

impl OutlinePen for Outline {
    fn move_to(&mut self, x: f32, y: f32) {
        self.close();
        self.start = Vec2::new(x, -y);
        self.pen = self.start;
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.edge_to(Vec2::new(x, -y));
    }

    fn quad_to(&mut self, cx: f32, cy: f32, x: f32, y: f32) {
        self.curve([self.pen, Vec2::new(cx, -cy), Vec2::new(x, -y)]);
    }

    fn curve_to(&mut self, cx0: f32, cy0: f32, cx1: f32, cy1: f32, x: f32, y: f32) {
        self.curve([self.pen, Vec2::new(cx0, -cy0), Vec2::new(cx1, -cy1), Vec2::new(x, -y)]);
    }

    fn close(&mut self) {
        self.edge_to(self.start);
    }
}
