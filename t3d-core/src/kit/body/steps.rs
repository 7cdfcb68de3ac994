//! Moves a box one pixel at a time, so that it can miss no obstacle, whatever the shape.

use super::material::Material;
use super::outline::Probe;
use super::platform::Platform;
use super::terrain::{INSET, Query, Terrain};
use crate::value::geometry::{Point, Rect};

pub(super) const UP: Point = Point::new(0, -1);
pub(super) const DOWN: Point = Point::new(0, 1);
pub(super) const LEFT: Point = Point::new(-1, 0);
pub(super) const RIGHT: Point = Point::new(1, 0);

/// All that is in a body's way, and how the body gets around it.
#[derive(Clone, Copy)]
pub(super) struct Obstacles<'a> {
    pub(super) terrain: &'a Terrain<'a>,
    pub(super) platforms: &'a [Platform],
    /// While a platform moves the body, its motion. Those that move with it are not in the way.
    pub(super) pushed_by: Option<Point>,
    pub(super) step_height: i32,
}

impl Obstacles<'_> {
    fn finds(&self, query: Query) -> bool {
        self.platform_found(query).is_some() || self.terrain.finds(query)
    }

    fn platform_found(&self, query: Query) -> Option<usize> {
        self.platforms.iter().position(|platform| {
            let material = if platform.is_solid { Material::Solid } else { Material::OneWay };
            self.pushed_by != Some(platform.motion())
                && query.finds(material, |probe| probe.overlaps(platform.rect))
        })
    }

    pub(super) fn is_inside_solid(&self, rect: Rect) -> bool {
        self.finds(Query::solid(inner(rect)))
    }

    pub(super) fn blocks(&self, rect: Rect, direction: Point) -> bool {
        self.finds(ahead(rect, direction))
    }

    pub(super) fn is_solid_below(&self, rect: Rect) -> bool {
        self.finds(Query { one_way: false, ..ahead(rect, DOWN) })
    }

    /// The platform that holds `rect` up, unless the map does.
    pub(super) fn platform_below(&self, rect: Rect) -> Option<usize> {
        let below = ahead(rect, DOWN);
        self.platform_found(below).filter(|_| !self.terrain.finds(below))
    }

    pub(super) fn step(&self, rect: Rect, direction: Point) -> Option<Rect> {
        (!self.blocks(rect, direction)).then(|| rect.translated(direction))
    }

    /// A step that may first go aside, in one of `sides`, to get past a slope or a small corner.
    pub(super) fn step_around(
        &self,
        rect: Rect,
        direction: Point,
        sides: &[Point],
    ) -> Option<Rect> {
        self.step(rect, direction).or_else(|| {
            sides.iter().find_map(|&side| {
                self.steps_aside(rect, side).find_map(|aside| self.step(aside, direction))
            })
        })
    }

    /// A step left or right, seen from the side. With `hugs_ground`, it follows the ground down.
    pub(super) fn walk(&self, rect: Rect, direction: Point, hugs_ground: bool) -> Option<Rect> {
        if let Some(climbed) = self.climb_one_way(rect, direction) {
            return Some(climbed);
        }
        let moved = self.step_around(rect, direction, &[UP, DOWN])?;
        if hugs_ground && !self.blocks(moved, DOWN) && self.blocks(rect, DOWN) {
            let landing = self.steps_aside(moved, DOWN).find(|&lower| self.blocks(lower, DOWN));
            return landing.or(Some(moved));
        }
        Some(moved)
    }

    /// Feet that meet a one-way slope from the side go up it.
    fn climb_one_way(&self, rect: Rect, direction: Point) -> Option<Rect> {
        let has_one_way =
            |probe| self.finds(Query { solid: false, one_way: true, feet: None, probe });
        let stride = |from: Rect| feet(from.union(from.translated(direction)));
        if !has_one_way(stride(rect)) || has_one_way(feet(rect)) {
            return None;
        }
        let above = self.steps_aside(rect, UP).find(|&higher| !has_one_way(stride(higher)))?;
        self.step(above, direction)
    }

    /// The places up to the step height away that `rect` can go to, nearest first.
    fn steps_aside(&self, mut rect: Rect, side: Point) -> impl Iterator<Item = Rect> {
        (0..self.step_height).map_while(move |_| {
            rect = self.step(rect, side)?;
            Some(rect)
        })
    }
}

fn inner(rect: Rect) -> Probe {
    Probe::from(rect).grown(-INSET)
}

/// The last pixel of the way down to where `rect` is.
fn feet(rect: Rect) -> Probe {
    let mut probe = inner(rect);
    probe.low[1] = probe.high[1] - 1.0;
    probe
}

/// Asks about the strip that `rect` newly covers with a step.
fn ahead(rect: Rect, direction: Point) -> Query {
    let mut probe = inner(rect);
    let axis = usize::from(direction.x == 0);
    let start =
        if direction.x + direction.y > 0 { probe.high[axis] } else { probe.low[axis] - 1.0 };
    (probe.low[axis], probe.high[axis]) = (start, start + 1.0);
    Query { probe, solid: true, one_way: direction == DOWN, feet: Some(feet(rect)) }
}
