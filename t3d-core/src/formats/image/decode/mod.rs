//! Turns the bytes of an image file into frames. One reader a format.

#[cfg(feature = "aseprite")]
mod aseprite;
mod bmp;
mod bmp_rle;
mod gif;
mod gif_blocks;
mod pcx;
mod png;

use std::fmt::Display;

use super::Image;
use super::content::Content;
use crate::formats::budget::Budget;
use crate::value::error::{Error, ErrorKind};

/// Formats that authors often have and that we do not read: offset, signature, name.
const FOREIGN: [(usize, &[u8], &str); 8] = [
    (0, b"\xFF\xD8\xFF", "JPEG"),
    (8, b"WEBP", "WebP"),
    (0, b"II*\0", "TIFF"),
    (0, b"MM\0*", "TIFF"),
    (0, b"8BPS", "Photoshop"),
    (0, b"gimp xcf", "GIMP"),
    (0, b"qoif", "QOI"),
    (4, b"ftypavif", "AVIF"),
];

type Reader = fn(&[u8], &mut Budget) -> Result<Content, Error>;

pub(super) fn decode(bytes: &[u8], budget: &mut Budget) -> Result<Content, Error> {
    if bytes.len() > Image::MAX_FILE_BYTES {
        let message = format!("an image file is at most {} MiB", Image::MAX_FILE_BYTES >> 20);
        return Err(Error::new(ErrorKind::TooLarge, message));
    }
    if let Some(read) = reader(bytes) {
        budget.add_input(bytes.len());
        let content = read(bytes, budget);
        budget.release_all_scratch();
        return content;
    }
    let starts_at =
        |offset, magic| bytes.get(offset..).is_some_and(|b: &[u8]| b.starts_with(magic));
    Err(match FOREIGN.iter().find(|(offset, magic, _)| starts_at(*offset, magic)) {
        Some((.., name)) => unsupported(format!("{name} images are not supported; save it as PNG")),
        None if bytes.is_empty() => Error::new(ErrorKind::Format, "the file is empty"),
        None => Error::new(ErrorKind::Format, "not a BMP, PNG, PCX, GIF or Aseprite image"),
    })
}

/// The reader for the format whose signature starts `bytes`.
fn reader(bytes: &[u8]) -> Option<Reader> {
    Some(match bytes {
        [0x89, b'P', b'N', b'G', ..] => png::decode,
        [b'G', b'I', b'F', b'8', ..] => gif::decode,
        // Before BMP and PCX: an Aseprite file starts with its length, which can look like either.
        #[cfg(feature = "aseprite")]
        [_, _, _, _, 0xE0, 0xA5, ..] => aseprite::decode,
        #[cfg(not(feature = "aseprite"))]
        [_, _, _, _, 0xE0, 0xA5, ..] => {
            |_, _| Err(unsupported("Aseprite images need the `aseprite` feature of t3d-core"))
        }
        [b'B', b'M', ..] => bmp::decode,
        [0x0A, 0 | 2..=5, 0 | 1, 1 | 2 | 4 | 8, ..] => pcx::decode,
        _ => return None,
    })
}

/// Whether `bytes` start as an image file does, with more proof than BMP's and PCX's short signatures.
pub(crate) fn is_image(bytes: &[u8]) -> bool {
    match bytes {
        [b'B', b'M', ..] => u32_at(bytes, 14).is_some_and(|length| (12..=124).contains(&length)),
        [0x0A, ..] => reader(bytes).is_some() && matches!(bytes.get(64..66), Some([0, 1..=4])),
        [_, _, _, _, 0xE0, 0xA5, ..] => matches!(u16_at(bytes, 12), Some(8 | 16 | 32)),
        _ => reader(bytes).is_some() || bytes.starts_with(b"\xFF\xD8\xFF\xE0"),
    }
}

/// Checks a claimed size against the limits, and returns it fit for indexing.
pub(super) fn checked_size(
    width: impl Into<i64>,
    height: impl Into<i64>,
    bytes_per_pixel: usize,
) -> Result<(usize, usize), Error> {
    let (width, height) = (width.into(), height.into());
    if width <= 0 || height <= 0 {
        let message = format!("an image of {width}x{height} has no pixels");
        return Err(Error::new(ErrorKind::Format, message));
    }
    if width.max(height) > i64::from(Image::MAX_SIDE) {
        let limit = Image::MAX_SIDE;
        let message = format!("the image is {width}x{height}; the limit is {limit} pixels a side");
        return Err(Error::new(ErrorKind::TooLarge, message));
    }
    check_decoded_length((width * height) as u64 * bytes_per_pixel as u64)?;
    Ok((width as usize, height as usize))
}

fn check_decoded_length(bytes: u64) -> Result<(), Error> {
    if bytes > Image::MAX_BYTES as u64 {
        let limit = Image::MAX_BYTES >> 20;
        let message = format!("the decoded pixels would exceed the limit of {limit} MiB");
        return Err(Error::new(ErrorKind::TooLarge, message));
    }
    Ok(())
}

/// Call before allocating an image's frames. Filling each byte once needs no charge for work, since
/// the memory bounds it.
fn reserve_pixels(budget: &mut Budget, bytes: usize) -> Result<(), Error> {
    budget.reserve(bytes as u64, "the decoded pixels")
}

/// Deflate cannot shrink data further than this, so a shorter stream is cut off.
const MAX_DEFLATE_RATIO: usize = 1032;

fn truncated(format: &str) -> Error {
    Error::new(ErrorKind::Format, format!("the {format} file is truncated"))
}

fn damaged(format: &str, cause: impl Display) -> Error {
    Error::new(ErrorKind::Format, format!("the {format} file is damaged: {cause}"))
}

fn unsupported(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::Unsupported, message.into())
}

fn u16_at(bytes: &[u8], offset: usize) -> Option<u16> {
    Some(u16::from_le_bytes(*bytes.get(offset..)?.first_chunk()?))
}

fn u32_at(bytes: &[u8], offset: usize) -> Option<u32> {
    Some(u32::from_le_bytes(*bytes.get(offset..)?.first_chunk()?))
}

/// Opaque colors from R, G, B bytes.
fn opaque_colors(rgb: &[u8]) -> Vec<[u8; 4]> {
    rgb.as_chunks().0.iter().map(|&[r, g, b]| [r, g, b, 255]).collect()
}

/// Spreads indices of 1, 2, 4 or 8 bits, leftmost in the high bits, to a byte each.
fn unpack_indices(packed: &[u8], bits: usize, indices: &mut [u8]) {
    if bits == 8 {
        return indices.copy_from_slice(&packed[..indices.len()]);
    }
    for (x, index) in indices.iter_mut().enumerate() {
        let bit = x * bits;
        *index = (packed[bit / 8] >> (8 - bits - bit % 8)) & ((1 << bits) - 1);
    }
}
