//! One TCP connection that never blocks and holds a bounded amount of memory.

use std::io::{self, ErrorKind, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::time::Duration;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::frame::{self, Decoder, Garbled};

/// How long a network thread waits for its game before it looks at its sockets again.
pub(super) const POLL_INTERVAL: Duration = Duration::from_millis(2);
/// A peer that has not been heard from for this long is gone.
pub(super) const SILENCE_LIMIT: Duration = Duration::from_secs(4);
/// The most that waits for a peer, over what the system buffers: several seconds of a race.
const MAX_UNSENT: usize = 64 * 1024;

/// Why a link is of no more use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum LinkError {
    Closed,
    Garbled,
    Silent,
    Flooding,
}

#[derive(Debug)]
pub(super) struct Link {
    stream: TcpStream,
    decoder: Decoder,
    unsent: Vec<u8>,
}

impl Link {
    /// `max_length` is the longest message that the peer may send.
    pub(super) fn new(stream: TcpStream, max_length: usize) -> io::Result<Link> {
        stream.set_nodelay(true)?;
        stream.set_nonblocking(true)?;
        Ok(Link { stream, decoder: Decoder::new(max_length), unsent: Vec::new() })
    }

    /// Queues a message for [`Link::flush`].
    pub(super) fn send(&mut self, message: &impl Serialize) {
        self.unsent.extend(frame::encode(message));
    }

    /// Writes as much as the system takes.
    pub(super) fn flush(&mut self) -> Result<(), LinkError> {
        while !self.unsent.is_empty() {
            match progress(self.stream.write(&self.unsent))? {
                0 if self.unsent.len() > MAX_UNSENT => return Err(LinkError::Silent),
                0 => break,
                written => drop(self.unsent.drain(..written)),
            }
        }
        Ok(())
    }

    /// The next message, if one has arrived.
    pub(super) fn receive<M: DeserializeOwned>(&mut self) -> Result<Option<M>, LinkError> {
        loop {
            if let Some(message) = self.decoder.take().map_err(|Garbled| LinkError::Garbled)? {
                return Ok(Some(message));
            }
            let mut bytes = [0; 1024];
            match progress(self.stream.read(&mut bytes))? {
                0 => return Ok(None),
                read => self.decoder.feed(&bytes[..read]),
            }
        }
    }

    /// Does one step of an orderly close. It fails with `Closed` once the peer has closed its end.
    ///
    /// Closing a socket with bytes unread resets it, and the peer may lose the last messages.
    pub(super) fn poll_shutdown(&mut self) -> Result<(), LinkError> {
        self.flush()?;
        if self.unsent.is_empty() {
            // Some systems object to a second shutdown; the read reports any real failure.
            self.stream.shutdown(Shutdown::Write).ok();
        }
        progress(self.stream.read(&mut [0; 1024])).map(drop)
    }
}

/// The bytes that a read or write moved: 0 if it would have had to wait.
fn progress(result: io::Result<usize>) -> Result<usize, LinkError> {
    match result {
        Ok(0) => Err(LinkError::Closed),
        Ok(count) => Ok(count),
        Err(error) if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted) => {
            Ok(0)
        }
        Err(_) => Err(LinkError::Closed),
    }
}
