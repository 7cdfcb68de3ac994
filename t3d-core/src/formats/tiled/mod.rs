//! Maps from the Tiled editor.
//!
//! `xml` and `json` parse each file into one kind of tree, and the other modules read that tree.

mod cells;
mod element;
mod encoding;
mod files;
mod gid;
mod header;
mod images;
mod json;
mod layers;
mod limits;
mod objects;
mod properties;
mod shapes;
mod sheet_grid;
mod sprites;
mod templates;
mod tilesets;
mod xml;

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use files::{Files, ReadFile, folder_of, portable};
use header::Header;
use images::Cut;
use limits::MAX_TEXT_BYTES;
use tilesets::{Art, Catalog};

use crate::formats::file;
use crate::formats::image::{Image, PaletteMapOptions};
use crate::graphics::palette::Palette;
use crate::graphics::tilemap::Layout;
use crate::value::color::Rgb;
use crate::value::error::Error;

/// A `.tmx` or `.tmj` map from the Tiled editor, with its tilesets and images. It becomes a
/// [`TileMap`](crate::TileMap) as an [`Image`] becomes a sprite. Needs the `tiled` feature.
///
/// ```no_run
/// use t3d_core::{TileMap, TmxMap};
///
/// let level = TmxMap::load("level1.tmx")?;
/// let palette = level.palette();
/// let map = TileMap::from(&level);
/// let start = map.object("start")?.pos;
/// # Ok::<(), t3d_core::Error>(())
/// ```
///
/// Groups are flattened into their layers, and an image layer becomes a layer of one cell. Tiles
/// are numbered from 0, on through the tilesets in order.
/// [`TileMap::draw_scene`](crate::TileMap::draw_scene) draws it as Tiled shows it.
#[derive(Clone)]
pub struct TmxMap {
    layout: Layout,
    images: Vec<Image>,
    /// Each image with its alpha kept, if it has any. They are stored once `images` have been put
    /// on a palette, which drops their alpha.
    mapped_with_alpha: Option<Vec<Option<Image>>>,
    cuts: Arc<[Cut]>,
    /// By tile index.
    art: Arc<[Art]>,
    background: Option<Rgb>,
}

impl TmxMap {
    /// Reads a map, and the tilesets, templates and images that it names, relative to itself.
    /// Each may be XML or JSON, which is told from its content.
    ///
    /// # Errors
    /// If any of them cannot be read or is damaged, or the map is past the limits: 2^24 cells, 2^18
    /// tiles and [`Image::MAX_BYTES`] of pictures. The message names the file at fault.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        let bytes = file::read(path, MAX_TEXT_BYTES as u64)?;
        Self::read(&bytes, folder_of(path), Files::on_disk()).map_err(|error| error.in_file(path))
    }

    /// Reads the contents of a map, without touching the disk. `files` holds everything that it
    /// needs, each by its path from the map's folder.
    ///
    /// ```
    /// use t3d_core::{Palette, Surface, TileMap, TmxMap};
    ///
    /// let tmx = br#"<map version="1.10" orientation="orthogonal" width="2" height="1" tilewidth="1" tileheight="1">
    ///   <tileset firstgid="1" tilewidth="1" tileheight="1" tilecount="2" columns="2">
    ///     <image source="art/tiles.png" width="2" height="1"/>
    ///   </tileset>
    ///   <layer name="ground" width="2" height="1"><data encoding="csv">2,1</data></layer>
    /// </map>"#;
    /// let png = Surface::from_text("78")?.to_png(&Palette::default())?;
    /// let map = TileMap::from(&TmxMap::from_bytes(tmx, &[("art/tiles.png", &png)])?);
    ///
    /// let mut screen = Surface::new((2, 1));
    /// map.draw(&mut screen);
    /// assert_eq!(screen.to_text(), "87\n");
    /// # Ok::<(), t3d_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// As [`load`](Self::load).
    pub fn from_bytes(bytes: &[u8], files: &[(&str, &[u8])]) -> Result<Self, Error> {
        Self::read(bytes, Path::new(""), Files::in_memory(files))
    }

    /// Reads the map called `name`, and all that it needs, through `read`.
    pub(crate) fn from_files(name: &str, read: ReadFile<'_>) -> Result<Self, Error> {
        let path = portable(name);
        Self::read(&read(&path)?, folder_of(&path), Files::in_assets(read))
            .map_err(|error| error.in_file(name))
    }

    fn read(bytes: &[u8], folder: &Path, mut files: Files<'_>) -> Result<Self, Error> {
        let map = files.parse(bytes, "map")?;
        let header = Header::read(&map)?;
        let mut catalog = Catalog::new(files);
        let layout = layers::read(&map, &header, folder, &mut catalog)?;
        Ok(Self {
            layout,
            images: catalog.images.all,
            mapped_with_alpha: None,
            cuts: catalog.images.cuts.into(),
            art: catalog.art.into(),
            background: header.background,
        })
    }

    /// The pictures of the tilesets and image layers, to share a palette with a game's other art.
    pub fn images(&self) -> &[Image] {
        &self.images
    }

    /// The palette under which the 8-bit map looks right: [`Palette::from_images`] of its images.
    pub fn palette(&self) -> Palette {
        Palette::from_images(&self.images)
    }

    /// The color that the map's author set to show behind all layers.
    pub fn background(&self) -> Option<Rgb> {
        self.background
    }

    /// The map with each image passed through [`Image::map_to`].
    #[must_use]
    pub fn map_to(&self, palette: &Palette) -> Self {
        self.map_to_with(palette, PaletteMapOptions::new())
    }

    /// The map with each image passed through [`Image::map_to_with`].
    #[must_use]
    pub fn map_to_with(&self, palette: &Palette, options: PaletteMapOptions) -> Self {
        let map = |image: &Image| image.map_to_with(palette, options.clone());
        let with_alpha = self.translucent_images().into_iter().map(|image| image.as_ref().map(map));
        Self {
            images: self.images.iter().map(map).collect(),
            mapped_with_alpha: Some(with_alpha.collect()),
            ..self.clone()
        }
    }

    /// Each image with its alpha kept, or `None` for one with no translucent pixel.
    fn translucent_images(&self) -> Vec<Option<Image>> {
        let translucent = |image: &Image| Some(image.with_alpha()).filter(|kept| kept != image);
        self.mapped_with_alpha
            .clone()
            .unwrap_or_else(|| self.images.iter().map(translucent).collect())
    }
}

impl fmt::Debug for TmxMap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("TmxMap");
        fields
            .field("layers", &self.layout.layers)
            .field("images", &self.images)
            .finish_non_exhaustive()
    }
}
