//! Works out the next step toward a full box, from any position.

use glam::Vec3;

use super::body::Body;
use super::puzzle::Puzzle;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Hint {
    /// Turn this piece the right way round and lower it into its seat.
    Pack(usize),
    /// This piece is in the way of the next one: put it on a free part of the table.
    Remove(usize),
}

impl Hint {
    pub(crate) fn piece(self) -> usize {
        let (Self::Pack(index) | Self::Remove(index)) = self;
        index
    }
}

impl Puzzle {
    /// `None` once every piece is seated.
    pub(crate) fn hint(&self) -> Option<Hint> {
        let next = self.pieces().iter().position(|piece| !piece.is_seated())?;
        let lying_on = |index: usize| self.first_above(index, self.world.bodies[index].clone());
        let pinning = || lying_on(next).filter(|_| self.held() != Some(next));
        let in_the_way = self.seat_blocker(next).or_else(pinning);
        // A piece in the way may itself be under others, and the top one has to go first.
        let top = std::iter::successors(in_the_way, |&index| lying_on(index))
            .take(self.pieces().len())
            .last();
        Some(top.map_or(Hint::Pack(next), Hint::Remove))
    }

    /// A piece that is in this one's seat, or over it.
    pub(crate) fn seat_blocker(&self, index: usize) -> Option<usize> {
        self.first_above(index, Body::new(&self.pieces()[index].seat))
    }

    /// Whether the table or another piece would hold this one up in its seat.
    pub(crate) fn seat_is_supported(&self, index: usize) -> bool {
        const SAG: f32 = 0.005;
        let mut body = Body::new(&self.pieces()[index].seat);
        body.place.y - body.reach.y < SAG
            || self.world.push(index, &mut body, Vec3::NEG_Y * SAG).is_some()
    }

    /// The first piece that `body`, standing in for piece `index`, would meet on its way straight up.
    fn first_above(&self, index: usize, mut body: Body) -> Option<usize> {
        let contact = self.world.push(index, &mut body, Vec3::Y * self.world.limits.1.y)?;
        (contact.body < self.pieces().len()).then_some(contact.body)
    }
}
