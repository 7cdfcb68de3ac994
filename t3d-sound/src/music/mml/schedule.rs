//! Merges the voices under one tempo, into the form that the sequencer plays.

use std::time::Duration;

use super::Fault;
use super::command::{Tune, WHOLE_NOTE};
use super::voice::{self, Item, Timed};
use crate::music::midi_loop::{LoopMarks, Marker};
use crate::music::parse::{self, Event, Song};
use crate::synth::Action;

const FIRST_TEMPO: u32 = 120;

pub(super) fn to_song(tune: &Tune) -> Result<Song, Fault> {
    let mut items = Vec::new();
    for index in 0..tune.voices.len() {
        voice::play(tune, index, &mut items)?;
    }
    items.sort_by_key(|timed| timed.tick);

    let (mut events, mut marks) = (Vec::with_capacity(items.len()), LoopMarks::default());
    let (mut duration, mut last_note) = (Duration::ZERO, Duration::ZERO);
    let (mut tempo_tick, mut tempo_seconds, mut tempo) = (0, 0.0, FIRST_TEMPO);
    for Timed { tick, at, item } in items {
        // Each time comes from its own tick, so rounding never adds up from note to note.
        let beats = 4.0 * (tick - tempo_tick) as f64 / WHOLE_NOTE as f64;
        let seconds = tempo_seconds + beats * 60.0 / f64::from(tempo);
        parse::check_duration(seconds).map_err(|error| Fault::too_large(at, error.to_string()))?;
        duration = Duration::from_secs_f64(seconds);
        let frame = parse::frames(duration);
        match item {
            Item::Message(message) => {
                if let Action::NoteOn { .. } | Action::NoteOff { .. } = message.action {
                    last_note = duration;
                }
                events.push(Event { frame, message });
            }
            Item::Tempo(new) => (tempo_tick, tempo_seconds, tempo) = (tick, seconds, new),
            Item::LoopStart => marks.note_marker(Marker::LoopStart, frame),
            Item::End => {}
        }
    }
    let repeat = marks.to_loop(&events, parse::frames(duration));
    Ok(Song { format: 1, track_count: tune.voices.len(), events, duration, last_note, repeat })
}
