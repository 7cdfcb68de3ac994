//! What a game can see and ask for during a tick.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use t3d_input::Input;
#[cfg(feature = "sound")]
use t3d_sound::Audio;

use super::assets::Assets;
use super::error::{AnyError, game_error};
use super::players::{MAX_PLAYERS, NetRole, Players};
use super::speaker::Speaker;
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
    pub(super) net_role: Option<NetRole>,
}

/// A game's view of the engine: its input, random numbers, palette, clock, files and sound.
///
/// Requests to the window and the pads do nothing in a headless run.
#[derive(Debug)]
pub struct Context {
    pub(super) input: Input,
    pub(super) players: Players,
    pub(super) rng: Rng,
    pub(super) palette: Palette,
    pub(super) seed: u64,
    pub(super) setup: Vec<u8>,
    pub(super) assets: Assets,
    pub(super) storage: Storage,
    pub(super) speaker: Speaker,
    pub(super) size: (i32, i32),
    pub(super) tick: u64,
    pub(super) tick_rate: u32,
    pub(super) is_replay: bool,
    pub(super) is_headless: bool,
    pub(super) is_monkey: bool,
    pub(super) is_fullscreen: bool,
    pub(super) is_final: bool,
    /// Whether a person gives this machine's input.
    pub(super) has_player: bool,
    /// Whether the game has asked something whose answer differs between the players' machines.
    pub(super) has_asked_local: AtomicBool,
    pub(super) requests: Requests,
    pub(super) screenshots: Vec<PathBuf>,
    /// Set once the game has asked to stop.
    pub(super) outcome: Option<Result<(), Error>>,
}

impl Context {
    /// The most players that a game can have.
    pub const MAX_PLAYERS: usize = MAX_PLAYERS;

    /// The keyboard, mouse and gamepads during this tick.
    ///
    /// In a network game these are all the players' together, as if they shared one machine. Each
    /// player's pad is in the slot of that player's number.
    pub fn input(&self) -> &Input {
        &self.input
    }

    /// One player's input during this tick. Players count from 0, and one with no device reads as
    /// idle. On one machine all four can be read, so a game can let them join from its menu.
    ///
    /// On one machine, a player has the pad in the slot of that number, which shows here as pad 0.
    /// Player 0 has the keyboard, mouse and touch screen too. Over the network, each has all of
    /// their own machine's.
    pub fn player(&self, player: usize) -> &Input {
        &self.players.inputs[player.min(MAX_PLAYERS)]
    }

    /// How many players began the game: as the host or [`App::players`](crate::App::players) chose.
    pub fn player_count(&self) -> usize {
        self.players.roster.count
    }

    /// Whether a player has left the network game, crashed or lost the link. It turns true in the
    /// same tick for all who remain, and from then on that player's input is idle.
    pub fn has_left(&self, player: usize) -> bool {
        self.players.left_in.get(player).is_some_and(Option::is_some)
    }

    /// What [`App::player_setup`](crate::App::player_setup) gave on that player's machine. Players on
    /// one machine share one.
    pub fn player_setup(&self, player: usize) -> &[u8] {
        let is_here = self.players.roster.local.is_none() && player < self.player_count();
        self.players.roster.setups.get(if is_here { 0 } else { player }).map_or(&[], Vec::as_slice)
    }

    /// The player at this machine, or `None` if the game is not played over the network.
    ///
    /// Use it for what is shown and heard, such as whom the camera follows. It differs between the
    /// machines, so it must not change the rules, the generator or the checksum.
    pub fn local_player(&self) -> Option<usize> {
        self.has_asked_local.store(true, Ordering::Relaxed);
        self.players.roster.local
    }

    /// Gives the keyboard, mouse and touch screen to another player, in a game on one machine.
    /// With 1, two people can play with a keyboard and one pad.
    pub fn set_keyboard_player(&mut self, player: usize) {
        self.players.keyboard_player = player;
    }

    /// Hosts a network game for two to four `players`, this one included. Needs the `net` feature,
    /// and [`App::snapshots`](crate::App::snapshots).
    ///
    /// `address` is where to listen, such as `"0.0.0.0:7373"`. The game stands still behind a waiting
    /// screen, and is built anew once all are in. If that fails or the player gives up, it goes on.
    /// A headless run, a replay, the monkey and a game that is already on the network ignore this.
    pub fn host(&mut self, address: impl Into<String>, players: usize) {
        self.request_net_role(NetRole::Host { address: address.into(), players });
    }

    /// Joins the network game at `address`, such as `"192.168.1.20:7373"`, in the same way as
    /// [`host`](Self::host).
    pub fn join(&mut self, address: impl Into<String>) {
        self.request_net_role(NetRole::Guest { address: address.into() });
    }

    fn request_net_role(&mut self, role: NetRole) {
        if self.has_player && self.is_final && self.players.roster.local.is_none() {
            self.requests.net_role = Some(role);
        }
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
        self.speaker.audio(self.tick)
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

    /// False while a tick is predicted or run again, so that it is true once for each tick.
    ///
    /// The context already takes care of its own sound, rumble, storage, screenshots and quitting.
    /// Use this for any other effect, such as printing, and not to change rules.
    pub fn is_final(&self) -> bool {
        self.is_final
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
        if self.has_player && self.is_final {
            self.screenshots.push(path.into());
        }
    }

    /// Sets every pad's dead zone, as [`Input::set_dead_zone`] does.
    pub fn set_dead_zone(&mut self, share: f32) {
        self.all_inputs().for_each(|input| input.set_dead_zone(share));
    }

    /// Gives every pad a round dead zone, as [`Input::set_round_dead_zone`] does.
    pub fn set_round_dead_zone(&mut self, share: f32) {
        self.all_inputs().for_each(|input| input.set_round_dead_zone(share));
    }

    /// Runs the heavy and light motors of the pad in `slot`, each from 0 to 1, for up to a minute.
    /// A zero `duration` stops them. A replay, an empty slot and a pad with no motors ignore it.
    /// In a network game, `slot` is a player's number.
    pub fn rumble(&mut self, slot: usize, heavy: f32, light: f32, duration: Duration) {
        let slot = match self.players.roster.local {
            None => slot,
            Some(local) if local == slot => {
                self.player(local).pads().next().map_or(0, |(own, _)| own)
            }
            Some(_) => return,
        };
        if self.has_player
            && self.is_final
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
        self.requests.cursor_grabbed = Some(grabbed && self.has_player);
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
    /// In a network game it differs between the machines, as [`local_player`](Self::local_player) does.
    pub fn is_fullscreen(&self) -> bool {
        self.has_asked_local.store(true, Ordering::Relaxed);
        self.is_fullscreen
    }

    /// Changes the window's title.
    pub fn set_title(&mut self, title: impl Into<String>) {
        self.requests.title = Some(title.into());
    }

    fn all_inputs(&mut self) -> impl Iterator<Item = &mut Input> {
        self.players.inputs.iter_mut().chain([&mut self.input])
    }
}
