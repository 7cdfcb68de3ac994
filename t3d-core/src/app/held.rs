//! What the player is holding, for a game whose input has leapt in time.

use t3d_input::Event;

use super::players::pad_of;

/// More than every key, button and axis. It bounds raw pad codes.
const MAX_CONTROLS: usize = 1024;

/// The latest event of each control, oldest first. Sent again, they bring any input into line.
#[derive(Default)]
pub(super) struct Held(Vec<Event>);

impl Held {
    pub(super) fn note(&mut self, event: Event) {
        match event {
            Event::KeyRepeat(_) | Event::Text(_) | Event::MouseMotion(_) | Event::Wheel(_) => {
                return;
            }
            Event::TouchMove(..) => return,
            Event::FocusLost => self.release(|event| !matches!(event, Event::PadAxis(..))),
            Event::PadDisconnected(slot) => self.release(|event| pad_of(event) == Some(slot)),
            _ => {}
        }
        self.0.retain(|&earlier| !is_same_control(earlier, event));
        if self.0.len() < MAX_CONTROLS {
            self.0.push(event);
        }
    }

    /// Lets go of everything, and unplugs the pads.
    #[cfg(all(feature = "window", not(target_family = "wasm")))]
    pub(super) fn release_all(&mut self) {
        self.release(|_| true);
        for slot in 0..t3d_input::Input::MAX_PADS {
            if self.events().any(|event| pad_of(event) == Some(slot)) {
                self.note(Event::PadDisconnected(slot));
            }
        }
    }

    pub(super) fn events(&self) -> impl Iterator<Item = Event> {
        self.0.iter().copied()
    }

    fn release(&mut self, is_chosen: impl Fn(Event) -> bool) {
        for event in self.0.iter_mut().filter(|event| is_chosen(**event)) {
            *event = at_rest(*event);
        }
    }
}

fn at_rest(event: Event) -> Event {
    match event {
        Event::KeyDown(key) => Event::KeyUp(key),
        Event::MouseDown(button) => Event::MouseUp(button),
        Event::PadDown(slot, button) => Event::PadUp(slot, button),
        Event::PadAxis(slot, axis, _) => Event::PadAxis(slot, axis, 0.0),
        Event::TouchDown(finger, _) => Event::TouchUp(finger),
        other => other,
    }
}

fn is_same_control(a: Event, b: Event) -> bool {
    let control = |event| match at_rest(event) {
        Event::MouseAt(_) => Event::MouseOutside,
        Event::FocusGained => Event::FocusLost,
        Event::PadConnected(slot) => Event::PadDisconnected(slot),
        other => other,
    };
    control(a) == control(b)
}
