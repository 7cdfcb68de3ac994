//! Loads BDF, TrueType and OpenType files.

use std::path::Path;
use std::sync::Arc;

use super::builder::Builder;
use super::{bdf, truetype};
use crate::formats::file;
use crate::graphics::text::Font;
use crate::value::error::{Error, ErrorKind};

const MAX_FILE_BYTES: usize = 128 << 20;

/// How [`Font::load_with`] turns a file into glyphs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct FontOptions<'a> {
    size: i32,
    characters: Option<&'a str>,
    kerning: bool,
}

impl<'a> FontOptions<'a> {
    /// Every character in the file, with outlines drawn at 16 pixels.
    pub const fn new() -> Self {
        Self { size: 16, characters: None, kerning: false }
    }

    /// The pixels to an em, from 4 to 256, at which outlines are drawn. A Chinese character is about
    /// one em square. A BDF font has one size, and ignores this.
    pub const fn size(mut self, pixels: i32) -> Self {
        self.size = pixels;
        self
    }

    /// Keeps only ASCII and the characters in `text`. A large Chinese font then loads at once and
    /// takes little memory.
    pub const fn characters(mut self, text: &'a str) -> Self {
        self.characters = Some(text);
        self
    }

    /// Whether pairs such as "AV" and "To" are set closer, as the font asks, to the nearest pixel.
    /// It is off unless set. A BDF font has no kerning, and ignores this.
    pub const fn kerning(mut self, kerning: bool) -> Self {
        self.kerning = kerning;
        self
    }
}

impl Default for FontOptions<'_> {
    fn default() -> Self {
        Self::new()
    }
}

impl Font {
    /// Reads a BDF, TrueType or OpenType font, or the first font of a collection. The format is told
    /// from the content. Needs the `fonts` feature.
    ///
    /// Outlines are hinted and drawn to one-bit glyphs here, at 16 pixels to an em, so that drawing
    /// text later costs no more than with the built-in font.
    ///
    /// Fails if the file is damaged, has no characters, or is in a character set that is not read.
    /// It also fails past a limit: 128 MiB for the file and as much for its glyphs, 1,024 pixels for
    /// a side of a glyph, and an amount of work that grows with the length of the file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::load_with(path, FontOptions::new())
    }

    /// [`load`](Self::load) at another size, or for some characters only.
    ///
    /// ```no_run
    /// use t3d_core::{Font, FontOptions, Surface, TextOptions};
    ///
    /// let font = Font::load_with("chinese.ttf", FontOptions::new().size(24))?;
    /// let mut screen = Surface::new((320, 240));
    /// screen.text_with("游戏结束", (8, 8), 15, TextOptions::new().font(&font));
    /// # Ok::<(), t3d_core::Error>(())
    /// ```
    pub fn load_with(path: impl AsRef<Path>, options: FontOptions<'_>) -> Result<Self, Error> {
        let path = path.as_ref();
        let bytes = file::read(path, MAX_FILE_BYTES as u64)?;
        Self::from_bytes_with(&bytes, options).map_err(|error| error.in_file(path))
    }

    /// As [`load`](Self::load), from the bytes of a file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        Self::from_bytes_with(bytes, FontOptions::new())
    }

    /// As [`load_with`](Self::load_with), from the bytes of a file.
    pub fn from_bytes_with(bytes: &[u8], options: FontOptions<'_>) -> Result<Self, Error> {
        if bytes.len() > MAX_FILE_BYTES {
            let message = format!("the font is larger than the limit of {MAX_FILE_BYTES} bytes");
            return Err(Error::new(ErrorKind::TooLarge, message));
        }
        let unsupported = |message| Err(Error::new(ErrorKind::Unsupported, message));
        let builder = Builder::new(options.characters, bytes.len());
        let face = match bytes.first_chunk() {
            Some(b"\0\x01\0\0" | b"true" | b"OTTO" | b"ttcf") => {
                truetype::read(bytes, options.size, options.kerning, builder)
            }
            Some(b"wOFF" | b"wOF2") => unsupported("this is a WOFF font; convert it to TrueType"),
            Some(b"\x01fcp") => unsupported("this is a PCF font; convert it to BDF"),
            Some([0x1F, 0x8B, ..]) => unsupported("the font is compressed with gzip; unpack it"),
            Some([0xFF, 0xFE, ..] | [0xFE, 0xFF, ..]) => {
                unsupported("this is UTF-16 text; save a BDF font as UTF-8")
            }
            _ => bdf::read(bytes, builder),
        }?;
        Ok(Self { loaded: Some(Arc::new(face)) })
    }
}
