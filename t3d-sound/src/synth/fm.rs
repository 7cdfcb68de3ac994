use fearless_simd::{Level, dispatch};

use super::channel::Channel;
use super::note::{Note, NoteOn, Stage};
use super::reverb::Reverb;
use super::{
    Action, BLOCK, Block, CHANNELS, DRUM_CHANNEL, Message, Synth, control, drums, instruments,
};

const POLYPHONY: usize = 64;
/// Notes that were cut need room to fade in.
const CAPACITY: usize = POLYPHONY + 32;
/// Leaves room for a full band below full scale, and for sound effects above it.
const MASTER_GAIN: f32 = 0.23;

/// The built-in synthesizer: it hands out notes and keeps the channels' settings.
pub(crate) struct FmSynth {
    channels: [Channel; CHANNELS],
    notes: Vec<Note>,
    note_count: u32,
    reverb: Reverb,
    level: Level,
}

impl FmSynth {
    pub(crate) fn new() -> Self {
        Self {
            channels: [Channel::NEW; CHANNELS],
            notes: Vec::with_capacity(CAPACITY),
            note_count: 0,
            reverb: Reverb::new(),
            level: Level::new(),
        }
    }

    fn note_on(&mut self, channel: u8, key: u8, velocity: u8) {
        let settings = self.channels[usize::from(channel)];
        let patch = match channel {
            DRUM_CHANNEL => drums::kit(key),
            _ => Some(instruments::instrument(settings.program)),
        };
        let Some(patch) = patch else { return };
        for note in self.notes_on(channel) {
            if channel == DRUM_CHANNEL && drums::chokes(key, note.key) {
                note.cut();
            } else if note.key == key {
                note.release();
            }
        }
        self.make_room();
        self.note_count = self.note_count.wrapping_add(1);
        let note_on = NoteOn { channel, key, velocity, seed: self.note_count };
        self.notes.push(Note::new(patch, note_on, &settings));
    }

    /// Steals the notes least likely to be missed: released before held, and quiet before loud.
    fn make_room(&mut self) {
        let by_priority =
            |a: &Note, b: &Note| a.stage.cmp(&b.stage).then(a.loudness().total_cmp(&b.loudness()));
        if self.notes.iter().filter(|note| note.stage != Stage::Cut).count() >= POLYPHONY {
            let sounding = self.notes.iter_mut().filter(|note| note.stage != Stage::Cut);
            if let Some(weakest) = sounding.min_by(|a, b| by_priority(a, b)) {
                weakest.cut();
            }
        }
        if self.notes.len() == CAPACITY {
            let least = (0..CAPACITY).min_by(|&a, &b| by_priority(&self.notes[a], &self.notes[b]));
            self.notes.swap_remove(least.unwrap_or(0));
        }
    }

    fn note_off(&mut self, channel: u8, is_lifted: impl Fn(u8) -> bool) {
        let is_sustained = self.channels[usize::from(channel)].is_sustained;
        for note in self.notes_on(channel).filter(|note| is_lifted(note.key)) {
            if is_sustained {
                note.stage = note.stage.min(Stage::Sustained);
            } else {
                note.release();
            }
        }
    }

    /// Changes a channel's settings, and applies them to its sounding notes.
    fn update_channel(&mut self, channel: u8, change: impl FnOnce(&mut Channel)) {
        change(&mut self.channels[usize::from(channel)]);
        let settings = self.channels[usize::from(channel)];
        for note in self.notes_on(channel) {
            note.follow(&settings);
            if note.stage == Stage::Sustained && !settings.is_sustained {
                note.release();
            }
        }
    }

    fn notes_on(&mut self, channel: u8) -> impl Iterator<Item = &mut Note> {
        self.notes.iter_mut().filter(move |note| note.channel == Some(channel))
    }

    /// Inlined so that its loops are vectorized for the CPU's best instruction set.
    #[inline(always)]
    fn render_inline(&mut self, block: &mut Block) {
        let mut buses = [[0.0; BLOCK]; 3];
        for note in &mut self.notes {
            note.add_to(&mut buses);
        }
        let [left, right, reverb] = buses;
        *block = [left, right];
        self.reverb.add_to(block, &reverb);
        block.as_flattened_mut().iter_mut().for_each(|sample| *sample *= MASTER_GAIN);
    }
}

impl Synth for FmSynth {
    fn send(&mut self, Message { channel, action }: Message) {
        match action {
            Action::NoteOn { key, velocity } => self.note_on(channel, key, velocity),
            Action::NoteOff { key } => self.note_off(channel, |other| other == key),
            Action::Control { number: control::SOUND_OFF, .. } => {
                self.notes_on(channel).for_each(Note::cut);
            }
            Action::Control { number: control::NOTES_OFF.., .. } => {
                self.note_off(channel, |_| true)
            }
            Action::Control { number, value } => {
                self.update_channel(channel, |settings| settings.control(number, value))
            }
            Action::Program(program) => self.channels[usize::from(channel)].program = program,
            Action::Bend(bend) => {
                self.update_channel(channel, |settings| settings.bend = f32::from(bend) / 8192.0)
            }
        }
    }

    fn render(&mut self, block: &mut Block) {
        dispatch!(self.level, _simd => self.render_inline(block));
        self.notes.retain(|note| !note.has_ended());
    }

    fn release_all(&mut self) {
        self.notes.iter_mut().for_each(Note::release);
    }

    fn start_over(&mut self) {
        self.release_all();
        self.notes.iter_mut().for_each(|note| note.channel = None);
        self.channels = [Channel::NEW; CHANNELS];
    }

    fn silence(&mut self) {
        self.notes.clear();
        self.reverb.clear();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::mixer::levels;

    #[test]
    fn every_level_plays_the_same_samples() {
        let play = |level| {
            let mut synth = FmSynth { level, ..FmSynth::new() };
            for channel in 0..CHANNELS as u8 {
                synth.send(Message { channel, action: Action::Program(8 * channel) });
                let action = Action::NoteOn { key: 29 + channel, velocity: 100 };
                synth.send(Message { channel, action });
            }
            let mut blocks = vec![[[0.0; BLOCK]; 2]; 100];
            blocks.iter_mut().for_each(|block| synth.render(block));
            blocks
        };
        let expected = play(Level::baseline());
        assert!(expected[99][0].iter().any(|sample| sample.abs() > 0.01));
        for level in levels() {
            assert!(play(level) == expected, "{level:?}");
        }
    }
}
