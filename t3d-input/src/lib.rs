//! Keyboard, mouse and gamepad state for fixed-tick games.
