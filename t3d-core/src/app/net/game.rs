//! Runs the confirmed ticks in the session, and the predicted ones on a copy of its game.

use std::collections::VecDeque;
use std::path::PathBuf;

use t3d_input::{Event, Input};

use super::peer::Peer;
use super::tick_input::TickInput;
use crate::app::context::Context;
use crate::app::monkey::Monkey;
use crate::app::netplay::Netplay;
use crate::app::session::Session;
use crate::app::stage::{Slot, Stage};
use crate::app::tick::TickState;
use crate::formats::file::write_atomic;
use crate::graphics::palette::Palette;
use crate::value::error::{Error, ErrorKind};

/// How often a last word is repeated, since nothing answers it.
const FAREWELLS: u32 = 4;

pub(super) struct NetGame {
    peer: Peer,
    monkey: Option<Monkey>,
    /// The context of the game in `Slot::Predicted`. `None` if that must be copied anew.
    predicted: Option<TickState>,
    /// The input that the copy has run beyond the session.
    assumed: VecDeque<TickInput>,
    /// The polls left to make once the others have what they need.
    farewells: u32,
    has_reported_mismatch: bool,
}

impl NetGame {
    pub(super) fn new(peer: Peer) -> Self {
        Self {
            peer,
            monkey: None,
            predicted: None,
            assumed: VecDeque::new(),
            farewells: FAREWELLS,
            has_reported_mismatch: false,
        }
    }

    fn add_hash(&mut self, session: &mut Session, stage: &mut dyn Stage) {
        let hash = session.state_hash(stage);
        self.peer.hashes.push((hash ^ hash >> 32) as u32);
    }

    /// The player whose game differs from this one, and when it first did. It is given only once.
    fn take_mismatch(&mut self) -> Option<(usize, u64)> {
        let mismatch = self.peer.first_mismatch().filter(|_| !self.has_reported_mismatch)?;
        self.has_reported_mismatch = true;
        Some(mismatch)
    }
}

/// So that after a panic, or a failure to build the game, the others need not wait for a timeout.
impl Drop for NetGame {
    fn drop(&mut self) {
        self.peer.leave();
        (0..self.farewells).for_each(|_| self.peer.poll(|_| {}));
    }
}

impl Netplay for NetGame {
    fn begin(&mut self, session: &mut Session, stage: &mut dyn Stage) {
        self.monkey = session.monkey.take();
        self.add_hash(session, stage);
    }

    fn push(&mut self, event: Event) {
        self.peer.events.push(event);
    }

    fn exchange(&mut self) {
        self.peer.poll(|events| {
            if let Some(monkey) = &mut self.monkey {
                monkey.play(|event| events.push(event));
            }
        });
    }

    fn confirm(&mut self, session: &mut Session, stage: &mut dyn Stage) -> Result<bool, Error> {
        if session.has_ended() {
            return Ok(false);
        }
        if let Some(mismatch) = self.take_mismatch() {
            session.end(stage)?;
            return Err(desync(mismatch, session));
        }
        if self.peer.was_dropped() {
            session.end(stage)?;
            let message = "the other players went on without you, after too long with no answer";
            return Err(Error::new(ErrorKind::Network, message));
        }
        let Some(input) = self.peer.log.get(session.cx.tick) else { return Ok(false) };
        if self.assumed.pop_front() != Some(input) {
            self.predicted = None;
        }
        feed(&input, &mut session.cx);
        let stepped = session.step(stage);
        self.add_hash(session, stage);
        stepped.map(|()| true)
    }

    fn predict(&mut self, session: &mut Session, stage: &mut dyn Stage) {
        let (cx, guesses) = (&mut session.cx, &self.peer.predicted);
        let still_holds = self.assumed.iter().eq(guesses.iter().take(self.assumed.len()));
        let mut state = self.predicted.take().filter(|_| still_holds).unwrap_or_else(|| {
            self.assumed.clear();
            stage.save(Slot::Predicted);
            cx.save()
        });
        cx.swap(&mut state);
        stage.swap(Slot::Predicted);
        for input in guesses.iter().skip(self.assumed.len()) {
            feed(input, cx);
            cx.advance_input();
            cx.rerun_tick(stage);
            self.assumed.push_back(*input);
        }
        cx.speaker.play(false);
        cx.swap(&mut state);
        stage.swap(Slot::Predicted);
        self.predicted = Some(state);
    }

    fn draw(&mut self, session: &Session, stage: &mut dyn Stage) -> Palette {
        let Some(state) = &self.predicted else {
            stage.draw(&session.cx.palette);
            return session.cx.palette.clone();
        };
        stage.swap(Slot::Predicted);
        stage.draw(&state.palette);
        stage.swap(Slot::Predicted);
        state.palette.clone()
    }

    fn leave(&mut self, session: &Session) -> Result<bool, Error> {
        self.peer.leave();
        self.peer.poll(|_| {});
        self.farewells = self.farewells.saturating_sub(self.peer.has_left().into());
        // Comparing also tells the others which hashes to send next.
        self.peer.first_mismatch();
        if self.farewells > 0 {
            return Ok(false);
        }
        self.take_mismatch().map_or(Ok(true), |mismatch| Err(desync(mismatch, session)))
    }
}

fn feed(input: &TickInput, cx: &mut Context) {
    let players = &mut cx.players;
    for player in 0..players.roster.count {
        let own = &mut players.inputs[player];
        input.players[player].events().for_each(|event| own.push(event));
        if input.gone.contains(player) && players.left_in[player].is_none() {
            players.left_in[player] = Some(cx.tick);
            let pads = (0..Input::MAX_PADS).map(Event::PadDisconnected);
            pads.chain([Event::MouseOutside, Event::FocusLost]).for_each(|event| own.push(event));
        }
    }
}

/// Keeps the recording in the data folder or the current one, or failing that among temporary files.
fn desync((other, ticks): (usize, u64), session: &Session) -> Error {
    let local = session.cx.players.roster.local.unwrap_or(0);
    let name = format!("desync-{:x}-player-{local}.t3drec", session.cx.seed);
    let folders =
        [session.options.data_dir.clone(), Some(PathBuf::new()), Some(std::env::temp_dir())];
    let mut paths = folders.into_iter().flatten().map(|folder| folder.join(&name));
    let saved = match &session.unsaved_recording {
        Some(bytes) => paths.find(|path| write_atomic(path, bytes).is_ok()),
        None => session.options.record.clone(),
    };
    let when = match ticks.checked_sub(1) {
        Some(tick) => format!("in tick {tick}"),
        None => "as it was built, before tick 0".to_owned(),
    };
    let mut message =
        format!("desync: player {local}'s game came to differ from player {other}'s {when}");
    if let Some(path) = saved {
        message += &format!("; the recording is {}", path.display());
    }
    Error::new(ErrorKind::Drift, message)
}
