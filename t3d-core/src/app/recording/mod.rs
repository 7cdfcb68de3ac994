//! Recordings: reading and editing here, writing in `recorder`, replaying in `player`.

mod format;
mod output;
mod player;
mod recorder;

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use t3d_input::{Event, Input};

use super::storage::Storage;
use crate::formats::file;
use crate::value::error::{Error, ErrorKind};
pub(super) use format::{Check, FIRST_FORMAT, Header, Prologue};
use format::{LARGEST_FILE, Record, Unreadable, damaged};
pub(super) use player::Player;
pub(super) use recorder::{Mark, Recorder};

/// A run's seed, set-up, storage and input, as [`App::record`](crate::App::record) wrote them. Cheap to clone.
///
/// Every ten ticks a recording holds a checksum of the random generator and of
/// [`Game::checksum`](crate::Game::checksum). A replay that differs from one fails with
/// [`ErrorKind::Drift`], naming the tick. A different picture or game version only logs a warning.
///
/// ```
/// use t3d_core::prelude::*;
/// # struct Dot(Vec2);
/// # impl Game for Dot {
/// #     fn update(&mut self, cx: &mut Context) { self.0 += cx.direction(); }
/// #     fn draw(&self, screen: &mut Surface) { screen.set_pixel(self.0, 15); }
/// # }
/// # let folder = tempfile::tempdir().unwrap();
/// # let path = folder.path().join("dot.t3drec");
///
/// let app = App::new("Dot", (320, 240));
/// let build = |_: &mut Context| Ok(Dot(Vec2::new(0.0, 0.0)));
///
/// let mut run = app.clone().record(&path).headless(build)?;
/// run.press(Key::Down);
/// run.step(25)?;
/// run.finish()?;
///
/// let mut replay = app.replay(Recording::load(&path)?).headless(build)?;
/// replay.step_to_end()?;
/// assert_eq!(replay.game().0.y, 25.0);
/// # Ok::<(), t3d_core::Error>(())
/// ```
#[derive(Clone)]
pub struct Recording {
    header: Arc<Header>,
    /// Whole, valid records. They stay encoded, since decoded ones take up to 24 times the room.
    body: Arc<[u8]>,
    ticks: u64,
    is_complete: bool,
    path: Option<PathBuf>,
}

impl Recording {
    /// Reads a recording of up to 256 MiB. One that was cut short keeps the ticks that are whole.
    ///
    /// # Errors
    ///
    /// If the file cannot be read, is not a recording, is damaged, or is in a later format.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        let recording = Self::from_bytes(&file::read(path, LARGEST_FILE)?)
            .map_err(|error| error.in_file(path))?;
        Ok(Self { path: Some(path.to_owned()), ..recording })
    }

    /// [`load`](Self::load), from memory.
    ///
    /// # Errors
    ///
    /// As [`load`](Self::load).
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        if bytes.len() as u64 > LARGEST_FILE {
            return Err(Error::new(
                ErrorKind::TooLarge,
                "the recording is past the limit of 256 MiB",
            ));
        }
        let mut rest = bytes;
        let header = Arc::new(Header::read(&mut rest)?);
        let body = rest;
        let (mut ticks, mut events, mut whole, mut is_complete) = (0, 0, 0, false);
        let mut is_in_prologue = true;
        // Those who played over the network, and whether one of them is named for this tick's events.
        let (mut peers, mut has_owner) = (0, false);
        while !is_complete {
            let from_here = rest;
            let in_format = |record: Record<'_>| record.format() <= header.format;
            let record = Record::read(&mut rest)
                .and_then(|record| in_format(record).then_some(record).ok_or(Unreadable::Unknown));
            is_in_prologue &= record.is_ok_and(Record::is_prologue);
            match record {
                Ok(Record::Storage(text))
                    if from_here.len() == body.len()
                        && matches!(Storage::from_text(text), Ok((_, None))) => {}
                Ok(Record::Monkey | Record::PlayerSetup(..)) if is_in_prologue => {}
                Ok(Record::Players(count, local)) if is_in_prologue => {
                    peers = local.map_or(0, |_| count)
                }
                Ok(Record::FromPlayer(player)) if player < peers => {
                    (events, has_owner) = (events + 1, true)
                }
                Ok(Record::Left(player)) if player < peers => events += 1,
                Ok(Record::Event(_)) if events < Input::MAX_EVENTS && (peers == 0 || has_owner) => {
                    events += 1
                }
                Ok(Record::Tick) => (ticks, events, has_owner) = (ticks + 1, 0, false),
                Ok(Record::Fullscreen(_) | Record::Check(_)) if events == 0 => {}
                Ok(Record::End) if events == 0 && rest.is_empty() => is_complete = true,
                Err(Unreadable::CutShort) => break,
                // A power cut can leave a file's last blocks as zeros.
                _ if from_here.iter().all(|&byte| byte == 0) => break,
                _ => {
                    let offset = bytes.len() - from_here.len();
                    return Err(damaged(format!(
                        "the recording is damaged at byte {offset}, after tick {ticks}"
                    )));
                }
            }
            if events == 0 {
                whole = body.len() - rest.len();
            }
        }
        Ok(Self { header, body: body[..whole].into(), ticks, is_complete, path: None })
    }

    /// The recording as a file's contents.
    pub fn to_bytes(&self) -> Vec<u8> {
        [&self.header.to_bytes(), &self.body[..]].concat()
    }

    /// Writes the recording to a file.
    ///
    /// # Errors
    ///
    /// If the file cannot be written.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        file::write_atomic(path.as_ref(), &self.to_bytes())
    }

    /// The name of the game that was recorded.
    pub fn game_name(&self) -> &str {
        &self.header.name
    }

    /// The version of the game that was recorded; empty if it gave none.
    pub fn game_version(&self) -> &str {
        &self.header.version
    }

    /// The seed of the run.
    pub fn seed(&self) -> u64 {
        self.header.seed
    }

    /// The game's own [set-up](crate::App::setup).
    pub fn setup(&self) -> &[u8] {
        &self.header.setup
    }

    /// Ticks in a second.
    pub fn tick_rate(&self) -> u32 {
        self.header.tick_rate
    }

    /// How many ticks it holds.
    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    /// Whether the run was seen to end; false if it crashed or the file was cut short.
    pub fn is_complete(&self) -> bool {
        self.is_complete
    }

    /// Every event in order, with the [tick](crate::Context::tick) whose update sees it.
    /// Those of a network game are all its players'.
    pub fn events(&self) -> impl Iterator<Item = (u64, Event)> {
        self.records().filter_map(|(tick, record)| match record {
            Record::Event(event) => Some((tick, event)),
            _ => None,
        })
    }

    /// A copy in which each event is replaced by `edit(tick, event)`. The event is left out if
    /// that is `None`, or is one that [`Input::push`] would drop.
    ///
    /// The checksums stay, so a replay of the copy drifts if the change matters to the game.
    #[must_use]
    pub fn map_events(&self, mut edit: impl FnMut(u64, Event) -> Option<Event>) -> Self {
        let mut body = Vec::with_capacity(self.body.len());
        let mut header = Header::clone(&self.header);
        for (tick, record) in self.records() {
            let edited = match record {
                Record::Event(event) => edit(tick, event).map(Record::Event),
                other => Some(other),
            };
            let start = body.len();
            if let Some(record) = edited {
                record.append_to(&mut body);
            }
            match Record::read(&mut &body[start..]) {
                Ok(record) => header.format = header.format.max(record.format()),
                Err(_) => body.truncate(start),
            }
        }
        Self { header: header.into(), body: body.into(), path: None, ..self.clone() }
    }

    /// Each record, with the number of ticks before it.
    fn records(&self) -> impl Iterator<Item = (u64, Record<'_>)> {
        let (mut rest, mut ticks) = (&self.body[..], 0);
        std::iter::from_fn(move || {
            let item = (ticks, Record::read(&mut rest).ok()?);
            ticks += u64::from(item.1 == Record::Tick);
            Some(item)
        })
    }

    /// An error that names the file this came from, if any.
    fn error(&self, kind: ErrorKind, message: String) -> Error {
        let error = Error::new(kind, message);
        match &self.path {
            Some(path) => error.in_file(path),
            None => error,
        }
    }
}

impl PartialEq for Recording {
    fn eq(&self, other: &Self) -> bool {
        self.header == other.header && self.body == other.body
    }
}

impl Eq for Recording {}

impl fmt::Debug for Recording {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Recording")
            .field("game_name", &self.game_name())
            .field("seed", &self.seed())
            .field("ticks", &self.ticks)
            .field("is_complete", &self.is_complete)
            .finish_non_exhaustive()
    }
}
