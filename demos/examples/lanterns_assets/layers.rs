//! Paints a level's three tile layers as whole pictures, before they are cut into tiles.

use t3d_core::Surface;

use crate::levels::Theme;
use crate::paint::{FRAMES, TILE, at, mirrored, noise, points, recolored, stamp};
use crate::palette::{BROWN, CLEAR, PURPLE};
use crate::pictures::picture;
use crate::plan::Plan;
use crate::{landmarks, scenery, terrain};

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
            layers.tree(plan, column, row);
        }
        for (column, row, letter) in plan.cells() {
            match letter {
                '.' | ':' => layers.scatter(plan, theme, column, row),
                '#' => layers.bury(plan, theme, column, row),
                '=' => layers.plank(plan, theme, column, row),
                _ => layers.feature(plan, column, row),
            }
        }
        for (column, _, _) in plan.cells().filter(|cell| cell.2 == '!') {
            layers.front.stand_animated(&scenery::foam(), column - 1, pool_row(plan, column));
        }
        layers
    }

    /// Grows a tree, with a limb under each plank beside it.
    fn tree(&mut self, plan: &Plan, column: i32, foot: i32) {
        let highest_plank = (0..foot)
            .find(|row| [column, column + 1].iter().any(|column| plan.get(*column, *row) == '='));
        let top = highest_plank.map_or(foot - 8, |row| row - 6).max(0);
        self.back.stand(&scenery::trunk(foot - top - 2), column - 1, foot);
        self.back.hang(&scenery::crown(), column - 4, top);
        for row in top + 5..foot {
            if plan.get(column - 2, row) == '=' {
                self.back.put(&mirrored(&scenery::limb()), ((column - 3) * TILE + 6, row * TILE));
            }
            if plan.get(column + 3, row) == '=' {
                self.back.put(&scenery::limb(), ((column + 2) * TILE - 6, row * TILE));
            }
        }
        self.back.put(
            &picture(if column % 2 == 0 { "hollow" } else { "shelf-fungus" }),
            (column * TILE + 8, (foot - 3) * TILE),
        );
    }

    /// Paints the scenery that a letter of the plan asks for.
    fn feature(&mut self, plan: &Plan, column: i32, row: i32) {
        let back = &mut self.back;
        // The sea goes on over the unseen edge of the map.
        let is_water = |row| plan.get(column, row) == '~' || plan.get(column - 1, row) == '~';

        match plan.get(column, row) {
            '^' => self.ground.stand(&picture("thorns"), column, row),
            '~' | 'X' if is_water(row) => {
                self.front.stand_animated(&scenery::water(!is_water(row - 1)), column, row)
            }
            '!' => (row - 1..=pool_row(plan, column))
                .for_each(|row| back.stand_animated(&scenery::waterfall(), column, row)),
            'H' => back.stand(&landmarks::cottage(), column, row),
            'P' => back.stand(&landmarks::timbers(headroom(plan, column + 1, row)), column, row),
            'I' => back.stand(&landmarks::pillar(headroom(plan, column, row)), column, row),
            'U' => back.stand(&landmarks::turret(), column, row),
            'E' => back.stand(&landmarks::bookcase(), column, row),
            'g' => back.stand_animated(&landmarks::gear(), column, row),
            'i' => {
                let top = (0..row)
                    .find(|row| plan.get(column, *row) == '=')
                    .expect("a pole holds a plank");
                (top * TILE..(row + 1) * TILE)
                    .step_by(4)
                    .for_each(|y| back.put(&picture("pole"), (column * TILE, y)));
            }
            'K' => back.stand(&scenery::crystals(), column, row),
            'k' => back.stand(&picture("cart"), column, row),
            'v' => back.hang(&scenery::ivy(), column, row),
            'u' => back.stand(&scenery::bush(), column, row),
            'f' => back.stand(&picture("fence"), column, row),
            'O' => back.stand(&picture("owl"), column, row),
            'C' => back.stand(&picture("crystal"), column, row),
            'm' => back.stand(&picture("glowcaps"), column, row),
            'b' => back.stand(&picture("barrel"), column, row),
            's' => back.stand(&picture("shelf"), column, row),
            'r' => back.stand(&picture("railing"), column, row),
            'F' => back.hang(&picture("banner"), column, row),
            'G' => back.stand(&landmarks::lamp_room(), column, row),
            'c' => (0..12).for_each(|link| {
                back.put(&picture("chain"), (column * TILE, row * TILE + link * 4))
            }),
            't' => {
                back.stand(&picture("torch"), column, row);
                for (number, frame) in back.0.iter_mut().enumerate() {
                    stamp(frame, &picture(&format!("fire-{number}")), (column * TILE, row * TILE));
                }
            }
            'W' => {
                let window = landmarks::window();
                back.hang(&window, column, row);
                for (x, y) in
                    points(window.size()).filter(|&(x, y)| at(&window, x, y) == landmarks::OPENING)
                {
                    back.0.iter_mut().for_each(|frame| {
                        frame.set_pixel((column * TILE + x, row * TILE + y), CLEAR)
                    });
                }
            }
            _ => {}
        }
    }

    fn plank(&mut self, plan: &Plan, theme: Theme, column: i32, row: i32) {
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

        // In the caves, an end that no wall holds hangs from the roof.
        let is_free_end = [left, right].iter().any(|side| !matches!(side, '=' | '#'))
            && left != '#'
            && right != '#';
        let roof = (0..row).rev().find(|row| matches!(plan.get(column, *row), '#' | '='));
        if let Some(roof) = roof.filter(|_| theme == Theme::Caves && is_free_end) {
            (roof * TILE..row * TILE)
                .step_by(4)
                .for_each(|y| self.back.put(&picture("rope"), (column * TILE, y)));
        }
    }

    /// Now and then puts a plant or a stone on a floor, or hangs something from a ceiling.
    fn scatter(&mut self, plan: &Plan, theme: Theme, column: i32, row: i32) {
        let outdoors = plan.get(column, row) == '.';
        let on_shore = outdoors && row > plan.size().1 - 6;
        let (standing, hanging): (&[&str], &[&str]) = match theme {
            Theme::Tower if on_shore => (&["tall-grass", "boulder", "flowers"], &[""]),
            Theme::Woods => (
                &["flowers", "fern", "tall-grass", "toadstools", "fern", "boulder", "flowers"],
                &["vine", "roots"],
            ),
            Theme::Caves => (
                &["stalagmites", "pebbles", "", "moss", "moss", ""],
                &["stalactites", "", "stalactite", "glow-worms", ""],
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
            if theme == Theme::Woods && outdoors && noise(row, column, 2) == 0 {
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
                _ if theme == Theme::Tower && !outdoors && plan.get(column - 1, row) == '#' => {
                    self.back.hang(&picture("cobweb"), column, row)
                }
                "" => {}
                name => self.front.hang(&picture(name), column, row),
            }
        }
    }

    /// Now and then sets stones or a find deep in the ground.
    fn bury(&mut self, plan: &Plan, theme: Theme, column: i32, row: i32) {
        let deep = points((3, 3)).all(|(x, y)| plan.get(column + x - 1, row + y - 1) == '#');
        let below_stones = plan.get(column, row - 2) == '#' || theme == Theme::Caves;
        let in_caves = theme == Theme::Caves;
        let name = match noise(column, row, 48) {
            _ if !deep
                || !below_stones
                || terrain::material(plan, theme, column, row) == Theme::Tower =>
            {
                return;
            }
            0 | 1 if in_caves => "gem",
            0 => "fossil",
            2 if column % 3 == 0 => "bones",
            3..9 => "buried-stones",
            9..13 => "buried-rock",
            13..22 => "grit",
            _ => return,
        };
        let as_rock = |color| {
            BROWN
                .iter()
                .position(|brown| *brown == color)
                .filter(|_| in_caves)
                .map_or(color, |step| PURPLE[step])
        };
        self.ground.hang(&recolored(&picture(name), as_rock), column, row);
    }
}

fn pool_row(plan: &Plan, column: i32) -> i32 {
    (0..plan.size().1).find(|row| plan.get(column, *row) == '~').expect("a waterfall ends in water")
}

/// How many cells are open from this one up to the ceiling.
fn headroom(plan: &Plan, column: i32, row: i32) -> i32 {
    (0..=row).take_while(|up| plan.get(column, row - up) != '#').count() as i32
}
