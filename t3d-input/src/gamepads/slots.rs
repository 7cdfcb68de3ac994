//! Gives each pad a slot, and gives it back after a replug.

use crate::input::Input;

/// Identifies a kind of pad. Two pads of one kind share it.
pub(super) type Model = [u8; 16];

#[derive(Clone, Copy, Debug)]
struct Seat<Id> {
    id: Id,
    model: Model,
    connected: bool,
}

#[derive(Debug)]
pub(super) struct Slots<Id>([Option<Seat<Id>>; Input::MAX_PADS]);

impl<Id: Copy + PartialEq> Slots<Id> {
    pub(super) fn new() -> Self {
        Self([None; Input::MAX_PADS])
    }

    /// Seats a pad. An absent pad's slot goes to another model only when no other is left.
    pub(super) fn connect(&mut self, id: Id, model: Model) -> Option<usize> {
        let preference = |seat: Option<Seat<Id>>| match seat {
            Some(seat) if seat.id == id && (seat.connected || seat.model == model) => Some(0),
            Some(seat) if seat.connected => None,
            Some(seat) if seat.model == model => Some(1),
            None => Some(2),
            Some(_) => Some(3),
        };
        let choices = self.0.iter().enumerate();
        let (_, slot) =
            choices.filter_map(|(slot, &seat)| Some((preference(seat)?, slot))).min()?;
        self.0[slot] = Some(Seat { id, model, connected: true });
        Some(slot)
    }

    pub(super) fn disconnect(&mut self, id: Id) -> Option<usize> {
        let slot = self.slot_of(id)?;
        self.0[slot].as_mut()?.connected = false;
        Some(slot)
    }

    pub(super) fn slot_of(&self, id: Id) -> Option<usize> {
        (0..self.0.len()).find(|&slot| self.id_in(slot) == Some(id))
    }

    pub(super) fn id_in(&self, slot: usize) -> Option<Id> {
        self.0.get(slot)?.filter(|seat| seat.connected).map(|seat| seat.id)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pad_gets_its_slot_back_even_under_a_new_id() {
        let mut slots = Slots::new();
        assert_eq!(slots.connect('a', [1; 16]), Some(0));
        assert_eq!(slots.connect('b', [2; 16]), Some(1));
        assert_eq!(slots.disconnect('a'), Some(0));
        assert_eq!(slots.connect('c', [3; 16]), Some(2));
        assert_eq!(slots.connect('d', [1; 16]), Some(0));
    }

    #[test]
    fn twin_pads_are_told_apart_by_id() {
        let mut slots = Slots::new();
        for id in ['a', 'b'] {
            slots.connect(id, [1; 16]);
        }
        slots.disconnect('a');
        slots.disconnect('b');
        assert_eq!(slots.connect('b', [1; 16]), Some(1));
        assert_eq!(slots.connect('b', [1; 16]), Some(1));
    }

    #[test]
    fn a_ninth_pad_has_a_slot_only_if_one_is_vacant() {
        let mut slots = Slots::new();
        for id in 0..8 {
            slots.connect(id, [id; 16]);
        }
        assert_eq!(slots.connect(8, [8; 16]), None);
        slots.disconnect(5);
        assert_eq!(slots.connect(8, [8; 16]), Some(5));
    }
}
