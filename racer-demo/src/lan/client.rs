//! Joining a race: the game's handle, and the thread that talks to the host.

use std::collections::VecDeque;
use std::io::ErrorKind;
use std::net::TcpStream;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender, TryRecvError};
use std::thread::{self, JoinHandle};
use std::time::{Instant, SystemTime};

use super::address::resolve;
use super::link::{Link, LinkError, POLL_INTERVAL, SILENCE_LIMIT};
use super::message::{MAGIC, PROTOCOL_VERSION, ToClient, ToHost};
use super::stall::StallDetector;
use crate::Error;
use crate::rules::{CARS, Controls, RaceState, Setup, TICK_RATE};

/// Room for the largest track.
const MAX_MESSAGE_LENGTH: usize = 4096;
/// How many messages may wait for a game that has stopped taking them: a minute of racing.
const MAX_BACKLOG: usize = 60 * TICK_RATE as usize;
/// With this many messages waiting, a client takes more than one in a tick.
const SLACK: usize = 2;
const NOT_A_HOST: &str = "the other side does not speak this game's protocol";
const DROPPED: &str = "the host dropped this game, which had stopped answering";
const CLOSED_DURING_STALL: &str =
    "this game stopped answering, and lost its connection to the host";

/// What the host has told a client.
#[derive(Clone, Debug, PartialEq)]
pub enum HostUpdate {
    /// Everyone is in the lobby, and this is the next race.
    Lobby(Setup),
    /// A tick of the race, checked and in order. Tick 0 starts one.
    State(Box<RaceState>),
}

/// A player's connection to a host. No call waits on the network; dropping it leaves the race.
#[derive(Debug)]
pub struct Client {
    outbox: Sender<ToHost>,
    inbox: Receiver<ToClient>,
    /// Taken from the inbox early, since a channel cannot tell its length.
    peeked: VecDeque<ToClient>,
    /// Returns why the connection ended.
    thread: Option<JoinHandle<Error>>,
    car: usize,
    players: [bool; CARS],
    setup: Option<Setup>,
    next_tick: u32,
    sent: u32,
    /// The controls that are on their way, the newest last.
    unacknowledged: VecDeque<Controls>,
}

impl Client {
    /// Starts to connect. Failure, like all else, comes through [`Client::poll`].
    pub fn join(address: &str) -> Client {
        let (outbox, from_game) = mpsc::channel();
        let (to_game, inbox) = mpsc::sync_channel(MAX_BACKLOG);
        let address = address.to_owned();
        let thread = thread::spawn(move || match connect(&address) {
            Ok(link) => exchange_messages(link, &from_game, &to_game),
            Err(error) => error,
        });
        Client {
            outbox,
            inbox,
            peeked: VecDeque::new(),
            thread: Some(thread),
            car: 0,
            players: [false; CARS],
            setup: None,
            next_tick: 0,
            sent: 0,
            unacknowledged: VecDeque::new(),
        }
    }

    /// This player's car, once a [`HostUpdate::Lobby`] has come.
    pub fn car(&self) -> usize {
        self.car
    }

    /// The cars that have a player.
    pub fn players(&self) -> [bool; CARS] {
        self.players
    }

    /// Sends this tick's controls.
    pub fn drive(&mut self, controls: Controls) {
        self.sent = self.sent.wrapping_add(1);
        if self.unacknowledged.len() == TICK_RATE as usize {
            self.unacknowledged.pop_front();
        }
        self.unacknowledged.push_back(controls);
        // If the thread has ended, `poll` says why.
        self.outbox.send(ToHost::Drive { number: self.sent, controls }).ok();
    }

    /// The controls that were sent but that the latest state does not show yet, the oldest first.
    pub fn unacknowledged(&self) -> impl Iterator<Item = Controls> {
        self.unacknowledged.iter().copied()
    }

    /// Whether `SLACK` or more messages are waiting. Fewer just smooth over uneven arrival.
    pub fn is_behind(&mut self) -> bool {
        self.peeked.extend(self.inbox.try_iter().take(SLACK - self.peeked.len()));
        self.peeked.len() == SLACK
    }

    /// The next update, if any. An error is final, and comes after all that arrived before it.
    pub fn poll(&mut self) -> Result<Option<HostUpdate>, Error> {
        loop {
            let next = match self.peeked.pop_front() {
                Some(message) => Ok(message),
                None => self.inbox.try_recv(),
            };
            match next {
                Ok(message) => {
                    if let Some(update) = self.handle_message(message)? {
                        return Ok(Some(update));
                    }
                }
                Err(TryRecvError::Empty) => return Ok(None),
                Err(TryRecvError::Disconnected) => {
                    let reason = self.thread.take().and_then(|thread| thread.join().ok());
                    return Err(reason.unwrap_or_else(|| "the connection has ended".into()));
                }
            }
        }
    }

    fn handle_message(&mut self, message: ToClient) -> Result<Option<HostUpdate>, Error> {
        match message {
            ToClient::Refused(refusal) => return Err(refusal.to_string().into()),
            ToClient::Welcome { car } if usize::from(car) < CARS => self.car = usize::from(car),
            ToClient::Players(players) if !players[self.car] => return Err(DROPPED.into()),
            ToClient::Players(players) => self.players = players,
            ToClient::Lobby(setup) => {
                (self.setup, self.next_tick) = (Some(setup.clone()), 0);
                return Ok(Some(HostUpdate::Lobby(setup)));
            }
            ToClient::State { state, acknowledged } if self.can_follow(&state) => {
                self.next_tick = state.tick.wrapping_add(1);
                let on_the_way = self.sent.wrapping_sub(acknowledged[self.car]) as usize;
                self.unacknowledged.drain(..self.unacknowledged.len().saturating_sub(on_the_way));
                return Ok(Some(HostUpdate::State(state)));
            }
            _ => return Err(NOT_A_HOST.into()),
        }
        Ok(None)
    }

    fn can_follow(&self, state: &RaceState) -> bool {
        (state.tick == 0 || state.tick == self.next_tick)
            && self.setup.as_ref().is_some_and(|setup| state.is_plausible(&setup.track))
    }
}

fn connect(address: &str) -> Result<Link, Error> {
    let mut cause = String::new();
    for candidate in resolve(address)? {
        cause = match TcpStream::connect_timeout(&candidate, SILENCE_LIMIT) {
            Ok(stream) => return Ok(Link::new(stream, MAX_MESSAGE_LENGTH)?),
            Err(error) => match error.kind() {
                ErrorKind::ConnectionRefused => {
                    "connection refused; is anyone hosting there?".into()
                }
                ErrorKind::TimedOut => "no answer".into(),
                _ => error.to_string(),
            },
        };
    }
    Err(format!("cannot join {address}: {cause}").into())
}

/// Carries messages both ways until it cannot, and answers pings even while the game is busy.
fn exchange_messages(
    mut link: Link,
    from_game: &Receiver<ToHost>,
    to_game: &SyncSender<ToClient>,
) -> Error {
    link.send(&ToHost::Hello { magic: MAGIC, version: PROTOCOL_VERSION });
    let mut last_heard = Instant::now();
    let mut stalls = StallDetector::new(SystemTime::now());
    loop {
        // A failed write is not the end: what the host said before it left is still to be read.
        let flushed = link.flush();
        let received = link.receive();
        let has_stalled = stalls.check(SystemTime::now());
        match received {
            Ok(Some(message)) => {
                last_heard = Instant::now();
                if let ToClient::Ping(number) = message {
                    link.send(&ToHost::Pong(number));
                } else if to_game.try_send(message).is_err() {
                    return "this game fell too far behind the host".into();
                }
                if flushed != Err(LinkError::Silent) {
                    continue;
                }
            }
            Ok(None) => {}
            Err(LinkError::Garbled) => return NOT_A_HOST.into(),
            // After a long stall, the host's notice may have been lost with the connection.
            Err(_) if has_stalled => return CLOSED_DURING_STALL.into(),
            Err(_) => return "the host has left, or closed the connection".into(),
        }
        if flushed == Err(LinkError::Silent) || last_heard.elapsed() > SILENCE_LIMIT {
            return "the host is not answering".into();
        }
        match from_game.recv_timeout(POLL_INTERVAL) {
            Ok(message) => link.send(&message),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return "this player has left".into(),
        }
    }
}
