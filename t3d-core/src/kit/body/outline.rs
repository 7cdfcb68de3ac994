//! Whether a box reaches into one of Tiled's shapes.

use crate::graphics::tilemap::{MapObject, ObjectShape, Tile};
use crate::value::geometry::{Rect, Vec2};

type Pair = [f64; 2];

/// An open box: what only touches its sides is outside.
#[derive(Clone, Copy, Debug)]
pub(super) struct Probe {
    pub(super) low: Pair,
    pub(super) high: Pair,
}

impl Probe {
    pub(super) fn new(low: Pair, size: Pair) -> Self {
        Self { low, high: [low[0] + size[0], low[1] + size[1]] }
    }

    pub(super) fn grown(self, margin: f64) -> Self {
        Self { low: self.low.map(|low| low - margin), high: self.high.map(|high| high + margin) }
    }

    pub(super) fn intersection(self, other: Self) -> Option<Self> {
        let low = [0, 1].map(|axis| self.low[axis].max(other.low[axis]));
        let high = [0, 1].map(|axis| self.high[axis].min(other.high[axis]));
        (low[0] < high[0] && low[1] < high[1]).then_some(Self { low, high })
    }

    pub(super) fn overlaps(self, other: impl Into<Self>) -> bool {
        self.intersection(other.into()).is_some()
    }

    /// Whether it reaches into a polygon, which may be concave.
    pub(super) fn overlaps_polygon(self, mut vertices: impl Iterator<Item = Pair>) -> bool {
        let Some(first) = vertices.next() else { return false };
        let [x, y] = self.center();
        let (mut from, mut is_inside) = (first, false);
        for to in vertices.chain([first]) {
            if self.overlaps_segment(from, to) {
                return true;
            }
            if (from[1] > y) != (to[1] > y) {
                is_inside ^= x < from[0] + (to[0] - from[0]) * (y - from[1]) / (to[1] - from[1]);
            }
            from = to;
        }
        is_inside
    }

    /// Whether it reaches into `object`, whose position is given in `frame`. A tile counts as its
    /// rectangle.
    pub(super) fn overlaps_object(self, object: &MapObject, frame: Frame) -> bool {
        let frame = frame.of_object(object);
        let [w, h] = pair(object.size);
        match &object.shape {
            ObjectShape::Rect | ObjectShape::Tile(_) => self.overlaps_polygon(
                [[0.0, 0.0], [w, 0.0], [w, h], [0.0, h]].into_iter().map(|at| frame.place(at)),
            ),
            ObjectShape::Ellipse => {
                self.overlaps_polygon(rounded([w, h], [w / 2.0, h / 2.0]).map(|at| frame.place(at)))
            }
            ObjectShape::Capsule => self
                .overlaps_polygon(rounded([w, h], [w.min(h) / 2.0; 2]).map(|at| frame.place(at))),
            ObjectShape::Polygon(points) => {
                self.overlaps_polygon(points.iter().map(|&at| frame.place(pair(at))))
            }
            ObjectShape::Polyline(points) => points.windows(2).any(|ends| {
                self.overlaps_segment(frame.place(pair(ends[0])), frame.place(pair(ends[1])))
            }),
            ObjectShape::Point | ObjectShape::Text(_) => false,
        }
    }

    fn center(self) -> Pair {
        [0, 1].map(|axis| (self.low[axis] + self.high[axis]) / 2.0)
    }

    /// The separating axis test, on x, y and the segment's normal.
    fn overlaps_segment(self, from: Pair, to: Pair) -> bool {
        let spans = |axis: usize| {
            from[axis].min(to[axis]) < self.high[axis] && from[axis].max(to[axis]) > self.low[axis]
        };
        if !(spans(0) && spans(1)) {
            return false;
        }
        let ([x, y], [dx, dy]) = (self.center(), [to[0] - from[0], to[1] - from[1]]);
        let from_line = dx * (y - from[1]) - dy * (x - from[0]);
        from_line.abs() < (x - self.low[0]) * dy.abs() + (y - self.low[1]) * dx.abs()
    }
}

impl From<Rect> for Probe {
    fn from(rect: Rect) -> Self {
        Self::new([rect.x.into(), rect.y.into()], [rect.w.into(), rect.h.into()])
    }
}

/// Where a shape's own origin and axes lie in the world.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    origin: Pair,
    axes: [Pair; 2],
}

impl Frame {
    pub(super) const WORLD: Self = Self { origin: [0.0; 2], axes: [[1.0, 0.0], [0.0, 1.0]] };

    pub(super) fn place(self, [x, y]: Pair) -> Pair {
        [0, 1].map(|axis| self.origin[axis] + self.axes[0][axis] * x + self.axes[1][axis] * y)
    }

    pub(super) fn moved(self, to: Pair) -> Self {
        Self { origin: self.place(to), ..self }
    }

    pub(super) fn scaled(self, by: Pair) -> Self {
        Self { axes: [0, 1].map(|axis| self.axes[axis].map(|part| part * by[axis])), ..self }
    }

    /// From an object's corner, along its sides.
    pub(super) fn of_object(self, object: &MapObject) -> Self {
        let frame = self.moved(pair(object.pos));
        if object.angle == 0.0 {
            return frame;
        }
        let (sin, cos) = libm::sincos(object.angle.into());
        let at_origin = Self { origin: [0.0; 2], ..frame };
        Self { axes: [[cos, sin], [-sin, cos]].map(|axis| at_origin.place(axis)), ..frame }
    }

    /// The frame of a tile's unturned picture, which is `size` once it is flipped and transposed.
    pub(super) fn of_tile(mut self, tile: Tile, size: Pair) -> Self {
        if tile.is_flipped_x() {
            self = self.moved([size[0], 0.0]).scaled([-1.0, 1.0]);
        }
        if tile.is_flipped_y() {
            self = self.moved([0.0, size[1]]).scaled([1.0, -1.0]);
        }
        if tile.is_transposed() {
            self.axes.reverse();
        }
        self
    }
}

pub(super) fn pair(vector: Vec2) -> Pair {
    [vector.x.into(), vector.y.into()]
}

/// The outline of a rectangle whose corners are quarters of an ellipse, of eight sides each.
fn rounded([w, h]: Pair, [rx, ry]: Pair) -> impl Iterator<Item = Pair> {
    const SINES: [f64; 9] = [0.0, 0.1951, 0.3827, 0.5556, 0.707, 0.8315, 0.9239, 0.9808, 1.0];
    (0..36).map(move |vertex| {
        let (sin, cos) = (SINES[vertex % 9], SINES[8 - vertex % 9]);
        match vertex / 9 {
            0 => [w - rx + rx * sin, ry - ry * cos],
            1 => [w - rx + rx * cos, h - ry + ry * sin],
            2 => [rx - rx * sin, h - ry + ry * cos],
            _ => [rx - rx * cos, ry - ry * sin],
        }
    })
}
