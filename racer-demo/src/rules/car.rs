//! One car: its controls and how it moves.

use std::f32::consts::TAU;

use serde::{Deserialize, Serialize};
use t3d_core::{Rect, Vec2, math};

use crate::track::Terrain;

/// The directions that a car can face. The sprite sheet has a frame for each.
pub const HEADINGS: usize = 64;
/// The box given to `collision_test`, which counts about three quarters of it.
const BOX_SIZE: i32 = 34;

// Speeds are in pixels per frame, where a frame is two ticks (1/30 s). Friction is the share of
// speed that is lost in a frame.
const FRAMES_PER_TICK: f32 = 0.5;
const ROAD_FRICTION: f32 = 0.15;
const GRASS_FRICTION: f32 = ROAD_FRICTION + 0.19;
const THRUST: f32 = 0.5;
const BRAKE_THRUST: f32 = -0.4;
const REVERSE_THRUST: f32 = -0.22;
/// Where thrust and the road's friction balance.
pub const TOP_SPEED: f32 = 5.91;
/// Four degrees, at full lock.
const TURN_PER_TICK: f32 = FULL_TURN / 90.0;
/// The wheel takes four ticks to reach full lock, so that a tap of a key is a small correction.
const WHEEL_PER_TICK: f32 = 0.25;
/// A whole turn in the unit of [`Car::angle`], chosen so that the angle wraps with its `u16`.
const FULL_TURN: f32 = 65536.0;
const ANGLE_PER_HEADING: u16 = (FULL_TURN as usize / HEADINGS) as u16;

/// What a driver, human or computer, does in one tick. Every value is valid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Controls {
    throttle: u8,
    steer: i8,
    brake: bool,
}

impl Controls {
    pub const IDLE: Controls = Controls { throttle: 0, steer: 0, brake: false };

    /// `throttle` is 0 to 1, and `steer` -1 (left) to 1. The brake reverses a car at rest.
    pub fn new(throttle: f32, steer: f32, brake: bool) -> Controls {
        Controls { throttle: (throttle * 255.0) as u8, steer: (steer * 127.0) as i8, brake }
    }

    pub fn throttle(self) -> f32 {
        f32::from(self.throttle) / 255.0
    }

    pub fn steer(self) -> f32 {
        (f32::from(self.steer) / 127.0).max(-1.0)
    }

    pub fn is_braking(self) -> bool {
        self.brake
    }
}

/// A car's place, motion and engine.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Car {
    /// Its center, in world pixels.
    #[serde(with = "Vec2Fields")]
    pub pos: Vec2,
    /// In pixels per 1/30 s, which is two ticks.
    #[serde(with = "Vec2Fields")]
    pub vel: Vec2,
    /// Clockwise from the right, in 65536ths of a turn.
    pub angle: u16,
    /// The steering wheel, -1 to 1.
    pub wheel: f32,
    /// The engine, from 0 at idle to 1.
    pub revs: f32,
    pub controls: Controls,
    pub on_grass: bool,
    /// The speed of whatever it hit in this tick, or 0.
    pub impact: f32,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Vec2")]
struct Vec2Fields {
    x: f32,
    y: f32,
}

impl Car {
    /// A car at rest.
    pub fn new(pos: Vec2, facing: Vec2) -> Car {
        let mut car = Car { pos, ..Car::default() };
        car.face(facing);
        car
    }

    /// The nearest of the [`HEADINGS`], clockwise from the right.
    pub fn heading(&self) -> usize {
        usize::from(self.angle.wrapping_add(ANGLE_PER_HEADING / 2) / ANGLE_PER_HEADING)
    }

    /// The heading as a unit vector.
    pub fn forward(&self) -> Vec2 {
        Vec2::from_angle(self.heading() as f32 * (TAU / HEADINGS as f32))
    }

    /// Takes the heading nearest to `direction`.
    pub fn face(&mut self, direction: Vec2) {
        let heading = (direction.angle() * (HEADINGS as f32 / TAU)).round() as i32;
        self.angle = heading.rem_euclid(HEADINGS as i32) as u16 * ANGLE_PER_HEADING;
    }

    /// The turn that would point the car at `target`: -π to π, positive to its right.
    pub fn bearing(&self, target: Vec2) -> f32 {
        let (forward, offset) = (self.forward(), target - self.pos);
        math::atan2(forward.cross(offset), forward.dot(offset))
    }

    pub fn speed(&self) -> f32 {
        self.vel.length()
    }

    /// How hard the tires slide on the road, from 0 to 1.
    pub fn skid(&self) -> f32 {
        if self.on_grass {
            return 0.0;
        }
        let forward = self.forward();
        let sideways = (self.vel.cross(forward).abs() - 2.1) / 0.8;
        let locked = if self.controls.brake { self.vel.dot(forward) / 2.0 } else { 0.0 };
        sideways.max(locked).clamp(0.0, 1.0)
    }

    /// The box for `collision_test`.
    pub fn bounds(&self) -> Rect {
        Rect::centered(self.pos, (BOX_SIZE, BOX_SIZE))
    }

    /// One tick of the engine alone, which is all that runs before the green light.
    pub fn rev(&mut self, controls: Controls) {
        self.controls = controls;
        let load = (self.speed() / TOP_SPEED).min(1.0);
        let wanted = controls.throttle() * (0.5 + 0.5 * load);
        self.revs += (wanted - self.revs) * 0.04;
    }

    /// One tick of driving.
    pub fn drive(&mut self, controls: Controls, terrain: &Terrain) {
        self.rev(controls);
        self.impact = 0.0;
        self.steer(controls.steer());

        let forward = self.forward();
        let thrust = match controls.brake {
            false => THRUST * controls.throttle(),
            true if self.vel.dot(forward) > 0.0 => BRAKE_THRUST,
            true => REVERSE_THRUST,
        };
        self.on_grass = terrain.is_grass(self.pos);
        let friction = if self.on_grass { GRASS_FRICTION } else { ROAD_FRICTION };
        self.vel = (self.vel + forward * thrust) * (1.0 - friction).sqrt();
        if self.speed() < 0.001 {
            self.vel = Vec2::ZERO;
        }
        self.pos += self.vel * FRAMES_PER_TICK;
        self.stay_inside(terrain.size());
    }

    fn steer(&mut self, wanted: f32) {
        // Letting go acts at once; only turning in takes time.
        let lowest = self.wheel.min(0.0) - WHEEL_PER_TICK;
        let highest = self.wheel.max(0.0) + WHEEL_PER_TICK;
        self.wheel = wanted.clamp(lowest, highest);
        self.angle = self.angle.wrapping_add_signed((self.wheel * TURN_PER_TICK) as i16);
    }

    /// Stops the car at the world's edge, along which it may still slide.
    pub(super) fn stay_inside(&mut self, world: Vec2) {
        let margin = (BOX_SIZE / 2) as f32;
        let axes = [
            (&mut self.pos.x, &mut self.vel.x, world.x),
            (&mut self.pos.y, &mut self.vel.y, world.y),
        ];
        for (pos, vel, size) in axes {
            let inside = pos.clamp(margin, size - margin);
            if inside != *pos {
                self.impact = self.impact.max(vel.abs());
                (*pos, *vel) = (inside, 0.0);
            }
        }
    }
}
