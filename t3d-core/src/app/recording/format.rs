//! The bytes of a recording. `docs/testing.md` describes them.

use t3d_input::Event;

use crate::app::players::{MAX_PLAYER_SETUP_BYTES, MAX_PLAYERS, Roster};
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
const PLAYERS: u8 = 8;
const PLAYER_SETUP: u8 = 9;
const FROM_PLAYER: u8 = 10;
const LEFT: u8 = 11;
/// In place of the local player's number, in a game on one machine.
const NO_PLAYER: u8 = u8::MAX;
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
    pub(in crate::app) roster: Roster,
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
    /// How many played, and which of them was at this machine if it was over the network.
    Players(usize, Option<usize>),
    PlayerSetup(usize, &'a [u8]),
    /// The tick's events from here on are this player's.
    FromPlayer(usize),
    /// This player left before the next tick.
    Left(usize),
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
    /// Whether it can only come before all that happened once the game was built.
    pub(super) fn is_prologue(self) -> bool {
        matches!(self, Self::Storage(_) | Self::Monkey | Self::Players(..) | Self::PlayerSetup(..))
    }

    /// The first format that has this record.
    pub(super) fn format(self) -> u16 {
        match self {
            Self::Fullscreen(_) | Self::Storage(_) | Self::Monkey => SECOND_FORMAT,
            Self::Players(..) | Self::PlayerSetup(..) | Self::FromPlayer(_) | Self::Left(_) => {
                SECOND_FORMAT
            }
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
                append_checked(text, bytes);
            }
            Self::Monkey => bytes.push(MONKEY),
            Self::Players(count, local) => {
                bytes.extend([PLAYERS, count as u8, local.map_or(NO_PLAYER, |local| local as u8)]);
            }
            Self::PlayerSetup(player, setup) => {
                bytes.extend([PLAYER_SETUP, player as u8]);
                append_checked(setup, bytes);
            }
            Self::FromPlayer(player) => bytes.extend([FROM_PLAYER, player as u8]),
            Self::Left(player) => bytes.extend([LEFT, player as u8]),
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
            STORAGE => Self::Storage(take_checked(bytes, Storage::MAX_TEXT_BYTES)?),
            MONKEY => Self::Monkey,
            PLAYERS => {
                let [count, local] = take(bytes).ok_or(CutShort)?;
                let is_valid = (1..=MAX_PLAYERS).contains(&count.into())
                    && (local < count || local == NO_PLAYER);
                let local = (local != NO_PLAYER).then_some(local.into());
                is_valid.then_some(Self::Players(count.into(), local)).ok_or(Unknown)?
            }
            PLAYER_SETUP => {
                Self::PlayerSetup(take_player(bytes)?, take_checked(bytes, MAX_PLAYER_SETUP_BYTES)?)
            }
            FROM_PLAYER => Self::FromPlayer(take_player(bytes)?),
            LEFT => Self::Left(take_player(bytes)?),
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

fn take_player(bytes: &mut &[u8]) -> Result<usize, Unreadable> {
    let [player] = take(bytes).ok_or(Unreadable::CutShort)?;
    Some(player.into()).filter(|&player| player < MAX_PLAYERS).ok_or(Unreadable::Unknown)
}

/// Appends `data` between its length and its CRC.
fn append_checked(data: &[u8], bytes: &mut Vec<u8>) {
    bytes.extend((data.len() as u32).to_le_bytes());
    bytes.extend(data);
    bytes.extend(crc32fast::hash(data).to_le_bytes());
}

fn take_checked<'a>(bytes: &mut &'a [u8], max_length: usize) -> Result<&'a [u8], Unreadable> {
    use Unreadable::{CutShort, Unknown};
    let length = u32::from_le_bytes(take(bytes).ok_or(CutShort)?) as usize;
    if length > max_length {
        return Err(Unknown);
    }
    let data = bytes.split_off(..length).ok_or(CutShort)?;
    let is_whole = take(bytes).ok_or(CutShort)? == crc32fast::hash(data).to_le_bytes();
    is_whole.then_some(data).ok_or(Unknown)
}
