//! What a game can see and ask for during a tick.

use std::path::PathBuf;
#[cfg(feature = "sound")]
use std::sync::OnceLock;
use std::time::Duration;

use t3d_input::Input;
#[cfg(feature = "sound")]
use t3d_sound::Audio;

use super::assets::Assets;
use super::error::{AnyError, game_error};
use super::storage::Storage;
use super::timing;
use crate::graphics::palette::Palette;
use crate::value::error::Error;
use crate::value::geometry::Vec2;
use crate::value::rng::Rng;

/// Requests to the window and pads that have yet to be applied. Of each kind, the latest wins.
#[derive(Debug, Default)]
pub(super) struct Requests {
    pub(super) title: Option<String>,
    pub(super) fullscreen: Option<bool>,
    pub(super) cursor_visible: Option<bool>,
    pub(super) cursor_grabbed: Option<bool>,
    pub(super) rumble: [Option<(f32, f32, Duration)>; Input::MAX_PADS],
}

/// A game's view of the engine: its input, random numbers, palette, clock, files and sound.
///
/// Requests to the window and the pads do nothing in a headless run.
#[derive(Debug)]
pub struct Context {
    pub(super) input: Input,
    pub(super) rng: Rng,
    pub(super) palette: Palette,
    pub(super) seed: u64,
    pub(super) setup: Vec<u8>,
    pub(super) assets: Assets,
    pub(super) storage: Storage,
    /// Set from the start, unless it is to be the sound card.
    #[cfg(feature = "sound")]
    pub(super) audio: OnceLock<Audio>,
    pub(super) size: (i32, i32),
    pub(super) tick: u64,
    pub(super) tick_rate: u32,
    pub(super) is_replay: bool,
    pub(super) is_headless: bool,
    pub(super) is_monkey: bool,
    pub(super) is_fullscreen: bool,
    pub(super) requests: Requests,
    pub(super) screenshots: Vec<PathBuf>,
    /// Set once the game has asked to stop.
    pub(super) outcome: Option<Result<(), Error>>,
}

impl Context {
    /// The keyboard, mouse and gamepads during this tick.
    pub fn input(&self) -> &Input {
        &self.input
    }

    /// [`Input::direction`] as a vector: where the arrows, WASD or a pad point, at most 1 long.
    pub fn direction(&self) -> Vec2 {
        self.input.direction().into()
    }

    /// The run's random generator, started from [`seed`](Self::seed).
    pub fn rng(&mut self) -> &mut Rng {
        &mut self.rng
    }

    /// [`input`](Self::input) and [`rng`](Self::rng) together, for code that needs both at once.
    ///
    /// ```
    /// # use t3d_core::prelude::*;
    /// fn fire(input: &Input, rng: &mut Rng) -> Option<f32> {
    ///     input.pressed(Key::Space).then(|| rng.range(-0.1..0.1))
    /// }
    /// # fn update(cx: &mut Context) {
    /// let (input, rng) = cx.input_and_rng();
    /// let shot = fire(input, rng);
    /// # }
    /// ```
    pub fn input_and_rng(&mut self) -> (&Input, &mut Rng) {
        (&self.input, &mut self.rng)
    }

    /// The seed of this run; in a replay, the recorded one.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The bytes given to [`App::setup`](crate::App::setup); in a replay, the recorded ones.
    pub fn setup(&self) -> &[u8] {
        &self.setup
    }

    /// The files given to [`App::assets`](crate::App::assets).
    pub fn assets(&self) -> &Assets {
        &self.assets
    }

    /// The game's saves and settings.
    pub fn storage(&self) -> &Storage {
        &self.storage
    }

    /// The game's saves and settings, to change. The changes are saved once this tick has ended.
    pub fn storage_mut(&mut self) -> &mut Storage {
        &mut self.storage
    }

    /// The mixer. The first call opens the sound card, unless the run is headless or muted.
    /// Needs the `sound` feature.
    #[cfg(feature = "sound")]
    pub fn audio(&self) -> &Audio {
        self.audio.get_or_init(Audio::open)
    }

    /// The colors that an 8-bit screen is shown in.
    pub fn palette(&self) -> &Palette {
        &self.palette
    }

    /// The screen's palette, to change. The change shows in the next frame.
    pub fn palette_mut(&mut self) -> &mut Palette {
        &mut self.palette
    }

    /// The screen's width and height in game pixels, whatever the window's size.
    pub fn screen_size(&self) -> (i32, i32) {
        self.size
    }

    /// How many ticks have ended: 0 while the game is built and during its first update.
    #[doc(alias = "Start_Clock")]
    pub fn tick(&self) -> u64 {
        self.tick
    }

    /// Ticks in a second.
    pub fn tick_rate(&self) -> u32 {
        self.tick_rate
    }

    /// Game time: [`tick`](Self::tick) over the tick rate. Unlike a wall clock, it replays exactly.
    #[doc(alias = "Get_Clock")]
    pub fn elapsed(&self) -> Duration {
        timing::time_of(self.tick, self.tick_rate)
    }

    /// Whether the input comes from a recording. Use it to skip saving scores, not to change rules.
    pub fn is_replay(&self) -> bool {
        self.is_replay
    }

    /// Whether the run has no window. Use it to choose silent audio, not to change rules.
    pub fn is_headless(&self) -> bool {
        self.is_headless
    }

    /// Whether the input is, or was recorded from, that of [`App::monkey`](crate::App::monkey).
    /// Use it to keep random keys away from the network, or from the player's files.
    pub fn is_monkey(&self) -> bool {
        self.is_monkey
    }

    /// Ends the run after this tick, unless the monkey is playing.
    #[doc(alias("DDraw_Shutdown", "DInput_Shutdown"))]
    pub fn quit(&mut self) {
        if !self.is_monkey {
            self.outcome.get_or_insert(Ok(()));
        }
    }

    /// Ends the run after this tick with `error`, which may be a string. The first failure is kept.
    ///
    /// The run returns an [`Error`] as it is, and wraps any other in one of kind
    /// [`Game`](crate::ErrorKind::Game).
    pub fn fail(&mut self, error: impl Into<AnyError>) {
        if !matches!(self.outcome, Some(Err(_))) {
            self.outcome = Some(Err(game_error(error.into())));
        }
    }

    /// Saves the picture as a PNG file once this tick has ended. A failure is logged and the game
    /// goes on. A replay and the monkey skip this, so that they overwrite nothing.
    pub fn save_screenshot(&mut self, path: impl Into<PathBuf>) {
        if self.has_player() {
            self.screenshots.push(path.into());
        }
    }

    /// Sets every pad's dead zone, as [`Input::set_dead_zone`] does.
    pub fn set_dead_zone(&mut self, share: f32) {
        self.input.set_dead_zone(share);
    }

    /// Gives every pad a round dead zone, as [`Input::set_round_dead_zone`] does.
    pub fn set_round_dead_zone(&mut self, share: f32) {
        self.input.set_round_dead_zone(share);
    }

    /// Runs the heavy and light motors of the pad in `slot`, each from 0 to 1, for up to a minute.
    /// A zero `duration` stops them. A replay, an empty slot and a pad with no motors ignore it.
    pub fn rumble(&mut self, slot: usize, heavy: f32, light: f32, duration: Duration) {
        if self.has_player()
            && let Some(request) = self.requests.rumble.get_mut(slot)
        {
            *request = Some((heavy, light, duration));
        }
    }

    /// Shows or hides the system's pointer while it is over the window.
    pub fn set_cursor_visible(&mut self, visible: bool) {
        self.requests.cursor_visible = Some(visible);
    }

    /// Keeps the pointer in the window while that has focus. A replay leaves it free.
    ///
    /// While it is grabbed read the mouse's motion, since some systems freeze its position.
    pub fn set_cursor_grabbed(&mut self, grabbed: bool) {
        self.requests.cursor_grabbed = Some(grabbed && self.has_player());
    }

    /// Fills the monitor, or returns to a window. The player can do the same with Alt+Enter.
    pub fn set_fullscreen(&mut self, fullscreen: bool) {
        self.is_fullscreen = fullscreen;
        self.requests.fullscreen = Some(fullscreen);
    }

    /// Whether the game fills the monitor, as last chosen by
    /// [`App::fullscreen`](crate::App::fullscreen), [`set_fullscreen`](Self::set_fullscreen) or
    /// the player.
    ///
    /// Rules may depend on it. A replay gives the recorded answer, whatever its own window does.
    pub fn is_fullscreen(&self) -> bool {
        self.is_fullscreen
    }

    /// Changes the window's title.
    pub fn set_title(&mut self, title: impl Into<String>) {
        self.requests.title = Some(title.into());
    }

    /// Whether a person gives the input.
    pub(super) fn has_player(&self) -> bool {
        !self.is_replay && !self.is_monkey
    }
}
