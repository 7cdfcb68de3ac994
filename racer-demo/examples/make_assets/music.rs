//! The menu's tune: sixteen bars in A minor that loop.

use midly::num::{u4, u7};
use midly::{Format, Header, MetaMessage, MidiMessage, Smf, Timing, TrackEvent, TrackEventKind};

const BEATS_PER_MINUTE: u32 = 138;
/// MIDI ticks to a sixteenth note.
const STEP: u32 = 24;
const STEPS_PER_BAR: u32 = 16;

/// A root, and whether the third above it is minor.
type Chord = (u8, bool);
const AM: Chord = (45, true);
const C: Chord = (48, false);
const DM: Chord = (38, true);
const E: Chord = (40, false);
const F: Chord = (41, false);
const G: Chord = (43, false);

/// Each bar's chord, and its melody as (key, sixteenths). Key 0 is a rest.
#[rustfmt::skip]
const BARS: [(Chord, &[(u8, u32)]); 16] = [
    (AM, &[(69, 3), (72, 3), (76, 4), (74, 2), (72, 2), (74, 2)]),
    (AM, &[(76, 6), (69, 6), (0, 2), (71, 2)]),
    (F,  &[(72, 3), (77, 3), (81, 4), (79, 2), (77, 2), (76, 2)]),
    (G,  &[(74, 6), (79, 6), (0, 4)]),
    (AM, &[(69, 3), (72, 3), (76, 4), (74, 2), (72, 2), (74, 2)]),
    (C,  &[(76, 3), (79, 3), (84, 6), (83, 2), (79, 2)]),
    (F,  &[(81, 3), (77, 3), (72, 4), (74, 2), (76, 2), (77, 2)]),
    (E,  &[(76, 6), (80, 4), (83, 4), (0, 2)]),
    (F,  &[(84, 6), (81, 2), (0, 2), (81, 2), (83, 2), (84, 2)]),
    (G,  &[(86, 6), (83, 2), (0, 2), (79, 2), (81, 2), (83, 2)]),
    (C,  &[(84, 3), (83, 3), (79, 4), (76, 2), (79, 2), (83, 2)]),
    (AM, &[(81, 10), (0, 2), (76, 2), (79, 2)]),
    (DM, &[(77, 3), (81, 3), (86, 4), (84, 2), (81, 2), (77, 2)]),
    (F,  &[(81, 3), (79, 3), (77, 4), (76, 2), (74, 2), (72, 2)]),
    (E,  &[(71, 3), (76, 3), (80, 2), (83, 3), (80, 3), (76, 2)]),
    (E,  &[(74, 2), (72, 2), (71, 2), (68, 2), (64, 4), (0, 4)]),
];

const KICK: u8 = 36;
const SNARE: u8 = 38;
const CLOSED_HAT: u8 = 42;
const OPEN_HAT: u8 = 46;
const CRASH: u8 = 49;

pub(crate) fn menu() -> Smf<'static> {
    let mut lead = Part::new(0, 81, 92, 64);
    let mut bass = Part::new(1, 38, 104, 64);
    let mut arpeggio = Part::new(2, 4, 70, 92);
    let mut pad = Part::new(3, 50, 58, 36);
    let mut drums = Part::new(9, 0, 100, 64);
    for (bar, ((root, is_minor), melody)) in (0..).zip(BARS) {
        let start = bar * STEPS_PER_BAR;
        let triad = [0, if is_minor { 3 } else { 4 }, 7].map(|interval| root + 12 + interval);
        let mut step = start;
        for &(key, length) in melody {
            if key != 0 {
                lead.note(step, length, key, 100);
            }
            step += length;
        }
        for key in triad {
            pad.note(start, STEPS_PER_BAR, key, 80);
        }
        for step in 0..STEPS_PER_BAR {
            arpeggio.note(start + step, 1, triad[[0, 1, 2, 1][step as usize % 4]] + 12, 72);
            if step % 2 == 0 {
                bass.note(start + step, 2, if step % 4 == 0 { root - 12 } else { root }, 104);
            }
            for (key, force) in drum_hits(bar, step) {
                drums.note(start + step, 1, key, force);
            }
        }
    }

    let tempo = MetaMessage::Tempo((60_000_000 / BEATS_PER_MINUTE).into());
    let mut smf =
        Smf::new(Header::new(Format::Parallel, Timing::Metrical((4 * STEP as u16).into())));
    smf.tracks.push(track(vec![(0, TrackEventKind::Meta(tempo))]));
    smf.tracks.extend([lead, bass, arpeggio, pad, drums].map(|part| track(part.events)));
    smf
}

fn drum_hits(bar: u32, step: u32) -> impl Iterator<Item = (u8, u8)> {
    let is_fill = bar % 8 == 7 && step >= 12;
    let hits = [
        (step.is_multiple_of(4), KICK, 112),
        (step % 8 == 4 || is_fill, SNARE, 96),
        (step.is_multiple_of(2) && step != 14, CLOSED_HAT, if step % 4 == 2 { 84 } else { 56 }),
        (step == 14, OPEN_HAT, 72),
        (bar.is_multiple_of(8) && step == 0, CRASH, 84),
    ];
    hits.into_iter().filter(|hit| hit.0).map(|(_, key, force)| (key, force))
}

/// One instrument's events, by absolute time.
struct Part {
    channel: u4,
    events: Vec<(u32, TrackEventKind<'static>)>,
}

impl Part {
    fn new(channel: u8, program: u8, volume: u8, pan: u8) -> Part {
        let mut part = Part { channel: channel.into(), events: Vec::new() };
        part.add(0, MidiMessage::ProgramChange { program: program.into() });
        for (controller, value) in [(7, volume), (10, pan)] {
            part.add(
                0,
                MidiMessage::Controller { controller: u7::new(controller), value: value.into() },
            );
        }
        part
    }

    fn note(&mut self, step: u32, length: u32, key: u8, force: u8) {
        let key = key.into();
        self.add(step * STEP, MidiMessage::NoteOn { key, vel: force.into() });
        self.add((step + length) * STEP - STEP / 4, MidiMessage::NoteOff { key, vel: 0.into() });
    }

    fn add(&mut self, time: u32, message: MidiMessage) {
        self.events.push((time, TrackEventKind::Midi { channel: self.channel, message }));
    }
}

/// Ends on the last bar line, so that the loop keeps time.
fn track(mut events: Vec<(u32, TrackEventKind<'static>)>) -> Vec<TrackEvent<'static>> {
    events.sort_by_key(|&(time, _)| time);
    events.push((
        BARS.len() as u32 * STEPS_PER_BAR * STEP,
        TrackEventKind::Meta(MetaMessage::EndOfTrack),
    ));
    let mut now = 0;
    let to_delta = |(time, kind): (u32, _)| TrackEvent {
        delta: (time - std::mem::replace(&mut now, time)).into(),
        kind,
    };
    events.into_iter().map(to_delta).collect()
}
