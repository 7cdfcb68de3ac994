//! The computer player. It lists likely shots, tries each on a copy of the match, and takes the best.

use std::f32::consts::TAU;

use t3d_core::{Rng, Vec2};

use crate::balls::Obstacle;
use crate::rules::{Match, Phase};
use crate::table::{BALL_RADIUS, FOOT_SPOT, HEAD_STRING, POCKETS};

/// The most that its hand shakes, in radians. It is what makes the computer beatable.
const TREMOR: f32 = 0.018;
const LIKELY_SHOTS: usize = 24;
const RANDOM_SHOTS: usize = 24;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Shot {
    /// Where to put the cue ball, if it is in hand.
    pub from: Vec2,
    pub angle: f32,
    pub power: f32,
}

/// The search for one shot. It tries one candidate a tick, so that no frame is late.
#[derive(Clone, Debug)]
pub(crate) struct Search {
    /// The shots to try, each with how easy it looks, from 0 to 1.
    untried: Vec<(Shot, f32)>,
    best: Option<(Shot, f32)>,
}

impl Search {
    pub(crate) fn new(game: &Match, rng: &mut Rng) -> Self {
        if game.is_break() && game.phase == Phase::BallInHand {
            let from = Vec2::new(HEAD_STRING - 2.0, rng.range(-25.0..25.0));
            let shot = Shot { from, angle: (FOOT_SPOT - from).angle(), power: 1.0 };
            return Self { untried: vec![(shot, 1.0)], best: None };
        }
        let mut untried = pots(game);
        untried.sort_by(|a, b| b.1.total_cmp(&a.1));
        untried.truncate(LIKELY_SHOTS);
        // When no ball can be potted, one of these usually avoids a foul.
        let from = game.cue_ball();
        let targets: Vec<_> = targets(game).map(|(_, pos)| (pos - from).angle()).collect();
        for index in 0..RANDOM_SHOTS {
            let angle = targets.get(index).copied().unwrap_or_else(|| rng.range(0.0..TAU));
            untried.push((Shot { from, angle, power: rng.range(0.3..0.6) }, 0.0));
        }
        Self { untried, best: None }
    }

    /// Thinks for a tick. Returns the shot once all are tried.
    pub(crate) fn step(&mut self, game: &Match, rng: &mut Rng) -> Option<Shot> {
        let Some((shot, ease)) = self.untried.pop() else {
            let (shot, _) = self.best?;
            return Some(Shot { angle: shot.angle + rng.range(-TREMOR..TREMOR), ..shot });
        };
        let score = outcome(*game, shot) + ease;
        if self.best.is_none_or(|(_, best)| score > best) {
            self.best = Some((shot, score));
        }
        None
    }
}

fn targets(game: &Match) -> impl Iterator<Item = (usize, Vec2)> {
    let balls = game.balls.on_table().map(|(number, ball)| (number, ball.pos));
    balls.filter(|&(number, _)| game.is_target(number))
}

/// Every direct shot at a pocket for which the cue ball has a clear run, soft and firm.
fn pots(game: &Match) -> Vec<(Shot, f32)> {
    let mut shots = Vec::new();
    for (number, ball) in targets(game) {
        for pocket in POCKETS {
            let line = (pocket.mouth - ball).normalized();
            let contact = ball - line * 2.0 * BALL_RADIUS;
            let mut trial = *game;
            trial.place_cue_ball(contact - line * 18.0);
            let from = trial.cue_ball();
            let direction = (contact - from).normalized();
            let fullness = direction.dot(line);
            let first = trial.balls.line_of_aim(direction).map(|(obstacle, _)| obstacle);
            if fullness > 0.25 && first == Some(Obstacle::Ball(number)) {
                let distance = (contact - from).length() + (pocket.mouth - ball).length();
                let ease = fullness * 60.0 / (60.0 + distance);
                let angle = direction.angle();
                // The softer shot is preferred: less can go wrong after it.
                shots.extend(
                    [0.34, 0.52].map(|power| (Shot { from, angle, power }, ease - power / 9.0)),
                );
            }
        }
    }
    shots
}

/// How well `shot` turns out for the player at the table.
fn outcome(mut game: Match, shot: Shot) -> f32 {
    let player = game.player;
    game.place_cue_ball(shot.from);
    game.shoot(shot.angle, shot.power);
    while game.phase == Phase::Rolling {
        game.step(|_| ());
    }
    match game.phase {
        Phase::Over { winner, .. } if winner == player => 10.0,
        Phase::Over { .. } => -10.0,
        _ if game.foul.is_some() => -5.0,
        _ if game.player == player => 5.0,
        _ => 0.0,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Ending;

    #[test]
    fn two_computers_finish_their_games_mostly_by_clearing_the_table() {
        let (mut wins, mut cleared) = ([0; 2], 0);
        for seed in 0..12 {
            let mut rng = Rng::new(seed);
            let mut game = Match::new(&mut rng);
            let (winner, ending) = loop {
                let mut search = Search::new(&game, &mut rng);
                let shot = (0..100).find_map(|_| search.step(&game, &mut rng)).unwrap();
                game.place_cue_ball(shot.from);
                game.shoot(shot.angle, shot.power);
                assert_eq!(game.phase, Phase::Rolling, "seed {seed}: {shot:?} was refused");
                while game.phase == Phase::Rolling {
                    game.step(|_| ());
                }
                assert!(game.shots < 80, "seed {seed} drags on");
                if let Phase::Over { winner, ending } = game.phase {
                    break (winner, ending);
                }
            };
            wins[winner] += 1;
            cleared += usize::from(ending == Ending::Cleared);
        }
        assert!(wins[0] > 0 && wins[1] > 0 && cleared >= 9, "{wins:?}, {cleared} cleared");
    }
}
