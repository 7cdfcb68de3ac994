//! One player's side of the agreement on each tick's input, and on who has left.
//!
//! When a player goes, the others stop their rollback sessions. Each then takes the final input that
//! it lacks from whoever has confirmed the most. Once all report the same players gone and the same
//! tick, they start a new session there. So no confirmed tick is ever taken back.

use std::collections::VecDeque;
use std::net::SocketAddr;

use super::link::{Link, LobbyPacket};
use super::packet::{Packet, Run, Status};
use super::remote::{Recent, Remote};
use super::rollback::Rollback;
use super::tick_input::{EventQueue, PlayerInput, PlayerSet, TickInput};

pub(super) const HOST: usize = 0;
/// A player who is silent for this long is gone.
const TIMEOUT_SECONDS: f32 = 1.5;
/// One who has yet to be heard is still building the game.
const FIRST_TIMEOUT_SECONDS: f32 = 20.0;
/// Two guests who do not hear each other for this long also send by way of the host.
const RELAY_SECONDS: f32 = 0.15;
const PREDICTION_SECONDS: f32 = 1.0 / 3.0;
/// ggrs queues 128 ticks, and players can be two windows apart.
const MAX_WINDOW: usize = 60;
/// A player who leads by more ticks than this skips one.
const MAX_LEAD: f32 = 1.25;
const MAX_LOG_BYTES: usize = 900;

pub(super) struct Peer {
    link: Link,
    game_id: u64,
    local: usize,
    remotes: Vec<Remote>,
    tick_rate: u32,
    /// The most ticks that are predicted.
    window: usize,
    gone: PlayerSet,
    /// `None` while the players agree on how to go on.
    rollback: Option<Rollback>,
    pub(super) events: EventQueue,
    /// The ticks whose input is final.
    pub(super) log: Recent<TickInput>,
    /// The best guess at those that follow.
    pub(super) predicted: VecDeque<TickInput>,
    /// This player's input for the ticks that follow. A new session is given it again.
    own_input: VecDeque<PlayerInput>,
    /// The game's hash when it was built, and after each tick.
    pub(super) hashes: Recent<u32>,
    is_leaving: bool,
    polls: u64,
    last_skip: u64,
}

impl Peer {
    /// `addresses` has one for each player, this one included.
    pub(super) fn new(
        link: Link,
        game_id: u64,
        local: usize,
        addresses: &[SocketAddr],
        tick_rate: u32,
    ) -> Self {
        let window = ((PREDICTION_SECONDS * tick_rate as f32) as usize).clamp(4, MAX_WINDOW);
        let others = addresses.iter().enumerate().filter(|(player, _)| *player != local);
        let gone = PlayerSet::default();
        Self {
            link,
            game_id,
            local,
            remotes: others.map(|(player, &address)| Remote::new(player, address)).collect(),
            tick_rate,
            window,
            gone,
            rollback: Some(Rollback::new(addresses.len(), gone, local, 0, window)),
            events: EventQueue::default(),
            log: Recent::default(),
            predicted: VecDeque::new(),
            own_input: VecDeque::new(),
            hashes: Recent::default(),
            is_leaving: false,
            polls: 0,
            last_skip: 0,
        }
    }

    /// Call it once in each tick's time, after running the ticks that are in the log.
    /// `before_input` can add events, when this player's input for a new tick is about to be taken.
    pub(super) fn poll(&mut self, before_input: impl FnMut(&mut EventQueue)) {
        self.polls += 1;
        self.log.keep_last(4 * self.window);
        self.hashes.keep_last(16 * self.window);
        self.receive();
        if !self.is_leaving {
            self.notice_leavers();
            self.regroup();
            self.advance(before_input);
        }
        self.send();
        if self.local == HOST {
            self.serve_as_host();
        }
    }

    /// A player whose game differs from this one, and how many ticks had ended when it first did.
    pub(super) fn first_mismatch(&mut self) -> Option<(usize, u64)> {
        let remotes = self.remotes.iter_mut();
        let mismatches = remotes
            .filter_map(|remote| Some((remote.player, remote.first_mismatch(&self.hashes)?)));
        mismatches.min_by_key(|&(_, ticks)| ticks)
    }

    /// Waits no longer for a player who has yet to be heard.
    pub(super) fn stop_waiting_for(&mut self, player: usize) {
        self.remotes
            .iter_mut()
            .filter(|remote| remote.player == player)
            .for_each(|remote| remote.silence = u32::MAX);
    }

    /// Whether the others have gone on without this player.
    pub(super) fn was_dropped(&self) -> bool {
        self.present().next().is_none() && self.remotes.iter().any(|remote| remote.has_dropped_us)
    }

    /// Takes no more part. Keep polling until [`has_left`](Self::has_left).
    pub(super) fn leave(&mut self) {
        (self.is_leaving, self.rollback) = (true, None);
    }

    /// Whether each of the others knows, and has all the input and hashes that this player has.
    pub(super) fn has_left(&self) -> bool {
        self.present().all(|remote| {
            let is_done = |status: &Status| status.is_leaving || status.gone.contains(self.local);
            remote.status.as_ref().is_some_and(is_done)
                || remote.silence > self.polls_in(TIMEOUT_SECONDS)
        })
    }

    fn present(&self) -> impl Iterator<Item = &Remote> {
        self.remotes.iter().filter(|remote| !remote.is_gone())
    }

    fn shown(&self) -> u64 {
        self.log.end() + self.predicted.len() as u64
    }

    /// At a slow tick rate, a few lost packets must not be enough.
    fn polls_in(&self, seconds: f32) -> u32 {
        (seconds * self.tick_rate.max(10) as f32) as u32
    }

    fn receive(&mut self) {
        let (inbox, shown) = (&self.link.inbox, self.shown());
        for remote in &mut self.remotes {
            let direct_serial = inbox.direct_serial(remote.player, self.local);
            let is_direct =
                std::mem::replace(&mut remote.direct_serial, direct_serial) != direct_serial;
            remote.direct_silence =
                if is_direct { 0 } else { remote.direct_silence.saturating_add(1) };
            remote.silence = remote.silence.saturating_add(1);
            let Some(status) = inbox.take_status(remote.player, self.local) else { continue };
            if remote.is_gone() {
                remote.needs_telling = !status.gone.contains(self.local);
                continue;
            }
            if let (Some(rollback), Some(inputs)) = (&mut self.rollback, &status.inputs)
                && status.gone == self.gone
            {
                rollback.receive(remote.player, inputs);
            }
            remote.hear(status, shown);
        }
    }

    fn notice_leavers(&mut self) {
        let (mut gone, confirmed) = (self.gone, self.log.end());
        for remote in &mut self.remotes {
            let Some(status) = remote.status.as_ref().filter(|_| !gone.contains(remote.player))
            else {
                continue;
            };
            if status.gone.contains(self.local) {
                remote.has_dropped_us = true;
                gone.insert(remote.player);
                continue;
            }
            gone = gone.union(status.gone);
            if status.is_leaving {
                // Its last ticks come first, so that all who end in the same tick end alike.
                self.rollback = None;
                if confirmed >= status.confirmed {
                    gone.insert(remote.player);
                }
            }
        }
        let lateness = |remote: &Remote| {
            let timeout =
                if remote.status.is_some() { TIMEOUT_SECONDS } else { FIRST_TIMEOUT_SECONDS };
            remote.silence as f32 / self.polls_in(timeout) as f32
        };
        // If it is this player's own link that failed, all go at once, and none is blamed to the rest.
        if self.present().any(|remote| lateness(remote) > 1.0) {
            self.present()
                .filter(|remote| lateness(remote) > 0.5)
                .for_each(|remote| gone.insert(remote.player));
        }
        if gone != self.gone {
            (self.gone, self.rollback) = (gone, None);
            for remote in self.remotes.iter_mut().filter(|remote| gone.contains(remote.player)) {
                remote.last_shared_tick.get_or_insert(confirmed);
            }
        }
    }

    fn regroup(&mut self) {
        if self.rollback.is_some() {
            return;
        }
        let next_from_others = |peer: &Self| {
            peer.present().find_map(|remote| remote.status.as_ref()?.log.get(peer.log.end()))
        };
        while let Some(input) = next_from_others(self) {
            self.confirm(input);
        }
        let agrees = |status: &Status| {
            (status.gone, status.confirmed, status.is_leaving) == (self.gone, self.log.end(), false)
        };
        if self.present().all(|remote| remote.status.as_ref().is_some_and(agrees)) {
            let count = self.remotes.len() + 1;
            self.rollback =
                Some(Rollback::new(count, self.gone, self.local, self.log.end(), self.window));
        }
    }

    fn advance(&mut self, mut before_input: impl FnMut(&mut EventQueue)) {
        if self.present().any(|remote| remote.status.is_none()) || self.skips_for_lead() {
            return;
        }
        let (confirmed, shown) = (self.log.end(), self.shown());
        let Some(rollback) = &mut self.rollback else { return };
        // One tick, or in a new session all those that were already shown and then one.
        for tick in rollback.next_tick()..=shown {
            let index = (tick - confirmed) as usize;
            if index == self.own_input.len() {
                before_input(&mut self.events);
                self.own_input.push_back(self.events.take());
            }
            rollback.advance(self.own_input[index], |tick, input| {
                match self.predicted.get_mut((tick - confirmed) as usize) {
                    Some(guess) => *guess = input,
                    None => self.predicted.push_back(input),
                }
            });
            if rollback.next_tick() == tick {
                break;
            }
        }
        for _ in confirmed..rollback.confirmed() {
            self.confirm(self.predicted[0]);
        }
    }

    fn confirm(&mut self, input: TickInput) {
        self.log.push(input);
        self.predicted.pop_front();
        self.own_input.pop_front();
    }

    /// A player who is ahead would do all the predicting, and see the others jump about.
    fn skips_for_lead(&mut self) -> bool {
        let is_rested = self.polls - self.last_skip > self.window as u64 / 2;
        let skips = is_rested && self.present().any(|remote| remote.true_lead() > MAX_LEAD);
        if skips {
            self.last_skip = self.polls;
            self.remotes.iter_mut().for_each(|remote| remote.lead -= 1.0);
        }
        skips
    }

    fn send(&mut self) {
        let host = self.present().find(|remote| remote.player == HOST).map(|host| host.address);
        for remote in self.remotes.iter().filter(|remote| !remote.is_gone() || remote.needs_telling)
        {
            let status = self.status_for(remote);
            let is_asked = remote.status.as_ref().is_some_and(|status| status.wants_relay);
            if let Some(host) =
                host.filter(|_| remote.player != HOST && (status.wants_relay || is_asked))
            {
                let relayed = Status { is_relayed: true, ..status.clone() };
                self.link.send(host, self.game_id, &Packet::Status(relayed));
            }
            self.link.send(remote.address, self.game_id, &Packet::Status(status));
        }
        self.remotes.iter_mut().for_each(|remote| remote.needs_telling = false);
    }

    fn status_for(&self, remote: &Remote) -> Status {
        let reported = |field: fn(&Status) -> u64| remote.status.as_ref().map_or(0, field);
        let (mut log_bytes, mut hashes) = (0, 0..4 * self.window);
        let fits_log = |tick: &TickInput| {
            log_bytes += tick.players.iter().map(|input| input.len() + 2).sum::<usize>();
            log_bytes <= MAX_LOG_BYTES
        };
        let log = match self.rollback {
            None => self.log.run_from(reported(|status| status.confirmed), fits_log),
            Some(_) => Run::default(),
        };
        Status {
            from: self.local,
            to: remote.player,
            serial: self.polls,
            is_relayed: false,
            wants_relay: remote.direct_silence > self.polls_in(RELAY_SECONDS),
            gone: self.gone,
            is_leaving: self.is_leaving,
            confirmed: self.log.end(),
            shown: self.shown(),
            lead: remote.lead,
            inputs: self.rollback.as_ref().and_then(|rollback| rollback.message_for(remote.player)),
            log,
            hashes: self
                .hashes
                .run_from(reported(|status| status.hashes_matched), |_| hashes.next().is_some()),
            hashes_matched: remote.hashes_matched,
            last_shared_tick: remote.last_shared_tick,
        }
    }

    fn serve_as_host(&self) {
        for (from, to) in
            self.remotes.iter().flat_map(|from| self.remotes.iter().map(move |to| (from, to)))
        {
            if let Some(status) = self.link.inbox.take_status(from.player, to.player) {
                self.link.send(to.address, self.game_id, &Packet::Status(status));
            }
        }
        for LobbyPacket { from, id, packet } in self.link.inbox.take_lobby_packets() {
            if matches!(packet, Packet::Hello(_) | Packet::Foreign) {
                self.link.send(from, id, &Packet::Refused("its game has begun".to_owned()));
            }
        }
    }
}
