//! What a run begins from: its options and the player's saves, a recording, or a host.

use std::hash::{BuildHasher, RandomState};

use super::options::Options;
use super::players::Roster;
use super::recording::{Player, Prologue, Recording};
use super::storage::{Saver, SaverOptions, Storage};
use crate::value::error::Error;

#[derive(Clone, Debug)]
pub(super) struct Start {
    pub(super) seed: u64,
    pub(super) setup: Vec<u8>,
    pub(super) prologue: Prologue,
}

impl Start {
    /// The start of a game on this machine alone, with the saves that `saver` has read.
    pub(super) fn new(
        options: &Options,
        saver: Option<&Saver>,
        is_headless: bool,
    ) -> Result<Self, Error> {
        let saved = saver.map(|saver| saver.latest().clone());
        let storage: Storage = options.storage.clone().or(saved).unwrap_or_default();
        let mut roster = Roster { count: options.players.unwrap_or(1), ..Roster::default() };
        roster.setups[0] = options.own_setup(&storage)?;
        let (is_monkey, is_fullscreen) = (options.monkey, options.fullscreen);
        Ok(Self {
            seed: options.seed.unwrap_or_else(|| if is_headless { 0 } else { fresh_number() }),
            setup: options.setup.clone(),
            prologue: Prologue { storage, is_monkey, is_fullscreen, roster },
        })
    }

    /// `player` must be at the start of `recording`.
    pub(super) fn recorded(recording: &Recording, player: &mut Player) -> Self {
        let (seed, setup) = (recording.seed(), recording.setup().to_vec());
        Self { seed, setup, prologue: player.take_prologue() }
    }

    /// Whether the storage is another player's, and so must not be saved here.
    pub(super) fn is_guest(&self) -> bool {
        self.prologue.roster.local.is_some_and(|local| local > 0)
    }
}

/// Only a person playing in a window has saves, unless a folder is named.
pub(super) fn open_saver(options: &Options, is_headless: bool) -> Option<Saver> {
    let folder = options.data_dir.as_deref();
    let has_saves = folder.is_some() || !(is_headless || options.monkey);
    (has_saves && options.storage.is_none()).then(|| {
        Saver::open(SaverOptions { game: &options.name, folder, in_background: !is_headless })
    })
}

/// The time is mixed in because a browser gives `RandomState` no entropy.
pub(super) fn fresh_number() -> u64 {
    RandomState::new().hash_one(web_time::SystemTime::now())
}
