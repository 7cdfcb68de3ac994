//! Circles and ellipses.

use super::fill_rows;
use crate::graphics::kernel::{self, MAX_MIRRORED_REACH};
use crate::graphics::pixel::Pixel;
use crate::graphics::surface::Surface;
use crate::value::geometry::{Area, Point, WidePoint};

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

/// The rows, on each side of the center, that are worked out at a time.
const BATCH: usize = 64;

/// For each radius under [`BATCH`], the reach of each row of a circle. It is what [`Radii::reach`] gives.
static CIRCLE_REACHES: [[i8; BATCH + 1]; BATCH] = {
    let mut table = [[-1; _]; _];
    let mut radius = 0;
    while radius < BATCH {
        let mut distance = 0;
        while distance <= radius {
            table[radius][distance] =
                (radius * radius + radius - distance * distance).isqrt() as i8;
            distance += 1;
        }
        radius += 1;
    }
    table
};

#[derive(Clone, Copy)]
struct Radii {
    x: i64,
    y: i64,
}

impl Radii {
    /// How far a row that is `distance` from the center reaches to each side; -1 if it is empty.
    /// The extra half pixel rounds off the four tips.
    #[inline]
    fn reach(self, distance: i64) -> i64 {
        if distance > self.y {
            return -1;
        }
        let height = distance as f64 / (self.y as f64 + 0.5);
        ((self.x as f64 + 0.5) * (1.0 - height * height).sqrt()) as i64
    }

    /// The reach of each row from `first` on.
    #[inline]
    fn reaches(self, first: i64, reaches: &mut [i64]) {
        if let Some(table) = CIRCLE_REACHES.get(self.x as usize).filter(|_| self.x == self.y) {
            reaches
                .iter_mut()
                .zip(&table[first as usize..])
                .for_each(|(reach, &known)| *reach = known.into());
        } else {
            reaches
                .iter_mut()
                .zip(first..)
                .for_each(|(reach, distance)| *reach = self.reach(distance));
        }
    }
}

pub(crate) fn ellipse<P: Pixel>(
    surface: &mut Surface<P>,
    center: Point,
    radii: (i32, i32),
    solid: bool,
    color: P,
) {
    let (center, radii) = (surface.place(center), Radii { x: radii.0.into(), y: radii.1.into() });
    let bounds = Area {
        left: center.x - radii.x,
        top: center.y - radii.y,
        right: center.x + radii.x + 1,
        bottom: center.y + radii.y + 1,
    };
    let Some(area) = bounds.intersection(surface.clip_area()) else { return };
    if !solid && radii.x == radii.y {
        if area == bounds {
            let (radius, target) = (radii.x, surface.target(area));
            let stride = target.stride as i64;
            let middle = radius * stride + radius;
            return trace_circle(radius, |x, y| {
                target.pixels[(middle + y * stride + x) as usize] = color
            });
        }
        // Tracing visits the whole circle, which must not be much larger than what is seen of it.
        if radii.x <= (area.bottom - area.top).max(32) {
            return trace_circle(radii.x, |x, y| {
                surface.plot(WidePoint { x: center.x + x, y: center.y + y }, color)
            });
        }
    }

    let nearest = (area.top - center.y).max(center.y - (area.bottom - 1)).max(0);
    let farthest = (center.y - area.top).max(area.bottom - 1 - center.y);
    let mut reaches = [0; BATCH + 1];
    for first in (nearest..=farthest).step_by(BATCH) {
        let last = farthest.min(first + BATCH as i64 - 1);
        radii.reaches(first, &mut reaches[..(last - first) as usize + 2]);
        let above = (center.y - last).max(area.top)..(center.y - first + 1).min(area.bottom);
        let below = (center.y + first.max(1)).max(area.top)..(center.y + last + 1).min(area.bottom);
        // The two halves join in the batch that holds the center row.
        let halves =
            if above.end == below.start { [above.start..below.end, 0..0] } else { [above, below] };
        for rows in halves.into_iter().filter(|rows| !rows.is_empty()) {
            // The nearest and the farthest distance from the center column that a row covers.
            let reaches = &reaches;
            let covered = move |y: i64| {
                let n = ((y - center.y).abs() - first) as usize;
                [if solid { 0 } else { reaches[n].min(reaches[n + 1] + 1) }, reaches[n]]
            };
            if radii.x <= MAX_MIRRORED_REACH {
                let pairs = &mut [[0; 2]; 2 * BATCH][..(rows.end - rows.start) as usize];
                for (pair, y) in pairs.iter_mut().zip(rows.start..) {
                    *pair = covered(y).map(|distance| distance as u8);
                }
                let (target, skip) = (
                    surface.target(Area { top: rows.start, bottom: rows.end, ..area }),
                    area.left - bounds.left,
                );
                kernel::fill_mirrored(
                    kernel::level(),
                    target,
                    radii.x as u8,
                    skip as u8,
                    pairs,
                    color,
                );
                continue;
            }
            // A solid row is one run, and an outline has one on each side.
            for &[from, to] in if solid { &[[-1, 1]][..] } else { &[[-1, -1], [1, 1]] } {
                let runs = rows.clone().map(covered).map(move |[inner, outer]| {
                    let pick = |is_outer: bool| if is_outer { outer } else { inner };
                    (center.x + from * pick(from < 0), center.x + to * pick(to > 0))
                });
                fill_rows(surface, rows.start, runs, color);
            }
        }
    }
}

/// Calls `plot` with each outermost pixel of a disc, counted from its center.
#[inline(always)]
fn trace_circle(radius: i64, mut plot: impl FnMut(i64, i64)) {
    // A pixel is in the disc while `room`, which is r * r + r - x * x - y * y, is not negative.
    let (mut x, mut y, mut room) = (radius, 0, radius);
    while y <= x {
        for (x, y) in [(x, y), (y, x)] {
            plot(-x, -y);
            plot(x, -y);
            plot(-x, y);
            plot(x, y);
        }
        room -= 2 * y + 1;
        y += 1;
        let step_in = room >> 63;
        room += (2 * x - 1) & step_in;
        x += step_in;
    }
}
