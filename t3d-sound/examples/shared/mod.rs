//! What `play` and `sound_info` have in common.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use t3d_sound::{Error, Music, Sound};

pub(crate) enum Asset {
    Sound(Sound),
    Music(Music),
}

impl Asset {
    /// Loads a file by what it holds, whatever its name.
    pub(crate) fn load(path: &Path) -> Result<Self, Error> {
        let mut start = [0; 12];
        let is_midi = match File::open(path).and_then(|mut file| file.read_exact(&mut start)) {
            Ok(()) => start.starts_with(b"MThd") || start.ends_with(b"RMID"),
            Err(_) => path.extension().is_some_and(|name| name.eq_ignore_ascii_case("mid")),
        };
        if is_midi {
            Music::load(path).map(Self::Music)
        } else {
            Sound::load(path).map(Self::Sound)
        }
    }
}
