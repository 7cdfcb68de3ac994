//! Events in, snapshots out, with no device.

mod actions;
mod keys;
mod mouse;
mod pads;
mod stored;
mod touches;

use t3d_input::{Control, Event, Input};

/// Runs one tick that `events` come before.
fn tick(input: &mut Input, events: impl IntoIterator<Item = Event>) {
    events.into_iter().for_each(|event| input.push(event));
    input.advance();
}

fn after(events: impl IntoIterator<Item = Event>) -> Input {
    let mut input = Input::new();
    tick(&mut input, events);
    input
}

/// `p`, `h` and `r` for pressed, held and released, with `-` for each that is not so.
fn flags(states: [bool; 3]) -> String {
    "phr".chars().zip(states).map(|(letter, is_so)| if is_so { letter } else { '-' }).collect()
}

fn state(input: &Input, control: impl Into<Control>) -> String {
    let control = control.into();
    flags([input.pressed(control), input.held(control), input.released(control)])
}
