//! A lamplighter: running, jumping and flaring.

use t3d_core::kit::{Body, Platform, Timer};
use t3d_core::prelude::*;

use crate::{media::Media, settings::Act};

const RUN_SPEED: f32 = 1.6;
const JUMP_SPEED: f32 = 4.7;
/// A jump still counts this many ticks after a ledge, or before a landing.
const GRACE: Timer = Timer::new(6);

#[derive(Clone)]
pub(crate) struct Hero {
    pub player: usize,
    pub body: Body,
    /// What a friend stands on.
    pub head: Platform,
    pub bob: Bob,
    /// The last firm ground underfoot.
    pub foothold: Point,
    pub flare: Timer,
    /// Out of play, after a mishap.
    pub away: Timer,
    /// Safe from bats, after coming back.
    pub shield: Timer,
    grounded: Timer,
    jump_asked: Timer,
}

impl Hero {
    pub(crate) fn new(player: usize, foothold: Point, media: &Media) -> Self {
        let rect = Rect::new(foothold.x - 5, foothold.y - 15, 10, 15);
        let (body, head, mut bob) =
            (Body::new(rect), Platform::one_way(rect), Bob::new(&media.hero));
        (bob.pos, bob.ticks_per_frame) = (foothold.into(), 6);
        let [flare, away, shield, grounded, jump_asked] = Default::default();
        Self { player, body, head, bob, foothold, flare, away, shield, grounded, jump_asked }
    }

    pub(crate) fn is_flaring(&self) -> bool {
        self.flare.progress() < 0.5
    }

    /// Turns the player's input into speed.
    pub(crate) fn steer(&mut self, keys: &Actions<Act>, media: &Media, cx: &Context) {
        let (input, body) = (cx.player(self.player), &mut self.body);
        for timer in [&mut self.flare, &mut self.shield, &mut self.grounded, &mut self.jump_asked] {
            timer.step();
        }
        let push = keys.axis(input, Act::Left, Act::Right);
        body.vel.x += (push * RUN_SPEED - body.vel.x).clamp(-0.3, 0.3);
        self.bob.flip_x = if push == 0.0 { self.bob.flip_x } else { push < 0.0 };
        // Letting go cuts a jump short.
        let gravity = if body.vel.y < 0.0 && !keys.held(input, Act::Jump) { 0.6 } else { 0.2 };
        body.vel.y = (body.vel.y + gravity).min(5.0);

        self.grounded = if body.is_on_ground() { GRACE } else { self.grounded };
        self.jump_asked = if keys.pressed(input, Act::Jump) { GRACE } else { self.jump_asked };
        if !self.grounded.is_done() && !self.jump_asked.is_done() {
            (self.grounded, self.jump_asked) = Default::default();
            body.vel.y = -JUMP_SPEED;
            cx.audio().play(&media.jump);
        } else if keys.held(input, Act::Down) || input.pad(0).axis(Axis::LeftY) > 0.8 {
            body.drop_through();
        }
        if keys.pressed(input, Act::Flare) && self.flare.is_done() {
            self.flare = Timer::new(45);
            cx.audio().play(&media.flare);
        }
    }

    pub(crate) fn travel(&mut self, map: &TileMap, platforms: &[Platform], media: &Media) {
        self.body.move_through_with(map, platforms);
        self.head.move_to(self.body.pos());
        self.bob.pos = self.body.pos() + Vec2::new(5.0, 15.0);
        if self.body.is_on_ground() && self.body.platform().is_none() {
            self.foothold = self.bob.pos.round();
        }
        let [stand, run, rise, fall, flare] = &media.poses;
        self.bob.play(match self.body.vel {
            _ if self.is_flaring() => flare,
            vel if vel.y < 0.0 => rise,
            _ if !self.body.is_on_ground() => fall,
            vel if vel.x != 0.0 => run,
            _ => stand,
        });
        self.bob.animate();
    }
}
