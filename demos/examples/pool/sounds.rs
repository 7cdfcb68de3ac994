//! The knocks and clicks of the table, each as loud as the blow that made it.

use t3d_core::Vec2;
use t3d_demos::solid::Camera;
use t3d_demos::synth::{self, Tone, Wave};
use t3d_sound::{Audio, Error, PlayOptions, Sound};

use crate::balls::{FULL_SPEED, Impact, Obstacle};
use crate::furniture::above;

#[derive(Clone)]
pub(crate) struct Sounds {
    audio: Audio,
    strike: Sound,
    click: Sound,
    cushion: Sound,
    pocket: Sound,
    foul: Sound,
    fanfare: Sound,
}

impl Sounds {
    pub(crate) fn new(audio: Audio) -> Result<Self, Error> {
        let ring = |hz, seconds| Tone::new(Wave::Sine, hz, seconds);
        let tick = Tone::new(Wave::Noise, 9000.0, 0.012);
        let knock = ring(190.0, 0.1).slide_to(120.0);
        let buzz = Tone::new(Wave::Square, 196.0, 0.25).volume(0.15);
        Ok(Self {
            audio,
            strike: synth::mix(&[tick, ring(820.0, 0.04), ring(330.0, 0.06)])?,
            click: synth::mix(&[
                tick.volume(0.2),
                ring(2900.0, 0.03),
                ring(4300.0, 0.018).volume(0.15),
            ])?,
            cushion: synth::mix(&[
                knock.volume(0.5),
                Tone::new(Wave::Noise, 700.0, 0.05).volume(0.15),
            ])?,
            pocket: synth::mix(&[
                knock.volume(0.5),
                ring(420.0, 0.05).after(0.13),
                ring(360.0, 0.05).after(0.21).volume(0.2),
                Tone::new(Wave::Noise, 260.0, 0.7).after(0.2).volume(0.25),
            ])?,
            foul: synth::mix(&[buzz, buzz.slide_to(147.0).after(0.18)])?,
            fanfare: synth::tune(&[392.0, 523.3, 659.3, 784.0, 659.3, 784.0, 1046.5], 0.12)?,
        })
    }

    pub(crate) fn strike(&self, speed: f32, pos: Vec2, camera: &Camera) {
        self.play(&self.strike, speed, pos, camera);
    }

    pub(crate) fn impact(&self, Impact { with, pos, speed, .. }: Impact, camera: &Camera) {
        match with {
            Obstacle::Ball(_) => self.play(&self.click, speed, pos, camera),
            Obstacle::Cushion => self.play(&self.cushion, speed, pos, camera),
            Obstacle::Pocket(_) => self.play(&self.pocket, FULL_SPEED, pos, camera),
        }
    }

    pub(crate) fn foul(&self) {
        self.audio.play(&self.foul);
    }

    pub(crate) fn fanfare(&self) {
        self.audio.play(&self.fanfare);
    }

    fn play(&self, sound: &Sound, speed: f32, pos: Vec2, camera: &Camera) {
        let force = (speed / FULL_SPEED).sqrt();
        let pan = camera.right.dot(above(pos, 0.0)) / 160.0;
        let options = PlayOptions::new().volume(force).pitch(0.9 + 0.2 * force).pan(pan);
        self.audio.play_with(sound, options);
    }
}
