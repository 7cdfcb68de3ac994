//! Merges the tracks of a MIDI file into one list of timed messages.
//!
//! midly reads the events. The chunks are walked here, because midly passes over a damaged track
//! in silence and overflows on one kind of header.

use std::time::Duration;

use midly::{EventIter, MetaMessage, MidiMessage, TrackEventKind};

use super::midi_loop::{LoopMarks, Marker, MidiLoop};
use crate::budget::Budget;
use crate::error::{Error, ErrorKind};
use crate::synth::{Action, Message, RATE};

const MAX_SECONDS: f64 = 24.0 * 3600.0;
/// An event takes two bytes at least. It is held in four lists, some of them half empty.
const UNITS_PER_TRACK_BYTE: u64 = 48;
const DEFAULT_BEAT_MICROS: u32 = 500_000;

pub(super) struct Song {
    pub(super) format: u16,
    pub(super) track_count: usize,
    /// In order of time.
    pub(super) events: Vec<Event>,
    pub(super) duration: Duration,
    pub(super) last_note: Duration,
    pub(super) repeat: MidiLoop,
}

#[derive(Clone, Copy)]
pub(super) struct Event {
    /// Frames from the start, at the synthesizer's rate.
    pub(super) frame: u64,
    pub(super) message: Message,
}

enum Item {
    Message(Message),
    Tempo { beat_micros: u32 },
    Marker(Marker),
    EndOfTrack,
}

#[derive(Clone, Copy)]
enum Division {
    TicksPerBeat(u16),
    TicksPerSecond(f64),
}

impl Division {
    fn new(word: u16) -> Option<Self> {
        let [high, ticks_per_frame] = word.to_be_bytes();
        let frames_per_second = match high as i8 {
            0.. => return (word > 0).then_some(Self::TicksPerBeat(word)),
            -29 => 30_000.0 / 1001.0,
            negated @ (-24 | -25 | -30) => -f64::from(negated),
            _ => return None,
        };
        (ticks_per_frame > 0)
            .then_some(Self::TicksPerSecond(frames_per_second * f64::from(ticks_per_frame)))
    }

    fn seconds(self, ticks: u64, beat_micros: u32) -> f64 {
        match self {
            Self::TicksPerBeat(beat) => {
                ticks as f64 * f64::from(beat_micros) / f64::from(beat) / 1e6
            }
            Self::TicksPerSecond(second) => ticks as f64 / second,
        }
    }
}

impl Song {
    pub(super) fn parse(bytes: &[u8], budget: &mut Budget) -> Result<Self, Error> {
        let mut chunks = chunks(strip_rmid(bytes)?);
        let header = chunks.next().and_then(|header| header.body.first_chunk::<6>());
        let header = header.ok_or_else(|| Error::format("the MIDI header is cut short"))?;
        let [format, track_count, division] =
            [0, 2, 4].map(|at| u16::from_be_bytes([header[at], header[at + 1]]));
        if format > 2 {
            return Err(Error::new(
                ErrorKind::Unsupported,
                format!("MIDI type {format} is unknown"),
            ));
        }
        let division = Division::new(division).ok_or_else(|| {
            Error::format(format!("the time division {division:#06x} is invalid"))
        })?;

        let mut tracks = chunks.filter(|chunk| chunk.name == b"MTrk");
        let mut items = Vec::new();
        for number in 1..=track_count.max(1) {
            let damaged = |fault| Error::format(format!("track {number} of {track_count} {fault}"));
            let track = tracks.next().ok_or_else(|| damaged("is missing"))?;
            budget.charge(UNITS_PER_TRACK_BYTE * track.body.len() as u64, "its tracks")?;
            let mut start = 0;
            if format == 2 {
                // Each track is a piece of its own, which follows the one before.
                start = items.last().map_or(0, |&(tick, _)| tick);
                items.push((start, Item::Tempo { beat_micros: DEFAULT_BEAT_MICROS }));
            }
            read_track(&track, start, &mut items).map_err(damaged)?;
        }
        items.sort_by_key(|&(tick, _)| tick);

        let Schedule { events, duration, last_note, marks } = Schedule::new(items, division)?;
        let repeat = marks.to_loop(&events, frames(duration));
        let track_count = track_count.max(1).into();
        Ok(Self { format, track_count, events, duration, last_note, repeat })
    }
}

/// The items of all tracks, with their ticks turned into time.
#[derive(Default)]
struct Schedule {
    events: Vec<Event>,
    duration: Duration,
    last_note: Duration,
    marks: LoopMarks,
}

impl Schedule {
    fn new(items: Vec<(u64, Item)>, division: Division) -> Result<Self, Error> {
        let mut schedule = Self::default();
        let (mut tempo_tick, mut tempo_seconds, mut tempo) = (0, 0.0, DEFAULT_BEAT_MICROS);
        for (tick, item) in items {
            let seconds = tempo_seconds + division.seconds(tick - tempo_tick, tempo);
            check_duration(seconds)?;
            let time = Duration::from_secs_f64(seconds);
            schedule.duration = time;
            match item {
                Item::Message(message) => {
                    if let Action::NoteOn { .. } | Action::NoteOff { .. } = message.action {
                        schedule.last_note = time;
                    }
                    let event = Event { frame: frames(time), message };
                    schedule.marks.note_event(&event);
                    schedule.events.push(event);
                }
                Item::Tempo { beat_micros } => {
                    (tempo_tick, tempo_seconds, tempo) = (tick, seconds, beat_micros);
                }
                Item::Marker(marker) => schedule.marks.note_marker(marker, frames(time)),
                Item::EndOfTrack => {}
            }
        }
        Ok(schedule)
    }
}

pub(super) fn check_duration(seconds: f64) -> Result<(), Error> {
    if seconds > MAX_SECONDS {
        let cause = "the music is longer than the limit of 24 hours";
        return Err(Error::new(ErrorKind::TooLarge, cause));
    }
    Ok(())
}

pub(super) fn frames(time: Duration) -> u64 {
    (time.as_secs_f64() * f64::from(RATE)).round() as u64
}

/// The standard MIDI file in `bytes`, which may be wrapped as RMID.
fn strip_rmid(bytes: &[u8]) -> Result<&[u8], Error> {
    if bytes.starts_with(b"MThd") {
        return Ok(bytes);
    }
    let is_midi_data = |at: &[u8]| at.starts_with(b"data") && at.ends_with(b"MThd");
    let data = bytes.windows(12).position(is_midi_data);
    data.map(|at| &bytes[at + 8..]).ok_or_else(|| Error::format("the RMID file has no MIDI"))
}

struct Chunk<'a> {
    name: &'a [u8; 4],
    body: &'a [u8],
    /// The file ends before the stated size.
    is_cut: bool,
}

fn chunks(mut bytes: &[u8]) -> impl Iterator<Item = Chunk<'_>> {
    std::iter::from_fn(move || {
        let (name, rest) = bytes.split_first_chunk()?;
        let (size, rest) = rest.split_first_chunk()?;
        let size = u32::from_be_bytes(*size) as usize;
        let (body, rest) = rest.split_at(size.min(rest.len()));
        bytes = rest;
        Some(Chunk { name, body, is_cut: body.len() < size })
    })
}

fn read_track(
    track: &Chunk<'_>,
    mut tick: u64,
    items: &mut Vec<(u64, Item)>,
) -> Result<(), &'static str> {
    let mut events = EventIter::new(track.body);
    let mut status = None;
    loop {
        // Writers rely on running status outliving meta events, though the standard says not to.
        status = events.running_status().or(status);
        *events.running_status_mut() = status;
        let unread = events.unread();
        let Some(Ok(event)) = events.next() else {
            if let Some((delta, rest)) = skip_meta(unread) {
                tick += delta;
                events = EventIter::new(rest);
                continue;
            }
            let lacks_only_its_last_byte = unread.len() <= 6 && unread.ends_with(b"\xff\x2f");
            match (track.is_cut, unread.is_empty()) {
                _ if lacks_only_its_last_byte => break,
                (true, _) => return Err("is cut short"),
                (false, false) => return Err("has a damaged event"),
                (false, true) => break,
            }
        };
        tick += u64::from(event.delta.as_int());
        match event.kind {
            TrackEventKind::Midi { channel, message } => {
                if let Some(action) = action(message) {
                    items.push((tick, Item::Message(Message { channel: channel.into(), action })));
                }
            }
            TrackEventKind::Meta(MetaMessage::Tempo(micros)) if micros > 0 => {
                items.push((tick, Item::Tempo { beat_micros: micros.into() }));
            }
            TrackEventKind::Meta(MetaMessage::Marker(text) | MetaMessage::CuePoint(text)) => {
                if let Some(marker) = Marker::from_text(text) {
                    items.push((tick, Item::Marker(marker)));
                }
            }
            TrackEventKind::Meta(MetaMessage::EndOfTrack) => break,
            _ => {}
        }
    }
    items.push((tick, Item::EndOfTrack));
    Ok(())
}

/// The delta time of a whole meta event, and what follows it. midly stops at one whose content it
/// dislikes, such as an impossible SMPTE offset, though none of those affects playback.
fn skip_meta(bytes: &[u8]) -> Option<(u64, &[u8])> {
    let (delta, [0xff, _, rest @ ..]) = variable_length(bytes)? else {
        return None;
    };
    let (length, rest) = variable_length(rest)?;
    Some((delta, rest.get(length as usize..)?))
}

fn variable_length(bytes: &[u8]) -> Option<(u64, &[u8])> {
    let (digits, rest) = bytes.split_at(bytes.iter().take(4).position(|&byte| byte < 0x80)? + 1);
    Some((digits.iter().fold(0, |value, digit| value << 7 | u64::from(digit & 0x7f)), rest))
}

fn action(message: MidiMessage) -> Option<Action> {
    Some(match message {
        MidiMessage::NoteOn { key, vel } if vel > 0 => {
            Action::NoteOn { key: key.into(), velocity: vel.into() }
        }
        MidiMessage::NoteOn { key, .. } | MidiMessage::NoteOff { key, .. } => {
            Action::NoteOff { key: key.into() }
        }
        MidiMessage::Controller { controller, value } => {
            Action::Control { number: controller.into(), value: value.into() }
        }
        MidiMessage::ProgramChange { program } => Action::Program(program.into()),
        MidiMessage::PitchBend { bend } => Action::Bend(bend.as_int()),
        MidiMessage::Aftertouch { .. } | MidiMessage::ChannelAftertouch { .. } => return None,
    })
}
