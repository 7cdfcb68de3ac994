//! Decodes the cells of a layer: CSV, or Base64 with or without compression.

use std::io::{self, BufRead, BufReader, Cursor, Read};

use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use flate2::bufread::{GzDecoder, ZlibDecoder};
use ruzstd::decoding::{BlockDecodingStrategy, FrameDecoder};

use super::element::{Element, parse_id, quoted};
use crate::value::error::Error;

/// How a `<data>` element stores its cells.
#[derive(Clone, Copy)]
pub(super) enum Encoding {
    Csv,
    Base64,
    /// Either of zlib and gzip, as in Tiled.
    Deflate,
    Zstd,
}

impl Encoding {
    pub(super) fn of(data: &Element) -> Result<Self, Error> {
        // With no encoding the cells were XML elements or a JSON list, and the parser made CSV.
        if data.choice("encoding", &[("csv", false), ("base64", true)])? != Some(true) {
            return Ok(Self::Csv);
        }
        let methods = [("zlib", Self::Deflate), ("gzip", Self::Deflate), ("zstd", Self::Zstd)];
        Ok(data.choice("compression", &methods)?.unwrap_or(Self::Base64))
    }
}

/// The global tile numbers in the text of a `<data>` or `<chunk>`, decoded as they are asked for.
pub(super) struct Gids<'a> {
    element: &'a Element,
    count: usize,
    source: Source<'a>,
}

enum Source<'a> {
    Text(std::str::SplitTerminator<'a, char>),
    Bytes(BufReader<Box<dyn Read>>),
}

impl<'a> Gids<'a> {
    /// `element` must hold exactly `count` of them.
    pub(super) fn new(
        element: &'a Element,
        encoding: Encoding,
        count: usize,
    ) -> Result<Self, Error> {
        let from_bytes = |reader: Box<dyn Read>| {
            let source = Source::Bytes(BufReader::new(reader));
            Ok(Self { element, count, source })
        };
        let packed = || base64(element).map(Cursor::new);
        match encoding {
            Encoding::Csv => {
                let source = Source::Text(element.text.trim().split_terminator(','));
                Ok(Self { element, count, source })
            }
            Encoding::Base64 => from_bytes(Box::new(packed()?)),
            Encoding::Deflate => match packed()? {
                gzip if gzip.get_ref().starts_with(&[0x1F, 0x8B]) => {
                    from_bytes(Box::new(GzDecoder::new(gzip)))
                }
                zlib => from_bytes(Box::new(ZlibDecoder::new(zlib))),
            },
            Encoding::Zstd => from_bytes(Box::new(unzstd(element, packed()?, count)?)),
        }
    }

    #[inline]
    pub(super) fn next(&mut self) -> Result<u32, Error> {
        match &mut self.source {
            Source::Text(fields) => match fields.next().map(str::trim) {
                Some(field) => parse_id(field).ok_or_else(|| {
                    self.element.invalid(format!("{} is not a tile number", quoted(field)))
                }),
                None => Err(miscounted(self.element, self.count, "fewer")),
            },
            Source::Bytes(reader) => {
                let mut bytes = [0; 4];
                match reader.read_exact(&mut bytes) {
                    Ok(()) => Ok(u32::from_le_bytes(bytes)),
                    Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => {
                        Err(miscounted(self.element, self.count, "fewer"))
                    }
                    Err(error) => Err(damaged(self.element, error)),
                }
            }
        }
    }

    /// Checks that none is left over, and that the checksum is right if there is one.
    pub(super) fn finish(self) -> Result<(), Error> {
        let is_done = match self.source {
            Source::Text(mut fields) => fields.next().is_none(),
            Source::Bytes(mut reader) => {
                reader.fill_buf().map_err(|error| damaged(self.element, error))?.is_empty()
            }
        };
        if is_done { Ok(()) } else { Err(miscounted(self.element, self.count, "more")) }
    }
}

/// The bytes that an element's text stands for.
pub(super) fn base64(element: &Element) -> Result<Vec<u8>, Error> {
    const ANY_PADDING: GeneralPurpose = GeneralPurpose::new(
        &base64::alphabet::STANDARD,
        GeneralPurposeConfig::new().with_decode_padding_mode(DecodePaddingMode::Indifferent),
    );
    let digits: Vec<u8> = element.text.bytes().filter(|byte| !byte.is_ascii_whitespace()).collect();
    ANY_PADDING.decode(digits).map_err(|error| element.invalid(format!("bad Base64: {error}")))
}

/// Decodes the whole frame at once. As a stream, it would first fill whatever window it claims.
fn unzstd(element: &Element, mut packed: impl Read, count: usize) -> Result<FrameDecoder, Error> {
    let mut decoder = FrameDecoder::new();
    decoder.init(&mut packed).map_err(|error| damaged(element, error))?;
    let one_byte_too_many = BlockDecodingStrategy::UptoBytes(4 * count + 1);
    match decoder.decode_blocks(&mut packed, one_byte_too_many) {
        Ok(true) => Ok(decoder),
        Ok(false) => Err(miscounted(element, count, "more")),
        Err(error) => Err(damaged(element, error)),
    }
}

fn miscounted(element: &Element, count: usize, amount: &str) -> Error {
    element.invalid(format!("a layer of {count} cells holds {amount} tiles"))
}

fn damaged(element: &Element, cause: impl std::fmt::Display) -> Error {
    element.invalid(format!("the compressed cells are damaged: {cause}"))
}
