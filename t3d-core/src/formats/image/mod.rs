//! Image files: loading, conversion and saving.

mod content;
mod decode;
mod dither;
mod histogram;
mod mapping;
mod nearest;
mod own_palette;
mod quantize;
mod save;
mod slice;
mod sprites;
mod transparency;

use std::fmt;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use content::Content;
pub(crate) use decode::is_image;
pub use dither::Dither;
pub use mapping::PaletteMapOptions;
use own_palette::OwnPalette;
pub use slice::Slice;
#[cfg(feature = "tiled")]
pub(crate) use sprites::{DEFAULT_TICK_RATE, in_ticks};

use crate::formats::budget::Budget;
use crate::formats::file;
use crate::graphics::palette::Palette;
use crate::value::color::Rgb;
use crate::value::error::Error;

/// A picture or animation from a BMP, PNG, PCX, GIF or Aseprite file. Clones share the pixels.
///
/// An indexed file keeps its indices, palette and transparent index. Any other keeps its RGBA
/// colors, and gets a [`palette`](Self::palette) of its own when one is needed. To draw an image,
/// make a [`Sprite`](crate::Sprite), a [`Sheet`](crate::Sheet) or a [`Bob`](crate::Bob) of it:
///
/// ```
/// use t3d_core::{Image, Rgb, Sheet, Surface};
///
/// // In a game: `Image::load("ship.png")?`.
/// let image = Image::from_rgba((2, 1), vec![200, 30, 40, 255, 0, 0, 0, 0])?;
/// let palette = image.palette();
/// let sheet = Sheet::grid(&image, (2, 1))?;
///
/// let mut screen = Surface::filled((2, 1), 15);
/// screen.blit(&sheet.frames()[0], (0, 0));
/// assert_eq!(palette[screen.pixels()[0]], Rgb::new(200, 30, 40));
/// assert_eq!(screen.pixels()[1], 15);
/// # Ok::<(), t3d_core::Error>(())
/// ```
///
/// A screen has one palette. So pass all of a game's images through [`Palette::share`] before
/// making their sprites, or they will show in the wrong colors.
#[derive(Clone)]
pub struct Image(Arc<Shared>);

struct Shared {
    content: Content,
    palette: Arc<OwnPalette>,
}

impl Image {
    /// The longest side, in pixels.
    pub const MAX_SIDE: i32 = 16_384;
    /// The most decoded bytes, over all frames: one for an indexed pixel and four for any other.
    pub const MAX_BYTES: usize = 256 << 20;
    /// The most frames.
    pub const MAX_FRAMES: usize = 65_535;
    /// The longest file, in bytes.
    pub const MAX_FILE_BYTES: usize = 512 << 20;

    /// Reads an image file. The format is told from the content, not the name.
    ///
    /// # Errors
    /// If the file cannot be read, is damaged or of another format, or is past one of the limits.
    /// Those are checked before allocating. The message names the file and the cause.
    #[doc(alias = "Load_Bitmap_File")]
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        Self::from_named_bytes(&file::read(path, Self::MAX_FILE_BYTES as u64)?, path)
    }

    /// Errors and later warnings name `path`.
    pub(crate) fn from_named_bytes(bytes: &[u8], path: &Path) -> Result<Self, Error> {
        let content = decode::decode(bytes, &mut Budget::new(Self::MAX_BYTES));
        let content = content.map_err(|error| error.in_file(path))?;
        Ok(Self::new(content, OwnPalette::new(Some(path.into()))))
    }

    /// Reads the contents of an image file, such as `include_bytes!` gives.
    ///
    /// # Errors
    /// As [`load`](Self::load).
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        Self::from_bytes_within(bytes, &mut Budget::new(Self::MAX_BYTES))
    }

    /// Reads an image as part of a larger load. Its pixels stay reserved in `budget`.
    pub(crate) fn from_bytes_within(bytes: &[u8], budget: &mut Budget) -> Result<Self, Error> {
        Ok(Self::new(decode::decode(bytes, budget)?, OwnPalette::new(None)))
    }

    /// An image of red, green, blue and alpha bytes, top row first: the way in for other decoders.
    ///
    /// # Errors
    /// If the size is empty or past the limits, or `rgba` is not four bytes a pixel.
    pub fn from_rgba((width, height): (i32, i32), rgba: Vec<u8>) -> Result<Self, Error> {
        let length = 4 * i128::from(width) * i128::from(height);
        if width.min(height) <= 0 || rgba.len() as i128 != length {
            let given = rgba.len();
            return Err(Error::invalid(format!(
                "{given} bytes are not a {width}x{height} RGBA image"
            )));
        }
        let size = decode::checked_size(width, height, 4)?;
        Ok(Self::new(Content::true_color(size, rgba), OwnPalette::new(None)))
    }

    /// The width in pixels.
    pub fn width(&self) -> i32 {
        self.content().size.0 as i32
    }

    /// The height in pixels.
    pub fn height(&self) -> i32 {
        self.content().size.1 as i32
    }

    /// Width and height, which all frames share.
    pub fn size(&self) -> (i32, i32) {
        (self.width(), self.height())
    }

    /// The number of frames: 1, except for animated GIF and Aseprite files.
    pub fn frame_count(&self) -> usize {
        self.content().frames.len()
    }

    /// How long a frame shows, if there is such a frame. It is zero if the file has no timing.
    pub fn duration(&self, frame: usize) -> Option<Duration> {
        Some(self.content().frames.get(frame)?.duration)
    }

    /// Whether every frame is made of indices into the file's own palette.
    pub fn is_indexed(&self) -> bool {
        (0..self.frame_count()).all(|frame| self.indices(frame).is_some())
    }

    /// A frame's indices as the file has them, top row first.
    ///
    /// `None` if there is no such frame or it is in true color. Later frames of an indexed
    /// animation are in true color if they do not fit the first one's palette.
    pub fn indices(&self, frame: usize) -> Option<&[u8]> {
        self.content().frames.get(frame)?.pixels.indices()
    }

    /// A frame's red, green, blue and alpha bytes, top row first, if there is such a frame.
    pub fn to_rgba(&self, frame: usize) -> Option<Vec<u8>> {
        let content = self.content();
        Some(content.frames.get(frame)?.to_rgba(&content.colors).into_flattened())
    }

    /// The first index that the file declares fully transparent.
    pub fn transparent_index(&self) -> Option<u8> {
        self.content().transparent_index
    }

    /// The palette under which this image's 8-bit sprites look right.
    ///
    /// For an indexed image it is the file's own. For any other, the image's colors start at entry
    /// 16, as [`Palette::from_images`] describes. Entries that the image has no use for keep their
    /// default colors, so that text still shows.
    pub fn palette(&self) -> Palette {
        self.0.palette.note_request();
        self.own_palette().clone()
    }

    fn own_palette(&self) -> &Palette {
        self.0.palette.colors.get_or_init(|| {
            let mut palette = Palette::default();
            if self.is_indexed() {
                let colors = &self.content().colors;
                for (entry, &[r, g, b, _]) in palette.colors_mut().iter_mut().zip(colors) {
                    *entry = Rgb { r, g, b };
                }
            } else {
                palette.fit_images([self], mapping::ART_ENTRIES);
            }
            palette
        })
    }

    /// What counts toward [`MAX_BYTES`](Self::MAX_BYTES).
    #[cfg(feature = "tiled")]
    pub(crate) fn byte_count(&self) -> usize {
        self.content().frames.iter().map(|frame| frame.pixels.bytes().len()).sum()
    }

    fn new(content: Content, palette: impl Into<Arc<OwnPalette>>) -> Self {
        Self(Arc::new(Shared { content, palette: palette.into() }))
    }

    /// An image made from this one, which messages call by the same name.
    fn with_content(&self, content: Content) -> Self {
        Self::new(content, OwnPalette::new(self.0.palette.path.clone()))
    }

    fn content(&self) -> &Content {
        &self.0.content
    }

    /// Names the image's file in `error`, if it came from one.
    pub(crate) fn named(&self, error: Error) -> Error {
        match &self.0.palette.path {
            Some(path) => error.in_file(path),
            None => error,
        }
    }
}

/// Images are equal when their frames, colors, durations, tags and slices are.
impl PartialEq for Image {
    fn eq(&self, other: &Self) -> bool {
        self.content() == other.content()
    }
}

impl Eq for Image {}

impl fmt::Debug for Image {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Image");
        fields.field("size", &self.size()).field("frames", &self.frame_count());
        fields.field("indexed", &self.is_indexed()).finish_non_exhaustive()
    }
}
