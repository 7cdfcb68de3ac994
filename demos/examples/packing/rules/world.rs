//! Moves bodies without letting them pass into each other.

use glam::Vec3;

use super::body::Body;

/// The longest move tested at once: far less than any piece's width, so that nothing is jumped over.
const STRIDE: f32 = 0.04;
/// Enough to bring a stride down to about the skin's thickness.
const HALVINGS: u32 = 8;

/// Whether cheap checks weed out pairs before the exact test. They change the speed and nothing else.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Checks {
    None,
    Boxes,
    BoxesAndDirection,
}

/// What stopped a move.
#[derive(Clone, Copy, Debug)]
pub(super) struct Contact {
    /// The index of the body that was hit.
    pub body: usize,
    /// Points out of that body.
    pub normal: Vec3,
}

#[derive(Clone, Debug)]
pub(super) struct World {
    pub bodies: Vec<Body>,
    pub checks: Checks,
    /// The lowest and highest corners of the space that bodies stay in. Its bottom is the table.
    pub limits: (Vec3, Vec3),
}

impl World {
    /// The nearest place to `place` at which `body` is within the limits.
    pub(super) fn confine(&self, body: &Body, place: Vec3) -> Vec3 {
        place.clamp(self.limits.0 + body.reach, self.limits.1 - body.reach)
    }

    /// Whether `body` could take the place of body `index`.
    pub(super) fn has_room(&self, index: usize, body: &Body) -> bool {
        self.confine(body, body.place).abs_diff_eq(body.place, 1e-5)
            && self
                .obstacles(index, body, Vec3::ZERO)
                .all(|other| !body.overlaps(body.place, &self.bodies[other]))
    }

    /// Moves `body`, which stands in for body `index`, straight by `travel` or until it touches something.
    pub(super) fn push(&self, index: usize, body: &mut Body, travel: Vec3) -> Option<Contact> {
        let travel = self.confine(body, body.place + travel) - body.place;
        let strides = (travel.length() / STRIDE).ceil();
        (0..strides as u32).find_map(|_| self.stride(index, body, travel / strides))
    }

    /// Like [`Self::push`], but what is left of the move goes on along the surfaces met. Gives the first contact.
    pub(super) fn slide(&self, index: usize, body: &mut Body, travel: Vec3) -> Option<Contact> {
        let goal = body.place + travel;
        let first = self.push(index, body, travel)?;
        let along_face = (goal - body.place).reject_from_normalized(first.normal);
        if let Some(second) = self.push(index, body, along_face)
            && let Some(crease) = first.normal.cross(second.normal).try_normalize()
        {
            self.push(index, body, (goal - body.place).project_onto_normalized(crease));
        }
        Some(first)
    }

    fn stride(&self, index: usize, body: &mut Body, step: Vec3) -> Option<Contact> {
        let (start, obstacles): (Vec3, Vec<usize>) =
            (body.place, self.obstacles(index, body, step).collect());
        let hit_at = |share: f32| {
            obstacles
                .iter()
                .copied()
                .find(|&other| body.overlaps(start + step * share, &self.bodies[other]))
        };
        let Some(mut hit) = hit_at(1.0) else {
            body.place += step;
            return None;
        };

        let (mut free, mut blocked) = (0.0_f32, 1.0);
        for _ in 0..HALVINGS {
            let half = free.midpoint(blocked);
            match hit_at(half) {
                Some(other) => (blocked, hit) = (half, other),
                None => free = half,
            }
        }

        // Halving leaves a hair's gap or overlap. Its width is known, so go exactly that much farther.
        let gap = body.widest_gap(start + step * free, &self.bodies[hit]);
        let flush = (free - gap.width / gap.normal.dot(step)).clamp(0.0, 1.0);
        body.place +=
            step * if flush.is_finite() && hit_at(flush).is_none() { flush } else { free };
        Some(Contact { body: hit, normal: gap.normal })
    }

    /// The bodies, `index` aside, that need the exact test if `body` is to move by `step`.
    fn obstacles(&self, index: usize, body: &Body, step: Vec3) -> impl Iterator<Item = usize> {
        let needs_test = move |other: &Body| match self.checks {
            Checks::None => true,
            Checks::Boxes => body.box_meets(step, other),
            Checks::BoxesAndDirection => {
                body.box_meets(step, other) && !body.moves_apart(step, other)
            }
        };
        (0..self.bodies.len())
            .filter(move |&other| other != index && needs_test(&self.bodies[other]))
    }
}

#[cfg(test)]
mod tests {
    use glam::vec3;

    use super::*;
    use crate::rules::body::SKIN;
    use t3d_demos::solid::Convex;

    /// A unit cube at the origin, and two thin walls whose near faces are at x = 2 and z = 2.
    fn corner() -> (World, Body) {
        let solids = [
            Convex::cuboid(Vec3::splat(-0.5), Vec3::splat(0.5)),
            Convex::cuboid(vec3(2.0, -9.0, -9.0), vec3(2.01, 9.0, 9.0)),
            Convex::cuboid(vec3(-9.0, -9.0, 2.0), vec3(9.0, 9.0, 2.01)),
        ];
        let bodies = solids.iter().map(Body::new).collect();
        (
            World {
                bodies,
                checks: Checks::BoxesAndDirection,
                limits: (Vec3::splat(-99.0), Vec3::splat(99.0)),
            },
            Body::new(&solids[0]),
        )
    }

    #[test]
    fn a_fast_move_stops_flush_with_a_thin_wall() {
        let (world, mut cube) = corner();
        let contact = world.push(0, &mut cube, vec3(50.0, 7.0, 0.0)).unwrap();
        assert_eq!((contact.body, contact.normal), (1, Vec3::NEG_X));
        assert!((cube.place.x - 1.5).abs() < 1e-6, "{}", cube.place);
    }

    #[test]
    fn a_slide_follows_a_wall_and_then_the_corner() {
        let (world, mut cube) = corner();
        world.slide(0, &mut cube, vec3(6.0, 3.0, 2.0));
        assert!(cube.place.abs_diff_eq(vec3(1.5, 3.0, 1.5), 1e-5), "{}", cube.place);
    }

    #[test]
    fn each_check_spares_an_exact_test() {
        let (mut world, mut cube) = corner();
        cube.place.x = 1.5 + SKIN / 4.0;
        let mut tested = |checks, step| {
            world.checks = checks;
            world.obstacles(0, &cube, step * STRIDE).collect::<Vec<_>>()
        };
        assert_eq!(tested(Checks::None, Vec3::Y), [1, 2]);
        assert_eq!(tested(Checks::Boxes, Vec3::Y), [1]);
        assert_eq!(tested(Checks::BoxesAndDirection, Vec3::Y), [0; 0]);
        assert_eq!(tested(Checks::BoxesAndDirection, Vec3::X), [1]);
    }
}
