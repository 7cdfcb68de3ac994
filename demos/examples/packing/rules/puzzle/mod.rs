//! The pieces and the box: carrying, turning, dropping and snapping.

use glam::{Affine3A, Vec3, vec3};
use t3d_core::{Checksum, Rng};
use t3d_demos::solid::Convex;

use super::body::Body;
use super::cut::{Level, cut};
use super::turn::Turn;
use super::world::{Checks, Contact, World};

/// The directions that the box's four walls face.
pub(crate) const SIDES: [Vec3; 4] = [Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z];
pub(crate) const WALL_THICKNESS: f32 = 0.04;
/// From the middle of the table to its edges.
pub(crate) const TABLE_REACH: f32 = 2.25;
const CEILING: f32 = 2.6;

// Speeds are in box widths a tick.
const CARRY_SPEED: f32 = 0.2;
const SNAP_SPEED: f32 = 0.05;
const GRAVITY: f32 = 0.005;
/// A piece that cannot line up with its seat in this many ticks falls where it is.
const SNAP_TICKS: u32 = 30;
/// A piece that lands this near its seat clicks into it.
const SEAT_TOLERANCE: f32 = 0.01;

/// Something to make a sound for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PuzzleEvent {
    Picked,
    Turned,
    NoRoomToTurn,
    Bumped,
    Landed,
    Seated,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Motion {
    /// On the body with this index, or else on the table.
    Resting {
        on: Option<usize>,
    },
    Held {
        touching: bool,
    },
    /// Lining up above its seat.
    Snapping {
        ticks_left: u32,
    },
    Falling {
        speed: f32,
    },
}

#[derive(Clone, Debug)]
pub(crate) struct Piece {
    /// The piece as it was cut, which is also where it belongs.
    pub seat: Convex,
    /// The piece where it is now. Its faces are in the same order as the seat's.
    pub solid: Convex,
    pub turn: Turn,
    motion: Motion,
}

impl Piece {
    pub(crate) fn is_seated(&self) -> bool {
        self.is_resting()
            && self.turn == Turn::NONE
            && self.solid.center().distance(self.seat.center()) < SEAT_TOLERANCE
    }

    pub(crate) fn is_resting(&self) -> bool {
        matches!(self.motion, Motion::Resting { .. })
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Puzzle {
    level: Level,
    /// In an order in which they can be packed.
    pieces: Vec<Piece>,
    /// A body for each piece, by the same index, and then the walls.
    pub(super) world: World,
    events: Vec<PuzzleEvent>,
}

impl Puzzle {
    /// Cuts a cube and scatters the pieces round the box.
    pub(crate) fn new(level: Level, checks: Checks, rng: &mut Rng) -> Self {
        let (mut pieces, mut bodies) = (Vec::new(), Vec::new());
        for (seat, spot) in cut(level, rng).into_iter().zip(spots(level, rng)) {
            let axes = if level == Level::Easy { &Turn::AXES[..1] } else { &Turn::AXES };
            let mut turn = Turn::NONE;
            for _ in 0..rng.range(8..12) {
                turn = turn.then(axes[rng.range(0..axes.len())]);
            }
            let mut body = turned(&seat, turn, spot);
            body.place.y = body.reach.y;
            pieces.push(Piece {
                seat,
                solid: body.solid(),
                turn,
                motion: Motion::Resting { on: None },
            });
            bodies.push(body);
        }
        bodies.extend(SIDES.map(|side| Body::new(&wall(side))));
        let limits =
            (vec3(-TABLE_REACH, 0.0, -TABLE_REACH), vec3(TABLE_REACH, CEILING, TABLE_REACH));
        Self { level, pieces, world: World { bodies, checks, limits }, events: Vec::new() }
    }

    pub(crate) fn level(&self) -> Level {
        self.level
    }

    pub(crate) fn pieces(&self) -> &[Piece] {
        &self.pieces
    }

    pub(crate) fn seated_count(&self) -> usize {
        self.pieces.iter().filter(|piece| piece.is_seated()).count()
    }

    /// Whether the box is full. Pieces never overlap, so it is when they are all inside, whichever way round.
    pub(crate) fn is_solved(&self) -> bool {
        let inside = |body: &Body| {
            ((body.place - Vec3::Y * 0.5).abs() + body.reach).max_element() < 0.5 + SEAT_TOLERANCE
        };
        self.pieces
            .iter()
            .zip(&self.world.bodies)
            .all(|(piece, body)| piece.is_resting() && inside(body))
    }

    pub(crate) fn held(&self) -> Option<usize> {
        self.pieces.iter().position(|piece| matches!(piece.motion, Motion::Held { .. }))
    }

    /// The piece that `point` is inside.
    pub(crate) fn piece_at(&self, point: Vec3) -> Option<usize> {
        self.pieces.iter().position(|piece| piece.solid.contains(point))
    }

    /// Whether the piece is the right way round, and near enough to over its seat to snap if let go.
    pub(crate) fn would_snap(&self, index: usize) -> bool {
        let range = if self.level == Level::Easy { 0.45 } else { 0.3 };
        let (piece, Body { place, reach, .. }) = (&self.pieces[index], &self.world.bodies[index]);
        let is_behind_a_wall =
            place.y - reach.y < 1.0 && place.with_y(0.0).abs().max_element() > 0.5;
        piece.turn == Turn::NONE
            && !is_behind_a_wall
            && (place - piece.seat.center()).with_y(0.0).length() < range
    }

    pub(crate) fn checksum(&self, sum: &mut Checksum) {
        for coordinate in self
            .pieces
            .iter()
            .flat_map(|piece| piece.solid.corners())
            .flat_map(|corner| corner.to_array())
        {
            sum.write_f32(coordinate);
        }
    }

    /// What has happened since the last call.
    pub(crate) fn take_events(&mut self) -> Vec<PuzzleEvent> {
        std::mem::take(&mut self.events)
    }

    pub(crate) fn pick_up(&mut self, index: usize) {
        self.let_go();
        self.pieces[index].motion = Motion::Held { touching: true };
        self.events.push(PuzzleEvent::Picked);
    }

    /// Moves the held piece's center a tick's travel toward `goal`, sliding along what is in the way.
    pub(crate) fn carry_toward(&mut self, goal: Vec3) {
        let Some(index) = self.held() else { return };
        let touching = self.slide_toward(index, goal, CARRY_SPEED).is_some();
        if touching && self.pieces[index].motion == (Motion::Held { touching: false }) {
            self.events.push(PuzzleEvent::Bumped);
        }
        self.pieces[index].motion = Motion::Held { touching };
    }

    pub(crate) fn let_go(&mut self) {
        if let Some(index) = self.held() {
            self.release(index);
        }
    }

    /// Gives a piece a quarter turn about `axis`, lifting it a little if that makes room. False if there is none.
    pub(crate) fn turn(&mut self, index: usize, axis: Vec3) -> bool {
        let turn = self.pieces[index].turn.then(axis);
        let mut lifted = self.world.bodies[index].clone();
        for _ in 0..8 {
            let mut body = turned(&self.pieces[index].seat, turn, lifted.place);
            body.place = self.world.confine(&body, body.place);
            if self.world.has_room(index, &body) {
                self.pieces[index].turn = turn;
                self.replace_body(index, body);
                if self.held() != Some(index) {
                    self.release(index);
                }
                self.events.push(PuzzleEvent::Turned);
                return true;
            }
            self.world.push(index, &mut lifted, Vec3::Y * 0.04);
        }
        self.events.push(PuzzleEvent::NoRoomToTurn);
        false
    }

    /// Moves the loose pieces on by one tick.
    pub(crate) fn tick(&mut self) {
        for index in 0..self.pieces.len() {
            match self.pieces[index].motion {
                Motion::Snapping { ticks_left } => self.line_up(index, ticks_left),
                Motion::Falling { speed } => self.fall(index, speed + GRAVITY),
                Motion::Resting { .. } | Motion::Held { .. } => {}
            }
        }
    }

    fn release(&mut self, index: usize) {
        self.pieces[index].motion = if self.would_snap(index) {
            Motion::Snapping { ticks_left: SNAP_TICKS }
        } else {
            Motion::Falling { speed: 0.0 }
        };
    }

    fn line_up(&mut self, index: usize, ticks_left: u32) {
        let seat = self.pieces[index].seat.center();
        let above_seat = seat.with_y(seat.y.max(self.world.bodies[index].place.y));
        if self.slide_toward(index, above_seat, SNAP_SPEED).is_some()
            && self.seat_blocker(index).is_none()
        {
            // It has caught on a neighbor, and the way in from above is clear.
            self.slide_toward(index, self.world.bodies[index].place + Vec3::Y, SNAP_SPEED);
        }
        let done = ticks_left == 0 || self.world.bodies[index].place.abs_diff_eq(above_seat, 1e-6);
        self.pieces[index].motion = if done {
            Motion::Falling { speed: 0.0 }
        } else {
            Motion::Snapping { ticks_left: ticks_left - 1 }
        };
    }

    /// Pieces fall straight down and stay where they first touch, without tipping.
    fn fall(&mut self, index: usize, speed: f32) {
        let mut body = self.world.bodies[index].clone();
        let contact = self.world.push(index, &mut body, Vec3::NEG_Y * speed);
        let landed = contact.is_some() || body.place.y - body.reach.y < 1e-5;
        self.replace_body(index, body);
        if !landed {
            self.pieces[index].motion = Motion::Falling { speed };
            return;
        }
        self.pieces[index].motion = Motion::Resting { on: contact.map(|contact| contact.body) };
        if self.pieces[index].is_seated() {
            let exact = Body::new(&self.pieces[index].seat);
            if self.world.has_room(index, &exact) {
                self.replace_body(index, exact);
            }
            self.events.push(PuzzleEvent::Seated);
        } else if speed > 3.0 * GRAVITY {
            self.events.push(PuzzleEvent::Landed);
        }
    }

    fn slide_toward(&mut self, index: usize, goal: Vec3, speed: f32) -> Option<Contact> {
        let mut body = self.world.bodies[index].clone();
        let travel = (self.world.confine(&body, goal) - body.place).clamp_length_max(speed);
        let contact = self.world.slide(index, &mut body, travel);
        self.replace_body(index, body);
        contact
    }

    /// Puts piece `index` where `body` is. If that moves it, whatever lay on it is free to fall.
    fn replace_body(&mut self, index: usize, body: Body) {
        let solid = body.solid();
        if solid
            .corners()
            .zip(self.pieces[index].solid.corners())
            .any(|(new, old)| !new.abs_diff_eq(old, 1e-6))
        {
            for piece in self
                .pieces
                .iter_mut()
                .filter(|piece| piece.motion == Motion::Resting { on: Some(index) })
            {
                piece.motion = Motion::Falling { speed: 0.0 };
            }
        }
        self.pieces[index].solid = solid;
        self.world.bodies[index] = body;
    }
}

/// The wall of the box that faces `side`, mitered at both ends.
pub(crate) fn wall(side: Vec3) -> Convex {
    let (left, right) = (side + side.cross(Vec3::Y), side - side.cross(Vec3::Y));
    let (inner, outer) = (0.5, 0.5 + WALL_THICKNESS);
    Convex::prism(&[left * inner, left * outer, right * outer, right * inner], Vec3::Y)
}

fn turned(seat: &Convex, turn: Turn, place: Vec3) -> Body {
    let mut body = Body::new(&seat.transformed(Affine3A::from_mat3(turn.matrix())));
    body.place = place;
    body
}

/// A place on the table for each piece: the squares of a grid that are nearest the box, in random order.
fn spots(level: Level, rng: &mut Rng) -> Vec<Vec3> {
    let spacing = if level == Level::Easy { 1.25 } else { 0.6 };
    let grid =
        (-3..=3).flat_map(|x| (-3..=3).map(move |z| vec3(x as f32, 0.0, z as f32) * spacing));
    let mut spots: Vec<Vec3> = grid.filter(|spot| spot.abs().max_element() > 1.0).collect();
    spots.sort_by(|a, b| a.length_squared().total_cmp(&b.length_squared()));
    spots.truncate(level.piece_count());
    rng.shuffle(&mut spots);
    spots
}

#[cfg(test)]
mod tests;
