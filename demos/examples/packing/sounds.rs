//! Wooden knocks, and a chime that climbs as the box fills.

use std::time::Duration;

use t3d_sound::{Audio, Effect, Error, PlayOptions, Sound, Wave};

use crate::rules::PuzzleEvent;

#[derive(Clone)]
pub(crate) struct Sounds {
    audio: Audio,
    click: Sound,
    swish: Sound,
    buzz: Sound,
    knock: Sound,
    chime: Sound,
    start: Sound,
    fanfare: Sound,
}

impl Sounds {
    pub(crate) fn new(audio: Audio) -> Result<Self, Error> {
        let ms = Duration::from_millis;
        let tone = |wave, hz, millis| Effect::new(wave, hz, ms(millis));
        let rattle = tone(Wave::Noise, 3000.0, 25).volume(0.35);
        let knock = tone(Wave::Sine, 240.0, 100).slide(-7.0).volume(1.25).layer(&rattle);
        let chime = tone(Wave::Sine, 523.25, 400).volume(0.7).sequence(&[0.0, 7.0], ms(70));
        let start = tone(Wave::Triangle, 392.0, 240).sequence(&[0.0, 5.0], ms(80));
        let note = tone(Wave::Triangle, 523.25, 600).volume(0.7).delay(ms(300));
        let ending = note.sequence(&[7.0, 12.0], ms(120)).delay(ms(540));
        Ok(Self {
            audio,
            click: tone(Wave::Triangle, 520.0, 70).slide(7.5).volume(0.85).to_sound(),
            swish: tone(Wave::Noise, 1000.0, 140).slide(26.0).volume(0.5).to_sound(),
            buzz: tone(Wave::Square, 130.0, 180).low_pass(750.0).volume(0.85).to_sound(),
            knock: knock.to_sound(),
            chime: knock.layer(&chime.delay(ms(20))).to_sound(),
            start: start.volume(0.85).to_sound(),
            fanfare: note.sequence(&[0.0, 4.0, 7.0, 12.0], ms(120)).layer(&ending).to_sound(),
        })
    }

    /// `progress` is the share of the pieces that are packed.
    pub(crate) fn play(&self, event: PuzzleEvent, progress: f32) {
        let plain = PlayOptions::new();
        let (sound, options) = match event {
            PuzzleEvent::Picked => (&self.click, plain),
            PuzzleEvent::Turned => (&self.swish, plain),
            PuzzleEvent::NoRoomToTurn => (&self.buzz, plain),
            PuzzleEvent::Bumped => (&self.knock, plain.pitch(1.5).volume(0.5)),
            PuzzleEvent::Landed => (&self.knock, plain),
            PuzzleEvent::Seated => (&self.chime, plain.pitch(1.0 + progress)),
        };
        self.audio.play_with(sound, options);
    }

    pub(crate) fn play_click(&self) {
        self.audio.play(&self.click);
    }

    pub(crate) fn play_start(&self) {
        self.audio.play(&self.start);
    }

    pub(crate) fn play_fanfare(&self) {
        self.audio.play(&self.fanfare);
    }
}
