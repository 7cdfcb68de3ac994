//! Which buttons of one device are down, and which changed during this tick.

/// What one button did during a tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct State {
    down: bool,
    pub(crate) pressed: bool,
    pub(crate) released: bool,
}

impl State {
    /// A tap counts, so that a game that only asks what is held still sees it.
    pub(crate) fn held(self) -> bool {
        self.down || self.pressed
    }

    /// Several buttons taken as one: while any stays down, the others make no edges.
    pub(crate) fn any(states: impl Iterator<Item = State>) -> State {
        let mut all = State::default();
        for state in states {
            if state.down && !state.pressed {
                return state;
            }
            all.down |= state.down;
            all.pressed |= state.pressed;
            all.released |= state.released;
        }
        all
    }
}

/// Room for every key at once. Further presses are ignored, which bounds raw pad codes.
const CAPACITY: usize = 160;

/// Holds only the buttons that are down or have just come up, in the order they went down.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Switches<T>(Vec<(T, State)>);

impl<T: Copy + PartialEq> Switches<T> {
    pub(crate) fn new() -> Self {
        Self(Vec::with_capacity(CAPACITY))
    }

    pub(crate) fn begin_tick(&mut self) {
        self.0.retain_mut(|(_, state)| {
            (state.pressed, state.released) = (false, false);
            state.down
        });
    }

    pub(crate) fn set(&mut self, button: T, down: bool) {
        if let Some((_, state)) = self.0.iter_mut().find(|(known, _)| *known == button) {
            state.pressed |= down && !state.down;
            state.released |= !down && state.down;
            state.down = down;
        } else if down && self.0.len() < CAPACITY {
            self.0.push((button, State { down, pressed: true, released: false }));
        }
    }

    pub(crate) fn release_all(&mut self) {
        for (_, state) in &mut self.0 {
            state.released |= state.down;
            state.down = false;
        }
    }

    pub(crate) fn state(&self, button: T) -> State {
        let found = self.0.iter().find(|(known, _)| *known == button);
        found.map_or_else(State::default, |&(_, state)| state)
    }

    pub(crate) fn is_down(&self, button: T) -> bool {
        self.state(button).down
    }

    pub(crate) fn first_pressed(&self) -> Option<T> {
        self.0.iter().find(|(_, state)| state.pressed).map(|&(button, _)| button)
    }
}
