//! A bat wakes when it sees a lantern, and finds its way to it around the walls.

use t3d_core::kit::{Grid, Timer};
use t3d_core::prelude::*;

use crate::{hero::Hero, media::Media};

#[derive(Clone)]
pub(crate) struct Bat {
    pub bob: Bob,
    pub is_hunting: bool,
    roost: Vec2,
    dazzle: Timer,
}

impl Bat {
    pub(crate) fn new(roost: Vec2, media: &Media) -> Self {
        let mut bob = Bob::new(&media.bat);
        bob.pos = roost;
        Self { bob, is_hunting: false, roost, dazzle: Timer::default() }
    }

    pub(crate) fn bites(&self, hero: &Hero) -> bool {
        let jaws = Rect::centered(self.bob.pos, (8, 6));
        self.is_hunting && hero.shield.is_done() && jaws.overlaps(hero.body.rect())
    }

    pub(crate) fn fly(&mut self, heroes: &[Hero], grid: &mut Grid, map: &TileMap, media: &Media) {
        let (pos, here) = (self.bob.pos, map.cell_at(self.bob.pos));
        let distance = |hero: &Hero| pos.distance(hero.body.center().into());
        // The middle of a cell decides, so that it can skim a slope.
        let is_open = |cell| !map.is_solid(Rect::centered(map.cell_rect(cell).center(), (2, 2)));
        let sees = |hero: &Hero| grid.can_see(here, map.cell_at(hero.body.center()), is_open);

        self.dazzle.step();
        if heroes.iter().any(|hero| hero.is_flaring() && distance(hero) < 64.0) {
            self.dazzle = Timer::new(130);
        }
        let range = if self.is_hunting { 150.0 } else { 88.0 };
        let prey = heroes
            .iter()
            .filter(|hero| self.dazzle.is_done() && hero.away.is_done() && hero.shield.is_done())
            .filter(|hero| distance(hero) < range && (self.is_hunting || sees(hero)))
            .min_by(|a, b| distance(a).total_cmp(&distance(b)));
        self.is_hunting = prey.is_some();

        let (goal, speed) = prey.map_or((self.roost, 1.4), |hero| (hero.body.center().into(), 0.8));
        let end = map.cell_at(goal);
        let next = match grid.path(here, end, |cell| cell == end || is_open(cell)) {
            Some(&[next, _, ..]) => map.cell_rect(next).center().into(),
            Some(_) => goal,
            None => pos,
        };
        self.bob.pos = pos.moved_toward(next, speed);
        self.bob.flip_x = next.x < pos.x;
        self.bob.play(&media.flap);
        self.bob.animate();
        if self.bob.pos == self.roost {
            self.bob.set_frame(0);
        }
    }
}
