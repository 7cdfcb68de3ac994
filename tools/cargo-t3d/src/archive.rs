//! Writes zip files.

use std::io::{Cursor, Write};
use std::path::Path;

use anyhow::Result;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, System, ZipWriter};

use crate::{files, report};

pub(crate) struct Entry {
    pub(crate) name: String,
    pub(crate) bytes: Vec<u8>,
    pub(crate) is_executable: bool,
}

impl Entry {
    pub(crate) fn file(name: &str, bytes: impl Into<Vec<u8>>) -> Self {
        Self { name: name.into(), bytes: bytes.into(), is_executable: false }
    }
}

/// The same entries always give the same bytes, since no time is stored.
pub(crate) fn write(path: &Path, entries: impl IntoIterator<Item = Entry>) -> Result<()> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for entry in entries {
        let options = SimpleFileOptions::default()
            .compression_method(CompressionMethod::Deflated)
            .compression_level(Some(9))
            // Permissions are read only from an entry that says it was made on Unix.
            .system(System::Unix)
            .unix_permissions(if entry.is_executable { 0o755 } else { 0o644 });
        zip.start_file(entry.name, options)?;
        zip.write_all(&entry.bytes)?;
    }
    let bytes = zip.finish()?.into_inner();
    files::write(path, &bytes)?;
    report::wrote(path, bytes.len());
    Ok(())
}
