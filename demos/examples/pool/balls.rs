//! Rolling and colliding. Every contact is found by a sweep before it happens, so no ball sinks in.

use t3d_core::sweep::{self, Hit};
use t3d_core::{Circle, Rng, Vec2};

use crate::table::{self, BALL_RADIUS, CUSHIONS, FOOT_SPOT, HEAD_STRING, POCKETS};

/// Balls are indexed by their number.
pub(crate) const CUE: usize = 0;
pub(crate) const EIGHT: usize = 8;
/// The speed of a full-power shot, in centimeters a tick.
pub(crate) const FULL_SPEED: f32 = 15.0;

/// Balls collide a hair early, which leaves room for rounding.
const CONTACT_RADIUS: f32 = BALL_RADIUS + 0.005;
/// A slower approach is not a collision. It is rounding error from the last bounce.
const LEAST_APPROACH: f32 = 1e-5;
/// A break has a few dozen contacts in its busiest tick. Past this many, the tick is cut short.
const MOST_CONTACTS: usize = 500;
const ROLLING_FRICTION: f32 = 0.0045;
const DRAG: f32 = 0.008;
const SPEED_KEPT_AT_CUSHION: f32 = 0.9;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Ball {
    pub pos: Vec2,
    pub vel: Vec2,
    pub on_table: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Obstacle {
    Ball(usize),
    Cushion,
    Pocket(usize),
}

/// A ball has run into something.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Impact {
    pub ball: usize,
    pub with: Obstacle,
    pub pos: Vec2,
    /// How fast they were closing, in centimeters a tick.
    pub speed: f32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Balls(pub [Ball; 16]);

impl Balls {
    /// The eight in the middle, a solid and a stripe in the back corners, and the rest at random.
    pub(crate) fn rack(rng: &mut Rng) -> Self {
        let mut order = [1, 2, 3, 4, EIGHT, 5, 6, 7, 9, 10, 11, 12, 13, 14, 15];
        let eight_in_place = |order: &[usize; 15]| order[4] == EIGHT;
        let corners_differ = |order: &[usize; 15]| (order[10] < EIGHT) != (order[14] < EIGHT);
        rng.shuffle(&mut order);
        while !(eight_in_place(&order) && corners_differ(&order)) {
            rng.shuffle(&mut order);
        }

        let mut balls = Self::default();
        balls.place(CUE, Vec2::new(HEAD_STRING - 5.0, 0.0));
        let spacing = 2.0 * BALL_RADIUS + 0.7;
        let places = (0..5).flat_map(|row| (0..=row).map(move |seat| (row as f32, seat as f32)));
        for (number, (row, seat)) in order.into_iter().zip(places) {
            let place = Vec2::new(row * 0.75f32.sqrt(), seat - row / 2.0) * spacing;
            // In a perfect rack the blow would run down the two sides and leave the middle still.
            let slack = Vec2::new(rng.range(-0.24..0.24), rng.range(-0.24..0.24));
            balls.place(number, FOOT_SPOT + place + slack);
        }
        balls
    }

    pub(crate) fn place(&mut self, number: usize, pos: Vec2) {
        self.0[number] = Ball { pos, vel: Vec2::ZERO, on_table: true };
    }

    /// Whether ball `number` could be put at `pos` without touching anything.
    pub(crate) fn has_room(&self, number: usize, pos: Vec2) -> bool {
        let is_clear = |ball: &Ball| (ball.pos - pos).length() > 2.0 * CONTACT_RADIUS;
        table::is_in_the_open(pos)
            && self.on_table().all(|(other, ball)| other == number || is_clear(ball))
    }

    pub(crate) fn on_table(&self) -> impl Iterator<Item = (usize, &Ball)> {
        self.0.iter().enumerate().filter(|(_, ball)| ball.on_table)
    }

    pub(crate) fn are_still(&self) -> bool {
        self.0.iter().all(|ball| ball.vel == Vec2::ZERO)
    }

    /// What the cue ball would meet first if it were sent along `direction`.
    pub(crate) fn line_of_aim(&self, direction: Vec2) -> Option<(Obstacle, Hit)> {
        let mut trial = *self;
        trial.0[CUE].vel = direction * 3.0 * table::HALF.x;
        trial.first_contact(1.0).map(|(_, with, hit)| (with, hit))
    }

    /// Moves on by one tick, from each contact to the next.
    pub(crate) fn step(&mut self, mut report: impl FnMut(Impact)) {
        let mut time_left = 1.0;
        for _ in 0..MOST_CONTACTS {
            let Some((ball, with, hit)) = self.first_contact(time_left) else {
                self.roll(time_left);
                break;
            };
            self.roll(time_left * hit.time);
            time_left *= 1.0 - hit.time;
            let speed = self.approach(ball, with, hit);
            report(Impact { ball, with, pos: self.0[ball].pos, speed });
            self.bounce(ball, with, hit.normal);
        }
        for ball in &mut self.0 {
            let speed = ball.vel.length();
            let slower = speed * (1.0 - DRAG) - ROLLING_FRICTION;
            ball.vel = if slower > 0.0 { ball.vel * (slower / speed) } else { Vec2::ZERO };
        }
    }

    fn roll(&mut self, time: f32) {
        for ball in &mut self.0 {
            ball.pos += ball.vel * time;
        }
    }

    fn first_contact(&self, time: f32) -> Option<(usize, Obstacle, Hit)> {
        let mut first: Option<(usize, Obstacle, Hit)> = None;
        for (number, ball) in self.on_table().filter(|(_, ball)| ball.vel != Vec2::ZERO) {
            let mut offer = |with, hit: Option<Hit>| {
                if let Some(hit) = hit
                    && first.is_none_or(|(.., first)| hit.time < first.time)
                    && self.approach(number, with, hit) > LEAST_APPROACH
                {
                    first = Some((number, with, hit));
                }
            };
            let circle = Circle::new(ball.pos, CONTACT_RADIUS);
            for (other_number, other) in self.on_table() {
                // A pair of moving balls is swept once, by the lower number.
                if other_number > number || other.vel == Vec2::ZERO {
                    let target = Circle::new(other.pos, CONTACT_RADIUS);
                    let hit = circle.sweep_circle((ball.vel - other.vel) * time, target);
                    offer(Obstacle::Ball(other_number), hit);
                }
            }
            let motion = ball.vel * time;
            if table::is_in_the_open(ball.pos) && table::is_in_the_open(ball.pos + motion) {
                continue;
            }
            for edge in CUSHIONS.iter().flat_map(|corners| corners.windows(2)) {
                offer(Obstacle::Cushion, circle.sweep_segment(motion, edge[0], edge[1]));
            }
            for (index, pocket) in POCKETS.iter().enumerate() {
                let center = Circle::new(ball.pos, 0.0);
                offer(Obstacle::Pocket(index), center.sweep_circle(motion, pocket.hole));
            }
        }
        first
    }

    fn approach(&self, ball: usize, with: Obstacle, hit: Hit) -> f32 {
        let other = if let Obstacle::Ball(other) = with { self.0[other].vel } else { Vec2::ZERO };
        (other - self.0[ball].vel).dot(hit.normal)
    }

    fn bounce(&mut self, ball: usize, with: Obstacle, normal: Vec2) {
        let Ball { pos, vel, .. } = self.0[ball];
        match with {
            Obstacle::Ball(other) => {
                (self.0[ball].vel, self.0[other].vel) =
                    sweep::exchange(vel, self.0[other].vel, normal);
            }
            Obstacle::Cushion => {
                self.0[ball].vel = sweep::reflect(vel, normal) * SPEED_KEPT_AT_CUSHION;
            }
            Obstacle::Pocket(_) => self.0[ball] = Ball { pos, vel: Vec2::ZERO, on_table: false },
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::table::{CUSHION_DEPTH, HALF};

    fn energy(balls: &Balls) -> f32 {
        balls.0.iter().map(|ball| ball.vel.dot(ball.vel)).sum()
    }

    fn distance_to_edge(point: Vec2, edge: &[Vec2]) -> f32 {
        let along = edge[1] - edge[0];
        let share = ((point - edge[0]).dot(along) / along.dot(along)).clamp(0.0, 1.0);
        (edge[0] + along * share - point).length()
    }

    /// Rolls the balls to rest, checking every law on every tick, and returns the impacts.
    fn settle(balls: &mut Balls, case: &str) -> Vec<Impact> {
        let mut impacts = Vec::new();
        for _ in 0..600 {
            let (before, count) = (energy(balls), impacts.len());
            balls.step(|impact| impacts.push(impact));
            assert!(impacts.len() - count < MOST_CONTACTS, "{case}: a tick was cut short");
            assert!(energy(balls) < before, "{case}: gained energy");
            for (number, &Ball { pos, on_table, .. }) in balls.0.iter().enumerate() {
                if !on_table {
                    continue;
                }
                for (_, other) in balls.on_table().filter(|&(other, _)| other > number) {
                    assert!((other.pos - pos).length() >= 2.0 * BALL_RADIUS, "{case}: overlap");
                }
                if pos.x.abs() > HALF.x - BALL_RADIUS || pos.y.abs() > HALF.y - BALL_RADIUS {
                    assert!(pos.x.abs() < HALF.x + CUSHION_DEPTH, "{case}: left at {pos:?}");
                    assert!(pos.y.abs() < HALF.y + CUSHION_DEPTH, "{case}: left at {pos:?}");
                    for edge in CUSHIONS.iter().flat_map(|corners| corners.windows(2)) {
                        assert!(distance_to_edge(pos, edge) >= BALL_RADIUS, "{case}: sank in");
                    }
                }
            }
            if balls.are_still() {
                for impact in &impacts {
                    if let Obstacle::Pocket(index) = impact.with {
                        let hole = POCKETS[index].hole;
                        assert!((impact.pos - hole.center).length() < hole.radius + 0.01, "{case}");
                    }
                }
                return impacts;
            }
        }
        panic!("{case}: still rolling after ten seconds");
    }

    fn pots(impacts: &[Impact]) -> usize {
        impacts.iter().filter(|impact| matches!(impact.with, Obstacle::Pocket(_))).count()
    }

    #[test]
    fn a_thousand_full_power_breaks_obey_the_laws() {
        let mut potted = 0;
        for seed in 0..1000 {
            let mut rng = Rng::new(seed);
            let mut balls = Balls::rack(&mut rng);
            let from = Vec2::new(rng.range(-90.0..HEAD_STRING), rng.range(-45.0..45.0));
            let toward = FOOT_SPOT + Vec2::new(0.0, rng.range(-4.0..4.0));
            balls.place(CUE, from);
            balls.0[CUE].vel = (toward - from).normalized() * FULL_SPEED;
            let impacts = settle(&mut balls, &format!("seed {seed}"));
            assert!(matches!(impacts[0].with, Obstacle::Ball(_)), "seed {seed} missed the rack");
            assert_eq!(balls.on_table().count() + pots(&impacts), 16, "seed {seed}");
            potted += pots(&impacts);
        }
        assert!(potted > 300, "{potted} balls dropped");
    }

    #[test]
    fn shots_at_the_jaws_rattle_in_or_out_but_never_sink_in() {
        let mut rng = Rng::new(1);
        let (mut rattled_in, mut rattled_out) = (0, 0);
        for &corner in CUSHIONS.as_flattened() {
            for shot in 0..100 {
                let from = Vec2::new(rng.range(-95.0..95.0), rng.range(-46.0..46.0));
                let error = Vec2::new(rng.range(-4.0..4.0), rng.range(-4.0..4.0));
                let toward = if shot % 4 == 0 { corner } else { corner + error };
                let speed = if shot % 2 == 0 { FULL_SPEED } else { rng.range(2.0..FULL_SPEED) };
                let mut balls = Balls::default();
                balls.place(CUE, from);
                balls.0[CUE].vel = (toward - from).normalized() * speed;
                let impacts = settle(&mut balls, &format!("{from:?} to {toward:?} at {speed}"));
                if impacts.first().is_some_and(|first| first.with == Obstacle::Cushion) {
                    rattled_in += pots(&impacts);
                    rattled_out += 1 - pots(&impacts);
                }
            }
        }
        assert!(rattled_in > 100 && rattled_out > 100, "{rattled_in} in, {rattled_out} out");
    }

    #[test]
    fn a_ball_sent_at_the_mouth_of_any_pocket_drops_cleanly() {
        for (index, pocket) in POCKETS.iter().enumerate() {
            let mut balls = Balls::default();
            balls.place(CUE, Vec2::ZERO);
            balls.0[CUE].vel = pocket.mouth.normalized() * 3.0;
            let impacts = settle(&mut balls, "pot");
            assert_eq!(impacts.last().map(|last| last.with), Some(Obstacle::Pocket(index)));
        }
    }

    #[test]
    fn a_contact_conserves_momentum_and_energy() {
        let mut balls = Balls::default();
        balls.0[CUE] = Ball { pos: Vec2::ZERO, vel: Vec2::new(9.0, 1.0), on_table: true };
        balls.0[1] = Ball { pos: Vec2::new(12.0, 4.0), vel: Vec2::new(-2.0, 0.5), on_table: true };
        let before = balls;
        let (ball, with, hit) = balls.first_contact(1.0).unwrap();
        balls.bounce(ball, with, hit.normal);

        assert!(balls.0[1].vel.x > 3.0);
        assert!((balls.0[CUE].vel + balls.0[1].vel - Vec2::new(7.0, 1.5)).length() < 1e-5);
        assert!((energy(&balls) - energy(&before)).abs() < 1e-4);
    }
}
