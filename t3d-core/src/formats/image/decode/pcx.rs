//! PCX, through the `pcx` crate.

use std::io;

use pcx::low_level::header::{Header, Version};

use super::{checked_size, damaged, opaque_colors, reserve_pixels, truncated, unsupported};
use crate::formats::budget::Budget;
use crate::formats::image::content::Content;
use crate::value::error::Error;

const HEADER_LENGTH: usize = 128;
const PALETTE_LENGTH: usize = 768;
/// Most writers put this between the pixels and a palette of 256 colors.
const PALETTE_MARKER: u8 = 0x0C;
/// Two bytes make at most 63.
const MAX_RLE_RATIO: usize = 32;

pub(super) fn decode(bytes: &[u8], budget: &mut Budget) -> Result<Content, Error> {
    if (bytes.get(3), bytes.get(65)) == (Some(&8), Some(&4)) {
        return Err(unsupported(
            "PCX images with an alpha plane are not supported; save it as PNG",
        ));
    }
    let header = pcx::Reader::from_mem(bytes).map_err(explain)?.header;
    let color_count = header.palette_length().map(usize::from);
    let (width, height) = header.size;
    let pixel_length = if color_count.is_some() { 1 } else { 4 };
    let size = checked_size(width, height, pixel_length)?;
    let row_length = usize::from(header.lane_proper_length());
    if row_length * usize::from(header.number_of_color_planes) * size.1 / MAX_RLE_RATIO
        > bytes.len()
    {
        return Err(truncated("PCX"));
    }
    reserve_pixels(budget, size.0 * size.1 * pixel_length)?;

    let (body, colors) = match color_count {
        None => return true_color(bytes, size).map_err(explain),
        // The palette is cut off first, or missing pixels would be read from it.
        Some(256) => {
            let start = palette_start(bytes, &header)
                .ok_or_else(|| damaged("PCX", "it is truncated, or has no palette at its end"))?;
            (&bytes[..start], opaque_colors(&bytes[start..][..PALETTE_LENGTH]))
        }
        Some(count) => (bytes, header_colors(&header, count)),
    };
    let mut reader = pcx::Reader::from_mem(body).map_err(explain)?;
    let mut indices = vec![0; size.0 * size.1];
    for row in indices.chunks_mut(size.0) {
        reader.next_row_paletted(row).map_err(explain)?;
    }
    Ok(Content::indexed(size, indices, colors))
}

/// Where an 8-bit file's palette is. It belongs at the end, after a marker, but some writers leave
/// the marker out and others pad the file.
fn palette_start(bytes: &[u8], header: &Header) -> Option<usize> {
    let last_possible = bytes.len().checked_sub(PALETTE_LENGTH)?;
    let padded = usize::from(header.lane_length) * usize::from(header.size.1);
    // The last row's padding may be left out.
    let needed = padded - usize::from(header.lane_padding());
    let pixels_end = end_of_pixels(bytes, header, needed).filter(|&end| end <= last_possible)?;
    if pixels_end < last_possible && bytes[last_possible - 1] == PALETTE_MARKER {
        return Some(last_possible);
    }
    let ends = [end_of_pixels(bytes, header, padded), Some(pixels_end)];
    match ends.into_iter().flatten().find(|&end| bytes.get(end) == Some(&PALETTE_MARKER)) {
        // A marker with less than a palette after it means that the file is cut short.
        Some(marker) => Some(marker + 1).filter(|&start| start <= last_possible),
        None => Some(last_possible),
    }
}

/// The offset after the data that decodes to `length` bytes.
fn end_of_pixels(bytes: &[u8], header: &Header, length: usize) -> Option<usize> {
    if !header.is_compressed {
        return Some(HEADER_LENGTH + length);
    }
    let (mut offset, mut decoded) = (HEADER_LENGTH, 0);
    while decoded < length {
        let (stored, count) = match *bytes.get(offset)? {
            run @ 0xC0.. => (2, usize::from(run & 0x3F)),
            _ => (1, 1),
        };
        offset += stored;
        decoded += count;
    }
    Some(offset)
}

fn true_color(bytes: &[u8], size: (usize, usize)) -> io::Result<Content> {
    let mut reader = pcx::Reader::from_mem(bytes)?;
    let mut rgba = Vec::with_capacity(size.0 * size.1 * 4);
    let mut row = vec![0; size.0 * 3];
    for _ in 0..size.1 {
        reader.next_row_rgb(&mut row)?;
        rgba.extend(opaque_colors(&row).as_flattened());
    }
    Ok(Content::true_color(size, rgba))
}

/// Up to 16 colors are in the header, unless it is too old to have them or was left blank.
fn header_colors(header: &Header, count: usize) -> Vec<[u8; 4]> {
    let stored = &header.palette[..count];
    let absent = matches!(header.version, Version::V0 | Version::V3);
    if !absent && stored.iter().any(|color| *color != stored[0]) {
        opaque_colors(stored.as_flattened())
    } else if count == 2 {
        opaque_colors(&[0, 0, 0, 255, 255, 255])
    } else {
        (0..count as u8).map(ega_color).collect()
    }
}

fn ega_color(index: u8) -> [u8; 4] {
    const BROWN: u8 = 6;
    let level = |bit: u8| (index >> bit & 1) * 170 + (index >> 3) * 85;
    [level(2), if index == BROWN { 85 } else { level(1) }, level(0), 255]
}

fn explain(error: io::Error) -> Error {
    match error.kind() {
        io::ErrorKind::UnexpectedEof => truncated("PCX"),
        _ => damaged("PCX", error.to_string().trim_start_matches("PCX: ")),
    }
}
