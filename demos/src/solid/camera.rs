//! A perspective camera that circles a target.

use std::f32::consts::{PI, TAU};

use glam::{Vec3, vec3};
use t3d_core::{Vec2, math};

use super::space::{Plane, Ray};

/// Where a camera stands. Games keep this, and make a [`Camera`] from it when they need one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Orbit {
    /// The point looked at.
    pub target: Vec3,
    /// Radians round the target. At 0 the eye is on the +z side, with +x to its right; at a quarter
    /// turn it is on the +x side.
    pub yaw: f32,
    /// Radians above the horizon. A quarter turn looks straight down.
    pub pitch: f32,
    /// From the target to the eye.
    pub distance: f32,
}

impl Orbit {
    /// The orbit that is a share `t` of the way to `goal`, turning the short way round.
    pub fn lerp(self, goal: Self, t: f32) -> Self {
        let turn = (goal.yaw - self.yaw + PI).rem_euclid(TAU) - PI;
        Self {
            target: self.target.lerp(goal.target, t),
            yaw: self.yaw + turn * t,
            pitch: self.pitch + (goal.pitch - self.pitch) * t,
            distance: self.distance + (goal.distance - self.distance) * t,
        }
    }
}

/// Maps space to the screen and back. Screen places are in pixels, with pixel (0, 0) covering 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// Where the camera is.
    pub eye: Vec3,
    /// The unit vector along the screen's x axis.
    pub right: Vec3,
    /// The unit vector toward the screen's top.
    pub up: Vec3,
    /// The unit vector into the screen.
    pub forward: Vec3,
    /// The pixels that one unit covers at a depth of one unit.
    focal_length: f32,
    center: Vec2,
}

impl Camera {
    /// Nothing nearer than this depth is drawn.
    pub const NEAR: f32 = 0.05;

    /// A camera that sees 45 degrees from the top of a screen of `size` to its bottom.
    pub fn new(orbit: Orbit, size: (i32, i32)) -> Self {
        Self::with_field_of_view(orbit, size, PI / 4.0)
    }

    /// A camera that sees `angle` radians from top to bottom. A narrow one, far off, gives a flat plan view.
    pub fn with_field_of_view(orbit: Orbit, (width, height): (i32, i32), angle: f32) -> Self {
        let (sin, cos) = (math::sin(orbit.yaw), math::cos(orbit.yaw));
        let level = math::cos(orbit.pitch);
        let forward = -vec3(sin * level, math::sin(orbit.pitch), cos * level);
        let right = vec3(cos, 0.0, -sin);
        let center = Vec2::new(width as f32, height as f32) * 0.5;
        Self {
            eye: orbit.target - forward * orbit.distance,
            right,
            up: right.cross(forward),
            forward,
            focal_length: center.y * math::cos(angle / 2.0) / math::sin(angle / 2.0),
            center,
        }
    }

    /// How far `point` is ahead of the eye, measured perpendicular to the screen.
    pub fn depth(&self, point: Vec3) -> f32 {
        self.forward.dot(point - self.eye)
    }

    /// The pixels that one unit covers at `point`.
    pub fn scale_at(&self, point: Vec3) -> f32 {
        self.focal_length / self.depth(point).max(Self::NEAR)
    }

    /// Where `point` appears, on the screen or off it. `None` if it is nearer than [`Self::NEAR`].
    pub fn project(&self, point: Vec3) -> Option<Vec2> {
        (self.depth(point) >= Self::NEAR).then(|| self.project_clipped(point))
    }

    /// The outline on screen of a convex polygon, less any part nearer than [`Self::NEAR`].
    pub fn project_polygon(&self, corners: &[Vec3]) -> impl Iterator<Item = Vec2> {
        self.near_plane().clip(corners).map(|corner| self.project_clipped(corner))
    }

    /// The ends on screen of a segment, less any part nearer than [`Self::NEAR`].
    pub fn project_segment(&self, a: Vec3, b: Vec3) -> Option<(Vec2, Vec2)> {
        let end = |point| {
            if self.depth(point) >= Self::NEAR {
                return Some(self.project_clipped(point));
            }
            self.near_plane().crossing(a, b).map(|crossing| self.project_clipped(crossing))
        };
        end(a).zip(end(b))
    }

    /// The point at `depth` that appears at `place`.
    pub fn unproject(&self, place: Vec2, depth: f32) -> Vec3 {
        self.eye + self.sight_line(place) * depth
    }

    /// The ray from the eye through `place`.
    pub fn ray(&self, place: Vec2) -> Ray {
        Ray { origin: self.eye, direction: self.sight_line(place).normalize() }
    }

    fn sight_line(&self, place: Vec2) -> Vec3 {
        let offset = (place - self.center) * self.focal_length.recip();
        self.forward + self.right * offset.x - self.up * offset.y
    }

    fn near_plane(&self) -> Plane {
        Plane { normal: -self.forward, offset: -self.forward.dot(self.eye) - Self::NEAR }
    }

    fn project_clipped(&self, point: Vec3) -> Vec2 {
        let offset = point - self.eye;
        self.center + Vec2::new(self.right.dot(offset), -self.up.dot(offset)) * self.scale_at(point)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn camera(yaw: f32, pitch: f32) -> Camera {
        Camera::with_field_of_view(
            Orbit { target: Vec3::ZERO, yaw, pitch, distance: 2.0 },
            (200, 100),
            PI / 2.0,
        )
    }

    #[test]
    fn x_is_right_and_y_is_up() {
        let place = camera(0.0, 0.0).project(vec3(1.0, 2.0, 0.0)).unwrap();
        assert!((place - Vec2::new(125.0, 0.0)).length() < 1e-3, "{place:?}");
    }

    #[test]
    fn a_ray_finds_the_point_that_was_projected_even_from_straight_above() {
        let point = vec3(0.3, 0.0, -0.7);
        for camera in [camera(2.0, 0.4), camera(0.0, PI / 2.0)] {
            let place = camera.project(point).unwrap();
            assert!(
                camera.ray(place).hit_plane(Plane::level(0.0)).unwrap().abs_diff_eq(point, 1e-5)
            );
            assert!(camera.unproject(place, camera.depth(point)).abs_diff_eq(point, 1e-5));
        }
    }

    #[test]
    fn a_floor_that_passes_under_the_eye_stays_below_the_horizon() {
        let camera = camera(0.0, 0.0);
        let floor = [vec3(0.0, -1.0, -5.0), vec3(-1.0, -1.0, 9.0), vec3(1.0, -1.0, 9.0)];
        let outline: Vec<_> = camera.project_polygon(&floor).collect();
        assert_eq!(outline.len(), 3);
        assert!(outline.iter().all(|corner| corner.y > 50.0), "{outline:?}");
        assert!(camera.project_segment(floor[0], floor[1]).unwrap().1.y > 100.0);
        assert_eq!(camera.project_segment(floor[1], floor[2]), None);
    }

    #[test]
    fn an_orbit_turns_the_short_way() {
        let at = |yaw| Orbit { target: Vec3::ZERO, yaw, pitch: 0.0, distance: 1.0 };
        assert!(at(0.2).lerp(at(TAU - 0.2), 0.5).yaw.abs() < 1e-5);
    }
}
