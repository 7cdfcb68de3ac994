//! The input of one tick, in the small, fixed form that a rollback library needs.

use serde::{Deserialize, Serialize};
use t3d_input::{Event, Input};

use crate::app::players::MAX_PLAYERS;

/// Room for a moving mouse, every axis of a pad and several keys at once.
const CAPACITY: usize = 96;

/// One player's events, each after its length. No events is also the best guess at a tick that has
/// not arrived, since what was held then stays held.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "Vec<u8>", try_from = "Vec<u8>")]
pub(super) struct PlayerInput {
    length: usize,
    bytes: [u8; CAPACITY],
}

impl PlayerInput {
    pub(super) fn len(&self) -> usize {
        self.length
    }

    pub(super) fn events(&self) -> impl Iterator<Item = Event> {
        let mut rest = &self.bytes[..self.length];
        std::iter::from_fn(move || {
            let length = *rest.split_off_first()?;
            Event::from_bytes(rest.split_off(..usize::from(length))?)
        })
    }
}

impl Default for PlayerInput {
    fn default() -> Self {
        Self { length: 0, bytes: [0; CAPACITY] }
    }
}

impl From<PlayerInput> for Vec<u8> {
    fn from(input: PlayerInput) -> Self {
        input.bytes[..input.length].to_vec()
    }
}

impl TryFrom<Vec<u8>> for PlayerInput {
    type Error = &'static str;

    fn try_from(bytes: Vec<u8>) -> Result<Self, Self::Error> {
        let mut input = Self { length: bytes.len(), ..Self::default() };
        input.bytes.get_mut(..bytes.len()).ok_or("the input is too long")?.copy_from_slice(&bytes);
        Ok(input)
    }
}

/// A set of players.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct PlayerSet(u8);

impl PlayerSet {
    pub(super) fn contains(self, player: usize) -> bool {
        self.0 >> player & 1 == 1
    }

    pub(super) fn insert(&mut self, player: usize) {
        self.0 |= 1 << player;
    }

    pub(super) fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// All that a tick depends on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct TickInput {
    pub(super) gone: PlayerSet,
    pub(super) players: [PlayerInput; MAX_PLAYERS],
}

/// The events of the player at this machine that have yet to be given a tick.
#[derive(Default)]
pub(super) struct EventQueue {
    waiting: Vec<Event>,
    /// Joins runs of movement, and drops events that are not valid.
    joiner: Input,
}

impl EventQueue {
    pub(super) fn push(&mut self, event: Event) {
        self.joiner.push(event);
    }

    /// As many as fit in a tick. The rest come first in the next.
    pub(super) fn take(&mut self) -> PlayerInput {
        self.joiner.advance();
        self.waiting.clear();
        self.waiting.extend(self.joiner.events());
        let (mut bytes, mut taken) = (Vec::new(), 0);
        for event in &self.waiting {
            let start = bytes.len();
            bytes.push(0);
            event.append_to(&mut bytes);
            bytes[start] = (bytes.len() - start - 1) as u8;
            if bytes.len() > CAPACITY {
                bytes.truncate(start);
                break;
            }
            taken += 1;
        }
        self.waiting[taken..].iter().for_each(|&event| self.joiner.push(event));
        bytes.try_into().expect("it was cut to fit")
    }
}
