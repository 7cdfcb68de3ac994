//! Numbers the tiles of all a map's tilesets, and finds their pictures.

use std::collections::HashMap;
use std::path::PathBuf;
use std::time::Duration;

use super::files::{Files, simplified};
use super::{MAX_TILES, invalid, objects, too_large};
use crate::formats::image::{Budget, Image};
use crate::graphics::tilemap::{Tile, TileKind};
use crate::value::color::Rgb;
use crate::value::error::Error;
use crate::value::geometry::{Point, Rect};

/// What a tile shows.
#[derive(Clone, Default)]
pub(super) struct Art {
    /// One of the images, and the part of it.
    pub(super) cut: Option<(usize, Rect)>,
    pub(super) animation: Vec<(usize, Duration)>,
}

pub(super) struct Catalog<'a> {
    pub(super) kinds: Vec<TileKind>,
    pub(super) art: Vec<Art>,
    pub(super) images: Vec<Image>,
    /// How much objects have inherited from tiles.
    pub(super) copied_bytes: u64,
    files: &'a Files<'a>,
    /// Each tileset, with the index of its first tile.
    sets: Vec<(&'a tiled::Tileset, usize)>,
    /// Positions in `images`, by path and transparent color.
    loaded: HashMap<(PathBuf, Option<Rgb>), usize>,
    image_budget: Budget,
    /// Tiles may overlap in an image, and each gets a copy of its pixels.
    tile_budget: Budget,
}

impl<'a> Catalog<'a> {
    pub(super) fn new(files: &'a Files<'a>, map: &'a tiled::Map) -> Result<Self, Error> {
        let mut catalog = Self {
            kinds: Vec::new(),
            art: Vec::new(),
            images: Vec::new(),
            copied_bytes: 0,
            files,
            sets: Vec::new(),
            loaded: HashMap::new(),
            image_budget: Budget::new(),
            tile_budget: Budget::new(),
        };
        map.tilesets().iter().try_for_each(|set| catalog.add_tileset(set))?;
        Ok(catalog)
    }

    /// Tile `id` of `set`, which must be one of the map's tilesets or a template's copy of one.
    pub(super) fn tile(&self, set: &tiled::Tileset, id: u32) -> Result<Tile, Error> {
        let same = self.sets.iter().find(|(known, _)| std::ptr::eq(*known, set)).or_else(|| {
            let source = simplified(&set.source);
            self.sets.iter().find(|(known, _)| simplified(&known.source) == source)
        });
        match same {
            Some(&(known, first)) if known.get_tile(id).is_some() => {
                Ok(Tile::new(first + id as usize))
            }
            Some(_) => Err(invalid(format!("tileset {:?} has no tile {id}", set.name))),
            None => {
                Err(invalid(format!("a template uses tileset {:?}, which the map lacks", set.name)))
            }
        }
    }

    /// Adds the picture of an image layer as a tile, and gives its size.
    pub(super) fn add_backdrop(
        &mut self,
        source: &tiled::Image,
    ) -> Result<(Tile, (i32, i32)), Error> {
        let (index, image) = (self.grow(1)?, self.image(source)?);
        let size = self.images[image].size();
        self.kinds[index].is_backdrop = true;
        self.cut(index, image, Rect::at((0, 0), size))?;
        Ok((Tile::new(index), size))
    }

    fn add_tileset(&mut self, set: &'a tiled::Tileset) -> Result<(), Error> {
        // Sorted, so that neither the order of images nor the first error is left to chance.
        let mut tiles: Vec<_> = set.tiles().collect();
        tiles.sort_by_key(|&(id, _)| id);
        let first =
            self.grow(tiles.last().map_or(0, |&(id, _)| (id as usize).saturating_add(1)))?;
        self.sets.push((set, first));
        let sheet = set.image.as_ref().map(|source| self.image(source)).transpose()?;

        for (id, tile) in tiles {
            let index = first + id as usize;
            if let (Some(source), Some(area)) = (&tile.image, &tile.image_rect) {
                let image = self.image(source)?;
                self.cut(index, image, Rect::new(area.x, area.y, area.width, area.height))?;
            } else if let Some(image) = sheet.filter(|_| id < set.tilecount) {
                self.cut(index, image, grid_area(set, id))?;
            }
            for frame in tile.animation.iter().flatten() {
                let shown = self.tile(set, frame.tile_id)?.index();
                self.art[index]
                    .animation
                    .push((shown, Duration::from_millis(frame.duration.into())));
            }
            let shapes = tile.collision.iter().flat_map(|layer| layer.object_data());
            self.kinds[index] = TileKind {
                offset: Point::new(set.offset_x, set.offset_y),
                class: tile.user_type.clone(),
                properties: objects::properties(&tile.properties),
                shapes: shapes.map(objects::plain).collect(),
                ..TileKind::default()
            };
        }
        Ok(())
    }

    /// Makes room for `count` more tiles, and gives the index of the first.
    fn grow(&mut self, count: usize) -> Result<usize, Error> {
        let first = self.art.len();
        if count > MAX_TILES - first {
            return Err(too_large(MAX_TILES, "tiles"));
        }
        self.art.resize_with(first + count, Art::default);
        self.kinds.resize_with(first + count, TileKind::default);
        Ok(first)
    }

    fn cut(&mut self, tile: usize, image: usize, area: Rect) -> Result<(), Error> {
        let (width, height) = self.images[image].size();
        if Rect::new(0, 0, width, height).intersection(area) != Some(area) {
            let path =
                self.loaded.iter().find(|(_, index)| **index == image).map(|((path, _), _)| path);
            let error = invalid(format!(
                "a tile reaches outside this {width}x{height} image; save its tileset again"
            ));
            return Err(path.into_iter().fold(error, Error::in_file));
        }
        self.tile_budget.spend(area.w as u64 * area.h as u64)?;
        self.art[tile].cut = Some((image, area));
        Ok(())
    }

    fn image(&mut self, source: &tiled::Image) -> Result<usize, Error> {
        let key = (simplified(&source.source), source.transparent_colour.map(objects::rgb));
        if let Some(&index) = self.loaded.get(&key) {
            return Ok(index);
        }
        let image = self.files.image(&source.source)?;
        self.image_budget.spend(image.byte_count() as u64)?;
        self.images.push(key.1.map_or(image.clone(), |color| image.with_transparent_color(color)));
        self.loaded.insert(key, self.images.len() - 1);
        Ok(self.images.len() - 1)
    }
}

/// Where tile `id` is in a tileset of one image.
fn grid_area(set: &tiled::Tileset, id: u32) -> Rect {
    let columns = set.columns.max(1);
    let start = |place: u32, side: u32| {
        let pixels = u64::from(set.margin) + u64::from(place) * u64::from(side + set.spacing);
        i32::try_from(pixels).unwrap_or(i32::MAX)
    };
    let at = (start(id % columns, set.tile_width), start(id / columns, set.tile_height));
    Rect::at(at, (set.tile_width as i32, set.tile_height as i32))
}
