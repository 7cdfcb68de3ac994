//! Trees, parasols and the grandstand, placed to suit any track. Cars pass beneath them.

use t3d_core::{BlitOptions, Checksum, Point, Rect, Rng, Sprite, Surface, Vec2};

use super::art::{Art, corner_of};
use crate::track::{ROAD_HALF_WIDTH, TILE_SIZE, Tile, Track};

/// No prop or its shadow reaches further from its center.
const REACH: i32 = 100;
/// Spots tried on each tile.
const TRIES: usize = 14;
const TREE_SPACING: f32 = 38.0;

#[derive(Debug)]
struct Prop {
    sprite: Sprite,
    center: Point,
    height: i32,
}

#[derive(Debug)]
pub(super) struct Scenery {
    props: Vec<Prop>,
    grandstand: Option<Point>,
}

impl Scenery {
    /// One track always looks the same.
    pub(super) fn new(track: &Track, art: &Art) -> Scenery {
        let mut rng = Rng::new(Checksum::new().write_bytes(track.layout().as_bytes()).value());
        let mut scenery = Scenery { props: Vec::new(), grandstand: None };
        let start = track.route().zone_bounds(0);
        let paddock = start.translated((TILE_SIZE, 0));
        if track.tile(cell_of(paddock.center())) == Some(Tile::Grass) {
            scenery.grandstand = Some(start.center() + Point::new(112, -10));
            for (index, spot) in
                [(88, 38), (124, 72), (86, 108), (120, 150)].into_iter().enumerate()
            {
                let center = paddock.top_left() + Point::from(spot);
                scenery.props.push(Prop {
                    sprite: art.parasols.frames()[index].clone(),
                    center,
                    height: 4,
                });
            }
        }
        for (cell, _) in track.cells() {
            for _ in 0..TRIES {
                let mut within = |index: i32| index * TILE_SIZE + rng.range(0..TILE_SIZE);
                let center = Point::new(within(cell.x), within(cell.y));
                let is_crowded =
                    |prop: &Prop| Vec2::from(prop.center - center).length() < TREE_SPACING;
                if suits_a_tree(track, center)
                    && !paddock.grown(24).contains(center)
                    && !scenery.props.iter().any(is_crowded)
                {
                    // The last two kinds are in blossom and in autumn leaf, and are rarer.
                    let kinds = art.trees.frames().len() - if rng.chance(0.6) { 2 } else { 0 };
                    let sprite = art.trees.frames()[rng.range(0..kinds)].clone();
                    scenery.props.push(Prop { sprite, center, height: 8 });
                }
            }
        }
        scenery
    }

    pub(super) fn draw(&self, screen: &mut Surface, art: &Art, view: Rect, tick: u32) {
        let near = view.grown(REACH);
        let in_view = self.props.iter().filter(|prop| near.contains(prop.center));
        for prop in in_view.clone() {
            let corner =
                corner_of(&prop.sprite, prop.center) + Point::new(prop.height, prop.height);
            screen.blit_with(&prop.sprite, corner, BlitOptions::new().shade(&art.shadow));
        }
        for prop in in_view {
            screen.blit(&prop.sprite, corner_of(&prop.sprite, prop.center));
        }
        if let Some(center) = self.grandstand {
            art.draw_raised(screen, &art.grandstand.frames()[tick as usize / 12 % 2], center, 7);
        }
    }
}

fn cell_of(at: Point) -> Point {
    Point::new(at.x.div_euclid(TILE_SIZE), at.y.div_euclid(TILE_SIZE))
}

/// Whether a crown there would hide no road, gravel or flowers.
fn suits_a_tree(track: &Track, center: Point) -> bool {
    let rim =
        [(0, 0), (-34, 0), (34, 0), (0, -34), (0, 34), (-24, -24), (24, -24), (-24, 24), (24, 24)];
    rim.into_iter().map(|offset| center + Point::from(offset)).all(|at| {
        let within = Point::new(at.x.rem_euclid(TILE_SIZE), at.y.rem_euclid(TILE_SIZE));
        match track.tile(cell_of(at)) {
            None | Some(Tile::Grass) => true,
            Some(tile) => tile.road_offset(within.into()).is_some_and(|offset| {
                let gravel = if tile.pivot().is_some() && offset > 0.0 { 36.0 } else { 0.0 };
                offset.abs() > ROAD_HALF_WIDTH + 10.0 + gravel
            }),
        }
    })
}
