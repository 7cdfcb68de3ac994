//! Cuts painted layers into tiles, keeping one of each.

use std::collections::HashMap;

use t3d_core::Surface;

use crate::layers::Layer;
use crate::paint::{TILE, at, points, stamp};
use crate::palette::CLEAR;
use crate::plan::{Plan, slope};

pub(crate) const COLUMNS: i32 = 32;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Collision {
    None,
    Class(&'static str),
    /// How far below the tile's top the slope is, at the left and at the right.
    Slope(i32, i32),
}

impl Collision {
    pub(crate) fn of(letter: char) -> Self {
        match letter {
            '#' | 'X' => Self::Class("solid"),
            '=' => Self::Class("one-way"),
            '^' => Self::Class("thorns"),
            _ => slope(letter).map_or(Self::None, |(left, right)| Self::Slope(left, right)),
        }
    }
}

pub(crate) struct Tile {
    picture: Surface,
    pub(crate) collision: Collision,
    /// The ids of its animation's frames, if it has one.
    pub(crate) animation: Vec<usize>,
}

#[derive(Default)]
pub(crate) struct Tileset {
    pub(crate) tiles: Vec<Tile>,
    ids: HashMap<(Vec<Vec<u8>>, Collision), usize>,
}

impl Tileset {
    /// The id of the tile in each cell, in reading order.
    pub(crate) fn cut(&mut self, layer: &Layer, plan: &Plan, collides: bool) -> Vec<Option<usize>> {
        let tile = |(column, row, letter)| {
            let collision = if collides { Collision::of(letter) } else { Collision::None };
            let pixels = |frame| {
                points((TILE, TILE))
                    .map(|(x, y)| at(frame, column * TILE + x, row * TILE + y))
                    .collect()
            };
            let mut frames: Vec<Vec<u8>> = layer.0.iter().map(pixels).collect();
            if frames.iter().all(|frame| *frame == frames[0]) {
                frames.truncate(1);
            }
            let empty = collision == Collision::None
                && frames.iter().flatten().all(|&color| color == CLEAR);
            let covered = !collides && letter == '#' && !touches_air(plan, column, row);
            (!empty && !covered).then(|| self.add(frames, collision))
        };
        plan.cells().map(tile).collect()
    }

    fn add(&mut self, frames: Vec<Vec<u8>>, collision: Collision) -> usize {
        let key = (frames, collision);
        if let Some(&id) = self.ids.get(&key) {
            return id;
        }
        let (id, frames) = (self.tiles.len(), &key.0);
        let picture =
            Surface::from_pixels((TILE, TILE), &frames[0]).expect("a frame is the size of a tile");
        self.tiles.push(Tile { picture, collision, animation: Vec::new() });
        if frames.len() > 1 {
            let frame_id = |frame: &Vec<u8>| {
                if *frame == frames[0] { id } else { self.add(vec![frame.clone()], collision) }
            };
            self.tiles[id].animation = frames.iter().map(frame_id).collect();
        }
        self.ids.insert(key, id);
        id
    }

    pub(crate) fn rows(&self) -> i32 {
        self.tiles.len().div_ceil(COLUMNS as usize) as i32
    }

    pub(crate) fn sheet(&self) -> Surface {
        let mut sheet = Surface::new((COLUMNS * TILE, self.rows() * TILE));
        for (tile, (column, row)) in self.tiles.iter().zip(points((COLUMNS, self.rows()))) {
            stamp(&mut sheet, &tile.picture, (column * TILE, row * TILE));
        }
        sheet
    }
}

fn touches_air(plan: &Plan, column: i32, row: i32) -> bool {
    [(-1, 0), (1, 0), (0, 1)].into_iter().any(|(x, y)| plan.get(column + x, row + y) != '#')
}
