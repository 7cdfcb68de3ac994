//! The table, the box and the pieces.

use std::borrow::Cow;

use glam::{Vec3, vec3};
use t3d_core::Surface;
use t3d_demos::solid::{Camera, Convex, Face, Light, Painter, sides};

use super::colors::{PAINTS, SLATE, Tints, WHITE, material};
use crate::rules::{SIDES, TABLE_REACH, WALL_THICKNESS, wall};

/// A piece as it is to be shown.
pub(super) struct Block<'a> {
    pub solid: Cow<'a, Convex>,
    /// The piece as it was cut, which tells which faces are painted.
    pub seat: &'a Convex,
    /// Added to the light on its faces.
    pub glow: f32,
    pub is_outlined: bool,
}

/// Draws the backdrop, and gives a painter whose lamp is over the player's left shoulder.
pub(super) fn stage(screen: &mut Surface, camera: Camera) -> Painter<'_> {
    for y in 0..screen.height() {
        screen.fill_rect(
            (0, y, screen.width(), 1),
            SLATE.shade(0.22 - 0.2 * y as f32 / screen.height() as f32),
        );
    }
    let lamp = Vec3::Y * 1.3 - camera.forward.with_y(0.0) - camera.right * 0.5;
    Painter::new(screen, camera, Light::new(lamp, 0.4))
}

/// Draws the table, the box and `blocks`. The table is under everything else, so it simply goes first.
pub(super) fn room(painter: &mut Painter, blocks: &[Block], tints: &Tints) {
    table(painter);
    shadows(painter, blocks, tints);
    blocks_and_box(painter, blocks, tints);
}

fn table(painter: &mut Painter) {
    const TILES: i32 = 9;
    let corner = vec3(TABLE_REACH, 0.0, TABLE_REACH);
    for face in Convex::cuboid(-corner, corner.with_y(-0.12)).faces() {
        if painter.sees(face) {
            painter
                .polygon(&face.corners, SLATE.shade(painter.light.level(face.plane.normal) * 0.45));
        }
    }
    let size = 2.0 * TABLE_REACH / TILES as f32;
    for (column, row) in (0..TILES).flat_map(|column| (0..TILES).map(move |row| (column, row))) {
        let center = vec3(column as f32 + 0.5, 0.0, row as f32 + 0.5) * size - corner;
        let level = 0.66 - 0.07 * center.length() - 0.07 * ((column + row) % 2) as f32;
        painter.polygon(&square(center, size / 2.0), SLATE.shade(level));
    }
    painter.polygon(&square(Vec3::ZERO, 0.5), PAINTS[5].1.shade(0.58));
}

/// Darkens the table straight under each block, which shows where it would land.
fn shadows(painter: &mut Painter, blocks: &[Block], tints: &Tints) {
    for block in blocks {
        let center = block.solid.center();
        // A little larger than the block, so that one lying on the table has a shadow too.
        let flatten = |corner: &Vec3| {
            center
                .lerp(*corner, 1.12)
                .clamp(Vec3::splat(-TABLE_REACH), Vec3::splat(TABLE_REACH))
                .with_y(0.0)
        };
        for face in block.solid.faces().iter().filter(|face| face.plane.normal.y > 0.0) {
            painter.tint(&face.corners.iter().map(flatten).collect::<Vec<_>>(), &tints.shadow);
        }
    }
}

/// Draws the blocks and the walls of the box, each hiding what is behind it.
fn blocks_and_box(painter: &mut Painter, blocks: &[Block], tints: &Tints) {
    let walls = SIDES.map(wall);
    let solids: Vec<&Convex> = blocks.iter().map(|block| &*block.solid).chain(&walls).collect();
    painter.back_to_front(&solids, |painter, index| match blocks.get(index) {
        Some(shown) => block(painter, shown),
        None => glass_wall(painter, solids[index], index - blocks.len(), tints),
    });
}

pub(super) fn block(painter: &mut Painter, block: &Block) {
    let faces = || block.solid.faces().iter().zip(block.seat.faces().iter().map(material));
    for (face, ramp) in faces() {
        if painter.sees(face) {
            painter.polygon(
                &face.corners,
                ramp.shade(painter.light.level(face.plane.normal) + block.glow),
            );
        }
    }
    for (face, ramp) in faces() {
        if painter.sees(face) {
            painter.outline(&face.corners, if block.is_outlined { WHITE } else { ramp.shade(0.2) });
        }
    }
}

/// A pane in a frame. It is stained from inside and clear from outside, so that the packed pieces keep their colors.
fn glass_wall(painter: &mut Painter, wall: &Convex, side: usize, tints: &Tints) {
    let (outward, ramp, _) = PAINTS[side];
    let (light, eye) = (painter.light, painter.camera.eye);
    let color = |normal: Vec3| ramp.shade(light.level(normal) + 0.08);
    let (panes, edges): (Vec<&Face>, Vec<&Face>) =
        wall.faces().iter().partition(|face| face.plane.normal.dot(outward).abs() > 0.9);

    let near_pane = panes.into_iter().find(|pane| painter.sees(pane));
    if let Some(pane) = near_pane.filter(|pane| pane.plane.normal.dot(outward) < 0.0) {
        painter.tint(&pane.corners, &tints.glass[side]);
    }
    // The edges of the wall show through the glass, lit on whichever side is toward the eye.
    for Face { plane, corners } in edges {
        let color = color(plane.normal * plane.distance(eye).signum());
        painter.polygon(corners, color);
        painter.outline(corners, color);
    }
    if let Some(Face { plane, corners }) = near_pane {
        let middle = corners[0].midpoint(corners[2]);
        let inset = |corner: Vec3| corner.lerp(middle, WALL_THICKNESS);
        for (a, b) in sides(corners) {
            painter.polygon(&[a, b, inset(b), inset(a)], color(plane.normal));
        }
    }
}

fn square(center: Vec3, reach: f32) -> [Vec3; 4] {
    [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]
        .map(|(x, z)| center + vec3(x, 0.0, z) * reach)
}
