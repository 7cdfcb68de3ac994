//! Draws things in space onto a surface.

use std::ops::Range;

use glam::Vec3;
use t3d_core::{Point, Rect, Remap, Surface, Vec2};

use super::camera::Camera;
use super::convex::{Convex, Face};
use super::occlusion::Overlaps;
use super::shade::{Light, Ramp};
use super::space::sides;

/// A surface seen through a camera, under a lamp. Make one in each `draw`.
#[derive(Debug)]
pub struct Painter<'a> {
    /// What is drawn on.
    pub screen: &'a mut Surface,
    /// The view.
    pub camera: Camera,
    /// Shades solids and balls.
    pub light: Light,
    /// The polygon being drawn, kept to save an allocation for each.
    outline: Vec<Point>,
}

impl<'a> Painter<'a> {
    /// Starts a picture. It does not clear `screen`.
    pub fn new(screen: &'a mut Surface, camera: Camera, light: Light) -> Self {
        Self { screen, camera, light, outline: Vec::new() }
    }

    /// Fills a flat convex polygon, whichever side of it shows.
    pub fn polygon(&mut self, corners: &[Vec3], color: u8) {
        self.outline.clear();
        self.outline.extend(self.camera.project_polygon(corners).map(Point::from));
        self.screen.fill_polygon(&self.outline, color);
    }

    /// Recolors what is already drawn under a flat convex polygon: shadows and stained glass.
    /// Polygons that share a side recolor no pixel twice.
    pub fn tint(&mut self, corners: &[Vec3], remap: &Remap) {
        let outline: Vec<Vec2> = self.camera.project_polygon(corners).collect();
        let clip = self.screen.clip();
        for y in pixels_between(outline.iter().map(|corner| corner.y), clip.y..clip.bottom()) {
            let middle = y as f32 + 0.5;
            let crossing = sides(&outline).filter(|(a, b)| (a.y <= middle) != (b.y <= middle));
            let row = pixels_between(
                crossing.map(|(a, b)| a.lerp(b, (middle - a.y) / (b.y - a.y)).x),
                clip.x..clip.right(),
            );
            self.screen.remap_rect((row.start, y, row.len() as i32, 1), remap);
        }
    }

    /// Draws the sides of a polygon, one pixel wide.
    pub fn outline(&mut self, corners: &[Vec3], color: u8) {
        for (a, b) in sides(corners) {
            self.line(a, b, color);
        }
    }

    /// Draws a segment, one pixel wide.
    pub fn line(&mut self, a: Vec3, b: Vec3, color: u8) {
        if let Some((a, b)) = self.camera.project_segment(a, b) {
            self.screen.line(a, b, color);
        }
    }

    /// Whether the outside of `face` is toward the eye.
    pub fn sees(&self, face: &Face) -> bool {
        face.plane.distance(self.camera.eye) > 0.0
    }

    /// Draws a solid of one color, each face shaded by the lamp.
    pub fn solid(&mut self, solid: &Convex, ramp: Ramp) {
        for face in solid.faces() {
            if self.sees(face) {
                self.polygon(&face.corners, ramp.shade(self.light.level(face.plane.normal)));
            }
        }
    }

    /// Draws a polished ball. `ramp_at` gives its color at each outward unit normal, which is how
    /// stripes and spots are made; turn the normal back by the ball's rotation to make them roll.
    pub fn ball(&mut self, center: Vec3, radius: f32, ramp_at: impl Fn(Vec3) -> Ramp) {
        let Some(middle) = self.camera.project(center) else { return };
        // Perspective stretches a ball near the edge of the view, and swells one near the eye.
        let nearest = center - self.camera.forward * radius;
        let stretch = center.distance(self.camera.eye) / self.camera.depth(center);
        let reach = radius * stretch * self.camera.scale_at(nearest) + 1.0;
        let (low, high) = (
            Point::from(middle - Vec2::new(reach, reach)),
            Point::from(middle + Vec2::new(reach, reach)),
        );
        for y in low.y.max(0)..=high.y.min(self.screen.height() - 1) {
            for x in low.x.max(0)..=high.x.min(self.screen.width() - 1) {
                let ray = self.camera.ray(Vec2::new(x as f32 + 0.5, y as f32 + 0.5));
                if let Some(point) = ray.hit_sphere(center, radius) {
                    let (pixel, normal) = (Point::new(x, y), (point - center) / radius);
                    let level = self.light.glossy_level(normal, ray.direction);
                    self.screen.set_pixel(pixel, ramp_at(normal).dithered(level, pixel));
                }
            }
        }
    }

    /// Calls `draw` with the index of each solid in view, so that nearer solids cover farther ones.
    /// The solids may touch but not overlap. Where they hide each other in a ring, `draw` is called
    /// several times for a solid, with the screen clipped to a different part each time.
    pub fn back_to_front(&mut self, solids: &[&Convex], mut draw: impl FnMut(&mut Self, usize)) {
        let whole: Rect = self.screen.clip();
        Overlaps::new(&self.camera, solids).sort(whole, &mut |area, order| {
            self.screen.set_clip(area);
            for &index in order {
                draw(self, index);
            }
        });
        self.screen.set_clip(whole);
    }
}

/// The pixels of `limits` whose centers lie between the least and the greatest of `places`.
fn pixels_between(places: impl Iterator<Item = f32>, limits: Range<i32>) -> Range<i32> {
    let (low, high) =
        places.fold((f32::MAX, f32::MIN), |(low, high), place| (low.min(place), high.max(place)));
    limits.start.max(low.round() as i32)..limits.end.min(high.round() as i32)
}
