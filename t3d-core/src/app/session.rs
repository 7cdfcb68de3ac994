//! One run of a game: the tick that the window and the headless runner share.

use std::sync::atomic::{AtomicBool, Ordering};

use t3d_input::{Event, Input};

use super::context::Context;
use super::gif::GifRecorder;
use super::monkey::Monkey;
use super::options::Options;
use super::players::Players;
use super::recording::{Check, FIRST_FORMAT, Header, Mark, Player, Prologue, Recorder};
use super::rollback_check::run_tick_twice;
use super::speaker::Speaker;
use super::stage::Stage;
use super::start::{Start, open_saver};
use super::storage::Saver;
use crate::graphics::palette::Palette;
use crate::value::checksum::Checksum;
use crate::value::error::Error;
use crate::value::rng::Rng;

/// Ticks between the checksums in a recording. A picture costs a draw, so it is checked less often.
const STATE_PERIOD: u64 = 10;
const PICTURE_PERIOD: u64 = 60;

pub(super) struct Session {
    pub(super) cx: Context,
    pub(super) options: Options,
    player: Option<Player>,
    recorder: Option<Recorder>,
    /// That of a network game which has ended, and had no file to record to.
    pub(super) unsaved_recording: Option<Vec<u8>>,
    /// The input alone, for the next build under `cargo t3d watch` to run again.
    journal: Option<Recorder>,
    gif: Option<GifRecorder>,
    pub(super) monkey: Option<Monkey>,
    saver: Option<Saver>,
    /// What the game was told as it was built.
    prologue: Prologue,
    /// What the player has chosen since the last tick.
    chosen_fullscreen: Option<bool>,
    /// What the game was told of fullscreen as the last tick began.
    pub(super) was_fullscreen: bool,
    picture_bytes: Vec<u8>,
    has_ended: bool,
}

/// How far the run has come in each recording that it reads or writes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bookmark {
    replayed: usize,
    recorded: Mark,
    journaled: Mark,
}

impl Session {
    /// Checks the options and makes the context that the game is built with. `start` is for a run
    /// that begins as a host or an earlier run says.
    pub(super) fn new(
        mut options: Options,
        is_headless: bool,
        mut start: Option<Start>,
    ) -> Result<Self, Error> {
        options.check()?;
        let has_timeline = options.has_snapshots || options.dev_keys || start.is_some();
        let mut player = None;
        if let Some(recording) = options.replay.take() {
            options.tick_rate = recording.tick_rate();
            let player =
                player.insert(Player::new(recording.clone(), &options.name, &options.version)?);
            start = Some(Start::recorded(&recording, player));
        }
        let is_live = player.is_none();
        let has_own_saves = is_live && !start.as_ref().is_some_and(Start::is_guest);
        let saver = has_own_saves.then(|| open_saver(&options, is_headless)).flatten();
        let Start { seed, setup, prologue } = match start {
            Some(start) => start,
            None => Start::new(&options, saver.as_ref(), is_headless)?,
        };
        let cx = Context {
            input: Input::new(),
            players: Players::new(prologue.roster.clone()),
            rng: Rng::new(seed),
            palette: Palette::default(),
            seed,
            setup,
            assets: options.assets.clone(),
            storage: prologue.storage.clone(),
            speaker: Speaker::new(options.audio.take(), is_headless || options.mute, has_timeline),
            size: options.size,
            tick: 0,
            tick_rate: options.tick_rate,
            is_replay: !is_live,
            is_headless,
            is_monkey: prologue.is_monkey,
            is_fullscreen: prologue.is_fullscreen,
            is_final: !options.is_resumed,
            has_player: is_live && !options.monkey,
            has_asked_local: AtomicBool::new(false),
            requests: Default::default(),
            screenshots: Vec::new(),
            outcome: None,
        };
        // Over the network, each monkey plays in its own way.
        let monkey_seed = seed.wrapping_add(prologue.roster.local.unwrap_or(0) as u64);
        let gif = options
            .gif
            .take()
            .map(|(path, options)| GifRecorder::new(path, options, cx.size, cx.tick_rate));
        Ok(Self {
            gif: gif.transpose()?,
            monkey: (is_live && options.monkey).then(|| Monkey::new(monkey_seed, options.size)),
            saver,
            cx,
            options,
            player,
            recorder: None,
            unsaved_recording: None,
            journal: None,
            prologue,
            chosen_fullscreen: None,
            was_fullscreen: false,
            picture_bytes: Vec::new(),
            has_ended: false,
        })
    }

    /// Begins the run of a game that has just been built.
    pub(super) fn start(&mut self, stage: &mut dyn Stage) -> Result<(), Error> {
        let header = || Header {
            format: FIRST_FORMAT,
            name: self.options.name.clone(),
            version: self.options.version.clone(),
            tick_rate: self.cx.tick_rate,
            seed: self.cx.seed,
            setup: self.cx.setup.clone(),
        };
        let recorder = match &self.options.record {
            Some(path) => Some(Recorder::create(path, header())?),
            // In case the players' games come to differ.
            None if self.is_on_network() => Some(Recorder::in_memory(header())?),
            None => None,
        };
        let journal = self.options.journal.as_ref().map(|path| Recorder::create(path, header()));
        (self.recorder, self.journal) = (recorder, journal.transpose()?);
        for recorder in self.recorder.iter_mut().chain(&mut self.journal) {
            recorder.write_prologue(&self.prologue);
        }
        self.after_tick(stage)
    }

    /// Queues a live event, which a replay and the monkey ignore.
    pub(super) fn push(&mut self, event: Event) {
        if self.cx.has_player && !self.has_ended {
            self.cx.input.push(event);
        }
    }

    /// Queues the player's change to or from fullscreen, which a replay ignores.
    pub(super) fn push_fullscreen(&mut self, fullscreen: bool) {
        self.chosen_fullscreen = Some(fullscreen);
    }

    /// Runs one tick, unless the run has ended.
    pub(super) fn step(&mut self, stage: &mut dyn Stage) -> Result<(), Error> {
        if self.has_ended {
            return Ok(());
        }
        let fullscreen = match &mut self.player {
            Some(player) => player.feed_tick(&mut self.cx),
            None => self.chosen_fullscreen.take(),
        };
        let change = fullscreen.filter(|&fullscreen| fullscreen != self.cx.is_fullscreen);
        self.cx.is_fullscreen = change.unwrap_or(self.cx.is_fullscreen);
        self.was_fullscreen = self.cx.is_fullscreen;
        if let Some(monkey) = &mut self.monkey {
            monkey.play(|event| self.cx.input.push(event));
        }
        self.cx.advance_input();
        for recorder in self.recorder.iter_mut().chain(&mut self.journal) {
            recorder.write_tick(&self.cx, change);
        }
        // The first picture waits until now, so that a run that never starts replaces no file.
        if let Some(gif) = self.gif.as_mut().filter(|_| self.cx.tick == 0) {
            gif.flush();
        }
        if self.options.check_rollback && self.cx.is_final {
            run_tick_twice(&mut self.cx, stage, &mut self.picture_bytes);
        } else {
            self.cx.run_tick(stage);
        }
        if self.cx.is_monkey && self.cx.is_headless {
            // A game can crash in `draw` as well.
            stage.draw(&self.cx.palette);
        }
        self.after_tick(stage)
    }

    pub(super) fn has_ended(&self) -> bool {
        self.has_ended
    }

    fn is_on_network(&self) -> bool {
        self.cx.players.roster.local.is_some() && !self.cx.is_replay
    }

    pub(super) fn bookmark(&self) -> Bookmark {
        let mark =
            |recorder: &Option<Recorder>| recorder.as_ref().map(Recorder::mark).unwrap_or_default();
        Bookmark {
            replayed: self.player.as_ref().map_or(0, |player| player.offset),
            recorded: mark(&self.recorder),
            journaled: mark(&self.journal),
        }
    }

    /// Queues the tick that follows `bookmark`, if this is a replay.
    pub(super) fn feed_replay_from(&mut self, bookmark: Bookmark) {
        if let Some(player) = &mut self.player {
            player.offset = bookmark.replayed;
            player.feed_tick(&mut self.cx);
        }
    }

    /// False if the run is being recorded, and has since gone back to before `bookmark`.
    pub(super) fn can_return_to(&self, bookmark: Bookmark) -> bool {
        self.recorder.as_ref().is_none_or(|recorder| recorder.leads_through(bookmark.recorded))
    }

    /// Takes the recordings to where the game has been put, and silences the sound until it goes on.
    pub(super) fn return_to(&mut self, bookmark: Bookmark) {
        if let Some(player) = &mut self.player {
            player.offset = bookmark.replayed;
        }
        if let Some(recorder) = &mut self.recorder {
            recorder.cut_back(bookmark.recorded);
        }
        if let Some(journal) = &mut self.journal {
            journal.cut_back(bookmark.journaled);
        }
        self.cx.speaker.jump();
    }

    /// Not the recorded checksum, which would not change at all for some games that add nothing.
    pub(super) fn state_hash(&mut self, stage: &mut dyn Stage) -> u64 {
        let mut sum = Checksum::new();
        let before = sum.write_u64(self.cx.rng.state()).value();
        stage.checksum(&mut sum);
        let may_look_different = self.cx.players.roster.local.is_some()
            && self.cx.has_asked_local.load(Ordering::Relaxed);
        if sum.value() == before && !may_look_different {
            sum.write_u32(
                stage.draw(&self.cx.palette).crc(&self.cx.palette, &mut self.picture_bytes),
            );
        }
        sum.value()
    }

    pub(super) fn picture_drift(&self) -> Option<u64> {
        self.player.as_ref()?.picture_drift()
    }

    /// For a run that has failed to start, whose GIF is not worth an older one.
    pub(super) fn cancel_gif(&mut self) {
        self.gif = None;
    }

    /// Ends the run, if it has not ended, and writes every output even if one fails.
    pub(super) fn end(&mut self, stage: &mut dyn Stage) -> Result<(), Error> {
        if std::mem::replace(&mut self.has_ended, true) {
            return Ok(());
        }
        let recorded = self.recorder.take().map(|recorder| {
            recorder.finish(self.state_check(stage)).map(|bytes| self.unsaved_recording = bytes)
        });
        let gif = self.gif.take().map(GifRecorder::finish);
        let shot = self
            .options
            .screenshot
            .as_ref()
            .map(|path| stage.draw(&self.cx.palette).save_png(path, &self.cx.palette));
        let saved = self.saver.take().map(Saver::finish);
        [saved, recorded, gif, shot].into_iter().flatten().collect()
    }

    /// Handles the checksums and pictures of the tick that has just run, and ends the run if it is
    /// over. Building the game counts as tick 0.
    fn after_tick(&mut self, stage: &mut dyn Stage) -> Result<(), Error> {
        self.record_checks(stage);
        let verified = self.verify_checks(stage);
        if self.cx.is_final {
            if let Some(saver) = &mut self.saver {
                saver.save(&self.cx.storage);
            }
            self.record_gif_frame(stage);
            // There, it is the predicted game that is heard.
            if !self.is_on_network() {
                self.cx.speaker.play(false);
            }
        }
        for path in self.cx.screenshots.drain(..) {
            if let Err(error) = stage.draw(&self.cx.palette).save_png(&path, &self.cx.palette) {
                log::error!("cannot save a screenshot: {error}");
            }
        }

        let ticks_left = self.player.as_ref().map(|player| player.ticks() - self.cx.tick);
        let is_at_limit = self.options.max_ticks == Some(self.cx.tick);
        let outcome = match self.cx.outcome.take() {
            Some(outcome) => outcome,
            None if is_at_limit || ticks_left == Some(0) => Ok(()),
            None => return verified,
        };
        if let Some(left @ 1..) = ticks_left.filter(|_| !is_at_limit) {
            log::warn!("the game ended at tick {}, {left} before its recording does", self.cx.tick);
        }
        if self.cx.tick == 0 && (verified.is_err() || outcome.is_err()) {
            self.cancel_gif();
        }
        let ended = self.end(stage);
        verified.and(outcome).and(ended)
    }

    fn record_gif_frame(&mut self, stage: &mut dyn Stage) {
        let tick = self.cx.tick;
        let is_important =
            self.player.as_ref().is_some_and(|player| player.may_precede_crash(tick));
        if let Some(gif) = self.gif.as_mut().filter(|gif| gif.wants(tick, is_important)) {
            gif.add(stage.draw(&self.cx.palette), &self.cx.palette);
            if tick > 0 {
                gif.flush();
            }
        }
    }

    fn record_checks(&mut self, stage: &mut dyn Stage) {
        let Some(mut recorder) = self.recorder.take() else { return };
        if self.cx.tick.is_multiple_of(STATE_PERIOD) {
            recorder.write_check(self.state_check(stage));
        }
        if self.cx.tick.is_multiple_of(PICTURE_PERIOD) {
            recorder.write_check(self.picture_check(stage));
        }
        self.recorder = Some(recorder);
    }

    fn verify_checks(&mut self, stage: &mut dyn Stage) -> Result<(), Error> {
        let Some(mut player) = self.player.take() else { return Ok(()) };
        // Each is worked out at most once, however often a damaged file asks.
        let (mut state, mut picture, mut verified) = (None, None, Ok(()));
        while let Some(recorded) = player.next_check() {
            let actual = match recorded {
                Check::State(_) => *state.get_or_insert_with(|| self.state_check(stage)),
                Check::Picture(_) => *picture.get_or_insert_with(|| self.picture_check(stage)),
            };
            verified = verified.and(player.compare(recorded, actual, self.cx.tick));
        }
        self.player = Some(player);
        verified
    }

    fn state_check(&self, stage: &dyn Stage) -> Check {
        let mut sum = Checksum::new();
        sum.write_u64(self.cx.rng.state());
        stage.checksum(&mut sum);
        Check::State(sum.value())
    }

    fn picture_check(&mut self, stage: &mut dyn Stage) -> Check {
        Check::Picture(stage.draw(&self.cx.palette).crc(&self.cx.palette, &mut self.picture_bytes))
    }
}

/// The line that ends a run which nobody played.
#[cfg(feature = "window")]
pub(super) fn summary(ticks: u64, state_hash: u64) -> String {
    format!(r#"{{"ticks":{ticks},"state_hash":"{state_hash:016x}"}}"#)
}
