//! The ground: grass, road, kerbs and markings. The road's shape is the one that the rules use.

use std::f32::consts::{FRAC_PI_2, PI};

use racer_demo::rules::GRID;
use racer_demo::track::{HALF_TILE, ROAD_HALF_WIDTH, TILE_SIZE, Tile, Track};
use racer_demo::view::ink;
use t3d_core::{Point, Vec2, math};

use crate::canvas::{Picture, noise, sunlight};

const SIZE: (i32, i32) = (TILE_SIZE, TILE_SIZE);
const CENTER: Vec2 = Vec2::new(HALF_TILE, HALF_TILE);
const PAINT: u8 = ink::GRAY.at(0.88);

pub(crate) fn sheet() -> Picture {
    Picture::new(SIZE, Tile::ALL.len(), |frame, at| {
        let tile = Tile::ALL[frame];
        road(tile, at + CENTER)
            .or_else(|| flower_bed(tile, at))
            .unwrap_or_else(|| grass(at + CENTER))
    })
}

/// The checkered line and the grid boxes, to go over the start tile.
pub(crate) fn start_markings() -> Picture {
    let track = Track::classic();
    let middle = Vec2::from(track.route().zone_bounds(0).center());
    let line = track.route().from_line(0.0).pos.y - middle.y;
    Picture::new(SIZE, 1, move |_, at| {
        let behind = at.y - line;
        if at.x.abs() < ROAD_HALF_WIDTH && (-12.0..6.0).contains(&behind) {
            let square = (at.x / 6.0).floor() + (behind / 6.0).floor();
            return ink::GRAY.at(if square % 2.0 == 0.0 { 0.97 } else { 0.05 });
        }
        let in_a_box = GRID.iter().any(|&(distance, lane)| {
            let (across, down) = ((at.x - lane).abs(), behind - distance + 22.0);
            across < 15.0 && (0.0..12.0).contains(&down) && (across > 13.0 || down < 2.0)
        });
        if in_a_box { PAINT } else { ink::CLEAR }
    })
}

/// Mown in stripes that run on from tile to tile, with tufts.
fn grass(at: Vec2) -> u8 {
    let stripe = if (at.x + at.y) % 100.0 < 50.0 { 0.58 } else { 0.545 };
    let tuft_at = |dx: f32, dy: f32| noise(at + Vec2::new(dx, dy), 1.0, 1) < 0.0035;
    let shade = match () {
        () if tuft_at(0.0, 0.0)
            || tuft_at(1.0, 1.0)
            || tuft_at(-1.0, 1.0)
            || tuft_at(-1.0, 2.0) =>
        {
            -0.1
        }
        () if noise(at, 1.0, 2) < 0.004 => 0.13,
        () => 0.0,
    };
    ink::GRASS.at(stripe + shade)
}

fn road(tile: Tile, at: Vec2) -> Option<u8> {
    let offset = tile.road_offset(at)?;
    let edge = offset.abs() - ROAD_HALF_WIDTH;
    // From 0 to 1 across the tile.
    let along = match (tile, tile.pivot()) {
        (_, Some(pivot)) => math::atan2((at.y - pivot.y).abs(), (at.x - pivot.x).abs()) / FRAC_PI_2,
        (Tile::Vertical, _) => at.y / TILE_SIZE as f32,
        _ => at.x / TILE_SIZE as f32,
    };
    if tile.pivot().is_some() {
        if (-4.0..6.0).contains(&edge) {
            let blocks = if offset > 0.0 { 17.0 } else { 5.0 };
            let bevel = if edge > 4.0 { -0.16 } else { 0.0 };
            let is_red = (along * blocks) % 2.0 < 1.0;
            return Some(if is_red {
                ink::RED.at(0.56 + bevel)
            } else {
                ink::GRAY.at(0.96 + bevel)
            });
        }
        let gravel = 44.0 * math::sin(along * PI).powi(2) - (edge - 4.0);
        if offset > 0.0 && edge > 0.0 && gravel > 0.0 {
            let stones = if noise(at, 1.0, 3) < 0.05 { -0.13 } else { 0.0 };
            return Some(ink::SAND.at(if gravel < 2.0 { 0.53 } else { 0.73 + stones }));
        }
    }
    let dashes = if tile.pivot().is_some() { 4.0 } else { 5.0 };
    Some(match edge {
        3.0.. => return None,
        0.0.. => ink::GRASS.at(0.38),
        -4.0..-2.0 => PAINT,
        _ if offset.abs() < 1.0 && (0.28..0.72).contains(&(along * dashes).fract()) => {
            ink::GRAY.at(0.7)
        }
        _ => asphalt(at, offset),
    })
}

/// Darker in the two lanes that tires wear.
fn asphalt(at: Vec2, offset: f32) -> u8 {
    let worn = if (offset.abs() - 27.0).abs() < 14.0 { -0.034 } else { 0.0 };
    let grit = match noise(at, 1.0, 4) {
        ..0.012 => 0.1,
        0.99.. => -0.067,
        _ => 0.0,
    };
    ink::GRAY.at(0.367 + worn + grit)
}

/// A crescent of flowers that follows the bend beside it. `at` is measured from the center.
fn flower_bed(tile: Tile, at: Vec2) -> Option<u8> {
    let corner = match tile {
        Tile::InfieldTopLeft => Vec2::new(-1.0, -1.0),
        Tile::InfieldTopRight => Vec2::new(1.0, -1.0),
        Tile::InfieldBottomRight => Vec2::new(1.0, 1.0),
        Tile::InfieldBottomLeft => Vec2::new(-1.0, 1.0),
        _ => return None,
    };
    let depth =
        |at: Vec2| (84.0 - at.distance(corner * 12.0)).min(at.distance(corner * -24.0) - 98.0);
    if depth(at) < 3.0 {
        return (depth(at) > 0.0).then_some(ink::SAND.at(0.8));
    }
    const SPACING: f32 = 6.0;
    let plot = (Vec2::from(Point::from(at / SPACING)) + Vec2::new(0.5, 0.5)) * SPACING;
    let flower = plot + Vec2::new(noise(at, SPACING, 5) - 0.5, noise(at, SPACING, 6) - 0.5) * 2.0;
    let petals = match depth(plot) {
        ..4.5 => return Some(ink::LEAF.at(0.3)),
        ..12.0 => ink::PINK,
        ..22.0 => ink::YELLOW,
        _ => ink::ORANGE,
    };
    Some(match at.distance(flower) {
        ..2.2 => petals.at(0.7 + 0.2 * sunlight(at - flower)),
        _ => ink::LEAF.at(0.4),
    })
}
