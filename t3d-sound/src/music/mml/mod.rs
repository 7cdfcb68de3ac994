//! Music Macro Language: tunes as text.
//!
//! `parse` turns the text into commands, `voice` plays each voice's commands into notes on a grid of
//! ticks, and `schedule` turns the ticks of all voices into time.

mod command;
mod parse;
mod scanner;
mod schedule;
mod voice;

use std::borrow::Cow;

use super::parse::Song;
use crate::error::{Error, ErrorKind};

const MAX_BYTES: usize = 1 << 20;
/// A binary format has a zero this early. A later one is a mistake in text, which has a place.
const HEADER_BYTES: usize = 32;

/// A mistake, and the byte of the text at which it starts.
struct Fault {
    at: usize,
    kind: ErrorKind,
    cause: String,
}

impl Fault {
    fn new(at: usize, cause: impl Into<String>) -> Self {
        Self { at, kind: ErrorKind::Format, cause: cause.into() }
    }

    fn too_large(at: usize, cause: impl Into<String>) -> Self {
        Self { kind: ErrorKind::TooLarge, ..Self::new(at, cause) }
    }

    fn to_error(&self, text: &str) -> Error {
        let before = text[..self.at].trim_start_matches('\u{feff}').replace("\r\n", "\n");
        let lines = before.split(['\n', '\r']);
        let line = lines.clone().count();
        let column = 1 + lines.rev().take(1).flat_map(str::chars).count();
        Error::new(self.kind, format!("line {line}, column {column}: {}", self.cause))
    }
}

pub(super) fn read(text: &str) -> Result<Song, Error> {
    crate::file::check_size(text.len() as u64, MAX_BYTES)?;
    let song = parse::parse(text).and_then(|tune| schedule::to_song(&tune));
    song.map_err(|fault| fault.to_error(text))
}

/// Reads a file of no other known format. `unknown` is the error that says so.
pub(super) fn read_file(bytes: &[u8], unknown: Error) -> Result<Song, Error> {
    let Some(text) = decode(bytes) else { return Err(unknown) };
    read(&text).map_err(|error| {
        if parse::starts_with_command(&text) {
            error
        } else {
            unknown.with_advice(&format!("as MML, {error}"))
        }
    })
}

/// The text in `bytes`, unless they are empty or binary. Only comments need more than ASCII, so a
/// legacy encoding does no harm.
fn decode(bytes: &[u8]) -> Option<Cow<'_, str>> {
    let utf16 = |rest: &[u8], unit: fn([u8; 2]) -> u16| {
        let units: Vec<u16> = rest.as_chunks().0.iter().copied().map(unit).collect();
        String::from_utf16_lossy(&units).into()
    };
    let text = match bytes {
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes),
        _ => String::from_utf8_lossy(bytes),
    };
    let is_binary = text.bytes().take(HEADER_BYTES).any(|byte| byte == 0);
    (!text.is_empty() && !is_binary).then_some(text)
}
