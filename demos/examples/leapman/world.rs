//! The rules. Boards stay put in the world while the view sinks past them, so on screen they rise.

use std::collections::VecDeque;

use t3d_core::sweep::Aabb;
use t3d_core::{Checksum, Rng, Vec2};

use crate::boards::{Board, CRUMBLE_TICKS, Kind, SHAFT_WIDTH};

pub(crate) const VIEW_HEIGHT: f32 = 240.0;
pub(crate) const PLAYER_SIZE: Vec2 = Vec2::new(10.0, 20.0);
/// Pixels a tick.
pub(crate) const RUN_SPEED: f32 = 2.0;

/// How far the spikes hang into the view.
const SPIKES: f32 = 12.0;
const GRAVITY: f32 = 0.25;
const SPRING_SPEED: f32 = 4.0;
pub(crate) const PIXELS_A_METER: f32 = 16.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    Spiked,
    Fell,
}

/// Something that happened in a tick, and has a sound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Event {
    Landed(Kind),
    Crumbled,
    Ended(Ending),
}

#[derive(Clone, Debug)]
pub(crate) struct World {
    /// From the top down.
    pub boards: VecDeque<Board>,
    /// The point between the player's feet.
    pub feet: Vec2,
    /// The player's own speed, without that of the board underfoot.
    pub vel: Vec2,
    pub is_standing: bool,
    /// The number of the board last landed on.
    pub last_board: u32,
    /// The y of the top of the view.
    pub top: f32,
    pub ticks: u32,
    pub ending: Option<Ending>,
    /// The y of the deepest board landed on, less that of the first.
    descent: f32,
    start: f32,
}

impl World {
    pub(crate) fn new(rng: &mut Rng) -> Self {
        let first = Board::first(rng);
        let mut world = Self {
            boards: VecDeque::from([first]),
            feet: first.pos,
            vel: Vec2::ZERO,
            is_standing: true,
            last_board: 0,
            top: 0.0,
            ticks: 0,
            ending: None,
            descent: 0.0,
            start: first.pos.y,
        };
        world.renew_boards(rng);
        world
    }

    /// The score: how far down the player has landed, in meters.
    pub(crate) fn depth(&self) -> u32 {
        (self.descent / PIXELS_A_METER) as u32
    }

    /// How fast the boards rise, in pixels a tick. It grows without end, so every run ends.
    pub(crate) fn speed(&self) -> f32 {
        0.5 + self.ticks as f32 * 0.000_12
    }

    /// Plays one tick, with `steer` from -1 (left) to 1 (right).
    pub(crate) fn step(&mut self, steer: f32, rng: &mut Rng, mut report: impl FnMut(Event)) {
        if self.ending.is_some() {
            return;
        }
        self.ticks += 1;
        self.top += self.speed();
        self.renew_boards(rng);

        let mut carried = 0.0;
        for board in &mut self.boards {
            let shift = board.step();
            if self.is_standing && board.number == self.last_board {
                carried = shift;
            }
            if board.kind == Kind::Crumbling && board.touched == Some(CRUMBLE_TICKS) {
                report(Event::Crumbled);
            }
        }
        self.vel.x = steer.clamp(-1.0, 1.0) * RUN_SPEED;
        let margin = PLAYER_SIZE.x / 2.0;
        self.feet.x = (self.feet.x + self.vel.x + carried).clamp(margin, SHAFT_WIDTH - margin);
        self.fall(&mut report);

        let head = self.feet.y - PLAYER_SIZE.y - self.top;
        if !(SPIKES..VIEW_HEIGHT).contains(&head) {
            let ending = if head < SPIKES { Ending::Spiked } else { Ending::Fell };
            self.ending = Some(ending);
            report(Event::Ended(ending));
        }
    }

    /// Sweeps the soles of the player's boots, so that no speed can take them through a board.
    fn fall(&mut self, report: &mut impl FnMut(Event)) {
        self.vel.y += GRAVITY;
        let soles =
            Aabb::new(self.feet - Vec2::new(PLAYER_SIZE.x / 2.0, 0.0), (PLAYER_SIZE.x, 0.0));
        // Only boards below the feet count, so a spring can throw the player up through one.
        let mut below =
            self.boards.iter_mut().filter(|board| board.is_solid() && board.pos.y >= soles.pos.y);
        let landing =
            below.find(|board| soles.sweep_box((0.0, self.vel.y), board.bounds()).is_some());

        let Some(board) = landing else {
            self.feet.y += self.vel.y;
            self.is_standing = false;
            return;
        };
        if !self.is_standing {
            board.touch();
            report(Event::Landed(board.kind));
        }
        self.is_standing = board.kind != Kind::Spring;
        self.vel.y = if self.is_standing { 0.0 } else { -SPRING_SPEED };
        self.feet.y = board.pos.y;
        self.last_board = board.number;
        self.descent = self.descent.max(board.pos.y - self.start);
    }

    fn renew_boards(&mut self, rng: &mut Rng) {
        while let Some(last) = self.boards.back()
            && last.pos.y < self.top + VIEW_HEIGHT + 50.0
        {
            self.boards.push_back(last.next(rng));
        }
        self.boards.retain(|board| board.pos.y > self.top - 50.0);
    }

    pub(crate) fn checksum(&self, sum: &mut Checksum) {
        sum.write_vec2(self.feet).write_vec2(self.vel).write_f32(self.top);
        for board in &self.boards {
            sum.write_vec2(board.pos).write_u32(board.kind as u32).write_bool(board.is_solid());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::boards::BOARD_SIZE;
    use crate::computer;

    /// The player is just above `board`, which is high in the view.
    fn above(board: Board, rng: &mut Rng) -> World {
        let mut world = World {
            boards: VecDeque::from([board]),
            feet: board.pos - Vec2::new(0.0, 1.0),
            is_standing: false,
            last_board: board.number,
            top: board.pos.y - 140.0,
            ..World::new(rng)
        };
        world.renew_boards(rng);
        world
    }

    fn above_a(kind: Kind) -> World {
        let mut rng = Rng::new(1);
        let mut board = Board::first(&mut rng);
        while board.kind != kind {
            board = board.next(&mut rng);
        }
        above(board, &mut rng)
    }

    fn wait(world: &mut World, ticks: u32) -> Vec<Event> {
        let (mut events, mut rng) = (Vec::new(), Rng::new(2));
        for _ in 0..ticks {
            world.step(0.0, &mut rng, |event| events.push(event));
        }
        events
    }

    #[test]
    fn the_player_never_falls_through_a_board_at_any_speed() {
        for kind in [Kind::Plain, Kind::Spring, Kind::Crumbling, Kind::Moving] {
            for speed in [1.0, 7.9, 8.1, 33.3, 250.0, 1e4, 1e9] {
                let mut world = above_a(kind);
                world.vel.y = speed;
                assert_eq!(wait(&mut world, 1), [Event::Landed(kind)], "at {speed}");
                assert_eq!(world.feet.y, world.boards[0].pos.y, "at {speed}");
            }
        }
    }

    #[test]
    fn a_board_rising_at_any_speed_carries_the_player_to_the_spikes() {
        for ticks in [0, 10_000, 500_000] {
            let mut world = World { ticks, ..World::new(&mut Rng::new(1)) };
            assert_eq!(wait(&mut world, 300), [Event::Ended(Ending::Spiked)]);
            assert_eq!((world.feet.y, world.depth()), (world.start, 0));
        }
    }

    #[test]
    fn from_anywhere_on_any_board_the_next_can_be_reached() {
        for seed in 0..100 {
            let mut rng = Rng::new(seed);
            let mut board = Board::first(&mut rng);
            for _ in 0..100 {
                for place in [-0.5, 0.0, 0.5] {
                    let mut world = above(board, &mut rng);
                    world.feet.x += place * BOARD_SIZE.x;
                    while world.last_board == board.number && world.ending.is_none() {
                        world.step(computer::steer(&world), &mut rng, |_| ());
                    }
                    assert_eq!(world.last_board, board.number + 1, "seed {seed}: {board:?}");
                }
                board = board.next(&mut rng);
            }
        }
    }

    #[test]
    fn good_play_goes_deep_but_the_rising_speed_ends_every_run() {
        for seed in 0..50 {
            let mut rng = Rng::new(seed);
            let mut world = World::new(&mut rng);
            while world.ending.is_none() && world.ticks < 20_000 {
                world.step(computer::steer(&world), &mut rng, |_| ());
            }
            assert_eq!(world.ending, Some(Ending::Spiked), "seed {seed} at {}", world.depth());
            assert!(world.depth() > 200 && world.speed() > 1.0, "seed {seed}: {}", world.depth());
        }
    }

    #[test]
    fn a_spring_throws_the_player_up() {
        let mut world = above_a(Kind::Spring);
        wait(&mut world, 18);
        assert!(world.feet.y < world.boards[0].pos.y - 25.0);
    }

    #[test]
    fn a_crumbling_board_holds_for_a_moment_and_then_drops_the_player() {
        let mut world = above_a(Kind::Crumbling);
        wait(&mut world, CRUMBLE_TICKS);
        assert!(world.is_standing);
        assert_eq!(wait(&mut world, 6), [Event::Crumbled]);
        assert!(world.feet.y > world.boards[0].pos.y);
    }

    #[test]
    fn a_moving_board_carries_the_player() {
        let mut world = above_a(Kind::Moving);
        wait(&mut world, 5);
        let (start, offset) = (world.feet.x, world.feet.x - world.boards[0].pos.x);
        wait(&mut world, 40);
        assert_ne!(world.feet.x, start);
        assert_eq!(world.feet.x - world.boards[0].pos.x, offset);
    }

    #[test]
    fn falling_off_the_bottom_ends_the_run() {
        let mut world = above_a(Kind::Plain);
        world.boards.clear();
        assert_eq!(wait(&mut world, 60), [Event::Ended(Ending::Fell)]);
    }
}
