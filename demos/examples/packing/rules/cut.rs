//! Cuts the cube into pieces.

use glam::{Vec3, vec3};
use t3d_core::Rng;
use t3d_demos::solid::{Convex, Plane};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, clap::ValueEnum)]
pub(crate) enum Level {
    /// 8 pieces, which start the right way up.
    Easy,
    /// 27 pieces, which start any way up.
    Medium,
}

impl Level {
    pub(crate) const ALL: [Self; 2] = [Self::Easy, Self::Medium];

    pub(crate) fn piece_count(self) -> usize {
        match self {
            Self::Easy => 8,
            Self::Medium => 27,
        }
    }
}

/// The space inside the box.
fn cube() -> Convex {
    Convex::cuboid(vec3(-0.5, 0.0, -0.5), vec3(0.5, 1.0, 0.5))
}

/// The pieces of a freshly cut cube, in an order in which they can be lowered straight into the box.
///
/// No cut strays far enough to miss one of its four edges or to meet its twin, so the count is
/// right the first time and nothing is ever tried again.
pub(crate) fn cut(level: Level, rng: &mut Rng) -> Vec<Convex> {
    let planes = match level {
        Level::Easy => vec![
            Plane::level(rng.range(0.4..0.6)),
            slanted(Vec3::X, 0.0, 0.24, rng),
            slanted(Vec3::Z, 0.0, 0.24, rng),
        ],
        Level::Medium => {
            let thirds = [Vec3::Y, Vec3::X, Vec3::Z]
                .into_iter()
                .flat_map(|axis| [(axis, -1.0 / 6.0), (axis, 1.0 / 6.0)]);
            thirds.map(|(axis, offset)| slanted(axis, offset, 0.12, rng)).collect()
        }
    };
    // Every plane faces upward and each split yields the lower part first, so a piece never comes
    // before one that it overhangs. Starting with the level cuts makes that order go layer by layer.
    let mut pieces = vec![cube()];
    for plane in planes {
        pieces = pieces.iter().flat_map(|piece| piece.split(plane)).collect();
    }
    pieces
}

/// An upward-facing plane across `axis`, which inside the cube stays within `stray` of `offset` from the center.
fn slanted(axis: Vec3, offset: f32, stray: f32, rng: &mut Rng) -> Plane {
    let mut slope = || rng.range(0.4..0.8_f32) * stray * if rng.chance(0.5) { 1.0 } else { -1.0 };
    let normal =
        axis + vec3(axis.z, axis.x, axis.y) * slope() + vec3(axis.y, axis.z, axis.x) * slope();
    let through = Vec3::Y * 0.5 + axis * (offset + rng.range(-0.2..0.2_f32) * stray);
    Plane::new(through, normal * normal.y.signum())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_thousand_seeds_give_the_right_count_of_convex_pieces_that_add_up_to_the_cube() {
        for (level, seed) in
            Level::ALL.into_iter().flat_map(|level| (0..1000).map(move |seed| (level, seed)))
        {
            let pieces = cut(level, &mut Rng::new(seed));
            assert_eq!(pieces.len(), level.piece_count(), "{level:?} {seed}");
            let volume: f32 = pieces.iter().map(Convex::volume).sum();
            assert!((volume - 1.0).abs() < 1e-5, "{level:?} {seed}: {volume}");
            for piece in &pieces {
                assert!(piece.volume() > 0.2 / pieces.len() as f32, "{level:?} {seed}: a sliver");
                // Six four-sided faces: every cut crossed four parallel edges and met the others inside.
                assert!(
                    piece.faces().iter().map(|face| face.corners.len()).eq([4; 6]),
                    "{level:?} {seed}"
                );
                for face in piece.faces() {
                    assert!(
                        face.corners.iter().all(|&corner| face.plane.distance(corner).abs() < 1e-5),
                        "{level:?} {seed}: bent"
                    );
                    assert!(
                        piece.corners().all(|corner| face.plane.distance(corner) < 1e-5),
                        "{level:?} {seed}: not convex"
                    );
                }
            }
        }
    }

    #[test]
    fn the_easy_level_has_one_level_cut_and_two_slanted_ones() {
        for piece in cut(Level::Easy, &mut Rng::new(1)) {
            let normals = || piece.faces().iter().map(|face| face.plane.normal.abs());
            assert_eq!(normals().filter(|normal| normal.y == 1.0).count(), 2);
            assert_eq!(normals().filter(|normal| normal.min_element() > 0.05).count(), 2);
        }
    }
}
