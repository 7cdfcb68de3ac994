use crate::value::geometry::{Point, Rect, Vec2};

/// A moving box that carries and pushes a [`Body`](super::Body): a lift, a door or another player.
///
/// On every tick, move each platform once, and then move the bodies with
/// [`move_through_with`](super::Body::move_through_with). To take one elsewhere without pushing
/// what is in between, make a new one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Platform {
    pub(super) rect: Rect,
    /// Before its last move.
    pub(super) previous: Rect,
    pub(super) is_solid: bool,
}

impl Platform {
    /// One that blocks from every side, and can crush.
    pub fn solid(rect: impl Into<Rect>) -> Self {
        let rect = rect.into();
        Self { rect, previous: rect, is_solid: true }
    }

    /// One that holds up only what comes from above.
    pub fn one_way(rect: impl Into<Rect>) -> Self {
        Self { is_solid: false, ..Self::solid(rect) }
    }

    /// Moves its top left to the pixel that holds `pos`.
    pub fn move_to(&mut self, pos: impl Into<Vec2>) {
        self.previous = self.rect;
        self.rect = Rect::at(pos.into(), self.rect.size());
    }

    /// Where it is.
    pub fn rect(&self) -> Rect {
        self.rect
    }

    /// How far its last move took it. Add it to a body's velocity for a jump that keeps its speed.
    pub fn motion(&self) -> Point {
        self.rect.top_left() - self.previous.top_left()
    }
}
