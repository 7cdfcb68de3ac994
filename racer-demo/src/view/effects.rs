//! Skid marks, dust, smoke and sparks. Their own random generator keeps them from changing the race.

use std::collections::VecDeque;
use std::f32::consts::TAU;

use t3d_core::kit::{Particle, Particles};
use t3d_core::{BlitOptions, Point, Rect, Rng, Surface, Vec2};

use super::art::{Art, corner_of};
use super::ink;
use crate::rules::{Car, RaceState};

const MAX_MARKS: usize = 3000;
const MAX_PARTICLES: usize = 256;
const PUFF_TICKS: u32 = 32;
const SPARK_TICKS: u32 = 14;
/// From a car's center to its rear wheels: along it, and across it.
const REAR_AXLE: (f32, f32) = (-10.0, 8.0);

/// The kinds of particle.
const DUST: u8 = 0;
const SMOKE: u8 = 1;
const SPARK: u8 = 2;

#[derive(Debug)]
pub(super) struct Effects {
    /// The oldest is dropped when it is full, so that it never allocates.
    marks: VecDeque<Point>,
    particles: Particles,
    rng: Rng,
}

impl Effects {
    pub(super) fn new() -> Effects {
        Effects {
            marks: VecDeque::with_capacity(MAX_MARKS),
            particles: Particles::new(MAX_PARTICLES).with_damping(0.92),
            rng: Rng::new(0),
        }
    }

    pub(super) fn update(&mut self, state: &RaceState) {
        self.particles.step();
        for car in &state.cars {
            self.trail(car);
            for _ in 0..(car.impact * 3.0) as usize {
                self.emit(SPARK, car.pos + contact_side(car, state) * 13.0, 3.5);
            }
        }
    }

    fn trail(&mut self, car: &Car) {
        let is_spinning_up = car.controls.throttle() > 0.5 && (0.1..3.6).contains(&car.speed());
        let (kind, amount) = match car.on_grass {
            true => (DUST, car.speed() / 2.0),
            false if is_spinning_up => (SMOKE, 1.0),
            false => (SMOKE, car.skid()),
        };
        if amount < 0.2 {
            return;
        }
        for side in [-1.0, 1.0] {
            let forward = car.forward();
            let wheel = car.pos + forward * REAR_AXLE.0 + forward.perp() * (REAR_AXLE.1 * side);
            if self.marks.len() == MAX_MARKS {
                self.marks.pop_front();
            }
            self.marks.push_back(wheel.into());
            if self.rng.chance(0.3 * amount) {
                self.emit(kind, wheel - forward * 6.0, 0.7);
            }
        }
    }

    fn emit(&mut self, kind: u8, pos: Vec2, speed: f32) {
        let vel = Vec2::from_angle(self.rng.range(0.0..TAU)) * speed * self.rng.range(0.3..1.0);
        let lifetime = if kind == SPARK { SPARK_TICKS } else { PUFF_TICKS };
        self.particles.add(Particle::new(pos, vel, lifetime).with_kind(kind));
    }

    /// What lies under the cars.
    pub(super) fn draw_marks(&self, screen: &mut Surface, art: &Art, view: Rect) {
        for &mark in self.marks.iter().filter(|&&mark| view.contains(mark)) {
            screen.remap_rect(Rect::centered(mark, (3, 3)), &art.rubber);
        }
    }

    /// What floats over them.
    pub(super) fn draw_particles(&self, screen: &mut Surface, art: &Art) {
        for particle in self.particles.iter() {
            let tint = match particle.kind {
                DUST => &art.dust,
                SMOKE => &art.smoke,
                _ => {
                    let heat = 1.0 - 0.6 * particle.age as f32 / SPARK_TICKS as f32;
                    screen.line(
                        particle.pos,
                        particle.pos - particle.vel * 2.0,
                        ink::YELLOW.at(heat),
                    );
                    continue;
                }
            };
            let puff = &art.puffs.frames()[particle.stage(art.puffs.frames().len())];
            screen.blit_with(puff, corner_of(puff, particle.pos), BlitOptions::new().shade(tint));
        }
    }
}

/// The direction from a car to what it hit: another car in contact, or else the wall ahead.
fn contact_side(car: &Car, state: &RaceState) -> Vec2 {
    let others = state.cars.iter().filter(|other| other.impact > 0.0 && other.pos != car.pos);
    let mut offsets = others.map(|other| other.pos - car.pos);
    offsets.find(|offset| offset.length() < 40.0).map_or_else(|| car.forward(), Vec2::normalized)
}
