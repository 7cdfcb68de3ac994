//! Palette files.

mod binary;
mod text;

use std::path::Path;

use crate::formats::{file, image};
use crate::graphics::palette::Palette;
use crate::value::color::Rgb;
use crate::value::error::{Error, ErrorKind};

const MAX_FILE_BYTES: usize = 1 << 20;

/// A palette as its file declares it: 1 to 256 colors, one of which may be transparent.
///
/// The format is told from the content: T3DLIB text, JASC, RIFF, GIMP, hex or ACT. Most games
/// need only [`Palette::load`].
///
/// ```
/// use t3d_core::{PaletteFile, Rgb};
///
/// let file = PaletteFile::from_bytes(b"#102030\n#ffffff\n")?;
/// assert_eq!(file.colors(), [Rgb::new(16, 32, 48), Rgb::WHITE]);
/// # Ok::<(), t3d_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct PaletteFile {
    colors: Vec<Rgb>,
    transparent_index: Option<u8>,
}

impl PaletteFile {
    /// Reads a palette file of at most 1 MiB.
    ///
    /// # Errors
    /// If it cannot be read, is damaged or of another format, or has more than 256 colors. The
    /// message names the file, the cause, and the line if there is one.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        Self::from_bytes(&file::read(path, MAX_FILE_BYTES as u64)?)
            .map_err(|error| error.in_file(path))
    }

    /// Reads the contents of a palette file.
    ///
    /// # Errors
    /// As [`load`](Self::load).
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        if image::is_image(bytes) {
            let message = "this is an image, not a palette file; use `Image::palette`";
            return Err(Error::new(ErrorKind::Unsupported, message));
        }
        if bytes.len() > MAX_FILE_BYTES {
            return Err(Error::new(ErrorKind::TooLarge, "a palette file is at most 1 MiB"));
        }
        if let Some(result) = binary::riff(bytes) {
            return result;
        }
        let text = text::decode(bytes);
        // ACT has no signature, so it comes last, and text of just its length is not taken for it.
        let is_binary = text
            .contains(|c: char| c == '\u{FFFD}' || c.is_control() && !c.is_whitespace())
            || !text.is_ascii() && !text.contains('\n');
        let unknown = "not a T3DLIB, JASC, RIFF, GIMP, hex or ACT palette";
        text::parse(&text)
            .filter(|result| result.is_ok() || !is_binary || text.starts_with("GIMP"))
            .or_else(|| binary::act(bytes).filter(|_| is_binary))
            .unwrap_or_else(|| {
                Err(format_error(if bytes.is_empty() { "the file is empty" } else { unknown }))
            })
    }

    /// The colors, in the file's order.
    pub fn colors(&self) -> &[Rgb] {
        &self.colors
    }

    /// The entry that the file marks as transparent: by an ACT trailer, or the first with alpha 0.
    pub fn transparent_index(&self) -> Option<u8> {
        self.transparent_index
    }

    /// The colors as a full palette. Entries past the last repeat entry 0, so that an image mapped
    /// to it takes no color that the file lacks.
    pub fn palette(&self) -> Palette {
        Palette::from_colors(self.colors.iter().copied().chain(std::iter::repeat(self.colors[0])))
    }

    fn new(colors: Vec<Rgb>, transparent_index: Option<u8>) -> Result<Self, Error> {
        match colors.len() {
            0 => Err(format_error("the palette has no colors")),
            1..=256 => Ok(Self { colors, transparent_index }),
            count => {
                let message = format!("the palette has {count} colors; the limit is 256");
                Err(Error::new(ErrorKind::TooLarge, message))
            }
        }
    }

    fn from_rgba(colors: &[[u8; 4]]) -> Result<Self, Error> {
        let transparent_index =
            (0..=255).zip(colors).find(|(_, color)| color[3] == 0).map(|(index, _)| index);
        Self::new(colors.iter().map(|&[r, g, b, _]| Rgb { r, g, b }).collect(), transparent_index)
    }
}

fn format_error(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::Format, message)
}

impl Palette {
    /// Reads a T3DLIB text, JASC, RIFF, GIMP, hex or ACT palette, as [`PaletteFile::palette`] gives it.
    ///
    /// # Errors
    /// As [`PaletteFile::load`].
    #[doc(alias = "Load_Palette_From_File")]
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        Ok(PaletteFile::load(path)?.palette())
    }

    /// Reads the contents of a palette file, as [`load`](Self::load) does.
    ///
    /// # Errors
    /// As [`PaletteFile::load`].
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        Ok(PaletteFile::from_bytes(bytes)?.palette())
    }

    /// Writes a T3DLIB text palette.
    ///
    /// # Errors
    /// If the file cannot be written. An older file is then left as it was.
    #[doc(alias = "Save_Palette_To_File")]
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        file::write_atomic(path.as_ref(), &self.to_bytes())
    }

    /// The file that [`save`](Self::save) writes: for each entry a line break, then red, green,
    /// blue and the flags that T3DLIB expects, 4.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.colors().map(|Rgb { r, g, b }| format!("\n{r} {g} {b} 4")).concat().into_bytes()
    }
}
