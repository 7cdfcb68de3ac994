//! The knocks and clicks of the table, each as loud as the blow that made it.

use std::time::Duration;

use t3d_core::Vec2;
use t3d_demos::solid::Camera;
use t3d_sound::{Audio, Effect, Error, PlayOptions, Sound, Wave};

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
        let ms = Duration::from_millis;
        let tone = |wave, hz, millis| Effect::new(wave, hz, ms(millis));
        let ring = |hz, millis| tone(Wave::Sine, hz, millis);
        let tick = tone(Wave::Noise, 9000.0, 12).volume(0.7);
        let knock = ring(190.0, 100).slide(-7.0).volume(1.8);
        let buzz = tone(Wave::Square, 196.0, 250).low_pass(1100.0).volume(0.7);
        let click = ring(2900.0, 30).layer(&ring(4300.0, 18).volume(0.5));
        let pocket = knock
            .layer(&ring(420.0, 50).delay(ms(130)))
            .layer(&ring(360.0, 50).delay(ms(210)).volume(0.7))
            .layer(&tone(Wave::Noise, 260.0, 700).delay(ms(200)).volume(0.6));
        let fanfare = tone(Wave::Triangle, 392.0, 360)
            .sequence(&[0.0, 5.0, 9.0, 12.0, 9.0, 12.0, 17.0], ms(120));
        Ok(Self {
            audio,
            strike: tick.layer(&ring(820.0, 40)).layer(&ring(330.0, 60)).to_sound(),
            click: click.layer(&tick.volume(0.7)).to_sound(),
            cushion: knock.layer(&tone(Wave::Noise, 700.0, 50).volume(0.35)).to_sound(),
            pocket: pocket.to_sound(),
            foul: buzz.layer(&buzz.slide(-5.0).delay(ms(180))).to_sound(),
            fanfare: fanfare.volume(0.85).to_sound(),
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
