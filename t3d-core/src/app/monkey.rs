//! Seeded random input, for finding crashes.

use t3d_input::{Axis, Control, Event, Key, MouseButton, PadButton};

use crate::value::rng::Rng;

/// What most games answer to. The monkey picks from these far more often than from all the rest.
const USUAL_KEYS: [Key; 14] = {
    use Key::*;
    [Left, Right, Up, Down, A, D, W, S, Space, Enter, Z, X, P, Escape]
};
const USUAL_BUTTONS: [PadButton; 7] = {
    use PadButton::*;
    [DPadLeft, DPadRight, DPadUp, DPadDown, South, East, Start]
};
const AXES: [Axis; 6] = {
    use Axis::*;
    [LeftX, LeftY, RightX, RightY, LeftTrigger, RightTrigger]
};
const CHARACTERS: [char; 8] = ['a', 'Z', '7', ' ', '.', 'é', '字', '\u{8}'];
const PADS: usize = 4;
const FINGERS: usize = 3;
const MOST_HELD: usize = 8;

#[derive(Clone)]
pub(super) struct Monkey {
    rng: Rng,
    size: (i32, i32),
    controls: Vec<Control>,
    /// Events that undo earlier ones, each with the ticks that it has yet to wait.
    pending: Vec<(u32, Event)>,
}

impl Monkey {
    pub(super) fn new(seed: u64, size: (i32, i32)) -> Self {
        Self {
            // Its own stream, so that the input does not mirror the game's random numbers.
            rng: Rng::new(seed ^ u64::from_le_bytes(*b"monkey!!")),
            size,
            controls: Control::all().collect(),
            pending: Vec::with_capacity(2 * MOST_HELD),
        }
    }

    /// Sends one tick's events.
    pub(super) fn play(&mut self, mut send: impl FnMut(Event)) {
        self.pending.retain_mut(|(ticks, event)| {
            *ticks -= 1;
            if *ticks == 0 {
                send(*event);
            }
            *ticks > 0
        });
        if self.pending.len() < MOST_HELD && self.rng.chance(0.25) {
            let (begin, end) = self.choose_action();
            // Taps work menus, and long holds carry a player across a level.
            let longest = if self.rng.chance(0.25) { 120 } else { 10 };
            self.pending.push((self.rng.range(1..=longest), end));
            send(begin);
        }
        if self.rng.chance(0.1) {
            send(self.choose_movement());
        }
    }

    /// An event, and the one that undoes it.
    fn choose_action(&mut self) -> (Event, Event) {
        let rng = &mut self.rng;
        let pad = if rng.chance(0.7) { 0 } else { rng.range(0..PADS) };
        let control = match rng.range(0..200) {
            0 => return (Event::FocusLost, Event::FocusGained),
            1 => return (Event::PadDisconnected(pad), Event::PadConnected(pad)),
            2..18 => {
                let axis = pick(rng, &AXES);
                return (
                    Event::PadAxis(pad, axis, rng.range(-1.0..1.0)),
                    Event::PadAxis(pad, axis, 0.0),
                );
            }
            18..22 => {
                let finger = rng.range(0..FINGERS);
                return (Event::TouchDown(finger, self.choose_pixel()), Event::TouchUp(finger));
            }
            22..34 => MouseButton::Left.into(),
            34..60 => pick(rng, &USUAL_BUTTONS).into(),
            60..90 => pick(rng, &self.controls),
            // The last two pause or leave, and too much of that would keep the monkey in the menus.
            90..100 => pick(rng, &USUAL_KEYS).into(),
            _ => pick(rng, &USUAL_KEYS[..USUAL_KEYS.len() - 2]).into(),
        };
        match control {
            Control::Pad(button) => (Event::PadDown(pad, button), Event::PadUp(pad, button)),
            _ => (Event::press(control), Event::release(control)),
        }
    }

    fn choose_movement(&mut self) -> Event {
        let rng = &mut self.rng;
        match rng.range(0..20) {
            0 => Event::MouseOutside,
            1..3 => Event::Wheel([0.0, rng.range(-3..=3) as f32]),
            3..6 => Event::Text(pick(rng, &CHARACTERS)),
            6..10 => Event::MouseMotion([rng.range(-30.0..30.0), rng.range(-30.0..30.0)]),
            10..13 => Event::TouchMove(rng.range(0..FINGERS), self.choose_pixel()),
            _ => Event::MouseAt(self.choose_pixel()),
        }
    }

    fn choose_pixel(&mut self) -> [i32; 2] {
        [self.rng.range(0..self.size.0), self.rng.range(0..self.size.1)]
    }
}

fn pick<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.range(0..choices.len())]
}
