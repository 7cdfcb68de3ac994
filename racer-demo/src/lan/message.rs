//! What host and client say to each other.
//!
//! A client says `Hello`, answers a `Ping` to show that it reads, and is then given a seat. The
//! first variant of each enum keeps its place and shape in every version, so that any two
//! versions can tell each other that they differ.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::rules::{CARS, Controls, RaceState, Setup};

/// Raise this with any change to the messages, or to what is in them.
pub const PROTOCOL_VERSION: u16 = 1;
/// Tells the game from other programs that find the port.
pub const MAGIC: [u8; 4] = *b"T3DR";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum ToHost {
    Hello {
        magic: [u8; 4],
        version: u16,
    },
    /// Echoes the latest `Ping`.
    Pong(u64),
    /// The controls of the sender's own car, numbered from 1.
    Drive {
        number: u32,
        controls: Controls,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum ToClient {
    Refused(Refusal),
    /// A number that only a peer that reads can know.
    Ping(u64),
    /// The car that is the client's from now on.
    Welcome {
        car: u8,
    },
    /// The cars that have a player. If the client's own is not one, it has been dropped for silence.
    Players([bool; CARS]),
    /// Everyone is in the lobby, and this is the next race.
    Lobby(Setup),
    /// A tick of the race, with the number of the last `Drive` used for each car. Tick 0 starts one.
    State {
        state: Box<RaceState>,
        acknowledged: [u32; CARS],
    },
}

/// Why a host turns a player away.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Refusal {
    /// With the host's protocol version.
    Version(u16),
    Full,
    Started,
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Refusal::Version(theirs) => write!(
                f,
                "the host runs another version of the game (protocol {theirs}; this is {PROTOCOL_VERSION})"
            ),
            Refusal::Full => write!(f, "the race is full: all {CARS} cars are taken"),
            Refusal::Started => write!(f, "the race has already started; join when it is over"),
        }
    }
}
