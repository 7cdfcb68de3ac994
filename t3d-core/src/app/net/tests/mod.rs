//! Whole games over a simulated link, on which no real time passes.

mod arena;
mod lobby;
mod play;
mod simulation;
#[cfg(feature = "sound")]
mod sound;
