//! The host's view of one connection, and the checks that it must keep passing.

use std::hash::{BuildHasher, RandomState};
use std::io;
use std::net::TcpStream;
use std::time::{Duration, Instant};

use super::link::{Link, LinkError, SILENCE_LIMIT};
use super::message::{MAGIC, PROTOCOL_VERSION, Refusal, ToClient, ToHost};
use crate::rules::Controls;

/// Far more than any message from a client, to leave room for a later version's `Hello`.
const MAX_MESSAGE_LENGTH: usize = 256;
const PING_INTERVAL: Duration = Duration::from_millis(500);
/// A client sends about 62; the rest is for those that a stall delivers at once.
const MAX_MESSAGES_PER_SECOND: u32 = 600;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stage {
    Connected,
    Greeted,
    /// It has answered a ping, so it reads as well as writes.
    Verified,
    Leaving,
}

#[derive(Debug)]
pub(super) struct Peer {
    link: Link,
    stage: Stage,
    /// The ping that it has yet to answer.
    ping: Option<u64>,
    /// When it connected, last answered a ping, was sent another, or was told to leave.
    timer_started: Instant,
    second_began: Instant,
    messages_this_second: u32,
}

impl Peer {
    pub(super) fn new(stream: TcpStream, now: Instant) -> io::Result<Peer> {
        Ok(Peer {
            link: Link::new(stream, MAX_MESSAGE_LENGTH)?,
            stage: Stage::Connected,
            ping: None,
            timer_started: now,
            second_began: now,
            messages_this_second: 0,
        })
    }

    /// Whether it may have a seat, if one is free.
    pub(super) fn is_verified(&self) -> bool {
        self.stage == Stage::Verified
    }

    /// Whether it has sent a valid `Hello`.
    pub(super) fn has_greeted(&self) -> bool {
        matches!(self.stage, Stage::Greeted | Stage::Verified)
    }

    pub(super) fn send(&mut self, message: &ToClient) {
        self.link.send(message);
    }

    pub(super) fn refuse(&mut self, refusal: Refusal, now: Instant) {
        self.send(&ToClient::Refused(refusal));
        self.dismiss(now);
    }

    /// Closes the connection once all that was sent has arrived.
    pub(super) fn dismiss(&mut self, now: Instant) {
        if self.stage != Stage::Leaving {
            (self.stage, self.timer_started) = (Stage::Leaving, now);
        }
    }

    /// Reads and writes what it can. Returns the newest controls that came, with their number.
    pub(super) fn poll(&mut self, now: Instant) -> Result<Option<(u32, Controls)>, LinkError> {
        let mut newest = None;
        while self.stage != Stage::Leaving {
            let Some(message) = self.link.receive()? else { break };
            self.count_message(now)?;
            match (message, self.stage) {
                (ToHost::Hello { magic: MAGIC, version }, Stage::Connected) => {
                    self.greet(version, now)
                }
                (ToHost::Pong(echo), _) if self.ping == Some(echo) => {
                    (self.stage, self.ping, self.timer_started) = (Stage::Verified, None, now);
                }
                (ToHost::Drive { number, controls }, Stage::Verified) => {
                    newest = Some((number, controls))
                }
                _ => return Err(LinkError::Garbled),
            }
        }
        if self.is_verified() && self.ping.is_none() && now - self.timer_started > PING_INTERVAL {
            // Silence is timed from the ping, so a stall of the host's own costs nobody a seat.
            self.timer_started = now;
            self.send_ping();
        }
        if now - self.timer_started > SILENCE_LIMIT {
            return Err(LinkError::Silent);
        }
        match self.stage {
            Stage::Leaving => self.link.poll_shutdown()?,
            _ => self.link.flush()?,
        }
        Ok(newest)
    }

    fn greet(&mut self, version: u16, now: Instant) {
        if version == PROTOCOL_VERSION {
            self.stage = Stage::Greeted;
            self.send_ping();
        } else {
            self.refuse(Refusal::Version(PROTOCOL_VERSION), now);
        }
    }

    fn send_ping(&mut self) {
        let number = RandomState::new().hash_one(self.timer_started);
        self.ping = Some(number);
        self.send(&ToClient::Ping(number));
    }

    fn count_message(&mut self, now: Instant) -> Result<(), LinkError> {
        if now - self.second_began >= Duration::from_secs(1) {
            (self.second_began, self.messages_this_second) = (now, 0);
        }
        self.messages_this_second += 1;
        if self.messages_this_second > MAX_MESSAGES_PER_SECOND {
            return Err(LinkError::Flooding);
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::net::TcpListener;

    use super::*;

    #[test]
    fn silence_counts_from_the_unanswered_ping() {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let stream = TcpStream::connect(listener.local_addr().unwrap()).unwrap();
        let start = Instant::now();
        let mut peer = Peer { stage: Stage::Verified, ..Peer::new(stream, start).unwrap() };
        let asked = start + SILENCE_LIMIT * 2;
        assert_eq!(peer.poll(asked), Ok(None));
        assert_eq!(peer.poll(asked + SILENCE_LIMIT), Ok(None));
        assert_eq!(peer.poll(asked + SILENCE_LIMIT + PING_INTERVAL), Err(LinkError::Silent));
    }
}
