//! A per-pixel depth reference, by which tests judge painted pictures.

use glam::Vec3;
use t3d_core::{Surface, Vec2};

use super::camera::Camera;
use super::convex::Convex;
use super::painter::Painter;
use super::shade::Light;

/// How many pixels [`Painter::back_to_front`] gives to the wrong solid.
pub fn occlusion_errors(solids: &[Convex], camera: Camera, size: (i32, i32)) -> usize {
    depth_errors(solids, camera, size, |painter, draw| {
        painter.back_to_front(&solids.iter().collect::<Vec<_>>(), draw)
    })
}

/// How many pixels show the wrong solid after `paint`, which is given a way to draw each by its index.
///
/// The truth is the nearest solid on a ray through the pixel. Polygons have whole-pixel corners, so
/// an edge may be a pixel out: a pixel is judged only if its eight neighbors have the same truth.
pub fn depth_errors(
    solids: &[Convex],
    camera: Camera,
    (width, height): (i32, i32),
    paint: impl FnOnce(&mut Painter, &dyn Fn(&mut Painter, usize)),
) -> usize {
    let mut picture = Surface::new((width, height));
    paint(&mut Painter::new(&mut picture, camera, Light::new(Vec3::Y, 0.0)), &|painter, index| {
        for face in solids[index].faces() {
            if painter.sees(face) {
                painter.polygon(&face.corners, index as u8 + 1);
            }
        }
    });

    let pixels = |margin| {
        (margin..height - margin).flat_map(move |y| (margin..width - margin).map(move |x| (x, y)))
    };
    let mut truth = Surface::new((width, height));
    for (x, y) in pixels(0) {
        let ray = camera.ray(Vec2::new(x as f32 + 0.5, y as f32 + 0.5));
        let hits = solids
            .iter()
            .zip(1..)
            .filter_map(|(solid, color)| Some((solid.span(ray)?.start, color)));
        truth.set_pixel(
            (x, y),
            hits.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(0, |(_, color)| color),
        );
    }
    let is_wrong = |&(x, y): &(i32, i32)| {
        let is_clear_cut = || {
            (-1..=1)
                .all(|dy| (-1..=1).all(|dx| truth.pixel((x + dx, y + dy)) == truth.pixel((x, y))))
        };
        picture.pixel((x, y)) != truth.pixel((x, y)) && is_clear_cut()
    };
    pixels(1).filter(is_wrong).count()
}
