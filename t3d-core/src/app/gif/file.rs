//! Appends to a GIF file so that it is a whole GIF at every moment.
//!
//! Readers stop at the trailer, a single byte. So a new frame and a new trailer are first written
//! beyond the old trailer, which is then replaced by the frame's first byte.

use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use crate::formats::file::{OutputFile, start_atomic};
use crate::value::error::{Error, ErrorKind};

const TRAILER: u8 = 0x3b;
/// Where the delay is in a frame, which starts with its graphic control extension.
const DELAY_OFFSET: u64 = 4;

pub(super) struct GifFile {
    path: PathBuf,
    /// Opened by the first flush. Until then, any older file at the path is untouched.
    file: Option<OutputFile>,
    /// A pipe or a device cannot be rewritten, so it gets each frame once its delay is final, and
    /// the trailer only at the end.
    is_stream: bool,
    /// The number of bytes written, not counting the trailer, and the bytes that will follow them.
    written: u64,
    pending: Vec<u8>,
    last_frame: u64,
}

impl GifFile {
    pub(super) fn new(path: PathBuf) -> Self {
        let is_stream = path.metadata().is_ok_and(|old| !old.is_file());
        Self { path, file: None, is_stream, written: 0, pending: Vec::new(), last_frame: 0 }
    }

    pub(super) fn path(&self) -> &Path {
        &self.path
    }

    /// The length that the file will have once it is flushed.
    pub(super) fn len(&self) -> u64 {
        self.written + self.pending.len() as u64 + 1
    }

    /// Queues a frame. The first comes with the file's `header`.
    pub(super) fn push(&mut self, header: &[u8], frame: &[u8]) {
        self.pending.extend_from_slice(header);
        self.last_frame = self.written + self.pending.len() as u64;
        self.pending.extend_from_slice(frame);
    }

    pub(super) fn set_last_delay(&mut self, hundredths: u16) -> Result<(), Error> {
        let (place, bytes) = (self.last_frame + DELAY_OFFSET, hundredths.to_le_bytes());
        match &mut self.file {
            Some(file) if place < self.written => {
                write_at(file, place, &bytes).map_err(|cause| self.error(cause))
            }
            _ => {
                self.pending[(place - self.written) as usize..][..2].copy_from_slice(&bytes);
                Ok(())
            }
        }
    }

    pub(super) fn flush(&mut self) -> Result<(), Error> {
        if self.is_stream {
            let finished = (self.last_frame - self.written) as usize;
            return self.send(finished).map_err(|cause| self.error(cause));
        }
        if self.pending.is_empty() {
            return Ok(());
        }
        let mut bytes = std::mem::take(&mut self.pending);
        bytes.push(TRAILER);
        match &mut self.file {
            Some(file) => append(file, self.written, &bytes).map_err(|cause| self.error(cause))?,
            None => self.file = Some(start_atomic(&self.path, &bytes)?),
        }
        self.written += bytes.len() as u64 - 1;
        bytes.clear();
        self.pending = bytes;
        Ok(())
    }

    pub(super) fn finish(&mut self) -> Result<(), Error> {
        self.flush()?;
        let finished = match &self.file {
            Some(_) if self.is_stream => self.end_stream(),
            Some(file) => file.sync_all(),
            None => Ok(()),
        };
        finished.map_err(|cause| self.error(cause))
    }

    /// Writes the first `count` pending bytes to a stream.
    fn send(&mut self, count: usize) -> io::Result<()> {
        if count > 0 {
            let file = match &mut self.file {
                Some(file) => file,
                None => self.file.insert(OutputFile::create(&self.path)?),
            };
            self.written += count as u64;
            file.write_all(self.pending.drain(..count).as_slice())?;
        }
        Ok(())
    }

    fn end_stream(&mut self) -> io::Result<()> {
        self.pending.push(TRAILER);
        let sent = self.send(self.pending.len());
        self.file = None;
        sent
    }

    fn error(&self, cause: io::Error) -> Error {
        Error::caused_by(ErrorKind::Io, cause).in_file(&self.path)
    }
}

/// A stream still gets its last frame and its trailer after a panic.
impl Drop for GifFile {
    fn drop(&mut self) {
        if self.is_stream && self.file.is_some() {
            _ = self.end_stream();
        }
    }
}

/// Puts `bytes` in the place of the trailer at `end`.
fn append(file: &mut (impl Write + Seek), end: u64, bytes: &[u8]) -> io::Result<()> {
    write_at(file, end + 1, &bytes[1..])?;
    write_at(file, end, &bytes[..1])
}

fn write_at(file: &mut (impl Write + Seek), place: u64, bytes: &[u8]) -> io::Result<()> {
    file.seek(SeekFrom::Start(place))?;
    file.write_all(bytes)
}

#[cfg(test)]
mod tests {
    use std::io::Cursor;

    use super::*;

    #[test]
    fn a_write_that_stops_at_any_byte_leaves_the_old_trailer_in_place() {
        for room in 4..=9 {
            let mut disk = *b"old;-----";
            let appended = append(&mut Cursor::new(&mut disk[..room]), 3, b"!next;");
            assert_eq!(appended.is_ok(), room == 9);
            assert!(disk.starts_with(if room == 9 { b"old!next;" } else { b"old;" }));
        }
    }
}
