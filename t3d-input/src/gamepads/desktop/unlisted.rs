//! Bindings for a pad that the database does not list, from the names that its driver uses.

use gilrs_core::{EvCode, native_ev_codes as native};

use super::layout::Layout;
use super::mapping::{Binding, Part, Target};
use crate::control::{Axis, PadButton};

/// Linux's codes for a wheel's pedals, which Bluetooth pads use for their triggers.
const ABS_GAS: u32 = 0x3_0009;
const ABS_BRAKE: u32 = 0x3_000a;

const LEFT_TRIGGER: Target = Target::Trigger(Axis::LeftTrigger);
const RIGHT_TRIGGER: Target = Target::Trigger(Axis::RightTrigger);
const RIGHT_X: Target = Target::Stick(Axis::RightX, Part::Whole);
const RIGHT_Y: Target = Target::Stick(Axis::RightY, Part::Whole);

const STANDARD: [(EvCode, Target); 25] = [
    (native::BTN_SOUTH, Target::Button(PadButton::South)),
    (native::BTN_EAST, Target::Button(PadButton::East)),
    (native::BTN_WEST, Target::Button(PadButton::West)),
    (native::BTN_NORTH, Target::Button(PadButton::North)),
    (native::BTN_LT, Target::Button(PadButton::LeftShoulder)),
    (native::BTN_RT, Target::Button(PadButton::RightShoulder)),
    (native::BTN_SELECT, Target::Button(PadButton::Select)),
    (native::BTN_START, Target::Button(PadButton::Start)),
    (native::BTN_MODE, Target::Button(PadButton::Guide)),
    (native::BTN_LTHUMB, Target::Button(PadButton::LeftThumb)),
    (native::BTN_RTHUMB, Target::Button(PadButton::RightThumb)),
    (native::BTN_DPAD_UP, Target::Button(PadButton::DPadUp)),
    (native::BTN_DPAD_DOWN, Target::Button(PadButton::DPadDown)),
    (native::BTN_DPAD_LEFT, Target::Button(PadButton::DPadLeft)),
    (native::BTN_DPAD_RIGHT, Target::Button(PadButton::DPadRight)),
    (native::BTN_LT2, LEFT_TRIGGER),
    (native::BTN_RT2, RIGHT_TRIGGER),
    (native::AXIS_LT, Target::Button(PadButton::LeftShoulder)),
    (native::AXIS_RT, Target::Button(PadButton::RightShoulder)),
    (native::AXIS_LT2, LEFT_TRIGGER),
    (native::AXIS_RT2, RIGHT_TRIGGER),
    (native::AXIS_LSTICKX, Target::Stick(Axis::LeftX, Part::Whole)),
    (native::AXIS_LSTICKY, Target::Stick(Axis::LeftY, Part::Whole)),
    (native::AXIS_RSTICKX, RIGHT_X),
    (native::AXIS_RSTICKY, RIGHT_Y),
];

pub(super) fn bindings(layout: &Layout) -> Vec<Binding> {
    let whole =
        |(code, target): (EvCode, Target)| Binding::new(code.into_u32(), Part::Whole, target);
    let mut bindings = Vec::from(STANDARD.map(whole));
    if let Some(&[x, y]) = layout.hats.first() {
        bindings.retain(|binding| binding.code != x && binding.code != y);
        bindings.extend([
            Binding::new(y, Part::Negative, Target::Button(PadButton::DPadUp)),
            Binding::new(y, Part::Positive, Target::Button(PadButton::DPadDown)),
            Binding::new(x, Part::Negative, Target::Button(PadButton::DPadLeft)),
            Binding::new(x, Part::Positive, Target::Button(PadButton::DPadRight)),
        ]);
    }
    if cfg!(target_os = "linux") {
        for (code, target) in linux_corrections(layout) {
            bindings.retain(|binding| binding.target != target && binding.code != code);
            bindings.push(Binding::new(code, Part::Whole, target));
        }
    }
    bindings
}

/// Linux's drivers have three ways to name the triggers. Which parts a pad has tells them apart.
fn linux_corrections(layout: &Layout) -> Vec<(u32, Target)> {
    let [z, rz, rx, ry] =
        [native::AXIS_LEFTZ, native::AXIS_RIGHTZ, native::AXIS_RSTICKX, native::AXIS_RSTICKY]
            .map(EvCode::into_u32);
    let has_button = |button: EvCode| layout.buttons.contains(&button.into_u32());
    let has_axes = |codes: &[u32]| codes.iter().all(|code| layout.axes.contains(code));
    // Xbox drivers name these buttons by their letters, and X has the code of the north button.
    let lettered = [
        (native::BTN_NORTH.into_u32(), Target::Button(PadButton::West)),
        (native::BTN_WEST.into_u32(), Target::Button(PadButton::North)),
    ];
    let mut corrections = Vec::new();
    if !has_button(native::BTN_SOUTH) {
        // It is a joystick or a wheel.
    } else if has_axes(&[z, rz, ABS_GAS, ABS_BRAKE]) && !has_axes(&[rx]) {
        corrections.extend([(z, RIGHT_X), (rz, RIGHT_Y)]);
        corrections.extend([(ABS_BRAKE, LEFT_TRIGGER), (ABS_GAS, RIGHT_TRIGGER)]);
        corrections.extend(lettered);
    } else if has_axes(&[z, rz, rx, ry]) && !has_button(native::BTN_C) {
        // Only the generic driver has a C button, and there Z may be a stick.
        corrections.extend([(z, LEFT_TRIGGER), (rz, RIGHT_TRIGGER)]);
        if !has_button(native::BTN_LT2) {
            corrections.extend(lettered);
        }
    }
    corrections
}
