//! Finds and parses the files of a map, on disk or in memory.

use std::borrow::Cow;
use std::collections::HashMap;
use std::path::{Component, Path, PathBuf};

use super::element::{Element, quoted};
use super::limits::{MAX_MEMORY, MAX_TEXT_BYTES, Quota, charge};
use super::{json, xml};
use crate::formats::budget::Budget;
use crate::formats::{file, text};
use crate::value::error::{Error, ErrorKind};

/// Gives the contents of the file at a simplified path.
pub(crate) type ReadFile<'a> = &'a dyn Fn(&Path) -> Result<Cow<'a, [u8]>, Error>;

enum Place<'a> {
    Disk,
    /// The files by their simplified paths.
    Memory(HashMap<PathBuf, &'a [u8]>),
    Assets(ReadFile<'a>),
}

pub(super) struct Files<'a> {
    /// For the whole load.
    pub(super) budget: Budget,
    place: Place<'a>,
    text_bytes: Quota,
}

impl<'a> Files<'a> {
    pub(super) fn on_disk() -> Self {
        let text_bytes = Quota::new(MAX_TEXT_BYTES, "bytes of XML and JSON");
        Self { budget: Budget::new(MAX_MEMORY), place: Place::Disk, text_bytes }
    }

    pub(super) fn in_memory(files: &[(&str, &'a [u8])]) -> Self {
        // Reversed, so that the first of two files with one path is kept.
        let files = files.iter().rev().map(|&(path, bytes)| (simplified(&portable(path)), bytes));
        Self { place: Place::Memory(files.collect()), ..Self::on_disk() }
    }

    pub(super) fn in_assets(read: ReadFile<'a>) -> Self {
        Self { place: Place::Assets(read), ..Self::on_disk() }
    }

    /// The path of a file that is named in a file in `folder`.
    pub(super) fn resolve(&mut self, folder: &Path, source: &str) -> Result<PathBuf, Error> {
        charge(&mut self.budget, folder.as_os_str().len() + source.len(), "the file names")?;
        let path = folder.join(portable(source));
        // On disk, `..` after a symbolic link does not undo it.
        Ok(if matches!(self.place, Place::Disk) { path } else { simplified(&path) })
    }

    /// A file that the map names, by a path from [`resolve`](Self::resolve).
    pub(super) fn read(&self, path: &Path, max_bytes: usize) -> Result<Cow<'a, [u8]>, Error> {
        let failed = |cause: &str| Error::new(ErrorKind::Io, cause).in_file(path);
        match &self.place {
            Place::Assets(read) => read(path),
            Place::Memory(files) => match files.get(path) {
                Some(&bytes) => Ok(bytes.into()),
                None => Err(failed("the map needs this file, and it was not given")),
            },
            // Reading a pipe or a terminal could wait forever.
            Place::Disk if path.metadata().is_ok_and(|found| !found.is_file()) => {
                Err(failed("this is not a regular file"))
            }
            Place::Disk => file::read(path, max_bytes as u64).map(Cow::Owned),
        }
    }

    /// Reads a tileset or a template: a file whose root element is called `root`.
    pub(super) fn document(&mut self, path: &Path, root: &str) -> Result<Element, Error> {
        let bytes = self.read(path, MAX_TEXT_BYTES)?;
        self.parse(&bytes, root).map_err(|error| error.in_file(path))
    }

    /// Parses XML or JSON, whose root element must be called `root`.
    pub(super) fn parse(&mut self, bytes: &[u8], root: &str) -> Result<Element, Error> {
        self.text_bytes.take(bytes.len() as u64)?;
        self.budget.add_input(bytes.len());
        let text = decode(bytes)?;
        let element = match text.trim_start().chars().next() {
            Some('<') => xml::parse(&text, &mut self.budget)?,
            Some('{') => json::parse(&text, root, &mut self.budget)?,
            None => return Err(invalid("the file is empty")),
            _ => return Err(invalid("not a Tiled file: it is not XML or JSON")),
        };
        if element.name != root {
            let found = quoted(&element.name);
            return Err(invalid(format!("not a Tiled {root}: the file holds a {found}")));
        }
        Ok(element)
    }
}

/// The text of a file in UTF-8, UTF-16 or, if it says so, Latin-1. Its lines end in `\n`.
fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, Error> {
    let as_latin_1 = || {
        let bytes = Some(bytes).filter(|bytes| declares_latin_1(bytes))?;
        bytes.iter().map(|&byte| latin_1(byte)).collect::<Option<_>>().map(text::clean)
    };
    let text = text::decode(bytes).or_else(as_latin_1);
    text.ok_or_else(|| invalid("not a Tiled file: it is not UTF-8 or UTF-16 text"))
}

fn declares_latin_1(bytes: &[u8]) -> bool {
    let declaration = bytes.split(|&byte| byte == b'>').next().unwrap_or_default();
    let declaration = String::from_utf8_lossy(declaration).to_ascii_lowercase();
    let names = ["iso-8859-1\"", "iso-8859-1'", "latin1", "latin-1", "windows-1252", "cp1252"];
    declaration.starts_with("<?xml") && names.iter().any(|name| declaration.contains(name))
}

/// Windows puts printable characters where Latin-1 has control codes.
fn latin_1(byte: u8) -> Option<char> {
    const WINDOWS: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8D}Ž\u{8F}\u{90}‘’“”•–—˜™š›œ\u{9D}žŸ";
    match byte {
        0x80..0xA0 => WINDOWS.chars().nth(usize::from(byte - 0x80)),
        _ => Some(byte.into()),
    }
}

/// Tools other than Tiled write backslashes on Windows.
pub(super) fn portable(path: &str) -> PathBuf {
    path.replace('\\', "/").into()
}

/// Without `.`, or the `..` that undo a folder, so that two spellings of a path compare equal.
pub(super) fn simplified(path: &Path) -> PathBuf {
    let mut parts = PathBuf::new();
    for part in path.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if parts.file_name().is_some() => drop(parts.pop()),
            other => parts.push(other),
        }
    }
    parts
}

/// The folder that the paths in a file start from.
pub(super) fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(Path::new(""))
}

fn invalid(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::Format, message)
}
