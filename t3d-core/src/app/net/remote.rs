//! What one player knows of another.

use std::collections::VecDeque;
use std::net::SocketAddr;

use super::packet::{Run, Status};

/// The weight of each new reading in the average lead.
const LEAD_SMOOTHING: f32 = 1.0 / 8.0;

/// The latest items of a list that has one for each tick.
#[derive(Default)]
pub(super) struct Recent<T> {
    first: u64,
    items: VecDeque<T>,
}

impl<T: Copy> Recent<T> {
    /// How many there have been.
    pub(super) fn end(&self) -> u64 {
        self.first + self.items.len() as u64
    }

    pub(super) fn get(&self, tick: u64) -> Option<T> {
        self.items.get(usize::try_from(tick.checked_sub(self.first)?).ok()?).copied()
    }

    pub(super) fn push(&mut self, item: T) {
        self.items.push_back(item);
    }

    pub(super) fn keep_last(&mut self, count: usize) {
        let excess = self.items.len().saturating_sub(count);
        self.items.drain(..excess);
        self.first += excess as u64;
    }

    /// Those from `tick` on, for as long as they fit.
    pub(super) fn run_from(&self, tick: u64, mut fits: impl FnMut(&T) -> bool) -> Run<T> {
        let first = tick.clamp(self.first, self.end());
        let items = self.items.range((first - self.first) as usize..);
        Run { first, items: items.take_while(|item| fits(item)).copied().collect() }
    }
}

/// Silence is counted in polls, so that a pause of this process is not blamed on the others.
pub(super) struct Remote {
    pub(super) player: usize,
    pub(super) address: SocketAddr,
    /// The newest that came before it was gone.
    pub(super) status: Option<Status>,
    pub(super) silence: u32,
    /// As `silence`, without what the host passed on.
    pub(super) direct_silence: u32,
    pub(super) direct_serial: u64,
    /// How many ticks this machine seems to be ahead of it. The link's delay is part of that.
    pub(super) lead: f32,
    pub(super) hashes_matched: u64,
    /// Once it is gone, the last tick that both had confirmed in the same way.
    pub(super) last_shared_tick: Option<u64>,
    /// Whether it has gone on without this player.
    pub(super) has_dropped_us: bool,
    /// Whether it is gone, but does not know and still sends.
    pub(super) needs_telling: bool,
}

impl Remote {
    pub(super) fn new(player: usize, address: SocketAddr) -> Self {
        Self {
            player,
            address,
            status: None,
            silence: 0,
            direct_silence: 0,
            direct_serial: 0,
            lead: 0.0,
            hashes_matched: 0,
            last_shared_tick: None,
            has_dropped_us: false,
            needs_telling: false,
        }
    }

    pub(super) fn is_gone(&self) -> bool {
        self.last_shared_tick.is_some()
    }

    /// `shown` is how many ticks this machine has shown.
    pub(super) fn hear(&mut self, status: Status, shown: u64) {
        self.lead += (shown.wrapping_sub(status.shown) as i64 as f32 - self.lead) * LEAD_SMOOTHING;
        (self.status, self.silence) = (Some(status), 0);
    }

    /// How many ticks this machine really is ahead. The delay is in both leads, and cancels.
    pub(super) fn true_lead(&self) -> f32 {
        self.status.as_ref().map_or(0.0, |status| (self.lead - status.lead) / 2.0)
    }

    /// Compares its hashes with `own`, and returns how many ticks had ended when they first differ.
    pub(super) fn first_mismatch(&mut self, own: &Recent<u32>) -> Option<u64> {
        let Status { hashes: theirs, last_shared_tick, .. } = self.status.as_ref()?;
        let last = [self.last_shared_tick, *last_shared_tick].into_iter().flatten().min();
        self.hashes_matched = self.hashes_matched.max(theirs.first).max(own.first);
        while last.is_none_or(|last| self.hashes_matched <= last) {
            if own.get(self.hashes_matched)? != theirs.get(self.hashes_matched)? {
                return Some(self.hashes_matched);
            }
            self.hashes_matched += 1;
        }
        None
    }
}
