//! A small game that uses every kind of input. `version1.t3drec` is of this game, so its rules
//! and its picture must not change.

use std::path::Path;

use t3d_core::Error;
use t3d_core::input::Event;
use t3d_core::prelude::*;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Rover {
    pub(crate) pos: Vec2,
    heading: f32,
    speed: f32,
    color: u8,
    target: Option<[i32; 2]>,
    letters: usize,
}

impl Rover {
    /// The set-up, if there is one, is the speed in tenths of a pixel.
    pub(crate) fn new(cx: &mut Context) -> Self {
        *cx.palette_mut() = Palette::from_colors((0..=255).map(|n| Rgb::new(n, 255 - n, n / 2)));
        Self {
            pos: Vec2::new(32.0, 24.0),
            heading: cx.rng().range(0.0..6.0),
            speed: f32::from(*cx.setup().first().unwrap_or(&10)) / 10.0,
            color: 1,
            target: None,
            letters: 0,
        }
    }
}

impl Game for Rover {
    fn update(&mut self, cx: &mut Context) {
        let (input, mouse) = (cx.input(), cx.input().mouse());
        self.heading += input.direction()[0] * 0.1 + mouse.wheel() * 0.3 + mouse.motion()[0] * 0.01;
        let throttle = input.pad(1).axis(Axis::RightTrigger) - input.direction()[1];
        self.pos += Vec2::from_angle(self.heading) * (throttle * self.speed);
        self.pos = Vec2::new(self.pos.x.rem_euclid(64.0), self.pos.y.rem_euclid(48.0));
        self.letters += input.text().len();
        if input.pressed(MouseButton::Left) {
            self.target = mouse.position();
        }
        if input.pressed(Key::Space) || input.pressed(PadButton::Raw(7)) {
            self.color = cx.rng().range(1..=200);
        }
        if cx.input().pressed(Key::P) {
            cx.palette_mut().rotate(0..=255);
        }
        if cx.input().pressed(Key::Escape) {
            cx.quit();
        }
        assert!(!cx.input().pressed(Key::Delete), "the rover crashed");
    }

    fn draw(&self, screen: &mut Surface) {
        let Point { x, y } = self.pos.into();
        screen.fill_rect((0, 46, self.letters as i32, 2), 90);
        screen.fill_rect((x - 2, y - 2, 5, 5), self.color);
        if let Some([x, y]) = self.target {
            screen.set_pixel((x, y), 255);
        }
    }

    fn checksum(&self, sum: &mut Checksum) {
        let [x, y] = self.target.unwrap_or([-1, -1]);
        sum.write_vec2(self.pos).write_f32(self.heading).write_u64(self.letters as u64);
        sum.write_i32(x).write_i32(y);
    }
}

pub(crate) fn app() -> App {
    App::new("Rover", (64, 48)).version("1.0")
}

pub(crate) fn start(app: App) -> Result<Headless<Rover>, Error> {
    app.headless(|cx| Ok(Rover::new(cx)))
}

pub(crate) const TOUR_TICKS: u64 = 7 * TOUR.len() as u64;

/// One event every seven ticks, of every kind.
const TOUR: [Event; 22] = {
    use Event::*;
    [
        KeyDown(Key::Up),
        KeyDown(Key::Right),
        KeyRepeat(Key::Right),
        KeyUp(Key::Right),
        KeyDown(Key::Space),
        Text('é'),
        MouseAt([50, 9]),
        MouseDown(MouseButton::Left),
        MouseUp(MouseButton::Left),
        MouseMotion([12.5, -3.0]),
        MouseOutside,
        Wheel([0.0, -2.0]),
        FocusLost,
        FocusGained,
        PadConnected(1),
        PadAxis(1, Axis::RightTrigger, 0.83),
        PadDown(1, PadButton::DPadLeft),
        PadUp(1, PadButton::DPadLeft),
        PadDown(1, PadButton::Raw(7)),
        PadUp(1, PadButton::Raw(7)),
        KeyDown(Key::P),
        PadDisconnected(1),
    ]
};

/// Plays the tour, calling `watch` after each tick.
pub(crate) fn tour(run: &mut Headless<Rover>, mut watch: impl FnMut(&mut Headless<Rover>)) {
    for event in TOUR {
        run.send(event);
        for _ in 0..7 {
            run.step(1).unwrap();
            watch(run);
        }
    }
}

pub(crate) fn record_tour(path: &Path) -> Rover {
    let mut run = start(app().seed(0x5eed).tick_rate(50).setup([13]).record(path)).unwrap();
    tour(&mut run, |_| {});
    run.finish().unwrap()
}

pub(crate) const VERSION_1: &[u8] = include_bytes!("version1.t3drec");

pub(crate) fn recorded_tour() -> Recording {
    Recording::from_bytes(VERSION_1).unwrap()
}
