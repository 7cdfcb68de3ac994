//! Checks a Tiled XML file before the `tiled` crate reads it.
//!
//! That crate trusts its input: it allocates whatever a count claims, inflates without limit,
//! recurses without limit, and panics on a layer that is short of cells.

use std::io::{self, Read};

use base64::Engine;
use flate2::bufread::{GzDecoder, ZlibDecoder};
use quick_xml::events::{BytesStart, Event};

use super::{MAX_CELLS, MAX_COPIED_BYTES, MAX_TILES, invalid, too_large};
use crate::value::error::{Error, ErrorKind};

const MAX_DEPTH: usize = 32;
/// The largest size, offset or cell coordinate. Sums of a few of these cannot overflow.
const MAX_NUMBER: i64 = 1 << 24;
/// An offset widens the band of cells that a draw must visit.
const MAX_TILE_OFFSET: i64 = 4096;
/// The crate stores an infinite layer in squares of this many cells a side.
const CHUNK_SIDE: i64 = 16;

/// Totals over all the files of one map.
#[derive(Default)]
pub(super) struct Vetter {
    cells: u64,
    tiles: u64,
    /// Each of these objects gets a copy of its template.
    templated: u64,
}

#[derive(Clone, Copy)]
struct File {
    is_map: bool,
    length: u64,
}

/// What an element passes down to its children.
#[derive(Clone, Default)]
struct Scope {
    infinite: bool,
    encoding: Option<String>,
    compression: Option<String>,
    cells: u64,
    /// Whether the element's text is to hold `cells` tiles, and has not been seen yet.
    awaits_tiles: bool,
}

impl Vetter {
    pub(super) fn check(&mut self, xml: &str, is_map: bool) -> Result<(), Error> {
        let mut reader = quick_xml::Reader::from_str(xml);
        self.check_events(&mut reader, File { is_map, length: xml.len() as u64 }).map_err(|error| {
            let read = &xml.as_bytes()[..reader.buffer_position().min(xml.len())];
            let line = read.split(|&byte| byte == b'\n').count();
            Error::new(error.kind(), format!("line {line}: {error}"))
        })
    }

    fn check_events(
        &mut self,
        reader: &mut quick_xml::Reader<&[u8]>,
        file: File,
    ) -> Result<(), Error> {
        reader.expand_empty_elements(true);
        let mut scopes: Vec<Scope> = Vec::new();
        loop {
            let text = match reader.read_event().map_err(invalid)? {
                Event::Start(_) if scopes.len() == MAX_DEPTH => {
                    return Err(too_large(MAX_DEPTH, "levels of nesting"));
                }
                Event::Start(element) => {
                    let parent = scopes.last().cloned().unwrap_or_default();
                    scopes.push(self.enter(&element, parent, file)?);
                    continue;
                }
                Event::End(_) => {
                    scopes.pop().map_or(Ok(()), |scope| check_tiles(&scope, ""))?;
                    continue;
                }
                Event::Text(text) => text.unescape().map_err(invalid)?,
                Event::CData(text) => String::from_utf8_lossy(&text).into_owned().into(),
                Event::Eof if scopes.is_empty() => return Ok(()),
                Event::Eof => return Err(invalid("the file is truncated")),
                _ => continue,
            };
            if let Some(scope) = scopes.last_mut() {
                check_tiles(scope, &text)?;
                scope.awaits_tiles = false;
            }
        }
    }

    fn enter(
        &mut self,
        element: &BytesStart<'_>,
        parent: Scope,
        file: File,
    ) -> Result<Scope, Error> {
        let text = |name: &str| attribute(element, name);
        let signed = |name: &str| match text(name)?.map(|value| value.parse::<i64>()) {
            None => Ok(0),
            Some(Ok(value)) if (-MAX_NUMBER..=MAX_NUMBER).contains(&value) => Ok(value),
            Some(Ok(_)) => Err(too_large(MAX_NUMBER as usize, &format!("for `{name}`"))),
            Some(Err(_)) => Err(invalid(format!("`{name}` is not a whole number"))),
        };
        let count = |name: &str| {
            u64::try_from(signed(name)?).map_err(|_| invalid(format!("`{name}` is negative")))
        };

        let mut scope = Scope { awaits_tiles: false, ..parent };
        match element.local_name().as_ref() {
            b"map" => {
                ["width", "height", "tilewidth", "tileheight"]
                    .into_iter()
                    .try_for_each(|name| count(name).map(drop))?;
                scope.infinite = text("infinite")?.is_some_and(|value| value == "1");
            }
            b"tileset" if text("source")?.is_none() || text("tilecount")?.is_some() => {
                ["tilewidth", "tileheight", "margin", "spacing"]
                    .into_iter()
                    .try_for_each(|name| count(name).map(drop))?;
                if text("columns")?.is_none() || text("tilecount")?.is_none() {
                    return Err(unsupported(
                        "the tileset lacks `columns` or `tilecount`; save it again in Tiled",
                    ));
                }
                self.tiles += count("tilecount")?;
            }
            b"tileoffset" if signed("x")?.abs().max(signed("y")?.abs()) > MAX_TILE_OFFSET => {
                return Err(too_large(MAX_TILE_OFFSET as usize, "pixels of tile offset"));
            }
            b"layer" => scope.cells = count("width")? * count("height")?,
            b"data" => {
                (scope.encoding, scope.compression) = (text("encoding")?, text("compression")?);
                scope.awaits_tiles = !scope.infinite;
                self.cells += if scope.infinite { 0 } else { scope.cells };
            }
            b"chunk" => {
                let squares = |start: i64, length: u64| {
                    (start.rem_euclid(CHUNK_SIDE) as u64 + length.max(1))
                        .next_multiple_of(CHUNK_SIDE as u64)
                };
                let (width, height) = (count("width")?, count("height")?);
                self.cells += squares(signed("x")?, width) * squares(signed("y")?, height);
                (scope.cells, scope.awaits_tiles) = (width * height, true);
            }
            // Otherwise files could include each other without end.
            b"object" if !file.is_map && text("template")?.is_some() => {
                return Err(unsupported(
                    "templates inside tilesets or other templates are not supported",
                ));
            }
            b"object" if text("template")?.is_some() => self.templated += 1,
            b"template" if self.templated * file.length > MAX_COPIED_BYTES => {
                return Err(too_large(MAX_COPIED_BYTES as usize, "bytes copied into objects"));
            }
            _ => {}
        }
        if self.cells > MAX_CELLS as u64 {
            return Err(too_large(MAX_CELLS, "cells"));
        }
        if self.tiles > MAX_TILES as u64 {
            return Err(too_large(MAX_TILES, "tiles"));
        }
        Ok(scope)
    }
}

/// The last attribute of this name, which is the one that the crate uses.
fn attribute(element: &BytesStart<'_>, name: &str) -> Result<Option<String>, Error> {
    let mut found = None;
    for attribute in element.attributes() {
        let attribute = attribute.map_err(invalid)?;
        if attribute.key.local_name().as_ref() == name.as_bytes() {
            found = Some(attribute.unescape_value().map_err(invalid)?.into_owned());
        }
    }
    Ok(found)
}

/// If the scope awaits tiles, checks that `text` holds exactly as many as it has cells.
fn check_tiles(scope: &Scope, text: &str) -> Result<(), Error> {
    if !scope.awaits_tiles {
        return Ok(());
    }
    let decoded = || base64::prelude::BASE64_STANDARD.decode(text.trim()).map_err(invalid);
    let inflated =
        |stream: &mut dyn Read| io::copy(&mut stream.take(scope.cells * 4 + 4), &mut io::sink());
    let found = match (scope.encoding.as_deref(), scope.compression.as_deref()) {
        (Some("csv"), None) => text.split(',').count() as u64,
        (Some("base64"), None) => decoded()?.len() as u64 / 4,
        (Some("base64"), Some("zlib")) => {
            inflated(&mut ZlibDecoder::new(&*decoded()?)).map_err(invalid)? / 4
        }
        (Some("base64"), Some("gzip")) => {
            inflated(&mut GzDecoder::new(&*decoded()?)).map_err(invalid)? / 4
        }
        (encoding, compression) => {
            let format = compression.or(encoding).unwrap_or("XML");
            return Err(unsupported(format!(
                "the {format} layer format is not supported; in the map's properties choose CSV or zlib"
            )));
        }
    };
    if found != scope.cells {
        let amount = if found < scope.cells { "fewer" } else { "more" };
        return Err(invalid(format!("a layer of {} cells holds {amount} tiles", scope.cells)));
    }
    Ok(())
}

fn unsupported(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::Unsupported, message)
}
