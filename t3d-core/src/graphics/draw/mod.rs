//! Rectangles, lines, polygons and ellipses. Each file adds its methods to [`Surface`](crate::Surface).

mod edge;
mod ellipse;
mod flood;
mod line;
mod polygon;
mod polygon_fill;
mod rect;
mod stencil;
mod triangle;

pub(crate) use ellipse::ellipse;
pub(crate) use flood::flood_fill;
pub(crate) use line::{hline, line, trimmed_line};
pub use polygon::Polygon;
pub(crate) use polygon_fill::{Vertices, fill_polygon};
pub(crate) use rect::{clear, fill_rect, stroke_rect};
pub(crate) use stencil::fill_stencil;
pub(crate) use triangle::fill_triangle;

use crate::graphics::kernel::{self, Span};
use crate::graphics::pixel::Pixel;
use crate::graphics::surface::Surface;
use crate::value::geometry::Area;

/// Fills the part of `area` that is inside the clip.
#[inline]
pub(crate) fn fill_area<P: Pixel>(surface: &mut Surface<P>, area: Area, color: P) {
    if let Some(area) = area.intersection(surface.clip_area()) {
        kernel::fill(kernel::level(), surface.target(area), color);
    }
}

/// Fills a run on each row from `top` down, given as its first and last column. The rows must be
/// inside the clip; the columns are clipped here.
#[inline(always)]
fn fill_rows<P: Pixel>(
    surface: &mut Surface<P>,
    top: i64,
    runs: impl Iterator<Item = (i64, i64)>,
    color: P,
) {
    let clip = surface.clip_area();
    let target = surface.target(Area { top, ..clip });
    let (stride, width) = (target.stride, target.width as i64);
    let spans = runs.enumerate().map(
        #[inline(always)]
        move |(row, (first, last))| {
            let left = (first - clip.left).max(0).min(width);
            let right = (last + 1 - clip.left).min(width).max(left);
            Span { start: row * stride + left as usize, len: (right - left) as usize }
        },
    );
    kernel::fill_spans(kernel::level(), target.pixels, spans, color);
}
