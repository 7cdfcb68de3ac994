//! Walks the blocks of a GIF file, to count its images and to mend what other programs forgive.

use super::{damaged, truncated};
use crate::value::error::Error;

const HEADER_LENGTH: usize = 13;
const DESCRIPTOR_LENGTH: usize = 10;

const EXTENSION: u8 = b'!';
const IMAGE: u8 = b',';
const TRAILER: u8 = b';';
/// The extension that gives the next image its delay and transparent index.
const GRAPHIC_CONTROL: u8 = 0xF9;

/// A well-formed file with only the blocks that make the picture.
pub(super) struct CleanGif {
    pub(super) bytes: Vec<u8>,
    pub(super) image_count: usize,
}

/// Drops other extensions and stray padding, and closes a file that ends early. Whether its last
/// image has all its pixels is for the decoder to find.
pub(super) fn clean(file: &[u8]) -> Result<CleanGif, Error> {
    let cut_short = || truncated("GIF");
    let mut rest = file;
    let flags = *rest.get(10).ok_or_else(cut_short)?;
    let header = rest.split_off(..HEADER_LENGTH + palette_length(flags)).ok_or_else(cut_short)?;
    let mut bytes = Vec::with_capacity(file.len() + 2);
    bytes.extend(header);

    let (mut image_count, mut expects_image) = (0, true);
    loop {
        match *rest {
            [TRAILER, ..] => break,
            [] if !expects_image => {
                log::warn!("a GIF file has no trailer, so it may have lost its last frames");
                break;
            }
            [] | [EXTENSION] => return Err(cut_short()),
            [EXTENSION, label, ..] => {
                let start = bytes.len();
                bytes.extend([EXTENSION, label]);
                rest = copy_sub_blocks(&rest[2..], &mut bytes);
                if label == GRAPHIC_CONTROL {
                    expects_image = true;
                } else {
                    bytes.truncate(start);
                }
            }
            [IMAGE, ..] => {
                let flags = *rest.get(DESCRIPTOR_LENGTH - 1).ok_or_else(cut_short)?;
                // The byte after the palette is the size of the first codes.
                let length = DESCRIPTOR_LENGTH + palette_length(flags) + 1;
                bytes.extend(rest.split_off(..length).ok_or_else(cut_short)?);
                rest = copy_sub_blocks(rest, &mut bytes);
                image_count += 1;
                expects_image = false;
            }
            // Padding, DOS's end-of-file mark, or a line break.
            [0 | 0x1A | b'\r' | b'\n', ..] => rest = &rest[1..],
            [other, ..] => {
                return Err(damaged("GIF", format!("no block starts with {other:#04x}")));
            }
        }
    }
    bytes.push(TRAILER);
    Ok(CleanGif { bytes, image_count })
}

fn palette_length(flags: u8) -> usize {
    if flags & 0x80 == 0 { 0 } else { 6 << (flags & 7) }
}

/// Copies as much of a chain of sub-blocks as there is, and ends it. Returns what follows it.
fn copy_sub_blocks<'a>(mut rest: &'a [u8], output: &mut Vec<u8>) -> &'a [u8] {
    while let Some(&length) = rest.split_off_first() {
        let (data, after) = rest.split_at(rest.len().min(length.into()));
        if data.is_empty() {
            break;
        }
        output.push(data.len() as u8);
        output.extend(data);
        rest = after;
    }
    output.push(0);
    rest
}
