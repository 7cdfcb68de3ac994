//! What `play` and `sound_info` have in common.

use std::path::Path;

use t3d_sound::{Error, ErrorKind, Music, Sound};

pub(crate) enum Asset {
    Sound(Sound),
    Music(Music),
}

impl Asset {
    /// Loads a file by what it holds, or as MML if its name says so. A recording is decoded whole.
    pub(crate) fn load(path: &Path) -> Result<Self, Error> {
        match Sound::load(path) {
            Ok(sound) => Ok(Self::Sound(sound)),
            // It may be MIDI, a tracker module, or a recording too long to decode whole.
            Err(error) if matches!(error.kind(), ErrorKind::Unsupported | ErrorKind::TooLarge) => {
                Music::load(path).map(Self::Music)
            }
            // MML has no signature, so other text must not be taken for it.
            Err(_) if path.extension().is_some_and(|name| name.eq_ignore_ascii_case("mml")) => {
                Music::load(path).map(Self::Music)
            }
            Err(error) => Err(error),
        }
    }
}
