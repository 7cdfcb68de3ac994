//! The developer keys: pause, step, rewind, captures and a graph of frame times.

mod captures;
mod history;
mod overlay;

use t3d_input::{Event, Key};
use web_time::Instant;

use self::captures::Captures;
use self::history::History;
use self::overlay::{FrameTimes, Overlay};
use super::held::Held;
use super::session::Session;
use super::stage::Stage;
use super::timing::time_of;
use crate::value::error::Error;

const GRAPH: Key = Key::F3;
const PAUSE: Key = Key::F5;
const STEP: Key = Key::F6;
const REWIND: Key = Key::F7;
const SCREENSHOT: Key = Key::F8;
const GIF: Key = Key::F9;
const KEYS: [Key; 6] = [GRAPH, PAUSE, STEP, REWIND, SCREENSHOT, GIF];

/// Ticks undone in each tick's time.
const REWIND_SPEED: u64 = 2;
const NOTE_SECONDS: u32 = 3;

pub(super) struct DevKeys {
    pub(super) is_paused: bool,
    /// Why the game is paused, if the developer did not do it.
    pub(super) pause_reason: Option<String>,
    is_rewind_held: bool,
    /// The keys that went down since the last step.
    pressed: Vec<Key>,
    pub(super) held: Held,
    /// Whether the game's input has missed events, or has gone back in time.
    is_input_stale: bool,
    /// `None` if the game cannot be copied.
    history: Option<History>,
    captures: Captures,
    frame_times: FrameTimes,
    shows_graph: bool,
    /// A line to show, and for how many more steps.
    note: Option<(String, u32)>,
}

impl DevKeys {
    pub(super) fn new(session: &Session, stage: &mut dyn Stage) -> Self {
        let mut history = session.options.has_snapshots.then(|| History::new(session.cx.tick_rate));
        if let Some(history) = &mut history {
            history.add(session, stage);
        }
        Self {
            is_paused: false,
            pause_reason: None,
            is_rewind_held: false,
            pressed: Vec::new(),
            held: Held::default(),
            is_input_stale: false,
            history,
            captures: Captures::new(session),
            frame_times: FrameTimes::default(),
            shows_graph: false,
            note: None,
        }
    }

    /// Keeps the developer keys from the game, and all input while it stands still.
    pub(super) fn push(&mut self, event: Event, session: &mut Session) {
        match event {
            Event::KeyDown(key) | Event::KeyRepeat(key @ STEP) if KEYS.contains(&key) => {
                self.is_rewind_held |= key == REWIND;
                if !self.pressed.contains(&key) {
                    self.pressed.push(key);
                }
            }
            Event::KeyUp(REWIND) => self.is_rewind_held = false,
            Event::KeyUp(key) | Event::KeyRepeat(key) if KEYS.contains(&key) => {}
            _ => {
                self.is_rewind_held &= event != Event::FocusLost;
                self.held.note(event);
                self.is_input_stale |= self.is_paused;
                if !self.is_input_stale {
                    session.push(event);
                }
            }
        }
    }

    pub(super) fn step(
        &mut self,
        session: &mut Session,
        stage: &mut dyn Stage,
    ) -> Result<(), Error> {
        self.note = self.note.take().and_then(|(text, left)| Some((text, left.checked_sub(1)?)));
        let (mut steps_once, mut rewinds) = (false, self.is_rewind_held);
        for key in std::mem::take(&mut self.pressed) {
            match key {
                GRAPH => self.shows_graph = !self.shows_graph,
                PAUSE => self.is_paused = !self.is_paused,
                STEP => (steps_once, self.is_paused) = (true, true),
                SCREENSHOT => self.show(self.captures.save_screenshot(session, stage), session),
                GIF => self.show(self.captures.save_gif(session), session),
                _ => rewinds = true,
            }
        }
        if rewinds {
            self.rewind(session, stage);
        } else if steps_once || !self.is_paused {
            return self.run_tick(session, stage);
        } else {
            session.cx.speaker.play(true);
        }
        Ok(())
    }

    fn run_tick(&mut self, session: &mut Session, stage: &mut dyn Stage) -> Result<(), Error> {
        self.pause_reason = None;
        if std::mem::take(&mut self.is_input_stale) {
            self.held.events().for_each(|event| session.push(event));
        }
        let began = Instant::now();
        let stepped = session.step(stage);
        self.frame_times.add_update(began.elapsed());
        self.remember_tick(session, stage);
        stepped
    }

    /// Keeps the tick that has just run, to rewind through and to put in a GIF.
    pub(super) fn remember_tick(&mut self, session: &Session, stage: &mut dyn Stage) {
        if let Some(history) = &mut self.history {
            history.add(session, stage);
        }
        self.captures.add(session, stage);
    }

    /// How far back the developer keys can reach.
    #[cfg(all(feature = "window", not(target_family = "wasm")))]
    pub(super) fn ticks_remembered(&self, tick_rate: u32) -> u64 {
        let seconds = if self.history.is_some() { history::SECONDS } else { captures::SECONDS };
        seconds * u64::from(tick_rate)
    }

    pub(super) fn forget_history(&mut self) {
        self.history.iter_mut().for_each(History::clear);
        self.captures.forget_after(0);
    }

    fn rewind(&mut self, session: &mut Session, stage: &mut dyn Stage) {
        let Some(history) = &mut self.history else {
            return self.show("To rewind, add .snapshots() to the App".to_owned(), session);
        };
        // While paused, a tap is one step back.
        let ticks = if self.is_paused { 1 } else { REWIND_SPEED };
        history.go_back(ticks, session, stage);
        self.captures.forget_after(session.cx.tick);
        (self.is_input_stale, self.pause_reason) = (true, None);
    }

    fn show(&mut self, note: String, session: &Session) {
        self.note = Some((note, NOTE_SECONDS * session.cx.tick_rate));
    }

    /// Draws the game, and the developer's displays over it.
    pub(super) fn draw(&mut self, session: &Session, stage: &mut dyn Stage) {
        let began = Instant::now();
        stage.draw(&session.cx.palette);
        self.frame_times.add_draw(began.elapsed());
        let state = match (self.is_rewind_held && self.history.is_some(), self.is_paused) {
            (true, _) => Some("Rewinding"),
            (_, true) => Some(self.pause_reason.as_deref().unwrap_or("Paused")),
            _ => None,
        };
        let tick_time = time_of(1, session.cx.tick_rate);
        let overlay = Overlay {
            state,
            tick: session.cx.tick,
            shows_keys: self.is_paused,
            note: self.note.as_ref().map(|(text, _)| &text[..]),
            graph: self.shows_graph.then_some((&self.frame_times, tick_time)),
        };
        overlay.draw(stage.screen(), &session.cx.palette);
    }
}
