//! Writes a recording as the game runs.

use std::io::{Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use t3d_input::Event;

use super::format::{Check, Header, LARGEST_FILE, LATEST_FORMAT, Prologue, Record};
use crate::formats::file::OutputFile;
use crate::value::error::{Error, ErrorKind};

/// Nothing is held back between calls, so a crash loses nothing.
pub(in crate::app) struct Recorder {
    path: PathBuf,
    header: Header,
    /// A failure stops the recording but not the game, and is returned at the end.
    file: Result<OutputFile, Error>,
    buffer: Vec<u8>,
    length: u64,
}

impl Recorder {
    pub(in crate::app) fn create(path: &Path, mut header: Header) -> Result<Self, Error> {
        header.check_size().map_err(|error| error.in_file(path))?;
        let failed = |cause| Error::caused_by(ErrorKind::Io, cause).in_file(path);
        let mut file = OutputFile::create(path).map_err(failed)?;
        // A pipe's header cannot be rewritten later.
        if file.rewind().is_err() {
            header.format = LATEST_FORMAT;
        }
        let bytes = header.to_bytes();
        file.write_all(&bytes).map_err(failed)?;
        Ok(Self {
            path: path.to_owned(),
            header,
            file: Ok(file),
            buffer: Vec::with_capacity(4096),
            length: bytes.len() as u64,
        })
    }

    pub(in crate::app) fn write_prologue(&mut self, prologue: &Prologue) {
        let text = prologue.storage.to_text();
        let records = [
            (!prologue.storage.is_empty()).then_some(Record::Storage(text.as_bytes())),
            prologue.is_monkey.then_some(Record::Monkey),
            prologue.is_fullscreen.then_some(Record::Fullscreen(true)),
        ];
        self.write(records.into_iter().flatten());
    }

    pub(in crate::app) fn write_fullscreen(&mut self, is_on: bool) {
        self.write([Record::Fullscreen(is_on)]);
    }

    pub(in crate::app) fn write_tick(&mut self, events: &[Event]) {
        self.write(events.iter().copied().map(Record::Event).chain([Record::Tick]));
    }

    pub(in crate::app) fn write_check(&mut self, check: Check) {
        self.write([Record::Check(check)]);
    }

    pub(in crate::app) fn finish(mut self, last: Check) -> Result<(), Error> {
        self.write([Record::Check(last), Record::End]);
        self.file.map(drop)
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
            file.write_all(&self.buffer).map_err(|cause| Error::caused_by(ErrorKind::Io, cause))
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
                self.stop(Error::caused_by(ErrorKind::Io, cause));
            }
        }
    }

    fn stop(&mut self, error: Error) {
        let error = error.in_file(&self.path);
        log::error!("recording has stopped: {error}");
        self.file = Err(error);
    }
}
