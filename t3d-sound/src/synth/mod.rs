//! The built-in General MIDI synthesizer, and what the sequencer asks of any synthesizer.

mod channel;
mod drums;
mod fm;
mod instruments;
mod note;
mod oscillator;
mod patch;
mod reverb;

pub(crate) use self::fm::FmSynth;

/// Synthesizers always run at this rate and the mixer resamples them, so a change of device
/// disturbs nothing.
pub(crate) const RATE: u32 = 48_000;
/// Messages take effect between blocks of this many frames: 1.3 ms.
pub(crate) const BLOCK: usize = 64;
const BLOCK_SECONDS: f32 = BLOCK as f32 / RATE as f32;
pub(crate) const CHANNELS: usize = 16;
pub(crate) const DRUM_CHANNEL: u8 = 9;

/// The left and the right samples.
pub(crate) type Block = [[f32; BLOCK]; 2];

#[derive(Clone, Copy)]
pub(crate) struct Message {
    /// Below [`CHANNELS`].
    pub(crate) channel: u8,
    pub(crate) action: Action,
}

impl Message {
    pub(crate) fn is_note_on(self) -> bool {
        matches!(self.action, Action::NoteOn { .. })
    }
}

/// Bytes are below 128.
#[derive(Clone, Copy)]
pub(crate) enum Action {
    /// The velocity is above 0.
    NoteOn {
        key: u8,
        velocity: u8,
    },
    NoteOff {
        key: u8,
    },
    Control {
        number: u8,
        value: u8,
    },
    Program(u8),
    /// From -8192 to 8191.
    Bend(i16),
}

/// MIDI controller numbers.
pub(crate) mod control {
    pub(crate) const MODULATION: u8 = 1;
    pub(crate) const DATA: u8 = 6;
    pub(crate) const VOLUME: u8 = 7;
    pub(crate) const PAN: u8 = 10;
    pub(crate) const EXPRESSION: u8 = 11;
    pub(crate) const DATA_FINE: u8 = 38;
    pub(crate) const SUSTAIN: u8 = 64;
    pub(crate) const REVERB: u8 = 91;
    pub(crate) const OTHER_PARAMETER_FINE: u8 = 98;
    pub(crate) const OTHER_PARAMETER: u8 = 99;
    pub(crate) const PARAMETER_FINE: u8 = 100;
    pub(crate) const PARAMETER: u8 = 101;
    pub(crate) const EMIDI_TRACK: u8 = 110;
    /// Not in the standard, but many games follow RPG Maker in this.
    pub(crate) const LOOP_START: u8 = 111;
    pub(crate) const SOUND_OFF: u8 = 120;
    pub(crate) const RESET: u8 = 121;
    /// This and all above it end the channel's notes.
    pub(crate) const NOTES_OFF: u8 = 123;
}

/// Runs in the audio callback, so no method may allocate or free.
pub(crate) trait Synth: Send {
    fn send(&mut self, message: Message);

    /// Overwrites `block`.
    fn render(&mut self, block: &mut Block);

    /// Lets go of every key and pedal.
    fn release_all(&mut self);

    /// Releases all, and puts the channels back as they were at first.
    fn start_over(&mut self);

    /// Stops every note at once, with no release.
    fn silence(&mut self);
}
