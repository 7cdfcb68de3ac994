//! The binary palettes: Microsoft RIFF and Adobe ACT.

use super::{PaletteFile, format_error};
use crate::value::color::Rgb;
use crate::value::error::Error;

const ACT_TABLE_LENGTH: usize = 768;

/// Returns `None` if the bytes are not a RIFF palette.
pub(super) fn riff(bytes: &[u8]) -> Option<Result<PaletteFile, Error>> {
    let chunks = bytes.strip_prefix(b"RIFF")?.get(4..)?.strip_prefix(b"PAL ")?;
    Some(match riff_colors(chunks) {
        Some(colors) => PaletteFile::new(colors, None),
        None => Err(format_error("the RIFF palette is truncated")),
    })
}

fn riff_colors(mut chunks: &[u8]) -> Option<Vec<Rgb>> {
    while !chunks.starts_with(b"data") {
        let length = u32::from_le_bytes(*chunks.get(4..)?.first_chunk()?);
        chunks = chunks.get(8..)?.get(length.checked_next_multiple_of(2)? as usize..)?;
    }
    // After the chunk's name and length, and a version.
    let (count, entries) = chunks.get(10..)?.split_first_chunk()?;
    let entries = entries.as_chunks().0.get(..u16::from_le_bytes(*count).into())?;
    Some(entries.iter().map(|&[r, g, b, _]| Rgb { r, g, b }).collect())
}

/// Returns `None` if the bytes cannot be an ACT palette, which has no signature but its length.
pub(super) fn act(bytes: &[u8]) -> Option<Result<PaletteFile, Error>> {
    let (table, trailer) = bytes.split_first_chunk::<ACT_TABLE_LENGTH>()?;
    let (count, transparent) = match *trailer {
        [] => (256, u16::MAX),
        [a, b, c, d] => (u16::from_be_bytes([a, b]), u16::from_be_bytes([c, d])),
        _ => return None,
    };
    // Some writers leave the count at 0 for a full table.
    let entries = table.as_chunks().0.get(..if count == 0 { 256 } else { count.into() })?;
    let colors = entries.iter().map(|&[r, g, b]| Rgb { r, g, b }).collect();
    Some(PaletteFile::new(colors, u8::try_from(transparent).ok()))
}
