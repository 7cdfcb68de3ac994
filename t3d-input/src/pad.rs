//! One gamepad's state.

use std::ops::RangeInclusive;

use crate::control::{Axis, PadButton};
use crate::switches::{State, Switches};

/// The travel at which an analog button goes down.
pub(crate) const PRESS_TRAVEL: f32 = 0.5;
/// Lower than [`PRESS_TRAVEL`], so that a trembling thumb does not chatter.
pub(crate) const RELEASE_TRAVEL: f32 = 0.4;

/// The travel from rest that reads as 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct DeadZone {
    /// From 0 to 1.
    pub(crate) share: f32,
    /// Whether it applies to a stick's distance from its center, and not to each axis alone.
    pub(crate) is_round: bool,
}

impl DeadZone {
    /// 0 within the dead zone, then rising evenly to 1.
    fn rescale(self, travel: f32) -> f32 {
        if travel <= self.share { 0.0 } else { (travel - self.share) / (1.0 - self.share) }
    }
}

/// One gamepad during one tick. An empty slot reads as a pad that nobody touches.
///
/// ```
/// use t3d_input::{Axis, Event, Input, PadButton};
///
/// let mut input = Input::new();
/// input.push(Event::PadAxis(1, Axis::LeftY, -1.0));
/// input.advance();
/// assert_eq!(input.pad(1).left_stick(), [0.0, -1.0]);
/// assert!(input.pad(1).pressed(PadButton::LeftStickUp));
/// assert!(!input.pad(0).is_connected());
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Pad {
    pub(crate) connected: bool,
    pub(crate) dead_zone: DeadZone,
    pub(crate) buttons: Switches<PadButton>,
    /// Followed even without focus, since a stick held still sends nothing when focus returns.
    axes: [f32; Axis::ALL.len()],
    focused: bool,
}

impl Pad {
    pub(crate) fn new() -> Self {
        Self {
            connected: false,
            dead_zone: DeadZone { share: 0.1, is_round: false },
            buttons: Switches::new(),
            axes: Default::default(),
            focused: true,
        }
    }

    /// Whether a pad is plugged into this slot.
    pub fn is_connected(&self) -> bool {
        self.connected
    }

    /// Whether `button` is down, or was tapped during this tick.
    pub fn held(&self, button: PadButton) -> bool {
        self.state(button).held()
    }

    /// Whether `button` went down during this tick.
    pub fn pressed(&self, button: PadButton) -> bool {
        self.state(button).pressed
    }

    /// Whether `button` came up during this tick.
    pub fn released(&self, button: PadButton) -> bool {
        self.state(button).released
    }

    /// A button of this pad that went down during this tick, for one player's controls menu.
    pub fn first_pressed(&self) -> Option<PadButton> {
        self.buttons.first_pressed()
    }

    /// How far `button` is pushed, from 0 to 1. Only triggers and stick directions give fractions.
    pub fn value(&self, button: PadButton) -> f32 {
        let state = self.state(button);
        match button.half_axis() {
            // A flick that is already over still shows on its one tick.
            Some(_) if state.pressed && !self.buttons.is_down(button) => 1.0,
            Some((axis, sign)) if self.axis(axis) * sign > 0.0 => self.axis(axis).abs(),
            Some(_) => 0.0,
            None => f32::from(state.held()),
        }
    }

    /// The position of `axis`: 0 within the dead zone, then rising evenly to 1 or -1.
    pub fn axis(&self, axis: Axis) -> f32 {
        let raw = self.axes[axis as usize];
        let across = match axis.perpendicular() {
            Some(other) if self.dead_zone.is_round => self.axes[other as usize],
            _ => 0.0,
        };
        // Unlike `hypot`, `sqrt` gives the same bits on every machine.
        let distance = if across == 0.0 { raw.abs() } else { (raw * raw + across * across).sqrt() };
        let travel = self.dead_zone.rescale(distance.min(1.0));
        if !self.focused || travel == 0.0 {
            return 0.0;
        }
        travel * (raw / distance)
    }

    /// The position of `axis` with its whole travel spread over `range`, to the nearest whole number.
    ///
    /// A stick rests at the middle of the range and a trigger at its start. T3DLIB's default
    /// range is `-256..=256`.
    pub fn axis_in(&self, axis: Axis, range: RangeInclusive<i32>) -> i32 {
        let value = f64::from(self.axis(axis));
        let is_stick = axis.halves().0.is_some();
        let share = if is_stick { (value + 1.0) / 2.0 } else { value };
        let (start, end) = (f64::from(*range.start()), f64::from(*range.end()));
        (start + (end - start) * share).round() as i32
    }

    /// [`Axis::LeftX`] and [`Axis::LeftY`].
    pub fn left_stick(&self) -> [f32; 2] {
        [self.axis(Axis::LeftX), self.axis(Axis::LeftY)]
    }

    /// [`Axis::RightX`] and [`Axis::RightY`].
    pub fn right_stick(&self) -> [f32; 2] {
        [self.axis(Axis::RightX), self.axis(Axis::RightY)]
    }

    pub(crate) fn state(&self, button: PadButton) -> State {
        self.buttons.state(button)
    }

    pub(crate) fn set_button(&mut self, button: PadButton, down: bool) {
        self.connected = true;
        match button.half_axis() {
            Some((axis, sign)) if down => self.set_axis(axis, sign),
            Some((axis, sign)) if self.axes[axis as usize] * sign > 0.0 => self.set_axis(axis, 0.0),
            Some(_) => {}
            None => self.buttons.set(button, down && self.focused),
        }
    }

    pub(crate) fn set_axis(&mut self, axis: Axis, value: f32) {
        self.connected = true;
        let (negative, positive) = axis.halves();
        let least = if negative.is_some() { -1.0 } else { 0.0 };
        self.axes[axis as usize] = value.clamp(least, 1.0);
        for (button, travel) in [(negative, -value), (Some(positive), value)] {
            let Some(button) = button else { continue };
            let needed = if self.buttons.is_down(button) { RELEASE_TRAVEL } else { PRESS_TRAVEL };
            self.buttons.set(button, self.focused && travel >= needed);
        }
    }

    pub(crate) fn disconnect(&mut self) {
        self.connected = false;
        self.axes = Default::default();
        self.buttons.release_all();
    }

    pub(crate) fn set_focused(&mut self, focused: bool) {
        self.focused = focused;
        if !focused {
            self.buttons.release_all();
        } else if self.connected {
            for axis in Axis::ALL {
                self.set_axis(axis, self.axes[axis as usize]);
            }
        }
    }
}
