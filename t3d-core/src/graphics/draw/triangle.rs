use super::edge::{Edge, runs_between};
use super::fill_rows;
use super::line::placed_line;
use crate::graphics::pixel::Pixel;
use crate::graphics::surface::Surface;
use crate::value::geometry::Point;

impl<P: Pixel> Surface<P> {
    /// Draws a solid triangle, with its corners in any order, by the rule of
    /// [`fill_polygon`](Self::fill_polygon). As in T3DLIB, it draws nothing if all three x, or all
    /// three y, are equal.
    #[doc(alias(
        "Draw_Triangle_2D",
        "Draw_Triangle_2D16",
        "Draw_TriangleFP_2D",
        "Draw_Top_Tri",
        "Draw_Bottom_Tri"
    ))]
    pub fn fill_triangle(
        &mut self,
        a: impl Into<Point>,
        b: impl Into<Point>,
        c: impl Into<Point>,
        color: P,
    ) {
        P::fill_triangle(self, [a.into(), b.into(), c.into()], color);
    }

    /// Draws two solid triangles that share the diagonal from the second corner to the fourth. If
    /// the first or third corner may point inward, use [`fill_polygon`](Self::fill_polygon).
    #[doc(alias = "Draw_QuadFP_2D")]
    pub fn fill_quad(&mut self, corners: [impl Into<Point>; 4], color: P) {
        let [a, b, c, d] = corners.map(Into::into);
        self.fill_triangle(a, b, d, color);
        self.fill_triangle(b, c, d, color);
    }
}

pub(crate) fn fill_triangle<P: Pixel>(surface: &mut Surface<P>, corners: [Point; 3], color: P) {
    let [a, b, c] = corners.map(|corner| surface.place(corner));
    if (a.x == b.x && b.x == c.x) || (a.y == b.y && b.y == c.y) {
        return;
    }
    let (a, b) = if a.y <= b.y { (a, b) } else { (b, a) };
    let (b, bottom) = if b.y <= c.y { (b, c) } else { (c, b) };
    let (top, middle) = if a.y <= b.y { (a, b) } else { (b, a) };

    let clip = surface.clip_area();
    for (upper, lower) in [(top, middle), (middle, bottom)] {
        let (first, end) = (upper.y.max(clip.top), lower.y.min(clip.bottom));
        if first < end {
            let runs = runs_between(
                Edge::between(top, bottom, first),
                Edge::between(upper, lower, first),
                end - first,
            );
            fill_rows(surface, first, runs, color);
        }
    }
    placed_line(surface, if middle.y == bottom.y { middle } else { bottom }, bottom, color);
}
