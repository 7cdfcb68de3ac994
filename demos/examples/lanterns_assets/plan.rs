//! A level's text plan, with one letter for each tile.
//!
//! | Letters | Meaning |
//! |---|---|
//! | `.` `:` | Air, and air with a wall behind it |
//! | `#` `X` | Ground, and an unseen solid tile at the map's edge |
//! | `/` `\` `12` `34` | Steep slopes, and gentle ones that rise and fall |
//! | `=` `^` | A plank, and thorns |
//! | `S` `D` `L` `o` `B` | The start, the door's left half, a lamp, an ember and a bat |
//! | `?` `M` | A sign, and a lift's left end. Both are numbered in reading order. |
//! | `~` `!` | Water, and the top of a waterfall |
//! | `T` `u` `f` `O` | The foot of a tree, a bush, a fence and an owl |
//! | `H` `P` `k` `v` | A cottage, pit props, a mine cart and ivy |
//! | `I` `i` `E` `g` `U` | A pillar, a scaffold's pole, a bookcase, a gear and a turret |
//! | `C` `K` `m` `t` | Lights: small and large crystals, glowing mushrooms and a torch |
//! | `W` `F` `b` `s` `c` `r` `G` | A window, a banner, a barrel, a shelf, a chain, a railing and the lamp room |

use crate::paint::{TILE, points};

pub(crate) struct Plan {
    rows: Vec<&'static [u8]>,
}

impl Plan {
    pub(crate) fn new(text: &'static str) -> Self {
        let rows: Vec<_> = text.lines().map(str::as_bytes).collect();
        assert!(
            rows.iter().all(|row| row.len() == rows[0].len()),
            "the rows of a plan differ in length"
        );
        Self { rows }
    }

    pub(crate) fn size(&self) -> (i32, i32) {
        (self.rows[0].len() as i32, self.rows.len() as i32)
    }

    pub(crate) fn pixel_size(&self) -> (i32, i32) {
        (self.size().0 * TILE, self.size().1 * TILE)
    }

    /// The letter in a cell. The plan's edges continue outward.
    pub(crate) fn get(&self, column: i32, row: i32) -> char {
        let (width, height) = self.size();
        self.rows[row.clamp(0, height - 1) as usize][column.clamp(0, width - 1) as usize] as char
    }

    pub(crate) fn cells(&self) -> impl Iterator<Item = (i32, i32, char)> {
        points(self.size()).map(|(column, row)| (column, row, self.get(column, row)))
    }

    /// Whether a pixel is inside the ground.
    pub(crate) fn is_ground(&self, x: i32, y: i32) -> bool {
        let letter = self.get(x.div_euclid(TILE), y.div_euclid(TILE));
        let (x, y) = (x.rem_euclid(TILE), y.rem_euclid(TILE));
        match slope(letter) {
            Some((left, right)) => {
                (2 * y + 1) * TILE >= 2 * left * TILE + (right - left) * (2 * x + 1)
            }
            None => letter == '#',
        }
    }

    /// Whether a cell has a wall behind it. Ceilings and planks follow the cell below, and the rest the nearest air.
    pub(crate) fn has_wall(&self, column: i32, row: i32) -> bool {
        if matches!(self.get(column, row), '#' | '=') && self.get(column, row + 1) != '#' {
            return self.has_wall(column, row + 1);
        }
        let vote = |reach: i32| -> i32 {
            let around = points((2 * reach + 1, 2 * reach + 1))
                .map(|(x, y)| self.get(column + x - reach, row + y - reach));
            around.map(|letter| i32::from(letter == ':') - i32::from(letter == '.')).sum()
        };
        (0..3).map(vote).find(|votes| *votes != 0).is_some_and(|votes| votes > 0)
    }
}

/// How far below its tile's top a slope is, at the left and at the right.
pub(crate) fn slope(letter: char) -> Option<(i32, i32)> {
    match letter {
        '/' => Some((16, 0)),
        '\\' => Some((0, 16)),
        '1' => Some((16, 8)),
        '2' => Some((8, 0)),
        '3' => Some((0, 8)),
        '4' => Some((8, 16)),
        _ => None,
    }
}
