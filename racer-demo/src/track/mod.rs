//! Tracks: the text format, the route round one, and its ground.

mod grid;
mod route;
mod terrain;
mod tile;

use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use t3d_core::Point;

use self::grid::Grid;
pub use self::grid::{MAX_TILES, TrackError};
pub use self::route::{Route, Waypoint};
pub use self::terrain::Terrain;
pub use self::tile::{HALF_TILE, ROAD_HALF_WIDTH, Side, TILE_SIZE, Tile};
use crate::{Error, text};

const MAX_FILE_BYTES: u64 = 1024 * 1024;
/// As many characters as the menu has room for.
const MAX_NAME_LENGTH: usize = 12;

const BUNDLED: [(&str, &str); 3] = [
    ("Classic", include_str!("../../tracks/classic.txt")),
    ("Parkland", include_str!("../../tracks/parkland.txt")),
    ("Serpent", include_str!("../../tracks/serpent.txt")),
];

/// A grid of tiles whose road is one loop. Cheap to clone.
#[derive(Clone, Debug)]
pub struct Track(Arc<Parts>);

#[derive(Debug)]
struct Parts {
    name: String,
    layout: String,
    grid: Grid,
    route: Route,
}

impl Track {
    pub fn parse(name: &str, source: &str) -> Result<Track, TrackError> {
        let grid = Grid::parse(source)?;
        let route = Route::trace(&grid)?;
        let name = name.chars().filter(|c| !c.is_control()).take(MAX_NAME_LENGTH).collect();
        Ok(Track(Arc::new(Parts { name, layout: grid.to_string(), grid, route })))
    }

    /// Reads a track file, and names the track after it.
    pub fn load(path: &Path) -> Result<Track, Error> {
        let in_file = |cause: &dyn std::error::Error| format!("{}: {cause}", path.display());
        let source = text::read(path, MAX_FILE_BYTES).map_err(|error| in_file(&error))?;
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        Ok(Track::parse(&name, &source).map_err(|error| in_file(&error))?)
    }

    /// The tracks that come with the game, the classic first.
    pub fn bundled() -> [Track; 3] {
        BUNDLED.map(|(name, source)| Track::parse(name, source).expect("bundled tracks are valid"))
    }

    pub fn classic() -> Track {
        let [classic, ..] = Track::bundled();
        classic
    }

    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// The rows of symbols, one a line. Two tracks with one layout are the same track.
    pub fn layout(&self) -> &str {
        &self.0.layout
    }

    pub fn route(&self) -> &Route {
        &self.0.route
    }

    /// The size in pixels.
    pub fn world_size(&self) -> (i32, i32) {
        let (columns, rows) = self.0.grid.size();
        (columns * TILE_SIZE, rows * TILE_SIZE)
    }

    /// The tile at a column and row, if that is on the grid.
    pub fn tile(&self, cell: Point) -> Option<Tile> {
        self.0.grid.tile(cell)
    }

    /// Every cell with its tile, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = (Point, Tile)> {
        self.0.grid.cells()
    }
}

impl PartialEq for Track {
    fn eq(&self, other: &Track) -> bool {
        self.layout() == other.layout()
    }
}

/// A track travels as its name and text, so that one from a peer or a recording is checked as a
/// file would be.
impl Serialize for Track {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (self.name(), self.layout()).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Track {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Track, D::Error> {
        let (name, layout) = <(String, String)>::deserialize(deserializer)?;
        Track::parse(&name, &layout).map_err(de::Error::custom)
    }
}
