//! Merges the tracks of a MIDI file into one list of timed messages.
//!
//! midly reads the events. The chunks are walked here, because midly passes over a damaged track
//! in silence and overflows on one kind of header.

use std::time::Duration;

use midly::{EventIter, MetaMessage, MidiMessage, TrackEventKind};

use crate::error::{Error, ErrorKind};
use crate::synth::{Action, Message, RATE};

const MAX_SECONDS: f64 = 24.0 * 3600.0;
const DEFAULT_BEAT_MICROS: u32 = 500_000;

pub(super) struct Song {
    pub(super) format: u16,
    pub(super) track_count: usize,
    /// In order of time.
    pub(super) events: Vec<Event>,
    pub(super) duration: Duration,
    pub(super) last_note: Duration,
}

pub(super) struct Event {
    /// Frames from the start, at the synthesizer's rate.
    pub(super) frame: u64,
    pub(super) message: Message,
}

enum Item {
    Message(Message),
    Tempo { beat_micros: u32 },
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
    pub(super) fn parse(bytes: &[u8]) -> Result<Self, Error> {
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
            let start = items.last().filter(|_| format == 2).map_or(0, |&(tick, _)| tick);
            let track = tracks.next().ok_or("is missing");
            track.and_then(|track| read_track(&track, start, &mut items)).map_err(|fault| {
                Error::format(format!("track {number} of {track_count} {fault}"))
            })?;
        }
        items.sort_by_key(|&(tick, _)| tick);

        let (duration, last_note) = (Duration::ZERO, Duration::ZERO);
        let track_count = track_count.max(1).into();
        let mut song = Self { format, track_count, events: Vec::new(), duration, last_note };
        song.schedule(items, division)?;
        Ok(song)
    }

    fn schedule(&mut self, items: Vec<(u64, Item)>, division: Division) -> Result<(), Error> {
        let (mut tempo_tick, mut tempo_seconds, mut tempo) = (0, 0.0, DEFAULT_BEAT_MICROS);
        for (tick, item) in items {
            let seconds = tempo_seconds + division.seconds(tick - tempo_tick, tempo);
            if seconds > MAX_SECONDS {
                let cause = "the music is longer than the limit of 24 hours";
                return Err(Error::new(ErrorKind::TooLarge, cause));
            }
            self.duration = Duration::from_secs_f64(seconds);
            match item {
                Item::Message(message) => {
                    if let Action::NoteOn { .. } | Action::NoteOff { .. } = message.action {
                        self.last_note = self.duration;
                    }
                    self.events.push(Event { frame: frames(self.duration), message });
                }
                Item::Tempo { beat_micros } => {
                    (tempo_tick, tempo_seconds, tempo) = (tick, seconds, beat_micros);
                }
                Item::EndOfTrack => {}
            }
        }
        Ok(())
    }
}

pub(super) fn frames(time: Duration) -> u64 {
    (time.as_secs_f64() * f64::from(RATE)).round() as u64
}

/// The standard MIDI file in `bytes`, which may be wrapped as RMID.
fn strip_rmid(bytes: &[u8]) -> Result<&[u8], Error> {
    match (bytes.get(..4), bytes.get(8..12)) {
        (Some(b"MThd"), _) => Ok(bytes),
        (Some(b"RIFF"), Some(b"RMID")) => {
            let is_midi_data = |at: &[u8]| at.starts_with(b"data") && at.ends_with(b"MThd");
            let data = bytes.windows(12).position(is_midi_data);
            data.map(|at| &bytes[at + 8..])
                .ok_or_else(|| Error::format("the RMID file has no MIDI"))
        }
        (Some(b"OggS"), _) | (_, Some(b"WAVE")) => Err(Error::new(
            ErrorKind::Unsupported,
            "this is sampled sound, not MIDI: load it as a `Sound`",
        )),
        _ if bytes.is_empty() => Err(Error::format("the file is empty")),
        _ => Err(Error::format("not a MIDI file")),
    }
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
