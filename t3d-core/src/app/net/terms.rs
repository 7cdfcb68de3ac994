//! What players must have in common, and the start that the host gives them.

use std::net::SocketAddr;

use serde::{Deserialize, Serialize};

use crate::app::assets::Assets;
use crate::app::options::Options;
use crate::app::players::{MAX_PLAYER_SETUP_BYTES, MAX_PLAYERS, Roster};
use crate::app::recording::Prologue;
use crate::app::start::Start;
use crate::app::storage::Storage;
use crate::value::checksum::Checksum;
use crate::value::error::{Error, ErrorKind};

pub(super) const MAX_SETUP_BYTES: usize = 1 << 20;
pub(super) const MAX_START_BYTES: usize = MAX_SETUP_BYTES + Storage::MAX_TEXT_BYTES + (1 << 16);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Terms {
    name: String,
    version: String,
    size: (i32, i32),
    tick_rate: u32,
    assets: u64,
}

impl Terms {
    pub(super) fn of(options: &Options) -> Result<Self, Error> {
        Ok(Self {
            name: options.name.clone(),
            version: options.version.clone(),
            size: options.size,
            tick_rate: options.tick_rate,
            assets: hash_of(&options.assets)?,
        })
    }

    /// Why a host on these terms refuses a `guest`, as the guest should read it.
    pub(super) fn refusal(&self, guest: &Self) -> Option<String> {
        let reason = if self.name != guest.name {
            format!("it plays {:?}, not {:?}", self.name, guest.name)
        } else if self.version != guest.version {
            format!("it has version {:?} of the game, not {:?}", self.version, guest.version)
        } else if self.tick_rate != guest.tick_rate {
            format!("its tick rate is {}, not {}", self.tick_rate, guest.tick_rate)
        } else if self.size != guest.size {
            format!("its screen's size is {:?}, not {:?}", self.size, guest.size)
        } else if self.assets != guest.assets {
            "its assets are different".to_owned()
        } else {
            return None;
        };
        Some(reason)
    }
}

/// Leaves out what differs between two copies of one game: the files that desktops add to folders,
/// and the ends of lines in text.
fn hash_of(assets: &Assets) -> Result<u64, Error> {
    let is_litter = |name: &str| {
        let file = name.rsplit('/').next().unwrap_or(name);
        file.starts_with('.') || ["thumbs.db", "desktop.ini"].contains(&file)
    };
    let mut files = Vec::new();
    for name in assets.names().into_iter().filter(|name| !is_litter(&name.to_lowercase())) {
        let bytes = assets.bytes(&name)?;
        let crc = match str::from_utf8(&bytes) {
            Ok(text) => crc32fast::hash(text.replace("\r\n", "\n").as_bytes()),
            Err(_) => crc32fast::hash(&bytes),
        };
        files.push((name.to_lowercase(), crc));
    }
    files.sort();
    let mut sum = Checksum::new();
    for (name, crc) in files {
        sum.write_bytes(name.as_bytes()).write_u32(crc);
    }
    Ok(sum.value())
}

/// The game's start, as it travels.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct SharedStart {
    pub(super) seed: u64,
    pub(super) setup: Vec<u8>,
    pub(super) storage: String,
    /// A monkey among the players changes what `quit` does, and so is the same for all.
    pub(super) is_monkey: bool,
    /// Each player's address as the host sees it, and own set-up.
    pub(super) players: Vec<(SocketAddr, Vec<u8>)>,
}

impl SharedStart {
    /// The start of player `local`, whose start alone would have been `own`.
    pub(super) fn for_player(&self, local: usize, own: &Start) -> Result<Start, Error> {
        let count = self.players.len();
        let is_valid = (2..=MAX_PLAYERS).contains(&count)
            && local < count
            && self.players.iter().all(|(_, setup)| setup.len() <= MAX_PLAYER_SETUP_BYTES);
        let (true, Ok((storage, None))) = (is_valid, Storage::from_text(self.storage.as_bytes()))
        else {
            return Err(unreadable_start());
        };
        let setups = std::array::from_fn(|player| {
            self.players.get(player).map(|(_, setup)| setup.clone()).unwrap_or_default()
        });
        let prologue = Prologue {
            storage,
            is_monkey: self.is_monkey,
            is_fullscreen: own.prologue.is_fullscreen,
            roster: Roster { count, local: Some(local), setups },
        };
        Ok(Start { seed: self.seed, setup: self.setup.clone(), prologue })
    }
}

pub(super) fn unreadable_start() -> Error {
    Error::new(ErrorKind::Network, "the host sent a start that this build cannot read")
}
