//! Emulated gamepads, which a program finds through the real udev and evdev calls.

use std::process::Command;

use crate::Process;
use crate::scratch::Scratch;

const PRELOAD: &str = "libumockdev-preload.so.0";

/// The kernel's codes for the parts of an Xbox 360 pad.
pub mod evdev {
    /// The kind of a button's events.
    pub const BUTTON: u16 = 1;
    /// The kind of an axis's events.
    pub const AXIS: u16 = 3;
    /// The bottom face button.
    pub const A: u16 = 304;
    /// The right face button.
    pub const B: u16 = 305;
    /// The Start button.
    pub const START: u16 = 315;
    /// A button that no mapping names.
    pub const UNMAPPED: u16 = 0x2cf;
    /// The left stick, from -32768 (left) to 32767.
    pub const LEFT_X: u16 = 0;
    /// The left stick, from -32768 (up) to 32767.
    pub const LEFT_Y: u16 = 1;
    /// The left trigger, from 0 to 255.
    pub const LEFT_TRIGGER: u16 = 2;
    /// The right trigger, from 0 to 255.
    pub const RIGHT_TRIGGER: u16 = 5;
    /// The directional pad, from -1 (left) to 1.
    pub const DPAD_X: u16 = 16;
    /// The directional pad, from -1 (up) to 1.
    pub const DPAD_Y: u16 = 17;
}

/// What a kind of pad tells the kernel about itself.
#[derive(Clone, Debug)]
pub struct PadModel {
    /// The bus, vendor, product and revision.
    pub ids: [u16; 4],
    /// The code of each button.
    pub buttons: Vec<u16>,
    /// The code of each axis, with its least and greatest value.
    pub axes: Vec<(u16, i32, i32)>,
}

impl PadModel {
    /// A wired Xbox 360 pad, with the extra button [`evdev::UNMAPPED`].
    pub fn xbox_360() -> Self {
        let sticks = [0, 1, 3, 4].map(|code| (code, -32768, 32767));
        Self {
            ids: [3, 0x45e, 0x28e, 0x114],
            buttons: vec![304, 305, 307, 308, 310, 311, 314, 315, 316, 317, 318, evdev::UNMAPPED],
            axes: [&sticks[..], &[(2, 0, 255), (5, 0, 255), (16, -1, 1), (17, -1, 1)]].concat(),
        }
    }
}

/// Pads, numbered by the test, that it works while the program runs.
/// Needs `umockdev` and `python3`.
#[derive(Debug)]
pub struct Pads {
    emulator: Process,
    root: String,
    _folder: Scratch,
}

impl Pads {
    /// Starts the emulator with Xbox 360 pads `0..count` plugged in.
    pub fn start(count: usize) -> Self {
        let folder = Scratch::new();
        let mut command = Command::new("python3");
        command
            .args(["-c", include_str!("pads.py")])
            .env("LD_PRELOAD", PRELOAD)
            .env("TMPDIR", &folder.0);
        let mut emulator = Process::spawn(&mut command);
        let root = emulator.wait_for_line("the pad emulator to start", |_| true);
        let mut pads = Self { emulator, root, _folder: folder };
        (0..count).for_each(|pad| pads.plug(pad));
        pads
    }

    /// Makes `command` see these pads and no others.
    pub fn attach<'a>(&self, command: &'a mut Command) -> &'a mut Command {
        command.env("LD_PRELOAD", PRELOAD).env("UMOCKDEV_DIR", &self.root)
    }

    /// Plugs in a pad that was unplugged, or else a new Xbox 360 pad.
    pub fn plug(&mut self, pad: usize) {
        self.plug_model(pad, &PadModel::xbox_360());
    }

    /// Plugs in a new pad of any kind.
    pub fn plug_model(&mut self, pad: usize, PadModel { ids, buttons, axes }: &PadModel) {
        self.order(&format!("plug {pad} {ids:?}, {buttons:?}, {axes:?}"));
    }

    /// Unplugs a pad.
    pub fn unplug(&mut self, pad: usize) {
        self.order(&format!("unplug {pad}"));
    }

    /// Presses or releases a button from [`evdev`].
    pub fn set_button(&mut self, pad: usize, code: u16, down: bool) {
        self.send(pad, &[(evdev::BUTTON, code, down.into())]);
    }

    /// Moves an axis from [`evdev`].
    pub fn set_axis(&mut self, pad: usize, code: u16, value: i32) {
        self.send(pad, &[(evdev::AXIS, code, value)]);
    }

    /// Sends events, each a kind from [`evdev`], a code and a value.
    pub fn send(&mut self, pad: usize, events: &[(u16, u16, i32)]) {
        self.order(&format!("send {pad} {events:?}"));
    }

    fn order(&mut self, line: &str) {
        self.emulator.send_line(line);
        self.emulator.wait_for_line(line, |answer| answer == "done");
    }
}
