//! Each player's input, on one machine or several.

use std::sync::Arc;

use t3d_input::{Control, Event, Input};

pub(super) const MAX_PLAYERS: usize = 4;
pub(super) const MAX_PLAYER_SETUP_BYTES: usize = 1024;

/// A player's part in a network game, with the address as it was typed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum NetRole {
    Host { address: String, players: usize },
    Guest { address: String },
}

/// Who plays. It is fixed before the game is built.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Roster {
    pub(super) count: usize,
    /// The player at this machine, if the game is played over the network.
    pub(super) local: Option<usize>,
    pub(super) setups: [Vec<u8>; MAX_PLAYERS],
}

impl Default for Roster {
    fn default() -> Self {
        Self { count: 1, local: None, setups: Default::default() }
    }
}

/// On one machine, the players' input is dealt out from the shared input. Over the network, the
/// shared input is gathered from theirs.
#[derive(Clone, Debug)]
pub(super) struct Players {
    pub(super) roster: Arc<Roster>,
    /// The extra one stays empty, and answers for players who do not exist.
    pub(super) inputs: [Input; MAX_PLAYERS + 1],
    /// The tick in which each left.
    pub(super) left_in: [Option<u64>; MAX_PLAYERS],
    /// Who has the keyboard, mouse and touch screen on one machine.
    pub(super) keyboard_player: usize,
}

impl Players {
    pub(super) fn new(roster: Roster) -> Self {
        let inputs = Default::default();
        Self { roster: roster.into(), inputs, left_in: [None; MAX_PLAYERS], keyboard_player: 0 }
    }

    /// Starts a tick, from the events that are queued in `shared` or, over the network, in `inputs`.
    pub(super) fn advance(&mut self, shared: &mut Input) {
        if self.roster.local.is_some() {
            self.inputs[..self.roster.count].iter_mut().for_each(Input::advance);
            (0..self.roster.count).for_each(|player| self.gather(player, shared));
            shared.advance();
        } else {
            shared.advance();
            shared.events().iter().for_each(|&event| self.deal(event));
            self.inputs[..MAX_PLAYERS].iter_mut().for_each(Input::advance);
        }
    }

    fn deal(&mut self, event: Event) {
        use Event::{FocusGained, FocusLost, KeyUp, MouseUp, TouchUp};
        let inputs = &mut self.inputs[..MAX_PLAYERS];
        let is_held = |input: &Input| match event {
            KeyUp(key) => input.held(key),
            MouseUp(button) => input.held(button),
            TouchUp(_) => !input.touches().is_empty(),
            _ => matches!(event, FocusLost | FocusGained),
        };
        let owner = pad_of(event).unwrap_or(self.keyboard_player);
        for (player, input) in inputs.iter_mut().enumerate() {
            // The keyboard may have changed hands while a key was down.
            if player == owner || is_held(input) {
                input.push(on_pad(event, 0));
            }
        }
    }

    /// A key stays down while any player holds it, and a player's pad takes the slot of their number.
    fn gather(&self, player: usize, shared: &mut Input) {
        let own = &self.inputs[player];
        let is_held_by_other = |control: Control| {
            let mut others = self.inputs.iter().enumerate().filter(|(other, _)| *other != player);
            others.any(|(_, input)| input.held(control) && !input.released(control))
        };
        for &event in own.events() {
            match event {
                Event::KeyUp(key) if is_held_by_other(key.into()) => {}
                Event::MouseUp(button) if is_held_by_other(button.into()) => {}
                Event::FocusGained => {}
                Event::FocusLost => {
                    let keys = Control::all().filter(|control| !matches!(control, Control::Pad(_)));
                    keys.filter(|&control| own.released(control) && !is_held_by_other(control))
                        .for_each(|control| shared.push(Event::release(control)));
                    let lifted = own.touches().iter().filter(|touch| touch.released());
                    lifted.for_each(|touch| shared.push(Event::TouchUp(touch.finger())));
                    shared.push(Event::PadDisconnected(player));
                }
                _ if pad_of(event).is_some() && !own.is_focused() => {}
                _ => shared.push(on_pad(event, player)),
            }
        }
    }
}

/// The slot of a pad's event.
pub(super) fn pad_of(event: Event) -> Option<usize> {
    use Event::{PadAxis, PadConnected, PadDisconnected, PadDown, PadUp};
    match event {
        PadConnected(slot) | PadDisconnected(slot) => Some(slot),
        PadDown(slot, _) | PadUp(slot, _) | PadAxis(slot, ..) => Some(slot),
        _ => None,
    }
}

/// Moves a pad's event to another slot, and leaves any other as it is.
fn on_pad(event: Event, slot: usize) -> Event {
    use Event::{PadAxis, PadConnected, PadDisconnected, PadDown, PadUp};
    match event {
        PadConnected(_) => PadConnected(slot),
        PadDisconnected(_) => PadDisconnected(slot),
        PadDown(_, button) => PadDown(slot, button),
        PadUp(_, button) => PadUp(slot, button),
        PadAxis(_, axis, value) => PadAxis(slot, axis, value),
        other => other,
    }
}
