//! Filling a list of vertices.

use std::ops::Range;

use super::edge::{Edge, runs_between};
use super::fill_rows;
use super::line::placed_line;
use super::stencil::fill_stencil;
use crate::graphics::pixel::Pixel;
use crate::graphics::surface::Surface;
use crate::value::geometry::{Area, Point, WidePoint};

impl<P: Pixel> Surface<P> {
    /// Draws a solid polygon: convex or concave, in either winding.
    ///
    /// On each row from the top vertex to the bottom one, it fills between the outline's exact
    /// crossings, each rounded to the nearest column (a half goes right) and included. Where the
    /// outline crosses itself, the even-odd rule decides.
    pub fn fill_polygon(&mut self, vertices: &[impl Into<Point> + Copy], color: P) {
        P::fill_polygon(
            self,
            Vertices { count: vertices.len(), at: &|i| vertices[i].into() },
            color,
        );
    }

    /// Draws a [`line`](Self::line) from each vertex to the next, and from the last to the first.
    pub fn stroke_polygon(&mut self, vertices: &[impl Into<Point> + Copy], color: P) {
        for (&from, &to) in vertices.iter().zip(vertices.iter().cycle().skip(1)) {
            self.line(from, to, color);
        }
    }
}

/// A polygon's vertices, converted as they are read so that drawing allocates nothing.
#[derive(Clone, Copy)]
pub(crate) struct Vertices<'a> {
    pub count: usize,
    pub at: &'a dyn Fn(usize) -> Point,
}

impl Vertices<'_> {
    fn edges(self) -> impl Iterator<Item = (Point, Point)> {
        let mut previous = (self.at)(self.count - 1);
        (0..self.count).map(move |i| (std::mem::replace(&mut previous, (self.at)(i)), previous))
    }
}

pub(crate) fn fill_polygon<P: Pixel>(surface: &mut Surface<P>, vertices: Vertices<'_>, color: P) {
    if vertices.count == 0 {
        return;
    }
    let (mut bounds, mut top_vertex) = (Area::new(surface.place((vertices.at)(0)), (1, 1)), 0);
    let mut descent = 0;
    for (i, (from, to)) in vertices.edges().enumerate() {
        let (from, to) = (surface.place(from), surface.place(to));
        // Crossings count on an edge's top row but not its bottom one, so they miss these pixels.
        placed_line(surface, if from.y == to.y { from } else { to }, to, color);
        descent += (to.y - from.y).max(0);
        if to.y < bounds.top {
            (bounds.top, top_vertex) = (to.y, i);
        }
        bounds.left = bounds.left.min(to.x);
        bounds.right = bounds.right.max(to.x + 1);
        bounds.bottom = bounds.bottom.max(to.y + 1);
    }
    bounds.bottom -= 1;
    let Some(area) = bounds.intersection(surface.clip_area()) else { return };
    if descent == bounds.bottom - bounds.top {
        fill_between_sides(surface, vertices, top_vertex, area, color);
    } else {
        fill_even_odd(surface, vertices, area, color);
    }
}

/// For an outline that goes down once and up once, as every convex one does.
fn fill_between_sides<P: Pixel>(
    surface: &mut Surface<P>,
    vertices: Vertices<'_>,
    top_vertex: usize,
    area: Area,
    color: P,
) {
    let top = surface.place((vertices.at)(top_vertex));
    let mut sides = [1, vertices.count - 1].map(|step| Side {
        upper: top,
        lower: top,
        index: top_vertex,
        step,
    });
    let mut y = area.top;
    while y < area.bottom {
        for side in &mut sides {
            while side.lower.y <= y {
                side.index = (side.index + side.step) % vertices.count;
                (side.upper, side.lower) = (side.lower, surface.place((vertices.at)(side.index)));
            }
        }
        let end = area.bottom.min(sides[0].lower.y).min(sides[1].lower.y);
        let [a, b] = sides.map(|side| Edge::between(side.upper, side.lower, y));
        fill_rows(surface, y, runs_between(a, b, end - y), color);
        y = end;
    }
}

/// The present edge of the left or the right side.
#[derive(Clone, Copy)]
struct Side {
    upper: WidePoint,
    lower: WidePoint,
    /// The vertex that is `lower`.
    index: usize,
    /// What takes `index` to this side's next vertex.
    step: usize,
}

/// For any outline, a stencil at a time. Crossings toggle bits, which sorts them with no list.
fn fill_even_odd<P: Pixel>(surface: &mut Surface<P>, vertices: Vertices<'_>, area: Area, color: P) {
    const WORDS: usize = 256;
    const STRIP_WIDTH: usize = 8 * 64;
    let width = area.size().0.min(STRIP_WIDTH);
    let height = WORDS / width.div_ceil(64);
    for top in (area.top..area.bottom).step_by(height) {
        for left in (area.left..area.right).step_by(width) {
            let (right, bottom) =
                (area.right.min(left + width as i64), area.bottom.min(top + height as i64));
            let part = Area { left, top, right, bottom };
            let (width, height) = part.size();
            // Each holds a column of words for every 64 pixels, with the highest bit leftmost.
            let (mut toggles, mut outline) = ([0u64; WORDS], [0u64; WORDS]);
            for_each_crossing(surface, vertices, top..bottom, |x, row| {
                let column = (x - left).max(0) as usize;
                if column < width {
                    let (word, bit) =
                        ((column / 64 * height + row) % WORDS, 1 << 63 >> (column % 64));
                    toggles[word] ^= bit;
                    outline[word] |= if x >= left { bit } else { 0 };
                }
            });
            let words = width.div_ceil(64) * height;
            fill_between_toggles(&mut toggles[..words], height);
            for (word, inside) in outline[..words].iter_mut().zip(&toggles) {
                *word |= inside;
            }
            for (rows, x) in outline[..words].chunks_exact_mut(height).zip((left..).step_by(64)) {
                let in_part = !u64::MAX.unbounded_shr((right - x) as u32);
                rows.iter_mut().for_each(|row| *row &= in_part);
                fill_stencil(surface, WidePoint { x, y: top }, rows, 1, color);
            }
        }
    }
}

/// Calls `visit` with the x of each crossing of `rows`, and its row counted from the first of them.
#[inline(always)]
fn for_each_crossing<P: Pixel>(
    surface: &Surface<P>,
    vertices: Vertices<'_>,
    rows: Range<i64>,
    mut visit: impl FnMut(i64, usize),
) {
    for (a, b) in vertices.edges() {
        let (a, b) = (surface.place(a), surface.place(b));
        let (upper, lower) = if a.y < b.y { (a, b) } else { (b, a) };
        let (first, end) = (upper.y.max(rows.start), lower.y.min(rows.end));
        if first < end {
            let mut edge = Edge::between(upper, lower, first);
            for y in first..end {
                visit(edge.next(), (y - rows.start) as usize);
            }
        }
    }
}

/// Sets each bit that has an odd number of set bits at or to the left of it, and clears the rest.
fn fill_between_toggles(words: &mut [u64], height: usize) {
    for word in words.iter_mut() {
        for shift in [1, 2, 4, 8, 16, 32] {
            *word ^= *word >> shift;
        }
    }
    for n in height..words.len() {
        words[n] ^= (words[n - height] & 1).wrapping_neg();
    }
}
