//! The host's network thread: it lets players in, gathers their controls and relays the race.

use std::net::TcpListener;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::Instant;

use super::link::{LinkError, POLL_INTERVAL};
use super::message::{Refusal, ToClient};
use super::peer::Peer;
use crate::rules::{CARS, Controls, Setup};

/// The most connections that may wait without a seat. One more pushes out an earlier one.
pub const MAX_WAITING: usize = 32;

/// What a client last did with its car.
#[derive(Clone, Copy, Debug)]
pub(super) struct Seat {
    pub(super) controls: Controls,
    pub(super) number: u32,
    pub(super) received: Instant,
}

/// By car. The host's own, car 0, is always `None`.
pub(super) type Seats = [Option<Seat>; CARS];

pub(super) fn players(seats: &Seats) -> [bool; CARS] {
    std::array::from_fn(|car| car == 0 || seats[car].is_some())
}

#[derive(Debug)]
pub(super) struct Server {
    waiting: Vec<Peer>,
    seated: [Option<(Peer, Seat)>; CARS],
    setup: Setup,
    is_racing: bool,
    published: Arc<Mutex<Seats>>,
}

impl Server {
    pub(super) fn new(setup: Setup, published: Arc<Mutex<Seats>>) -> Server {
        Server {
            waiting: Vec::new(),
            seated: Default::default(),
            setup,
            is_racing: false,
            published,
        }
    }

    /// Serves until the game drops its end of `outbox`.
    pub(super) fn run(mut self, listener: TcpListener, outbox: &Receiver<ToClient>) {
        loop {
            match outbox.recv_timeout(POLL_INTERVAL) {
                Ok(message) => self.announce(&message),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => break,
            }
            for message in outbox.try_iter() {
                self.announce(&message);
            }
            let now = Instant::now();
            self.accept(&listener, now);
            self.poll_waiting(now);
            self.poll_seated(now);
            let seats = self.seats();
            *self.published.lock().unwrap_or_else(PoisonError::into_inner) = seats;
        }
        drop(listener);
        self.close();
    }

    fn seats(&self) -> Seats {
        self.seated.each_ref().map(|place| place.as_ref().map(|(_, seat)| *seat))
    }

    fn announce(&mut self, message: &ToClient) {
        match message {
            ToClient::Lobby(setup) => (self.setup, self.is_racing) = (setup.clone(), false),
            ToClient::State { state, .. } => self.is_racing = !state.is_over(),
            _ => {}
        }
        for (peer, _) in self.seated.iter_mut().flatten() {
            peer.send(message);
        }
    }

    fn announce_players(&mut self) {
        self.announce(&ToClient::Players(players(&self.seats())));
    }

    fn accept(&mut self, listener: &TcpListener, now: Instant) {
        // A few at a time, so that each is heard before later ones can push it out.
        for stream in listener.incoming().take(MAX_WAITING / 8).map_while(Result::ok) {
            if self.waiting.len() == MAX_WAITING {
                let stranger = self.waiting.iter().position(|peer| !peer.has_greeted());
                self.waiting.remove(stranger.unwrap_or(0));
            }
            self.waiting.extend(Peer::new(stream, now));
        }
    }

    fn poll_waiting(&mut self, now: Instant) {
        self.waiting.retain_mut(|peer| peer.poll(now).is_ok());
        while let Some(index) = self.waiting.iter().position(Peer::is_verified) {
            match (1..CARS).find(|&car| self.seated[car].is_none()) {
                None => self.waiting[index].refuse(Refusal::Full, now),
                Some(_) if self.is_racing => self.waiting[index].refuse(Refusal::Started, now),
                Some(car) => {
                    let mut peer = self.waiting.remove(index);
                    peer.send(&ToClient::Welcome { car: car as u8 });
                    peer.send(&ToClient::Lobby(self.setup.clone()));
                    let seat = Seat { controls: Controls::IDLE, number: 0, received: now };
                    self.seated[car] = Some((peer, seat));
                    self.announce_players();
                }
            }
        }
    }

    fn poll_seated(&mut self, now: Instant) {
        for car in 1..CARS {
            let Some((peer, seat)) = &mut self.seated[car] else { continue };
            match peer.poll(now) {
                Ok(Some((number, controls))) => *seat = Seat { controls, number, received: now },
                Ok(None) => {}
                Err(error) => {
                    log::info!("player {} is out: {error:?}", car + 1);
                    self.unseat(car, error, now);
                }
            }
        }
    }

    /// A player who has only stalled may wake up, and is then sent the players without their car.
    fn unseat(&mut self, car: usize, error: LinkError, now: Instant) {
        let Some((mut peer, _)) = self.seated[car].take() else { return };
        self.announce_players();
        if error == LinkError::Silent && self.waiting.len() < MAX_WAITING {
            peer.send(&ToClient::Players(players(&self.seats())));
            peer.dismiss(now);
            self.waiting.push(peer);
        }
    }

    /// Sees that the end of the race reaches everyone who still listens.
    fn close(self) {
        let mut peers: Vec<Peer> =
            self.seated.into_iter().flatten().map(|(peer, _)| peer).collect();
        for peer in &mut peers {
            peer.dismiss(Instant::now());
        }
        while !peers.is_empty() {
            peers.retain_mut(|peer| peer.poll(Instant::now()).is_ok());
            thread::sleep(POLL_INTERVAL);
        }
    }
}
