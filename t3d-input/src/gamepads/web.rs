//! Pads in a browser, which gives a snapshot of each and has already mapped the ones that it knows.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::time::Duration;

use js_sys::{Array, Function, Object, Reflect};
use wasm_bindgen::prelude::*;

use super::slots::{Model, Slots};
use crate::control::{Axis, PadButton};
use crate::event::Event;
use crate::input::Input;

/// The buttons of the Gamepad API's standard mapping, in its order.
const BUTTONS: [PadButton; 17] = {
    use PadButton::*;
    [
        South,
        East,
        West,
        North,
        LeftShoulder,
        RightShoulder,
        LeftTrigger,
        RightTrigger,
        Select,
        Start,
        LeftThumb,
        RightThumb,
        DPadUp,
        DPadDown,
        DPadLeft,
        DPadRight,
        Guide,
    ]
};
const AXES: [Axis; 4] = [Axis::LeftX, Axis::LeftY, Axis::RightX, Axis::RightY];
/// Most pads that the browser does not know still have these buttons and axes in the standard order.
const UNMAPPED_BUTTONS: usize = 10;
const UNMAPPED_AXES: usize = 2;
const MOST_BUTTONS: usize = 64;
/// Browsers refuse a longer effect.
const LONGEST_RUMBLE: Duration = Duration::from_secs(5);

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(catch, js_namespace = navigator, js_name = getGamepads)]
    fn get_gamepads() -> Result<Array, JsValue>;

    type Snapshot;
    #[wasm_bindgen(method, getter)]
    fn id(this: &Snapshot) -> String;
    #[wasm_bindgen(method, getter)]
    fn connected(this: &Snapshot) -> bool;
    #[wasm_bindgen(method, getter)]
    fn mapping(this: &Snapshot) -> Option<String>;
    #[wasm_bindgen(method, getter)]
    fn buttons(this: &Snapshot) -> Array;
    #[wasm_bindgen(method, getter)]
    fn axes(this: &Snapshot) -> Array;
    #[wasm_bindgen(method, getter, js_name = vibrationActuator)]
    fn motors(this: &Snapshot) -> Option<Motors>;

    type Button;
    #[wasm_bindgen(method, getter)]
    fn pressed(this: &Button) -> bool;
    #[wasm_bindgen(method, getter)]
    fn value(this: &Button) -> f32;

    type Motors;
    #[wasm_bindgen(catch, method, js_name = playEffect)]
    fn play_effect(this: &Motors, kind: &str, options: &Object) -> Result<Effect, JsValue>;

    type Effect;
    #[wasm_bindgen(catch, method, js_name = catch)]
    fn on_failure(this: &Effect, handler: &Function) -> Result<(), JsValue>;
}

pub(super) struct Driver {
    is_available: bool,
    /// A pad is known by its place in the browser's list.
    slots: Slots<u32>,
    /// By slot.
    devices: [Option<Device>; Input::MAX_PADS],
}

impl Driver {
    pub(super) fn open() -> Self {
        let is_available = get_gamepads().is_ok();
        if !is_available {
            log::warn!(
                "gamepads are unavailable: the browser does not allow this page to use them"
            );
        }
        Self { is_available, slots: Slots::new(), devices: Default::default() }
    }

    pub(super) fn poll(&mut self, mut sink: impl FnMut(Event)) {
        let Some(list) = self.list() else { return };
        for slot in 0..Input::MAX_PADS {
            if let Some(index) = self.slots.id_in(slot)
                && connected_pad(&list, index).is_none()
            {
                self.slots.disconnect(index);
                self.devices[slot] = None;
                sink(Event::PadDisconnected(slot));
            }
        }
        for index in 0..list.length() {
            let Some(pad) = connected_pad(&list, index) else { continue };
            let slot = self.slots.slot_of(index);
            let Some(slot) = slot.or_else(|| self.slots.connect(index, model_of(&pad.id()))) else {
                continue;
            };
            let device = self.devices[slot].get_or_insert_with(|| {
                sink(Event::PadConnected(slot));
                Device::new(&pad)
            });
            device.report(slot, &pad, &mut sink);
        }
    }

    pub(super) fn name(&self, slot: usize) -> Option<String> {
        Some(self.devices.get(slot)?.as_ref()?.name.clone())
    }

    pub(super) fn rumble(&mut self, slot: usize, heavy: f32, light: f32, duration: Duration) {
        let Some((list, index)) = self.list().zip(self.slots.id_in(slot)) else { return };
        let Some(motors) = connected_pad(&list, index).and_then(|pad| pad.motors()) else { return };
        let strength = |share: f32| if share > 0.0 { share.min(1.0) } else { 0.0 };
        let options = Object::new();
        for (name, value) in [
            ("strongMagnitude", strength(heavy)),
            ("weakMagnitude", strength(light)),
            ("duration", duration.min(LONGEST_RUMBLE).as_millis() as f32),
        ] {
            _ = Reflect::set(&options, &name.into(), &value.into());
        }
        if let Ok(effect) = motors.play_effect("dual-rumble", &options) {
            // A hidden page is refused, which would show in the console. Any function will do.
            _ = effect.on_failure(&options.constructor());
        }
    }

    fn list(&self) -> Option<Array> {
        self.is_available.then(get_gamepads)?.ok()
    }
}

fn connected_pad(list: &Array, index: u32) -> Option<Snapshot> {
    let pad = list.get(index);
    pad.is_object().then(|| pad.unchecked_into()).filter(Snapshot::connected)
}

fn model_of(name: &str) -> Model {
    let mut hasher = DefaultHasher::new();
    name.hash(&mut hasher);
    u128::from(hasher.finish()).to_le_bytes()
}

/// A connected pad, as it was last reported.
struct Device {
    name: String,
    is_mapped: bool,
    buttons: [f32; MOST_BUTTONS],
    axes: [f32; AXES.len()],
}

impl Device {
    fn new(pad: &Snapshot) -> Self {
        Self {
            name: pad.id(),
            is_mapped: pad.mapping().is_some_and(|mapping| mapping == "standard"),
            buttons: [0.0; MOST_BUTTONS],
            axes: Default::default(),
        }
    }

    fn report(&mut self, slot: usize, pad: &Snapshot, mut sink: impl FnMut(Event)) {
        let (names, axes) = if self.is_mapped {
            (&BUTTONS[..], &AXES[..])
        } else {
            (&BUTTONS[..UNMAPPED_BUTTONS], &AXES[..UNMAPPED_AXES])
        };
        for (index, (last, button)) in self.buttons.iter_mut().zip(pad.buttons().iter()).enumerate()
        {
            let button: Button = button.unchecked_into();
            let name = names.get(index).copied().unwrap_or(PadButton::Raw(index as u32));
            let trigger = name.half_axis().map(|(axis, _)| axis);
            let value = if trigger.is_some() { button.value() } else { button.pressed().into() };
            if std::mem::replace(last, value) != value {
                sink(match trigger {
                    Some(axis) => Event::PadAxis(slot, axis, value),
                    None if value > 0.0 => Event::PadDown(slot, name),
                    None => Event::PadUp(slot, name),
                });
            }
        }
        for ((last, &axis), value) in self.axes.iter_mut().zip(axes).zip(pad.axes().iter()) {
            let value = value.as_f64().unwrap_or(0.0) as f32;
            if std::mem::replace(last, value) != value {
                sink(Event::PadAxis(slot, axis, value));
            }
        }
    }
}
