//! A guest's side of the lobby.

use std::net::SocketAddr;

use super::game::NetGame;
use super::link::{Link, LobbyPacket};
use super::packet::{CHUNK_BYTES, Hello, Packet, Welcome};
use super::peer::{HOST, Peer};
use super::terms::{MAX_START_BYTES, SharedStart, Terms, unreadable_start};
use crate::app::netplay::{Agreement, Lobby, Seat};
use crate::app::options::Options;
use crate::app::players::{MAX_PLAYERS, NetRole};
use crate::app::start::{Start, fresh_number};
use crate::value::error::{Error, ErrorKind};

const TIMEOUT_SECONDS: u32 = 10;
const CHUNKS_A_POLL: usize = 8;

pub(super) struct Guest {
    link: Link,
    host: SocketAddr,
    id: u64,
    hello: Hello,
    tick_rate: u32,
    own: Start,
    silence: u32,
    welcome: Option<Welcome>,
    /// The parts of the game's start, once its length is known.
    chunks: Vec<Option<Vec<u8>>>,
    /// Those that are missing are asked for in turn, from this one.
    next_chunk: usize,
}

impl Guest {
    pub(super) fn new(
        link: Link,
        host: SocketAddr,
        options: &Options,
        own: Start,
    ) -> Result<Self, Error> {
        let hello = Hello {
            terms: Terms::of(options)?,
            seed: options.seed,
            player_setup: own.prologue.roster.setups[0].clone(),
            is_monkey: options.monkey,
            game_id: None,
            wanted_chunks: Vec::new(),
        };
        Ok(Self {
            link,
            host,
            id: fresh_number(),
            hello,
            tick_rate: options.tick_rate,
            own,
            silence: 0,
            welcome: None,
            chunks: Vec::new(),
            next_chunk: 0,
        })
    }

    fn hear(&mut self, packet: Packet) -> Result<(), Error> {
        self.silence = 0;
        match packet {
            Packet::Refused(reason) => {
                let reason: String = reason.chars().filter(|c| !c.is_control()).take(300).collect();
                return Err(self.failure(&format!("refused: {reason}")));
            }
            Packet::Foreign => {
                return Err(self.failure("was built with another version of t3d's netplay"));
            }
            // An earlier one may arrive after the one that gave the start's length.
            Packet::Welcome(welcome) if self.chunks.is_empty() => {
                let bytes = welcome.start_bytes.unwrap_or(0);
                if bytes > MAX_START_BYTES || welcome.players > MAX_PLAYERS {
                    return Err(unreadable_start());
                }
                self.chunks = vec![None; bytes.div_ceil(CHUNK_BYTES)];
                self.link.inbox.set_game_id(welcome.game_id);
                (self.hello.game_id, self.welcome) = (Some(welcome.game_id), Some(welcome));
            }
            Packet::Chunk(index, bytes) if bytes.len() <= CHUNK_BYTES => {
                if let Some(chunk) = self.chunks.get_mut(index as usize) {
                    *chunk = Some(bytes);
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn agreement(&self, welcome: &Welcome) -> Result<Agreement, Error> {
        let bytes: Vec<u8> = self.chunks.iter().flatten().flatten().copied().collect();
        let shared: SharedStart = postcard::from_bytes(&bytes).map_err(|_| unreadable_start())?;
        let seat = welcome.seat.filter(|&seat| seat != HOST).ok_or_else(unreadable_start)?;
        let start = shared.for_player(seat, &self.own)?;
        let mut addresses: Vec<_> = shared.players.iter().map(|(address, _)| *address).collect();
        addresses[HOST] = self.host;
        let peer = Peer::new(self.link.clone(), welcome.game_id, seat, &addresses, self.tick_rate);
        Ok((start, Box::new(NetGame::new(peer))))
    }

    fn failure(&self, what: &str) -> Error {
        Error::new(ErrorKind::Network, format!("the host at {} {what}", self.host))
    }
}

impl Lobby for Guest {
    fn poll(&mut self) -> Result<Option<Agreement>, Error> {
        self.silence += 1;
        for LobbyPacket { id, packet, .. } in self.link.inbox.take_lobby_packets() {
            if id == self.id && !matches!(packet, Packet::Hello(_)) {
                self.hear(packet)?;
            }
        }
        if self.silence > TIMEOUT_SECONDS * self.tick_rate {
            let what = if self.welcome.is_some() { "no longer answers" } else { "does not answer" };
            return Err(self.failure(what));
        }
        let count = self.chunks.len();
        let in_turn = (0..count).map(|step| (self.next_chunk + step) % count);
        let missing = in_turn.filter(|&index| self.chunks[index].is_none()).take(CHUNKS_A_POLL);
        self.hello.wanted_chunks = missing.map(|index| index as u32).collect();
        match (self.hello.wanted_chunks.last(), &self.welcome) {
            (Some(&last), _) => self.next_chunk = last as usize + 1,
            (None, Some(welcome)) if count > 0 => return self.agreement(welcome).map(Some),
            (None, _) => {}
        }
        self.link.send(self.host, self.id, &Packet::Hello(self.hello.clone()));
        Ok(None)
    }

    fn role(&self) -> NetRole {
        NetRole::Guest { address: self.host.to_string() }
    }

    fn seats(&self) -> Vec<Seat> {
        let Some(welcome) = &self.welcome else { return Vec::new() };
        let seat = |player: usize| match [self.host].iter().chain(&welcome.guests).nth(player) {
            _ if welcome.seat == Some(player) => Seat::Own,
            Some(&address) => Seat::Taken(address),
            None => Seat::Free,
        };
        (0..welcome.players).map(seat).collect()
    }
}
