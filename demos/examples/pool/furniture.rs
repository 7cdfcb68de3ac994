//! The table in 3D, built round the flat shape in `table`.

use glam::{Vec3, vec3};
use t3d_core::Vec2;
use t3d_demos::solid::{Convex, Painter, Plane, level_circle};

use crate::colors::{BRASS, CLOTH, INK, IVORY, MAHOGANY};
use crate::room::{FLOOR, level_rect};
use crate::table::{CUSHION_DEPTH, CUSHIONS, FOOT_SPOT, HALF, HEAD_STRING, POCKETS};

const RAIL_HEIGHT: f32 = 4.0;
/// How far a pocket's black is drawn past a seam, so that no specks show along it.
const SPILL: f32 = 1.0;
/// From the middle to the inside and the outside of the wooden rails.
const INNER: Vec2 = Vec2::new(HALF.x + CUSHION_DEPTH, HALF.y + CUSHION_DEPTH);
const OUTER: Vec2 = Vec2::new(INNER.x + 11.0, INNER.y + 11.0);

/// The point `height` above a place on the table.
pub(crate) fn above(place: Vec2, height: f32) -> Vec3 {
    vec3(place.x, height, place.y)
}

#[derive(Clone)]
pub(crate) struct Furniture {
    legs: [Convex; 4],
    /// From the bottom up.
    body: [Convex; 3],
    cushions: [Convex; 6],
    /// Flat shapes with their colors, in drawing order: on the cloth, and on top of the rails.
    cloth: Vec<(Vec<Vec3>, u8)>,
    rails: Vec<(Vec<Vec3>, u8)>,
}

impl Furniture {
    pub(crate) fn new() -> Self {
        let leg = |(x, z): (f32, f32)| {
            let ring = |half, y| level_rect(half, y, half).map(|corner| corner + vec3(x, 0.0, z));
            Convex::loft(&ring(5.0, FLOOR), &ring(9.0, -24.0))
        };
        Self {
            legs: [(-92.0, -46.0), (92.0, -46.0), (-92.0, 46.0), (92.0, 46.0)].map(leg),
            body: [
                Convex::loft(&rim(7.0, -24.0), &rim(2.0, -5.0)),
                Convex::loft(&rim(0.0, -5.0), &rim(0.0, 2.0)),
                Convex::loft(&rim(0.0, 2.0), &rim(2.0, RAIL_HEIGHT)),
            ],
            cushions: CUSHIONS.map(|corners| {
                Convex::prism(&corners.map(|corner| above(corner, 0.0)), Vec3::Y * RAIL_HEIGHT)
            }),
            cloth: cloth(),
            rails: rails(),
        }
    }

    /// Draws all of the table. The camera is always above it.
    pub(crate) fn draw(&self, painter: &mut Painter) {
        draw_walls(painter, &self.legs, 0.7);
        // The cloth is drawn over this. What still shows is the inside of the pockets.
        let opening = level_rect(INNER.x, RAIL_HEIGHT, INNER.y);
        painter.polygon(&opening, INK);
        for (corners, color) in &self.cloth {
            painter.polygon(corners, *color);
        }
        for cushion in &self.cushions {
            for face in cushion.faces() {
                if painter.sees(face) {
                    painter.polygon(&face.corners, cushion_color(face.plane.normal));
                }
            }
        }
        // From low down, these hide the near edge of the cloth.
        draw_walls(painter, &self.body, 1.0);
        for (corners, color) in &self.rails {
            painter.polygon(corners, *color);
        }
    }

    /// Draws again the cushions that stand between the camera and the balls.
    pub(crate) fn draw_near_cushions(&self, painter: &mut Painter) {
        let eye = Vec2::new(painter.camera.eye.x, painter.camera.eye.z);
        for corners in CUSHIONS {
            let [back, a, b, _] = corners;
            if (b - a).cross(eye - a) * (b - a).cross(back - a) > 0.0 {
                let top = corners.map(|corner| above(corner, RAIL_HEIGHT));
                painter.polygon(&top, cushion_color(Vec3::Y));
            }
        }
    }
}

/// Draws the sides of wooden parts, leaving out their two ends.
fn draw_walls(painter: &mut Painter, parts: &[Convex], brightness: f32) {
    for wall in parts.iter().flat_map(|part| &part.faces()[2..]) {
        if painter.sees(wall) {
            let level = painter.light.level(wall.plane.normal) * brightness;
            painter.polygon(&wall.corners, MAHOGANY.shade(level));
        }
    }
}

fn cushion_color(normal: Vec3) -> u8 {
    CLOTH.shade(0.3 + 0.42 * normal.y)
}

/// The table's outline at height `y`, with its corners cut off.
fn rim(inset: f32, y: f32) -> [Vec3; 8] {
    let (x, z, cut) = (OUTER.x - inset, OUTER.y - inset, 6.0);
    let half = [vec3(x, y, cut - z), vec3(x, y, z - cut), vec3(x - cut, y, z), vec3(cut - x, y, z)];
    std::array::from_fn(|index| {
        half[index % 4] * if index < 4 { Vec3::ONE } else { vec3(-1.0, 1.0, -1.0) }
    })
}

/// The inside faces of the four rails, facing outward.
fn rail_planes() -> [Plane; 4] {
    [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z].map(|out| Plane::new(out * above(INNER, 0.0), out))
}

/// The part of `shape` between the rails, or up to `spill` beyond them.
fn on_bed(shape: &[Vec3], spill: f32) -> Vec<Vec3> {
    let mut shape = shape.to_vec();
    for rail in rail_planes() {
        let limit = Plane { offset: rail.offset + spill, ..rail };
        shape = limit.clip(&shape).collect();
    }
    shape
}

fn cloth() -> Vec<(Vec<Vec3>, u8)> {
    // Ever smaller and lighter ovals make the pool of lamplight.
    let mut shapes: Vec<_> = (0..9)
        .map(|ring| {
            let oval = level_circle::<48>(Vec3::ZERO, 1.0 - ring as f32 * 0.085);
            let oval = oval.map(|corner| corner * vec3(152.0, 1.0, 84.0));
            (on_bed(&oval, 0.0), CLOTH.shade((22 + ring) as f32 / 43.0))
        })
        .collect();
    let line = level_rect(0.3, 0.0, HALF.y).map(|corner| corner + Vec3::X * HEAD_STRING);
    shapes.push((line.to_vec(), CLOTH.shade(0.8)));
    shapes.push((level_circle::<8>(above(FOOT_SPOT, 0.0), 0.9).to_vec(), CLOTH.shade(0.9)));
    for pocket in POCKETS {
        for (margin, spill, color) in [(0.8, 0.0, CLOTH.shade(0.3)), (0.0, SPILL, INK)] {
            let hole =
                level_circle::<24>(above(pocket.hole.center, 0.0), pocket.hole.radius + margin);
            shapes.push((on_bed(&hole, spill), color));
        }
    }
    shapes
}

fn rails() -> Vec<(Vec<Vec3>, u8)> {
    let mut shapes = Vec::new();
    let mut add = |shape: &[Vec3], color: u8| {
        let spill = if color == INK { SPILL } else { 0.0 };
        for Plane { normal, offset } in rail_planes() {
            let on_rail: Vec<_> =
                Plane { normal: -normal, offset: spill - offset }.clip(shape).collect();
            if !on_rail.is_empty() {
                shapes.push((on_rail, color));
            }
        }
    };
    add(&rim(2.0, RAIL_HEIGHT), MAHOGANY.shade(0.78));
    add(&level_rect(INNER.x + 1.2, RAIL_HEIGHT, INNER.y + 1.2), MAHOGANY.shade(0.45));
    for pocket in POCKETS {
        for (margin, color) in [(2.2, BRASS.shade(0.72)), (0.7, BRASS.shade(0.3)), (0.0, INK)] {
            let center = above(pocket.hole.center, RAIL_HEIGHT);
            add(&level_circle::<24>(center, pocket.hole.radius + margin), color);
        }
    }
    for side in [-1.0, 1.0] {
        let long = [-75.0, -50.0, -25.0, 25.0, 50.0, 75.0].map(|x| Vec2::new(x, INNER.y + 5.0));
        let short = [-25.0, 0.0, 25.0].map(|y| Vec2::new(INNER.x + 5.0, y));
        for sight in long.into_iter().chain(short) {
            add(&level_circle::<8>(above(sight * side, RAIL_HEIGHT), 0.9), IVORY.shade(0.8));
        }
    }
    shapes
}
