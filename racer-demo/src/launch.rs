//! How a run begins: what a recording must carry, and what belongs to this machine alone.

use std::net::{Ipv4Addr, SocketAddr};

use serde::{Deserialize, Serialize};
use t3d_core::{App, Headless, Scaling};
use t3d_sound::Audio;

use crate::Error;
use crate::bindings;
use crate::game::Racer;
use crate::lan::DEFAULT_PORT;
use crate::rules::{GREEN_TICK, MAX_LAPS, Setup, TICK_RATE};
use crate::store::{BestLaps, Store};
use crate::view::{self, SCREEN};

/// The first byte of a recording's set-up. The rest is a [`Start`] in postcard.
const START_VERSION: u8 = 1;
/// The same, for a run in a browser.
const BROWSER_START_VERSION: u8 = 2;

/// All that a run depends on besides its seed and input.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Start {
    pub setup: Setup,
    /// As they were, so that a replay shows what the player saw.
    pub best_laps: BestLaps,
    /// There is no player: skip the menu, and let the computer drive.
    pub autopilot: bool,
    /// The menu has other items, so a replay must know.
    #[serde(skip)]
    pub is_in_browser: bool,
}

impl Start {
    fn to_bytes(&self) -> Vec<u8> {
        let version = if self.is_in_browser { BROWSER_START_VERSION } else { START_VERSION };
        postcard::to_extend(self, vec![version]).expect("a start is plain data")
    }

    pub(crate) fn from_bytes(bytes: &[u8]) -> Result<Start, Error> {
        match bytes {
            [version, ..] if *version > BROWSER_START_VERSION => {
                Err(format!("the race's set-up is of version {version}, from a later game").into())
            }
            [version @ (START_VERSION | BROWSER_START_VERSION), rest @ ..] if !rest.is_empty() => {
                let start =
                    postcard::from_bytes(rest).map_err(|_| "the race's set-up is damaged")?;
                Ok(Start { is_in_browser: *version == BROWSER_START_VERSION, ..start })
            }
            _ => Err("the race's set-up is damaged".into()),
        }
    }
}

/// The part that the network plays in a run.
#[derive(Clone, Debug)]
pub enum Lan {
    /// None: a race with others cannot be recorded or replayed.
    Off,
    /// The player may host or join from the menu.
    FromMenu,
    /// Host at once, and start by itself when there are this many players.
    Host { players: Option<usize> },
    /// Join this address at once.
    Join(String),
}

/// The devices and places that a run uses. None of them changes the race.
#[derive(Clone, Debug)]
pub struct Launch {
    pub audio: Audio,
    pub store: Store,
    pub lan: Lan,
    /// Where hosting listens.
    pub listen: SocketAddr,
    /// The race tick to stop at.
    pub last_tick: u32,
}

/// Touches no device, file or network.
impl Default for Launch {
    fn default() -> Launch {
        Launch {
            audio: Audio::silent(),
            store: Store::default(),
            lan: Lan::Off,
            listen: (Ipv4Addr::LOCALHOST, DEFAULT_PORT).into(),
            last_tick: u32::MAX,
        }
    }
}

/// The racer's `App`, to be run with [`Racer::new`].
pub fn app(start: &Start) -> App {
    App::new("t3d Racer", SCREEN)
        .version(env!("CARGO_PKG_VERSION"))
        .scaling(Scaling::Fit)
        .touch_pad(bindings::touch_pad())
        .assets(view::assets())
        .tick_rate(TICK_RATE)
        .setup(start.to_bytes())
}

/// A computer race on the classic track, under way and with about 100,000 ticks to run, for
/// measuring whole frames: `step(1)`, then `draw()`.
pub fn exhibition(audio: Audio) -> Result<Headless<Racer>, Error> {
    let setup = Setup { laps: MAX_LAPS, ..Setup::default() };
    let start = Start { setup, autopilot: true, ..Start::default() };
    let mut run =
        app(&start).headless(|cx| Racer::new(cx, Launch { audio, ..Launch::default() }))?;
    run.step((GREEN_TICK + 2 * TICK_RATE).into())?;
    Ok(run)
}
