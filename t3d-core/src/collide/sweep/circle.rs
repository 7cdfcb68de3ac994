use super::Hit;
use crate::collide::circle::Circle;
use crate::value::geometry::Vec2;

/// Swept tests, by the rules of [`sweep`](crate::sweep). A radius of zero makes them ray casts.
impl Circle {
    /// The first contact with `other` as this circle moves by `motion`.
    ///
    /// ```
    /// # use t3d_core::{Circle, Vec2};
    /// let bullet = Circle::new((0.0, 0.0), 1.0);
    /// let hit = bullet.sweep_circle((1000.0, 0.0), Circle::new((510.0, 0.0), 9.0)).unwrap();
    /// assert_eq!((hit.time, hit.normal), (0.5, Vec2::new(-1.0, 0.0)));
    /// ```
    pub fn sweep_circle(self, motion: impl Into<Vec2>, other: Circle) -> Option<Hit> {
        let path = Path::new(self, motion.into())?;
        path.against_point(DVec2::new(other.center)?, path.radius + finite_radius(other)?)
    }

    /// The first contact with the segment from `a` to `b`, on either side or at either end, as
    /// this circle moves by `motion`.
    pub fn sweep_segment(
        self,
        motion: impl Into<Vec2>,
        a: impl Into<Vec2>,
        b: impl Into<Vec2>,
    ) -> Option<Hit> {
        Path::new(self, motion.into())?
            .against_segment(DVec2::new(a.into())?, DVec2::new(b.into())?)
    }
}

fn finite_radius(circle: Circle) -> Option<f64> {
    circle.radius.is_finite().then_some(f64::from(circle.radius.max(0.0)))
}

struct Path {
    start: DVec2,
    motion: DVec2,
    radius: f64,
}

impl Path {
    fn new(circle: Circle, motion: Vec2) -> Option<Self> {
        let (start, motion) = (DVec2::new(circle.center)?, DVec2::new(motion)?);
        Some(Self { start, motion, radius: finite_radius(circle)? })
    }

    fn against_point(&self, point: DVec2, reach: f64) -> Option<Hit> {
        let offset = self.start.minus(point);
        let closing = -offset.dot(self.motion);
        let miss = offset.cross(self.motion);
        let discriminant = reach * reach * self.motion.dot(self.motion) - miss * miss;
        if closing <= 0.0 || discriminant <= 0.0 {
            return None;
        }
        // This form of the smaller root stays accurate when the gap is tiny.
        let gap = offset.dot(offset) - reach * reach;
        let time = (gap / (closing + discriminant.sqrt())).max(0.0);
        let pos = self.position_at(time)?;
        // The rounded position gives the normal that the next sweep will find, unless the contact
        // is too slight or too small for `f32` to show.
        let outward = [DVec2::new(pos)?.minus(point), offset.add_scaled(self.motion, time)]
            .into_iter()
            .find(|outward| outward.dot(self.motion) < 0.0)
            .unwrap_or(offset);
        Some(Hit { time: time as f32, normal: outward.normalized(), pos })
    }

    fn against_segment(&self, a: DVec2, b: DVec2) -> Option<Hit> {
        let along = b.minus(a);
        let length_squared = along.dot(along);
        if length_squared == 0.0 {
            return self.against_point(a, self.radius);
        }
        // Heights above the segment's line are scaled by its length.
        let offset = self.start.minus(a);
        let side = 1f64.copysign(along.cross(offset));
        let height = side * along.cross(offset);
        let closing = -side * along.cross(self.motion);
        let gap = height - self.radius * length_squared.sqrt();
        if gap > 0.0 && closing <= 0.0 {
            return None;
        }
        let time = if gap > 0.0 { gap / closing } else { 0.0 };
        let place = along.dot(offset.add_scaled(self.motion, time));
        if place < 0.0 || place > length_squared {
            return self.against_point(if place < 0.0 { a } else { b }, self.radius);
        }
        if closing <= 0.0 || height == 0.0 {
            return None;
        }
        let normal = DVec2(-along.1 * side, along.0 * side).normalized();
        Some(Hit { time: time as f32, normal, pos: self.position_at(time)? })
    }

    fn position_at(&self, time: f64) -> Option<Vec2> {
        let DVec2(x, y) = self.start.add_scaled(self.motion, time);
        let pos = Vec2::new(x as f32, y as f32);
        (time <= 1.0 && pos.x.is_finite() && pos.y.is_finite()).then_some(pos)
    }
}

/// A vector of `f64`, in which products of `f32` neither overflow nor lose the gaps that matter.
#[derive(Clone, Copy)]
struct DVec2(f64, f64);

impl DVec2 {
    fn new(Vec2 { x, y }: Vec2) -> Option<Self> {
        (x.is_finite() && y.is_finite()).then_some(Self(x.into(), y.into()))
    }

    fn add_scaled(self, other: Self, times: f64) -> Self {
        Self(self.0 + other.0 * times, self.1 + other.1 * times)
    }

    fn minus(self, other: Self) -> Self {
        self.add_scaled(other, -1.0)
    }

    fn dot(self, other: Self) -> f64 {
        self.0 * other.0 + self.1 * other.1
    }

    fn cross(self, other: Self) -> f64 {
        self.0 * other.1 - self.1 * other.0
    }

    fn normalized(self) -> Vec2 {
        let length = self.dot(self).sqrt();
        Vec2::new((self.0 / length) as f32, (self.1 / length) as f32)
    }
}
