//! Sampled instruments, through rustysynth.

use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::sync::Arc;

use rustysynth::{SoundFontError, Synthesizer, SynthesizerSettings};

use crate::error::{Error, ErrorKind};
use crate::file;
use crate::synth::{Action, BLOCK, Block, CHANNELS, Message, RATE, Synth, control};

const MAX_FILE_BYTES: usize = 1 << 30;

/// A bank of sampled instruments, for [`Music::with_soundfont`](crate::Music::with_soundfont).
/// Clones share it. Needs the `soundfont` feature.
///
/// ```no_run
/// use t3d_sound::{Audio, Music, SoundFont};
///
/// let audio = Audio::open();
/// let font = SoundFont::load("orchestra.sf2")?;
/// audio.play_music(&Music::load("theme.mid")?.with_soundfont(&font));
/// # Ok::<(), t3d_sound::Error>(())
/// ```
#[derive(Clone)]
pub struct SoundFont(Arc<rustysynth::SoundFont>);

impl SoundFont {
    /// Reads an SF2 file of at most 1 GiB. Compressed SF3 files are not read.
    ///
    /// Some damage shows only when a note is played. It then silences that piece of music.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        file::load(path.as_ref(), MAX_FILE_BYTES, Self::from_bytes)
    }

    /// As [`load`](Self::load), from the bytes of a file.
    pub fn from_bytes(mut bytes: &[u8]) -> Result<Self, Error> {
        file::check_size(bytes.len() as u64, MAX_FILE_BYTES)?;
        if !bytes.starts_with(b"RIFF") || bytes.get(8..12) != Some(b"sfbk") {
            return Err(Error::format("not a SoundFont"));
        }
        check_sizes(&bytes[12..]).ok_or_else(|| Error::format("the SoundFont is cut short"))?;
        // rustysynth indexes with numbers from the file, some of them unchecked.
        match catch_unwind(move || rustysynth::SoundFont::new(&mut bytes)) {
            Ok(Ok(font)) => Ok(Self(Arc::new(font))),
            Ok(Err(SoundFontError::UnsupportedSampleFormat)) => {
                Err(Error::new(ErrorKind::Unsupported, "SF3 is not read: convert it to SF2"))
            }
            Ok(Err(error)) => Err(Error::format(format!("the SoundFont is damaged: {error}"))),
            Err(_) => Err(Error::format("the SoundFont is damaged")),
        }
    }

    pub(super) fn synth(&self) -> Option<Box<dyn Synth>> {
        let mut settings = SynthesizerSettings::new(RATE as i32);
        settings.block_size = BLOCK;
        let synth = Synthesizer::new(&self.0, &settings).ok()?;
        Some(Box::new(SampledSynth { synth, has_failed: false }))
    }
}

impl fmt::Debug for SoundFont {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = self.0.get_info().get_bank_name();
        f.debug_struct("SoundFont").field("name", &name).finish_non_exhaustive()
    }
}

/// Checks that the three lists, and the chunks in them, are as long as they say: rustysynth
/// allocates what a chunk claims before it reads.
fn check_sizes(mut bytes: &[u8]) -> Option<()> {
    fn take_chunk<'a>(bytes: &mut &'a [u8]) -> Option<&'a [u8]> {
        let (size, rest) = bytes.get(4..)?.split_first_chunk()?;
        let (body, rest) = rest.split_at_checked(u32::from_le_bytes(*size) as usize)?;
        *bytes = rest;
        Some(body)
    }
    for _ in 0..3 {
        let mut list = take_chunk(&mut bytes)?.get(4..)?;
        while !list.is_empty() {
            take_chunk(&mut list)?;
        }
    }
    Some(())
}

struct SampledSynth {
    synth: Synthesizer,
    has_failed: bool,
}

impl SampledSynth {
    /// A loop shorter than one step of a high note makes rustysynth read out of bounds. That
    /// silences this piece, but must not take the audio thread and every other sound with it.
    fn catching_panics(&mut self, work: impl FnOnce(&mut Synthesizer)) {
        if !self.has_failed {
            self.has_failed = catch_unwind(AssertUnwindSafe(|| work(&mut self.synth))).is_err();
        }
    }

    fn control_all(&mut self, number: u8, value: u8) {
        for channel in 0..CHANNELS as u8 {
            self.send(Message { channel, action: Action::Control { number, value } });
        }
    }
}

impl Synth for SampledSynth {
    fn send(&mut self, Message { channel, action }: Message) {
        let (command, first, second) = match action {
            Action::NoteOff { key } => (0x80, key, 0),
            Action::NoteOn { key, velocity } => (0x90, key, velocity),
            Action::Control { number, value } => (0xb0, number, value),
            Action::Program(program) => (0xc0, program, 0),
            Action::Bend(bend) => (0xe0, (bend & 0x7f) as u8, ((bend + 0x2000) >> 7) as u8),
        };
        self.catching_panics(|synth| {
            synth.process_midi_message(channel.into(), command, first.into(), second.into());
        });
    }

    fn render(&mut self, block: &mut Block) {
        let [left, right] = block;
        self.catching_panics(|synth| synth.render(left, right));
        if self.has_failed || !block.as_flattened().iter().all(|sample| sample.abs() < 1e6) {
            *block = [[0.0; BLOCK]; 2];
        }
    }

    fn release_all(&mut self) {
        self.control_all(control::SUSTAIN, 0);
        self.synth.note_off_all(false);
    }

    fn start_over(&mut self) {
        self.release_all();
        self.synth.reset_all_controllers();
        self.control_all(control::VOLUME, 100);
        self.control_all(control::PAN, 64);
        for channel in 0..CHANNELS as u8 {
            self.send(Message { channel, action: Action::Program(0) });
        }
    }

    fn silence(&mut self) {
        self.synth.note_off_all(true);
    }
}
