//! A bat wakes when it sees a lantern, and finds its way to it around the walls.

use t3d_core::kit::{Grid, Timer};
use t3d_core::prelude::*;

use crate::hero::Hero;
use crate::media::Media;

const SIGHT: f32 = 88.0;
const FLARE_RANGE: f32 = 64.0;
/// It gives up on someone who is more cells away than this.
const PATIENCE: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Mood {
    Asleep,
    Hunting,
    GoingHome,
}

#[derive(Clone)]
pub(crate) struct Bat {
    pub bob: Bob,
    pub mood: Mood,
    roost: Vec2,
    dazzle: Timer,
}

impl Bat {
    pub(crate) fn new(roost: Vec2, media: &Media) -> Self {
        let mut bob = Bob::new(&media.bat);
        bob.pos = roost;
        bob.stop();
        Self { bob, mood: Mood::Asleep, roost, dazzle: Timer::default() }
    }

    pub(crate) fn bites(&self, hero: &Hero) -> bool {
        let jaws = Rect::centered(self.bob.pos, (8, 6));
        self.mood == Mood::Hunting && hero.shield.is_done() && jaws.overlaps(hero.body.rect())
    }

    pub(crate) fn update(
        &mut self,
        heroes: &[Hero],
        grid: &mut Grid,
        map: &TileMap,
        media: &Media,
        cx: &Context,
    ) {
        let pos = self.bob.pos;
        let distance = |hero: &Hero| pos.distance(hero.body.center().into());
        // The middle of a cell decides, so that it can skim a slope.
        let is_open = |cell| !map.is_solid(Rect::centered(map.cell_rect(cell).center(), (2, 2)));
        let prey = heroes.iter().filter(|hero| hero.away.is_done() && hero.shield.is_done());
        let prey = prey.min_by(|a, b| distance(a).total_cmp(&distance(b)));
        let sees = |hero: &Hero| {
            let (from, to) = (map.cell_at(pos), map.cell_at(hero.body.center()));
            distance(hero) < SIGHT && grid.can_see(from, to, is_open)
        };

        self.dazzle.step();
        if heroes.iter().any(|hero| hero.is_flaring() && distance(hero) < FLARE_RANGE) {
            (self.mood, self.dazzle) = (Mood::GoingHome, Timer::new(240));
        } else if self.mood != Mood::Hunting && self.dazzle.is_done() && prey.is_some_and(sees) {
            self.mood = Mood::Hunting;
            cx.audio().play(&media.squeak);
        }

        let (goal, speed) = match (self.mood, prey) {
            (Mood::Asleep, _) => return,
            (Mood::Hunting, Some(hero)) => (hero.body.center().into(), 0.8),
            _ => (self.roost, 1.4),
        };
        let end = map.cell_at(goal);
        let path = grid.path(map.cell_at(pos), end, |cell| cell == end || is_open(cell));
        if prey.is_none() || path.is_none_or(|path| path.len() > PATIENCE) {
            self.mood = Mood::GoingHome;
        }
        let next = match path {
            Some([next, _, ..]) => map.cell_rect(*next).center().into(),
            _ => goal,
        };
        self.bob.pos += (next - pos).normalized() * pos.distance(next).min(speed);
        self.bob.flip_x = next.x < pos.x;
        self.bob.play(&media.flap);
        self.bob.animate();
        if self.mood == Mood::GoingHome && self.bob.pos.distance(self.roost) < 1.0 {
            *self = Self { dazzle: self.dazzle, ..Self::new(self.roost, media) };
        }
    }
}
