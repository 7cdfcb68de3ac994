//! Reads the attributes of a map itself.

use super::element::Element;
use super::shapes::Projection;
use crate::graphics::tilemap::{Grid, Orientation, RenderOrder, Stagger};
use crate::value::color::Rgb;
use crate::value::error::Error;
use crate::value::geometry::Vec2;

pub(super) struct Header {
    pub(super) grid: Grid,
    /// Columns and rows.
    pub(super) size: (i32, i32),
    pub(super) is_infinite: bool,
    pub(super) render_order: RenderOrder,
    pub(super) parallax_origin: Vec2,
    pub(super) background: Option<Rgb>,
}

impl Header {
    pub(super) fn read(map: &Element) -> Result<Self, Error> {
        let side = |attribute| map.required(attribute, Element::unsigned);
        let orientation = orientation(map)?;
        let size = (side("width")?, side("height")?);
        let mut grid = Grid::new((side("tilewidth")?, side("tileheight")?))?;
        grid.orientation = orientation;
        // Tiled puts the left corner of an isometric map at x = 0.
        let tile_width = i64::from(grid.tile_size.0);
        grid.isometric_left = i64::from(size.1) * tile_width / 2 - tile_width / 2;
        grid.has_old_hexagons = tiled_version(map).as_slice() < [1, 10, 1].as_slice();

        let order = |is_leftward, is_upward| RenderOrder { is_leftward, is_upward };
        let orders = [
            ("right-down", order(false, false)),
            ("right-up", order(false, true)),
            ("left-down", order(true, false)),
            ("left-up", order(true, true)),
        ];
        Ok(Self {
            grid,
            size,
            is_infinite: map.flag("infinite")?.unwrap_or(false),
            render_order: map.choice("renderorder", &orders)?.unwrap_or_default(),
            parallax_origin: map.vector("parallaxoriginx", "parallaxoriginy", 0.0)?,
            background: map.color("backgroundcolor")?.map(|(color, _)| color),
        })
    }

    pub(super) fn is_hexagonal(&self) -> bool {
        matches!(self.grid.orientation, Orientation::Hexagonal(..))
    }

    /// How objects are laid on the map, if it is isometric.
    pub(super) fn projection(&self) -> Option<Projection> {
        let Grid { tile_size, orientation, isometric_left, .. } = self.grid;
        let top_corner = isometric_left + i64::from(tile_size.0 / 2);
        let origin = Vec2::new(top_corner as f32, 0.0);
        (orientation == Orientation::Isometric).then_some(Projection { origin, tile_size })
    }
}

/// The parts of the version of Tiled that saved the map. The oldest versions did not say.
fn tiled_version(map: &Element) -> Vec<u32> {
    let parts = map.get("tiledversion").unwrap_or_default().split('.').take(3);
    parts.map_while(|part| part.trim().parse().ok()).collect()
}

fn orientation(map: &Element) -> Result<Orientation, Error> {
    let are_columns = map.choice("staggeraxis", &[("x", true), ("y", false)])?;
    let are_even = map.choice("staggerindex", &[("odd", false), ("even", true)])?;
    let stagger = match (are_columns.unwrap_or(false), are_even.unwrap_or(false)) {
        (false, false) => Stagger::OddRows,
        (false, true) => Stagger::EvenRows,
        (true, false) => Stagger::OddColumns,
        (true, true) => Stagger::EvenColumns,
    };
    let side = map.signed("hexsidelength")?.unwrap_or(0);
    let orientations = [
        ("orthogonal", Orientation::Orthogonal),
        ("isometric", Orientation::Isometric),
        ("staggered", Orientation::Staggered(stagger)),
        ("hexagonal", Orientation::Hexagonal(stagger, side)),
    ];
    map.required("orientation", |map, attribute| map.choice(attribute, &orientations))
}
