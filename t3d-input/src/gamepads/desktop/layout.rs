//! A pad's buttons, axes and hats, in the order in which SDL's database numbers them.

use gilrs_core::{EvCode, Gamepad, native_ev_codes as native};

/// Linux's code for the first button of a joystick.
const BTN_JOYSTICK: u32 = 0x1_0120;
/// Linux's codes for the x axes of its four hats. Each y axis has the next code.
const HAT_X_AXES: [u32; 4] = [0x3_0010, 0x3_0012, 0x3_0014, 0x3_0016];

/// Each part is named by the driver's code for it.
#[derive(Debug, Default)]
pub(super) struct Layout {
    pub(super) buttons: Vec<u32>,
    pub(super) axes: Vec<u32>,
    /// The x and y axis of each.
    pub(super) hats: Vec<[u32; 2]>,
    /// Up, right, down and left, on a system that has codes for them.
    pub(super) dpad_buttons: Option<[u32; 4]>,
}

impl Layout {
    pub(super) fn of(pad: &Gamepad) -> Self {
        let codes = |parts: &[EvCode]| parts.iter().map(|part| part.into_u32()).collect();
        let mut layout =
            Self { buttons: codes(pad.buttons()), axes: codes(pad.axes()), ..Self::default() };
        if cfg!(target_os = "linux") {
            layout.buttons.sort_by_key(|&code| (code < BTN_JOYSTICK, code));
            let dpad = [
                native::BTN_DPAD_UP,
                native::BTN_DPAD_RIGHT,
                native::BTN_DPAD_DOWN,
                native::BTN_DPAD_LEFT,
            ];
            layout.dpad_buttons = Some(dpad.map(EvCode::into_u32));
            // Some pads use the hats' codes for analog triggers and touch pads, which count as axes.
            let is_digital = |x: u32| {
                let axis = pad.axes().iter().find(|axis| axis.into_u32() == x);
                let range = axis.and_then(|&axis| pad.axis_info(axis));
                range.is_some_and(|range| (range.min, range.max) == (-1, 1))
            };
            layout.hats =
                HAT_X_AXES.into_iter().filter(|&x| is_digital(x)).map(|x| [x, x + 1]).collect();
            layout.axes.retain(|code| !layout.hats.as_flattened().contains(code));
        }
        if layout.hats.is_empty() {
            layout.hats.push([native::AXIS_DPADX, native::AXIS_DPADY].map(EvCode::into_u32));
        }
        layout
    }
}
