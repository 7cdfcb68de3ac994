//! Planes, rays and flat polygons.

use std::f32::consts::TAU;
use std::ops::Neg;

use glam::{Vec3, vec3};
use t3d_core::math;

/// The points whose dot product with the unit `normal` is `offset`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Plane {
    /// Points out of the front.
    pub normal: Vec3,
    /// The distance from the origin, along `normal`.
    pub offset: f32,
}

impl Plane {
    /// The plane through `point` that faces along `direction`, which may have any length but 0.
    pub fn new(point: Vec3, direction: Vec3) -> Self {
        let normal = direction.normalize();
        Self { normal, offset: normal.dot(point) }
    }

    /// The horizontal plane at height `y`, facing up.
    pub fn level(y: f32) -> Self {
        Self { normal: Vec3::Y, offset: y }
    }

    /// The plane of a flat polygon, facing the side from which its corners run counterclockwise.
    pub fn of_polygon(corners: &[Vec3]) -> Self {
        let fan =
            corners[1..].windows(2).map(|pair| (pair[0] - corners[0]).cross(pair[1] - corners[0]));
        Self::new(corners[0], fan.sum())
    }

    /// How far `point` is in front of the plane; negative behind it.
    pub fn distance(self, point: Vec3) -> f32 {
        self.normal.dot(point) - self.offset
    }

    /// Where the segment from `a` to `b` passes from one side to the other, if it does.
    pub fn crossing(self, a: Vec3, b: Vec3) -> Option<Vec3> {
        let (from, to) = (self.distance(a), self.distance(b));
        (from * to < 0.0).then(|| a.lerp(b, from / (from - to)))
    }

    /// The corners of the part of a convex polygon that lies on or behind the plane.
    pub fn clip(self, corners: &[Vec3]) -> impl Iterator<Item = Vec3> {
        sides(corners)
            .flat_map(move |(a, b)| [(self.distance(a) <= 0.0).then_some(a), self.crossing(a, b)])
            .flatten()
    }
}

impl Neg for Plane {
    type Output = Self;

    /// The same plane, facing the other way.
    fn neg(self) -> Self {
        Self { normal: -self.normal, offset: -self.offset }
    }
}

/// A half-line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ray {
    /// Where it starts.
    pub origin: Vec3,
    /// Has unit length.
    pub direction: Vec3,
}

impl Ray {
    /// The point `distance` along the ray.
    pub fn at(self, distance: f32) -> Vec3 {
        self.origin + self.direction * distance
    }

    /// Where the ray meets `plane`, from either side. `None` if it runs beside it or away from it.
    pub fn hit_plane(self, plane: Plane) -> Option<Vec3> {
        let distance = -plane.distance(self.origin) / plane.normal.dot(self.direction);
        (distance.is_finite() && distance >= 0.0).then(|| self.at(distance))
    }

    /// Where the ray enters a sphere that it starts outside.
    pub fn hit_sphere(self, center: Vec3, radius: f32) -> Option<Vec3> {
        let to_center = center - self.origin;
        let nearest = to_center.dot(self.direction);
        let half_chord_squared =
            radius * radius - (to_center - self.direction * nearest).length_squared();
        (half_chord_squared >= 0.0 && nearest > 0.0)
            .then(|| self.at(nearest - half_chord_squared.sqrt()))
    }
}

/// Each side of a polygon as its two ends, the closing side included.
pub fn sides<T: Copy>(corners: &[T]) -> impl Iterator<Item = (T, T)> {
    corners.iter().copied().zip(corners.iter().copied().cycle().skip(1))
}

/// The `N` corners of a horizontal circle, counterclockwise from above.
pub fn level_circle<const N: usize>(center: Vec3, radius: f32) -> [Vec3; N] {
    std::array::from_fn(|i| {
        let angle = TAU * i as f32 / N as f32;
        center + vec3(math::sin(angle), 0.0, math::cos(angle)) * radius
    })
}
