//! The recent past, as a few snapshots and the input between them.

use std::collections::VecDeque;

use t3d_input::Event;

use crate::app::session::{Bookmark, Session};
use crate::app::stage::{Slot, Stage};
use crate::app::tick::TickState;

pub(super) const SECONDS: u64 = 30;
/// A step back runs up to a third of a second's ticks again.
const KEYFRAMES_A_SECOND: u64 = 3;
const MAX_KEYFRAMES: usize = (SECONDS * KEYFRAMES_A_SECOND) as usize + 1;

/// A snapshot, and the ticks that came after it.
struct Keyframe {
    state: TickState,
    bookmark: Bookmark,
    slot: usize,
    ticks: Vec<PastTick>,
}

struct PastTick {
    /// Empty in a replay, which has them already.
    events: Vec<Event>,
    is_fullscreen: bool,
    /// The place after it.
    bookmark: Bookmark,
}

pub(super) struct History {
    keyframes: VecDeque<Keyframe>,
    period: usize,
}

impl History {
    pub(super) fn new(tick_rate: u32) -> Self {
        let period = u64::from(tick_rate).div_ceil(KEYFRAMES_A_SECOND) as usize;
        Self { keyframes: VecDeque::new(), period }
    }

    pub(super) fn clear(&mut self) {
        self.keyframes.clear();
    }

    /// Adds the tick that has just run.
    pub(super) fn add(&mut self, session: &Session, stage: &mut dyn Stage) {
        let (cx, bookmark) = (&session.cx, session.bookmark());
        let next_tick = |last: &Keyframe| last.state.tick + last.ticks.len() as u64 + 1;
        if self.keyframes.back().is_some_and(|last| next_tick(last) != cx.tick) {
            self.clear();
        }
        if let Some(last) = self.keyframes.back_mut()
            && last.ticks.len() + 1 < self.period
        {
            let events = if cx.is_replay { Vec::new() } else { cx.input.events().to_vec() };
            let is_fullscreen = session.was_fullscreen;
            return last.ticks.push(PastTick { events, is_fullscreen, bookmark });
        }
        let slot = self.keyframes.back().map_or(0, |last| (last.slot + 1) % MAX_KEYFRAMES);
        if self.keyframes.len() == MAX_KEYFRAMES {
            self.keyframes.pop_front();
        }
        stage.save(Slot::Keyframe(slot));
        self.keyframes.push_back(Keyframe { state: cx.save(), bookmark, slot, ticks: Vec::new() });
    }

    /// Undoes `ticks` ticks, or as many as are remembered.
    pub(super) fn go_back(&mut self, ticks: u64, session: &mut Session, stage: &mut dyn Stage) {
        let Some(oldest) = self.keyframes.front() else { return };
        let target = session.cx.tick.saturating_sub(ticks).max(oldest.state.tick);
        self.keyframes.retain(|keyframe| keyframe.state.tick <= target);
        let keyframe = self.keyframes.back_mut().expect("the oldest remains");
        keyframe.ticks.truncate((target - keyframe.state.tick) as usize);

        session.cx.load(&keyframe.state);
        stage.load(Slot::Keyframe(keyframe.slot));
        let mut before = keyframe.bookmark;
        for tick in &keyframe.ticks {
            session.feed_replay_from(std::mem::replace(&mut before, tick.bookmark));
            let cx = &mut session.cx;
            tick.events.iter().for_each(|&event| cx.input.push(event));
            cx.advance_input();
            cx.is_fullscreen = tick.is_fullscreen;
            cx.rerun_tick(stage);
        }
        session.return_to(before);
    }
}
