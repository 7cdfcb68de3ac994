//! A computer player. It sees the game and answers with mouse and key events, as a person would.

use glam::Vec3;
use t3d_core::input::{Event, MouseButton};
use t3d_core::{Point, Vec2};

use crate::cursor::NOTCH;
use crate::round::Round;
use crate::rules::{Hint, Piece};

/// The most pixels that its hand moves in a tick.
const HAND_SPEED: f32 = 14.0;
/// Where it carries a piece's center: clear of the box, even while turning.
const CARRY_HEIGHT: f32 = 1.55;
/// How long it keeps at one stage before it goes on regardless.
const PATIENCE: u32 = 90;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Stage {
    #[default]
    Reach,
    Lift,
    Turn,
    Cross,
    Lower,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Script {
    stage: Stage,
    ticks_in_stage: u32,
    /// The piece in hand, and the way from the hotspot to its center.
    piece: usize,
    grip: Vec3,
}

impl Script {
    /// The events for the next tick. It starts from scattered pieces, and so never has to unpack.
    pub(crate) fn events(&mut self, round: &Round) -> Vec<Event> {
        self.ticks_in_stage += 1;
        let piece = &round.puzzle.pieces()[self.piece];
        let (center, seat) = (piece.solid.center(), piece.seat.center());
        match self.stage {
            Stage::Reach => self.reach(round),
            Stage::Lift => self.carry(round, center.with_y(CARRY_HEIGHT), Stage::Turn),
            Stage::Turn => self.turn(round, piece),
            Stage::Cross => self.carry(round, seat.with_y(CARRY_HEIGHT), Stage::Lower),
            // Its aim is only as fine as a pixel and a notch, so the piece scrapes its way down.
            Stage::Lower if self.ticks_in_stage < 20 => steer(round, seat - self.grip),
            Stage::Lower => {
                self.begin(Stage::Reach);
                vec![Event::MouseUp(MouseButton::Left)]
            }
        }
    }

    fn begin(&mut self, stage: Stage) {
        (self.stage, self.ticks_in_stage) = (stage, 0);
    }

    fn reach(&mut self, round: &Round) -> Vec<Event> {
        let pieces = round.puzzle.pieces();
        let Some(Hint::Pack(index)) =
            round.puzzle.hint().filter(|_| pieces.iter().all(Piece::is_resting))
        else {
            return Vec::new();
        };
        let center = pieces[index].solid.center();
        let (pixel, notches) = aim(round, center);
        if pixel != round.cursor.pixel {
            vec![Event::MouseAt(pixel.into())]
        } else if round.chosen() != Some(index) {
            vec![Event::Wheel([0.0, notches.signum()])]
        } else {
            (self.piece, self.grip) = (index, center - round.hotspot());
            self.begin(Stage::Lift);
            vec![Event::MouseDown(MouseButton::Left)]
        }
    }

    fn carry(&mut self, round: &Round, goal: Vec3, next: Stage) -> Vec<Event> {
        if round.puzzle.pieces()[self.piece].solid.center().distance(goal) < NOTCH
            || self.ticks_in_stage > PATIENCE
        {
            self.begin(next);
        }
        steer(round, goal - self.grip)
    }

    fn turn(&mut self, round: &Round, piece: &Piece) -> Vec<Event> {
        match round.turn_keys().into_iter().find(|&(_, axis)| Some(axis) == piece.turn.way_back()) {
            Some((key, _)) if round.swing.is_none() => {
                return vec![Event::KeyDown(key), Event::KeyUp(key)];
            }
            Some(_) => {}
            None => self.begin(Stage::Cross),
        }
        Vec::new()
    }
}

/// The next pixel on the hotspot's way to `goal`, and how many notches deeper `goal` is.
fn aim(round: &Round, goal: Vec3) -> (Point, f32) {
    let (camera, here) = (round.camera(), round.cursor.pixel);
    let way = Vec2::from(camera.project(goal).map_or(here, Point::from) - here);
    let stride = way * (HAND_SPEED / way.length()).min(1.0);
    (here + stride.round(), (camera.depth(goal) - camera.depth(round.hotspot())) / NOTCH)
}

fn steer(round: &Round, goal: Vec3) -> Vec<Event> {
    let (pixel, notches) = aim(round, goal);
    vec![Event::MouseAt(pixel.into()), Event::Wheel([0.0, notches.round().clamp(-1.0, 1.0)])]
}
