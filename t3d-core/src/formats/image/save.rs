//! Writes surfaces and sprites as PNG and BMP.

use std::path::Path;

use crate::formats::file;
use crate::graphics::palette::Palette;
use crate::graphics::pixel::Pixel;
use crate::graphics::sprite::Sprite;
use crate::graphics::surface::Surface;
use crate::value::color::{Rgb, Rgb565};
use crate::value::error::{Error, ErrorKind};

impl<P: Pixel> Surface<P> {
    /// Writes the whole surface as a PNG file: indexed if it is 8-bit, and RGB, with no use for
    /// `palette`, if it is 16-bit. Loading the file gives the same pixels back.
    ///
    /// # Errors
    /// If the surface is empty or the file cannot be written. An older file is then left as it was.
    pub fn save_png(&self, path: impl AsRef<Path>, palette: &Palette) -> Result<(), Error> {
        save(path.as_ref(), self.to_png(palette))
    }

    /// The file that [`save_png`](Self::save_png) writes.
    ///
    /// ```
    /// use t3d_core::{Image, Palette, Surface};
    ///
    /// let png = Surface::from_text("12")?.to_png(&Palette::default())?;
    /// assert_eq!(Image::from_bytes(&png)?.indices(0).unwrap(), [1, 2]);
    /// # Ok::<(), t3d_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the surface is empty.
    pub fn to_png(&self, palette: &Palette) -> Result<Vec<u8>, Error> {
        encode_png(&Picture::of(self, palette)?, None, None)
    }

    /// Writes the whole surface as an uncompressed BMP file: indexed if it is 8-bit, and 5-6-5,
    /// with no use for `palette`, if it is 16-bit. Loading the file gives the same pixels back.
    ///
    /// # Errors
    /// As [`save_png`](Self::save_png).
    pub fn save_bmp(&self, path: impl AsRef<Path>, palette: &Palette) -> Result<(), Error> {
        save(path.as_ref(), self.to_bmp(palette))
    }

    /// The file that [`save_bmp`](Self::save_bmp) writes.
    ///
    /// # Errors
    /// If the surface is empty.
    pub fn to_bmp(&self, palette: &Palette) -> Result<Vec<u8>, Error> {
        Ok(encode_bmp(&Picture::of(self, palette)?))
    }
}

impl<P: Pixel> Sprite<P> {
    /// As [`Surface::save_png`], with the key marked as transparent. A sprite with
    /// [`alpha`](Self::alpha) is written as RGBA at either depth, so its indices are not kept.
    ///
    /// # Errors
    /// If the sprite is empty or the file cannot be written.
    pub fn save_png(&self, path: impl AsRef<Path>, palette: &Palette) -> Result<(), Error> {
        save(path.as_ref(), self.to_png(palette))
    }

    /// The file that [`save_png`](Self::save_png) writes.
    ///
    /// # Errors
    /// If the sprite is empty.
    pub fn to_png(&self, palette: &Palette) -> Result<Vec<u8>, Error> {
        let (picture, key) = (Picture::of(self.surface(), palette)?, self.key().map(P::to_u16));
        encode_png(&picture, key, self.alpha().map(Surface::pixels))
    }
}

fn save(path: &Path, encoded: Result<Vec<u8>, Error>) -> Result<(), Error> {
    file::write_atomic(path, &encoded.map_err(|error| error.in_file(path))?)
}

/// A surface of either depth, so that the encoders are not generic.
struct Picture<'a> {
    width: u32,
    height: u32,
    pixels: Vec<u16>,
    /// `None` if the pixels are 5-6-5 colors.
    palette: Option<&'a Palette>,
}

impl<'a> Picture<'a> {
    fn of<P: Pixel>(surface: &Surface<P>, palette: &'a Palette) -> Result<Self, Error> {
        let (width, height) = (surface.width() as u32, surface.height() as u32);
        if surface.pixels().is_empty() {
            return Err(Error::invalid(format!(
                "a {width}x{height} surface has no pixels to save"
            )));
        }
        let pixels = surface.pixels().iter().map(|pixel| pixel.to_u16()).collect();
        Ok(Self { width, height, pixels, palette: P::IS_INDEX.then_some(palette) })
    }

    fn color(&self, pixel: u16) -> [u8; 3] {
        match self.palette {
            Some(palette) => palette[pixel as u8].into(),
            None => Rgb::from(Rgb565(pixel)).into(),
        }
    }
}

fn encode_png(
    picture: &Picture<'_>,
    key: Option<u16>,
    alpha: Option<&[u8]>,
) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, picture.width, picture.height);
    let data: Vec<u8> = if let Some(alpha) = alpha {
        encoder.set_color(png::ColorType::Rgba);
        let with_alpha = |(&pixel, &alpha): (&u16, &u8)| {
            let [r, g, b] = picture.color(pixel);
            [r, g, b, if Some(pixel) == key { 0 } else { alpha }]
        };
        picture.pixels.iter().zip(alpha).flat_map(with_alpha).collect()
    } else if let Some(palette) = picture.palette {
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(palette.colors().map(<[u8; 3]>::from).concat());
        // Differences between indices mean nothing, so filters only hinder compression.
        encoder.set_filter(png::Filter::NoFilter);
        if let Some(key) = key {
            encoder.set_trns(
                (0..=key).map(|index| if index == key { 0 } else { 255 }).collect::<Vec<u8>>(),
            );
        }
        picture.pixels.iter().map(|&index| index as u8).collect()
    } else {
        encoder.set_color(png::ColorType::Rgb);
        if let Some(key) = key {
            encoder.set_trns(picture.color(key).map(|level| [0, level]).concat());
        }
        picture.pixels.iter().flat_map(|&pixel| picture.color(pixel)).collect()
    };
    let written = encoder.write_header().and_then(|mut writer| {
        writer.write_image_data(&data)?;
        writer.finish()
    });
    written.map_err(|cause| Error::caused_by(ErrorKind::Invalid, cause))?;
    Ok(bytes)
}

fn encode_bmp(picture: &Picture<'_>) -> Vec<u8> {
    const HEADERS_LENGTH: u32 = 14 + 40;
    const PIXELS_PER_METER: u32 = 2835;
    // A color table, or the three masks that compression method 3 calls for.
    let (pixel_length, method, table) = match picture.palette {
        Some(palette) => (1, 0, palette.colors().map(Rgb::to_hex).to_vec()),
        None => (2, 3, vec![0xF800, 0x07E0, 0x001F]),
    };
    let stride = (picture.width * pixel_length).next_multiple_of(4);
    let (start, length) = (HEADERS_LENGTH + 4 * table.len() as u32, stride * picture.height);
    let file_header = [start + length, 0, start];
    let planes_and_bits = 1 | (8 * pixel_length) << 16;
    let info = [40, picture.width, picture.height, planes_and_bits, method, length];
    let fields = [&file_header[..], &info, &[PIXELS_PER_METER; 2], &[0; 2], &table].concat();

    let mut bytes = b"BM".to_vec();
    bytes.extend(fields.into_iter().flat_map(u32::to_le_bytes));
    for row in picture.pixels.chunks(picture.width as usize).rev() {
        let end = bytes.len() + stride as usize;
        bytes.extend(
            row.iter()
                .flat_map(|pixel| pixel.to_le_bytes().into_iter().take(pixel_length as usize)),
        );
        bytes.resize(end, 0);
    }
    bytes
}
