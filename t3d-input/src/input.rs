//! Events in, one snapshot a tick out.

use crate::control::{Control, MouseButton, PadButton};
use crate::event::{self, Event};
use crate::key::Key;
use crate::mouse::{Mouse, add};
use crate::pad::{DeadZone, Pad};
use crate::queue::enqueue;
use crate::switches::{State, Switches};
use crate::touch::{Touch, Touches};

/// More than any tick of real play brings, so that steady play never allocates.
const USUAL_EVENTS: usize = 256;

/// The keyboard, mouse, touch screen and gamepads during one tick.
///
/// Questions about a [`PadButton`] are answered for all pads together; ask [`pad`](Self::pad)
/// about one. A tap shorter than a tick is [`pressed`](Self::pressed), [`held`](Self::held) and
/// [`released`](Self::released) on exactly one tick.
///
/// ```
/// use t3d_input::{Event, Input, Key, MouseButton};
///
/// let mut input = Input::new();
/// input.push(Event::KeyDown(Key::Left));
/// input.push(Event::MouseAt([40, 30]));
/// input.push(Event::MouseDown(MouseButton::Left));
/// input.advance();
///
/// assert_eq!(input.direction(), [-1.0, 0.0]);
/// assert!(input.pressed(MouseButton::Left));
/// assert_eq!(input.mouse().position(), Some([40, 30]));
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Input {
    queue: Vec<Event>,
    events: Vec<Event>,
    keys: Switches<Key>,
    repeats: Switches<Key>,
    text: String,
    mouse: Mouse,
    mouse_buttons: Switches<MouseButton>,
    touches: Touches,
    /// The extra one stays empty, and answers for slots that do not exist.
    pads: [Pad; Self::MAX_PADS + 1],
    focused: bool,
}

impl Input {
    /// The number of gamepad slots.
    pub const MAX_PADS: usize = event::PAD_SLOTS;

    /// The most fingers that can be down at once.
    pub const MAX_TOUCHES: usize = event::FINGERS;

    /// The most events that one tick takes. Any more wait for the next tick.
    pub const MAX_EVENTS: usize = 4096;

    /// A snapshot with focus, nothing held and no pads.
    #[doc(alias("DInput_Init", "DInput_Init_Keyboard", "DInput_Init_Mouse"))]
    pub fn new() -> Self {
        Self {
            queue: Vec::with_capacity(USUAL_EVENTS),
            events: Vec::with_capacity(USUAL_EVENTS),
            keys: Switches::new(),
            repeats: Switches::new(),
            text: String::with_capacity(USUAL_EVENTS),
            mouse: Mouse::default(),
            mouse_buttons: Switches::new(),
            touches: Touches::new(),
            pads: std::array::from_fn(|_| Pad::new()),
            focused: true,
        }
    }

    /// Queues `event` for the next tick. One with a pad slot or finger that does not exist, or a
    /// number that is not finite or out of range, is dropped.
    pub fn push(&mut self, event: Event) {
        if event.is_valid() {
            enqueue(&mut self.queue, event);
        }
    }

    /// Starts a tick: forgets the last one's edges, motion and text, and applies the queued events.
    pub fn advance(&mut self) {
        self.keys.begin_tick();
        self.repeats.begin_tick();
        self.mouse_buttons.begin_tick();
        self.touches.begin_tick();
        for pad in &mut self.pads {
            pad.buttons.begin_tick();
        }
        self.text.clear();
        (self.mouse.motion, self.mouse.wheel) = Default::default();

        let count = self.queue.len().min(Self::MAX_EVENTS);
        self.events.clear();
        self.events.extend(self.queue.drain(..count));
        for index in 0..count {
            self.apply(self.events[index]);
        }
    }

    /// Whether `control` is down, or was tapped during this tick.
    #[doc(alias("DInput_Read_Keyboard", "KEY_DOWN", "rgbButtons"))]
    pub fn held(&self, control: impl Into<Control>) -> bool {
        self.state(control.into(), None).held()
    }

    /// Whether `control` went down during this tick.
    pub fn pressed(&self, control: impl Into<Control>) -> bool {
        self.state(control.into(), None).pressed
    }

    /// Whether `control` came up during this tick.
    pub fn released(&self, control: impl Into<Control>) -> bool {
        self.state(control.into(), None).released
    }

    /// Whether `key` went down, or the system repeated it, during this tick. Suits long menus.
    pub fn repeated(&self, key: Key) -> bool {
        self.pressed(key) || self.repeats.state(key).pressed
    }

    /// A control that went down during this tick, for "press any key" and for rebinding.
    /// Keys come before mouse buttons, and those before pads.
    pub fn first_pressed(&self) -> Option<Control> {
        let key = self.keys.first_pressed().map(Control::Key);
        let mouse = self.mouse_buttons.first_pressed().map(Control::Mouse);
        let pad = self.first_pressed_pad().map(|(_, button)| Control::Pad(button));
        key.or(mouse).or(pad)
    }

    /// A pad button that went down during this tick, with its pad's slot, for "press a button to
    /// join". The lowest slot comes first. To hear one player alone, ask [`Pad::first_pressed`].
    ///
    /// ```
    /// use t3d_input::{Event, Input, PadButton};
    ///
    /// let mut input = Input::new();
    /// input.push(Event::PadDown(1, PadButton::South));
    /// input.advance();
    /// assert_eq!(input.first_pressed_pad(), Some((1, PadButton::South)));
    /// assert_eq!(input.pad(0).first_pressed(), None);
    /// ```
    pub fn first_pressed_pad(&self) -> Option<(usize, PadButton)> {
        self.pads.iter().enumerate().find_map(|(slot, pad)| Some((slot, pad.first_pressed()?)))
    }

    /// Where the arrows, WASD, and any pad's d-pad or left stick point.
    ///
    /// Right and down are positive, and the length is at most 1, so diagonals are no faster.
    pub fn direction(&self) -> [f32; 2] {
        use PadButton as B;
        let push = |arrow: Key, letter: Key, dpad: B, stick: B| {
            let controls = [arrow.into(), letter.into(), dpad.into(), stick.into()];
            strongest(controls.into_iter().map(|control| self.value(control, None)))
        };
        let x = push(Key::Right, Key::D, B::DPadRight, B::LeftStickRight)
            - push(Key::Left, Key::A, B::DPadLeft, B::LeftStickLeft);
        let y = push(Key::Down, Key::S, B::DPadDown, B::LeftStickDown)
            - push(Key::Up, Key::W, B::DPadUp, B::LeftStickUp);
        within_circle(x, y)
    }

    /// What was typed during this tick, in the keyboard's own layout, without control characters.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Applies this tick's typing to `line`, in order: backspace removes the last character, and
    /// others are appended while it has fewer than `max_chars`.
    ///
    /// ```
    /// use t3d_input::{Event, Input};
    ///
    /// let mut input = Input::new();
    /// "Adx\u{8}a".chars().for_each(|c| input.push(Event::Text(c)));
    /// input.advance();
    ///
    /// let mut name = String::new();
    /// input.edit_text(&mut name, 12);
    /// assert_eq!(name, "Ada");
    /// ```
    pub fn edit_text(&self, line: &mut String, max_chars: usize) {
        for event in &self.events {
            match *event {
                Event::Text('\u{8}') => _ = line.pop(),
                Event::Text(typed) if !typed.is_control() && line.chars().count() < max_chars => {
                    line.push(typed)
                }
                _ => {}
            }
        }
    }

    /// The pointer and wheel.
    #[doc(alias = "DInput_Read_Mouse")]
    pub fn mouse(&self) -> &Mouse {
        &self.mouse
    }

    /// The fingers that are on the picture or left it during this tick, oldest first.
    pub fn touches(&self) -> &[Touch] {
        self.touches.as_slice()
    }

    /// The gamepad in `slot`, counted from 0. A slot that does not exist reads as empty.
    #[doc(alias = "DInput_Read_Joystick")]
    pub fn pad(&self, slot: usize) -> &Pad {
        &self.pads[slot.min(Self::MAX_PADS)]
    }

    /// The connected gamepads, each with its slot.
    pub fn pads(&self) -> impl Iterator<Item = (usize, &Pad)> {
        self.pads.iter().enumerate().filter(|(_, pad)| pad.connected)
    }

    /// Sets the share of each axis's travel from rest that reads as 0, on every pad.
    /// The default is 0.1. It is clamped to 0 to 1, and NaN counts as 0.
    ///
    /// Each axis is taken alone, so a push that is nearly straight reads as straight. That suits
    /// steering. For aiming, use [`set_round_dead_zone`](Self::set_round_dead_zone).
    pub fn set_dead_zone(&mut self, share: f32) {
        self.replace_dead_zone(share, false);
    }

    /// Replaces every pad's dead zone with a round one, whose radius is `share` of a stick's travel.
    ///
    /// Outside it, a stick keeps its direction, and its length rises evenly from 0 to 1. Triggers,
    /// and the limits of `share`, are as for [`set_dead_zone`](Self::set_dead_zone).
    pub fn set_round_dead_zone(&mut self, share: f32) {
        self.replace_dead_zone(share, true);
    }

    /// Whether the window has focus. A game may pause itself when it does not.
    pub fn is_focused(&self) -> bool {
        self.focused
    }

    /// The events that made this tick, in order, with runs of movement joined.
    ///
    /// Pushing each tick's events into another `Input` gives the same snapshots.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// `slot` picks one pad; `None` takes them all together.
    pub(crate) fn state(&self, control: Control, slot: Option<usize>) -> State {
        match control {
            Control::Key(key) => self.keys.state(key),
            Control::Mouse(button) => self.mouse_buttons.state(button),
            Control::Pad(button) => State::any(self.pads_in(slot).map(|pad| pad.state(button))),
        }
    }

    pub(crate) fn value(&self, control: Control, slot: Option<usize>) -> f32 {
        match control {
            Control::Pad(button) => strongest(self.pads_in(slot).map(|pad| pad.value(button))),
            _ => f32::from(self.state(control, slot).held()),
        }
    }

    fn replace_dead_zone(&mut self, share: f32, is_round: bool) {
        let share = if share > 0.0 { share.min(1.0) } else { 0.0 };
        for pad in &mut self.pads {
            pad.dead_zone = DeadZone { share, is_round };
        }
    }

    fn pads_in(&self, slot: Option<usize>) -> impl Iterator<Item = &Pad> {
        slot.map_or(&self.pads[..], |slot| std::slice::from_ref(self.pad(slot))).iter()
    }

    fn apply(&mut self, event: Event) {
        match event {
            Event::KeyDown(key) => self.keys.set(key, true),
            Event::KeyUp(key) => self.keys.set(key, false),
            Event::KeyRepeat(key) => {
                self.repeats.set(key, self.keys.is_down(key));
                self.repeats.set(key, false);
            }
            Event::Text(typed) if typed.is_control() => {}
            Event::Text(typed) => self.text.push(typed),
            Event::MouseDown(button) => self.mouse_buttons.set(button, true),
            Event::MouseUp(button) => self.mouse_buttons.set(button, false),
            Event::MouseAt(at) => self.mouse.position = Some(at),
            Event::MouseOutside => self.mouse.position = None,
            Event::MouseMotion(by) => self.mouse.motion = add(self.mouse.motion, by),
            Event::Wheel(by) => self.mouse.wheel = add(self.mouse.wheel, by),
            Event::PadConnected(slot) => self.pads[slot].connected = true,
            Event::PadDisconnected(slot) => self.pads[slot].disconnect(),
            Event::PadDown(slot, button) => self.pads[slot].set_button(button, true),
            Event::PadUp(slot, button) => self.pads[slot].set_button(button, false),
            Event::PadAxis(slot, axis, value) => self.pads[slot].set_axis(axis, value),
            Event::FocusLost => self.set_focused(false),
            Event::FocusGained => self.set_focused(true),
            Event::TouchDown(finger, at) => self.touches.land(finger, at),
            Event::TouchMove(finger, at) => self.touches.slide(finger, at),
            Event::TouchUp(finger) => self.touches.lift(finger),
        }
    }

    fn set_focused(&mut self, focused: bool) {
        self.focused = focused;
        if !focused {
            self.keys.release_all();
            self.mouse_buttons.release_all();
            self.touches.lift_all();
        }
        for pad in &mut self.pads {
            pad.set_focused(focused);
        }
    }
}

impl Default for Input {
    fn default() -> Self {
        Self::new()
    }
}

/// The largest of some values from 0 to 1.
pub(crate) fn strongest(values: impl Iterator<Item = f32>) -> f32 {
    values.fold(0.0, f32::max)
}

/// The vector, shortened to a length of 1 if it is longer.
pub(crate) fn within_circle(x: f32, y: f32) -> [f32; 2] {
    // Unlike `hypot`, `sqrt` gives the same bits on every machine.
    let length = (x * x + y * y).sqrt().max(1.0);
    [x / length, y / length]
}
