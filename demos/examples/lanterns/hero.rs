//! A lamplighter: running, jumping and flaring.

use t3d_core::kit::{Body, Ease, Platform, Timer};
use t3d_core::prelude::*;

use crate::media::Media;
use crate::settings::Act;

const SIZE: (i32, i32) = (10, 15);
const RUN_SPEED: f32 = 1.6;
const ACCELERATION: f32 = 0.3;
const JUMP_SPEED: f32 = 4.7;
const GRAVITY: f32 = 0.2;
const MAX_FALL_SPEED: f32 = 5.0;
/// A jump still counts this many ticks after a ledge, or before a landing.
const GRACE_TICKS: u32 = 6;
const FLARE_TICKS: u32 = 45;

#[derive(Clone)]
pub(crate) struct Hero {
    pub player: usize,
    pub body: Body,
    /// What a friend stands on.
    pub head: Platform,
    pub bob: Bob,
    pub flare: Timer,
    /// Out of play, after a mishap.
    pub away: Timer,
    /// Safe from bats, after coming back.
    pub shield: Timer,
    since_ground: Timer,
    since_press: Timer,
}

impl Hero {
    pub(crate) fn new(player: usize, feet: Point, media: &Media) -> Self {
        let rect = Rect::at(feet - Point::new(SIZE.0 / 2, SIZE.1), SIZE);
        let mut bob = Bob::new(&media.hero);
        bob.pos = feet.into();
        let [flare, away, shield, since_ground, since_press] = Default::default();
        let (body, head) = (Body::new(rect), Platform::one_way(rect));
        Self { player, body, head, bob, flare, away, shield, since_ground, since_press }
    }

    pub(crate) fn feet(&self) -> Point {
        Point::new(self.body.center().x, self.body.rect().bottom())
    }

    pub(crate) fn lantern(&self) -> Point {
        let height = if self.is_flaring() { 15 } else { 5 };
        self.feet() + Point::new(if self.bob.flip_x { -8 } else { 8 }, -height)
    }

    pub(crate) fn is_flaring(&self) -> bool {
        self.flare.progress() < 0.5
    }

    /// How much farther than usual the lantern shines.
    pub(crate) fn flare_reach(&self) -> f32 {
        70.0 * (1.0 - Ease::InQuad.apply(self.flare.progress()))
    }

    /// Turns the player's input into speed.
    pub(crate) fn steer(&mut self, keys: &Actions<Act>, media: &Media, cx: &Context) {
        let (input, body) = (cx.player(self.player), &mut self.body);
        for timer in
            [&mut self.flare, &mut self.shield, &mut self.since_ground, &mut self.since_press]
        {
            timer.step();
        }
        let push = keys.axis(input, Act::Left, Act::Right);
        body.vel.x += (push * RUN_SPEED - body.vel.x).clamp(-ACCELERATION, ACCELERATION);
        if push != 0.0 {
            self.bob.flip_x = push < 0.0;
        }
        // Letting go cuts a jump short.
        let is_cut = body.vel.y < 0.0 && !keys.held(input, Act::Jump);
        body.vel.y = (body.vel.y + GRAVITY * if is_cut { 3.0 } else { 1.0 }).min(MAX_FALL_SPEED);

        if body.is_on_ground() {
            self.since_ground = Timer::new(GRACE_TICKS);
        }
        if keys.pressed(input, Act::Jump) {
            self.since_press = Timer::new(GRACE_TICKS);
        }
        if !self.since_ground.is_done() && !self.since_press.is_done() {
            (self.since_ground, self.since_press) = Default::default();
            body.vel.y = -JUMP_SPEED;
            cx.audio().play(&media.jump);
        } else if keys.held(input, Act::Down) || input.direction()[1] > 0.8 {
            body.drop_through();
        }
        if keys.pressed(input, Act::Flare) && self.flare.is_done() {
            self.flare = Timer::new(FLARE_TICKS);
            cx.audio().play(&media.flare);
        }
    }

    /// Returns whether it landed hard.
    pub(crate) fn travel(&mut self, map: &TileMap, platforms: &[Platform], media: &Media) -> bool {
        let is_falling_fast = self.body.vel.y > 3.0;
        self.body.move_through_with(map, platforms);
        self.head.move_to(self.body.pos());
        self.bob.pos = self.feet().into();
        self.bob.play(match self.body.vel {
            _ if self.is_flaring() => &media.flaring,
            vel if vel.y < 0.0 => &media.rise,
            _ if !self.body.is_on_ground() => &media.fall,
            vel if vel.x != 0.0 => &media.run,
            _ => &media.idle,
        });
        self.bob.animate();
        is_falling_fast && self.body.is_on_ground()
    }
}
