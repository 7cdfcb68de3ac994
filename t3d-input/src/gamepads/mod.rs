//! Real gamepads, through gilrs.

mod slots;

use std::fmt;
use std::time::Duration;

use gilrs::ev::Code;
use gilrs::ev::filter::{Filter, axis_dpad_to_button};
use gilrs::ff::{self, BaseEffect, BaseEffectType, Effect, EffectBuilder, Repeat, Replay, Ticks};
use gilrs::{EventType, GamepadId, Gilrs, GilrsBuilder};

use crate::{Axis, Event, Input, PadButton};
use slots::Slots;

const LONGEST_RUMBLE: Duration = Duration::from_secs(60);

/// The machine's gamepads, as a source of [`Event`]s. `t3d-core`'s window opens one itself.
///
/// Pads take slots in the order they appear. One that is unplugged gets its slot back when it returns.
///
/// ```no_run
/// use t3d_input::{Gamepads, Input, PadButton};
///
/// let (mut gamepads, mut input) = (Gamepads::open(), Input::new());
/// while !input.pressed(PadButton::Start) {
///     std::thread::sleep(std::time::Duration::from_millis(16));
///     gamepads.poll(|event| input.push(event));
///     input.advance();
/// }
/// ```
pub struct Gamepads {
    gilrs: Option<Gilrs>,
    slots: Slots<GamepadId>,
    /// gilrs sends no `Connected` for these.
    present_at_launch: Vec<GamepadId>,
    /// An effect plays only while its handle lives.
    rumbles: [Option<Effect>; Input::MAX_PADS],
}

impl Gamepads {
    /// Starts watching for pads. If the system cannot provide them, it logs why and finds none.
    #[doc(alias = "DInput_Init_Joystick")]
    pub fn open() -> Self {
        // The default filters add the driver's dead zone to ours, and swallow a trigger's full pull.
        let builder = GilrsBuilder::new().with_default_filters(false).set_update_state(false);
        let gilrs = match builder.build() {
            Ok(gilrs) => Some(gilrs),
            Err(error) => {
                log::warn!("gamepads are unavailable: {error}");
                None
            }
        };
        Self {
            present_at_launch: gilrs.iter().flat_map(Gilrs::gamepads).map(|(id, _)| id).collect(),
            gilrs,
            slots: Slots::new(),
            rumbles: Default::default(),
        }
    }

    /// Hands `sink` everything that has happened since the last call. It does not block.
    pub fn poll(&mut self, mut sink: impl FnMut(Event)) {
        while let Some((id, change)) = self.next_change() {
            if let Some(event) = self.translate(id, change) {
                sink(event);
            }
        }
    }

    /// The name of the pad in `slot`, if one is connected.
    pub fn name(&self, slot: usize) -> Option<String> {
        Some(self.gilrs.as_ref()?.gamepad(self.slots.id_in(slot)?).name().to_owned())
    }

    /// Runs the heavy and light motors of the pad in `slot`, each from 0 to 1, in place of any
    /// earlier rumble.
    ///
    /// `duration` is rounded up to 50 ms and limited to a minute; zero stops the motors. Nothing
    /// happens with an empty slot, with a pad that has no motors, or on macOS.
    pub fn rumble(&mut self, slot: usize, heavy: f32, light: f32, duration: Duration) {
        let (Some(gilrs), Some(id)) = (&mut self.gilrs, self.slots.id_in(slot)) else {
            return;
        };
        self.rumbles[slot] = None;
        if duration.is_zero() || !gilrs.gamepad(id).is_ff_supported() {
            return;
        }
        match start_rumble(gilrs, id, [heavy, light], duration) {
            Ok(effect) => self.rumbles[slot] = Some(effect),
            Err(error) => log::debug!("gamepad {slot} cannot rumble: {error}"),
        }
    }

    fn next_change(&mut self) -> Option<(GamepadId, EventType)> {
        if !self.present_at_launch.is_empty() {
            return Some((self.present_at_launch.remove(0), EventType::Connected));
        }
        let gilrs = self.gilrs.as_mut()?;
        let event = gilrs.next_event().filter_ev(&axis_dpad_to_button, gilrs)?;
        // The d-pad filter reads this state to tell which direction came up.
        gilrs.update(&event);
        Some((event.id, event.event))
    }

    fn translate(&mut self, id: GamepadId, change: EventType) -> Option<Event> {
        match change {
            EventType::Connected => {
                let pad = self.gilrs.as_ref()?.gamepad(id);
                let Some(slot) = self.slots.connect(id, pad.uuid()) else {
                    log::warn!("ignoring {}: every gamepad slot is taken", pad.name());
                    return None;
                };
                log::info!("gamepad {slot} is {}", pad.name());
                Some(Event::PadConnected(slot))
            }
            EventType::Disconnected => {
                let slot = self.slots.disconnect(id)?;
                self.rumbles[slot] = None;
                Some(Event::PadDisconnected(slot))
            }
            _ => control_event(self.slots.slot_of(id)?, change),
        }
    }
}

impl fmt::Debug for Gamepads {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries((0..Input::MAX_PADS).map(|slot| self.name(slot))).finish()
    }
}

fn start_rumble(
    gilrs: &mut Gilrs,
    id: GamepadId,
    strengths: [f32; 2],
    duration: Duration,
) -> Result<Effect, ff::Error> {
    let [heavy, light] = strengths.map(|share| (share * f32::from(u16::MAX)) as u16);
    let play_for = Ticks::from_ms(duration.min(LONGEST_RUMBLE).as_millis().max(1) as u32);
    let motor = |kind| BaseEffect {
        kind,
        scheduling: Replay { play_for, ..Replay::default() },
        ..BaseEffect::default()
    };
    let effect = EffectBuilder::new()
        .add_effect(motor(BaseEffectType::Strong { magnitude: heavy }))
        .add_effect(motor(BaseEffectType::Weak { magnitude: light }))
        .repeat(Repeat::For(play_for))
        .gamepads(&[id])
        .finish(gilrs)?;
    effect.play()?;
    Ok(effect)
}

fn control_event(slot: usize, change: EventType) -> Option<Event> {
    use gilrs::{Axis as A, Button as B};
    let moved = |axis, value| Some(Event::PadAxis(slot, axis, value));
    match change {
        EventType::ButtonPressed(button, code) => {
            Some(Event::PadDown(slot, digital_button(button, code)?))
        }
        EventType::ButtonReleased(button, code) => {
            Some(Event::PadUp(slot, digital_button(button, code)?))
        }
        EventType::ButtonChanged(B::LeftTrigger2, pull, _) => moved(Axis::LeftTrigger, pull),
        EventType::ButtonChanged(B::RightTrigger2, pull, _) => moved(Axis::RightTrigger, pull),
        EventType::AxisChanged(A::LeftStickX, right, _) => moved(Axis::LeftX, right),
        EventType::AxisChanged(A::LeftStickY, up, _) => moved(Axis::LeftY, -up),
        EventType::AxisChanged(A::RightStickX, right, _) => moved(Axis::RightX, right),
        EventType::AxisChanged(A::RightStickY, up, _) => moved(Axis::RightY, -up),
        _ => None,
    }
}

/// `None` for the triggers, which are followed as axes.
fn digital_button(button: gilrs::Button, code: Code) -> Option<PadButton> {
    use gilrs::Button as B;
    Some(match button {
        B::South => PadButton::South,
        B::East => PadButton::East,
        B::West => PadButton::West,
        B::North => PadButton::North,
        B::LeftTrigger => PadButton::LeftShoulder,
        B::RightTrigger => PadButton::RightShoulder,
        B::Select => PadButton::Select,
        B::Start => PadButton::Start,
        B::Mode => PadButton::Guide,
        B::LeftThumb => PadButton::LeftThumb,
        B::RightThumb => PadButton::RightThumb,
        B::DPadUp => PadButton::DPadUp,
        B::DPadDown => PadButton::DPadDown,
        B::DPadLeft => PadButton::DPadLeft,
        B::DPadRight => PadButton::DPadRight,
        B::C | B::Z | B::Unknown => PadButton::Raw(code.into_u32()),
        B::LeftTrigger2 | B::RightTrigger2 => return None,
    })
}
