//! A browser's mouse events, as ours, and hiding and grabbing its pointer.

use t3d_input::{Event, MouseButton};
use web_sys::WheelEvent;

use super::dom;
use crate::app::context::Requests;
use crate::app::viewport::Viewport;

/// By their bit in an event's `buttons`.
const BUTTONS: [MouseButton; 5] = {
    use MouseButton::*;
    [Left, Right, Middle, Back, Forward]
};

#[derive(Default)]
pub(super) struct Mouse {
    /// In device pixels, so that it can be mapped again when the page changes size.
    at: Option<[f64; 2]>,
    buttons: u32,
    wants_grab: bool,
    is_hidden: bool,
}

impl Mouse {
    /// Takes any pointer event. A second button arrives as a move, so each is searched for changes.
    pub(super) fn update(
        &mut self,
        event: &web_sys::Event,
        at: [f64; 2],
        viewport: Viewport,
        mut sink: impl FnMut(Event),
    ) {
        let (to, by) = if is_grabbed() {
            // The browser freezes a grabbed pointer, so we move one of our own within the picture.
            let ratio = dom::window().device_pixel_ratio();
            let by = ["movementX", "movementY"].map(|name| dom::number(event, name) * ratio);
            let [x, y] = self.at.unwrap_or(at);
            (viewport.nearest_on_picture([x + by[0], y + by[1]]), by)
        } else {
            let [x, y] = self.at.unwrap_or(at);
            (at, [at[0] - x, at[1] - y])
        };
        if by != [0.0; 2] {
            sink(Event::MouseMotion(viewport.to_game_pixels(by)));
        }
        self.at = Some(to);
        self.report_position(viewport, &mut sink);

        let buttons = dom::number(event, "buttons") as u32;
        let changed = std::mem::replace(&mut self.buttons, buttons) ^ buttons;
        for (bit, button) in (0..).zip(BUTTONS).filter(|(bit, _)| changed >> bit & 1 == 1) {
            let is_down = buttons >> bit & 1 == 1;
            sink(if is_down { Event::MouseDown(button) } else { Event::MouseUp(button) });
        }
    }

    pub(super) fn report_position(&self, viewport: Viewport, mut sink: impl FnMut(Event)) {
        if let Some(at) = self.at {
            sink(viewport.pixel_at(at).map_or(Event::MouseOutside, Event::MouseAt));
        }
    }

    pub(super) fn leave(&mut self, mut sink: impl FnMut(Event)) {
        self.at = None;
        sink(Event::MouseOutside);
    }

    pub(super) fn apply(&mut self, requests: &Requests) {
        if let Some(is_visible) = requests.cursor_visible.filter(|&asked| asked == self.is_hidden) {
            self.is_hidden = !is_visible;
            dom::set(&dom::root(), "style", if is_visible { "" } else { "cursor:none" });
        }
        if let Some(grab) = requests.cursor_grabbed.filter(|&asked| asked != self.wants_grab) {
            self.wants_grab = grab;
            if !grab {
                dom::request(&dom::document(), "exitPointerLock");
            } else if dom::has_fresh_gesture() != Some(false) {
                self.grab_if_wanted();
            }
        }
    }

    /// A grab needs a gesture, and Escape ends it. So it is asked for again at each click.
    pub(super) fn grab_if_wanted(&self) {
        if self.wants_grab && !is_grabbed() {
            dom::request(&dom::root(), "requestPointerLock");
        }
    }
}

pub(super) fn is_grabbed() -> bool {
    dom::get(&dom::document(), "pointerLockElement").is_truthy()
}

pub(super) fn wheel_event(event: &WheelEvent) -> Event {
    // Firefox gives pixels unless the mode is read first.
    let mode = event.delta_mode();
    let notches = |delta: f64| match mode {
        WheelEvent::DOM_DELTA_LINE => delta / 3.0,
        WheelEvent::DOM_DELTA_PAGE => delta,
        // A notch is 120 pixels on some systems, and 100 on most.
        _ if delta % 120.0 == 0.0 => delta / 120.0,
        _ => delta / 100.0,
    };
    Event::Wheel([notches(event.delta_x()) as f32, -notches(event.delta_y()) as f32])
}
