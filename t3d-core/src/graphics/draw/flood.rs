use crate::graphics::kernel;
use crate::graphics::pixel::Pixel;
use crate::graphics::surface::Surface;
use crate::value::geometry::Point;

impl<P: Pixel> Surface<P> {
    /// Recolors the pixel at `start` and all of its color that join it by an edge, inside the clip.
    ///
    /// It is the one shape that allocates: a list of the runs still to visit.
    pub fn flood_fill(&mut self, start: impl Into<Point>, color: P) {
        P::flood_fill(self, start.into(), color);
    }
}

pub(crate) fn flood_fill<P: Pixel>(surface: &mut Surface<P>, start: Point, color: P) {
    let (start, clip) = (surface.place(start), surface.clip_area());
    if !clip.contains(start) {
        return;
    }
    let start = ((start.x - clip.left) as usize, (start.y - clip.top) as usize);
    kernel::flood(kernel::level(), surface.target(clip), start, color);
}
