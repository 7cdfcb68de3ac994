//! What a player chooses under Options.

use t3d_core::Storage;
use t3d_core::prelude::*;
use t3d_core::sound::Audio;

pub(crate) const MAX_VOLUME: u8 = 10;
const DEFAULT_VOLUME: u8 = 7;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Act {
    Left,
    Right,
    Down,
    Jump,
    Flare,
    Pause,
}

#[derive(Clone)]
pub(crate) struct Settings {
    pub music: u8,
    pub effects: u8,
    pub keys: Actions<Act>,
}

impl Settings {
    /// Packs the saved settings. The engine hands them to every machine, so that all of them read
    /// this player's keys in the same way.
    pub(crate) fn to_setup(storage: &Storage) -> Vec<u8> {
        let volumes = ["music", "effects"].map(|key| storage.parse(key).unwrap_or(DEFAULT_VOLUME));
        [&volumes, storage.get("keys").unwrap_or_default()].concat()
    }

    pub(crate) fn new(setup: &[u8]) -> Self {
        let (volumes, saved_keys) =
            setup.split_first_chunk().unwrap_or((&[DEFAULT_VOLUME; 2], &[]));
        let [music, effects] = volumes.map(|volume| volume.min(MAX_VOLUME));
        let mut keys = Actions::new().with_axis(Act::Left, Act::Right, Axis::LeftX);
        for (act, key, other_key, button) in [
            (Act::Left, Key::Left, Key::A, PadButton::DPadLeft),
            (Act::Right, Key::Right, Key::D, PadButton::DPadRight),
            (Act::Down, Key::Down, Key::S, PadButton::DPadDown),
            (Act::Jump, Key::Space, Key::Z, PadButton::South),
            (Act::Flare, Key::X, Key::E, PadButton::West),
            (Act::Pause, Key::Escape, Key::P, PadButton::Start),
        ] {
            keys = keys.with(act, key).with(act, other_key).with(act, button);
        }
        if let Err(error) = keys.apply_text(&String::from_utf8_lossy(saved_keys)) {
            eprintln!("saved keys: {error}");
        }
        Self { music, effects, keys }
    }

    pub(crate) fn save(&self, storage: &mut Storage) {
        storage.set("music", self.music.to_string());
        storage.set("effects", self.effects.to_string());
        storage.set("keys", self.keys.to_text());
    }

    pub(crate) fn set_volumes(&self, audio: &Audio) {
        audio.set_music_volume(f32::from(self.music) / f32::from(MAX_VOLUME));
        audio.set_effects_volume(f32::from(self.effects) / f32::from(MAX_VOLUME));
    }
}
