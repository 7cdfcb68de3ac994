//! The game that the browser tests play. It reports in its title, and obeys typed capitals.

use std::time::Duration;

use t3d_core::input::Event;
use t3d_core::prelude::*;
use t3d_core::{Checksum, Flags, Scaling, TouchPad};
use t3d_sound::{Audio, Music, MusicOptions, PlayOptions, Sound};

struct Probe {
    at: Vec2,
    /// Changed by the generator, floating point and touches, for a replay to get wrong.
    wander: f32,
    name: String,
    events: Vec<String>,
    is_grabbing: bool,
    audio: Audio,
    tone: Sound,
}

impl Probe {
    fn obey(&mut self, command: char, cx: &mut Context) {
        match command {
            'B' => _ = self.audio.play(&self.tone),
            'T' => _ = self.audio.play_with(&self.tone, PlayOptions::new().looping(true)),
            'M' => {
                match Music::from_bytes(include_bytes!("../../../t3d-sound/tests/data/loop.ogg")) {
                    Ok(music) => {
                        self.audio.play_music_with(&music, MusicOptions::new().looping(true))
                    }
                    Err(error) => cx.fail(error),
                }
            }
            'S' => _ = cx.storage_mut().set("name", &self.name),
            'I' => cx.save_screenshot("shots/probe.png"),
            'F' => cx.set_fullscreen(!cx.is_fullscreen()),
            'G' => self.is_grabbing ^= true,
            'R' => cx.rumble(0, 1.0, 0.5, Duration::from_millis(200)),
            'C' => self.events.clear(),
            'Q' => cx.quit(),
            'E' => cx.fail("the probe was told to fail"),
            'P' => panic!("the probe was told to <panic>"),
            _ => {}
        }
    }

    fn report(&self, cx: &Context) -> String {
        let input = cx.input();
        let touches: Vec<_> = input.touches().iter().map(|touch| touch.position()).collect();
        format!(
            r#"{{"tick":{},"seed":"{}","at":{:?},"direction":{:?},"mouse":{:?},"touches":{touches:?},
            "name":{:?},"fullscreen":{},"events":{:?}}}"#,
            cx.tick(),
            cx.seed(),
            [self.at.x, self.at.y],
            input.direction(),
            input.mouse().position().map_or(Vec::new(), Vec::from),
            self.name,
            cx.is_fullscreen(),
            self.events,
        )
    }
}

impl Game for Probe {
    fn update(&mut self, cx: &mut Context) {
        self.at += cx.direction() * 0.25;
        self.wander = t3d_core::math::sin(self.wander * 3.0 + cx.rng().range(0.0..1.0));
        for touch in cx.input().touches() {
            self.wander += touch.position()[0] as f32;
        }
        for event in cx.input().events().to_vec() {
            self.events.push(format!("{event:?}"));
            match event {
                Event::Text(_) if cx.is_monkey() => {}
                Event::Text(command @ 'A'..='Z') => self.obey(command, cx),
                Event::Text('\u{8}') => _ = self.name.pop(),
                Event::Text(typed) => self.name.push(typed),
                _ => {}
            }
        }
        cx.set_cursor_grabbed(self.is_grabbing);
        cx.set_cursor_visible(!self.is_grabbing);
        cx.set_title(self.report(cx));
    }

    /// White stripes a pixel wide along the top, and an orange square, on blue.
    fn draw(&self, screen: &mut Surface) {
        screen.clear(1);
        for x in 0..screen.width() {
            screen.fill_rect((x, 0, 1, 20), if x % 2 == 0 { 0 } else { 3 });
        }
        screen.fill_rect((self.at.x as i32 - 5, self.at.y as i32 - 5, 10, 10), 2);
    }

    fn checksum(&self, sum: &mut Checksum) {
        for part in [self.at.x, self.at.y, self.wander] {
            sum.write_u64(part.to_bits().into());
        }
        sum.write_bytes(self.name.as_bytes());
    }
}

fn main() -> Result<(), t3d_core::Error> {
    let (flags, own) = Flags::from_env();
    let has = |flag: &str| own.iter().any(|given| given == flag);
    assert!(!has("--panic-in-main"), "the probe was told to panic early");
    if has("--load-in-main") {
        Image::load("art/missing.png")?;
    }
    let scaling = if has("--integer") { Scaling::Integer } else { Scaling::Fit };
    let pad = if has("--no-pad") { TouchPad::none() } else { TouchPad::standard() };
    let app = App::new("Probe", (160, 120)).assets(t3d_core::assets!("assets"));
    app.scaling(scaling).touch_pad(pad).flags_with(flags).run(|cx| {
        assert_eq!(cx.assets().text("words\\PROOF.txt")?, "embedded");
        if has("--fail-in-build") {
            return Err("the probe was told not to start".into());
        }
        *cx.palette_mut() =
            Palette::from_colors([0, 0x2040a0, 0xff8000, 0xffffff].map(Rgb::from_hex));
        // A quarter of a second at 440 Hz, which is a whole number of cycles.
        let wave = |frame| 0.4 * t3d_core::math::sin(frame as f32 / 100.0 * std::f32::consts::TAU);
        let samples: Vec<f32> = (0..11_000).map(|frame| wave(frame % 100)).collect();
        let mut probe = Probe {
            at: Vec2::new(80.0, 70.0),
            wander: 0.0,
            name: cx.storage().text("name").unwrap_or_default().to_owned(),
            events: Vec::new(),
            is_grabbing: false,
            audio: cx.audio().clone(),
            tone: Sound::from_samples(44_000, 1, &samples)?,
        };
        if has("--tone") {
            probe.obey('T', cx);
        }
        Ok(probe)
    })?;
    assert!(!has("--must-not-return"), "`run` has returned");
    Ok(())
}
