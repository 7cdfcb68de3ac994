use super::edge::{Edge, runs_between};
use super::line::placed_line;
use super::{fill_area, fill_rows};
use crate::graphics::pixel::Pixel;
use crate::graphics::surface::{MAX_SURFACE_SIDE, Surface};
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
    // Each side's present edge, the index of its lower end, and the way round the outline that it goes.
    let mut sides = [1, vertices.count - 1].map(|way| (top, top, top_vertex, way));
    let mut y = area.top;
    while y < area.bottom {
        for (upper, lower, index, way) in &mut sides {
            while lower.y <= y {
                *index = (*index + *way) % vertices.count;
                *upper = std::mem::replace(lower, surface.place((vertices.at)(*index)));
            }
        }
        let end = area.bottom.min(sides[0].1.y).min(sides[1].1.y);
        let [a, b] = sides.map(|(upper, lower, ..)| Edge::between(upper, lower, y));
        fill_rows(surface, y, runs_between(a, b, end - y), color);
        y = end;
    }
}

/// For any outline. Each row's crossings toggle bits, which sorts them with no list to allocate.
fn fill_even_odd<P: Pixel>(surface: &mut Surface<P>, vertices: Vertices<'_>, area: Area, color: P) {
    let mut words = [0u64; MAX_SURFACE_SIDE as usize / 64 + 1];
    let width = area.right - area.left;
    let words = &mut words[..=width as usize / 64];
    for y in area.top..area.bottom {
        for (a, b) in vertices.edges() {
            let (a, b) = (surface.place(a), surface.place(b));
            let (upper, lower) = if a.y < b.y { (a, b) } else { (b, a) };
            if (upper.y..lower.y).contains(&y) {
                let x = Edge::between(upper, lower, y).next();
                fill_area(surface, Area::new(WidePoint { x, y }, (1, 1)), color);
                let column = (x - area.left).clamp(0, width) as usize;
                words[column / 64] ^= 1 << (column % 64);
            }
        }
        let mut entered = None;
        for (word, base) in words.iter_mut().zip((area.left..).step_by(64)) {
            while *word != 0 {
                let x = base + i64::from(word.trailing_zeros());
                *word &= *word - 1;
                match entered.take() {
                    None => entered = Some(x),
                    Some(left) => {
                        fill_area(surface, Area { left, top: y, right: x, bottom: y + 1 }, color)
                    }
                }
            }
        }
    }
}
