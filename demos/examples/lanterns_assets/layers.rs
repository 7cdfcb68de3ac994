//! Paints a level's three tile layers as whole pictures, before they are cut into tiles.

use t3d_core::Surface;

use crate::levels::Theme;
use crate::paint::{FRAMES, TILE, at, mirrored, noise, points, stamp};
use crate::palette::CLEAR;
use crate::pictures::picture;
use crate::plan::Plan;
use crate::{scenery, terrain};

/// The row that the tops of trees reach.
const TREE_TOP: i32 = 1;

/// A picture of a whole layer in each frame of its animations.
pub(crate) struct Layer(pub(crate) [Surface; FRAMES]);

impl Layer {
    fn new(picture: Surface) -> Self {
        Self(std::array::from_fn(|_| picture.clone()))
    }

    /// Puts a picture's top left on a cell's.
    fn hang(&mut self, picture: &Surface, column: i32, row: i32) {
        self.put(picture, (column * TILE, row * TILE));
    }

    /// Puts a picture's bottom left on a cell's.
    fn stand(&mut self, picture: &Surface, column: i32, row: i32) {
        self.put(picture, (column * TILE, (row + 1) * TILE - picture.height()));
    }

    fn stand_animated(&mut self, pictures: &[Surface; FRAMES], column: i32, row: i32) {
        for (frame, picture) in self.0.iter_mut().zip(pictures) {
            stamp(frame, picture, (column * TILE, (row + 1) * TILE - picture.height()));
        }
    }

    fn put(&mut self, picture: &Surface, top_left: (i32, i32)) {
        self.0.iter_mut().for_each(|frame| stamp(frame, picture, top_left));
    }
}

pub(crate) struct Layers {
    pub(crate) back: Layer,
    pub(crate) ground: Layer,
    pub(crate) front: Layer,
}

impl Layers {
    pub(crate) fn paint(plan: &Plan, theme: Theme) -> Self {
        let mut layers = Self {
            back: Layer::new(terrain::back_wall(plan, theme)),
            ground: Layer::new(terrain::ground(plan, theme)),
            front: Layer::new(Surface::new(plan.pixel_size())),
        };
        for (column, row, _) in plan.cells().filter(|cell| cell.2 == 'T') {
            layers.back.stand(&scenery::trunk(row - TREE_TOP - 1), column - 1, row);
            layers.back.hang(&scenery::crown(), column - 3, TREE_TOP - column % 2);
        }
        for (column, row, letter) in plan.cells() {
            match letter {
                '.' | ':' => layers.scatter(plan, theme, column, row),
                '#' => layers.bury(plan, theme, column, row),
                '=' => layers.plank(plan, column, row),
                _ => layers.feature(plan, column, row),
            }
        }
        layers
    }

    /// Paints the scenery that a letter of the plan asks for.
    fn feature(&mut self, plan: &Plan, column: i32, row: i32) {
        let back = &mut self.back;
        let down_to_floor = (row..plan.size().1).take_while(|row| plan.get(column, *row) != '#');
        match plan.get(column, row) {
            '^' => self.ground.stand(&picture("thorns"), column, row),
            '~' => self.front.stand_animated(
                &scenery::water(plan.get(column, row - 1) != '~'),
                column,
                row,
            ),
            '!' => down_to_floor
                .for_each(|row| back.stand_animated(&scenery::waterfall(), column, row)),
            'u' => back.stand(&scenery::bush(), column, row),
            'f' => back.stand(&picture("fence"), column, row),
            'O' => back.stand(&picture("owl"), column, row),
            'C' => back.stand(&picture("crystal"), column, row),
            'm' => back.stand(&picture("glowcaps"), column, row),
            'b' => back.stand(&picture("barrel"), column, row),
            's' => back.stand(&picture("shelf"), column, row),
            'r' => back.stand(&picture("railing"), column, row),
            'F' => back.hang(&picture("banner"), column, row),
            'G' => back.stand(&scenery::lamp_room(), column, row),
            'c' => (0..12).for_each(|link| {
                back.put(&picture("chain"), (column * TILE, row * TILE + link * 4))
            }),
            't' => {
                back.stand(&picture("torch"), column, row);
                for (number, frame) in back.0.iter_mut().enumerate() {
                    stamp(
                        frame,
                        &picture(&format!("fire-{number}")),
                        (column * TILE, row * TILE + 2),
                    );
                }
            }
            'W' => {
                let window = scenery::window();
                back.hang(&window, column, row);
                for (x, y) in
                    points(window.size()).filter(|&(x, y)| at(&window, x, y) == scenery::OPENING)
                {
                    back.0.iter_mut().for_each(|frame| {
                        frame.set_pixel((column * TILE + x, row * TILE + y), CLEAR)
                    });
                }
            }
            _ => {}
        }
    }

    fn plank(&mut self, plan: &Plan, column: i32, row: i32) {
        let (left, right) = (plan.get(column - 1, row), plan.get(column + 1, row));
        let mut plank = match (left, right) {
            ('=' | '#', '=' | '#') => picture("plank"),
            ('=' | '#', _) => mirrored(&picture("plank-end")),
            _ => picture("plank-end"),
        };
        if left == '#' || right == '#' {
            let mut braced = Surface::new((TILE, TILE));
            stamp(&mut braced, &picture("bracket"), (0, 5));
            let mut braced = if left == '#' { braced } else { mirrored(&braced) };
            stamp(&mut braced, &plank, (0, 0));
            plank = braced;
        }
        self.ground.hang(&plank, column, row);
    }

    /// Now and then puts a plant or a stone on a floor, or hangs something from a ceiling.
    fn scatter(&mut self, plan: &Plan, theme: Theme, column: i32, row: i32) {
        let (standing, hanging): (&[&str], &[&str]) = match theme {
            Theme::Woods => (
                &["flowers", "fern", "tall-grass", "toadstools", "fern", "boulder", "flowers"],
                &["vine", "roots"],
            ),
            Theme::Caves => (
                &["stalagmites", "pebbles", "", "pebbles", ""],
                &["stalactites", "", "stalactites"],
            ),
            Theme::Tower => (&["rubble", "", "", "", ""], &["vine", "", "", "", "", ""]),
        };
        let choose =
            |names: &[&'static str]| names[noise(column, row, names.len() as i32) as usize];
        if plan.get(column, row + 1) == '#' {
            match choose(standing) {
                "" => {}
                name @ ("tall-grass" | "flowers") => {
                    self.back.stand_animated(&scenery::swaying(&picture(name)), column, row)
                }
                name => self.back.stand(&picture(name), column, row),
            }
            let grassy = theme != Theme::Caves && plan.get(column, row) == '.';
            if grassy && noise(row, column, if theme == Theme::Woods { 2 } else { 4 }) == 0 {
                self.front.stand_animated(&scenery::swaying(&picture("tuft")), column, row);
            }
        }
        if plan.get(column, row + 1) == '~'
            && theme == Theme::Woods
            && plan.get(column - 1, row + 1) == '#'
        {
            self.back.put(&picture("reeds"), (column * TILE, (row + 1) * TILE - 4));
        }
        if plan.get(column, row - 1) == '#' {
            match choose(hanging) {
                _ if theme == Theme::Tower && plan.get(column - 1, row) == '#' => {
                    self.back.hang(&picture("cobweb"), column, row)
                }
                "" => {}
                name => self.front.hang(&picture(name), column, row),
            }
        }
    }

    /// Now and then sets a gem or a fossil deep in the ground.
    fn bury(&mut self, plan: &Plan, theme: Theme, column: i32, row: i32) {
        let deep = points((3, 3)).all(|(x, y)| plan.get(column + x - 1, row + y - 1) == '#');
        if deep && theme != Theme::Tower && noise(column, row, 19) == 0 {
            let find = picture(if theme == Theme::Woods { "fossil" } else { "gem" });
            self.ground.put(&find, (column * TILE, row * TILE + 4));
        }
    }
}
