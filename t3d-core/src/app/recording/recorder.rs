//! Writes a recording as the game runs.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use t3d_input::Event;

use super::format::{Check, Header, LARGEST_FILE, Record};
use crate::value::error::{Error, ErrorKind};

/// Nothing is held back between calls, so a crash loses nothing.
pub(in crate::app) struct Recorder {
    path: PathBuf,
    /// A failure stops the recording but not the game, and is returned at the end.
    file: Result<File, Error>,
    buffer: Vec<u8>,
    length: u64,
}

impl Recorder {
    pub(in crate::app) fn create(path: &Path, header: &Header) -> Result<Self, Error> {
        header.check_size().map_err(|error| error.in_file(path))?;
        let bytes = header.to_bytes();
        let file = File::create(path)
            .and_then(|mut file| file.write_all(&bytes).map(|()| file))
            .map_err(|cause| Error::caused_by(ErrorKind::Io, cause).in_file(path))?;
        Ok(Self {
            path: path.to_owned(),
            file: Ok(file),
            buffer: Vec::with_capacity(4096),
            length: bytes.len() as u64,
        })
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

    fn write(&mut self, records: impl IntoIterator<Item = Record>) {
        let Ok(file) = &mut self.file else { return };
        self.buffer.clear();
        for record in records {
            record.append_to(&mut self.buffer);
        }
        self.length += self.buffer.len() as u64;
        let written = if self.length > LARGEST_FILE {
            Err(Error::new(ErrorKind::TooLarge, "the recording reached its limit of 256 MiB"))
        } else {
            file.write_all(&self.buffer).map_err(|cause| Error::caused_by(ErrorKind::Io, cause))
        };
        if let Err(error) = written {
            let error = error.in_file(&self.path);
            log::error!("recording has stopped: {error}");
            self.file = Err(error);
        }
    }
}
