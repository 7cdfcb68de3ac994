//! Sampled instruments, through rustysynth.

use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::sync::Arc;

use rustysynth::{SoundFontError, Synthesizer, SynthesizerSettings};

use super::soundfont_cost;
use crate::budget::Budget;
use crate::error::{Error, ErrorKind};
use crate::file;
use crate::synth::{Action, BLOCK, Block, CHANNELS, Message, RATE, Synth, control};

const MAX_FILE_BYTES: usize = 1 << 30;
/// The steps that the notes of one block may take to start: about as long as the block lasts. Only
/// a font of very many layers, given dozens of notes at once, comes near it.
const STEPS_PER_BLOCK: u64 = 1 << 20;

/// The controllers that bring one of rustysynth's channels back to how it started. Its own reset
/// keeps the bank, tuning, bend range, volume, pan and effects, as MIDI's does.
const FRESH_CHANNEL: [(u8, u8); 17] = {
    const BANK: u8 = 0;
    const VOLUME_FINE: u8 = 39;
    const PAN_FINE: u8 = 42;
    const CHORUS: u8 = 93;
    use control::{DATA, DATA_FINE, PAN, PARAMETER, PARAMETER_FINE, RESET, REVERB, VOLUME};
    [
        (BANK, 0),
        (VOLUME, 100),
        (VOLUME_FINE, 0),
        (PAN, 64),
        (PAN_FINE, 0),
        (REVERB, 40),
        (CHORUS, 0),
        (PARAMETER, 0),
        // The bend range.
        (PARAMETER_FINE, 0),
        (DATA, 2),
        (DATA_FINE, 0),
        // Fine tuning.
        (PARAMETER_FINE, 1),
        (DATA, 64),
        (DATA_FINE, 0),
        // Coarse tuning.
        (PARAMETER_FINE, 2),
        (DATA, 64),
        (RESET, 0),
    ]
};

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
pub struct SoundFont {
    font: Arc<rustysynth::SoundFont>,
    /// How many notes may start in one block. Further ones are left out.
    notes_per_block: u64,
}

impl SoundFont {
    /// Reads an SF2 file of at most 1 GiB. Compressed SF3 files are not read, and neither is a
    /// font in which one note would start hundreds of samples.
    ///
    /// Some damage shows only when a note is played. It then silences that piece of music.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        file::load(path.as_ref(), MAX_FILE_BYTES, |bytes| Self::from_bytes(&bytes))
    }

    /// As [`load`](Self::load), from the bytes of a file.
    pub fn from_bytes(mut bytes: &[u8]) -> Result<Self, Error> {
        file::check_size(bytes.len() as u64, MAX_FILE_BYTES)?;
        if !bytes.starts_with(b"RIFF") || bytes.get(8..12) != Some(b"sfbk") {
            return Err(Error::format("not a SoundFont"));
        }
        let mut budget = Budget::for_file(bytes);
        soundfont_cost::charge_loading(bytes, &mut budget)?;
        // rustysynth indexes with numbers from the file, some of them unchecked.
        match catch_unwind(move || rustysynth::SoundFont::new(&mut bytes)) {
            Ok(Ok(font)) => {
                let note_steps = soundfont_cost::note_steps(&font, &mut budget)?;
                Ok(Self { font: Arc::new(font), notes_per_block: STEPS_PER_BLOCK / note_steps })
            }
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
        let synth = Synthesizer::new(&self.font, &settings).ok()?;
        let notes_per_block = self.notes_per_block;
        Some(Box::new(SampledSynth {
            synth,
            notes_per_block,
            notes_in_block: 0,
            has_failed: false,
        }))
    }
}

impl fmt::Debug for SoundFont {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = self.font.get_info().get_bank_name();
        f.debug_struct("SoundFont").field("name", &name).finish_non_exhaustive()
    }
}

struct SampledSynth {
    synth: Synthesizer,
    notes_per_block: u64,
    notes_in_block: u64,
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
            Action::NoteOn { .. } if self.notes_in_block == self.notes_per_block => return,
            Action::NoteOn { key, velocity } => {
                self.notes_in_block += 1;
                (0x90, key, velocity)
            }
            Action::Control { number, value } => (0xb0, number, value),
            Action::Program(program) => (0xc0, program, 0),
            Action::Bend(bend) => (0xe0, (bend & 0x7f) as u8, ((bend + 0x2000) >> 7) as u8),
        };
        self.catching_panics(|synth| {
            synth.process_midi_message(channel.into(), command, first.into(), second.into());
        });
    }

    fn render(&mut self, block: &mut Block) {
        self.notes_in_block = 0;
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
        for (number, value) in FRESH_CHANNEL {
            self.control_all(number, value);
        }
        for channel in 0..CHANNELS as u8 {
            self.send(Message { channel, action: Action::Program(0) });
        }
    }

    fn silence(&mut self) {
        self.synth.note_off_all(true);
    }
}
