//! The rules of the race: a function of a set-up, a seed and the controls, with no picture or sound.

mod car;
mod contact;
mod driver;
mod progress;
mod race;
mod state;

use serde::{Deserialize, Serialize};

pub use self::car::{Car, Controls, HEADINGS, TOP_SPEED};
pub use self::contact::{CLEARANCE, collide};
pub use self::driver::{Driver, Level};
pub use self::progress::{Finish, Progress};
pub use self::race::{GRID, Race};
pub use self::state::{GREEN_TICK, RaceState, Report};
use crate::track::Track;

/// The cars in every race.
pub const CARS: usize = 4;
/// Ticks a second.
pub const TICK_RATE: u32 = 60;
pub const MAX_LAPS: u8 = 99;

/// What is chosen before a race.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Setup {
    pub track: Track,
    pub laps: u8,
    pub level: Level,
}

/// One lap of the classic track, against normal rivals.
impl Default for Setup {
    fn default() -> Setup {
        Setup { track: Track::classic(), laps: 1, level: Level::default() }
    }
}
