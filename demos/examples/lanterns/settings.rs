//! What a player chooses under Options.

use t3d_core::{Storage, prelude::*, sound::Audio};

/// Their keys in the storage. Each is from 0 to 10.
pub(crate) const VOLUMES: [&str; 2] = ["music", "effects"];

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
    pub volumes: [u8; 2],
    pub keys: Actions<Act>,
}

/// The engine hands this to every machine, so that all read this player's keys in the same way.
pub(crate) fn pack(storage: &Storage) -> Vec<u8> {
    let volumes = VOLUMES.map(|key| storage.parse(key).unwrap_or(7).min(10));
    [&volumes, storage.get("keys").filter(|keys| keys.len() < 1000).unwrap_or_default()].concat()
}

impl Settings {
    pub(crate) fn unpack(packed: &[u8]) -> Self {
        let (&volumes, saved_keys) = packed.split_first_chunk().unwrap_or((&[7; 2], &[]));
        let mut keys = Actions::new();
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
        keys.bind_axis(Act::Left, Act::Right, Axis::LeftX);
        keys.bind(Act::Down, PadButton::LeftStickDown);
        if let Err(error) = keys.apply_text(&String::from_utf8_lossy(saved_keys)) {
            eprintln!("{error}");
        }
        Self { volumes, keys }
    }

    pub(crate) fn set_volumes(&self, audio: &Audio) {
        audio.set_music_volume(f32::from(self.volumes[0]) / 10.0);
        audio.set_effects_volume(f32::from(self.volumes[1]) / 10.0);
    }
}
