//! Shows the keyboard, mouse and gamepads as a game sees them, and prints a line of JSON on each
//! tick that has input. Escape quits, F1 grabs and hides the pointer, and F12 saves `input.png`.

use std::path::PathBuf;

use clap::Parser;
use serde_json::{Value, json};
use t3d_core::input::Control;
use t3d_core::prelude::*;
use t3d_core::{Error, Pixel, Scaling};

/// Shows the keyboard, mouse and gamepads as a game sees them.
#[derive(Parser)]
struct Flags {
    /// Draw on a 16-bit screen
    #[arg(long)]
    high_color: bool,
    /// Fit the picture to the window, in place of a whole-number scale
    #[arg(long)]
    fit: bool,
    /// Quit after this many ticks
    #[arg(long, value_name = "N")]
    ticks: Option<u64>,
    /// Record the run
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Replay a recording
    #[arg(long, value_name = "FILE")]
    replay: Option<PathBuf>,
}

/// The paper, the ink and the pointer. A 16-bit screen shows each exactly.
const COLORS: [u32; 3] = [0x18_2042, 0xff_ffff, 0xff_c700];

struct InputInfo<P> {
    colors: [P; 3],
    last_tick: Option<u64>,
    is_grabbed: bool,
    is_fullscreen: bool,
    held: Vec<Control>,
    typed: String,
    /// Motion right and down, and wheel notches, since the start.
    travel: [f32; 3],
    pointer: Option<[i32; 2]>,
    report: Value,
}

impl<P: Pixel> Game<P> for InputInfo<P> {
    fn update(&mut self, cx: &mut Context) {
        if cx.tick() == 0
            || !cx.input().events().is_empty()
            || self.held.iter().any(|&c| !cx.input().held(c))
        {
            self.read(cx.input());
            println!("{}", self.report);
        }
        if self.is_fullscreen != cx.is_fullscreen() {
            self.is_fullscreen = cx.is_fullscreen();
            println!("{}", json!({ "fullscreen": self.is_fullscreen }));
        }
        if cx.input().pressed(Key::F1) {
            self.is_grabbed = !self.is_grabbed;
            cx.set_cursor_grabbed(self.is_grabbed);
            cx.set_cursor_visible(!self.is_grabbed);
            cx.set_title(if self.is_grabbed { "Input (F1 frees the pointer)" } else { "Input" });
        }
        if cx.input().pressed(Key::F12) {
            cx.save_screenshot("input.png");
        }
        if cx.input().pressed(Key::Escape)
            || self.last_tick.is_some_and(|last| cx.tick() + 1 >= last)
        {
            cx.quit();
        }
    }

    fn draw(&self, screen: &mut Surface<P>) {
        let [paper, ink, marker] = self.colors;
        screen.clear(paper);
        screen.stroke_rect(screen.bounds(), ink);
        for (row, (name, value)) in (0..).zip(self.report.as_object().into_iter().flatten()) {
            screen.text(name, (8, 8 + 14 * row), ink);
            screen.text(value, (64, 8 + 14 * row), ink);
        }
        screen.text("F1 grabs, F12 saves a picture, Esc quits", (8, 222), ink);
        if let Some([x, y]) = self.pointer {
            screen.line((x - 4, y), (x + 4, y), marker);
            screen.line((x, y - 4), (x, y + 4), marker);
        }
    }

    fn checksum(&self, sum: &mut Checksum) {
        sum.write_bytes(self.report.to_string().as_bytes());
    }
}

impl<P> InputInfo<P> {
    fn read(&mut self, input: &Input) {
        let mouse = input.mouse();
        self.pointer = mouse.position();
        let [right, down] = mouse.motion();
        self.travel =
            [self.travel[0] + right, self.travel[1] + down, self.travel[2] + mouse.wheel()];
        input.edit_text(&mut self.typed, 40);
        self.held = Control::all().filter(|&control| input.held(control)).collect();
        let percent = |stick: [f32; 2]| stick.map(|part| (part * 100.0).round() as i32);
        let pads = input
            .pads()
            .map(|(slot, pad)| (slot, percent(pad.left_stick()), percent(pad.right_stick())));
        self.report = json!({
            "focused": input.is_focused(),
            "held": self.held.iter().map(Control::to_string).collect::<Vec<_>>(),
            "motion": self.travel[..2],
            "pads": pads.collect::<Vec<_>>(),
            "pointer": self.pointer,
            "typed": self.typed,
            "wheel": self.travel[2],
        });
    }
}

fn run<P: Pixel>(flags: Flags, colors: [P; 3]) -> Result<(), Error> {
    let cross = [0, 2, 0, 2, 2, 2, 0, 2, 0].map(|index| (COLORS[index] << 8 | 0xff).to_be_bytes());
    let icon = Image::from_rgba((3, 3), cross.concat())?;
    let scaling = if flags.fit { Scaling::Fit } else { Scaling::Integer };
    let mut app = App::new("Input", (320, 240)).scale(2).scaling(scaling).icon(&icon);
    if let Some(path) = flags.record {
        app = app.record(path);
    }
    if let Some(path) = flags.replay {
        app = app.replay(Recording::load(path)?);
    }
    let info = app.run_and_return(|cx| {
        *cx.palette_mut() = Palette::from_colors(COLORS.map(Rgb::from_hex));
        Ok(InputInfo {
            colors,
            last_tick: flags.ticks,
            is_grabbed: false,
            is_fullscreen: false,
            held: Vec::new(),
            typed: String::new(),
            travel: [0.0; 3],
            pointer: None,
            report: Value::Null,
        })
    })?;
    println!("{}", json!({ "last": info.report }));
    Ok(())
}

fn main() -> Result<(), Error> {
    env_logger::init();
    let flags = Flags::parse();
    if flags.high_color {
        run(flags, COLORS.map(|hex| Rgb565::from(Rgb::from_hex(hex))))
    } else {
        run(flags, [0, 1, 2])
    }
}
