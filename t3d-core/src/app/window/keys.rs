//! winit's names for keys, as ours.

use t3d_input::Key;
use winit::keyboard::KeyCode;

pub(super) fn key_of(code: KeyCode) -> Option<Key> {
    macro_rules! table {
        ($($same:ident)*; $($theirs:ident => $ours:ident,)*) => {
            match code {
                $(KeyCode::$same => Some(Key::$same),)*
                $(KeyCode::$theirs => Some(Key::$ours),)*
                _ => None,
            }
        };
    }
    table! {
        Digit1 Digit2 Digit3 Digit4 Digit5 Digit6 Digit7 Digit8 Digit9 Digit0 Enter Escape
        Backspace Tab Space Minus Equal Backslash Semicolon Quote Backquote Comma Period Slash
        CapsLock F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12 PrintScreen ScrollLock Pause Insert Home
        PageUp Delete End PageDown NumLock NumpadDivide NumpadMultiply NumpadSubtract NumpadAdd
        NumpadEnter Numpad1 Numpad2 Numpad3 Numpad4 Numpad5 Numpad6 Numpad7 Numpad8 Numpad9
        Numpad0 NumpadDecimal IntlBackslash NumpadEqual F13 F14 F15 F16 F17 F18 F19 F20 F21 F22
        F23 F24 NumpadComma IntlRo IntlYen Convert NonConvert;

        KeyA => A, KeyB => B, KeyC => C, KeyD => D, KeyE => E, KeyF => F, KeyG => G, KeyH => H,
        KeyI => I, KeyJ => J, KeyK => K, KeyL => L, KeyM => M, KeyN => N, KeyO => O, KeyP => P,
        KeyQ => Q, KeyR => R, KeyS => S, KeyT => T, KeyU => U, KeyV => V, KeyW => W, KeyX => X,
        KeyY => Y, KeyZ => Z, BracketLeft => LeftBracket, BracketRight => RightBracket,
        ArrowRight => Right, ArrowLeft => Left, ArrowDown => Down, ArrowUp => Up,
        ContextMenu => Menu, KanaMode => Kana, ControlLeft => LeftControl, ShiftLeft => LeftShift,
        AltLeft => LeftAlt, SuperLeft => LeftSuper, ControlRight => RightControl,
        ShiftRight => RightShift, AltRight => RightAlt, SuperRight => RightSuper,
    }
}
