//! Sparks, smoke and rain.

use std::collections::VecDeque;
use std::f32::consts::TAU;
use std::ops::RangeInclusive;

use crate::graphics::blit::BlitOptions;
use crate::graphics::pixel::{ByDepth, Pixel};
use crate::graphics::sprite::Sheet;
use crate::graphics::surface::Surface;
use crate::value::geometry::{Point, Rect, Vec2};
use crate::value::rng::Rng;

/// One of [`Particles`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Particle {
    /// Its middle.
    pub pos: Vec2,
    /// In pixels a tick.
    pub vel: Vec2,
    /// The steps that it has taken.
    pub age: u32,
    /// The age at which it goes.
    pub lifetime: u32,
    /// The game's own mark, for one that draws several kinds through [`Particles::iter`].
    pub kind: u8,
}

impl Particle {
    /// A new one, of kind 0.
    pub fn new(pos: impl Into<Vec2>, vel: impl Into<Vec2>, lifetime: u32) -> Self {
        Self { pos: pos.into(), vel: vel.into(), age: 0, lifetime, kind: 0 }
    }

    /// Sets its [`kind`](Self::kind).
    #[must_use]
    pub fn with_kind(self, kind: u8) -> Self {
        Self { kind, ..self }
    }

    /// Which of `count` equal stages of its life it is in, from 0.
    #[inline]
    pub fn stage(&self, count: usize) -> usize {
        let stage =
            u64::from(self.age).saturating_mul(count as u64) / u64::from(self.lifetime.max(1));
        (stage as usize).min(count.saturating_sub(1))
    }
}

/// How [`Particles::burst`] scatters new particles. It can be a constant.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Burst {
    count: usize,
    speed: (f32, f32),
    angle: (f32, f32),
    lifetime: (u32, u32),
    area: (f32, f32),
    kind: u8,
}

impl Burst {
    /// `count` particles from one point in all directions, at up to a pixel a tick, for 20 to 40 ticks.
    pub const fn new(count: usize) -> Self {
        let (speed, angle) = ((0.2, 1.0), (0.0, TAU));
        Self { count, speed, angle, lifetime: (20, 40), area: (0.0, 0.0), kind: 0 }
    }

    /// In pixels a tick.
    pub const fn speed(self, range: RangeInclusive<f32>) -> Self {
        Self { speed: (*range.start(), *range.end()), ..self }
    }

    /// Their directions, in radians clockwise from the right. Straight up is `-PI / 2.0`.
    pub const fn angle(self, range: RangeInclusive<f32>) -> Self {
        Self { angle: (*range.start(), *range.end()), ..self }
    }

    /// In ticks.
    pub const fn lifetime(self, range: RangeInclusive<u32>) -> Self {
        Self { lifetime: (*range.start(), *range.end()), ..self }
    }

    /// They start anywhere in an area of this width and height, around the point.
    pub const fn area(self, size: (f32, f32)) -> Self {
        Self { area: size, ..self }
    }

    /// Their [`kind`](Particle::kind).
    pub const fn kind(self, kind: u8) -> Self {
        Self { kind, ..self }
    }
}

/// Many small things that fly, age and go. It allocates only when it is made or cloned.
///
/// It has a random generator of its own, so an effect changes no rule of the game.
///
/// ```
/// use t3d_core::kit::{Burst, Particles};
/// use t3d_core::{Palette, Surface};
///
/// let mut sparks = Particles::new(500).with_gravity((0.0, 0.05)).with_sides(3, 1);
/// sparks.burst((160.0, 90.0), Burst::new(30).speed(0.5..=2.0));
///
/// sparks.step(); // in `update`
/// let fire = [Palette::WHITE, Palette::YELLOW, Palette::RED];
/// sparks.draw(&mut Surface::new((320, 180)), &fire);
/// assert_eq!(sparks.len(), 30);
/// ```
#[derive(Debug, PartialEq)]
pub struct Particles {
    /// Oldest first.
    all: VecDeque<Particle>,
    capacity: usize,
    gravity: Vec2,
    damping: f32,
    size: (i32, i32),
    rng: Rng,
}

impl Particles {
    /// The most that one value can hold.
    pub const MAX_CAPACITY: usize = 1 << 20;

    /// Room for `capacity` particles, or [`MAX_CAPACITY`](Self::MAX_CAPACITY) if that is less. When
    /// it is full, a new one replaces the oldest.
    pub fn new(capacity: usize) -> Self {
        let capacity = capacity.min(Self::MAX_CAPACITY);
        let all = VecDeque::with_capacity(capacity);
        Self { all, capacity, gravity: Vec2::ZERO, damping: 1.0, size: (1, 1), rng: Rng::new(0) }
    }

    /// Adds this to each velocity on each tick.
    #[must_use]
    pub fn with_gravity(self, gravity: impl Into<Vec2>) -> Self {
        Self { gravity: gravity.into(), ..self }
    }

    /// Multiplies each velocity by this on each tick. 0.9 slows them quickly.
    #[must_use]
    pub fn with_damping(self, factor: f32) -> Self {
        Self { damping: factor, ..self }
    }

    /// The side in pixels of the square that [`draw`](Self::draw) gives a particle, when it is new
    /// and when it is old. Each is 1 unless set, and at most 255.
    #[must_use]
    pub fn with_sides(self, new: i32, old: i32) -> Self {
        Self { size: (new.clamp(0, 255), old.clamp(0, 255)), ..self }
    }

    /// Seeds its generator, so that two of them scatter differently.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { rng: Rng::new(seed), ..self }
    }

    /// Adds one particle.
    pub fn add(&mut self, particle: Particle) {
        if self.all.len() == self.capacity && self.all.pop_front().is_none() {
            return;
        }
        self.all.push_back(particle);
    }

    /// Adds several at random, around `at`.
    pub fn burst(&mut self, at: impl Into<Vec2>, burst: Burst) {
        self.scatter(at.into(), burst);
    }

    fn scatter(&mut self, at: Vec2, burst: Burst) {
        for _ in 0..burst.count.min(self.capacity) {
            let mut between = |(a, b): (f32, f32)| a + (b - a) * self.rng.range(0.0..1.0f32);
            let (w, h) = burst.area;
            let pos = at + Vec2::new(between((-w, w)), between((-h, h))) / 2.0;
            let vel = Vec2::from_angle(between(burst.angle)) * between(burst.speed);
            let lifetime = self.rng.range(burst.lifetime.0..=burst.lifetime.1);
            self.add(Particle::new(pos, vel, lifetime).with_kind(burst.kind));
        }
    }

    /// Moves and ages each one, and removes those that have had their time.
    pub fn step(&mut self) {
        self.all.retain_mut(|particle| {
            particle.pos += particle.vel;
            particle.vel = particle.vel * self.damping + self.gravity;
            // Arithmetic on numbers that have shrunk to almost nothing is many times slower.
            for speed in [&mut particle.vel.x, &mut particle.vel.y] {
                *speed = if speed.abs() < 1e-12 { 0.0 } else { *speed };
            }
            particle.age = particle.age.saturating_add(1);
            particle.age < particle.lifetime
        });
    }

    /// Draws each as a square, which goes through `colors` as it ages.
    pub fn draw<P: Pixel>(&self, screen: &mut Surface<P>, colors: &[P]) {
        self.draw_by_depth(P::by_depth(screen, colors));
    }

    fn draw_by_depth(&self, screen: ByDepth<'_>) {
        match screen {
            ByDepth::Indexed(screen, colors) => self.draw_squares(screen, colors),
            ByDepth::Direct(screen, colors) => self.draw_squares(screen, colors),
        }
    }

    fn draw_squares<P: Pixel>(&self, screen: &mut Surface<P>, colors: &[P]) {
        let (new, old) = self.size;
        for particle in &self.all {
            let Some(&color) = colors.get(particle.stage(colors.len())) else { return };
            let side = match new.abs_diff(old) {
                0 => new,
                steps => new + particle.stage(steps as usize + 1) as i32 * (old - new).signum(),
            };
            let square = Rect::centered(particle.pos, (side, side));
            let corner = screen.place(square.top_left());
            match side {
                1 => screen.plot(corner, color),
                2 | 3 => screen.plot_square(corner, side as usize, color),
                _ => screen.fill_rect(square, color),
            }
        }
    }

    /// Draws each as a sprite, which goes through the frames of `sheet` as it ages. A frame is
    /// placed by its origin, or else by its middle.
    pub fn draw_frames<P: Pixel>(
        &self,
        screen: &mut Surface<P>,
        sheet: &Sheet<P>,
        options: BlitOptions<'_, P>,
    ) {
        for particle in &self.all {
            let frame = &sheet.frames()[particle.stage(sheet.frames().len())];
            let at = match frame.origin() {
                Some(_) => Point::from(particle.pos),
                None => Rect::centered(particle.pos, frame.size()).top_left(),
            };
            screen.blit_with(frame, at, options);
        }
    }

    /// Each particle, oldest first, for drawing of the game's own.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &Particle> + Clone {
        self.all.iter()
    }

    /// Each particle, to steer it or bounce it. One whose `lifetime` is set to 0 goes at the next step.
    pub fn iter_mut(&mut self) -> impl ExactSizeIterator<Item = &mut Particle> {
        self.all.iter_mut()
    }

    /// How many there are.
    pub fn len(&self) -> usize {
        self.all.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    /// Removes them all.
    pub fn clear(&mut self) {
        self.all.clear();
    }
}

/// Not derived, since the copy must have the same room.
impl Clone for Particles {
    fn clone(&self) -> Self {
        let mut all = VecDeque::with_capacity(self.capacity);
        all.extend(&self.all);
        Self { all, rng: self.rng.clone(), ..*self }
    }
}
