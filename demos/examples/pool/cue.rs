//! Playing a shot: placing the ball, aiming, drawing back and striking, by hand or by computer.

use t3d_core::input::Input;
use t3d_core::{Rng, Vec2, math};

use crate::computer::{Search, Shot};
use crate::controls::{Action, Controls};
use crate::rules::{Match, Phase};
use crate::view::View;

/// Ticks to draw the cue fully back. Held for longer, it eases forward and back again.
const DRAW_TICKS: u32 = 70;
/// A shorter press is taken for a slip of the finger.
const LEAST_DRAW_TICKS: u32 = 5;

#[derive(Clone, Debug, Default)]
pub(crate) struct Cue {
    pub angle: f32,
    /// From 0 to 1.
    pub power: f32,
    /// Where the cue ball is held while it is in hand.
    pub hand: Vec2,
    /// How long the cue has been drawn back, if it is.
    drawn: Option<u32>,
    /// How long the aim has been turning.
    turning: u32,
    pointer: Option<[i32; 2]>,
    search: Option<Search>,
    plan: Option<Shot>,
}

impl Cue {
    /// Makes ready for the next shot.
    pub(crate) fn rest(&mut self, game: &Match) {
        let Self { angle, pointer, .. } = *self;
        *self = Self { angle, pointer, hand: game.cue_ball(), ..Self::default() };
    }

    /// Lets the cue go without striking. Returns whether it was drawn back.
    pub(crate) fn cancel(&mut self) -> bool {
        self.power = 0.0;
        self.drawn.take().is_some()
    }

    /// One tick of a person's turn.
    pub(crate) fn follow_input(
        &mut self,
        game: &mut Match,
        input: &Input,
        controls: &Controls,
        view: &View,
    ) {
        // A mouse at rest leaves the aim to the keys.
        let pointer = input.mouse().position();
        let has_moved = std::mem::replace(&mut self.pointer, pointer) != pointer;
        let pointed = pointer
            .filter(|_| has_moved && !controls.held(input, Action::DragView))
            .and_then(|pointer| view.place_on_table(pointer));
        let steer = Vec2::from(input.direction());
        let care = if controls.held(input, Action::Fine) { 0.15 } else { 1.0 };
        // A finger cannot hover, so it only aims.
        let is_finger = input.touches().iter().any(|touch| touch.pressed());
        let strikes = controls.pressed(input, Action::Strike) && !is_finger;

        if game.phase == Phase::BallInHand {
            let moved = self.hand + view.direction_on_table(steer) * care;
            self.hand = game.nearest_allowed(pointed.unwrap_or(moved));
            if strikes {
                game.place_cue_ball(self.hand);
            }
            return;
        }
        if let Some(place) = pointed.filter(|_| self.drawn.is_none()) {
            self.angle = (place - game.cue_ball()).angle();
        }
        // A tap nudges the aim, and holding swings it ever faster.
        self.turning = if steer.x == 0.0 { 0 } else { (self.turning + 1).min(40) };
        self.angle += steer.x * care * (0.001 + 0.000_02 * (self.turning * self.turning) as f32);

        if strikes {
            self.drawn = Some(0);
        }
        let Some(ticks) = self.drawn else { return };
        if controls.held(input, Action::Strike) {
            self.drawn = Some(ticks + 1);
            self.power =
                1.0 - (ticks % (2 * DRAW_TICKS)).abs_diff(DRAW_TICKS) as f32 / DRAW_TICKS as f32;
        } else if ticks >= LEAST_DRAW_TICKS && input.is_focused() {
            self.drawn = None;
            game.shoot(self.angle, self.power);
        } else {
            self.cancel();
        }
    }

    /// One tick of the computer's turn. It moves at a pace that a person can follow.
    pub(crate) fn follow_computer(&mut self, game: &mut Match, rng: &mut Rng) {
        let Some(shot) = self.plan else {
            self.plan = self.search.get_or_insert_with(|| Search::new(game, rng)).step(game, rng);
            return;
        };
        let turn = math::wrap_angle(shot.angle - self.angle);
        if game.phase == Phase::BallInHand {
            self.hand = self.hand.lerp(shot.from, 0.1);
            if self.hand.distance(shot.from) < 0.2 {
                game.place_cue_ball(shot.from);
            }
        } else if turn.abs() > 0.002 {
            self.angle += turn * 0.15;
        } else if self.power < shot.power {
            self.power += 1.0 / DRAW_TICKS as f32;
        } else {
            game.shoot(shot.angle, shot.power);
        }
    }
}
