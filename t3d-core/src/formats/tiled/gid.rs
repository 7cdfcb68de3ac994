//! Global tile numbers: what a map stores for each cell and tile object.

use std::path::Path;

use super::element::Element;
use super::tilesets::Catalog;
use crate::graphics::tilemap::Tile;
use crate::value::error::Error;

const FLIP_X: u32 = 1 << 31;
const FLIP_Y: u32 = 1 << 30;
/// On a hexagonal map, a turn of 60 degrees.
const TRANSPOSE: u32 = 1 << 29;
/// It means nothing on other maps, where it is left over from a change of orientation.
const HEX_TURN_120: u32 = 1 << 28;
const NUMBER: u32 = HEX_TURN_120 - 1;

/// A tile's number, which is 0 for no tile, under four flags.
#[derive(Clone, Copy)]
pub(super) struct Gid(pub(super) u32);

impl Gid {
    pub(super) fn is_empty(self) -> bool {
        self.0 & NUMBER == 0
    }

    /// `tile` with the flips of this number.
    #[inline]
    pub(super) fn flip(self, tile: Tile, is_hexagonal: bool) -> Tile {
        let transposes = self.has(TRANSPOSE) && !is_hexagonal;
        tile.flip_x(self.has(FLIP_X)).flip_y(self.has(FLIP_Y)).transpose(transposes)
    }

    /// Sixths of a full turn, on a hexagonal map.
    pub(super) fn hex_turns(self) -> u8 {
        u8::from(self.has(TRANSPOSE)) + 2 * u8::from(self.has(HEX_TURN_120))
    }

    fn has(self, flag: u32) -> bool {
        self.0 & flag != 0
    }
}

/// Which tileset each of a map's or a template's numbers belongs to.
pub(super) struct Numbering {
    /// Each tileset's first number and its position in the catalog, sorted.
    starts: Vec<(u32, usize)>,
}

impl Numbering {
    /// Loads the `<tileset>` elements of a file in `folder`.
    pub(super) fn load<'a>(
        tilesets: impl IntoIterator<Item = &'a Element>,
        folder: &Path,
        catalog: &mut Catalog<'_>,
    ) -> Result<Self, Error> {
        let mut starts = Vec::new();
        for tileset in tilesets {
            let first = tileset.required("firstgid", Element::id)?;
            starts.push((first, catalog.tileset(tileset, folder)?));
        }
        starts.sort_by_key(|&(first, _)| first);
        Ok(Self { starts })
    }

    /// The unflipped tile that `user` shows, if any, and its tileset's position in the catalog.
    #[inline]
    pub(super) fn find(
        &self,
        gid: Gid,
        user: &Element,
        catalog: &Catalog<'_>,
    ) -> Result<Option<(Tile, usize)>, Error> {
        if gid.is_empty() {
            return Ok(None);
        }
        let number = gid.0 & NUMBER;
        let earlier = self.starts.partition_point(|&(first, _)| first <= number);
        let Some(&(first, position)) = self.starts[..earlier].last() else {
            return Err(user.invalid(format!("no tileset has tile {number}")));
        };
        let tile = catalog.tilesets[position].tile(number - first, user)?;
        Ok(tile.map(|tile| (tile, position)))
    }
}
