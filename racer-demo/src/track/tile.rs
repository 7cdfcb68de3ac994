//! The eleven kinds of tile, and the shape of the road on each.

use t3d_core::{Point, Vec2};

/// The side of a tile, in pixels.
pub const TILE_SIZE: i32 = 200;
/// From the middle of the road to its edge, in pixels.
pub const ROAD_HALF_WIDTH: f32 = 60.0;
/// From a tile's edge to its middle, which is also the radius of a bend's center line.
pub const HALF_TILE: f32 = TILE_SIZE as f32 / 2.0;

/// A side of a tile, or the direction of travel toward it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Top,
    Right,
    Bottom,
    Left,
}

impl Side {
    pub fn opposite(self) -> Side {
        match self {
            Side::Top => Side::Bottom,
            Side::Right => Side::Left,
            Side::Bottom => Side::Top,
            Side::Left => Side::Right,
        }
    }

    /// The cell that lies on this side of `cell`.
    pub fn of(self, cell: Point) -> Point {
        let step = self.unit();
        Point::new(cell.x + step.x as i32, cell.y + step.y as i32)
    }

    pub fn unit(self) -> Vec2 {
        match self {
            Side::Top => Vec2::new(0.0, -1.0),
            Side::Right => Vec2::new(1.0, 0.0),
            Side::Bottom => Vec2::new(0.0, 1.0),
            Side::Left => Vec2::new(-1.0, 0.0),
        }
    }
}

/// One cell of a track. The order is that of the symbols, and of the frames in the tile sheet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tile {
    Vertical,
    Horizontal,
    InfieldTopLeft,
    InfieldTopRight,
    InfieldBottomRight,
    InfieldBottomLeft,
    BendTopLeft,
    BendTopRight,
    BendBottomRight,
    BendBottomLeft,
    Grass,
}

impl Tile {
    pub const ALL: [Tile; 11] = [
        Tile::Vertical,
        Tile::Horizontal,
        Tile::InfieldTopLeft,
        Tile::InfieldTopRight,
        Tile::InfieldBottomRight,
        Tile::InfieldBottomLeft,
        Tile::BendTopLeft,
        Tile::BendTopRight,
        Tile::BendBottomRight,
        Tile::BendBottomLeft,
        Tile::Grass,
    ];

    pub fn from_symbol(symbol: char) -> Option<Tile> {
        let symbol = symbol.to_ascii_lowercase();
        Tile::ALL.into_iter().find(|tile| tile.symbol() == symbol)
    }

    pub fn symbol(self) -> char {
        char::from(b"0123456789g"[self as usize])
    }

    /// The two sides that the road joins, if there is a road.
    pub fn sides(self) -> Option<[Side; 2]> {
        match self {
            Tile::Vertical => Some([Side::Top, Side::Bottom]),
            Tile::Horizontal => Some([Side::Left, Side::Right]),
            Tile::BendTopLeft => Some([Side::Bottom, Side::Right]),
            Tile::BendTopRight => Some([Side::Bottom, Side::Left]),
            Tile::BendBottomRight => Some([Side::Top, Side::Left]),
            Tile::BendBottomLeft => Some([Side::Top, Side::Right]),
            _ => None,
        }
    }

    pub fn is_road(self) -> bool {
        self.sides().is_some()
    }

    /// Where a car that comes in through `entry` goes out.
    pub fn exit(self, entry: Side) -> Option<Side> {
        match self.sides()? {
            [a, b] if a == entry => Some(b),
            [a, b] if b == entry => Some(a),
            _ => None,
        }
    }

    /// The corner of the tile that a bend turns about.
    pub fn pivot(self) -> Option<Vec2> {
        let [a, b] = self.sides()?;
        (a != b.opposite()).then(|| (Vec2::new(1.0, 1.0) + a.unit() + b.unit()) * HALF_TILE)
    }

    /// How far a point of the tile is from the road's center line; on a bend, outward is positive.
    pub fn road_offset(self, at: Vec2) -> Option<f32> {
        match self {
            Tile::Vertical => Some(at.x - HALF_TILE),
            Tile::Horizontal => Some(at.y - HALF_TILE),
            _ => Some((at - self.pivot()?).length() - HALF_TILE),
        }
    }
}
