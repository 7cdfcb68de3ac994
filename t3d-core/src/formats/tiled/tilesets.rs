//! Numbers the tiles of all a map's tilesets, and finds their pictures.

use std::cell::Cell;
use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::element::{Element, quoted};
use super::files::{Files, folder_of, simplified};
use super::images::{Cut, Images};
use super::limits::{MAX_TILE_OFFSET, MAX_TILES, Quota, charge, too_large};
use super::properties;
use super::shapes::Projection;
use super::sheet_grid::SheetGrid;
use super::templates::Templates;
use crate::graphics::tilemap::{MapObject, Sizing, Tile, TileKind};
use crate::value::error::Error;
use crate::value::geometry::{Point, Rect, Vec2};

/// The point of a tile object that its stored position gives, as parts of its size.
const ALIGNMENTS: [(&str, Option<Vec2>); 10] = [
    ("unspecified", None),
    ("topleft", Some(Vec2::new(0.0, 0.0))),
    ("top", Some(Vec2::new(0.5, 0.0))),
    ("topright", Some(Vec2::new(1.0, 0.0))),
    ("left", Some(Vec2::new(0.0, 0.5))),
    ("center", Some(Vec2::new(0.5, 0.5))),
    ("right", Some(Vec2::new(1.0, 0.5))),
    ("bottomleft", Some(Vec2::new(0.0, 1.0))),
    ("bottom", Some(Vec2::new(0.5, 1.0))),
    ("bottomright", Some(Vec2::new(1.0, 1.0))),
];

/// What a tile shows.
#[derive(Clone, Default)]
pub(super) struct Art {
    /// A position in the list of cuts.
    pub(super) cut: Option<usize>,
    pub(super) animation: Vec<(usize, Duration)>,
}

pub(super) struct Tileset {
    name: String,
    /// The index of its tile 0.
    first: usize,
    /// Whether it has a tile with each id. A collection of images can have gaps.
    has_tile: Vec<bool>,
    /// It may once have had a tile with each id below this. Those that are gone load as empty cells.
    former_count: usize,
    has_warned: Cell<bool>,
    pub(super) alignment: Option<Vec2>,
}

impl Tileset {
    /// The tile with this id, or `None` if it has been lost. `user` is blamed if it never existed.
    #[inline]
    pub(super) fn tile(&self, id: u32, user: &Element) -> Result<Option<Tile>, Error> {
        match self.has_tile.get(id as usize) {
            Some(true) => Ok(Some(Tile::new(self.first + id as usize))),
            _ if (id as usize) < self.former_count => {
                if !self.has_warned.replace(true) {
                    let name = quoted(&self.name);
                    log::warn!(
                        "tileset {name} lacks tiles that are used, such as {id}; they are empty"
                    );
                }
                Ok(None)
            }
            _ => Err(user.invalid(format!("tileset {} has no tile {id}", quoted(&self.name)))),
        }
    }
}

/// All that is known of a map's tiles.
pub(super) struct Catalog<'a> {
    pub(super) files: Files<'a>,
    pub(super) images: Images,
    pub(super) templates: Templates,
    pub(super) tilesets: Vec<Tileset>,
    /// By tile index.
    pub(super) kinds: Vec<TileKind>,
    /// By tile index.
    pub(super) art: Vec<Art>,
    /// Positions in `tilesets`, by simplified path.
    external: HashMap<PathBuf, usize>,
    tile_count: Quota,
}

impl<'a> Catalog<'a> {
    pub(super) fn new(files: Files<'a>) -> Self {
        Self {
            files,
            images: Images::new(),
            templates: Templates::new(),
            tilesets: Vec::new(),
            kinds: Vec::new(),
            art: Vec::new(),
            external: HashMap::new(),
            tile_count: Quota::new(MAX_TILES, "tiles"),
        }
    }

    /// The position in `tilesets` of a `<tileset>` of a file in `folder`, which is embedded or
    /// names a file of its own. A file is loaded only once.
    pub(super) fn tileset(&mut self, element: &Element, folder: &Path) -> Result<usize, Error> {
        let is_embedded = element.child("image").or(element.child("tile")).is_some();
        let Some(source) = element.filled("source").filter(|_| !is_embedded) else {
            return self.add_tileset(element, folder);
        };
        if source.starts_with(":/") || source.starts_with("qrc:") {
            return Ok(self.add_built_in(source));
        }
        let path = self.files.resolve(folder, source)?;
        let key = simplified(&path);
        if let Some(&position) = self.external.get(&key) {
            return Ok(position);
        }
        let root = self.files.document(&path, "tileset")?;
        let added = self.add_tileset(&root, folder_of(&path));
        let position = added.map_err(|error| error.in_file(&path))?;
        self.external.insert(key, position);
        Ok(position)
    }

    /// Adds the picture of an image layer as a tile.
    pub(super) fn add_backdrop(&mut self, picture: Cut) -> Result<Tile, Error> {
        let index = self.grow(1, TileKind { is_backdrop: true, ..TileKind::default() })?;
        self.art[index].cut = Some(self.images.cut(picture, &mut self.files)?);
        Ok(Tile::new(index))
    }

    /// The size of a tile's picture, if it has one.
    pub(super) fn picture_size(&self, index: usize) -> Option<(i32, i32)> {
        Some(self.images.cuts[self.art[index].cut?].area.size())
    }

    /// Stands in for a tileset that is inside Tiled itself, such as its markers for automapping.
    fn add_built_in(&mut self, source: &str) -> usize {
        self.tilesets.push(Tileset {
            name: source.to_owned(),
            first: self.kinds.len(),
            has_tile: Vec::new(),
            former_count: usize::MAX,
            has_warned: Cell::new(false),
            alignment: None,
        });
        self.tilesets.len() - 1
    }

    fn add_tileset(&mut self, element: &Element, folder: &Path) -> Result<usize, Error> {
        let name = element.get("name").unwrap_or_default().to_owned();
        let sheet = self.images.of(element, folder, &mut self.files)?;
        let sheet = sheet.map(|picture| SheetGrid::new(element, picture)).transpose()?;
        let mut described = BTreeMap::new();
        for tile in element.children("tile") {
            described.insert(tile.required("id", Element::id)? as usize, tile);
        }

        let in_sheet = sheet.as_ref().map_or(0, SheetGrid::count);
        let past_described = described.keys().last().map_or(0, |id| id.saturating_add(1));
        let count = in_sheet.max(past_described);
        let first = self.grow(count, shared_traits(element)?)?;
        let former_count = match &sheet {
            Some(sheet) => sheet.saved_count(element)?,
            None if described.is_empty() => 0,
            // A collection keeps no record of the tiles that were deleted from it.
            None => usize::MAX,
        };
        let tileset = Tileset {
            first,
            has_tile: (0..count).map(|id| id < in_sheet || described.contains_key(&id)).collect(),
            former_count,
            has_warned: Cell::new(false),
            alignment: element.choice("objectalignment", &ALIGNMENTS)?.flatten(),
            name,
        };

        for (id, cut) in sheet.iter().flat_map(SheetGrid::cuts).enumerate() {
            self.art[first + id].cut = Some(self.images.cut(cut, &mut self.files)?);
        }
        let isometric_cell = isometric_cell(element)?;
        for (id, tile) in described {
            let index = first + id;
            self.read_art(tile, index, &tileset, folder)?;
            self.kinds[index].shapes = self.read_shapes(tile, index, isometric_cell, folder)?;
            self.kinds[index].class = tile.class().unwrap_or_default().to_owned();
            self.kinds[index].properties = properties::read(tile)?;
        }
        self.tilesets.push(tileset);
        Ok(self.tilesets.len() - 1)
    }

    /// Reads a tile's own image and its animation.
    fn read_art(
        &mut self,
        tile: &Element,
        index: usize,
        tileset: &Tileset,
        folder: &Path,
    ) -> Result<(), Error> {
        if let Some(whole) = self.images.of(tile, folder, &mut self.files)? {
            let asked = Rect::new(
                tile.signed("x")?.unwrap_or(0),
                tile.signed("y")?.unwrap_or(0),
                tile.unsigned("width")?.filter(|&width| width > 0).unwrap_or(whole.area.w),
                tile.unsigned("height")?.filter(|&height| height > 0).unwrap_or(whole.area.h),
            );
            let area = whole.area.intersection(asked);
            if area != Some(asked) {
                let (name, id) = (quoted(&tileset.name), index - tileset.first);
                log::warn!("tile {id} of tileset {name} reaches outside its image, and is cropped");
            }
            let cut = area.map(|area| self.images.cut(Cut { area, ..whole }, &mut self.files));
            self.art[index].cut = cut.transpose()?;
        }
        for frame in tile.child("animation").iter().flat_map(|frames| frames.children("frame")) {
            let duration = Duration::from_millis(frame.required("duration", Element::id)?.into());
            if let Some(shown) = tileset.tile(frame.required("tileid", Element::id)?, frame)? {
                self.art[index].animation.push((shown.index(), duration));
            }
        }
        Ok(())
    }

    /// Reads a tile's collision shapes.
    fn read_shapes(
        &mut self,
        tile: &Element,
        index: usize,
        isometric_cell: Option<(i32, i32)>,
        folder: &Path,
    ) -> Result<Vec<MapObject>, Error> {
        // The grid's cell stands on the bottom left of the picture.
        let projection = isometric_cell.map(|tile_size @ (width, height)| {
            let above = self.picture_size(index).map_or(0, |picture| picture.1 - height);
            Projection { origin: Vec2::new(width as f32 / 2.0, above as f32), tile_size }
        });
        let mut shapes = Vec::new();
        for element in tile.child("objectgroup").iter().flat_map(|group| group.children("object")) {
            let (mut shape, _) = self.templates.object(element, folder, &mut self.files)?;
            if let Some(projection) = projection {
                charge(&mut self.files.budget, Projection::MAX_ADDED_BYTES, "the objects")?;
                projection.apply(&mut shape);
            }
            shapes.push(shape);
        }
        Ok(shapes)
    }

    /// Adds `count` tiles of one kind, and gives the index of the first.
    fn grow(&mut self, count: usize, kind: TileKind) -> Result<usize, Error> {
        self.tile_count.take(count as u64)?;
        let bytes_each = size_of::<TileKind>() + size_of::<Art>() + 3 * size_of::<Cut>();
        charge(&mut self.files.budget, count * bytes_each, "the tiles")?;
        let first = self.art.len();
        self.art.resize_with(first + count, Art::default);
        self.kinds.resize(first + count, kind);
        Ok(first)
    }
}

/// What all the tiles of a tileset have in common.
fn shared_traits(tileset: &Element) -> Result<TileKind, Error> {
    let mut offset = Point::ZERO;
    if let Some(element) = tileset.child("tileoffset") {
        offset = Point::new(element.signed("x")?.unwrap_or(0), element.signed("y")?.unwrap_or(0));
    }
    if offset.x.abs().max(offset.y.abs()) > MAX_TILE_OFFSET {
        return Err(too_large(MAX_TILE_OFFSET as usize, "pixels of tile offset"));
    }
    let fills_cell = tileset.choice("tilerendersize", &[("tile", false), ("grid", true)])?;
    let modes = [("stretch", false), ("preserve-aspect-fit", true)];
    let sizing = Sizing {
        fills_cell: fills_cell.unwrap_or(false),
        keeps_aspect: tileset.choice("fillmode", &modes)?.unwrap_or(false),
    };
    Ok(TileKind { offset, sizing, ..TileKind::default() })
}

/// The cell size of the grid that a tileset's collision shapes are drawn on, if that is isometric.
fn isometric_cell(tileset: &Element) -> Result<Option<(i32, i32)>, Error> {
    let grid = tileset.child("grid").filter(|grid| grid.get("orientation") == Some("isometric"));
    let Some(grid) = grid else { return Ok(None) };
    let size = grid.unsigned("width")?.zip(grid.unsigned("height")?);
    Ok(size.filter(|&(width, height)| width > 0 && height > 0))
}
