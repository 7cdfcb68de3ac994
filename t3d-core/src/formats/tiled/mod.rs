//! Maps from the Tiled editor, through the `tiled` crate.

mod files;
mod layers;
mod objects;
mod tilesets;
mod vet;

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use files::Files;
use tilesets::{Art, Catalog};

use crate::formats::image::{DEFAULT_TICK_RATE, Image, PaletteMapOptions, in_ticks};
use crate::graphics::palette::Palette;
use crate::graphics::pixel::Pixel;
use crate::graphics::sprite::Sprite;
use crate::graphics::tilemap::{Layout, TileLayer, TileMap, checked_tile_size};
use crate::value::color::Rgb;
use crate::value::error::{Error, ErrorKind};

/// Over all layers.
const MAX_CELLS: usize = TileLayer::MAX_CELLS;
/// Over all tilesets.
const MAX_TILES: usize = 1 << 18;
/// What objects may inherit, in all, from templates; and again from tiles.
const MAX_COPIED_BYTES: u64 = 128 << 20;

/// An orthogonal `.tmx` map from the Tiled editor, with its tilesets and images. It becomes a
/// [`TileMap`] as an [`Image`] becomes a sprite. Needs the `tiled` feature.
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
/// are numbered from 0, on through the tilesets in order. Opacity and tint are not applied; see
/// [`TileMap::draw_layer_with`].
#[derive(Clone)]
pub struct TmxMap {
    layout: Layout,
    images: Vec<Image>,
    /// By tile index.
    art: Arc<[Art]>,
    background: Option<Rgb>,
}

impl TmxMap {
    /// Reads a map, and the tilesets, templates and images that it names, relative to itself.
    ///
    /// # Errors
    /// If any of them cannot be read or is damaged, the map is not orthogonal, or it is past the
    /// limits: 2^24 cells, 2^18 tiles and [`Image::MAX_BYTES`] of pictures. The message names the
    /// file at fault.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        Self::read(Files::on_disk(path)).map_err(|error| error.in_file(path))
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
        Self::read(Files::in_memory(bytes, files))
    }

    fn read(mut files: Files<'_>) -> Result<Self, Error> {
        let map = files.parse_map()?;
        if map.orientation != tiled::Orientation::Orthogonal {
            let message =
                format!("only orthogonal maps are supported; this one is {}", map.orientation);
            return Err(Error::new(ErrorKind::Unsupported, message));
        }
        let tile_size = checked_tile_size((map.tile_width as i32, map.tile_height as i32))?;
        let mut catalog = Catalog::new(&files, &map)?;
        let (layers, objects) = layers::flatten(&map, &mut catalog)?;
        let properties = objects::properties(&map.properties);
        let Catalog { kinds, art, images, .. } = catalog;
        Ok(Self {
            layout: Layout {
                tile_size,
                kinds: kinds.into(),
                layers,
                objects: objects.into(),
                properties,
            },
            images,
            art: art.into(),
            background: map.background_color.map(objects::rgb),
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
        let images = self.images.iter().map(|image| image.map_to_with(palette, options.clone()));
        Self { images: images.collect(), ..self.clone() }
    }

    /// The 8-bit or 16-bit map, with its animated tiles timed for `tick_rate` ticks a second.
    /// `TileMap::from(&tiled_map)` is the 8-bit one for 60.
    pub fn to_tile_map<P: Pixel>(&self, tick_rate: u32) -> TileMap<P> {
        let images =
            if P::IS_INDEX { self.map_to(&self.palette()).images } else { self.images.clone() };
        let pictures: Vec<Sprite<P>> = images.iter().map(Image::to_sprite).collect();
        let sprites = self
            .art
            .iter()
            .map(|art| art.cut.and_then(|(image, area)| pictures[image].cut(area).ok()));

        let mut layout = self.layout.clone();
        for (kind, art) in Arc::make_mut(&mut layout.kinds).iter_mut().zip(&*self.art) {
            kind.set_animation(in_ticks(art.animation.iter().copied(), tick_rate));
        }
        TileMap::from_parts(sprites.collect(), layout)
    }
}

/// See [`TmxMap::to_tile_map`].
impl From<&TmxMap> for TileMap {
    fn from(map: &TmxMap) -> Self {
        map.to_tile_map(DEFAULT_TICK_RATE)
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

fn too_large(limit: usize, things: &str) -> Error {
    Error::new(ErrorKind::TooLarge, format!("the map is past the limit of {limit} {things}"))
}

fn invalid(cause: impl ToString) -> Error {
    Error::new(ErrorKind::Format, cause.to_string())
}
