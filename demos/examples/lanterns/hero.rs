//! A lamplighter: running, jumping and flaring.

use t3d_core::kit::{Body, Platform, Timer};
use t3d_core::prelude::*;

use crate::{media::Media, settings::Act};

pub(crate) const RUN_SPEED: f32 = 1.6;
pub(crate) const JUMP_SPEED: f32 = 4.7;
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
    /// From a flare until the lantern is ready for the next.
    pub recharge: Timer,
    /// Runs out when the hero has stood on firm ground for a while.
    pub busy: Timer,
    /// Out of play, after a mishap.
    pub away: Timer,
    /// Safe from bats, after coming back.
    pub shield: Timer,
    /// A jump still counts just after a ledge, or just before a landing.
    coyote: Timer,
    buffer: Timer,
}

impl Hero {
    pub(crate) fn new(player: usize, foothold: Point, media: &Media) -> Self {
        let rect = Rect::new(foothold.x - 5, foothold.y - 15, 10, 15);
        let (body, head) = (Body::new(rect), Platform::one_way(rect));
        let mut bob = Bob::new(&media.hero);
        bob.pos = foothold.into();
        bob.ticks_per_frame = 6;
        let [recharge, busy, away, shield, coyote, buffer] = [Timer::default(); 6];
        Self { player, body, head, bob, foothold, recharge, busy, away, shield, coyote, buffer }
    }

    /// Whether this machine plays it. That may change what is shown, but no rule.
    pub(crate) fn is_local(&self, cx: &Context) -> bool {
        cx.local_player().is_none_or(|player| player == self.player)
    }

    pub(crate) fn is_flaring(&self) -> bool {
        self.recharge.progress() < 0.15
    }

    /// Turns the player's input into speed.
    pub(crate) fn steer(&mut self, keys: &Actions<Act>, media: &Media, cx: &Context) {
        let Self { recharge, busy, shield, coyote, buffer, .. } = self;
        for timer in [recharge, busy, shield, coyote, buffer] {
            timer.step();
        }
        let (input, body) = (cx.player(self.player), &mut self.body);
        let push = keys.axis(input, Act::Left, Act::Right);
        body.vel.x += (push * RUN_SPEED - body.vel.x).clamp(-0.3, 0.3);
        self.bob.flip_x = if push == 0.0 { self.bob.flip_x } else { push < 0.0 };
        let is_idle = push == 0.0 && body.is_on_ground() && body.platform().is_none();
        self.busy = if is_idle { self.busy } else { Timer::new(180) };
        // Letting go cuts a jump short.
        let gravity = if body.vel.y < 0.0 && !keys.held(input, Act::Jump) { 0.6 } else { 0.2 };
        body.vel.y = (body.vel.y + gravity).min(5.0);

        self.coyote = if body.is_on_ground() { GRACE } else { self.coyote };
        self.buffer = if keys.pressed(input, Act::Jump) { GRACE } else { self.buffer };
        if !self.coyote.is_done() && !self.buffer.is_done() {
            (self.coyote, self.buffer) = Default::default();
            body.vel.y = -JUMP_SPEED;
            cx.audio().play(&media.jump);
        } else if keys.value(input, Act::Down) > 0.8 {
            body.drop_through();
        }
        if keys.pressed(input, Act::Flare) && self.recharge.is_done() {
            self.recharge = Timer::new(150);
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
