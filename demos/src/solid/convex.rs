//! Convex solids: making, cutting and measuring them.

use std::f32::consts::TAU;
use std::ops::Range;

use glam::{Affine3A, Vec3, vec3};
use t3d_core::math;

use super::space::{Plane, Ray, sides};

/// Corners nearer to each other than this are one corner.
const SAME_CORNER: f32 = 1e-5;

/// One flat side of a solid.
#[derive(Clone, Debug, PartialEq)]
pub struct Face {
    /// Faces out of the solid.
    pub plane: Plane,
    /// Counterclockwise, seen from outside.
    pub corners: Vec<Vec3>,
}

/// A convex polyhedron.
#[derive(Clone, Debug, PartialEq)]
pub struct Convex {
    faces: Vec<Face>,
}

impl Convex {
    /// The box with opposite corners `a` and `b`.
    pub fn cuboid(a: Vec3, b: Vec3) -> Self {
        let base = [a, a.with_x(b.x), b.with_y(a.y), a.with_z(b.z)];
        Self::prism(&base, vec3(0.0, b.y - a.y, 0.0))
    }

    /// The space that the convex polygon `base` sweeps as it moves by `sweep`.
    pub fn prism(base: &[Vec3], sweep: Vec3) -> Self {
        Self::loft(base, &base.iter().map(|&corner| corner + sweep).collect::<Vec<_>>())
    }

    /// A round rod of `facets` sides between two ends, each a center and a radius above 0.
    pub fn rod(from: (Vec3, f32), to: (Vec3, f32), facets: usize) -> Self {
        let (u, v) = (to.0 - from.0).normalize().any_orthonormal_pair();
        let ring = |(center, radius): (Vec3, f32)| -> Vec<Vec3> {
            let angles = (0..facets).map(|i| TAU * i as f32 / facets as f32);
            angles
                .map(|angle| center + (u * math::cos(angle) + v * math::sin(angle)) * radius)
                .collect()
        };
        Self::loft(&ring(from), &ring(to))
    }

    /// Joins two convex polygons, corner to corner. They may wind either way, and each side must
    /// lie in one plane with its partner. The faces are `base`, `top`, then the walls.
    pub fn loft(base: &[Vec3], top: &[Vec3]) -> Self {
        let inside = mean(base).midpoint(mean(top));
        let walls = sides(base).zip(sides(top)).map(|((a, b), (d, c))| vec![a, b, c, d]);
        let outward = |mut corners: Vec<Vec3>| {
            if Plane::of_polygon(&corners).distance(inside) > 0.0 {
                corners.reverse();
            }
            Face { plane: Plane::of_polygon(&corners), corners }
        };
        Self {
            faces: [base.to_vec(), top.to_vec()].into_iter().chain(walls).map(outward).collect(),
        }
    }

    /// The solid's flat sides.
    pub fn faces(&self) -> &[Face] {
        &self.faces
    }

    /// Every corner, once for each face that meets there.
    pub fn corners(&self) -> impl Iterator<Item = Vec3> {
        self.faces.iter().flat_map(|face| face.corners.iter().copied())
    }

    /// Every edge, once in each direction.
    pub fn edges(&self) -> impl Iterator<Item = (Vec3, Vec3)> {
        self.faces.iter().flat_map(|face| sides(&face.corners))
    }

    /// The lowest and highest corners of the axis-aligned box round the solid.
    pub fn bounds(&self) -> (Vec3, Vec3) {
        self.corners()
            .fold((Vec3::MAX, Vec3::MIN), |(low, high), corner| (low.min(corner), high.max(corner)))
    }

    /// The middle of [`Self::bounds`].
    pub fn center(&self) -> Vec3 {
        let (low, high) = self.bounds();
        low.midpoint(high)
    }

    /// The space inside, in cubic units.
    pub fn volume(&self) -> f32 {
        let apex = self.faces[0].corners[0];
        let pyramid = |face: &Face| {
            sides(&face.corners)
                .map(|(a, b)| (a - apex).cross(b - apex).dot(face.corners[0] - apex))
                .sum::<f32>()
        };
        self.faces.iter().map(pyramid).sum::<f32>() / 6.0
    }

    /// Whether `point` is inside the solid or on it.
    pub fn contains(&self, point: Vec3) -> bool {
        self.faces.iter().all(|face| face.plane.distance(point) <= 0.0)
    }

    /// The distances along `ray` at which it is inside the solid.
    pub fn span(&self, ray: Ray) -> Option<Range<f32>> {
        let mut span = 0.0..f32::INFINITY;
        for Face { plane, .. } in &self.faces {
            let (height, climb) = (plane.distance(ray.origin), plane.normal.dot(ray.direction));
            if climb < 0.0 {
                span.start = span.start.max(-height / climb);
            } else if climb > 0.0 {
                span.end = span.end.min(-height / climb);
            } else if height > 0.0 {
                return None;
            }
        }
        (!span.is_empty()).then_some(span)
    }

    /// The solid turned and moved, its faces in the same order. `transform` must not scale or mirror.
    pub fn transformed(&self, transform: Affine3A) -> Self {
        let moved = |face: &Face| {
            let normal = transform.transform_vector3(face.plane.normal);
            Face {
                plane: Plane {
                    normal,
                    offset: face.plane.offset + normal.dot(transform.translation.into()),
                },
                corners: face
                    .corners
                    .iter()
                    .map(|&corner| transform.transform_point3(corner))
                    .collect(),
            }
        };
        Self { faces: self.faces.iter().map(moved).collect() }
    }

    /// The part of the solid behind `plane`, if there is any.
    pub fn behind(&self, plane: Plane) -> Option<Self> {
        if self.corners().all(|corner| plane.distance(corner) >= -SAME_CORNER) {
            return None;
        }
        if self.corners().all(|corner| plane.distance(corner) <= SAME_CORNER) {
            return Some(self.clone());
        }
        let clipped =
            |face: &Face| Face { plane: face.plane, corners: distinct(plane.clip(&face.corners)) };
        let mut cut = Self {
            faces: self.faces.iter().map(clipped).filter(|face| face.corners.len() >= 3).collect(),
        };

        let mut rim =
            distinct(cut.corners().filter(|&corner| plane.distance(corner).abs() <= SAME_CORNER));
        let (middle, u) = (mean(&rim), plane.normal.any_orthonormal_vector());
        let v = plane.normal.cross(u);
        let angle = |corner: &Vec3| math::atan2(v.dot(corner - middle), u.dot(corner - middle));
        rim.sort_by(|a, b| angle(a).total_cmp(&angle(b)));
        cut.faces.push(Face { plane, corners: rim });
        Some(cut)
    }

    /// The parts on each side of `plane`: two if it passes through the solid, or else one.
    pub fn split(&self, plane: Plane) -> impl Iterator<Item = Self> + use<> {
        [self.behind(plane), self.behind(-plane)].into_iter().flatten()
    }
}

/// `points` without those that repeat an earlier one.
pub fn distinct(points: impl Iterator<Item = Vec3>) -> Vec<Vec3> {
    let mut kept: Vec<Vec3> = Vec::new();
    for point in points {
        if !kept.iter().any(|other| other.abs_diff_eq(point, SAME_CORNER)) {
            kept.push(point);
        }
    }
    kept
}

fn mean(points: &[Vec3]) -> Vec3 {
    points.iter().sum::<Vec3>() / points.len() as f32
}

#[cfg(test)]
mod tests {
    use super::*;

    fn volumes(plane: Plane) -> Vec<f32> {
        let parts = Convex::cuboid(Vec3::ZERO, Vec3::ONE).split(plane);
        parts.map(|part| (part.volume() * 6000.0).round() / 1000.0).collect()
    }

    #[test]
    fn a_cube_splits_through_its_faces_edges_and_corners_in_sixths() {
        assert_eq!(volumes(Plane::level(0.25)), [1.5, 4.5]);
        assert_eq!(volumes(Plane::new(Vec3::ZERO, vec3(1.0, -1.0, 0.0))), [3.0, 3.0]);
        assert_eq!(volumes(Plane::new(Vec3::X, Vec3::ONE)), [1.0, 5.0]);
    }

    #[test]
    fn a_plane_that_only_touches_cuts_nothing() {
        assert_eq!(volumes(Plane::level(1.0)), [6.0]);
        assert_eq!(volumes(Plane::new(Vec3::ZERO, Vec3::ONE)), [6.0]);
    }

    #[test]
    fn a_ray_enters_and_leaves() {
        let cube = Convex::cuboid(Vec3::ONE, Vec3::ZERO);
        let down_from = |origin| cube.span(Ray { origin, direction: Vec3::NEG_Y });
        assert_eq!(down_from(vec3(0.5, 3.0, 0.5)), Some(2.0..3.0));
        assert_eq!(down_from(vec3(0.5, 0.5, 0.5)), Some(0.0..0.5));
        assert_eq!(down_from(vec3(1.5, 3.0, 0.5)), None);
        assert_eq!(down_from(vec3(0.5, -1.0, 0.5)), None);
    }

    #[test]
    fn a_tapered_rod_is_a_cut_off_pyramid() {
        let rod = Convex::rod((Vec3::ZERO, 2.0), (vec3(1.0, 2.0, 2.0), 1.0), 4);
        assert!((rod.volume() - 14.0).abs() < 1e-4, "{}", rod.volume());
    }
}
