//! What the player hears: the menu's music, and the race from their own car.

use std::time::Duration;

use t3d_core::Assets;
use t3d_sound::{Audio, Music, MusicOptions, PlayOptions, Sound, Voice};

use crate::Error;
use crate::rules::{CARS, Car, GREEN_TICK, RaceState, TICK_RATE, TOP_SPEED};

/// A rival this many pixels away is silent.
const EARSHOT: f32 = 560.0;
/// A rival this far to one side is panned as far as it goes.
const STAGE_HALF_WIDTH: f32 = 240.0;
const IDLE_PITCH: f32 = 0.8;
const PITCH_RANGE: f32 = 1.6;
/// No two engines are quite in tune, or they would merge into one.
const DETUNE: [f32; CARS] = [1.0, 1.06, 0.93, 1.12];
/// The softest knock worth hearing, as a speed.
const MIN_IMPACT: f32 = 0.4;
const FADE: Duration = Duration::from_millis(300);

/// The sounds that play once.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Cue {
    Click,
    Beep,
    Go,
    Lap,
    Win,
    Lose,
}

#[derive(Debug)]
pub(crate) struct Sounds {
    audio: Audio,
    music: Music,
    is_music_on: bool,
    /// In the order of [`Cue`].
    cues: [Sound; 6],
    engine: Sound,
    skid: Sound,
    grass: Sound,
    bump: Sound,
    engines: [Voice; CARS],
    skidding: Voice,
    rumbling: Voice,
}

impl Sounds {
    pub(crate) fn load(assets: &Assets, audio: Audio) -> Result<Sounds, Error> {
        Ok(Sounds {
            audio,
            music: assets.music("menu.mid")?,
            is_music_on: false,
            cues: [
                assets.sound("click.wav")?,
                assets.sound("beep.wav")?,
                assets.sound("go.wav")?,
                assets.sound("lap.wav")?,
                assets.sound("win.wav")?,
                assets.sound("lose.wav")?,
            ],
            engine: assets.sound("engine.wav")?,
            skid: assets.sound("skid.wav")?,
            grass: assets.sound("grass.wav")?,
            bump: assets.sound("bump.wav")?,
            engines: Default::default(),
            skidding: Voice::default(),
            rumbling: Voice::default(),
        })
    }

    pub(crate) fn play(&self, cue: Cue) {
        self.audio.play_with(&self.cues[cue as usize], PlayOptions::new().volume(0.3));
    }

    pub(crate) fn is_muted(&self) -> bool {
        self.audio.effects_volume() == 0.0
    }

    pub(crate) fn set_muted(&self, is_muted: bool) {
        let volume = if is_muted { 0.0 } else { 1.0 };
        self.audio.set_effects_volume(volume);
        self.audio.set_music_volume(volume);
    }

    /// Starts or fades out the music. Asking for its present state does nothing.
    pub(crate) fn set_music(&mut self, is_on: bool) {
        match (self.is_music_on, is_on) {
            (false, true) => {
                self.audio.play_music_with(&self.music, MusicOptions::new().looping(true))
            }
            (true, false) => self.audio.fade_out_music(FADE),
            _ => {}
        }
        self.is_music_on = is_on;
    }

    /// Starts the cars' loops, silent until [`Sounds::follow`] sets them.
    pub(crate) fn start_cars(&mut self) {
        self.stop_cars();
        let options = PlayOptions::new().looping(true).volume(0.0);
        self.engines =
            std::array::from_fn(|_| self.audio.play_with(&self.engine, options.pitch(IDLE_PITCH)));
        self.skidding = self.audio.play_with(&self.skid, options);
        self.rumbling = self.audio.play_with(&self.grass, options);
    }

    pub(crate) fn stop_cars(&self) {
        let loops = self.engines.iter().chain([&self.skidding, &self.rumbling]);
        for voice in loops {
            voice.fade_out(FADE);
        }
    }

    /// Plays a tick of the race as it sounds in car `own`.
    pub(crate) fn follow(&self, state: &RaceState, own: usize) {
        match state.tick {
            GREEN_TICK => self.play(Cue::Go),
            tick if tick < GREEN_TICK && tick.is_multiple_of(TICK_RATE) => self.play(Cue::Beep),
            _ => {}
        }
        let listener = &state.cars[own];
        let (mut skid, mut knock) = ((0.0, 0.0), (0.0, 0.0));
        for (index, (car, engine)) in state.cars.iter().zip(&self.engines).enumerate() {
            let (nearness, pan) = if index == own { (1.0, 0.0) } else { placement(car, listener) };
            engine.set_pitch(
                (IDLE_PITCH + PITCH_RANGE * car.revs) * DETUNE[(index + CARS - own) % CARS],
            );
            engine.set_volume(nearness * (0.14 + 0.2 * car.revs));
            engine.set_pan(pan);
            skid = louder(skid, (nearness * car.skid(), pan));
            if car.impact > MIN_IMPACT {
                knock = louder(knock, (nearness * (0.3 + car.impact / TOP_SPEED), pan));
            }
        }
        self.skidding.set_volume(0.3 * skid.0);
        self.skidding.set_pan(skid.1);
        self.rumbling.set_volume(if listener.on_grass { 0.14 * listener.speed() } else { 0.0 });
        if knock.0 > 0.0 {
            self.audio.play_with(
                &self.bump,
                PlayOptions::new().volume(0.55 * knock.0.min(1.0)).pan(knock.1),
            );
        }
    }
}

/// A rival's share of full volume, and its pan.
fn placement(rival: &Car, listener: &Car) -> (f32, f32) {
    let offset = rival.pos - listener.pos;
    let nearness = (1.0 - offset.length() / EARSHOT).max(0.0);
    (0.75 * nearness * nearness, (offset.x / STAGE_HALF_WIDTH).clamp(-0.9, 0.9))
}

/// The louder of two pairs of volume and pan.
fn louder(a: (f32, f32), b: (f32, f32)) -> (f32, f32) {
    if b.0 > a.0 { b } else { a }
}
