//! Image files: loading, conversion and saving.

mod content;
mod decode;
mod dither;
mod mapping;
mod nearest;
mod quantize;
mod save;
mod sprites;

use std::fmt;
use std::path::Path;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use content::{BLACK, Content, Frame, Pixels, brightness, entry, is_clear};
pub(crate) use decode::is_image;
pub use dither::Dither;
pub use mapping::PaletteMapOptions;
#[cfg(feature = "tiled")]
pub(crate) use sprites::{DEFAULT_TICK_RATE, in_ticks};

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
/// A screen has one palette. Images with different ones share it through
/// [`Palette::from_images`] and [`map_to`](Self::map_to).
#[derive(Clone)]
pub struct Image(Arc<Shared>);

struct Shared {
    content: Content,
    palette: OnceLock<Palette>,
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
        let bytes = file::read(path, Self::MAX_FILE_BYTES as u64)?;
        Self::from_bytes(&bytes).map_err(|error| error.in_file(path))
    }

    /// Reads the contents of an image file, such as `include_bytes!` gives.
    ///
    /// # Errors
    /// As [`load`](Self::load).
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        decode::decode(bytes).map(Self::new)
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
        Ok(Self::new(Content::true_color(decode::checked_size(width, height, 4)?, rgba)))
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
        Some(content.frames.get(frame)?.pixels.rgba(&content.colors).flatten().collect())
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
        let make = || {
            let mut palette = Palette::default();
            if self.is_indexed() {
                for (entry, &[r, g, b, _]) in
                    palette.colors_mut().iter_mut().zip(&self.content().colors)
                {
                    *entry = Rgb { r, g, b };
                }
            } else {
                palette.fit_images([self], mapping::ART_ENTRIES);
            }
            palette
        };
        self.0.palette.get_or_init(make).clone()
    }

    /// The image with the pixels of `index` transparent too, for formats such as BMP and PCX that
    /// cannot say so. T3DLIB's art uses index 0. Pixels in true color are left as they are.
    #[must_use]
    pub fn with_transparent_index(&self, index: u8) -> Self {
        let mut content = self.content().clone();
        if !content.colors.is_empty() {
            entry(&mut content.colors, index)[3] = 0;
            content.transparent_index = Some(index);
        }
        Self::new(content)
    }

    /// The image with the pixels of exactly this color transparent too. Art with no alpha channel
    /// often has a black or magenta background.
    #[must_use]
    pub fn with_transparent_color(&self, color: impl Into<Rgb>) -> Self {
        let key: [u8; 3] = color.into().into();
        let clear = |pixels: &mut [[u8; 4]]| {
            pixels.iter_mut().filter(|pixel| pixel[..3] == key).for_each(|pixel| pixel[3] = 0);
        };
        let mut content = self.content().clone();
        clear(&mut content.colors);
        for frame in &mut content.frames {
            if let Pixels::Rgba(rgba) = &mut frame.pixels {
                clear(rgba.as_chunks_mut().0);
            }
        }
        content.transparent_index =
            content.transparent_index.or(content.first_entry(|color| color[3] == 0));
        Self::new(content)
    }

    /// What counts toward [`MAX_BYTES`](Self::MAX_BYTES).
    #[cfg(feature = "tiled")]
    pub(crate) fn byte_count(&self) -> usize {
        self.content().frames.iter().map(|frame| frame.pixels.bytes().len()).sum()
    }

    fn new(content: Content) -> Self {
        Self(Arc::new(Shared { content, palette: OnceLock::new() }))
    }

    fn content(&self) -> &Content {
        &self.0.content
    }

    fn has_transparency(&self) -> bool {
        self.content().all_rgba().any(is_clear)
    }
}

/// Images are equal when their frames, colors, durations and tags are.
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
