//! The three tests between two convex bodies: boxes, direction and separating axes.

use glam::{Affine3A, Vec3};
use t3d_demos::solid::{Convex, distinct};

/// Bodies that sink into each other by less than this only touch. A packed box has no play at all,
/// so without it rounding errors would jam the pieces.
pub(super) const SKIN: f32 = 1e-4;

/// A solid that can be moved about.
#[derive(Clone, Debug)]
pub(super) struct Body {
    /// Where the middle of its bounding box is.
    pub place: Vec3,
    /// Half the size of its bounding box.
    pub reach: Vec3,
    /// The solid, its corners and the directions of its edges, all relative to `place`.
    shape: Convex,
    corners: Vec<Vec3>,
    edges: Vec<Vec3>,
}

/// How far one body is from another along an axis.
#[derive(Clone, Copy, Debug)]
pub(super) struct Gap {
    /// The unit axis, pointing away from the other body.
    pub normal: Vec3,
    /// Negative if their projections on the axis overlap.
    pub width: f32,
}

impl Body {
    pub(super) fn new(solid: &Convex) -> Self {
        let (place, shape) =
            (solid.center(), solid.transformed(Affine3A::from_translation(-solid.center())));
        // Of each edge's two directions, one is enough.
        let edges = shape
            .edges()
            .filter(|(a, b)| a.to_array() < b.to_array())
            .map(|(a, b)| (b - a).normalize());
        Self {
            place,
            reach: shape.bounds().1,
            corners: distinct(shape.corners()),
            edges: distinct(edges),
            shape,
        }
    }

    /// The solid, where it now is.
    pub(super) fn solid(&self) -> Convex {
        self.shape.transformed(Affine3A::from_translation(self.place))
    }

    /// The box check: whether the bounding boxes meet anywhere along `step`.
    pub(super) fn box_meets(&self, step: Vec3, other: &Self) -> bool {
        let apart = (self.place + step * 0.5 - other.place).abs();
        apart.cmple(self.reach + step.abs() * 0.5 + other.reach).all()
    }

    /// The direction check: whether a face lies between the bodies and `step` does not approach it.
    /// Comparing their centers would be cheaper but wrong: a long piece can run into a neighbor
    /// whose center it has already passed.
    pub(super) fn moves_apart(&self, step: Vec3, other: &Self) -> bool {
        let receding = |body: &Self, step: Vec3, from: &Self| {
            let mut behind = from
                .shape
                .faces()
                .iter()
                .map(|face| face.plane)
                .filter(|plane| plane.normal.dot(step) >= 0.0);
            behind.any(|plane| {
                body.projection(plane.normal).0 + plane.distance(body.place - from.place)
                    > -SKIN / 2.0
            })
        };
        receding(self, step, other) || receding(other, -step, self)
    }

    /// The exact test: whether the bodies would overlap with this one at `place`.
    pub(super) fn overlaps(&self, place: Vec3, other: &Self) -> bool {
        self.gaps(place, other).all(|gap| gap.width < -SKIN)
    }

    /// The widest gap between the bodies with this one at `place`. Where they touch, its normal is the contact's.
    pub(super) fn widest_gap(&self, place: Vec3, other: &Self) -> Gap {
        let wider = |best: Gap, gap: Gap| if gap.width > best.width { gap } else { best };
        self.gaps(place, other).fold(Gap { normal: Vec3::Y, width: f32::MIN }, wider)
    }

    /// Two convex bodies are apart if and only if there is a gap along the normal of one of their
    /// faces, or along an axis perpendicular to an edge of each.
    fn gaps<'a>(&'a self, place: Vec3, other: &'a Self) -> impl Iterator<Item = Gap> {
        let faces =
            other.shape.faces().iter().chain(self.shape.faces()).map(|face| face.plane.normal);
        let crossings = self
            .edges
            .iter()
            .flat_map(|a| other.edges.iter().filter_map(|&b| a.cross(b).try_normalize()));
        faces.chain(crossings).map(move |axis| {
            let ((low, high), (other_low, other_high)) =
                (self.projection(axis), other.projection(axis));
            let shift = axis.dot(place - other.place);
            let (ahead, behind) = (low + shift - other_high, other_low - high - shift);
            if ahead > behind {
                Gap { normal: axis, width: ahead }
            } else {
                Gap { normal: -axis, width: behind }
            }
        })
    }

    /// The stretch of `axis` that the body covers, relative to `place`.
    fn projection(&self, axis: Vec3) -> (f32, f32) {
        let along = self.corners.iter().map(|corner| corner.dot(axis));
        along.fold((f32::MAX, f32::MIN), |(low, high), at| (low.min(at), high.max(at)))
    }
}

#[cfg(test)]
mod tests {
    use glam::vec3;
    use t3d_core::Rng;

    use super::*;
    use crate::rules::{Level, cut};

    /// A ridge along x whose top edge is at y = 0, and one along z whose bottom edge is at `height`.
    fn crossed_ridges(height: f32) -> (Convex, Convex) {
        let lower = [vec3(-2.0, 0.0, 0.0), vec3(-2.0, -1.0, 1.0), vec3(-2.0, -1.0, -1.0)];
        let upper = [
            vec3(0.0, height, -2.0),
            vec3(1.0, height + 1.0, -2.0),
            vec3(-1.0, height + 1.0, -2.0),
        ];
        (Convex::prism(&lower, Vec3::X * 4.0), Convex::prism(&upper, Vec3::Z * 4.0))
    }

    fn overlap(a: &Convex, b: &Convex) -> bool {
        Body::new(a).overlaps(a.center(), &Body::new(b))
    }

    #[test]
    fn an_edge_through_a_piece_is_caught_though_no_corner_is_inside() {
        let (a, b) = crossed_ridges(-0.01);
        assert!(
            !a.corners().any(|corner| b.contains(corner))
                && !b.corners().any(|corner| a.contains(corner))
        );
        assert!(overlap(&a, &b));
    }

    #[test]
    fn edges_that_just_miss_are_apart_though_no_face_lies_between() {
        let (a, b) = crossed_ridges(0.01);
        assert!(!Body::new(&a).moves_apart(Vec3::ZERO, &Body::new(&b)));
        assert!(!overlap(&a, &b));
    }

    #[test]
    fn the_exact_test_agrees_with_cutting_one_piece_by_the_other() {
        let mut rng = Rng::new(3);
        let pieces = cut(Level::Easy, &mut rng);
        let mut overlapping = 0;
        for _ in 0..2000 {
            let [a, b] = [(); 2].map(|()| {
                let [x, y, z, angle] = [(); 4].map(|()| rng.range(-1.0..1.0_f32));
                let turn = Affine3A::from_axis_angle(vec3(y, z, x).normalize(), angle * 3.0);
                pieces[rng.range(0..8_usize)]
                    .transformed(Affine3A::from_translation(vec3(x, y, z) * 0.2) * turn)
            });
            if Body::new(&a).widest_gap(a.center(), &Body::new(&b)).width.abs() > 2.0 * SKIN {
                let shared =
                    b.faces().iter().try_fold(a.clone(), |rest, face| rest.behind(face.plane));
                assert_eq!(overlap(&a, &b), shared.is_some());
                overlapping += usize::from(shared.is_some());
            }
        }
        assert!((400..1600).contains(&overlapping), "{overlapping} is too one-sided to prove much");
    }
}
