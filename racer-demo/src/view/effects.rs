//! Skid marks, dust, smoke and sparks. Their own random generator keeps them from changing the race.

use std::collections::VecDeque;
use std::f32::consts::TAU;

use t3d_core::{BlitOptions, Point, Rect, Rng, Surface, Vec2};

use super::art::{Art, corner_of};
use super::ink;
use crate::rules::{Car, RaceState};

const MAX_MARKS: usize = 3000;
const MAX_PARTICLES: usize = 256;
const PUFF_TICKS: usize = 32;
const SPARK_TICKS: usize = 14;
/// From a car's center to its rear wheels: along it, and across it.
const REAR_AXLE: (f32, f32) = (-10.0, 8.0);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    Dust,
    Smoke,
    Spark,
}

#[derive(Clone, Copy, Debug)]
struct Particle {
    kind: Kind,
    pos: Vec2,
    vel: Vec2,
    age: usize,
}

/// Drops the oldest entry if the queue is full, so that it never allocates.
#[derive(Debug)]
pub(super) struct Effects {
    marks: VecDeque<Point>,
    particles: VecDeque<Particle>,
    rng: Rng,
}

impl Effects {
    pub(super) fn new() -> Effects {
        Effects {
            marks: VecDeque::with_capacity(MAX_MARKS),
            particles: VecDeque::with_capacity(MAX_PARTICLES),
            rng: Rng::new(0),
        }
    }

    pub(super) fn update(&mut self, state: &RaceState) {
        self.particles.retain_mut(|particle| {
            particle.pos += particle.vel;
            particle.vel *= 0.92;
            particle.age += 1;
            particle.age < if particle.kind == Kind::Spark { SPARK_TICKS } else { PUFF_TICKS }
        });
        for car in &state.cars {
            self.trail(car);
            for _ in 0..(car.impact * 3.0) as usize {
                self.emit(Kind::Spark, car.pos + contact_side(car, state) * 13.0, 3.5);
            }
        }
    }

    fn trail(&mut self, car: &Car) {
        let is_spinning_up = car.controls.throttle() > 0.5 && (0.1..3.6).contains(&car.speed());
        let (kind, amount) = match car.on_grass {
            true => (Kind::Dust, car.speed() / 2.0),
            false if is_spinning_up => (Kind::Smoke, 1.0),
            false => (Kind::Smoke, car.skid()),
        };
        if amount < 0.2 {
            return;
        }
        for side in [-1.0, 1.0] {
            let forward = car.forward();
            let wheel = car.pos + forward * REAR_AXLE.0 + forward.perp() * (REAR_AXLE.1 * side);
            push_bounded(&mut self.marks, MAX_MARKS, wheel.into());
            if self.rng.chance(0.3 * amount) {
                self.emit(kind, wheel - forward * 6.0, 0.7);
            }
        }
    }

    fn emit(&mut self, kind: Kind, pos: Vec2, speed: f32) {
        let vel = Vec2::from_angle(self.rng.range(0.0..TAU)) * speed * self.rng.range(0.3..1.0);
        push_bounded(&mut self.particles, MAX_PARTICLES, Particle { kind, pos, vel, age: 0 });
    }

    /// What lies under the cars.
    pub(super) fn draw_marks(&self, screen: &mut Surface, art: &Art, view: Rect) {
        for &mark in self.marks.iter().filter(|&&mark| view.contains(mark)) {
            screen.remap_rect(Rect::centered(mark, (3, 3)), &art.rubber);
        }
    }

    /// What floats over them.
    pub(super) fn draw_particles(&self, screen: &mut Surface, art: &Art) {
        for particle in &self.particles {
            let tint = match particle.kind {
                Kind::Dust => &art.dust,
                Kind::Smoke => &art.smoke,
                Kind::Spark => {
                    let heat = 1.0 - 0.6 * particle.age as f32 / SPARK_TICKS as f32;
                    screen.line(
                        particle.pos,
                        particle.pos - particle.vel * 2.0,
                        ink::YELLOW.at(heat),
                    );
                    continue;
                }
            };
            let puff = &art.puffs.frames()[particle.age * art.puffs.frames().len() / PUFF_TICKS];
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

fn push_bounded<T>(queue: &mut VecDeque<T>, limit: usize, item: T) {
    if queue.len() == limit {
        queue.pop_front();
    }
    queue.push_back(item);
}
