//! One run of a game: the tick that the window and the headless runner share.

use std::hash::{BuildHasher, RandomState};
use std::path::Path;

use t3d_input::{Event, Input};

use super::context::Context;
use super::gif::GifRecorder;
use super::monkey::Monkey;
use super::options::Options;
use super::recording::{Check, FIRST_FORMAT, Header, Player, Prologue, Recorder};
use super::stage::Stage;
use super::storage::{Saver, SaverOptions};
use super::timing::check_tick_rate;
use crate::formats::file::IS_BROWSER;
use crate::graphics::palette::Palette;
use crate::value::checksum::Checksum;
use crate::value::error::{Error, ErrorKind};
use crate::value::rng::Rng;

const LARGEST_SIDE: i32 = 8192;
/// Ticks between the checksums in a recording. A picture costs a draw, so it is checked less often.
const STATE_PERIOD: u64 = 10;
const PICTURE_PERIOD: u64 = 60;

pub(super) struct Session {
    pub(super) cx: Context,
    pub(super) options: Options,
    player: Option<Player>,
    recorder: Option<Recorder>,
    gif: Option<GifRecorder>,
    monkey: Option<Monkey>,
    saver: Option<Saver>,
    /// What the game was told as it was built.
    prologue: Prologue,
    /// What the player has chosen since the last tick.
    chosen_fullscreen: Option<bool>,
    picture_bytes: Vec<u8>,
    has_ended: bool,
}

impl Session {
    /// Checks the options and makes the context that the game is built with.
    pub(super) fn new(mut options: Options, is_headless: bool) -> Result<Self, Error> {
        let (width, height) = options.size;
        if ![width, height].iter().all(|side| (1..=LARGEST_SIDE).contains(side)) {
            return Err(Error::invalid(format!(
                "the screen is {width}x{height}, but each side must be from 1 to {LARGEST_SIDE}"
            )));
        }
        check_tick_rate(options.tick_rate).map_err(Error::invalid)?;
        // Better to hear of a mistyped folder now than after an hour's play.
        for path in options.gif.iter().map(|(path, _)| path).chain(&options.screenshot) {
            check_folder_of(path)?;
        }
        let mut player = match options.replay.take() {
            Some(recording) => {
                (options.seed, options.tick_rate) = (Some(recording.seed()), recording.tick_rate());
                options.setup = recording.setup().to_vec();
                Some(Player::new(recording, &options.name, &options.version)?)
            }
            None => None,
        };
        let seed = options.seed.unwrap_or_else(|| if is_headless { 0 } else { fresh_seed() });
        let is_live = player.is_none();
        let saver = is_live.then(|| open_saver(&options, is_headless)).flatten();
        let prologue = match &mut player {
            Some(player) => player.take_prologue(),
            None => Prologue {
                storage: options
                    .storage
                    .take()
                    .or(saver.as_ref().map(|saver| saver.latest().clone()))
                    .unwrap_or_default(),
                is_monkey: options.monkey,
                is_fullscreen: options.fullscreen,
            },
        };
        let cx = Context {
            input: Input::new(),
            rng: Rng::new(seed),
            palette: Palette::default(),
            seed,
            setup: std::mem::take(&mut options.setup),
            assets: options.assets.clone(),
            storage: prologue.storage.clone(),
            #[cfg(feature = "sound")]
            audio: (options.audio.take())
                .or_else(|| (is_headless || options.mute).then(t3d_sound::Audio::silent))
                .map_or_else(Default::default, Into::into),
            size: options.size,
            tick: 0,
            tick_rate: options.tick_rate,
            is_replay: player.is_some(),
            is_headless,
            is_monkey: prologue.is_monkey,
            is_fullscreen: prologue.is_fullscreen,
            requests: Default::default(),
            screenshots: Vec::new(),
            outcome: None,
        };
        let gif = options
            .gif
            .take()
            .map(|(path, options)| GifRecorder::new(path, options, cx.size, cx.tick_rate));
        Ok(Self {
            gif: gif.transpose()?,
            monkey: (is_live && options.monkey).then(|| Monkey::new(seed, options.size)),
            saver,
            cx,
            options,
            player,
            recorder: None,
            prologue,
            chosen_fullscreen: None,
            picture_bytes: Vec::new(),
            has_ended: false,
        })
    }

    /// Begins the run of a game that has just been built.
    pub(super) fn start(&mut self, stage: &mut dyn Stage) -> Result<(), Error> {
        if let Some(path) = &self.options.record {
            let header = Header {
                format: FIRST_FORMAT,
                name: self.options.name.clone(),
                version: self.options.version.clone(),
                tick_rate: self.cx.tick_rate,
                seed: self.cx.seed,
                setup: self.cx.setup.clone(),
            };
            self.recorder.insert(Recorder::create(path, header)?).write_prologue(&self.prologue);
        }
        self.after_tick(stage)
    }

    /// Queues a live event, which a replay and the monkey ignore.
    pub(super) fn push(&mut self, event: Event) {
        if self.cx.has_player() && !self.has_ended {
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
            Some(player) => player.feed_tick(&mut self.cx.input),
            None => self.chosen_fullscreen.take(),
        };
        let change = fullscreen.filter(|&fullscreen| fullscreen != self.cx.is_fullscreen);
        self.cx.is_fullscreen = change.unwrap_or(self.cx.is_fullscreen);
        if let Some(monkey) = &mut self.monkey {
            monkey.play(|event| self.cx.input.push(event));
        }
        self.cx.input.advance();
        if let Some(recorder) = &mut self.recorder {
            if let Some(fullscreen) = change {
                recorder.write_fullscreen(fullscreen);
            }
            recorder.write_tick(self.cx.input.events());
        }
        // The first picture waits until now, so that a run that never starts replaces no file.
        if let Some(gif) = self.gif.as_mut().filter(|_| self.cx.tick == 0) {
            gif.flush();
        }
        stage.update(&mut self.cx);
        self.cx.tick += 1;
        if self.cx.is_monkey && self.cx.is_headless {
            // A game can crash in `draw` as well.
            stage.draw(&self.cx.palette);
        }
        self.after_tick(stage)
    }

    pub(super) fn has_ended(&self) -> bool {
        self.has_ended
    }

    /// Not the recorded checksum, which would not change at all for some games that add nothing.
    pub(super) fn state_hash(&mut self, stage: &mut dyn Stage) -> u64 {
        let mut sum = Checksum::new();
        let before = sum.write_u64(self.cx.rng.state()).value();
        stage.checksum(&mut sum);
        if sum.value() == before {
            stage.draw(&self.cx.palette).serialize(&self.cx.palette, &mut self.picture_bytes);
            sum.write_bytes(&self.picture_bytes);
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
        let recorded =
            self.recorder.take().map(|recorder| recorder.finish(self.state_check(stage)));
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
        if let Some(saver) = &mut self.saver {
            saver.save(&self.cx.storage);
        }
        self.record_checks(stage);
        let verified = self.verify_checks(stage);
        self.record_gif_frame(stage);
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
        stage.draw(&self.cx.palette).serialize(&self.cx.palette, &mut self.picture_bytes);
        Check::Picture(crc32fast::hash(&self.picture_bytes))
    }
}

/// The line that ends a run which nobody played.
#[cfg(feature = "window")]
pub(super) fn summary(ticks: u64, state_hash: u64) -> String {
    format!(r#"{{"ticks":{ticks},"state_hash":"{state_hash:016x}"}}"#)
}

/// Only a person playing in a window has saves, unless a folder is named.
fn open_saver(options: &Options, is_headless: bool) -> Option<Saver> {
    let folder = options.data_dir.as_deref();
    let has_saves = folder.is_some() || !(is_headless || options.monkey);
    (has_saves && options.storage.is_none()).then(|| {
        Saver::open(SaverOptions { game: &options.name, folder, in_background: !is_headless })
    })
}

/// The time is mixed in because a browser gives `RandomState` no entropy.
fn fresh_seed() -> u64 {
    RandomState::new().hash_one(web_time::SystemTime::now())
}

fn check_folder_of(path: &Path) -> Result<(), Error> {
    match path.parent().filter(|folder| !folder.as_os_str().is_empty()) {
        Some(folder) if !IS_BROWSER && !folder.is_dir() => {
            Err(Error::new(ErrorKind::Io, "its folder does not exist").in_file(path))
        }
        _ => Ok(()),
    }
}
