//! BMP: every Windows and OS/2 header, 1 to 32 bits a pixel.

use super::{
    bmp_rle, checked_size, damaged, reserve_pixels, truncated, u16_at, u32_at, unpack_indices,
    unsupported,
};
use crate::formats::budget::Budget;
use crate::formats::image::content::Content;
use crate::value::error::Error;

const FILE_HEADER_LENGTH: usize = 14;
/// The masks of the usual layout, a byte a channel.
const BLUE_GREEN_RED: [u32; 4] = [0xFF_0000, 0xFF00, 0xFF, 0];

#[derive(Clone, Copy, PartialEq)]
enum Packing {
    Plain,
    RunLength,
    /// Red, green, blue and alpha masks.
    Masks([u32; 4]),
}

struct Header {
    size: (usize, usize),
    top_down: bool,
    bits: usize,
    packing: Packing,
    /// 0 stands for all that `bits` can address.
    color_count: usize,
    color_length: usize,
    colors_start: usize,
    pixels_start: usize,
}

pub(super) fn decode(bytes: &[u8], budget: &mut Budget) -> Result<Content, Error> {
    let header = Header::read(bytes)?;
    let (width, height) = header.size;
    let data = bytes.get(header.pixels_start..).ok_or_else(|| truncated("BMP"))?;
    reserve_pixels(budget, width * height * if header.bits <= 8 { 1 } else { 4 })?;

    if header.packing == Packing::RunLength {
        let colors = header.colors(bytes)?;
        let indices = bmp_rle::decode(data, header.size, header.bits, header.top_down)?;
        return Ok(Content::indexed(header.size, indices, colors));
    }

    let row_length = (width * header.bits).div_ceil(8);
    let stride = row_length.next_multiple_of(4);
    // Some writers leave the last row unpadded.
    if data.len() < stride * (height - 1) + row_length {
        return Err(truncated("BMP"));
    }
    let rows = (0..height).map(|y| {
        let stored = if header.top_down { y } else { height - 1 - y };
        &data[stored * stride..][..row_length]
    });

    if header.bits <= 8 {
        let colors = header.colors(bytes)?;
        let mut indices = vec![0; width * height];
        for (packed, row) in rows.zip(indices.chunks_mut(width)) {
            unpack_indices(packed, header.bits, row);
        }
        return Ok(Content::indexed(header.size, indices, colors));
    }

    let masks = match header.packing {
        Packing::Masks(masks) => masks,
        _ if header.bits == 16 => [0x7C00, 0x03E0, 0x001F, 0],
        _ => BLUE_GREEN_RED,
    };
    let mut rgba = Vec::with_capacity(width * height * 4);
    for row in rows {
        let pixels = row.chunks_exact(header.bits / 8);
        if masks == BLUE_GREEN_RED && header.bits >= 24 {
            rgba.extend(pixels.flat_map(|pixel| [pixel[2], pixel[1], pixel[0], 0]));
        } else {
            rgba.extend(pixels.flat_map(|pixel| {
                let value = pixel.iter().rfold(0, |value, &byte| value << 8 | u32::from(byte));
                masks.map(|mask| channel(value, mask))
            }));
        }
    }
    // With no alpha mask, or one that its writer never filled in, the image is opaque.
    let pixels = rgba.as_chunks_mut::<4>().0;
    if pixels.iter().all(|pixel| pixel[3] == 0) {
        pixels.iter_mut().for_each(|pixel| pixel[3] = 255);
    }
    Ok(Content::true_color(header.size, rgba))
}

/// The bits of `value` under `mask`, scaled to 0..=255.
fn channel(value: u32, mask: u32) -> u8 {
    let Some(max) = mask.checked_shr(mask.trailing_zeros()) else {
        return 0;
    };
    let level = (value & mask) >> mask.trailing_zeros();
    match u64::from(max) {
        255 => level as u8,
        max => ((u64::from(level) * 255 + max / 2) / max) as u8,
    }
}

impl Header {
    fn read(bytes: &[u8]) -> Result<Self, Error> {
        let dword = |offset| u32_at(bytes, offset).ok_or_else(|| truncated("BMP"));
        let length = dword(FILE_HEADER_LENGTH)? as usize;
        if length != 12 && !(16..=124).contains(&length) {
            return Err(damaged("BMP", format!("no version has a header of {length} bytes")));
        }
        let mut colors_start = FILE_HEADER_LENGTH + length;
        let info = bytes.get(FILE_HEADER_LENGTH..colors_start).ok_or_else(|| truncated("BMP"))?;
        // OS/2 headers may stop after any field; the rest count as 0.
        let short = |offset| u16_at(info, offset).unwrap_or(0);
        let long = |offset| u32_at(info, offset).unwrap_or(0);
        let windows = matches!(length, 40 | 52 | 56 | 108 | 124);

        let (width, height, bits) = match length {
            12 => (i32::from(short(4)), i32::from(short(6)), short(10)),
            _ => (long(4) as i32, long(8) as i32, short(14)),
        };
        if !matches!(bits, 0 | 1 | 2 | 4 | 8 | 16 | 24 | 32) {
            return Err(unsupported(format!(
                "BMP images of {bits} bits a pixel are not supported"
            )));
        }
        let packing = match (long(16), bits) {
            (0, 1..) => Packing::Plain,
            (1, 8) | (2, 4) => Packing::RunLength,
            (method @ (3 | 6), 16 | 24 | 32) if windows => {
                // The masks are at the same place whether or not the header counts them as its own.
                let alpha = if method == 6 || length >= 56 { dword(66)? } else { 0 };
                colors_start = colors_start.max(if method == 6 { 70 } else { 66 });
                Packing::Masks([dword(54)?, dword(58)?, dword(62)?, alpha])
            }
            (method, _) => {
                return Err(unsupported(format!(
                    "BMP compression {method} at {bits} bits a pixel is not supported; save it uncompressed"
                )));
            }
        };

        let pixels_start = dword(10)? as usize;
        if pixels_start < colors_start {
            return Err(damaged("BMP", "its pixels start inside its header"));
        }
        Ok(Self {
            size: checked_size(width, height.unsigned_abs(), if bits <= 8 { 1 } else { 4 })?,
            top_down: height < 0,
            bits: bits.into(),
            packing,
            color_count: long(32) as usize,
            color_length: if length == 12 { 3 } else { 4 },
            colors_start,
            pixels_start,
        })
    }

    /// The color table. Call once `bytes` is known to reach the pixels.
    fn colors(&self, bytes: &[u8]) -> Result<Vec<[u8; 4]>, Error> {
        let count = if self.color_count == 0 { 1 << self.bits } else { self.color_count };
        let colors: Vec<_> = bytes[self.colors_start..self.pixels_start]
            .chunks_exact(self.color_length)
            .take(count.min(256))
            .map(|bgr| [bgr[2], bgr[1], bgr[0], 255])
            .collect();
        if colors.is_empty() {
            return Err(damaged("BMP", "no palette"));
        }
        Ok(colors)
    }
}
