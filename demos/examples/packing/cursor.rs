//! The 3D cursor: the mouse moves it parallel to the screen, and the wheel along the view ray.

use glam::Vec3;
use t3d_core::{Point, Vec2};
use t3d_demos::solid::{Camera, Plane};

use crate::rules::Puzzle;

/// How far one notch of the wheel moves the cursor, in box widths.
pub(crate) const NOTCH: f32 = 0.1;
const NEAREST: f32 = 1.0;
const FARTHEST: f32 = 12.0;
/// A flick of the wheel is several notches. For this long after the cursor enters a piece, the
/// rest are ignored, or they would carry it out of the other side.
const CATCH_TICKS: u32 = 15;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Cursor {
    pub pixel: Point,
    depth: f32,
    /// The part of a notch that a touchpad has scrolled so far.
    scrolled: f32,
    caught_for: u32,
}

impl Cursor {
    pub(crate) fn new(pixel: Point, depth: f32) -> Self {
        Self { pixel, depth, scrolled: 0.0, caught_for: 0 }
    }

    /// The point in space that picks a piece. It never goes below the table.
    pub(crate) fn hotspot(&self, camera: &Camera) -> Vec3 {
        let point = camera.unproject(self.place(), self.depth);
        if point.y > 0.0 {
            point
        } else {
            camera.ray(self.place()).hit_plane(Plane::level(0.0)).unwrap_or(point)
        }
    }

    /// Moves smoothly along the view ray. Positive `notches` go away from the player.
    pub(crate) fn push(&mut self, notches: f32, camera: &Camera) {
        if notches != 0.0 {
            self.depth =
                (camera.depth(self.hotspot(camera)) + notches * NOTCH).clamp(NEAREST, FARTHEST);
        }
    }

    /// Moves along the view ray, where one notch goes all the way into the next piece if there is
    /// one. Call it every tick.
    pub(crate) fn seek(&mut self, notches: f32, camera: &Camera, puzzle: &Puzzle) {
        if self.caught_for > 0 {
            self.caught_for -= 1;
            return;
        }
        self.scrolled += notches;
        let whole = self.scrolled.trunc();
        if whole == 0.0 {
            return;
        }
        self.scrolled = 0.0;
        let hotspot = self.hotspot(camera);
        let (here, inside) = (camera.depth(hotspot), puzzle.piece_at(hotspot));
        let ahead = self
            .pieces_in_line(camera, puzzle)
            .filter(|&(index, depth)| Some(index) != inside && (depth - here) * whole > 0.0);
        match ahead.min_by(|a, b| (a.1 - here).abs().total_cmp(&(b.1 - here).abs())) {
            Some((_, depth)) => (self.depth, self.caught_for) = (depth, CATCH_TICKS),
            None => self.push(whole, camera),
        }
    }

    /// Moves along the view ray into the piece that the player sees there, if there is one.
    pub(crate) fn enter_nearest(&mut self, camera: &Camera, puzzle: &Puzzle) {
        let depths = self.pieces_in_line(camera, puzzle).map(|(_, depth)| depth);
        self.depth = depths.min_by(f32::total_cmp).unwrap_or(self.depth);
    }

    /// Each piece that the view ray passes through, with the depth of the middle of its passage.
    pub(crate) fn pieces_in_line(
        &self,
        camera: &Camera,
        puzzle: &Puzzle,
    ) -> impl Iterator<Item = (usize, f32)> {
        let ray = camera.ray(self.place());
        let spans = puzzle
            .pieces()
            .iter()
            .enumerate()
            .filter_map(move |(index, piece)| Some((index, piece.solid.span(ray)?)));
        spans.map(move |(index, span)| (index, camera.depth(ray.at(span.start.midpoint(span.end)))))
    }

    fn place(&self) -> Vec2 {
        Vec2::from(self.pixel) + Vec2::new(0.5, 0.5)
    }
}
