//! Pads on a desktop. gilrs-core reads the devices, and SDL's database says what their parts are.

mod database;
mod entry;
mod layout;
mod mapping;
mod motors;
mod unlisted;

use std::time::Duration;

use gilrs_core::{EventType, Gamepad, Gilrs};

use super::slots::Slots;
use crate::control::PadButton;
use crate::event::Event;
use crate::input::Input;
use entry::Guid;
use layout::Layout;
use mapping::{Mapping, Reading};
use motors::Motors;

pub(super) struct Driver {
    gilrs: Option<Gilrs>,
    /// The driver knows each pad by a number.
    slots: Slots<usize>,
    /// The driver sends no `Connected` for these.
    present_at_launch: Vec<usize>,
    /// By slot.
    devices: [Option<Device>; Input::MAX_PADS],
}

impl Driver {
    pub(super) fn open() -> Self {
        let gilrs =
            Gilrs::new().inspect_err(|error| log::warn!("gamepads are unavailable: {error}")).ok();
        let mut present_at_launch = Vec::new();
        if let Some(driver) = &gilrs {
            let is_connected = |&id: &usize| driver.gamepad(id).is_some_and(Gamepad::is_connected);
            present_at_launch.extend((0..driver.last_gamepad_hint()).filter(is_connected));
        }
        Self { gilrs, slots: Slots::new(), present_at_launch, devices: Default::default() }
    }

    pub(super) fn poll(&mut self, mut sink: impl FnMut(Event)) {
        for id in std::mem::take(&mut self.present_at_launch) {
            self.handle(id, EventType::Connected, &mut sink);
        }
        while let Some(change) = self.gilrs.as_mut().and_then(Gilrs::next_event) {
            self.handle(change.id, change.event, &mut sink);
        }
        for motors in self.devices.iter_mut().flatten().flat_map(|device| &mut device.motors) {
            motors.stop_if_due();
        }
    }

    pub(super) fn name(&self, slot: usize) -> Option<String> {
        Some(self.devices.get(slot)?.as_ref()?.name.clone())
    }

    pub(super) fn rumble(&mut self, slot: usize, heavy: f32, light: f32, duration: Duration) {
        if let Some(Some(Device { motors: Some(motors), .. })) = self.devices.get_mut(slot) {
            motors.run([heavy, light], duration);
        }
    }

    fn handle(&mut self, id: usize, change: EventType, mut sink: impl FnMut(Event)) {
        let Some(pad) = self.gilrs.as_ref().and_then(|driver| driver.gamepad(id)) else { return };
        match change {
            EventType::Connected => {
                let Some(slot) = self.slots.connect(id, pad.uuid()) else {
                    return log::warn!("ignoring {}: every gamepad slot is taken", pad.name());
                };
                // A pad may be announced twice, and must not forget what is held.
                let device = self.devices[slot].get_or_insert_with(|| Device::new(pad));
                log::info!("gamepad {slot} is {}", device.name);
                sink(Event::PadConnected(slot));
            }
            EventType::Disconnected => {
                if let Some(slot) = self.slots.disconnect(id) {
                    self.devices[slot] = None;
                    sink(Event::PadDisconnected(slot));
                }
            }
            _ => {
                if let Some(slot) = self.slots.slot_of(id)
                    && let Some(device) = &mut self.devices[slot]
                {
                    device.report(slot, pad, change, sink);
                }
            }
        }
    }
}

/// A connected pad.
struct Device {
    name: String,
    mapping: Mapping,
    motors: Option<Motors>,
}

impl Device {
    fn new(pad: &Gamepad) -> Self {
        let layout = Layout::of(pad);
        let (bindings, name) = match database::find(Guid(pad.uuid()), &layout) {
            Some(entry) => (entry.bindings(&layout), entry.name),
            None => (unlisted::bindings(&layout), pad.name().to_owned()),
        };
        let motors = if pad.is_ff_supported() { pad.ff_device().map(Motors::new) } else { None };
        Self { name, mapping: Mapping::new(bindings), motors }
    }

    fn report(
        &mut self,
        slot: usize,
        pad: &Gamepad,
        change: EventType,
        mut sink: impl FnMut(Event),
    ) {
        match change {
            EventType::ButtonPressed(button) | EventType::ButtonReleased(button) => {
                let (code, is_down) =
                    (button.into_u32(), change == EventType::ButtonPressed(button));
                if self.mapping.is_bound(code) {
                    self.mapping.apply(slot, code, Reading::button(is_down), sink);
                } else if is_down {
                    sink(Event::PadDown(slot, PadButton::Raw(code)));
                } else {
                    sink(Event::PadUp(slot, PadButton::Raw(code)));
                }
            }
            EventType::AxisValueChanged(value, axis) => {
                if let Some(range) = pad.axis_info(axis) {
                    let reading = Reading::axis(value, range.min, range.max);
                    self.mapping.apply(slot, axis.into_u32(), reading, sink);
                }
            }
            _ => {}
        }
    }
}
