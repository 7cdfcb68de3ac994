//! Collision by looking at what is drawn.

use std::ops::RangeInclusive;

use crate::graphics::kernel::{self, Rows};
use crate::graphics::pixel::Pixel;
use crate::graphics::surface::Surface;
use crate::value::geometry::{Point, WidePoint};

impl Surface {
    /// Whether any pixel from `top_left` to `bottom_right`, both included, has an index in `colors`.
    ///
    /// As in T3DLIB, each coordinate is clamped to the surface, so a scan that lies outside reads
    /// the nearest border pixels; test [`bounds`](Self::bounds) first if that is unwanted. Corners
    /// that are still reversed, or a reversed range, give false. It ignores the clip and camera.
    ///
    /// ```
    /// let mut terrain = t3d_core::Surface::new((100, 100));
    /// terrain.fill_rect((60, 0, 40, 100), 98);
    /// let grass = 96..=111;
    /// assert!(terrain.color_scan((53, 10), (60, 17), grass.clone()));
    /// assert!(!terrain.color_scan((52, 10), (59, 17), grass));
    /// ```
    #[doc(alias = "Color_Scan")]
    pub fn color_scan(
        &self,
        top_left: impl Into<Point>,
        bottom_right: impl Into<Point>,
        colors: RangeInclusive<u8>,
    ) -> bool {
        scan_range(self, top_left.into(), bottom_right.into(), *colors.start(), *colors.end())
    }
}

impl<P: Pixel> Surface<P> {
    /// As [`color_scan`](Surface::color_scan), for pixels equal to any of `colors`, at either depth.
    #[doc(alias = "Color_Scan16")]
    pub fn color_scan_any(
        &self,
        top_left: impl Into<Point>,
        bottom_right: impl Into<Point>,
        colors: &[P],
    ) -> bool {
        clamped(self, top_left.into(), bottom_right.into())
            .is_some_and(|(rows, size)| P::scan_for(kernel::level(), rows, size, colors))
    }
}

/// The rows between the clamped corners, and their width and number.
#[inline]
fn clamped<P: Pixel>(
    surface: &Surface<P>,
    first: Point,
    last: Point,
) -> Option<(Rows<'_, P>, (usize, usize))> {
    let clamp = |at: Point| WidePoint {
        x: at.x.min(surface.width() - 1).max(0).into(),
        y: at.y.min(surface.height() - 1).max(0).into(),
    };
    let (first, last) = (clamp(first), clamp(last));
    let is_something = !surface.bounds().is_empty() && first.x <= last.x && first.y <= last.y;
    is_something.then(|| {
        (
            surface.rows_from(first),
            ((last.x - first.x) as usize + 1, (last.y - first.y) as usize + 1),
        )
    })
}

fn scan_range(surface: &Surface, first: Point, last: Point, low: u8, high: u8) -> bool {
    low <= high
        && clamped(surface, first, last)
            .is_some_and(|(rows, size)| kernel::scan(kernel::level(), rows, size, low, high - low))
}
