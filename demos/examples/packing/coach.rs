//! The line of advice on screen. Depth is hard to judge in a flat picture, so it always says what
//! the cursor needs next. It gives the solution away only while hints are on.

use std::fmt;

use glam::Vec3;
use t3d_core::input::Key;

use crate::round::Round;
use crate::rules::Hint;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Advice {
    Point,
    PointAtHint,
    PointAtBlocker,
    ReachFarther,
    ReachNearer,
    Grab,
    SetAside,
    Lift,
    Turn(Key),
    CarryFarther,
    CarryNearer,
    CarryAcross,
    Match,
    Blocked,
    Unsupported,
    LetGo,
}

impl Advice {
    pub(crate) fn new(round: &Round) -> Self {
        round
            .puzzle
            .held()
            .map_or_else(|| Self::empty_handed(round), |index| Self::carrying(round, index))
    }

    fn empty_handed(round: &Round) -> Self {
        let wanted = |index: usize| round.hint.is_none_or(|hint| hint.piece() == index);
        if round.chosen().is_some_and(wanted) {
            return Self::Grab;
        }
        let camera = round.camera();
        let in_line =
            round.cursor.pieces_in_line(&camera, &round.puzzle).filter(|&(index, _)| wanted(index));
        match (in_line.map(|(_, depth)| depth).min_by(f32::total_cmp), round.hint) {
            (Some(depth), _) if depth > camera.depth(round.hotspot()) => Self::ReachFarther,
            (Some(_), _) => Self::ReachNearer,
            (None, Some(Hint::Pack(_))) => Self::PointAtHint,
            (None, Some(Hint::Remove(_))) => Self::PointAtBlocker,
            (None, None) => Self::Point,
        }
    }

    fn carrying(round: &Round, index: usize) -> Self {
        let (puzzle, piece) = (&round.puzzle, &round.puzzle.pieces()[index]);
        if round.hint.is_some_and(|hint| hint != Hint::Pack(index)) {
            return Self::SetAside;
        }
        if puzzle.would_snap(index) {
            return match puzzle.seat_blocker(index) {
                Some(_) => Self::Blocked,
                None if puzzle.seat_is_supported(index) => Self::LetGo,
                None => Self::Unsupported,
            };
        }
        let center = piece.solid.center();
        let over_box = center.x.abs().max(center.z.abs()) < 0.5;
        let way_back = round.hint.and(piece.turn.way_back());
        if piece.solid.bounds().0.y < 1.0 && (!over_box || way_back.is_some()) {
            // A piece that is far back reaches the top of the screen before it clears the rim.
            // Bringing it nearer also lifts it.
            let camera = round.camera();
            let row = |point| camera.project(point).map_or(0.0, |place| place.y);
            return if row(center) < row(Vec3::Y * 1.5) { Self::CarryNearer } else { Self::Lift };
        }
        if let Some((key, _)) =
            round.turn_keys().into_iter().find(|&(_, axis)| Some(axis) == way_back)
        {
            return Self::Turn(key);
        }
        if over_box && round.hint.is_none() {
            return Self::Match;
        }
        let goal = round.hint.map_or(Vec3::ZERO, |_| piece.seat.center());
        match Vec3::Y.cross(round.camera().right).dot(goal - center) {
            0.2.. => Self::CarryFarther,
            ..-0.2 => Self::CarryNearer,
            _ => Self::CarryAcross,
        }
    }
}

impl fmt::Display for Advice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Point => {
                "Point at a piece. White goes underneath and yellow on top. Stuck? Press H."
            }
            Self::PointAtHint => "The flashing piece goes in next. Point at it.",
            Self::PointAtBlocker => "The flashing piece is in the way. Point at it.",
            Self::ReachFarther => "Roll the wheel UP to reach into the piece.",
            Self::ReachNearer => "Roll the wheel DOWN to come back into the piece.",
            Self::Grab => "Hold the left button to carry it.",
            Self::SetAside => "Put this piece down on a free part of the table.",
            Self::Lift => "Lift it higher than the box.",
            Self::Turn(key) => return write!(f, "Press {key:?} to turn it."),
            Self::CarryFarther => "Roll the wheel UP to carry it farther off.",
            Self::CarryNearer => "Roll the wheel DOWN to bring it nearer.",
            Self::CarryAcross => "Move it sideways, toward its place in the box.",
            Self::Match => "Turn and move it until its colors face walls of the same color.",
            Self::Blocked => "It goes here, but another piece has to come out first.",
            Self::Unsupported => "It goes here, but the pieces under it have to go in first.",
            Self::LetGo => "That's its place. Let go!",
        })
    }
}
