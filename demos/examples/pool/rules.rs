//! Eight-ball: whose turn it is, what is a foul, and who has won.

use t3d_core::{Rng, Vec2};

use crate::balls::{Balls, CUE, EIGHT, FULL_SPEED, Impact, Obstacle};
use crate::table::{self, FOOT_SPOT, HALF, HEAD_STRING};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Group {
    Solids,
    Stripes,
}

impl Group {
    pub(crate) fn numbers(self) -> std::ops::Range<usize> {
        match self {
            Self::Solids => 1..EIGHT,
            Self::Stripes => EIGHT + 1..16,
        }
    }

    pub(crate) fn of(number: usize) -> Option<Self> {
        [Self::Solids, Self::Stripes].into_iter().find(|group| group.numbers().contains(&number))
    }

    fn other(self) -> Self {
        if self == Self::Solids { Self::Stripes } else { Self::Solids }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Foul {
    Scratch,
    NoBallHit,
    WrongBallFirst,
    NoCushion,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Ending {
    Cleared,
    EightTooEarly,
    FoulOnEight,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Phase {
    /// The player may put the cue ball anywhere, or behind the head string for the break.
    BallInHand,
    Aiming,
    Rolling,
    Over {
        winner: usize,
        ending: Ending,
    },
}

/// What the referee notes while the balls roll.
#[derive(Clone, Copy, Debug, Default)]
struct Notes {
    first_hit: Option<usize>,
    cushion_after_hit: bool,
    first_group_potted: Option<Group>,
}

/// One game, between players 0 and 1. Player 0 breaks.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Match {
    pub balls: Balls,
    pub phase: Phase,
    pub player: usize,
    /// The foul of the last shot, if it was one.
    pub foul: Option<Foul>,
    /// Shots finished so far.
    pub shots: u32,
    /// The first player's group, once the table is no longer open.
    first_group: Option<Group>,
    /// The balls as they lay before the shot, which decides what it had to hit.
    before: Balls,
    notes: Notes,
}

impl Match {
    pub(crate) fn new(rng: &mut Rng) -> Self {
        let balls = Balls::rack(rng);
        Self {
            balls,
            phase: Phase::BallInHand,
            player: 0,
            foul: None,
            shots: 0,
            first_group: None,
            before: balls,
            notes: Notes::default(),
        }
    }

    pub(crate) fn is_break(&self) -> bool {
        self.shots == 0
    }

    pub(crate) fn cue_ball(&self) -> Vec2 {
        self.balls.0[CUE].pos
    }

    pub(crate) fn group(&self, player: usize) -> Option<Group> {
        self.first_group.map(|group| if player == 0 { group } else { group.other() })
    }

    /// Whether the player at the table may hit ball `number` first.
    pub(crate) fn is_target(&self, number: usize) -> bool {
        match self.group(self.player) {
            None => number != CUE && (number != EIGHT || self.is_break()),
            Some(group) if group.numbers().any(|own| self.before.0[own].on_table) => {
                Group::of(number) == Some(group)
            }
            Some(_) => number == EIGHT,
        }
    }

    /// The nearest place to `pos` in the area where a ball in hand may go.
    pub(crate) fn nearest_allowed(&self, pos: Vec2) -> Vec2 {
        let limit = if self.is_break() { HEAD_STRING } else { HALF.x };
        table::nearest_in_the_open(Vec2::new(pos.x.min(limit), pos.y))
    }

    /// Puts down the ball in hand, unless `pos` is taken or out of bounds.
    pub(crate) fn place_cue_ball(&mut self, pos: Vec2) -> bool {
        let allowed = self.phase == Phase::BallInHand
            && self.nearest_allowed(pos) == pos
            && self.balls.has_room(CUE, pos);
        if allowed {
            self.balls.place(CUE, pos);
            self.phase = Phase::Aiming;
        }
        allowed
    }

    /// Strikes the cue ball toward `angle`, with `power` from 0 to 1.
    pub(crate) fn shoot(&mut self, angle: f32, power: f32) {
        if self.phase == Phase::Aiming {
            // Soft shots need the finer control, so they get more of the range.
            let speed = FULL_SPEED * (0.04 + 0.96 * power * power);
            self.balls.0[CUE].vel = Vec2::from_angle(angle) * speed;
            self.notes = Notes::default();
            self.phase = Phase::Rolling;
        }
    }

    /// Rolls the balls for one tick, and judges the shot when they stop.
    pub(crate) fn step(&mut self, mut report: impl FnMut(Impact)) {
        if self.phase != Phase::Rolling {
            return;
        }
        let notes = &mut self.notes;
        self.balls.step(|impact| {
            match impact.with {
                Obstacle::Ball(other) => notes.first_hit = notes.first_hit.or(Some(other)),
                Obstacle::Cushion => notes.cushion_after_hit |= notes.first_hit.is_some(),
                Obstacle::Pocket(_) => {
                    notes.first_group_potted = notes.first_group_potted.or(Group::of(impact.ball));
                }
            }
            report(impact);
        });
        if self.balls.are_still() {
            self.judge();
            self.before = self.balls;
            self.shots += 1;
        }
    }

    fn was_potted(&self, number: usize) -> bool {
        self.before.0[number].on_table && !self.balls.0[number].on_table
    }

    fn find_foul(&self) -> Option<Foul> {
        let potted_any = (1..16).any(|number| self.was_potted(number));
        match self.notes.first_hit {
            _ if !self.balls.0[CUE].on_table => Some(Foul::Scratch),
            None => Some(Foul::NoBallHit),
            Some(first) if !self.is_target(first) => Some(Foul::WrongBallFirst),
            Some(_) if !potted_any && !self.notes.cushion_after_hit => Some(Foul::NoCushion),
            Some(_) => None,
        }
    }

    fn judge(&mut self) {
        self.foul = self.find_foul();
        let opponent = 1 - self.player;
        if self.was_potted(EIGHT) && !self.is_break() {
            self.phase = match (self.is_target(EIGHT), self.foul) {
                (true, None) => Phase::Over { winner: self.player, ending: Ending::Cleared },
                (true, Some(_)) => Phase::Over { winner: opponent, ending: Ending::FoulOnEight },
                (false, _) => Phase::Over { winner: opponent, ending: Ending::EightTooEarly },
            };
            return;
        }

        let scored = (1..16).any(|number| self.was_potted(number) && self.is_target(number));
        if self.first_group.is_none() && self.foul.is_none() && !self.is_break() {
            let potted = self.notes.first_group_potted;
            self.first_group = if self.player == 0 { potted } else { potted.map(Group::other) };
        }
        if self.foul.is_some() || !scored {
            self.player = opponent;
        }
        self.phase = if self.foul.is_some() { Phase::BallInHand } else { Phase::Aiming };
        self.bring_back(EIGHT, FOOT_SPOT);
        self.bring_back(CUE, Vec2::new(HEAD_STRING, 0.0));
    }

    /// Returns a potted ball to `spot`, or to the first free place from there toward the far end.
    fn bring_back(&mut self, number: usize, spot: Vec2) {
        let mut places = (0..146).map(|step| spot - spot.normalized() * step as f32);
        if !self.balls.0[number].on_table
            && let Some(place) = places.find(|&place| self.balls.has_room(number, place))
        {
            self.balls.place(number, place);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::f32::consts::{FRAC_PI_2, PI};

    use super::*;

    /// The cue ball is in the middle, and `ball` lies between it and a side pocket. `others` are
    /// out of the way.
    fn lined_up(group: Option<Group>, ball: usize, others: &[usize]) -> Match {
        let mut balls = Balls::default();
        balls.place(CUE, Vec2::ZERO);
        balls.place(ball, Vec2::new(0.0, 30.0));
        for (index, &other) in others.iter().enumerate() {
            balls.place(other, Vec2::new(60.0 + 10.0 * index as f32, -30.0));
        }
        let fresh = Match::new(&mut Rng::new(0));
        Match { balls, before: balls, phase: Phase::Aiming, shots: 5, first_group: group, ..fresh }
    }

    fn played(mut game: Match, angle: f32, power: f32) -> Match {
        game.shoot(angle, power);
        while game.phase == Phase::Rolling {
            game.step(|_| ());
        }
        game
    }

    fn potted(game: Match) -> Match {
        played(game, FRAC_PI_2, 0.5)
    }

    /// Sends the cue ball to the other side pocket as soon as it has hit.
    fn potted_with_a_scratch(mut game: Match) -> Match {
        game.shoot(FRAC_PI_2, 0.5);
        while game.notes.first_hit.is_none() {
            game.step(|_| ());
        }
        game.balls.0[CUE].vel = Vec2::new(0.0, -3.0);
        played(game, 0.0, 0.0)
    }

    #[test]
    fn a_rack_has_the_eight_in_the_middle_and_no_balls_touching() {
        for seed in 0..50 {
            let balls = Balls::rack(&mut Rng::new(seed));
            assert!((balls.0[EIGHT].pos - Vec2::new(62.3, 0.0)).length() < 0.4);
            assert!((0..16).all(|number| balls.has_room(number, balls.0[number].pos)));
        }
    }

    #[test]
    fn the_first_pot_after_the_break_chooses_the_groups_and_keeps_the_turn() {
        let game = potted(Match { player: 1, ..lined_up(None, 11, &[EIGHT, 2]) });
        assert_eq!((game.player, game.phase, game.foul), (1, Phase::Aiming, None));
        assert_eq!((game.group(0), game.group(1)), (Some(Group::Solids), Some(Group::Stripes)));
    }

    #[test]
    fn a_pot_on_the_break_keeps_the_turn_and_leaves_the_table_open() {
        let game = potted(Match { shots: 0, ..lined_up(None, 3, &[EIGHT]) });
        assert_eq!((game.player, game.group(0)), (0, None));
    }

    #[test]
    fn the_eight_comes_back_if_it_drops_on_the_break() {
        let game = potted(Match { shots: 0, ..lined_up(None, EIGHT, &[1]) });
        assert_eq!((game.phase, game.balls.0[EIGHT].pos), (Phase::Aiming, FOOT_SPOT));
        assert!(game.balls.0[EIGHT].on_table);
    }

    #[test]
    fn a_fair_miss_passes_the_turn() {
        let game = played(lined_up(Some(Group::Solids), 1, &[EIGHT]), FRAC_PI_2 + 0.12, 0.4);
        assert_eq!((game.player, game.phase, game.foul), (1, Phase::Aiming, None));
    }

    #[test]
    fn every_foul_gives_the_opponent_ball_in_hand() {
        let own = lined_up(Some(Group::Solids), 1, &[EIGHT]);
        for (game, foul) in [
            (potted_with_a_scratch(own), Foul::Scratch),
            (played(own, PI, 0.2), Foul::NoBallHit),
            (played(own, FRAC_PI_2, 0.12), Foul::NoCushion),
            (potted(lined_up(Some(Group::Solids), 9, &[EIGHT, 1])), Foul::WrongBallFirst),
        ] {
            assert_eq!((game.foul, game.player, game.phase), (Some(foul), 1, Phase::BallInHand));
            assert!(game.balls.0[CUE].on_table);
        }
    }

    #[test]
    fn the_eight_wins_only_when_it_is_last_and_clean() {
        let last = lined_up(Some(Group::Solids), EIGHT, &[9]);
        for (game, winner, ending) in [
            (potted(last), 0, Ending::Cleared),
            (potted_with_a_scratch(last), 1, Ending::FoulOnEight),
            (potted(lined_up(Some(Group::Solids), EIGHT, &[1])), 1, Ending::EightTooEarly),
        ] {
            assert_eq!(game.phase, Phase::Over { winner, ending });
        }
    }

    #[test]
    fn ball_in_hand_needs_a_free_place_and_for_the_break_one_behind_the_line() {
        let mut game = Match::new(&mut Rng::new(1));
        assert!(!game.place_cue_ball(Vec2::ZERO));
        game.shots = 3;
        assert!(!game.place_cue_ball(FOOT_SPOT) && !game.place_cue_ball(HALF));
        assert!(game.place_cue_ball(Vec2::ZERO));
        assert!(!game.place_cue_ball(Vec2::new(9.0, 9.0)));
    }
}
