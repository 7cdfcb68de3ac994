//! The way round a track, derived from its road: the start, the checkpoints and the center line.

use std::f32::consts::FRAC_PI_2;

use t3d_core::{Point, Rect, Vec2, math};

use super::grid::{Grid, TrackError};
use super::tile::{HALF_TILE, Side, TILE_SIZE, Tile};

/// How far up the start tile the line is painted. The four cars fit behind it.
const LINE_DISTANCE: f32 = 150.0;

/// A place on the center line.
#[derive(Clone, Copy, Debug)]
pub struct Waypoint {
    pub pos: Vec2,
    /// The direction of the race, as a unit vector.
    pub forward: Vec2,
    /// 1 in a right-hand bend, -1 in a left-hand one, 0 on a straight.
    pub turn: f32,
}

impl Waypoint {
    /// The point `lane` pixels to the driver's right.
    pub fn beside(self, lane: f32) -> Vec2 {
        self.pos + self.forward.perp() * lane
    }

    /// How far to the driver's right `pos` is.
    pub fn lane_of(self, pos: Vec2) -> f32 {
        (pos - self.pos).dot(self.forward.perp())
    }
}

/// The center line across one tile.
#[derive(Clone, Copy, Debug)]
struct Piece {
    cell: Point,
    heading_in: Side,
    heading_out: Side,
    /// The length of the route before this piece.
    start: f32,
}

impl Piece {
    fn is_bend(&self) -> bool {
        self.heading_in != self.heading_out
    }

    fn length(&self) -> f32 {
        HALF_TILE * if self.is_bend() { FRAC_PI_2 } else { 2.0 }
    }

    fn bounds(&self) -> Rect {
        Rect::new(self.cell.x * TILE_SIZE, self.cell.y * TILE_SIZE, TILE_SIZE, TILE_SIZE)
    }

    fn entry(&self) -> Vec2 {
        let corner = Vec2::new(self.cell.x as f32, self.cell.y as f32) * TILE_SIZE as f32;
        corner + (Vec2::new(1.0, 1.0) - self.heading_in.unit()) * HALF_TILE
    }

    fn waypoint(&self, along: f32) -> Waypoint {
        let (ahead, across) = (self.heading_in.unit(), self.heading_out.unit());
        if !self.is_bend() {
            return Waypoint { pos: self.entry() + ahead * along, forward: ahead, turn: 0.0 };
        }
        let (sin, cos) = (math::sin(along / HALF_TILE), math::cos(along / HALF_TILE));
        Waypoint {
            pos: self.entry() + (ahead * sin + across * (1.0 - cos)) * HALF_TILE,
            forward: ahead * cos + across * sin,
            turn: ahead.cross(across),
        }
    }

    /// How far along the piece its nearest point to `pos` is.
    fn project(&self, pos: Vec2) -> f32 {
        let offset = pos - self.entry();
        let mut along = offset.dot(self.heading_in.unit());
        if self.is_bend() {
            along = HALF_TILE * math::atan2(along, HALF_TILE - offset.dot(self.heading_out.unit()));
        }
        along.clamp(0.0, self.length())
    }
}

/// One closed lap. Distances are pixels of center line from the bottom of the start tile.
///
/// A lap is a round of zones, passed in order: zone 0 is the line, and the others are the bends.
#[derive(Clone, Debug)]
pub struct Route {
    pieces: Vec<Piece>,
    /// The piece on which each zone lies.
    zones: Vec<usize>,
    length: f32,
}

impl Route {
    pub(super) fn trace(grid: &Grid) -> Result<Route, TrackError> {
        let first = start_cell(grid)?;
        let mut pieces = Vec::new();
        let mut piece =
            Piece { cell: first, heading_in: Side::Top, heading_out: Side::Top, start: 0.0 };
        loop {
            pieces.push(piece);
            piece = follow(grid, &piece)?;
            if piece.cell == first {
                break;
            }
        }
        let on_route = |cell| pieces.iter().any(|piece| piece.cell == cell);
        if let Some((cell, _)) = grid.cells().find(|&(at, tile)| tile.is_road() && !on_route(at)) {
            let message = "this road is a second loop or a stray piece; a track is one loop";
            return Err(grid.error_at(cell, message));
        }
        let zones = (0..pieces.len()).filter(|&i| i == 0 || pieces[i].is_bend()).collect();
        Ok(Route { pieces, zones, length: piece.start })
    }

    /// The length of a lap.
    pub fn length(&self) -> f32 {
        self.length
    }

    /// The number of zones: one for the line, and one for each bend.
    pub fn zone_count(&self) -> usize {
        self.zones.len()
    }

    /// The tile on which a zone lies, in world pixels.
    pub fn zone_bounds(&self, zone: usize) -> Rect {
        self.pieces[self.zones[zone]].bounds()
    }

    /// The center line `distance` past the start line, or before it if negative.
    pub fn from_line(&self, distance: f32) -> Waypoint {
        self.waypoint(LINE_DISTANCE + distance)
    }

    /// The center line at any distance, however many laps on.
    pub fn waypoint(&self, distance: f32) -> Waypoint {
        let distance = distance.rem_euclid(self.length);
        let after = self.pieces.partition_point(|piece| piece.start <= distance);
        let piece = &self.pieces[after.saturating_sub(1)];
        piece.waypoint(distance - piece.start)
    }

    /// Whether a move from `from` to `to` passes a zone. The line counts upward only.
    pub fn passes(&self, zone: usize, from: Vec2, to: Vec2) -> bool {
        let line = self.from_line(0.0).pos.y;
        self.zone_bounds(zone).contains(Point::from(to))
            && (zone != 0 || (from.y > line && to.y <= line))
    }

    /// How far along the route a car at `pos` has come. It is capped at `zone`, the car's next.
    ///
    /// On the way to the line it runs on past [`Route::length`].
    pub fn locate(&self, pos: Vec2, zone: usize) -> f32 {
        let count = self.pieces.len();
        let (first, last, limit) = match zone {
            // The car went round the end of the line, and has to go back and cross it.
            0 if pos.y <= self.from_line(0.0).pos.y => return self.length,
            0 => (self.zones[self.zones.len() - 1], count, self.length + LINE_DISTANCE),
            _ => (self.zones[zone - 1], self.zones[zone], self.pieces[self.zones[zone]].start),
        };
        let candidates = (first..=last).map(|index| {
            let piece = &self.pieces[index % count];
            let along = piece.project(pos);
            let start = if index == count { self.length } else { piece.start };
            ((piece.waypoint(along).pos - pos).length(), start + along)
        });
        let nearest = candidates.min_by(|a, b| a.0.total_cmp(&b.0));
        nearest.map_or(limit, |(_, distance)| distance.min(limit))
    }
}

/// The middle tile, or the upper of two, of the leftmost and then topmost vertical straight.
fn start_cell(grid: &Grid) -> Result<Point, TrackError> {
    let straights = grid.cells().filter(|&(_, tile)| tile == Tile::Vertical);
    let Some(top) = straights.map(|(cell, _)| cell).min_by_key(|cell| (cell.x, cell.y)) else {
        let road = grid.cells().find(|(_, tile)| tile.is_road());
        let cell = road.map_or(Point::new(0, 0), |(cell, _)| cell);
        return Err(grid.error_at(cell, "the track needs a vertical straight (0) to start on"));
    };
    let is_straight = |y: &i32| grid.tile(Point::new(top.x, *y)) == Some(Tile::Vertical);
    let length = (top.y..).take_while(is_straight).count() as i32;
    Ok(Point::new(top.x, top.y + (length - 1) / 2))
}

fn follow(grid: &Grid, piece: &Piece) -> Result<Piece, TrackError> {
    let heading_in = piece.heading_out;
    let cell = heading_in.of(piece.cell);
    let Some(tile) = grid.tile(cell) else {
        return Err(grid.error_at(piece.cell, "the loop is broken: this road runs off the grid"));
    };
    let heading_out = tile.exit(heading_in.opposite()).ok_or_else(|| {
        let from = match heading_in {
            Side::Top => "below",
            Side::Right => "the left",
            Side::Bottom => "above",
            Side::Left => "the right",
        };
        let symbol = tile.symbol();
        grid.error_at(
            cell,
            format!("the loop is broken: {symbol:?} does not join the road from {from}"),
        )
    })?;
    Ok(Piece { cell, heading_in, heading_out, start: piece.start + piece.length() })
}
