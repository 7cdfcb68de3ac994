//! The camera, which glides between an orbit round the table and a view from above.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4};

use glam::{Vec3, vec3};
use t3d_core::input::Input;
use t3d_core::{Vec2, math};
use t3d_demos::solid::{Camera, Orbit, Plane};

use crate::SCREEN;
use crate::controls::{Action, Controls};
use crate::furniture::above;
use crate::table::BALL_RADIUS;

const HOME: Orbit =
    Orbit { target: vec3(0.0, -12.0, 0.0), yaw: -0.42, pitch: 0.6, distance: 262.0 };
const TOP: Orbit = Orbit { target: Vec3::ZERO, yaw: 0.0, pitch: FRAC_PI_2, distance: 225.0 };
/// How much farther off the top view stands, with a longer lens to match, so that it looks flat.
const TOP_ZOOM: f32 = 4.0;

#[derive(Clone, Debug)]
pub(crate) struct View {
    is_top: bool,
    /// Where the player has put the orbiting camera.
    wanted: Orbit,
    shown: Orbit,
    zoom: f32,
}

impl View {
    pub(crate) fn new() -> Self {
        Self { is_top: false, wanted: HOME, shown: HOME, zoom: 1.0 }
    }

    pub(crate) fn camera(&self) -> Camera {
        let orbit = Orbit { distance: self.shown.distance * self.zoom, ..self.shown };
        let angle = 2.0 * math::atan2(math::tan(FRAC_PI_4 / 2.0), self.zoom);
        Camera::with_field_of_view(orbit, SCREEN, angle)
    }

    pub(crate) fn go_home(&mut self) {
        (self.is_top, self.wanted) = (false, HOME);
    }

    /// Circles the room slowly, behind the menu.
    pub(crate) fn wander(&mut self) {
        self.is_top = false;
        self.wanted = Orbit { yaw: self.wanted.yaw + 0.002, pitch: 0.36, distance: 290.0, ..HOME };
    }

    pub(crate) fn follow_input(
        &mut self,
        input: &Input,
        controls: &Controls,
        ball: Vec2,
        aim: f32,
    ) {
        self.is_top ^= controls.pressed(input, Action::TopView);
        if controls.pressed(input, Action::BehindCue) {
            let target = above(ball * 0.5, -12.0);
            self.wanted = Orbit { target, yaw: -aim - FRAC_PI_2, pitch: 0.45, distance: 215.0 };
            self.is_top = false;
        }
        let axis = |less, more| controls.axis(input, less, more);
        let mut turn = Vec2::new(
            axis(Action::OrbitLeft, Action::OrbitRight),
            axis(Action::Lower, Action::Raise),
        ) * 0.025;
        if controls.held(input, Action::DragView) {
            let [x, y] = input.mouse().motion();
            turn += Vec2::new(-x, y) * 0.006;
        }
        let closer = axis(Action::ZoomOut, Action::ZoomIn) * 2.5 + input.mouse().wheel() * 10.0;
        self.is_top &= turn == Vec2::ZERO;
        if !self.is_top {
            self.wanted.yaw += turn.x;
            self.wanted.pitch = (self.wanted.pitch + turn.y).clamp(0.3, 1.4);
            self.wanted.distance = (self.wanted.distance - closer).clamp(150.0, 320.0);
        }
    }

    pub(crate) fn glide(&mut self) {
        let (orbit, zoom) = if self.is_top { (TOP, TOP_ZOOM) } else { (self.wanted, 1.0) };
        self.shown = self.shown.lerp(orbit, 0.15);
        // The lens is long only near the top, or the camera would back out of the room.
        let steepness = (self.shown.pitch / FRAC_PI_2).powi(8);
        self.zoom += (zoom - self.zoom) * if self.is_top { 0.15 * steepness } else { 0.4 };
    }

    /// Where a ball would be if it were seen at `pixel`.
    pub(crate) fn place_on_table(&self, [x, y]: [i32; 2]) -> Option<Vec2> {
        let ray = self.camera().ray(Vec2::new(x as f32 + 0.5, y as f32 + 0.5));
        ray.hit_plane(Plane::level(BALL_RADIUS)).map(|point| Vec2::new(point.x, point.z))
    }

    /// The way along the cloth that looks like `direction` on the screen.
    pub(crate) fn direction_on_table(&self, direction: Vec2) -> Vec2 {
        direction.rotated(-self.shown.yaw)
    }
}
