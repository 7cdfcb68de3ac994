//! The bytes of a recording. `docs/testing.md` describes them.

use t3d_input::Event;

use crate::app::storage::Storage;
use crate::app::timing::check_tick_rate;
use crate::value::error::{Error, ErrorKind};

const MAGIC: &[u8; 6] = b"T3DREC";
pub(in crate::app) const FIRST_FORMAT: u16 = 1;
/// A file that needs none of its additions stays in format 1, which older builds can read.
pub(super) const SECOND_FORMAT: u16 = 2;
pub(super) const LATEST_FORMAT: u16 = SECOND_FORMAT;
pub(super) const LARGEST_FILE: u64 = 256 << 20;
const LARGEST_FIELD: usize = 16 << 20;

const TICK: u8 = 1;
const STATE: u8 = 2;
const PICTURE: u8 = 3;
const END: u8 = 4;
const FULLSCREEN: u8 = 5;
const STORAGE: u8 = 6;
const MONKEY: u8 = 7;
/// Added to the length of the event that follows.
const EVENT: u8 = 0x80;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::app) struct Header {
    pub(in crate::app) format: u16,
    pub(in crate::app) name: String,
    pub(in crate::app) version: String,
    pub(in crate::app) tick_rate: u32,
    pub(in crate::app) seed: u64,
    pub(in crate::app) setup: Vec<u8>,
}

impl Header {
    pub(super) fn check_size(&self) -> Result<(), Error> {
        self.fields().iter().try_for_each(|field| check_field_length(field.len()))
    }

    pub(super) fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = MAGIC.to_vec();
        bytes.extend(self.format.to_le_bytes());
        bytes.extend(self.tick_rate.to_le_bytes());
        bytes.extend(self.seed.to_le_bytes());
        for field in self.fields() {
            bytes.extend((field.len() as u32).to_le_bytes());
            bytes.extend(field);
        }
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    /// Takes a header from the front of `bytes`.
    pub(super) fn read(bytes: &mut &[u8]) -> Result<Self, Error> {
        let whole = *bytes;
        if take(bytes) != Some(*MAGIC) {
            return Err(damaged("not a t3d recording"));
        }
        let format = u16::from_le_bytes(take(bytes).ok_or_else(cut_short)?);
        if !(FIRST_FORMAT..=LATEST_FORMAT).contains(&format) {
            let message = format!(
                "the recording is in format {format}, but this build reads only {FIRST_FORMAT} to {LATEST_FORMAT}"
            );
            return Err(Error::new(ErrorKind::Unsupported, message));
        }
        let tick_rate = u32::from_le_bytes(take(bytes).ok_or_else(cut_short)?);
        let seed = u64::from_le_bytes(take(bytes).ok_or_else(cut_short)?);
        let (name, version, setup) = (take_field(bytes)?, take_field(bytes)?, take_field(bytes)?);
        let crc = crc32fast::hash(&whole[..whole.len() - bytes.len()]);
        if take(bytes).ok_or_else(cut_short)? != crc.to_le_bytes() {
            return Err(damaged("the recording's header is damaged"));
        }
        check_tick_rate(tick_rate).map_err(damaged)?;
        let text = |field: &[u8]| {
            String::from_utf8(field.to_vec())
                .map_err(|_| damaged("the game's name or version is not UTF-8"))
        };
        Ok(Self {
            format,
            name: text(name)?,
            version: text(version)?,
            tick_rate,
            seed,
            setup: setup.to_vec(),
        })
    }

    fn fields(&self) -> [&[u8]; 3] {
        [self.name.as_bytes(), self.version.as_bytes(), &self.setup]
    }
}

/// What a game is told as it is built, besides what is in the header.
#[derive(Clone, Debug, Default)]
pub(in crate::app) struct Prologue {
    pub(in crate::app) storage: Storage,
    pub(in crate::app) is_monkey: bool,
    pub(in crate::app) is_fullscreen: bool,
}

/// A checksum taken once the ticks before it had ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::app) enum Check {
    State(u64),
    Picture(u32),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Record<'a> {
    /// Input for the next tick.
    Event(Event),
    /// The player entered or left fullscreen before the next tick, or before the game was built.
    Fullscreen(bool),
    /// The text of the storage that the game was built with.
    Storage(&'a [u8]),
    /// The monkey played, so the game could not quit.
    Monkey,
    Tick,
    Check(Check),
    End,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Unreadable {
    CutShort,
    Unknown,
}

impl<'a> Record<'a> {
    /// The first format that has this record.
    pub(super) fn format(self) -> u16 {
        match self {
            Self::Fullscreen(_) | Self::Storage(_) | Self::Monkey => SECOND_FORMAT,
            Self::Event(Event::TouchDown(..) | Event::TouchMove(..) | Event::TouchUp(_)) => {
                SECOND_FORMAT
            }
            Self::Event(_) | Self::Tick | Self::Check(_) | Self::End => FIRST_FORMAT,
        }
    }

    pub(super) fn append_to(self, bytes: &mut Vec<u8>) {
        match self {
            Self::Event(event) => {
                let tag = bytes.len();
                bytes.push(EVENT);
                event.append_to(bytes);
                bytes[tag] += (bytes.len() - tag - 1) as u8;
            }
            Self::Fullscreen(is_on) => bytes.extend([FULLSCREEN, is_on.into()]),
            Self::Storage(text) => {
                bytes.push(STORAGE);
                bytes.extend((text.len() as u32).to_le_bytes());
                bytes.extend(text);
                bytes.extend(crc32fast::hash(text).to_le_bytes());
            }
            Self::Monkey => bytes.push(MONKEY),
            Self::Tick => bytes.push(TICK),
            Self::Check(Check::State(sum)) => {
                bytes.extend([STATE].into_iter().chain(sum.to_le_bytes()))
            }
            Self::Check(Check::Picture(sum)) => {
                bytes.extend([PICTURE].into_iter().chain(sum.to_le_bytes()))
            }
            Self::End => bytes.push(END),
        }
    }

    /// Takes a record from the front of `bytes`.
    pub(super) fn read(bytes: &mut &'a [u8]) -> Result<Self, Unreadable> {
        use Unreadable::{CutShort, Unknown};
        let [tag] = take(bytes).ok_or(CutShort)?;
        Ok(match tag {
            TICK => Self::Tick,
            STATE => Self::Check(Check::State(u64::from_le_bytes(take(bytes).ok_or(CutShort)?))),
            PICTURE => {
                Self::Check(Check::Picture(u32::from_le_bytes(take(bytes).ok_or(CutShort)?)))
            }
            END => Self::End,
            FULLSCREEN => match take(bytes).ok_or(CutShort)? {
                [is_on @ (0 | 1)] => Self::Fullscreen(is_on == 1),
                _ => return Err(Unknown),
            },
            STORAGE => {
                let length = u32::from_le_bytes(take(bytes).ok_or(CutShort)?) as usize;
                if length > Storage::MAX_TEXT_BYTES {
                    return Err(Unknown);
                }
                let text = bytes.split_off(..length).ok_or(CutShort)?;
                if take(bytes).ok_or(CutShort)? != crc32fast::hash(text).to_le_bytes() {
                    return Err(Unknown);
                }
                Self::Storage(text)
            }
            MONKEY => Self::Monkey,
            0x81..=0x89 => {
                let event = bytes.split_off(..usize::from(tag - EVENT)).ok_or(CutShort)?;
                Self::Event(Event::from_bytes(event).ok_or(Unknown)?)
            }
            _ => return Err(Unknown),
        })
    }
}

pub(super) fn damaged(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::Format, message)
}

fn cut_short() -> Error {
    damaged("the recording ends inside its header")
}

fn check_field_length(length: usize) -> Result<(), Error> {
    if length > LARGEST_FIELD {
        let message = "the game's name, version or set-up is past the limit of 16 MiB";
        return Err(Error::new(ErrorKind::TooLarge, message));
    }
    Ok(())
}

fn take<const N: usize>(bytes: &mut &[u8]) -> Option<[u8; N]> {
    bytes.split_off(..N)?.try_into().ok()
}

fn take_field<'a>(bytes: &mut &'a [u8]) -> Result<&'a [u8], Error> {
    let length = u32::from_le_bytes(take(bytes).ok_or_else(cut_short)?) as usize;
    let field = bytes.split_off(..length).ok_or_else(cut_short)?;
    check_field_length(length).map(|()| field)
}
