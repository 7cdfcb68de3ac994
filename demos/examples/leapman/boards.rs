//! The boards, and the generator that always leaves a way down.

use t3d_core::sweep::Aabb;
use t3d_core::{Rng, Vec2, math};

pub(crate) const SHAFT_WIDTH: f32 = 208.0;
pub(crate) const BOARD_SIZE: Vec2 = Vec2::new(48.0, 8.0);
/// How long a crumbling board bears weight.
pub(crate) const CRUMBLE_TICKS: u32 = 36;

/// How far a moving board swings to each side.
const SWING: f32 = 22.0;
/// The least room between a board's exit and the wall. The player is 10 wide.
const EXIT_ROOM: f32 = 20.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Plain,
    Spring,
    Crumbling,
    Moving,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Board {
    pub kind: Kind,
    /// Counts down the shaft from 0.
    pub number: u32,
    /// The middle of its top side.
    pub pos: Vec2,
    /// -1 for the left end or 1 for the right. The next board can always be reached from that end.
    pub exit: f32,
    /// Ticks since a spring was last pressed, or since anything else was first stepped on.
    pub touched: Option<u32>,
    /// The middle of a moving board's swing.
    home: f32,
    phase: f32,
}

impl Board {
    pub(crate) fn first(rng: &mut Rng) -> Self {
        Self::new(Kind::Plain, 0, Vec2::new(SHAFT_WIDTH / 2.0, 150.0), rng)
    }

    fn new(kind: Kind, number: u32, wanted: Vec2, rng: &mut Rng) -> Self {
        let reach = BOARD_SIZE.x / 2.0 + swing(kind);
        let home = wanted.x.clamp(reach, SHAFT_WIDTH - reach).round();
        let exit = match (home - reach >= EXIT_ROOM, home + reach <= SHAFT_WIDTH - EXIT_ROOM) {
            (true, true) if rng.chance(0.5) => -1.0,
            (_, true) => 1.0,
            (_, false) => -1.0,
        };
        let (pos, phase) = (Vec2::new(home, wanted.y), rng.range(-3.0..3.0));
        let mut board = Self { kind, number, pos, exit, touched: None, home, phase };
        board.step();
        board
    }

    /// The board below this one. A player who falls from the exit can steer onto it, wherever
    /// either board has swung to.
    pub(crate) fn next(&self, rng: &mut Rng) -> Self {
        let trouble = (0.45 + self.number as f32 * 0.01).min(0.75);
        let special = [Kind::Spring, Kind::Crumbling, Kind::Moving][rng.range(0..3usize)];
        // A falling player cannot steer far enough to make up for two swinging boards. After a
        // spring, the fall is too fast to make up for even one.
        let is_fair = special != self.kind && (self.kind, special) != (Kind::Spring, Kind::Moving);
        let is_special = self.number > 0 && is_fair && rng.chance(trouble);
        let kind = if is_special { special } else { Kind::Plain };
        let sideways = self.exit * (BOARD_SIZE.x / 2.0 + rng.range(8f32..38.0));
        let down = rng.range(40..=50) as f32;
        Self::new(kind, self.number + 1, Vec2::new(self.home + sideways, self.pos.y + down), rng)
    }

    /// Moves on by a tick, and returns how far the board went sideways.
    pub(crate) fn step(&mut self) -> f32 {
        self.touched = self.touched.map(|ticks| ticks + 1);
        self.phase = math::wrap_angle(self.phase + 0.03);
        let before = self.pos.x;
        self.pos.x = (self.home + swing(self.kind) * math::sin(self.phase)).round();
        self.pos.x - before
    }

    pub(crate) fn touch(&mut self) {
        if self.kind == Kind::Spring || self.touched.is_none() {
            self.touched = Some(0);
        }
    }

    pub(crate) fn is_solid(&self) -> bool {
        self.kind != Kind::Crumbling || self.touched.is_none_or(|ticks| ticks < CRUMBLE_TICKS)
    }

    pub(crate) fn bounds(&self) -> Aabb {
        Aabb::new((self.pos.x - BOARD_SIZE.x / 2.0, self.pos.y), BOARD_SIZE)
    }
}

fn swing(kind: Kind) -> f32 {
    if kind == Kind::Moving { SWING } else { 0.0 }
}
