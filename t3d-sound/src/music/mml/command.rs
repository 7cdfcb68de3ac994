//! What a tune's text says, once it is read.

/// Ticks in a whole note. The usual lengths, with dots and in tuplets, divide it exactly. Any other
/// length is out by less than a tick, which adds up to less than a sample in the longest tune.
pub(super) const WHOLE_NOTE: u64 = (1 << 20) * 81 * 25 * 7 * 11 * 13;

pub(super) struct Tune {
    /// Each has a note or a rest.
    pub(super) voices: Vec<Vec<Placed>>,
    /// The numbers that stand for full volume and for a note's whole length.
    pub(super) full_volume: u32,
    pub(super) full_gate: u32,
}

/// A command, and the byte of the text at which it starts.
pub(super) struct Placed {
    pub(super) at: usize,
    pub(super) command: Command,
}

pub(super) enum Command {
    /// Semitones above the current octave's C. A chord has several, and a rest has none.
    Notes(Vec<i32>, Length),
    /// A MIDI key.
    Key(i32, Length),
    /// Makes the last note longer.
    Extend(Length),
    /// Joins the last note to the next.
    Tie,
    DefaultLength(Length),
    Octave(i32),
    OctaveStep(i32),
    Transpose(i32),
    Detune {
        cents: i32,
    },
    Tempo(u32),
    Volume(u32),
    VolumeStep(i32),
    /// The share of each note that sounds, out of [`Tune::full_gate`].
    Gate(u32),
    GateEighths(u32),
    Program(u8),
    Drums,
    Control {
        number: u8,
        value: u8,
    },
    LoopStart,
    RepeatStart {
        passes: u32,
    },
    /// The last pass leaves the repeat here, for the command at the index `to`.
    RepeatExit {
        to: usize,
    },
    RepeatEnd,
}

#[derive(Clone, Copy)]
pub(super) struct Length {
    /// 4 is a quarter note. `None` is the default length.
    pub(super) division: Option<u32>,
    pub(super) dots: u32,
}

impl Length {
    /// A dot on the default length follows the dots that it has already.
    pub(super) fn or(self, default: Self) -> Self {
        match self.division {
            Some(_) => self,
            None => Self { division: default.division, dots: default.dots + self.dots },
        }
    }

    pub(super) fn ticks(self) -> u64 {
        let plain = WHOLE_NOTE / u64::from(self.division.unwrap_or(4));
        2 * plain - (plain >> self.dots)
    }
}
