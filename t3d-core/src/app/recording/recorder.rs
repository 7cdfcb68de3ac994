//! Writes a recording as the game runs.

use std::io::{Cursor, SeekFrom};
use std::path::{Path, PathBuf};

use super::format::{Check, Header, LARGEST_FILE, LATEST_FORMAT, Prologue, Record};
use super::output::Output;
use crate::app::context::Context;
use crate::app::players::Roster;
use crate::formats::file::OutputFile;
use crate::value::error::{Error, ErrorKind};

/// Nothing is held back between calls, so a crash loses nothing.
pub(in crate::app) struct Recorder {
    path: PathBuf,
    header: Header,
    /// A failure stops the recording but not the game, and is returned at the end.
    file: Result<Box<dyn Output>, Error>,
    buffer: Vec<u8>,
    length: u64,
    /// Where the recording was cut back to. Each is later and longer than the one before it.
    cuts: Vec<Mark>,
}

/// A place in a recording, to go back to.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::app) struct Mark {
    length: u64,
    /// How many cuts came before.
    cuts: u64,
}

impl Recorder {
    pub(in crate::app) fn create(path: &Path, header: Header) -> Result<Self, Error> {
        header.check_size().map_err(|error| error.in_file(path))?;
        let file = OutputFile::create(path).map_err(|cause| io_error(cause).in_file(path))?;
        Self::start(path, Box::new(file), header)
    }

    /// A recording that [`finish`](Self::finish) gives back.
    pub(in crate::app) fn in_memory(header: Header) -> Result<Self, Error> {
        Self::start(Path::new("the recording in memory"), Box::new(Cursor::new(Vec::new())), header)
    }

    fn start(path: &Path, mut file: Box<dyn Output>, mut header: Header) -> Result<Self, Error> {
        // A pipe's header cannot be rewritten later.
        if file.rewind().is_err() {
            header.format = LATEST_FORMAT;
        }
        let bytes = header.to_bytes();
        file.write_all(&bytes).map_err(|cause| io_error(cause).in_file(path))?;
        Ok(Self {
            path: path.to_owned(),
            header,
            file: Ok(file),
            buffer: Vec::with_capacity(4096),
            length: bytes.len() as u64,
            cuts: Vec::new(),
        })
    }

    pub(in crate::app) fn write_prologue(&mut self, prologue: &Prologue) {
        let text = prologue.storage.to_text();
        let Roster { count, local, setups } = &prologue.roster;
        let records = [
            (!prologue.storage.is_empty()).then_some(Record::Storage(text.as_bytes())),
            prologue.is_monkey.then_some(Record::Monkey),
            (*count > 1).then_some(Record::Players(*count, *local)),
        ];
        let setups = setups.iter().enumerate().filter(|(_, setup)| !setup.is_empty());
        let setups = setups.map(|(player, setup)| Record::PlayerSetup(player, setup));
        let fullscreen = prologue.is_fullscreen.then_some(Record::Fullscreen(true));
        self.write(records.into_iter().flatten().chain(setups).chain(fullscreen));
    }

    /// Writes the input of the tick that is about to run, and the player's change of fullscreen.
    pub(in crate::app) fn write_tick(&mut self, cx: &Context, fullscreen: Option<bool>) {
        let fullscreen = fullscreen.map(Record::Fullscreen).into_iter();
        if cx.players.roster.local.is_none() {
            let events = cx.input.events().iter().copied().map(Record::Event);
            return self.write(fullscreen.chain(events).chain([Record::Tick]));
        }
        let players = (0..cx.player_count()).flat_map(|player| {
            let events = cx.player(player).events();
            let left =
                (cx.players.left_in[player] == Some(cx.tick)).then_some(Record::Left(player));
            let owner = (!events.is_empty()).then_some(Record::FromPlayer(player));
            left.into_iter().chain(owner).chain(events.iter().copied().map(Record::Event))
        });
        self.write(fullscreen.chain(players).chain([Record::Tick]));
    }

    pub(in crate::app) fn write_check(&mut self, check: Check) {
        self.write([Record::Check(check)]);
    }

    pub(in crate::app) fn mark(&self) -> Mark {
        Mark { length: self.length, cuts: self.cuts.last().map_or(0, |cut| cut.cuts + 1) }
    }

    /// Whether all that came before `mark` is still there.
    pub(in crate::app) fn leads_through(&self, mark: Mark) -> bool {
        self.cuts.iter().all(|cut| cut.cuts < mark.cuts || cut.length >= mark.length)
    }

    /// Drops all that was written after `mark`.
    pub(in crate::app) fn cut_back(&mut self, mark: Mark) {
        let cut = Mark { length: mark.length, ..self.mark() };
        self.cuts.retain(|earlier| earlier.length < cut.length);
        self.cuts.push(cut);
        self.length = mark.length;
        if let Ok(Err(cause)) = self.file.as_mut().map(|file| file.truncate(mark.length)) {
            self.stop(io_error(cause));
        }
    }

    /// Also gives the recording's bytes, if it is in memory.
    pub(in crate::app) fn finish(mut self, last: Check) -> Result<Option<Vec<u8>>, Error> {
        self.write([Record::Check(last), Record::End]);
        Ok(self.file?.take_bytes())
    }

    fn write<'a>(&mut self, records: impl IntoIterator<Item = Record<'a>>) {
        self.buffer.clear();
        for record in records {
            self.raise_format(record.format());
            record.append_to(&mut self.buffer);
        }
        let Ok(file) = &mut self.file else { return };
        self.length += self.buffer.len() as u64;
        let written = if self.length > LARGEST_FILE {
            Err(Error::new(ErrorKind::TooLarge, "the recording reached its limit of 256 MiB"))
        } else {
            file.write_all(&self.buffer).map_err(io_error)
        };
        if let Err(error) = written {
            self.stop(error);
        }
    }

    /// Rewrites the header, whose length stays the same, if it names a format before `format`.
    fn raise_format(&mut self, format: u16) {
        if let Ok(file) = &mut self.file
            && self.header.format < format
        {
            self.header.format = format;
            let rewritten = file
                .rewind()
                .and_then(|()| file.write_all(&self.header.to_bytes()))
                .and_then(|()| file.seek(SeekFrom::Start(self.length)));
            if let Err(cause) = rewritten {
                self.stop(io_error(cause));
            }
        }
    }

    fn stop(&mut self, error: Error) {
        let error = error.in_file(&self.path);
        log::error!("recording has stopped: {error}");
        self.file = Err(error);
    }
}

fn io_error(cause: std::io::Error) -> Error {
    Error::caused_by(ErrorKind::Io, cause)
}
