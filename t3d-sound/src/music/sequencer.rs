use std::sync::Arc;

use super::parse::{self, Event, Song};
use crate::synth::{BLOCK, Block, RATE, Synth};

/// No real piece comes near this many events in a block. The rest wait for the next one, so that
/// no file can stall the audio callback.
const EVENTS_PER_BLOCK: usize = 512;
const SHORTEST_LOOP: u64 = RATE as u64 / 10;
/// How long the last notes may ring on after the last event.
const TAIL: u64 = RATE as u64;
const INAUDIBLE: f32 = 2e-4;

/// Feeds a song to a synthesizer on time.
pub(crate) struct Sequencer {
    song: Arc<Song>,
    synth: Box<dyn Synth>,
    looping: bool,
    /// The frame at which a pass ends.
    end: u64,
    has_repeated: bool,
    /// The place in the song, in frames.
    clock: u64,
    next_event: usize,
    /// The clock when the last event of a single pass was sent.
    tail_start: Option<u64>,
    /// Time was skipped, so whatever the synthesizer was sounding is out of date.
    is_stale: bool,
    has_ended: bool,
}

impl Sequencer {
    pub(super) fn new(song: Arc<Song>, synth: Box<dyn Synth>, looping: bool) -> Self {
        let end = if looping {
            song.repeat.end.max(song.repeat.start + SHORTEST_LOOP)
        } else {
            parse::frames(song.duration)
        };
        Self {
            song,
            synth,
            looping,
            end,
            has_repeated: false,
            clock: 0,
            next_event: 0,
            tail_start: None,
            is_stale: false,
            has_ended: false,
        }
    }

    pub(crate) fn has_ended(&self) -> bool {
        self.has_ended
    }

    pub(crate) fn render(&mut self, block: &mut Block) {
        if std::mem::take(&mut self.is_stale) {
            self.synth.silence();
        }
        self.advance(BLOCK as u64, true);
        self.synth.render(block);
        if let Some(start) = self.tail_start {
            self.fade_tail(block, self.clock - start);
        }
    }

    /// Moves on unheard. Programs and controllers keep up, and notes are left out.
    pub(crate) fn skip(&mut self, frames: u64) {
        self.advance(frames, false);
        self.is_stale = true;
        self.has_ended = self.tail_start.is_some();
    }

    fn advance(&mut self, frames: u64, is_heard: bool) {
        self.clock += frames;
        let mut budget = if is_heard { EVENTS_PER_BLOCK } else { usize::MAX };
        while self.tail_start.is_none() {
            match self.events().get(self.next_event).copied() {
                Some(event) if event.frame < self.clock && budget > 0 => {
                    if is_heard || !event.message.is_note_on() {
                        self.synth.send(event.message);
                    }
                    self.next_event += 1;
                    budget -= 1;
                }
                None if self.clock >= self.end && self.looping => {
                    self.synth.start_over();
                    let start = self.song.repeat.start;
                    self.clock = start + (self.clock - start) % (self.end - start);
                    self.has_repeated = true;
                    self.next_event = 0;
                }
                None if self.clock >= self.end => {
                    self.synth.release_all();
                    self.tail_start = Some(self.clock);
                }
                _ => break,
            }
        }
    }

    /// The events of this pass.
    fn events(&self) -> &[Event] {
        let Song { events, repeat, .. } = &*self.song;
        match &repeat.events {
            _ if !self.looping => events,
            Some(later_events) if self.has_repeated => later_events,
            _ => &events[..repeat.first_pass_events],
        }
    }

    fn fade_tail(&mut self, block: &mut Block, elapsed: u64) {
        for side in &mut *block {
            for (frame, sample) in (elapsed..).zip(side) {
                *sample *= (2.0 * TAIL.saturating_sub(frame) as f32 / TAIL as f32).min(1.0);
            }
        }
        // A drum struck on the last tick needs a moment to be heard at all.
        let is_quiet = block.as_flattened().iter().all(|sample| sample.abs() < INAUDIBLE);
        self.has_ended = is_quiet && elapsed >= 8 * BLOCK as u64;
    }
}
