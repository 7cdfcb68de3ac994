//! winit's keyboard, mouse and touch events, as ours.

use t3d_input::{Event, Key, MouseButton};
use winit::event::{
    DeviceEvent, ElementState, KeyEvent, MouseScrollDelta, Touch, TouchPhase, WindowEvent,
};
use winit::keyboard::{ModifiersState, PhysicalKey};

use super::keys::key_of;
use crate::app::touch::fingers::Fingers;
use crate::app::viewport::Viewport;

/// How far a touchpad scrolls to count as one notch of a wheel.
const PIXELS_PER_NOTCH: f64 = 40.0;
/// Option types on macOS, and Ctrl+Alt stands for AltGr on Windows. On X11 and Wayland, AltGr is
/// a modifier of its own, which winit does not report as Alt.
const ALT_CAN_TYPE: bool = cfg!(any(windows, target_os = "macos"));

#[derive(Default)]
pub(super) struct Translator {
    /// In window pixels, so that it can be mapped again when the window changes size.
    pointer: Option<[f64; 2]>,
    fingers: Fingers,
    modifiers: ModifiersState,
    has_had_focus: bool,
    /// X11 sends some events twice.
    is_x11: bool,
    is_wheel_echo_next: bool,
    expected_motion_echo: Option<(f64, f64)>,
}

impl Translator {
    pub(super) fn new(is_x11: bool) -> Self {
        Self { is_x11, ..Self::default() }
    }

    /// Whether this is Alt+Enter going down or repeating, which the game does not see.
    pub(super) fn is_fullscreen_chord(&self, event: &KeyEvent) -> bool {
        let is_enter = matches!(physical_key(event), Some(Key::Enter | Key::NumpadEnter));
        is_enter && event.state.is_pressed() && self.modifiers.alt_key()
    }

    pub(super) fn window_event(
        &mut self,
        event: &WindowEvent,
        viewport: Viewport,
        is_grabbed: bool,
        mut sink: impl FnMut(Event),
    ) {
        match *event {
            WindowEvent::KeyboardInput { ref event, .. } => self.key_event(event, sink),
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = modifiers.state(),
            WindowEvent::Focused(true) => {
                self.has_had_focus = true;
                sink(Event::FocusGained);
            }
            // Every window starts unfocused, and with no window manager stays so. That is no loss:
            // it must not pause a game or silence its pads.
            WindowEvent::Focused(false) if self.has_had_focus => {
                self.fingers = Fingers::default();
                sink(Event::FocusLost);
            }
            WindowEvent::Touch(Touch { id, phase, location, .. }) => match phase {
                TouchPhase::Started => self.fingers.land(id, location.into(), viewport, sink),
                TouchPhase::Moved => self.fingers.slide(id, location.into(), viewport, sink),
                TouchPhase::Ended | TouchPhase::Cancelled => self.fingers.lift(id, sink),
            },
            // The jump from wherever the pointer was last seen is not motion.
            WindowEvent::CursorEntered { .. } => self.pointer = None,
            WindowEvent::CursorMoved { position, .. } => {
                let from = self.pointer.replace([position.x, position.y]);
                // X11 moves the pointer with the first finger, whose motion is already counted.
                if let Some([x, y]) = from.filter(|_| !is_grabbed && !self.fingers.is_mouse()) {
                    sink(Event::MouseMotion(
                        viewport.to_game_pixels([position.x - x, position.y - y]),
                    ));
                }
                sink(self.pointer_event(viewport));
            }
            WindowEvent::CursorLeft { .. } => {
                self.pointer = None;
                sink(Event::MouseOutside);
            }
            WindowEvent::Resized(_) => sink(self.pointer_event(viewport)),
            WindowEvent::MouseInput { button, state, .. } => match (mouse_button(button), state) {
                (Some(button), ElementState::Pressed) => sink(Event::MouseDown(button)),
                (Some(button), ElementState::Released) => sink(Event::MouseUp(button)),
                (None, _) => {}
            },
            WindowEvent::MouseWheel { .. } if self.is_wheel_echo_next => {
                self.is_wheel_echo_next = false
            }
            WindowEvent::MouseWheel { delta, .. } => {
                let [left, away] = match delta {
                    MouseScrollDelta::LineDelta(x, y) => [x, y],
                    MouseScrollDelta::PixelDelta(by) => {
                        [by.x, by.y].map(|part| (part / PIXELS_PER_NOTCH) as f32)
                    }
                };
                sink(Event::Wheel([-left, away]));
            }
            _ => {}
        }
    }

    pub(super) fn device_event(
        &mut self,
        event: &DeviceEvent,
        viewport: Viewport,
        is_grabbed: bool,
    ) -> Option<Event> {
        match *event {
            // Under a grab X11 delivers raw motion both to the grabber and through the root window.
            DeviceEvent::MouseMotion { delta } if self.expected_motion_echo == Some(delta) => {
                self.expected_motion_echo = None;
            }
            // A grabbed pointer stops at the window's edge, but the device goes on reporting.
            DeviceEvent::MouseMotion { delta: (x, y) } if is_grabbed => {
                self.expected_motion_echo = self.is_x11.then_some((x, y));
                return Some(Event::MouseMotion(viewport.to_game_pixels([x, y])));
            }
            // On X11 a wheel may be buttons 4 to 7, and winit scrolls on both their press and their
            // release. The raw event comes first and tells which is which.
            DeviceEvent::Button { button: 4..=7, state } if self.is_x11 => {
                self.is_wheel_echo_next = !state.is_pressed();
            }
            _ => {}
        }
        None
    }

    fn key_event(&self, event: &KeyEvent, mut sink: impl FnMut(Event)) {
        if let Some(key) = physical_key(event) {
            sink(match event.state {
                ElementState::Pressed if event.repeat => Event::KeyRepeat(key),
                ElementState::Pressed => Event::KeyDown(key),
                ElementState::Released => Event::KeyUp(key),
            });
        }
        if event.state.is_pressed() {
            let typed = event.text.as_deref().unwrap_or_default().chars();
            typed
                .filter(|&typed| is_typing(typed, self.modifiers, ALT_CAN_TYPE))
                .map(Event::Text)
                .for_each(sink);
        }
    }

    fn pointer_event(&self, viewport: Viewport) -> Event {
        self.pointer
            .and_then(|at| viewport.pixel_at(at))
            .map_or(Event::MouseOutside, Event::MouseAt)
    }
}

/// Whether a key that gives `typed` is text, and not a shortcut such as Ctrl+C.
fn is_typing(typed: char, modifiers: ModifiersState, alt_can_type: bool) -> bool {
    let is_shortcut = if modifiers.alt_key() {
        // A plain letter or digit means that Alt made no difference to the key.
        !alt_can_type || typed.is_ascii_alphanumeric()
    } else {
        modifiers.control_key()
    };
    !is_shortcut && !modifiers.super_key() && (typed == '\u{8}' || !typed.is_control())
}

fn physical_key(event: &KeyEvent) -> Option<Key> {
    match event.physical_key {
        PhysicalKey::Code(code) => key_of(code),
        PhysicalKey::Unidentified(_) => None,
    }
}

fn mouse_button(button: winit::event::MouseButton) -> Option<MouseButton> {
    use winit::event::MouseButton as B;
    match button {
        B::Left => Some(MouseButton::Left),
        B::Right => Some(MouseButton::Right),
        B::Middle => Some(MouseButton::Middle),
        B::Back => Some(MouseButton::Back),
        B::Forward => Some(MouseButton::Forward),
        B::Other(_) => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shortcuts_type_nothing_but_altgr_and_option_do() {
        let (ctrl, alt) = (ModifiersState::CONTROL, ModifiersState::ALT);
        for alt_can_type in [false, true] {
            assert!(is_typing('T', ModifiersState::SHIFT, alt_can_type));
            for shortcut in [ctrl, alt, ctrl | alt, ModifiersState::SUPER] {
                assert!(!is_typing('t', shortcut, alt_can_type), "{shortcut:?}");
            }
            assert_eq!(is_typing('@', ctrl | alt, alt_can_type), alt_can_type);
            assert_eq!(is_typing('å', alt, alt_can_type), alt_can_type);
        }
    }
}
