//! Music of every kind: MIDI, MML, streamed recordings and tracker modules.

mod feeder;
mod midi_loop;
mod mml;
mod parse;
mod sequencer;
#[cfg(feature = "soundfont")]
mod soundfont;
#[cfg(feature = "soundfont")]
mod soundfont_cost;

use std::borrow::Cow;
use std::fmt;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

pub(crate) use self::feeder::Feeder;
use self::parse::Song;
pub(crate) use self::sequencer::Sequencer;
#[cfg(feature = "soundfont")]
pub use self::soundfont::SoundFont;
use crate::budget::Budget;
use crate::decode::{self, FileType, Stream};
use crate::error::{Error, ErrorKind};
use crate::file;
use crate::mixer::{MidiPlayback, Sampler, Source};
use crate::options::PlayOptions;
use crate::sound::{MAX_FILE_BYTES, Sound};
use crate::synth::{self, Action, FmSynth, Synth};

const MAX_MIDI_BYTES: usize = 16 << 20;
/// These two bound the memory and the work of a second of streamed music.
const MAX_STREAM_RATE: u32 = 384_000;
const MAX_STREAM_CHANNELS: usize = 8;
/// Enough to tell tunes apart, and few enough to read at each play.
const FINGERPRINT_EVENTS: usize = 1024;

/// A piece of music, ready for [`Audio::play_music`](crate::Audio::play_music). Clones share it.
///
/// | Kind | Feature | How it plays |
/// |---|---|---|
/// | MIDI | | A built-in FM synthesizer has the 128 General MIDI programs and the drums. |
/// | MML text | | The same synthesizer plays it. See [`from_mml`](Self::from_mml). |
/// | Ogg Vorbis, MP3, FLAC | `ogg`, `mp3`, `flac` | It stays compressed, and is decoded as it plays. |
/// | MOD, XM, S3M, IT | `tracker` | It is rendered as it plays. |
/// | WAV | | It is decoded whole, as a [`Sound`] is. |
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
    piece: Piece,
    #[cfg(feature = "soundfont")]
    font: Option<SoundFont>,
}

#[derive(Clone)]
enum Piece {
    Midi(Arc<Song>),
    Stream(Arc<dyn Stream>),
    Sound(Sound),
}

/// A piece that is about to play.
pub(crate) struct Playback {
    pub(crate) source: Source,
    pub(crate) rate: u32,
    /// Present if the source is streamed.
    pub(crate) feeder: Option<Feeder>,
}

impl Music {
    /// Reads a file of any of the kinds above, whatever its name. MIDI may be of type 0, 1 or 2,
    /// or wrapped as RMID.
    ///
    /// The limits are 24 hours, 1 MiB for MML, 16 MiB for MIDI and 1 GiB for the other kinds.
    /// Streamed music is not decoded here, so some damage shows only when it is reached. The music
    /// then stops, and a warning is logged.
    #[doc(alias = "DMusic_Load_MIDI")]
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        file::load(path.as_ref(), MAX_FILE_BYTES, |bytes| Self::read(bytes.into()))
    }

    /// As [`load`](Self::load), from the bytes of a file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        file::check_size(bytes.len() as u64, MAX_FILE_BYTES)?;
        Self::read(bytes.into())
    }

    /// Makes a tune of Music Macro Language text. In every other call it counts as a MIDI file of
    /// type 1, with a track for each voice.
    ///
    /// ```
    /// use t3d_sound::Music;
    ///
    /// let tune = Music::from_mml("t120 l8 o4 cdeg>c2 ; @32 o3 c2g2")?;
    /// assert_eq!(tune.duration().as_secs(), 2);
    /// # Ok::<(), t3d_sound::Error>(())
    /// ```
    ///
    /// | Text | Meaning |
    /// |---|---|
    /// | `c` to `b`, `c+`, `e-`, `r` | A note, a sharp, a flat, a rest. |
    /// | `c8`, `c4.`, `c2^8`, `l8` | An eighth note, a dotted quarter, a tie, the default length. |
    /// | `o4`, `>`, `<` | The octave of middle C, one up, one down. |
    /// | `t120`, `v12`, `q7` | Tempo, volume out of 15, eighths of each note that sound. |
    /// | `@0` to `@127`, `@drums` | A General MIDI instrument, or the drums. |
    /// | `'ceg'2`, `[cd]3` | A chord, a repeat. |
    /// | `;`, `//` | The next voice, a comment. |
    ///
    /// The manual has the rest. An error gives the line, the column and the cause. The limits are
    /// 1 MiB, 15 voices, repeats 16 deep, 250,000 notes and commands once they are written out, and
    /// 24 hours.
    pub fn from_mml(text: &str) -> Result<Self, Error> {
        Ok(Self::new(Piece::Midi(Arc::new(mml::read(text)?))))
    }

    fn read(bytes: Cow<'_, [u8]>) -> Result<Self, Error> {
        let mut budget = Budget::for_file(&bytes);
        let file_type = FileType::of(&bytes, "a MIDI file, a tracker module or a recording");
        if let Ok(FileType::Midi) | Err(_) = file_type {
            file::check_size(bytes.len() as u64, MAX_MIDI_BYTES)?;
        }
        let piece = match file_type {
            Err(error) if error.kind() != ErrorKind::Format => return Err(error),
            Err(unknown) => Piece::Midi(Arc::new(mml::read_file(&bytes, unknown)?)),
            Ok(FileType::Midi) => Piece::Midi(Arc::new(Song::parse(&bytes, &mut budget)?)),
            Ok(FileType::Wav) => Piece::Sound(Sound::decode(bytes)?),
            Ok(streamed) => {
                let stream = decode::open_stream(streamed, bytes.into_owned(), &mut budget)?;
                check_streamable(&*stream)?;
                Piece::Stream(stream)
            }
        };
        Ok(Self::new(piece))
    }

    fn new(piece: Piece) -> Self {
        Self {
            piece,
            #[cfg(feature = "soundfont")]
            font: None,
        }
    }

    /// The same piece, played by the instruments of `font` in place of the built-in ones. Only
    /// MIDI uses instruments, so other music sounds as before.
    #[cfg(feature = "soundfont")]
    #[must_use]
    pub fn with_soundfont(&self, font: &SoundFont) -> Self {
        Self { piece: self.piece.clone(), font: Some(font.clone()) }
    }

    /// The length of the piece played once. For MIDI that is the time of the last event.
    pub fn duration(&self) -> Duration {
        match &self.piece {
            Piece::Midi(song) => song.duration,
            Piece::Stream(stream) => Duration::from_secs(stream.frames()) / stream.rate(),
            Piece::Sound(sound) => sound.duration(),
        }
    }

    /// The time at which the last MIDI note starts or stops. Silence may follow it. For other
    /// music it is the [`duration`](Self::duration).
    pub fn last_note(&self) -> Duration {
        self.song().map_or_else(|| self.duration(), |song| song.last_note)
    }

    /// How many MIDI notes are struck. It is 0 for other music.
    pub fn note_count(&self) -> usize {
        let events = self.song().map_or(&[][..], |song| &song.events);
        events.iter().filter(|event| event.message.is_note_on()).count()
    }

    /// The MIDI file's type: 0 for one track, 1 for tracks played together, 2 for tracks played in
    /// turn. It is 0 for other music.
    pub fn format(&self) -> u16 {
        self.song().map_or(0, |song| song.format)
    }

    /// How many tracks the MIDI file has, which is at least 1. It is 0 for other music.
    pub fn track_count(&self) -> usize {
        self.song().map_or(0, |song| song.track_count)
    }

    pub(crate) fn playback(&self, looping: bool) -> Playback {
        match &self.piece {
            Piece::Midi(song) => {
                let midi = MidiPlayback::new(Sequencer::new(song.clone(), self.synth(), looping));
                Playback { source: Source::Midi(Box::new(midi)), rate: synth::RATE, feeder: None }
            }
            Piece::Stream(stream) => {
                let (feeder, playback) = Feeder::new(stream.clone(), looping);
                let source = Source::Stream(Box::new(playback));
                Playback { source, rate: stream.rate(), feeder: Some(feeder) }
            }
            Piece::Sound(sound) => {
                let options = PlayOptions::new().looping(looping).loop_points(sound.loop_points());
                let source = Source::Sound(Sampler::new(sound, &options));
                Playback { source, rate: sound.rate(), feeder: None }
            }
        }
    }

    /// Tells pieces apart by their contents. Tunes of one tempo often have the same length.
    pub(crate) fn fingerprint(&self) -> u64 {
        let events = self.song().map_or(&[][..], |song| &song.events);
        let notes =
            events.iter().take(FINGERPRINT_EVENTS).filter_map(|event| match event.message.action {
                Action::NoteOn { key, .. } => Some(event.frame << 8 | u64::from(key)),
                _ => None,
            });
        notes.fold(self.duration().as_nanos() as u64, |hash, note| {
            (hash ^ note).wrapping_mul(0x100_0000_01b3)
        })
    }

    fn song(&self) -> Option<&Song> {
        match &self.piece {
            Piece::Midi(song) => Some(song),
            Piece::Stream(_) | Piece::Sound(_) => None,
        }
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

fn check_streamable(stream: &dyn Stream) -> Result<(), Error> {
    let (rate, channels) = (stream.rate(), stream.channels());
    if rate > MAX_STREAM_RATE || channels > MAX_STREAM_CHANNELS {
        let cause = format!(
            "{channels} channels at {rate} Hz are past the limit for music, \
             which is {MAX_STREAM_CHANNELS} channels at {MAX_STREAM_RATE} Hz"
        );
        return Err(Error::new(ErrorKind::TooLarge, cause));
    }
    parse::check_duration(stream.frames() as f64 / f64::from(rate))
}
