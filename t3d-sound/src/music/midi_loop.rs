//! The part of a MIDI piece that repeats.

use std::collections::HashSet;

use super::parse::Event;
use crate::synth::{Action, Message, control};

/// The frames at which a file marks its loop, in any of the ways that games use.
#[derive(Default)]
pub(super) struct LoopMarks {
    start_marker: Option<u64>,
    end_marker: Option<u64>,
    start_controller: Option<u64>,
    /// Controller 110 shows that the file is EMIDI, where 111 means something else.
    is_emidi: bool,
}

#[derive(Clone, Copy)]
pub(super) enum Marker {
    LoopStart,
    LoopEnd,
}

impl Marker {
    /// Reads `loopStart` and `loopEnd`, in any letter case and with any punctuation.
    pub(super) fn from_text(text: &[u8]) -> Option<Self> {
        let letters = text.iter().filter(|byte| byte.is_ascii_alphanumeric());
        let is = |name: &str| letters.clone().map(u8::to_ascii_lowercase).eq(name.bytes());
        if is("loopstart") { Some(Self::LoopStart) } else { is("loopend").then_some(Self::LoopEnd) }
    }
}

/// What a looping piece plays after its first pass.
pub(super) struct MidiLoop {
    pub(super) start: u64,
    pub(super) end: u64,
    /// How many of the song's events the first pass plays.
    pub(super) first_pass_events: usize,
    /// The events of each later pass. Those at its start restore the channels' settings. `None` if
    /// they are the same as those of the first pass.
    pub(super) events: Option<Vec<Event>>,
}

impl LoopMarks {
    pub(super) fn note_marker(&mut self, marker: Marker, frame: u64) {
        match marker {
            Marker::LoopStart => self.start_marker.get_or_insert(frame),
            Marker::LoopEnd => self.end_marker.get_or_insert(frame),
        };
    }

    pub(super) fn note_event(&mut self, event: &Event) {
        match event.message.action {
            Action::Control { number: control::EMIDI_TRACK, .. } => self.is_emidi = true,
            Action::Control { number: control::LOOP_START, .. } => {
                self.start_controller = Some(event.frame);
            }
            _ => {}
        }
    }

    /// The marked loop or, without one, the whole piece of `length` frames.
    pub(super) fn to_loop(&self, events: &[Event], length: u64) -> MidiLoop {
        let start_controller = self.start_controller.filter(|_| !self.is_emidi);
        let start = self.start_marker.or(start_controller).filter(|&start| start < length);
        let start = start.unwrap_or(0);
        let end = self.end_marker.filter(|&end| end > start).unwrap_or(length);

        let before = |frame| events.partition_point(|event| event.frame < frame);
        // What starts on an end marker belongs to the ending that follows the loop.
        let first_pass_events = if end < length { before(end) } else { events.len() };
        let (introduction, body) = events[..first_pass_events].split_at(before(start));
        let events = (start > 0).then(|| {
            let settings = settings(introduction).into_iter();
            let restoring = settings.map(|message| Event { frame: start, message });
            restoring.chain(body.iter().copied()).collect()
        });
        MidiLoop { start, end, first_pass_events, events }
    }
}

/// The messages that leave fresh channels as `events` leave them, without the ones overridden.
fn settings(events: &[Event]) -> Vec<Message> {
    #[derive(PartialEq, Eq, Hash)]
    enum Setting {
        Program,
        Bend,
        Controller(u8),
    }
    let mut seen = HashSet::new();
    let mut messages = Vec::new();
    for Event { message, .. } in events.iter().rev() {
        let is_needed = match message.action {
            Action::NoteOn { .. } | Action::NoteOff { .. } => false,
            Action::Program(_) => seen.insert((message.channel, Setting::Program)),
            Action::Bend(_) => seen.insert((message.channel, Setting::Bend)),
            // The meaning of each of these depends on those before it.
            Action::Control {
                number:
                    control::DATA
                    | control::DATA_FINE
                    | control::OTHER_PARAMETER_FINE..=control::PARAMETER,
                ..
            } => true,
            Action::Control { number, .. } => {
                seen.insert((message.channel, Setting::Controller(number)))
            }
        };
        if is_needed {
            messages.push(*message);
        }
    }
    messages.reverse();
    messages
}
