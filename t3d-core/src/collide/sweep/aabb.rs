use super::Hit;
use crate::value::geometry::{Rect, Vec2};

/// An axis-aligned box that can be swept against boxes and tile maps: a [`Rect`] that may lie
/// between pixels.
///
/// Boxes that only share an edge do not overlap, so one slides along a row of others without
/// catching on the seams.
///
/// ```
/// use t3d_core::sweep::Aabb;
/// use t3d_core::{Rect, Vec2};
///
/// let walls = [Rect::new(0, 100, 200, 8), Rect::new(60, 0, 8, 100)];
/// let mut player = Aabb::new((10.0, 20.0), (12.0, 16.0));
/// let mut motion = Vec2::new(300.0, 900.0);
///
/// while let Some((_, hit)) = player.sweep_boxes(motion, walls) {
///     player.pos = hit.pos;
///     motion = hit.slide(motion);
/// }
/// player.pos += motion;
/// assert_eq!(player.pos, Vec2::new(48.0, 84.0));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Aabb {
    /// The top left corner.
    pub pos: Vec2,
    /// The width and height. Zero makes the sweep a ray cast.
    pub size: Vec2,
}

impl Aabb {
    /// A box of `size` whose top left corner is `pos`.
    pub fn new(pos: impl Into<Vec2>, size: impl Into<Vec2>) -> Self {
        Self { pos: pos.into(), size: size.into() }
    }

    /// A box of `size` whose middle is `center`.
    pub fn centered(center: impl Into<Vec2>, size: impl Into<Vec2>) -> Self {
        let size = size.into();
        Self { pos: center.into() - size / 2.0, size }
    }

    /// The middle.
    pub fn center(self) -> Vec2 {
        self.pos + self.size / 2.0
    }

    /// Whether it reaches into `other`, a box or a [`Rect`]. Sharing an edge is not enough.
    pub fn overlaps(self, other: impl Into<Aabb>) -> bool {
        let (a, b) = (self, other.into());
        let (a_end, b_end) = (a.pos + a.size, b.pos + b.size);
        a.pos.x < b_end.x && b.pos.x < a_end.x && a.pos.y < b_end.y && b.pos.y < a_end.y
    }

    /// The first contact with `other` as this box moves by `motion`.
    ///
    /// The normal lies along an axis. It is vertical when two corners meet exactly, and for boxes
    /// that already overlap it is the shortest way out.
    pub fn sweep_box(self, motion: impl Into<Vec2>, other: impl Into<Aabb>) -> Option<Hit> {
        self.contact(motion.into(), other.into()).map(|contact| contact.hit)
    }

    /// The first contact with any of `others`, and that box's index.
    ///
    /// On a tie a side wins over a bare corner, and then the lowest index.
    pub fn sweep_boxes(
        self,
        motion: impl Into<Vec2>,
        others: impl IntoIterator<Item = impl Into<Aabb>>,
    ) -> Option<(usize, Hit)> {
        let motion = motion.into();
        let mut first = EarliestContact::new();
        for (index, other) in others.into_iter().enumerate() {
            first.consider(index, self.contact(motion, other.into()));
        }
        first.into_hit()
    }

    pub(super) fn can_move_by(self, motion: Vec2) -> bool {
        self.is_finite() && Aabb { size: motion, ..self }.is_finite()
    }

    fn is_finite(self) -> bool {
        let Vec2 { x, y } = self.pos + self.size;
        x.is_finite() && y.is_finite()
    }

    pub(super) fn contact(self, motion: Vec2, other: Aabb) -> Option<Contact> {
        if !(self.can_move_by(motion) && other.is_finite()) {
            return None;
        }
        let x = Axis::new(self.pos.x, self.size.x, motion.x, other.pos.x, other.size.x);
        let y = Axis::new(self.pos.y, self.size.y, motion.y, other.pos.y, other.size.y);
        let ((enter_x, leave_x), (enter_y, leave_y)) = (x.times()?, y.times()?);
        let (enter, leave) = (enter_x.max(enter_y), leave_x.min(leave_y));
        if enter > leave || enter > 1.0 || leave <= 0.0 {
            return None;
        }
        if enter < 0.0 {
            let ((depth_x, out_x), (depth_y, out_y)) = (x.way_out(), y.way_out());
            let (out_x, out_y) = if depth_x < depth_y { (out_x, 0.0) } else { (0.0, out_y) };
            let hit = Hit { time: 0.0, normal: Vec2::new(out_x, out_y), pos: self.pos };
            return (hit.normal.dot(motion) < 0.0).then_some(Contact { hit, order: (0.0, false) });
        }
        let sideways = enter_x > enter_y;
        // Brushing past a corner is no contact, but crossing something with no thickness is.
        let crosses_whole = leave == if sideways { leave_x } else { leave_y };
        if enter == leave && !crosses_whole {
            return None;
        }
        let (normal, pos) = if sideways {
            (Vec2::new(-motion.x.signum(), 0.0), Vec2::new(x.near_side(), y.at(enter)))
        } else {
            (Vec2::new(0.0, -motion.y.signum()), Vec2::new(x.at(enter), y.near_side()))
        };
        let hit = Hit { time: enter.abs() as f32, normal, pos };
        Some(Contact { hit, order: (enter, enter_x == enter_y) })
    }
}

impl From<Rect> for Aabb {
    fn from(rect: Rect) -> Self {
        Self::new((rect.x as f32, rect.y as f32), (rect.w as f32, rect.h as f32))
    }
}

impl From<&Rect> for Aabb {
    fn from(rect: &Rect) -> Self {
        (*rect).into()
    }
}

impl From<&Aabb> for Aabb {
    fn from(aabb: &Aabb) -> Self {
        *aabb
    }
}

pub(super) struct Contact {
    hit: Hit,
    /// The unrounded time, and whether only corners meet.
    order: (f64, bool),
}

/// The earliest contact found so far, with what it was against.
pub(super) struct EarliestContact<T>(Option<(T, Contact)>);

impl<T> EarliestContact<T> {
    pub(super) fn new() -> Self {
        Self(None)
    }

    pub(super) fn consider(&mut self, against: T, contact: Option<Contact>) {
        if let Some(contact) = contact
            && self.0.as_ref().is_none_or(|(_, first)| contact.order < first.order)
        {
            self.0 = Some((against, contact));
        }
    }

    /// No later contact can come first.
    pub(super) fn time(&self) -> f64 {
        self.0.as_ref().map_or(1.0, |(_, contact)| contact.order.0)
    }

    pub(super) fn into_hit(self) -> Option<(T, Hit)> {
        self.0.map(|(against, contact)| (against, contact.hit))
    }
}

/// One coordinate of the moving corner. The boxes overlap while it is strictly between `low` and
/// `high`. Those are `f32`, so rounding a position that is outside never brings it inside.
struct Axis {
    start: f32,
    motion: f32,
    low: f32,
    high: f32,
}

impl Axis {
    fn new(start: f32, size: f32, motion: f32, other_start: f32, other_size: f32) -> Self {
        let size = size.max(0.0);
        let low = other_start - size;
        let low = if low + size > other_start { low.next_down() } else { low };
        Self { start, motion, low, high: other_start + other_size.max(0.0) }
    }

    /// When the overlap begins and ends, unless it never does.
    fn times(&self) -> Option<(f64, f64)> {
        if self.motion == 0.0 {
            let inside = self.low < self.start && self.start < self.high;
            return inside.then_some((f64::NEG_INFINITY, f64::INFINITY));
        }
        let reach = |edge| (f64::from(edge) - f64::from(self.start)) / f64::from(self.motion);
        let (low, high) = (reach(self.low), reach(self.high));
        Some((low.min(high), low.max(high)))
    }

    fn near_side(&self) -> f32 {
        if self.motion > 0.0 { self.low } else { self.high }
    }

    fn at(&self, time: f64) -> f32 {
        (f64::from(self.start) + f64::from(self.motion) * time) as f32
    }

    /// The distance to the nearer side, and its direction.
    fn way_out(&self) -> (f32, f32) {
        let (back, forward) = (self.start - self.low, self.high - self.start);
        if back <= forward { (back, -1.0) } else { (forward, 1.0) }
    }
}
