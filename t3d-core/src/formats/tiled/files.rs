//! Finds the files of a map, on disk or in memory.

use std::borrow::Cow;
use std::io::Cursor;
use std::path::{Component, Path, PathBuf};

use super::vet::Vetter;
use super::{invalid, too_large};
use crate::formats::file;
use crate::formats::image::Image;
use crate::value::error::{Error, ErrorKind};

/// Over the map and all its tilesets and templates.
const MAX_XML_BYTES: usize = 128 << 20;
/// The `tiled` crate needs a path for every map.
const IN_MEMORY: &str = "<map>";

pub(super) struct Files<'a> {
    map_path: &'a Path,
    /// The map and the rest, unless they are on disk.
    memory: Option<Memory<'a>>,
    vetter: Vetter,
    xml_bytes: usize,
    /// The file that the `tiled` crate opened last, other than the map.
    last_opened: Option<PathBuf>,
}

struct Memory<'a> {
    map: &'a [u8],
    others: &'a [(&'a str, &'a [u8])],
}

impl<'a> Files<'a> {
    pub(super) fn on_disk(map_path: &'a Path) -> Self {
        Self { map_path, memory: None, vetter: Vetter::default(), xml_bytes: 0, last_opened: None }
    }

    pub(super) fn in_memory(map: &'a [u8], others: &'a [(&'a str, &'a [u8])]) -> Self {
        Self { memory: Some(Memory { map, others }), ..Self::on_disk(Path::new(IN_MEMORY)) }
    }

    pub(super) fn parse_map(&mut self) -> Result<tiled::Map, Error> {
        let map_path = self.map_path;
        let parsed = tiled::Loader::with_reader(&mut *self).load_tmx_map(map_path);
        parsed.map_err(|error| match error {
            tiled::Error::ResourceLoadingError { err, .. } => {
                err.downcast().map_or_else(invalid, |ours| *ours)
            }
            // The crate does not say which file it was reading.
            other => match &self.last_opened {
                Some(path) => invalid(format!("{other} (in the map or in {})", path.display())),
                None => invalid(other),
            },
        })
    }

    pub(super) fn image(&self, path: &Path) -> Result<Image, Error> {
        Image::from_bytes(&self.read(path, Image::MAX_FILE_BYTES)?)
            .map_err(|error| error.in_file(path))
    }

    fn read(&self, path: &Path, max_bytes: usize) -> Result<Cow<'a, [u8]>, Error> {
        let Some(Memory { map, others }) = self.memory else {
            return file::read(path, max_bytes as u64).map(Cow::Owned);
        };
        if path == self.map_path {
            return Ok(map.into());
        }
        let wanted = simplified(path);
        let found = others.iter().find(|(name, _)| simplified(Path::new(name)) == wanted);
        found.map(|&(_, bytes)| bytes.into()).ok_or_else(|| {
            Error::new(ErrorKind::Io, "the map needs this file, and it was not given")
                .in_file(wanted)
        })
    }

    fn xml(&mut self, path: &Path, is_map: bool) -> Result<String, Error> {
        let bytes = self.read(path, MAX_XML_BYTES)?;
        self.xml_bytes += bytes.len();
        if self.xml_bytes > MAX_XML_BYTES {
            return Err(too_large(MAX_XML_BYTES, "bytes of XML"));
        }
        let text = str::from_utf8(&bytes)
            .map_err(|_| invalid("not a Tiled file: it is not UTF-8 text"))?;
        let text = text.trim_start_matches('\u{FEFF}');
        match text.trim_start().chars().next() {
            Some('<') => {}
            Some('{') => {
                let message = "Tiled's JSON files are not supported; save it as TMX or TSX";
                return Err(Error::new(ErrorKind::Unsupported, message));
            }
            _ => return Err(invalid("not a Tiled file: it is not XML")),
        }
        // Tiled writes an unset color this way, and the crate refuses it.
        let text = text.replace(r#"type="color" value="""#, r#"value="""#);
        self.vetter.check(&text, is_map)?;
        Ok(text)
    }
}

impl tiled::ResourceReader for &mut Files<'_> {
    type Resource = Cursor<String>;
    type Error = Error;

    fn read_from(&mut self, path: &Path) -> Result<Cursor<String>, Error> {
        // The map comes first. If it names itself later, that is as a tileset or template.
        if self.xml_bytes == 0 {
            return self.xml(path, true).map(Cursor::new);
        }
        self.last_opened = Some(path.to_owned());
        self.xml(path, false).map(Cursor::new).map_err(|error| error.in_file(path))
    }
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
