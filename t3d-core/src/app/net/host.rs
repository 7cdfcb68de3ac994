//! The host's side of the lobby.

use std::net::{Ipv4Addr, SocketAddr};

use super::game::NetGame;
use super::link::{Link, LobbyPacket};
use super::packet::{CHUNK_BYTES, Hello, Packet, Welcome};
use super::peer::{HOST, Peer};
use super::terms::{MAX_SETUP_BYTES, SharedStart, Terms};
use crate::app::netplay::{Agreement, Lobby, Seat};
use crate::app::options::Options;
use crate::app::players::{MAX_PLAYER_SETUP_BYTES, NetRole};
use crate::app::start::{Start, fresh_number};
use crate::value::error::{Error, ErrorKind};

/// A guest who is silent for this long gives up its seat.
const SEAT_SECONDS: u32 = 2;
/// How long the guests have to build the game, before the host goes on without hearing from them.
const BUILD_SECONDS: u32 = 10;
const MAX_CHUNKS_SENT: usize = 16;

struct Guest {
    id: u64,
    address: SocketAddr,
    hello: Hello,
    silence: u32,
}

pub(super) struct Host {
    link: Link,
    shown_address: String,
    players: usize,
    terms: Terms,
    tick_rate: u32,
    own: Start,
    game_id: u64,
    guests: Vec<Guest>,
    /// Once all are in: the start, and its bytes.
    start: Option<(SharedStart, Vec<u8>)>,
}

impl Host {
    pub(super) fn new(
        link: Link,
        shown_address: String,
        players: usize,
        options: &Options,
        own: Start,
    ) -> Result<Self, Error> {
        if own.setup.len() > MAX_SETUP_BYTES {
            return Err(Error::new(
                ErrorKind::TooLarge,
                "the set-up of a network game is limited to 1 MiB",
            ));
        }
        let game_id = fresh_number();
        link.inbox.set_game_id(game_id);
        let (terms, tick_rate) = (Terms::of(options)?, options.tick_rate);
        Ok(Self {
            link,
            shown_address,
            players,
            terms,
            tick_rate,
            own,
            game_id,
            guests: Vec::new(),
            start: None,
        })
    }

    fn refusal(&self, id: u64, hello: &Hello) -> Option<String> {
        let is_full =
            self.guests.len() + 1 == self.players && self.guests.iter().all(|guest| guest.id != id);
        self.terms.refusal(&hello.terms).or_else(|| match hello.seed {
            Some(seed) if seed != self.own.seed => {
                Some(format!("its seed is {}, not {seed}", self.own.seed))
            }
            _ if hello.player_setup.len() > MAX_PLAYER_SETUP_BYTES => {
                Some("the player's set-up is too long".to_owned())
            }
            _ => is_full.then(|| "its game is full".to_owned()),
        })
    }

    fn answer(&mut self, address: SocketAddr, id: u64, hello: Hello) {
        if let Some(reason) = self.refusal(id, &hello) {
            return self.link.send(address, id, &Packet::Refused(reason));
        }
        let mut index = self.guests.iter().position(|guest| guest.id == id);
        if hello.game_id == Some(self.game_id) {
            let index = *index.get_or_insert(self.guests.len());
            if index == self.guests.len() {
                self.guests.push(Guest { id, address, hello: hello.clone(), silence: 0 });
            }
            self.guests[index].silence = 0;
            self.send_chunks(&self.guests[index], &hello.wanted_chunks);
        }
        let welcome = Welcome {
            game_id: self.game_id,
            players: self.players,
            guests: self.guests.iter().map(|guest| guest.address).collect(),
            seat: index.map(|index| index + 1),
            start_bytes: self.start.as_ref().map(|(_, bytes)| bytes.len()),
        };
        self.link.send(address, id, &Packet::Welcome(welcome));
    }

    fn send_chunks(&self, guest: &Guest, wanted: &[u32]) {
        let Some((_, bytes)) = &self.start else { return };
        for &index in wanted.iter().take(MAX_CHUNKS_SENT) {
            if let Some(chunk) = bytes.chunks(CHUNK_BYTES).nth(index as usize) {
                self.link.send(guest.address, guest.id, &Packet::Chunk(index, chunk.to_vec()));
            }
        }
    }

    fn shared_start(&self) -> (SharedStart, Vec<u8>) {
        let prologue = &self.own.prologue;
        // Each guest knows the host's address better than the host does.
        let host = ((Ipv4Addr::UNSPECIFIED, 0).into(), prologue.roster.setups[HOST].clone());
        let guests =
            self.guests.iter().map(|guest| (guest.address, guest.hello.player_setup.clone()));
        let start = SharedStart {
            seed: self.own.seed,
            setup: self.own.setup.clone(),
            storage: prologue.storage.to_text(),
            is_monkey: prologue.is_monkey || self.guests.iter().any(|guest| guest.hello.is_monkey),
            players: [host].into_iter().chain(guests).collect(),
        };
        let bytes = postcard::to_allocvec(&start).expect("a start is plain data");
        (start, bytes)
    }
}

impl Lobby for Host {
    fn poll(&mut self) -> Result<Option<Agreement>, Error> {
        self.guests.iter_mut().for_each(|guest| guest.silence += 1);
        for LobbyPacket { from, id, packet } in self.link.inbox.take_lobby_packets() {
            match packet {
                Packet::Hello(hello) => self.answer(from, id, hello),
                // Any packet of this protocol tells it as much.
                Packet::Foreign => self.link.send(from, id, &Packet::Refused(String::new())),
                _ => {}
            }
        }
        let Some((start, _)) = &self.start else {
            self.guests.retain(|guest| guest.silence <= SEAT_SECONDS * self.tick_rate.max(10));
            // Not while one of them may have just gone.
            let are_all_here =
                self.guests.iter().all(|guest| guest.silence <= self.tick_rate.div_ceil(4));
            if self.guests.len() + 1 == self.players && are_all_here {
                self.start = Some(self.shared_start());
            }
            return Ok(None);
        };
        // Building the game leaves nobody to answer, so it waits until all have the start.
        let needs_nothing = |(player, guest): (usize, &Guest)| {
            self.link.inbox.direct_serial(player, HOST) > 0
                || guest.silence > BUILD_SECONDS * self.tick_rate
        };
        if !(1..).zip(&self.guests).all(needs_nothing) {
            return Ok(None);
        }
        let addresses: Vec<_> = start.players.iter().map(|(address, _)| *address).collect();
        let mut peer = Peer::new(self.link.clone(), self.game_id, HOST, &addresses, self.tick_rate);
        let unheard =
            (1..self.players).filter(|&player| self.link.inbox.direct_serial(player, HOST) == 0);
        unheard.for_each(|player| peer.stop_waiting_for(player));
        Ok(Some((start.for_player(HOST, &self.own)?, Box::new(NetGame::new(peer)))))
    }

    fn role(&self) -> NetRole {
        NetRole::Host { address: self.shown_address.clone(), players: self.players }
    }

    fn seats(&self) -> Vec<Seat> {
        let guests = self.guests.iter().map(|guest| Seat::Taken(guest.address));
        [Seat::Own]
            .into_iter()
            .chain(guests)
            .chain(std::iter::repeat(Seat::Free))
            .take(self.players)
            .collect()
    }
}
