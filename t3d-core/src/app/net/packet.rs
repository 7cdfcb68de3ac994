//! What players send each other, and its bytes.

use std::net::SocketAddr;

use serde::{Deserialize, Serialize};

use super::terms::Terms;
use super::tick_input::{PlayerSet, TickInput};

/// Every later protocol keeps the magic, its own number and the id in front, and the CRC behind.
const MAGIC: &[u8; 4] = b"T3DN";
const PROTOCOL: u8 = 1;
/// The part of the game's start that one packet carries.
pub(super) const CHUNK_BYTES: usize = 1024;

/// A status goes under the game's id. The others go under the id that the guest chose for itself.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) enum Packet {
    Hello(Hello),
    Refused(String),
    Welcome(Welcome),
    Chunk(u32, Vec<u8>),
    Status(Status),
    /// Whole, but of another protocol.
    #[serde(skip)]
    Foreign,
}

/// A guest sends this until it has the whole of the game's start.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Hello {
    pub(super) terms: Terms,
    /// If the guest was told to use one.
    pub(super) seed: Option<u64>,
    pub(super) player_setup: Vec<u8>,
    pub(super) is_monkey: bool,
    /// Once the host has told it. A guest gets a seat only then, which shows that it can be reached.
    pub(super) game_id: Option<u64>,
    pub(super) wanted_chunks: Vec<u32>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Welcome {
    pub(super) game_id: u64,
    pub(super) players: usize,
    /// The guests who have a seat, in order.
    pub(super) guests: Vec<SocketAddr>,
    /// The receiver's number as a player.
    pub(super) seat: Option<usize>,
    /// The length of the game's start, once all are in.
    pub(super) start_bytes: Option<usize>,
}

/// What one player tells another in each tick's time. It makes all earlier ones needless.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Status {
    pub(super) from: usize,
    pub(super) to: usize,
    pub(super) serial: u64,
    pub(super) is_relayed: bool,
    pub(super) wants_relay: bool,
    /// Those whom the sender goes on without.
    pub(super) gone: PlayerSet,
    pub(super) is_leaving: bool,
    /// How many ticks have final input.
    pub(super) confirmed: u64,
    /// How many it has shown, and by how many it seems to lead the receiver.
    pub(super) shown: u64,
    pub(super) lead: f32,
    /// The rollback library's message, with the input that the receiver has yet to acknowledge.
    pub(super) inputs: Option<Vec<u8>>,
    /// Final input that the receiver lacks, while the library is stopped.
    pub(super) log: Run<TickInput>,
    pub(super) hashes: Run<u32>,
    /// How many of the receiver's hashes matched the sender's own.
    pub(super) hashes_matched: u64,
    /// If the receiver is gone, the last tick after which the two should still have the same hash.
    pub(super) last_shared_tick: Option<u64>,
}

/// One item for each tick from `first` on.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Run<T> {
    pub(super) first: u64,
    pub(super) items: Vec<T>,
}

impl<T: Copy> Run<T> {
    pub(super) fn get(&self, tick: u64) -> Option<T> {
        self.items.get(usize::try_from(tick.checked_sub(self.first)?).ok()?).copied()
    }
}

impl Packet {
    pub(super) fn to_bytes(&self, id: u64) -> Vec<u8> {
        let mut header = Vec::with_capacity(256);
        header.extend(MAGIC.iter().chain(&[PROTOCOL]).chain(&id.to_le_bytes()));
        let mut bytes = postcard::to_extend(self, header).expect("a packet is plain data");
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    /// The packet and its id. `None` if it is damaged, or is not one of ours.
    pub(super) fn from_bytes(bytes: &[u8]) -> Option<(u64, Self)> {
        let (checked, crc) = bytes.split_last_chunk()?;
        let (&protocol, rest) = checked.strip_prefix(MAGIC)?.split_first()?;
        let (id, body) = rest.split_first_chunk()?;
        if crc32fast::hash(checked) != u32::from_le_bytes(*crc) {
            return None;
        }
        let packet =
            if protocol == PROTOCOL { postcard::from_bytes(body).ok()? } else { Self::Foreign };
        Some((u64::from_le_bytes(*id), packet))
    }
}
