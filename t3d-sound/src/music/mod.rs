//! MIDI files, and playing them through a synthesizer.

mod parse;
mod sequencer;
#[cfg(feature = "soundfont")]
mod soundfont;

use std::fmt;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use self::parse::Song;
pub(crate) use self::sequencer::Sequencer;
#[cfg(feature = "soundfont")]
pub use self::soundfont::SoundFont;
use crate::error::Error;
use crate::file;
use crate::synth::{FmSynth, Synth};

const MAX_FILE_BYTES: usize = 16 << 20;

/// A MIDI file in memory, ready for [`Audio::play_music`](crate::Audio::play_music). Clones share
/// it.
///
/// A built-in FM synthesizer plays the 128 General MIDI programs and the drums, so there is
/// nothing to install.
///
/// ```no_run
/// use t3d_sound::{Audio, Music, MusicOptions};
///
/// let audio = Audio::open();
/// let theme = Music::load("theme.mid")?;
/// audio.play_music_with(&theme, MusicOptions::new().looping(true));
/// # Ok::<(), t3d_sound::Error>(())
/// ```
#[derive(Clone)]
#[doc(alias = "DMusic_Delete_MIDI", alias = "DMusic_Delete_All_MIDI")]
pub struct Music {
    song: Arc<Song>,
    #[cfg(feature = "soundfont")]
    font: Option<SoundFont>,
}

impl Music {
    /// Reads a standard MIDI file of type 0, 1 or 2, or one wrapped as RMID. The limits are 16 MiB
    /// and 24 hours.
    #[doc(alias = "DMusic_Load_MIDI")]
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        file::load(path.as_ref(), MAX_FILE_BYTES, Self::from_bytes)
    }

    /// As [`load`](Self::load), from the bytes of a file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        file::check_size(bytes.len() as u64, MAX_FILE_BYTES)?;
        Ok(Self {
            song: Arc::new(Song::parse(bytes)?),
            #[cfg(feature = "soundfont")]
            font: None,
        })
    }

    /// The same piece, played by the instruments of `font` in place of the built-in ones.
    #[cfg(feature = "soundfont")]
    #[must_use]
    pub fn with_soundfont(&self, font: &SoundFont) -> Self {
        Self { song: self.song.clone(), font: Some(font.clone()) }
    }

    /// The time of the last event, which is also the length of one pass of a loop.
    pub fn duration(&self) -> Duration {
        self.song.duration
    }

    /// The time at which the last note starts or stops. Silence may follow it.
    pub fn last_note(&self) -> Duration {
        self.song.last_note
    }

    /// How many notes are struck.
    pub fn note_count(&self) -> usize {
        self.song.events.iter().filter(|event| event.message.is_note_on()).count()
    }

    /// The file's type: 0 for one track, 1 for tracks played together, 2 for tracks played in turn.
    pub fn format(&self) -> u16 {
        self.song.format
    }

    /// How many tracks the file has.
    pub fn track_count(&self) -> usize {
        self.song.track_count
    }

    pub(crate) fn sequencer(&self, looping: bool) -> Sequencer {
        Sequencer::new(self.song.clone(), self.synth(), looping)
    }

    fn synth(&self) -> Box<dyn Synth> {
        #[cfg(feature = "soundfont")]
        if let Some(synth) = self.font.as_ref().and_then(SoundFont::synth) {
            return synth;
        }
        Box::new(FmSynth::new())
    }
}

impl fmt::Debug for Music {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Music")
            .field("duration", &self.duration())
            .field("track_count", &self.track_count())
            .finish_non_exhaustive()
    }
}
