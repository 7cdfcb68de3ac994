//! A sound for each [`Event`].

use t3d_demos::synth::{self, Tone, Wave};
use t3d_sound::{Audio, Error, PlayOptions, Sound};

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
        let grit = Tone::new(Wave::Noise, 4000.0, 0.05).volume(0.25);
        let thump = Tone::new(Wave::Sine, 220.0, 0.12).slide_to(90.0).volume(0.45);
        let wail = Tone::new(Wave::Square, 520.0, 0.7).slide_to(70.0).volume(0.2);
        Ok(Self {
            audio,
            start: synth::tune(&[392.0, 523.3, 659.3, 784.0], 0.07)?,
            thud: synth::mix(&[thump, grit.volume(0.1)])?,
            boing: synth::mix(&[Tone::new(Wave::Triangle, 180.0, 0.35)
                .slide_to(900.0)
                .volume(0.45)])?,
            crack: synth::mix(&[grit, grit.after(0.08), grit.after(0.2), grit.after(0.4)])?,
            clang: synth::mix(&[
                thump.volume(0.3),
                Tone::new(Wave::Sine, 1244.0, 0.2).volume(0.15),
            ])?,
            rubble: synth::mix(&[Tone::new(Wave::Noise, 1800.0, 0.4).slide_to(300.0).volume(0.4)])?,
            spiked: synth::mix(&[grit.volume(0.4), wail])?,
            fell: synth::mix(&[Tone::new(Wave::Sine, 1300.0, 1.1).slide_to(200.0)])?,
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
