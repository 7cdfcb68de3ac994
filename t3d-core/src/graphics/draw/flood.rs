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
    let target = surface.target(clip);
    let (x, y) = ((start.x - clip.left) as usize, (start.y - clip.top) as usize);
    let old = target.pixels[y * target.stride + x];
    // Stretches of a row in which to look for the old color.
    let mut pending = vec![(y, x..x + 1)];
    while let Some((y, columns)) = pending.pop().filter(|_| old != color) {
        let row = &mut target.pixels[y * target.stride..][..target.width];
        for x in columns {
            if row[x] != old {
                continue;
            }
            let left = row[..x].iter().rposition(|&pixel| pixel != old).map_or(0, |edge| edge + 1);
            let right =
                row[x..].iter().position(|&pixel| pixel != old).map_or(row.len(), |edge| x + edge);
            row[left..right].fill(color);
            let neighbors = [y.wrapping_sub(1), y + 1].into_iter().filter(|&y| y < target.height);
            pending.extend(neighbors.map(|y| (y, left..right)));
        }
    }
}
