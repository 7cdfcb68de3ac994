//! PNG, through the `png` crate.

use std::io::{Cursor, ErrorKind::UnexpectedEof};

use png::{ColorType, DecodingError, InterlaceInfo, Transformations};

use super::{
    MAX_DEFLATE_RATIO, checked_size, damaged, opaque_colors, reserve_pixels, truncated,
    unpack_indices,
};
use crate::formats::budget::Budget;
use crate::formats::image::content::Content;
use crate::value::error::Error;

/// The first column, the first row and the step between rows of each pass of an interlaced image.
const ADAM7_PASSES: [(usize, usize, usize); 7] =
    [(0, 0, 8), (4, 0, 8), (0, 4, 8), (2, 0, 4), (0, 2, 4), (1, 0, 2), (0, 1, 2)];

type Reader<'a> = png::Reader<Cursor<&'a [u8]>>;

pub(super) fn decode(bytes: &[u8], budget: &mut Budget) -> Result<Content, Error> {
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);

    let header = decoder.read_header_info().map_err(explain)?;
    let indexed = header.color_type == ColorType::Indexed;
    let pixel_length = if indexed { 1 } else { 4 };
    let size = checked_size(header.width, header.height, pixel_length)?;
    if size.0 * size.1 / 8 * header.bits_per_pixel() / MAX_DEFLATE_RATIO > bytes.len() {
        return Err(truncated("PNG"));
    }
    if !indexed {
        decoder.set_transformations(Transformations::ALPHA | Transformations::STRIP_16);
    }

    let mut reader = decoder.read_info().map_err(explain)?;
    let first_frame = reader.info().frame_control;
    if first_frame.is_some_and(|frame| (frame.width, frame.height) != reader.info().size()) {
        return Err(damaged("PNG", "its first frame is not the size of the image"));
    }
    let (color_type, depth) = reader.output_color_type();
    let pixel_bits = color_type.samples() * depth as usize;
    let stride = (size.0 * pixel_bits).div_ceil(8);
    reserve_pixels(budget, size.0 * size.1 * pixel_length)?;
    if stride != size.0 * pixel_length {
        budget.reserve_scratch((stride * size.1) as u64, "the packed pixels")?;
    }
    let data = read_rows(&mut reader, size, stride, pixel_bits).map_err(explain)?;

    Ok(match color_type {
        ColorType::Indexed => {
            let colors = palette(reader.info())?;
            if pixel_bits == 8 {
                return Ok(Content::indexed(size, data, colors));
            }
            let mut indices = vec![0; size.0 * size.1];
            for (row, packed) in indices.chunks_mut(size.0).zip(data.chunks(stride)) {
                unpack_indices(packed, pixel_bits, row);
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

/// Reads row by row, so that a file which ends anywhere after its last pixel still loads.
fn read_rows(
    reader: &mut Reader<'_>,
    (width, height): (usize, usize),
    stride: usize,
    pixel_bits: usize,
) -> Result<Vec<u8>, DecodingError> {
    let mut data = vec![0; stride * height];
    if reader.info().interlaced {
        let passes = ADAM7_PASSES.into_iter().filter(|&(left, ..)| left < width);
        let row_count = passes.map(|(_, top, step)| (top..height).step_by(step).len()).sum();
        for _ in 0..row_count {
            if let Some(row) = reader.next_interlaced_row()?
                && let InterlaceInfo::Adam7(place) = row.interlace()
            {
                png::expand_interlaced_row(&mut data, stride, row.data(), place, pixel_bits as u8);
            }
        }
    } else {
        for row in data.chunks_mut(stride) {
            reader.read_row(row)?;
        }
    }
    // One more read checks the pixels' checksum, if the file reaches it.
    match reader.next_row() {
        Err(DecodingError::IoError(_)) | Ok(_) => Ok(data),
        Err(error) => Err(error),
    }
}

fn palette(info: &png::Info<'_>) -> Result<Vec<[u8; 4]>, Error> {
    let rgb = info.palette.as_deref().ok_or_else(|| damaged("PNG", "no palette"))?;
    let mut colors = opaque_colors(rgb);
    for (color, &alpha) in colors.iter_mut().zip(info.trns.as_deref().unwrap_or(&[])) {
        color[3] = alpha;
    }
    Ok(colors)
}

fn explain(error: DecodingError) -> Error {
    match error {
        DecodingError::IoError(io) if io.kind() == UnexpectedEof => truncated("PNG"),
        other => damaged("PNG", other),
    }
}
