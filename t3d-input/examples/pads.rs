//! Prints what the gamepads do, with no window. The bottom face button rumbles, and Start quits.
//!
//! Windows reports pads only to a program with a window. There, run t3d-core's `input_info`.

use std::time::Duration;

use t3d_input::{Event, Gamepads, Input, PadButton};

fn main() {
    let (mut gamepads, mut input) = (Gamepads::open(), Input::new());
    if cfg!(windows) {
        eprintln!("Windows reports pads only to a window. Try `cargo run --example input_info`.");
    }
    println!("Press Start on any pad to quit.");
    while !input.pressed(PadButton::Start) {
        std::thread::sleep(Duration::from_millis(16));
        gamepads.poll(|event| input.push(event));
        input.advance();
        for &event in input.events() {
            println!("{event:?}");
            match event {
                Event::PadConnected(slot) => {
                    println!("  {}", gamepads.name(slot).unwrap_or_default())
                }
                Event::PadDown(slot, PadButton::South) => {
                    gamepads.rumble(slot, 0.8, 0.4, Duration::from_millis(200))
                }
                _ => {}
            }
        }
    }
}
