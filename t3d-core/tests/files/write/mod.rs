//! Small writers for the formats under test, so that each test shows the file it reads.

#[cfg(feature = "aseprite")]
pub(crate) mod aseprite;

use std::borrow::Cow;

pub(crate) const RED: [u8; 4] = [255, 0, 0, 255];
pub(crate) const GREEN: [u8; 4] = [0, 255, 0, 255];
pub(crate) const BLUE: [u8; 4] = [0, 0, 255, 255];
pub(crate) const BLACK: [u8; 4] = [0, 0, 0, 255];
pub(crate) const WHITE: [u8; 4] = [255; 4];
pub(crate) const CLEAR: [u8; 4] = [0; 4];
/// Black, red, green and blue.
pub(crate) const FOUR_COLORS: [u8; 12] = [0, 0, 0, 255, 0, 0, 0, 255, 0, 0, 0, 255];

pub(crate) fn words(values: &[u16]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

pub(crate) fn dwords(values: &[u32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

#[cfg(any(feature = "aseprite", feature = "tiled"))]
pub(crate) fn zlib(bytes: &[u8]) -> Vec<u8> {
    use std::io::Write;

    let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::default());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

pub(crate) struct Bmp<'a> {
    pub(crate) header_length: usize,
    pub(crate) size: (i32, i32),
    pub(crate) bits: u16,
    pub(crate) compression: u32,
    pub(crate) masks: &'a [u32],
    pub(crate) data: &'a [u8],
}

impl<'a> Bmp<'a> {
    /// With the usual header, and [`FOUR_COLORS`] if it is indexed.
    pub(crate) fn new(size: (i32, i32), bits: u16, data: &'a [u8]) -> Self {
        Self { header_length: 40, size, bits, compression: 0, masks: &[], data }
    }

    pub(crate) fn bytes(&self) -> Vec<u8> {
        let (width, height) = self.size;
        let mut info = dwords(&[self.header_length as u32]);
        if self.header_length == 12 {
            info.extend(words(&[width as u16, height as u16, 1, self.bits]));
        } else {
            info.extend(dwords(&[width as u32, height as u32]));
            info.extend(words(&[1, self.bits]));
            info.extend(dwords(&[self.compression, 0, 0, 0, 0, 0]));
            info.truncate(self.header_length);
            info.extend(dwords(self.masks));
            info.resize(info.len().max(self.header_length), 0);
        }
        for rgb in FOUR_COLORS.chunks(3).filter(|_| self.bits <= 8) {
            info.extend(
                &[rgb[2], rgb[1], rgb[0], 0][..if self.header_length == 12 { 3 } else { 4 }],
            );
        }
        [b"BM", &*dwords(&[0, 0, 14 + info.len() as u32]), &info, self.data].concat()
    }
}

/// `data` is already run-length coded. `colors` go in the header.
pub(crate) fn pcx(size: (u16, u16), bits: u8, planes: u8, colors: &[u8], data: &[u8]) -> Vec<u8> {
    let mut bytes = vec![0x0A, 5, 1, bits];
    bytes.extend(words(&[0, 0, size.0 - 1, size.1 - 1, 72, 72]));
    bytes.extend(colors);
    bytes.resize(65, 0);
    bytes.push(planes);
    bytes.extend(words(&[
        (u32::from(size.0) * u32::from(bits)).div_ceil(8).next_multiple_of(2) as u16
    ]));
    bytes.resize(128, 0);
    bytes.extend(data);
    if (bits, planes) == (8, 1) {
        bytes.push(0x0C);
        bytes.extend(FOUR_COLORS.repeat(64));
    }
    bytes
}

pub(crate) fn png(
    size: (u32, u32),
    (color, depth): (png::ColorType, png::BitDepth),
    transparency: &[u8],
    data: &[u8],
) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, size.0, size.1);
    encoder.set_color(color);
    encoder.set_depth(depth);
    if color == png::ColorType::Indexed {
        encoder.set_palette(&FOUR_COLORS[..]);
    }
    if !transparency.is_empty() {
        encoder.set_trns(transparency);
    }
    encoder.write_header().unwrap().write_image_data(data).unwrap();
    bytes
}

pub(crate) fn rgba_png(width: u32, pixels: &[[u8; 4]]) -> Vec<u8> {
    let format = (png::ColorType::Rgba, png::BitDepth::Eight);
    png((width, pixels.len() as u32 / width), format, &[], pixels.as_flattened())
}

pub(crate) fn indexed_png(width: u32, alphas: &[u8], indices: &[u8]) -> Vec<u8> {
    let format = (png::ColorType::Indexed, png::BitDepth::Eight);
    png((width, indices.len() as u32 / width), format, alphas, indices)
}

/// A GIF frame one row high, which stays when the next is drawn.
pub(crate) fn patch(left: u16, indices: &[u8]) -> gif::Frame<'_> {
    let (width, buffer) = (indices.len() as u16, Cow::Borrowed(indices));
    gif::Frame {
        left,
        width,
        height: 1,
        buffer,
        delay: 5,
        dispose: gif::DisposalMethod::Keep,
        ..Default::default()
    }
}

/// With [`FOUR_COLORS`] as its global palette.
pub(crate) fn gif(size: (u16, u16), frames: &[gif::Frame<'_>]) -> Vec<u8> {
    let mut encoder = gif::Encoder::new(Vec::new(), size.0, size.1, &FOUR_COLORS).unwrap();
    frames.iter().for_each(|frame| encoder.write_frame(frame).unwrap());
    encoder.into_inner().unwrap()
}
