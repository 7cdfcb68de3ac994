//! Feeds a recording to a game, and compares its checksums.

use super::format::{Check, Prologue, Record};
use crate::app::context::Context;
use crate::app::recording::Recording;
use crate::app::storage::Storage;
use crate::value::error::{Error, ErrorKind};

pub(in crate::app) struct Player {
    recording: Recording,
    /// The next record's place in the recording's body.
    pub(in crate::app) offset: usize,
    last_match: Option<u64>,
    has_drifted: bool,
    picture_drift: Option<u64>,
}

impl Player {
    pub(in crate::app) fn new(
        recording: Recording,
        name: &str,
        version: &str,
    ) -> Result<Self, Error> {
        if recording.game_name() != name {
            let message =
                format!("the recording is of {:?}, not of {name:?}", recording.game_name());
            return Err(recording.error(ErrorKind::Invalid, message));
        }
        if recording.game_version() != version {
            log::warn!(
                "the recording is of version {:?}, not {version:?}, so it may drift",
                recording.game_version()
            );
        }
        if !recording.is_complete() {
            log::warn!("the recording was cut short after {} ticks", recording.ticks());
        }
        Ok(Self::of_any_game(recording))
    }

    pub(in crate::app) fn of_any_game(recording: Recording) -> Self {
        Self { recording, offset: 0, last_match: None, has_drifted: false, picture_drift: None }
    }

    pub(in crate::app) fn ticks(&self) -> u64 {
        self.recording.ticks()
    }

    /// Whether the picture after `tick` ticks may be the last that a crashed run showed. The crash
    /// came during the recording's last tick or after it.
    pub(in crate::app) fn may_precede_crash(&self, tick: u64) -> bool {
        !self.recording.is_complete() && tick + 1 >= self.ticks()
    }

    pub(in crate::app) fn picture_drift(&self) -> Option<u64> {
        self.picture_drift
    }

    /// What the game was told as it was built. Take it before anything else.
    pub(in crate::app) fn take_prologue(&mut self) -> Prologue {
        let mut prologue = Prologue::default();
        loop {
            let start = self.offset;
            match self.next_record() {
                Some(Record::Storage(text)) => {
                    (prologue.storage, _) = Storage::from_text(text).expect("loading has read it");
                }
                Some(Record::Monkey) => prologue.is_monkey = true,
                Some(Record::Players(count, local)) => {
                    (prologue.roster.count, prologue.roster.local) = (count, local);
                }
                Some(Record::PlayerSetup(player, setup)) => {
                    prologue.roster.setups[player] = setup.to_vec()
                }
                Some(Record::Fullscreen(is_on)) => prologue.is_fullscreen = is_on,
                _ => {
                    self.offset = start;
                    return prologue;
                }
            }
        }
    }

    /// Queues the next tick's events, and returns the player's change of fullscreen, if any.
    pub(in crate::app) fn feed_tick(&mut self, cx: &mut Context) -> Option<bool> {
        let (mut fullscreen, mut input) = (None, &mut cx.input);
        loop {
            match self.next_record() {
                Some(Record::Event(event)) => input.push(event),
                Some(Record::FromPlayer(player)) => input = &mut cx.players.inputs[player],
                Some(Record::Left(player)) => cx.players.left_in[player] = Some(cx.tick),
                Some(Record::Fullscreen(is_on)) => fullscreen = Some(is_on),
                Some(Record::Tick | Record::End) | None => return fullscreen,
                Some(_) => {}
            }
        }
    }

    /// Takes a checksum recorded after the tick last fed.
    pub(in crate::app) fn next_check(&mut self) -> Option<Check> {
        let start = self.offset;
        if let Some(Record::Check(check)) = self.next_record() {
            return Some(check);
        }
        self.offset = start;
        None
    }

    /// Reports the first difference of each kind; later ones only follow from it.
    pub(in crate::app) fn compare(
        &mut self,
        recorded: Check,
        actual: Check,
        tick: u64,
    ) -> Result<(), Error> {
        match recorded {
            Check::Picture(_) if recorded != actual && self.picture_drift.is_none() => {
                log::warn!("the replay's picture differs from the recorded one at tick {tick}");
                self.picture_drift = Some(tick);
            }
            Check::State(_) if recorded == actual => self.last_match = Some(tick),
            Check::State(_) if !self.has_drifted => {
                self.has_drifted = true;
                let when = match self.last_match {
                    Some(last) => format!("it last matched at tick {last}"),
                    None => "the game was built differently".to_owned(),
                };
                let message =
                    format!("the replay differs from the recording at tick {tick}; {when}");
                return Err(self.recording.error(ErrorKind::Drift, message));
            }
            _ => {}
        }
        Ok(())
    }

    fn next_record(&mut self) -> Option<Record<'_>> {
        let mut rest = &self.recording.body[self.offset..];
        let record = Record::read(&mut rest).ok()?;
        self.offset = self.recording.body.len() - rest.len();
        Some(record)
    }
}
