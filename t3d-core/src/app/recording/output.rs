//! Where a recording is written.

use std::io::{self, Cursor, Seek, SeekFrom, Write};

use crate::formats::file::OutputFile;

pub(super) trait Output: Write + Seek + Send + Sync {
    fn set_length(&mut self, length: u64) -> io::Result<()>;

    /// All that was written, if it is kept in memory.
    fn take_bytes(&mut self) -> Option<Vec<u8>> {
        None
    }

    /// Drops all after the first `length` bytes, and goes on from there.
    fn truncate(&mut self, length: u64) -> io::Result<()> {
        self.set_length(length)?;
        self.seek(SeekFrom::Start(length)).map(drop)
    }
}

impl Output for OutputFile {
    fn set_length(&mut self, length: u64) -> io::Result<()> {
        self.set_len(length)
    }
}

impl Output for Cursor<Vec<u8>> {
    fn set_length(&mut self, length: u64) -> io::Result<()> {
        self.get_mut().truncate(length as usize);
        Ok(())
    }

    fn take_bytes(&mut self) -> Option<Vec<u8>> {
        Some(std::mem::take(self.get_mut()))
    }
}
