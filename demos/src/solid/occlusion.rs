//! Finds an order in which to paint convex solids.
//!
//! Sorting by distance goes wrong for solids that are long or close together. But of two convex
//! solids, the same one is in front wherever their outlines overlap, so one ray orders each pair.
//! Three or more can still hide each other in a ring, and then no order is right for the whole
//! screen. A ring cannot close at a single point, so halving the screen again and again breaks it.

use t3d_core::{Rect, Vec2};

use super::camera::Camera;
use super::convex::Convex;
use super::space::sides;

/// A convex polygon on the screen, clockwise.
struct Outline {
    corners: Vec<Vec2>,
    low: Vec2,
    high: Vec2,
}

impl Outline {
    fn new(corners: Vec<Vec2>) -> Self {
        let (mut low, mut high) = (Vec2::new(f32::MAX, f32::MAX), Vec2::new(f32::MIN, f32::MIN));
        for corner in &corners {
            low = Vec2::new(low.x.min(corner.x), low.y.min(corner.y));
            high = Vec2::new(high.x.max(corner.x), high.y.max(corner.y));
        }
        Self { corners, low, high }
    }

    /// The convex hull of `points`, by Andrew's monotone chain.
    fn around(mut points: Vec<Vec2>) -> Self {
        points.sort_unstable_by(|a, b| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)));
        let mut hull: Vec<Vec2> = Vec::with_capacity(points.len());
        for _upper_then_lower in 0..2 {
            let start = hull.len();
            for &point in &points {
                // The faces that share a corner may each put it in a slightly different place.
                while let [.., a, b] = hull[start..]
                    && ((b - a).cross(point - a) <= 0.0 || (b - a).length() < 0.01)
                {
                    hull.pop();
                }
                hull.push(point);
            }
            hull.pop();
            points.reverse();
        }
        hull.dedup_by(|a, b| (*a - *b).length() < 0.01);
        Self::new(hull)
    }

    /// `area`, with a margin for the rounding of corners to whole pixels.
    fn of_area(area: Rect) -> Self {
        let (left, top, right, bottom) =
            (area.x - 1, area.y - 1, area.x + area.w + 1, area.y + area.h + 1);
        Self::new(
            [(left, top), (right, top), (right, bottom), (left, bottom)]
                .map(|(x, y)| Vec2::new(x as f32, y as f32))
                .into(),
        )
    }

    fn is_near(&self, other: &Self) -> bool {
        self.low.x < other.high.x
            && other.low.x < self.high.x
            && self.low.y < other.high.y
            && other.low.y < self.high.y
    }

    fn intersection(&self, other: &Self) -> Option<Self> {
        if !self.is_near(other) {
            return None;
        }
        let (mut kept, mut next) = (self.corners.clone(), Vec::new());
        for (from, to) in sides(&other.corners) {
            for (a, b) in sides(&kept) {
                let (side_a, side_b) = ((to - from).cross(a - from), (to - from).cross(b - from));
                if side_a >= 0.0 {
                    next.push(a);
                }
                if side_a * side_b < 0.0 {
                    next.push(a.lerp(b, side_a / (side_a - side_b)));
                }
            }
            std::mem::swap(&mut kept, &mut next);
            next.clear();
        }
        (kept.len() >= 3).then(|| Self::new(kept))
    }

    fn middle(&self) -> Vec2 {
        self.corners.iter().fold(Vec2::ZERO, |sum, &corner| sum + corner)
            * (self.corners.len() as f32).recip()
    }
}

/// Solid `near` hides solid `far` within `region`.
struct Overlap {
    far: usize,
    near: usize,
    region: Outline,
}

/// Which solids hide which, from one camera.
pub(super) struct Overlaps {
    outlines: Vec<Outline>,
    pairs: Vec<Overlap>,
}

impl Overlaps {
    pub(super) fn new(camera: &Camera, solids: &[&Convex]) -> Self {
        let outline = |solid: &&Convex| {
            Outline::around(
                solid
                    .faces()
                    .iter()
                    .flat_map(|face| camera.project_polygon(&face.corners))
                    .collect(),
            )
        };
        let outlines: Vec<Outline> = solids.iter().map(outline).collect();
        let overlap = |a: usize, b: usize| {
            let region = outlines[a].intersection(&outlines[b])?;
            let ray = camera.ray(region.middle());
            let (in_a, in_b) = (solids[a].span(ray)?, solids[b].span(ray)?);
            let (near, far) =
                if in_a.start + in_a.end < in_b.start + in_b.end { (a, b) } else { (b, a) };
            Some(Overlap { far, near, region })
        };
        let pairs =
            (0..solids.len()).flat_map(|a| (0..a).filter_map(move |b| overlap(a, b))).collect();
        Self { outlines, pairs }
    }

    /// Calls `paint` with parts that tile `area`, and for each the solids in it, farthest first.
    pub(super) fn sort(&self, area: Rect, paint: &mut impl FnMut(Rect, &[usize])) {
        self.sort_among(area, &self.pairs.iter().collect::<Vec<_>>(), paint);
    }

    fn sort_among(&self, area: Rect, pairs: &[&Overlap], paint: &mut impl FnMut(Rect, &[usize])) {
        let window = Outline::of_area(area);
        let mut waiting: Vec<usize> =
            (0..self.outlines.len()).filter(|&i| self.outlines[i].is_near(&window)).collect();
        let mut hides = vec![0_usize; self.outlines.len()];
        for pair in pairs {
            hides[pair.near] += 1;
        }
        let mut order = Vec::with_capacity(waiting.len());
        while let Some(slot) = (0..waiting.len()).min_by_key(|&slot| hides[waiting[slot]]) {
            let next = waiting.remove(slot);
            if hides[next] > 0 && (area.w > 1 || area.h > 1) {
                for half in halves(area) {
                    let window = Outline::of_area(half);
                    let within = pairs
                        .iter()
                        .copied()
                        .filter(|pair| pair.region.intersection(&window).is_some());
                    self.sort_among(half, &within.collect::<Vec<_>>(), paint);
                }
                return;
            }
            for pair in pairs.iter().filter(|pair| pair.far == next) {
                hides[pair.near] -= 1;
            }
            order.push(next);
        }
        paint(area, &order);
    }
}

fn halves(Rect { x, y, w, h }: Rect) -> [Rect; 2] {
    if w > h {
        [Rect::new(x, y, w / 2, h), Rect::new(x + w / 2, y, w - w / 2, h)]
    } else {
        [Rect::new(x, y, w, h / 2), Rect::new(x, y + h / 2, w, h - h / 2)]
    }
}

#[cfg(test)]
mod tests {
    use glam::{Vec3, vec3};
    use t3d_core::Rng;

    use crate::solid::camera::{Camera, Orbit};
    use crate::solid::convex::Convex;
    use crate::solid::testing::{depth_errors, occlusion_errors};

    /// Four leaning planks, each resting on the next like the flaps of a carton.
    fn pinwheel() -> Vec<Convex> {
        let plank = |side: Vec3| {
            let (along, up) = (side.cross(Vec3::Y), Vec3::Y * 0.1);
            let low_end = side * 0.4 - along - Vec3::Y * 0.3;
            Convex::prism(
                &[low_end, low_end + side * 0.3, low_end + side * 0.3 + up, low_end + up],
                along * 2.0 + Vec3::Y * 0.6,
            )
        };
        [Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z].map(plank).into()
    }

    #[test]
    fn solids_that_hide_each_other_in_a_ring_are_drawn_right_though_no_one_order_is() {
        let planks = pinwheel();
        let camera = Camera::new(
            Orbit { target: Vec3::ZERO, yaw: 0.3, pitch: 1.3, distance: 3.5 },
            (160, 120),
        );
        assert_eq!(occlusion_errors(&planks, camera, (160, 120)), 0);

        let orders = (0..256)
            .map(|n| [n & 3, n >> 2 & 3, n >> 4 & 3, n >> 6])
            .filter(|order| (0..4).all(|i| order.contains(&i)));
        for order in orders {
            assert!(
                depth_errors(&planks, camera, (160, 120), |painter, draw| order
                    .into_iter()
                    .for_each(|i| draw(painter, i)))
                    > 20
            );
        }
    }

    #[test]
    fn solids_that_pass_beside_the_eye_are_drawn_right() {
        let (planks, mut rng) = (pinwheel(), Rng::new(1));
        for _ in 0..30 {
            let orbit = Orbit {
                target: vec3(0.0, 0.1, 0.0),
                yaw: rng.range(0.0..6.3),
                pitch: rng.range(-1.5..1.5),
                distance: 0.3,
            };
            assert_eq!(
                occlusion_errors(
                    &planks,
                    Camera::with_field_of_view(orbit, (160, 120), 2.0),
                    (160, 120)
                ),
                0,
                "{orbit:?}"
            );
        }
    }
}
