use super::fill_rows;
use crate::graphics::pixel::Pixel;
use crate::graphics::surface::Surface;
use crate::value::geometry::Point;

impl<P: Pixel> Surface<P> {
    /// Draws a disc that is `2 * radius + 1` pixels across. A negative radius draws nothing.
    pub fn fill_circle(&mut self, center: impl Into<Point>, radius: i32, color: P) {
        self.fill_ellipse(center, (radius, radius), color);
    }

    /// Draws the outermost pixels of [`fill_circle`](Self::fill_circle)'s disc.
    pub fn stroke_circle(&mut self, center: impl Into<Point>, radius: i32, color: P) {
        self.stroke_ellipse(center, (radius, radius), color);
    }

    /// Draws a solid ellipse that reaches `radii` pixels from `center` along x and y. A negative
    /// radius draws nothing.
    pub fn fill_ellipse(&mut self, center: impl Into<Point>, radii: (i32, i32), color: P) {
        P::ellipse(self, center.into(), radii, true, color);
    }

    /// Draws the outermost pixels of [`fill_ellipse`](Self::fill_ellipse)'s shape.
    pub fn stroke_ellipse(&mut self, center: impl Into<Point>, radii: (i32, i32), color: P) {
        P::ellipse(self, center.into(), radii, false, color);
    }
}

pub(crate) fn ellipse<P: Pixel>(
    surface: &mut Surface<P>,
    center: Point,
    radii: (i32, i32),
    solid: bool,
    color: P,
) {
    let (center, clip) = (surface.place(center), surface.clip_area());
    let (rx, ry) = (i64::from(radii.0), i64::from(radii.1));
    let rows = (center.y - ry).max(clip.top)..(center.y + ry + 1).min(clip.bottom);
    if rx < 0 || rows.is_empty() {
        return;
    }
    // How far a row reaches from the center. The extra half pixel rounds off the four tips.
    let reach = |distance: i64| {
        let height = distance as f64 / (ry as f64 + 0.5);
        if distance > ry { -1 } else { ((rx as f64 + 0.5) * (1.0 - height * height).sqrt()) as i64 }
    };
    let distances = rows.clone().map(|y| (y - center.y).abs());
    if solid {
        let runs = distances.map(reach).map(|reach| (center.x - reach, center.x + reach));
        return fill_rows(surface, rows.start, runs, color);
    }
    for side in [-1, 1] {
        let runs = distances.clone().map(|distance| {
            let outer = reach(distance);
            let inner = outer.min(reach(distance + 1) + 1);
            let (a, b) = (center.x + side * inner, center.x + side * outer);
            (a.min(b), a.max(b))
        });
        fill_rows(surface, rows.start, runs, color);
    }
}
