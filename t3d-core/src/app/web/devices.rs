//! Routes the page's events to the keyboard, the mouse, the fingers and the on-screen pad.

use t3d_input::Event;
#[cfg(feature = "gamepad")]
use t3d_input::Gamepads;
use wasm_bindgen::JsCast;
use web_sys::{KeyboardEvent, WheelEvent};

use super::keyboard::{Keyboard, is_fullscreen_chord};
use super::mouse::{self, Mouse};
use super::page::Page;
use super::{dom, fullscreen};
use crate::app::context::Requests;
use crate::app::touch::fingers::Fingers;
use crate::app::touch::pad::TouchPad;
use crate::app::touch::thumbs::Thumbs;

pub(super) const WINDOW_EVENTS: [&str; 4] = ["keydown", "keyup", "focus", "blur"];
pub(super) const ROOT_EVENTS: [&str; 10] = [
    "pointerdown",
    "pointermove",
    "pointerup",
    "pointercancel",
    "pointerleave",
    "wheel",
    "contextmenu",
    "mousedown",
    "mouseup",
    "touchend",
];

pub(super) type Sink<'a> = &'a mut dyn FnMut(Event);

pub(super) struct Devices {
    keyboard: Keyboard,
    mouse: Mouse,
    fingers: Fingers,
    thumbs: Thumbs,
    pub(super) pad: TouchPad,
    #[cfg(feature = "gamepad")]
    gamepads: Gamepads,
    /// As the game has been told.
    has_focus: bool,
}

impl Devices {
    pub(super) fn new(pad: TouchPad) -> Self {
        Self {
            keyboard: Keyboard::default(),
            mouse: Mouse::default(),
            fingers: Fingers::default(),
            thumbs: Thumbs::default(),
            pad,
            #[cfg(feature = "gamepad")]
            gamepads: Gamepads::open(),
            has_focus: true,
        }
    }

    pub(super) fn handle(&mut self, event: &web_sys::Event, page: &mut Page, sink: Sink<'_>) {
        match &event.type_()[..] {
            "focus" => self.set_focus(true, page, sink),
            "blur" => self.set_focus(false, page, sink),
            "keyup" => self.keyboard.release(event.unchecked_ref(), sink),
            "keydown" | "pointerdown" | "mousedown" | "mouseup" | "touchend"
                if dom::is_for_widget(event) => {}
            "keydown" => self.press_key(event.unchecked_ref(), page, sink),
            "wheel" => {
                let event: &WheelEvent = event.unchecked_ref();
                // Ctrl zooms, and until a framed game is clicked the wheel is for its page.
                if !event.ctrl_key() && dom::document().has_focus().unwrap_or(true) {
                    event.prevent_default();
                    sink(mouse::wheel_event(event));
                }
            }
            // These would open a menu, go back a page, or zoom after a double tap.
            "contextmenu" | "mousedown" | "mouseup" | "touchend" => {
                if event.cancelable() {
                    event.prevent_default();
                }
            }
            name => self.pointer_event(name, event, page, sink),
        }
    }

    #[cfg(feature = "gamepad")]
    pub(super) fn poll_gamepads(&mut self, page: &mut Page, sink: Sink<'_>) {
        self.gamepads.poll(|event| {
            page.is_touch &= !matches!(event, Event::PadDown(..));
            sink(event);
        });
    }

    pub(super) fn apply(&mut self, requests: &Requests) {
        self.mouse.apply(requests);
        #[cfg(feature = "gamepad")]
        for (slot, rumble) in requests.rumble.into_iter().enumerate() {
            if let Some((heavy, light, duration)) = rumble {
                self.gamepads.rumble(slot, heavy, light, duration);
            }
        }
    }

    pub(super) fn layout_changed(&mut self, page: &Page, sink: Sink<'_>) {
        if !page.is_touch {
            self.thumbs.lift_all();
            self.mouse.report_position(page.viewport, &mut *sink);
        }
        self.report_thumbs(page, sink);
    }

    pub(super) fn set_focus(&mut self, has_focus: bool, page: &Page, sink: Sink<'_>) {
        page.show_focus(has_focus);
        if std::mem::replace(&mut self.has_focus, has_focus) == has_focus {
            return;
        }
        if !has_focus {
            self.fingers = Fingers::default();
            self.thumbs.lift_all();
            self.report_thumbs(page, sink);
        }
        sink(if has_focus { Event::FocusGained } else { Event::FocusLost });
    }

    fn press_key(&mut self, event: &KeyboardEvent, page: &mut Page, sink: Sink<'_>) {
        if is_fullscreen_chord(event) {
            event.prevent_default();
            if !event.repeat() {
                fullscreen::toggle();
            }
            return;
        }
        self.set_focus(true, page, sink);
        self.keyboard.press(event, |event| {
            // Only a key that we know: a phone's volume buttons are keys too.
            page.is_touch &= !matches!(event, Event::KeyDown(_));
            sink(event);
        });
    }

    fn pointer_event(
        &mut self,
        name: &str,
        event: &web_sys::Event,
        page: &mut Page,
        sink: Sink<'_>,
    ) {
        let id = dom::number(event, "pointerId") as i32;
        let is_touch = dom::get(event, "pointerType") == "touch";
        let (css_at, at) = page.place_of(event);
        if name == "pointerdown" {
            _ = dom::window().focus();
            self.set_focus(true, page, sink);
            page.capture(id);
            page.is_touch = is_touch;
        }
        if !is_touch {
            if !mouse::is_grabbed() {
                page.toolbar.mouse_moved(event.time_stamp());
            }
            match name {
                "pointerleave" => return self.mouse.leave(sink),
                "pointerdown" => self.mouse.grab_if_wanted(),
                "pointermove" if dom::is_for_widget(event) => return self.mouse.leave(sink),
                _ => {}
            }
            return self.mouse.update(event, at, page.viewport, sink);
        }
        let id = id as u64;
        match name {
            "pointerdown" => {
                let is_on_picture = page.viewport.pixel_at(at).is_some();
                if !self.thumbs.land(&page.layout, id, css_at, is_on_picture) {
                    self.fingers.land(id, at, page.viewport, &mut *sink);
                }
            }
            "pointermove" => {
                self.thumbs.slide(&page.layout, id, css_at);
                self.fingers.slide(id, at, page.viewport, &mut *sink);
            }
            _ => {
                self.thumbs.lift(id);
                self.fingers.lift(id, &mut *sink);
            }
        }
        self.report_thumbs(page, sink);
    }

    fn report_thumbs(&mut self, page: &Page, sink: Sink<'_>) {
        self.thumbs.report(&self.pad, sink);
        page.pad_view.show_held(&self.thumbs);
    }
}
