//! Messages on a byte stream: four bytes of length, little-endian, then that much postcard.

use serde::Serialize;
use serde::de::DeserializeOwned;

const PREFIX: usize = size_of::<u32>();

/// The stream holds something that is not a message, and cannot be read further.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Garbled;

pub fn encode(message: &impl Serialize) -> Vec<u8> {
    let mut frame = postcard::to_extend(message, vec![0; PREFIX]).expect("messages are plain data");
    let length = (frame.len() - PREFIX) as u32;
    frame[..PREFIX].copy_from_slice(&length.to_le_bytes());
    frame
}

/// Puts messages back together, however the stream was split or joined.
#[derive(Debug)]
pub struct Decoder {
    bytes: Vec<u8>,
    max_length: usize,
}

impl Decoder {
    /// A frame that claims more than `max_length` bytes is refused before any of it is awaited.
    pub fn new(max_length: usize) -> Decoder {
        Decoder { bytes: Vec::new(), max_length }
    }

    pub fn feed(&mut self, bytes: &[u8]) {
        self.bytes.extend_from_slice(bytes);
    }

    /// The next message, if all of it has arrived.
    pub fn take<M: DeserializeOwned>(&mut self) -> Result<Option<M>, Garbled> {
        let Some((prefix, rest)) = self.bytes.split_first_chunk::<PREFIX>() else {
            return Ok(None);
        };
        let length = u32::from_le_bytes(*prefix) as usize;
        if length > self.max_length {
            return Err(Garbled);
        }
        let Some(body) = rest.get(..length) else {
            return Ok(None);
        };
        let message = postcard::from_bytes(body).map_err(|_| Garbled)?;
        self.bytes.drain(..PREFIX + length);
        Ok(Some(message))
    }
}
