//! PCX, through the `pcx` crate.

use std::io;

use pcx::low_level::header::{Header, Version};

use super::{checked_size, damaged, opaque_colors, truncated, unsupported};
use crate::formats::image::Content;
use crate::value::error::Error;

/// A marker byte, then 256 colors.
const TRAILER_LENGTH: usize = 769;
/// Two bytes make at most 63.
const MAX_RLE_RATIO: usize = 32;

pub(super) fn decode(bytes: &[u8]) -> Result<Content, Error> {
    if (bytes.get(3), bytes.get(65)) == (Some(&8), Some(&4)) {
        return Err(unsupported(
            "PCX images with an alpha plane are not supported; save it as PNG",
        ));
    }
    let header = pcx::Reader::from_mem(bytes).map_err(explain)?.header;
    let color_count = header.palette_length().map(usize::from);
    let (width, height) = header.size;
    let size = checked_size(width, height, if color_count.is_some() { 1 } else { 4 })?;
    let row_length = usize::from(header.lane_proper_length());
    if row_length * usize::from(header.number_of_color_planes) * size.1 / MAX_RLE_RATIO
        > bytes.len()
    {
        return Err(truncated("PCX"));
    }

    let (body, colors) = match color_count {
        None => return true_color(bytes, size).map_err(explain),
        // The palette is cut off first, or missing pixels would be read from it.
        Some(256) => match bytes.split_last_chunk::<TRAILER_LENGTH>() {
            Some((body, [0x0C, rgb @ ..])) => (body, opaque_colors(rgb)),
            _ => return Err(damaged("PCX", "it is truncated, or has no palette at its end")),
        },
        Some(count) => (bytes, header_colors(&header, count)),
    };
    let mut reader = pcx::Reader::from_mem(body).map_err(explain)?;
    let mut indices = vec![0; size.0 * size.1];
    for row in indices.chunks_mut(size.0) {
        reader.next_row_paletted(row).map_err(explain)?;
    }
    Ok(Content::indexed(size, indices, colors))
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
