//! A browser's key events, as ours.

use t3d_input::{Event, Key};
use web_sys::KeyboardEvent;

#[derive(Default)]
pub(super) struct Keyboard {
    held: Vec<Key>,
}

impl Keyboard {
    pub(super) fn press(&mut self, event: &KeyboardEvent, mut sink: impl FnMut(Event)) {
        let key = key_of(&event.code());
        let typed = typed_by(event);
        if typed.is_some() || key.is_some_and(|key| !is_for_browser(key, event)) {
            event.prevent_default();
        }
        match key {
            Some(key) if event.repeat() => sink(Event::KeyRepeat(key)),
            Some(key) => {
                if !self.held.contains(&key) {
                    self.held.push(key);
                }
                sink(Event::KeyDown(key));
            }
            None => {}
        }
        typed.map(Event::Text).into_iter().for_each(sink);
    }

    pub(super) fn release(&mut self, event: &KeyboardEvent, mut sink: impl FnMut(Event)) {
        let Some(key) = key_of(&event.code()) else { return };
        // macOS does not report the keys that come up while Command is down.
        let is_command = matches!(key, Key::LeftSuper | Key::RightSuper);
        let is_up = |held: &mut Key| *held == key || (is_command && !is_modifier(*held));
        self.held.extract_if(.., is_up).for_each(|key| sink(Event::KeyUp(key)));
    }
}

/// Whether this is Alt+Enter, which the game does not see.
pub(super) fn is_fullscreen_chord(event: &KeyboardEvent) -> bool {
    event.alt_key() && matches!(key_of(&event.code()), Some(Key::Enter | Key::NumpadEnter))
}

/// Whether the browser should act on a key too. The game sees it either way.
fn is_for_browser(key: Key, event: &KeyboardEvent) -> bool {
    match key {
        Key::Tab | Key::F5 | Key::F6 | Key::F11 | Key::F12 | Key::PrintScreen => true,
        // Ctrl is a fire button in many games, and with these it would only scroll.
        Key::Left | Key::Right | Key::Up | Key::Down | Key::Space => {
            event.alt_key() || event.meta_key()
        }
        _ => event.ctrl_key() || event.alt_key() || event.meta_key(),
    }
}

/// The character that a key types, unless it is part of a shortcut.
fn typed_by(event: &KeyboardEvent) -> Option<char> {
    let name = event.key();
    let typed = if name == "Backspace" { '\u{8}' } else { name.parse().ok()? };
    // Option types on macOS, and AltGr shows as Ctrl+Alt on Windows. A plain letter or digit means
    // that Alt made no difference to the key.
    let is_shortcut =
        if event.alt_key() { typed.is_ascii_alphanumeric() } else { event.ctrl_key() };
    (!is_shortcut && !event.meta_key()).then_some(typed)
}

fn is_modifier(key: Key) -> bool {
    (Key::LeftControl..=Key::RightSuper).contains(&key)
}

/// `code` is the key's place, such as `KeyW` or `ShiftLeft`.
fn key_of(code: &str) -> Option<Key> {
    Some(match code {
        "BracketLeft" => Key::LeftBracket,
        "BracketRight" => Key::RightBracket,
        "ContextMenu" => Key::Menu,
        "KanaMode" => Key::Kana,
        "ControlLeft" => Key::LeftControl,
        "ControlRight" => Key::RightControl,
        "ShiftLeft" => Key::LeftShift,
        "ShiftRight" => Key::RightShift,
        "AltLeft" => Key::LeftAlt,
        "AltRight" => Key::RightAlt,
        "MetaLeft" | "OSLeft" => Key::LeftSuper,
        "MetaRight" | "OSRight" => Key::RightSuper,
        _ => {
            let name = code.strip_prefix("Key").or(code.strip_prefix("Arrow")).unwrap_or(code);
            return Key::ALL.iter().copied().find(|key| format!("{key:?}") == name);
        }
    })
}
