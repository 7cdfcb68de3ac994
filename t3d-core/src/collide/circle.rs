use crate::value::geometry::{Rect, Vec2};

/// A disc, for exact overlap tests. Shapes that only touch do not overlap.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Circle {
    /// The middle.
    pub center: Vec2,
    /// In pixels. A negative one overlaps nothing.
    pub radius: f32,
}

impl Circle {
    /// The disc of `radius` about `center`.
    pub fn new(center: impl Into<Vec2>, radius: f32) -> Self {
        Self { center: center.into(), radius }
    }

    /// Whether `point` is nearer to the center than the radius.
    pub fn contains(self, point: impl Into<Vec2>) -> bool {
        self.center.distance(point.into()) < self.radius
    }

    /// Whether the centers are nearer than the two radii together.
    pub fn overlaps(self, other: Circle) -> bool {
        self.radius.min(other.radius) >= 0.0
            && self.center.distance(other.center) < self.radius + other.radius
    }

    /// Whether any of the area from `x` to `x + w` and `y` to `y + h` is inside.
    pub fn overlaps_rect(self, rect: impl Into<Rect>) -> bool {
        let rect = rect.into();
        let nearest = |center: f32, low: i32, high: i32| center.clamp(low as f32, high as f32);
        !rect.is_empty()
            && self.contains((
                nearest(self.center.x, rect.x, rect.right()),
                nearest(self.center.y, rect.y, rect.bottom()),
            ))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn touching_is_not_overlapping() {
        let circle = Circle::new((0.0, 0.0), 5.0);
        assert!(!circle.overlaps(Circle::new((6.0, 8.0), 5.0)));
        assert!(circle.overlaps(Circle::new((6.0, 8.0), 5.01)));
        assert!(!circle.overlaps(Circle::new((0.0, 0.0), -1.0)));
    }

    #[test]
    fn a_rectangle_is_met_at_its_corner_side_or_inside() {
        let circle = Circle::new((0.0, 0.0), 5.0);
        assert!(!circle.overlaps_rect((3, 4, 9, 9)) && circle.overlaps_rect((3, 3, 9, 9)));
        assert!(!circle.overlaps_rect((-9, -9, 4, 99)) && circle.overlaps_rect((-9, -9, 5, 99)));
        assert!(circle.overlaps_rect((-99, -99, 200, 200)) && !circle.overlaps_rect((1, 1, -1, 1)));
    }
}
