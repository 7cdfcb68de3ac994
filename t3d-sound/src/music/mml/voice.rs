//! Follows the commands of one voice, and writes down what happens at which tick.

use super::Fault;
use super::command::{Command, Length, Placed, Tune};
use crate::synth::{Action, DRUM_CHANNEL, Message};

/// General MIDI's square lead, which is the nearest to the machines that MML comes from.
const FIRST_PROGRAM: u8 = 80;
/// Full pitch bend, on a channel whose range has not been changed.
const BEND_CENTS: i32 = 200;

pub(super) struct Timed {
    pub(super) tick: u64,
    /// The byte of the text that it comes from.
    pub(super) at: usize,
    pub(super) item: Item,
}

pub(super) enum Item {
    Message(Message),
    Tempo(u32),
    LoopStart,
    End,
}

/// The last note, chord or rest, which a tie may yet make longer.
struct Held {
    at: usize,
    start: u64,
    channel: u8,
    keys: Vec<u8>,
    gate: f64,
    is_tied: bool,
}

struct Voice<'a> {
    tune: &'a Tune,
    items: &'a mut Vec<Timed>,
    own_channel: u8,
    channel: u8,
    at: usize,
    tick: u64,
    length: Length,
    octave: i32,
    transpose: i32,
    volume: u32,
    /// The share of each note that sounds.
    gate: f64,
    held: Option<Held>,
}

/// Adds the items of the voice at `index` to `items`. Those of one tick are in the order to send.
pub(super) fn play(tune: &Tune, index: usize, items: &mut Vec<Timed>) -> Result<(), Fault> {
    let channel = index as u8 + u8::from(index as u8 >= DRUM_CHANNEL);
    let mut voice = Voice {
        tune,
        items,
        own_channel: channel,
        channel,
        at: 0,
        tick: 0,
        length: Length { division: Some(4), dots: 0 },
        octave: 4,
        transpose: 0,
        volume: tune.full_volume * 4 / 5,
        gate: 1.0,
        held: None,
    };
    voice.send(Action::Program(FIRST_PROGRAM));

    // For each open repeat, the index of its first command and the passes left.
    let mut repeats = Vec::new();
    let mut next = 0;
    while let Some(Placed { at, command }) = tune.voices[index].get(next) {
        next += 1;
        voice.at = *at;
        match (command, repeats.last_mut()) {
            (&Command::RepeatStart { passes }, _) => repeats.push((next, passes)),
            (&Command::RepeatExit { to }, Some((_, 1))) => {
                repeats.pop();
                next = to;
            }
            (Command::RepeatEnd, Some((_, 1))) => _ = repeats.pop(),
            (Command::RepeatEnd, Some((first, passes))) => (next, *passes) = (*first, *passes - 1),
            _ => voice.follow(command)?,
        }
    }
    voice.release();
    voice.push(Item::End);
    Ok(())
}

impl Voice<'_> {
    fn follow(&mut self, command: &Command) -> Result<(), Fault> {
        match *command {
            Command::Notes(ref notes, length) => {
                let c = 12 * (self.octave + 1);
                self.strike(notes.iter().map(|semitones| c + semitones), length)?;
            }
            Command::Key(key, length) => self.strike([key].into_iter(), length)?,
            Command::Extend(length) => {
                self.last_note()?.is_tied = false;
                self.tick += length.or(self.length).ticks();
            }
            Command::Tie => self.last_note()?.is_tied = true,
            Command::DefaultLength(length) => self.length = length,
            Command::Octave(octave) => self.octave = octave,
            Command::OctaveStep(step) => self.octave += step,
            Command::Transpose(semitones) => self.transpose = semitones,
            Command::Detune { cents } => {
                self.send(Action::Bend((cents * 8191 / BEND_CENTS) as i16))
            }
            Command::Tempo(tempo) => self.push(Item::Tempo(tempo)),
            Command::Volume(volume) => self.volume = volume,
            Command::VolumeStep(step) => {
                self.volume = self.volume.saturating_add_signed(step).min(self.tune.full_volume);
            }
            // The dialects that count to 8 and allow 0 mean no gap by it.
            Command::Gate(0) if self.tune.full_gate == 8 => self.gate = 1.0,
            Command::Gate(gate) => self.gate = f64::from(gate) / f64::from(self.tune.full_gate),
            Command::GateEighths(eighths) => self.gate = f64::from(eighths) / 8.0,
            Command::Program(program) => {
                self.channel = self.own_channel;
                self.send(Action::Program(program));
            }
            Command::Drums => self.channel = DRUM_CHANNEL,
            Command::Control { number, value } => self.send(Action::Control { number, value }),
            Command::LoopStart => self.push(Item::LoopStart),
            Command::RepeatStart { .. } | Command::RepeatExit { .. } | Command::RepeatEnd => {}
        }
        Ok(())
    }

    fn strike(&mut self, keys: impl Iterator<Item = i32>, length: Length) -> Result<(), Fault> {
        let mut keys = keys.map(|key| self.checked_key(key)).collect::<Result<Vec<_>, _>>()?;
        let velocity = (self.volume * 127 / self.tune.full_volume) as u8;
        if velocity == 0 {
            keys.clear();
        }
        let Self { at, tick, channel, gate, .. } = *self;
        match &mut self.held {
            Some(held) if held.is_tied && held.keys == keys && held.channel == channel => {
                held.is_tied = false;
            }
            _ => {
                self.release();
                keys.iter().for_each(|&key| self.send(Action::NoteOn { key, velocity }));
                self.held = Some(Held { at, start: tick, channel, keys, gate, is_tied: false });
            }
        }
        self.tick += length.or(self.length).ticks();
        Ok(())
    }

    fn checked_key(&self, key: i32) -> Result<u8, Fault> {
        match key + self.transpose {
            key @ 0..=127 => Ok(key as u8),
            key => {
                let (side, octave) = (if key < 0 { "low" } else { "high" }, key.div_euclid(12) - 1);
                let cause = format!("this note is too {side} to play: it is in octave {octave}");
                Err(Fault::new(self.at, cause))
            }
        }
    }

    fn last_note(&mut self) -> Result<&mut Held, Fault> {
        self.held.as_mut().ok_or_else(|| Fault::new(self.at, "this tie has no note before it"))
    }

    fn release(&mut self) {
        let Some(Held { at, start, channel, keys, gate, is_tied }) = self.held.take() else {
            return;
        };
        // A tie to another pitch is a slur, which leaves no gap.
        let gap = if is_tied { 0.0 } else { (self.tick - start) as f64 * (1.0 - gate) };
        let tick = self.tick.saturating_sub(gap as u64).max(start);
        for key in keys {
            let item = Item::Message(Message { channel, action: Action::NoteOff { key } });
            self.items.push(Timed { tick, at, item });
        }
    }

    fn send(&mut self, action: Action) {
        self.push(Item::Message(Message { channel: self.channel, action }));
    }

    fn push(&mut self, item: Item) {
        self.items.push(Timed { tick: self.tick, at: self.at, item });
    }
}
