//! A game's own actions, bound to controls.

use crate::control::{Axis, Control};
use crate::input::{Input, strongest, within_circle};
use crate::switches::State;

/// One player's bindings from a game's own actions to keys, buttons and axes.
///
/// An action may have many controls, and a control many actions. `Actions` holds no state besides
/// its bindings, so they can change on any tick.
///
/// ```
/// use t3d_input::{Actions, Axis, Event, Input, Key, PadButton};
///
/// #[derive(Clone, Copy, PartialEq)]
/// enum Act { Left, Right, Jump }
///
/// let mut player = Actions::new()
///     .with(Act::Left, Key::A)
///     .with(Act::Right, Key::D)
///     .with_axis(Act::Left, Act::Right, Axis::LeftX)
///     .with(Act::Jump, Key::Space)
///     .with(Act::Jump, PadButton::South)
///     .with_pad(1);
///
/// let mut input = Input::new();
/// input.push(Event::PadAxis(1, Axis::LeftX, -1.0));
/// input.push(Event::KeyDown(Key::J));
/// input.advance();
/// assert_eq!(player.axis(&input, Act::Left, Act::Right), -1.0);
///
/// // "Press a key for Jump"
/// if let Some(control) = input.first_pressed() {
///     player.rebind(Act::Jump, control);
/// }
/// assert!(player.held(&input, Act::Jump));
/// ```
#[derive(Clone, Debug, Eq)]
pub struct Actions<A> {
    bindings: Vec<(A, Control)>,
    /// Every action that has been named, so that text can speak of one that has no control.
    pub(crate) known: Vec<A>,
    pad: Option<usize>,
}

impl<A: Copy + PartialEq> Actions<A> {
    /// No bindings, listening to every pad.
    pub fn new() -> Self {
        Self { bindings: Vec::new(), known: Vec::new(), pad: None }
    }

    /// [`bind`](Self::bind), for chaining.
    #[must_use]
    pub fn with(mut self, action: A, control: impl Into<Control>) -> Self {
        self.bind(action, control);
        self
    }

    /// [`bind_axis`](Self::bind_axis), for chaining.
    #[must_use]
    pub fn with_axis(mut self, negative: A, positive: A, axis: Axis) -> Self {
        self.bind_axis(negative, positive, axis);
        self
    }

    /// Listens only to the pad in `slot`.
    #[must_use]
    pub fn with_pad(mut self, slot: usize) -> Self {
        self.pad = Some(slot);
        self
    }

    /// The slot of this player's pad, or `None` for every pad.
    pub fn pad(&self) -> Option<usize> {
        self.pad
    }

    /// Listens to the pad in `slot`, or with `None` to every pad.
    pub fn set_pad(&mut self, slot: Option<usize>) {
        self.pad = slot;
    }

    /// Adds `control` to those of `action`, unless it is there already.
    pub fn bind(&mut self, action: A, control: impl Into<Control>) {
        self.remember(action);
        let binding = (action, control.into());
        if !self.bindings.contains(&binding) {
            self.bindings.push(binding);
        }
    }

    /// Binds each half of `axis` to an action. A trigger has only a positive half.
    pub fn bind_axis(&mut self, negative: A, positive: A, axis: Axis) {
        let (negative_half, positive_half) = axis.halves();
        if let Some(half) = negative_half {
            self.bind(negative, half);
        }
        self.bind(positive, positive_half);
    }

    /// Takes `control` from `action`.
    pub fn unbind(&mut self, action: A, control: impl Into<Control>) {
        let binding = (action, control.into());
        self.bindings.retain(|bound| *bound != binding);
    }

    /// Takes every control from `action`.
    pub fn unbind_all(&mut self, action: A) {
        self.remember(action);
        self.bindings.retain(|&(bound, _)| bound != action);
    }

    /// Does what a controls menu does: `control` leaves any other action, and replaces those that
    /// `action` has on the same device. The keyboard and mouse count as one device.
    pub fn rebind(&mut self, action: A, control: impl Into<Control>) {
        let control = control.into();
        let on_pad = |control| matches!(control, Control::Pad(_));
        self.bindings.retain(|&(bound, old)| {
            old != control && (bound != action || on_pad(old) != on_pad(control))
        });
        self.bind(action, control);
    }

    /// The controls of `action`, oldest first.
    pub fn controls(&self, action: A) -> impl Iterator<Item = Control> {
        self.bindings
            .iter()
            .filter(move |&&(bound, _)| bound == action)
            .map(|&(_, control)| control)
    }

    /// Whether any control of `action` is held.
    pub fn held(&self, input: &Input, action: A) -> bool {
        self.state(input, action).held()
    }

    /// Whether `action` began during this tick. A second control joining the first does not count.
    pub fn pressed(&self, input: &Input, action: A) -> bool {
        self.state(input, action).pressed
    }

    /// Whether `action` ended during this tick. It goes on while any of its controls stays down.
    pub fn released(&self, input: &Input, action: A) -> bool {
        self.state(input, action).released
    }

    /// How far the furthest-pushed control of `action` is pushed, from 0 to 1.
    pub fn value(&self, input: &Input, action: A) -> f32 {
        strongest(self.controls(action).map(|control| input.value(control, self.pad)))
    }

    /// The value of `positive` less that of `negative`, from -1 to 1.
    pub fn axis(&self, input: &Input, negative: A, positive: A) -> f32 {
        self.value(input, positive) - self.value(input, negative)
    }

    /// Where four actions point, as [`Input::direction`] does for its fixed controls: right and
    /// down are positive, and the length is at most 1.
    pub fn direction(&self, input: &Input, [left, right, up, down]: [A; 4]) -> [f32; 2] {
        within_circle(self.axis(input, left, right), self.axis(input, up, down))
    }

    fn remember(&mut self, action: A) {
        if !self.known.contains(&action) {
            self.known.push(action);
        }
    }

    fn state(&self, input: &Input, action: A) -> State {
        State::any(self.controls(action).map(|control| input.state(control, self.pad)))
    }
}

impl<A: PartialEq> PartialEq for Actions<A> {
    fn eq(&self, other: &Self) -> bool {
        self.bindings == other.bindings && self.pad == other.pad
    }
}

impl<A: Copy + PartialEq> Default for Actions<A> {
    fn default() -> Self {
        Self::new()
    }
}
