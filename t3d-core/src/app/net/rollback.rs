//! ggrs, which exchanges and predicts input among a fixed set of players.
//!
//! It is kept from what it handles badly. It sees no damaged packet and is never told that a player
//! has left: those who remain start a new session. Its handshake and timers run on the real clock, so
//! none is used. The handshake is answered here, and its latest input is sent in every status.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use ggrs::{GgrsRequest, Message, P2PSession, PlayerType, SessionBuilder, SessionState};

use super::tick_input::{PlayerInput, PlayerSet, TickInput};
use crate::app::players::MAX_PLAYERS;

const NEVER: Duration = Duration::from_secs(1 << 30);
/// A message is a `u16` that names its session, then its kind. ggrs takes any message from a player
/// whose handshake gave 0 there, and the game's id does that job for us.
const ANY_SESSION: u8 = 0;
const KIND_INPUT: u8 = 2;

struct Config;

impl ggrs::Config for Config {
    type Input = PlayerInput;
    type InputPredictor = ggrs::PredictDefault;
    /// A rollback goes back to the confirmed game, which is always at hand.
    type State = ();
    type Address = usize;
}

#[derive(Clone, Default)]
struct Mailbox(Arc<Mutex<Messages>>);

#[derive(Default)]
struct Messages {
    incoming: Vec<(usize, Message)>,
    /// Each holds all that its receiver has yet to acknowledge, and acknowledges in turn.
    latest_input: [Option<Vec<u8>>; MAX_PLAYERS],
    has_shaken_hands: bool,
}

impl Messages {
    fn receive(&mut self, from: usize, body: &[u8]) {
        let message = postcard::from_bytes(&[&[ANY_SESSION], body].concat());
        self.incoming.extend(message.map(|message| (from, message)));
    }
}

impl Mailbox {
    fn lock(&self) -> MutexGuard<'_, Messages> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl ggrs::NonBlockingSocket<usize> for Mailbox {
    fn send_to(&mut self, message: &Message, &to: &usize) {
        let bytes = postcard::to_allocvec(message).expect("a message is plain data");
        let (_, body) = postcard::take_from_bytes::<u16>(&bytes).expect("it was just written");
        let mut messages = self.lock();
        if !messages.has_shaken_hands {
            // ggrs answers its own request, and then accepts its own answer.
            messages.receive(to, body);
        } else if body.first() == Some(&KIND_INPUT) {
            messages.latest_input[to] = Some(body.to_vec());
        }
    }

    fn receive_all_messages(&mut self) -> Vec<(usize, Message)> {
        std::mem::take(&mut self.lock().incoming)
    }
}

pub(super) struct Rollback {
    session: P2PSession<Config>,
    mailbox: Mailbox,
    /// The player behind each of ggrs's handles.
    players: Vec<usize>,
    own_handle: usize,
    gone: PlayerSet,
    /// The tick that ggrs calls frame 0.
    first_tick: u64,
}

impl Rollback {
    /// It predicts at most `window` ticks.
    pub(super) fn new(
        count: usize,
        gone: PlayerSet,
        local: usize,
        first_tick: u64,
        window: usize,
    ) -> Self {
        let players: Vec<usize> = (0..count).filter(|&player| !gone.contains(player)).collect();
        let own_handle = players.iter().take_while(|&&player| player != local).count();
        let mailbox = Mailbox::default();
        let start = || {
            let mut builder = SessionBuilder::<Config>::new()
                .with_num_players(players.len())?
                .with_max_prediction_window(window)
                .with_disconnect_timeout(NEVER)
                .with_disconnect_notify_delay(NEVER);
            for (handle, &player) in players.iter().enumerate() {
                let kind =
                    if player == local { PlayerType::Local } else { PlayerType::Remote(player) };
                builder = builder.add_player(kind, handle)?;
            }
            builder.start_p2p_session(mailbox.clone())
        };
        let mut session = start().expect("the players are numbered in order");
        while session.current_state() != SessionState::Running {
            session.poll_remote_clients();
        }
        *mailbox.lock() = Messages { has_shaken_hands: true, ..Messages::default() };
        Self { session, mailbox, players, own_handle, gone, first_tick }
    }

    pub(super) fn receive(&mut self, from: usize, message: &[u8]) {
        self.mailbox.lock().receive(from, message);
    }

    pub(super) fn message_for(&self, player: usize) -> Option<Vec<u8>> {
        self.mailbox.lock().latest_input[player].clone()
    }

    /// The tick that the next [`advance`](Self::advance) takes input for.
    pub(super) fn next_tick(&self) -> u64 {
        self.first_tick + self.session.current_frame() as u64
    }

    /// How many ticks had final input when they were last given out.
    pub(super) fn confirmed(&self) -> u64 {
        self.next_tick().min(self.first_tick + (self.session.confirmed_frame() + 1) as u64)
    }

    /// Gives out each earlier tick that has to be run again, and then the next one, unless that would
    /// be too far ahead of another player. In that case, call it again later with the same input.
    pub(super) fn advance(&mut self, own: PlayerInput, mut give: impl FnMut(u64, TickInput)) {
        let mut tick = self.next_tick();
        self.session.add_local_input(self.own_handle, own).expect("that player is local");
        for request in self.session.advance_frame().expect("the handshake is over") {
            match request {
                GgrsRequest::SaveGameState { cell, frame } => cell.save(frame, Some(()), None),
                GgrsRequest::LoadGameState { frame, .. } => tick = self.first_tick + frame as u64,
                GgrsRequest::AdvanceFrame { inputs } => {
                    let mut all = TickInput { gone: self.gone, ..TickInput::default() };
                    for (&player, (input, _)) in self.players.iter().zip(inputs) {
                        all.players[player] = input;
                    }
                    give(tick, all);
                    tick += 1;
                }
            }
        }
        self.session.events().for_each(drop);
    }
}
