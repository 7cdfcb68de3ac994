//! What the on-screen pad offers.

use t3d_input::{Control, Key, PadButton};

const MOST_BUTTONS: usize = 6;
const MOST_MENU_BUTTONS: usize = 4;

/// The pad that a browser shows on a touch screen. Give it to [`App::touch_pad`](crate::App::touch_pad).
///
/// Each part holds down keys, mouse buttons or buttons of pad 0, so a game reads it as it reads
/// those, and recordings need nothing more. The default is [`standard`](Self::standard).
///
/// ```
/// use t3d_core::TouchPad;
/// use t3d_core::prelude::*;
///
/// let pad = TouchPad::none()
///     .with_dpad()
///     .with_button("Jump", Key::Space)
///     .with_button("Fire", Key::X)
///     .with_menu_button("Pause", Key::P);
/// let app = App::new("Cave", (320, 180)).touch_pad(pad);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct TouchPad {
    /// Left, right, up and down. All are empty if there is no d-pad.
    pub(in crate::app) dpad: [Vec<Control>; 4],
    pub(in crate::app) buttons: Vec<Button>,
    pub(in crate::app) menu_buttons: Vec<Button>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::app) struct Button {
    pub(in crate::app) label: String,
    pub(in crate::app) controls: Vec<Control>,
}

impl TouchPad {
    /// No pad, which suits a game that is played by tapping the picture. Add parts to make your own.
    pub fn none() -> Self {
        Self { dpad: Default::default(), buttons: Vec::new(), menu_buttons: Vec::new() }
    }

    /// A [d-pad](Self::with_dpad) and six buttons, each of which is both a key and a pad's button.
    ///
    /// | Label | A | B | X | Y | Select | Start |
    /// |---|---|---|---|---|---|---|
    /// | [`Key`] | `Space` | `Z` | `X` | `C` | `Escape` | `Enter` |
    /// | [`PadButton`] | `South` | `East` | `West` | `North` | `Select` | `Start` |
    pub fn standard() -> Self {
        let mut pad = Self::none().with_dpad();
        for (label, key, button) in [
            ("A", Key::Space, PadButton::South),
            ("B", Key::Z, PadButton::East),
            ("X", Key::X, PadButton::West),
            ("Y", Key::C, PadButton::North),
        ] {
            pad = pad.with_button(label, key).with_button(label, button);
        }
        pad.with_menu_button("Select", Key::Escape)
            .with_menu_button("Select", PadButton::Select)
            .with_menu_button("Start", Key::Enter)
            .with_menu_button("Start", PadButton::Start)
    }

    /// Adds an eight-way d-pad that is the arrow keys, a pad's d-pad and its left stick at once.
    pub fn with_dpad(self) -> Self {
        use PadButton as B;
        self.with_dpad_controls([Key::Left, Key::Right, Key::Up, Key::Down])
            .with_dpad_controls([B::DPadLeft, B::DPadRight, B::DPadUp, B::DPadDown])
            .with_dpad_controls([
                B::LeftStickLeft,
                B::LeftStickRight,
                B::LeftStickUp,
                B::LeftStickDown,
            ])
    }

    /// Adds a d-pad that holds these controls for left, right, up and down. If there is a d-pad
    /// already, it holds these too.
    pub fn with_dpad_controls(mut self, controls: [impl Into<Control>; 4]) -> Self {
        for (held, control) in self.dpad.iter_mut().zip(controls) {
            held.push(control.into());
        }
        self
    }

    /// Adds a round button for the right thumb, with a label of a few letters. If there is one with
    /// that label already, it holds `control` too. A seventh button is left out, with a warning.
    pub fn with_button(mut self, label: &str, control: impl Into<Control>) -> Self {
        add(&mut self.buttons, MOST_BUTTONS, label, control.into());
        self
    }

    /// As [`with_button`](Self::with_button), for up to four small buttons away from the thumbs.
    pub fn with_menu_button(mut self, label: &str, control: impl Into<Control>) -> Self {
        add(&mut self.menu_buttons, MOST_MENU_BUTTONS, label, control.into());
        self
    }
}

impl Default for TouchPad {
    fn default() -> Self {
        Self::standard()
    }
}

fn add(buttons: &mut Vec<Button>, most: usize, label: &str, control: Control) {
    if let Some(button) = buttons.iter_mut().find(|button| button.label == label) {
        button.controls.push(control);
    } else if buttons.len() < most {
        buttons.push(Button { label: label.to_owned(), controls: vec![control] });
    } else {
        log::warn!("the touch pad has room for {most} buttons of that kind, so none for {label:?}");
    }
}
