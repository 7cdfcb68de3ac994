//! Wooden knocks, and a chime that climbs as the box fills.

use t3d_demos::synth::{Tone, Wave, mix, tune};
use t3d_sound::{Audio, Error, PlayOptions, Sound};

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
        let knock = Tone::new(Wave::Sine, 240.0, 0.1).slide_to(150.0).volume(0.35);
        let rattle = Tone::new(Wave::Noise, 3000.0, 0.025).volume(0.15);
        let ring = |hz, delay| Tone::new(Wave::Sine, hz, 0.4).volume(0.2).after(delay);
        Ok(Self {
            audio,
            click: mix(&[Tone::new(Wave::Triangle, 520.0, 0.07).slide_to(780.0)])?,
            swish: mix(&[Tone::new(Wave::Noise, 900.0, 0.14).slide_to(3500.0).volume(0.2)])?,
            buzz: mix(&[Tone::new(Wave::Square, 130.0, 0.18).volume(0.18)])?,
            knock: mix(&[knock, rattle])?,
            chime: mix(&[knock, rattle, ring(523.25, 0.02), ring(784.0, 0.09)])?,
            start: tune(&[392.0, 523.25], 0.08)?,
            fanfare: mix(&[
                (523.25, 0.3),
                (659.25, 0.42),
                (784.0, 0.54),
                (1046.5, 0.66),
                (784.0, 0.84),
                (1046.5, 0.96),
            ]
            .map(|(hz, delay)| Tone::new(Wave::Triangle, hz, 0.6).volume(0.25).after(delay)))?,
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
