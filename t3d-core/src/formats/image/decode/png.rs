//! PNG, through the `png` crate.

use std::io::{Cursor, ErrorKind::UnexpectedEof};

use png::{ColorType, DecodingError, Transformations};

use super::{MAX_DEFLATE_RATIO, checked_size, damaged, opaque_colors, truncated, unpack_indices};
use crate::formats::image::Content;
use crate::value::error::Error;

pub(super) fn decode(bytes: &[u8]) -> Result<Content, Error> {
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);

    let header = decoder.read_header_info().map_err(explain)?;
    let indexed = header.color_type == ColorType::Indexed;
    let size = checked_size(header.width, header.height, if indexed { 1 } else { 4 })?;
    if size.0 * size.1 / 8 * header.bits_per_pixel() / MAX_DEFLATE_RATIO > bytes.len() {
        return Err(truncated("PNG"));
    }
    if !indexed {
        decoder.set_transformations(Transformations::ALPHA | Transformations::STRIP_16);
    }

    let mut reader = decoder.read_info().map_err(explain)?;
    let length = reader.output_buffer_size().ok_or_else(|| truncated("PNG"))?;
    let mut data = vec![0; length];
    let output = reader.next_frame(&mut data).map_err(explain)?;
    if (output.width as usize, output.height as usize) != size {
        return Err(damaged("PNG", "its first frame is not the size of the image"));
    }
    reader.finish().map_err(explain)?;

    Ok(match output.color_type {
        ColorType::Indexed => {
            let info = reader.info();
            let palette = info.palette.as_deref();
            let mut colors = opaque_colors(palette.ok_or_else(|| damaged("PNG", "no palette"))?);
            for (color, &alpha) in colors.iter_mut().zip(info.trns.as_deref().unwrap_or(&[])) {
                color[3] = alpha;
            }
            let mut indices = vec![0; size.0 * size.1];
            for (row, packed) in indices.chunks_mut(size.0).zip(data.chunks(output.line_size)) {
                unpack_indices(packed, output.bit_depth as usize, row);
            }
            Content::indexed(size, indices, colors)
        }
        ColorType::GrayscaleAlpha => {
            let pixels = data.as_chunks().0.iter();
            Content::true_color(size, pixels.flat_map(|&[v, a]| [v, v, v, a]).collect())
        }
        // The ALPHA transformation leaves only RGBA.
        _ => Content::true_color(size, data),
    })
}

fn explain(error: DecodingError) -> Error {
    match error {
        DecodingError::IoError(io) if io.kind() == UnexpectedEof => truncated("PNG"),
        other => damaged("PNG", other),
    }
}
