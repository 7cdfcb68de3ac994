//! Real gamepads, through the driver of the platform.

#[cfg(not(target_family = "wasm"))]
mod desktop;
mod slots;
#[cfg(target_family = "wasm")]
mod web;

use std::fmt;
use std::time::Duration;

#[cfg(not(target_family = "wasm"))]
use self::desktop::Driver;
#[cfg(target_family = "wasm")]
use self::web::Driver;
use crate::event::Event;
use crate::input::Input;

/// The machine's gamepads, as a source of [`Event`]s. `t3d-core`'s window opens one itself.
///
/// Pads take slots in the order they appear. One that is unplugged gets its slot back when it returns.
/// On Windows, pads report only while one of the program's windows has focus. A browser shows
/// a pad only once one of its buttons has been pressed.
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
pub struct Gamepads(Driver);

impl Gamepads {
    /// Starts watching for pads. If the system cannot provide them, it logs why and finds none.
    #[doc(alias = "DInput_Init_Joystick")]
    pub fn open() -> Self {
        Self(Driver::open())
    }

    /// Hands `sink` everything that has happened since the last call. It does not block.
    pub fn poll(&mut self, sink: impl FnMut(Event)) {
        self.0.poll(sink);
    }

    /// The name of the pad in `slot`, if one is connected.
    pub fn name(&self, slot: usize) -> Option<String> {
        self.0.name(slot)
    }

    /// Runs the heavy and light motors of the pad in `slot`, each from 0 to 1, in place of any
    /// earlier rumble.
    ///
    /// `duration` is rounded up to 50 ms and limited to a minute; zero stops the motors. Nothing
    /// happens with an empty slot, with a pad that has no motors, or on macOS. On Windows the
    /// motors stop at the first [`poll`](Self::poll) after their time is up. A browser runs
    /// them for at most 5 seconds.
    pub fn rumble(&mut self, slot: usize, heavy: f32, light: f32, duration: Duration) {
        self.0.rumble(slot, heavy, light, duration);
    }
}

impl fmt::Debug for Gamepads {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries((0..Input::MAX_PADS).map(|slot| self.name(slot))).finish()
    }
}
