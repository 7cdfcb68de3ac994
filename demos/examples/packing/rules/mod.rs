//! The puzzle itself, which knows nothing of the mouse, the screen or sound.
//!
//! The box is one unit each way. It stands on the table, y = 0, centered on the y axis.

mod body;
mod cut;
mod hint;
mod puzzle;
mod turn;
mod world;

pub(crate) use cut::{Level, cut};
pub(crate) use hint::Hint;
pub(crate) use puzzle::{Piece, Puzzle, PuzzleEvent, SIDES, TABLE_REACH, WALL_THICKNESS, wall};
pub(crate) use world::Checks;
