//! A sound for each [`Event`].

use std::time::Duration;

use t3d_sound::{Audio, Effect, Error, PlayOptions, Sound, Wave};

use crate::boards::{Kind, SHAFT_WIDTH};
use crate::world::{Ending, Event};

#[derive(Clone)]
pub(crate) struct Sounds {
    audio: Audio,
    start: Sound,
    thud: Sound,
    boing: Sound,
    crack: Sound,
    clang: Sound,
    rubble: Sound,
    spiked: Sound,
    fell: Sound,
}

impl Sounds {
    pub(crate) fn new(audio: Audio) -> Result<Self, Error> {
        let ms = Duration::from_millis;
        let tone = |wave, hz, millis| Effect::new(wave, hz, ms(millis));
        let grit = tone(Wave::Noise, 4000.0, 50).volume(0.6);
        let thump = tone(Wave::Sine, 220.0, 120).slide(-13.0);
        let wail = tone(Wave::Square, 520.0, 700).slide(-22.0).low_pass(2200.0);
        let start = tone(Wave::Triangle, 392.0, 210).sequence(&[0.0, 5.0, 9.0, 12.0], ms(70));
        let crack =
            [80, 200, 400].iter().fold(grit.clone(), |all, &at| all.layer(&grit.delay(ms(at))));
        Ok(Self {
            audio,
            start: start.volume(0.85).to_sound(),
            thud: thump.volume(1.6).layer(&grit.volume(0.4)).to_sound(),
            boing: tone(Wave::Triangle, 200.0, 350).slide(30.0).volume(1.3).to_sound(),
            crack: crack.to_sound(),
            clang: thump.layer(&tone(Wave::Sine, 1244.0, 200).volume(0.5)).to_sound(),
            rubble: tone(Wave::Noise, 1800.0, 400).slide(-22.0).to_sound(),
            spiked: wail.layer(&grit.volume(1.6)).to_sound(),
            fell: tone(Wave::Sine, 1300.0, 1100).slide(-22.0).to_sound(),
        })
    }

    pub(crate) fn play_start(&self) {
        self.audio.play(&self.start);
    }

    /// `x` is the player's place across the shaft.
    pub(crate) fn play(&self, event: Event, x: f32) {
        let sound = match event {
            Event::Landed(Kind::Plain) => &self.thud,
            Event::Landed(Kind::Spring) => &self.boing,
            Event::Landed(Kind::Crumbling) => &self.crack,
            Event::Landed(Kind::Moving) => &self.clang,
            Event::Crumbled => &self.rubble,
            Event::Ended(Ending::Spiked) => &self.spiked,
            Event::Ended(Ending::Fell) => &self.fell,
        };
        self.audio.play_with(sound, PlayOptions::new().pan(x / SHAFT_WIDTH - 0.5));
    }
}
