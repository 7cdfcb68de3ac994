//! A game's folder of art, sound and maps.

#[cfg(feature = "assets")]
mod embed;
mod source;

use std::borrow::Cow;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[cfg(feature = "sound")]
use t3d_sound::{Music, Sound};

#[cfg(feature = "fonts")]
use crate::formats::font::FontOptions;
use crate::formats::image::Image;
use crate::formats::text;
#[cfg(feature = "tiled")]
use crate::formats::tiled::TmxMap;
use crate::graphics::palette::Palette;
#[cfg(feature = "fonts")]
use crate::graphics::text::Font;
use crate::value::error::{Error, ErrorKind};
use source::Source;

/// A folder of a game's files, on disk or inside the program. Cheap to clone.
///
/// Make one with `assets!("assets")`, give it to [`App::assets`](crate::App::assets), and load from
/// [`Context::assets`](crate::Context::assets).
///
/// A name is a path from the folder, such as `"art/ship.png"`. Letter case and the direction of
/// slashes do not matter, on any system. A name cannot lead out of the folder, since that file
/// would be missing once the game is shipped. A file is at most 1 GiB, and each kind has its own
/// lower limit. Every call reads and decodes anew, so load when the game is built.
///
/// ```
/// use t3d_core::Assets;
///
/// let assets = Assets::from_files([("levels/One.txt", &b"#..#"[..])]);
/// assert_eq!(assets.text("Levels\\one.txt")?, "#..#");
/// # Ok::<(), t3d_core::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct Assets(Option<Arc<Source>>);

impl Assets {
    /// A folder on disk that is never embedded, such as one for a player's own levels.
    pub fn from_folder(path: impl Into<PathBuf>) -> Self {
        Self(Some(Arc::new(Source::Folder(path.into()))))
    }

    /// Files in memory, each with its name.
    pub fn from_files<Name: AsRef<str>, Bytes: Into<Cow<'static, [u8]>>>(
        files: impl IntoIterator<Item = (Name, Bytes)>,
    ) -> Self {
        let files = files.into_iter();
        let files = files.map(|(name, bytes)| (name.as_ref().replace('\\', "/"), bytes.into()));
        Self(Some(Arc::new(Source::Memory(files.collect()))))
    }

    /// The name of every file, with `/` between its parts, in the same order on every system.
    pub fn names(&self) -> Vec<String> {
        self.0.as_deref().map(Source::names).unwrap_or_default()
    }

    /// A file's contents.
    ///
    /// # Errors
    /// If there is no such file, or it cannot be read. Here and in the other loading calls, the
    /// error names the file.
    pub fn bytes(&self, name: &str) -> Result<Cow<'_, [u8]>, Error> {
        let Some(source) = &self.0 else {
            let message = "the game has no assets; add `.assets(assets!(\"assets\"))` to its `App`";
            return Err(Error::invalid(message).in_file(name));
        };
        source.read(name)
    }

    /// A text file in UTF-8 or UTF-16, with no byte order mark and with `\n` at the end of each line.
    ///
    /// # Errors
    /// As [`bytes`](Self::bytes), or if it is not such text.
    pub fn text(&self, name: &str) -> Result<String, Error> {
        let not_text = || Error::new(ErrorKind::Format, "it is not UTF-8 or UTF-16 text");
        self.load(name, |bytes| text::decode(bytes).map(Cow::into_owned).ok_or_else(not_text))
    }

    /// An image or animation, as [`Image::load`] reads it.
    ///
    /// # Errors
    /// As [`Image::load`].
    pub fn image(&self, name: &str) -> Result<Image, Error> {
        Image::from_named_bytes(&self.bytes(name)?, Path::new(name))
    }

    /// A palette file, as [`Palette::load`] reads it.
    ///
    /// # Errors
    /// As [`Palette::load`].
    pub fn palette(&self, name: &str) -> Result<Palette, Error> {
        self.load(name, Palette::from_bytes)
    }

    /// A Tiled map, with the tilesets, templates and images that it names. Needs the `tiled` feature.
    ///
    /// # Errors
    /// As [`TmxMap::load`].
    #[cfg(feature = "tiled")]
    pub fn map(&self, name: &str) -> Result<TmxMap, Error> {
        TmxMap::from_files(name, &|path| self.bytes(&path.to_string_lossy()))
    }

    /// A font file, as [`Font::load`] reads it. Needs the `fonts` feature.
    ///
    /// # Errors
    /// As [`Font::load`].
    #[cfg(feature = "fonts")]
    pub fn font(&self, name: &str) -> Result<Font, Error> {
        self.font_with(name, FontOptions::new())
    }

    /// [`font`](Self::font) at another size, or for some characters only.
    ///
    /// # Errors
    /// As [`Font::load`].
    #[cfg(feature = "fonts")]
    pub fn font_with(&self, name: &str, options: FontOptions<'_>) -> Result<Font, Error> {
        self.load(name, |bytes| Font::from_bytes_with(bytes, options))
    }

    /// A sound effect, as [`Sound::load`] reads it. Needs the `sound` feature.
    ///
    /// # Errors
    /// As [`Sound::load`].
    #[cfg(feature = "sound")]
    pub fn sound(&self, name: &str) -> Result<Sound, Error> {
        self.load(name, |bytes| Sound::from_bytes(bytes).map_err(sound_error))
    }

    /// A piece of music, as [`Music::load`] reads it. Needs the `sound` feature.
    ///
    /// # Errors
    /// As [`Music::load`].
    #[cfg(feature = "sound")]
    pub fn music(&self, name: &str) -> Result<Music, Error> {
        self.load(name, |bytes| Music::from_bytes(bytes).map_err(sound_error))
    }

    fn load<T>(
        &self,
        name: &str,
        parse: impl FnOnce(&[u8]) -> Result<T, Error>,
    ) -> Result<T, Error> {
        parse(&self.bytes(name)?).map_err(|error| error.in_file(name))
    }
}

#[cfg(feature = "sound")]
fn sound_error(error: t3d_sound::Error) -> Error {
    let kind = match error.kind() {
        t3d_sound::ErrorKind::Unsupported => ErrorKind::Unsupported,
        t3d_sound::ErrorKind::TooLarge => ErrorKind::TooLarge,
        _ => ErrorKind::Format,
    };
    Error::caused_by(kind, error)
}

impl fmt::Debug for Assets {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0.as_deref() {
            Some(Source::Folder(path)) => f.debug_tuple("Assets").field(path).finish(),
            _ => f.debug_tuple("Assets").field(&self.names()).finish(),
        }
    }
}
