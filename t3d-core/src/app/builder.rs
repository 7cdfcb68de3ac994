//! Sets the options of a run, and starts it.

use std::path::PathBuf;

use super::assets::Assets;
use super::context::Context;
use super::error::AnyError;
use super::flags::Flags;
use super::game::Game;
use super::gif::GifOptions;
use super::headless::Headless;
use super::options::{Options, PlayerSetup};
use super::recording::Recording;
use super::run::Plan;
use super::scaling::Scaling;
use super::snapshot_app::SnapshotApp;
use super::storage::Storage;
use super::touch::pad::TouchPad;
use crate::formats::image::Image;
use crate::graphics::pixel::Pixel;
use crate::value::error::Error;

/// Runs a [`Game`], in a window or headless, and can record it, replay it and save it as a GIF.
///
/// The game is built by a closure once the seed is known, so that a replay builds the same world.
/// The closure returns an [`AnyError`](crate::AnyError), so it may use `?` on this crate's errors,
/// `t3d-sound`'s and its own.
///
/// ```no_run
/// use t3d_core::prelude::*;
///
/// struct Flash(u8);
///
/// impl Game for Flash {
///     fn update(&mut self, cx: &mut Context) {
///         if cx.input().pressed(Key::Space) {
///             self.0 = cx.rng().range(1..16);
///         }
///     }
///
///     fn draw(&self, screen: &mut Surface) {
///         screen.clear(self.0);
///     }
/// }
///
/// # #[cfg(not(feature = "window"))] fn main() {}
/// # #[cfg(feature = "window")]
/// fn main() -> Result<(), t3d_core::Error> {
///     App::new("Flash", (320, 240)).record("last.t3drec").run(|_| Ok(Flash(0)))
/// }
/// ```
#[derive(Clone, Debug)]
#[must_use = "an App does nothing until it is run"]
pub struct App {
    plan: Plan,
}

impl App {
    /// A game whose screen is `size` game pixels, each side from 1 to 8192.
    ///
    /// `name` is the window's title. It is also stored in recordings, so that another game refuses
    /// them. An option that is out of range is reported when the run starts.
    #[doc(alias = "DDraw_Init")]
    pub fn new(name: impl Into<String>, size: (i32, i32)) -> Self {
        let options = Options::new(name.into(), size);
        Self { plan: Plan { options, flags: None, reads_flags: false } }
    }

    /// The game's version, stored in recordings. Replaying another version's logs a warning.
    pub fn version(mut self, version: impl Into<String>) -> Self {
        self.plan.options.version = version.into();
        self
    }

    /// Ticks in a second, from 1 to 1000. The default is 60.
    #[doc(alias("Wait_Clock", "DDraw_Wait_For_Vsync"))]
    pub fn tick_rate(mut self, ticks_per_second: u32) -> Self {
        self.plan.options.tick_rate = ticks_per_second;
        self
    }

    /// The seed of the random generator. The default is a new one in each window, and 0 headless.
    pub fn seed(mut self, seed: u64) -> Self {
        self.plan.options.seed = Some(seed);
        self
    }

    /// Whatever else the game's start depends on, such as its level, in up to 16 MiB of any encoding.
    ///
    /// Recordings store the bytes. Build the game from [`Context::setup`], and a replay needs no
    /// other options.
    pub fn setup(mut self, bytes: impl Into<Vec<u8>>) -> Self {
        self.plan.options.setup = bytes.into();
        self
    }

    /// The window's first size, as a multiple of the screen's, before any HiDPI factor.
    ///
    /// The default is the largest multiple within 1280x960. A scale that is too large for the
    /// monitor is lowered, but not below 1.
    pub fn scale(mut self, scale: i32) -> Self {
        self.plan.options.scale = Some(scale);
        self
    }

    /// How the screen is enlarged in the window. The default is [`Scaling::Integer`], and most
    /// games look better in fullscreen with [`Scaling::Fit`].
    pub fn scaling(mut self, scaling: Scaling) -> Self {
        self.plan.options.scaling = scaling;
        self
    }

    /// The window's icon: the first frame of `image`, with its transparency, at any size.
    ///
    /// It shows on Windows, on X11 and in a browser's tab.
    /// macOS takes the icon from the application's bundle instead,
    /// and Wayland from the `.desktop` file that is named after the program.
    pub fn icon(mut self, image: &Image) -> Self {
        self.plan.options.icon = Some(image.clone());
        self
    }

    /// The pad that a browser shows on a touch screen. The default is [`TouchPad::standard`].
    pub fn touch_pad(mut self, pad: TouchPad) -> Self {
        self.plan.options.touch_pad = pad;
        self
    }

    /// Whether the window starts by filling the monitor.
    pub fn fullscreen(mut self, fullscreen: bool) -> Self {
        self.plan.options.fullscreen = fullscreen;
        self
    }

    /// The game's files, for [`Context::assets`]. Give it `assets!("assets")`.
    pub fn assets(mut self, assets: Assets) -> Self {
        self.plan.options.assets = assets;
        self
    }

    /// The folder that keeps the game's [`Storage`]. It is made when there is something to save.
    ///
    /// The default is a folder in the user's data folder that is named after the game, or
    /// `localStorage` in a browser. A headless or monkey run has no default, and saves nothing.
    pub fn data_dir(mut self, folder: impl Into<PathBuf>) -> Self {
        self.plan.options.data_dir = Some(folder.into());
        self
    }

    /// Starts from `storage`, and neither reads nor writes the player's own. This is for tests.
    pub fn storage(mut self, storage: Storage) -> Self {
        self.plan.options.storage = Some(storage);
        self
    }

    /// Whether `Context::audio` is silent, and leaves the sound card closed.
    pub fn mute(mut self, mute: bool) -> Self {
        self.plan.options.mute = mute;
        self
    }

    /// The mixer that [`Context::audio`] gives, such as an offline one that a test listens to.
    /// Needs the `sound` feature.
    #[cfg(feature = "sound")]
    pub fn audio(mut self, audio: t3d_sound::Audio) -> Self {
        self.plan.options.audio = Some(audio);
        self
    }

    /// Whether random keys, clicks and pad moves take the player's place, to shake out crashes.
    ///
    /// The input follows from the seed. [`Context::quit`] does nothing, and every tick is drawn even
    /// when headless. In a window, Escape ends the run.
    pub fn monkey(mut self, monkey: bool) -> Self {
        self.plan.options.monkey = monkey;
        self
    }

    /// How many play on this machine, from 1 to 4, for [`Context::player_count`]. The default is 1.
    pub fn players(mut self, count: usize) -> Self {
        self.plan.options.players = Some(count);
        self
    }

    /// What the other players should know of this one, such as a name or key bindings, in up to
    /// 1 KiB. `make` is given this player's own saves, and [`Context::player_setup`] has its result.
    pub fn player_setup(
        mut self,
        make: impl Fn(&Storage) -> Vec<u8> + Send + Sync + 'static,
    ) -> Self {
        self.plan.options.player_setup = Some(PlayerSetup::new(Box::new(make)));
        self
    }

    /// Whether these keys serve the developer, and are kept from the game. They do nothing in a
    /// browser or a network game.
    ///
    /// | Key | Does |
    /// |---|---|
    /// | F3 | Shows or hides a graph of frame times |
    /// | F5 | Pauses, or goes on |
    /// | F6 | Runs one tick |
    /// | F7 | Rewinds while it is held, by up to 30 seconds. Needs [`snapshots`](Self::snapshots). |
    /// | F8 | Saves a screenshot |
    /// | F9 | Saves the last 10 seconds as a GIF |
    ///
    /// Files go to the folder `captures`, in the [`data_dir`](Self::data_dir) if one is given.
    pub fn dev_keys(mut self, dev_keys: bool) -> Self {
        self.plan.options.dev_keys = dev_keys;
        self
    }

    /// Lets the engine copy the game, for rewinding, `--check-rollback` and network play.
    /// Call it after the other options.
    pub fn snapshots(mut self) -> SnapshotApp {
        self.plan.options.has_snapshots = true;
        SnapshotApp::new(self.plan)
    }

    /// Makes `run` obey the standard [`Flags`] on the command line, and answer `--help`.
    ///
    /// A flag overrides the same option in the code. Warnings are printed, unless the game has
    /// installed a logger before. [`headless`](Self::headless) ignores the command line, so tests
    /// can share the game's `App`.
    pub fn flags(mut self) -> Self {
        self.plan.reads_flags = true;
        self
    }

    /// [`flags`](Self::flags) for a game that has read the command line itself.
    /// [`headless`](Self::headless) obeys these too.
    pub fn flags_with(mut self, flags: Flags) -> Self {
        self.plan.flags = Some(flags);
        self
    }

    /// Records the run to `path`, replacing any file there once the game is built.
    ///
    /// Each tick's input is written before its update, so the file replays up to and into a crash.
    pub fn record(mut self, path: impl Into<PathBuf>) -> Self {
        self.plan.options.record = Some(path.into());
        self
    }

    /// Takes the seed, tick rate, set-up and all input from `recording`, and ends where it ends.
    ///
    /// In a window, Escape ends the replay early. See [`Recording`] for what is checked.
    pub fn replay(mut self, recording: Recording) -> Self {
        self.plan.options.replay = Some(recording);
        self
    }

    /// Writes an animated GIF of the run to `path`, frame by frame.
    ///
    /// The file is a whole GIF at every moment, so it survives a panic or a kill. Any older file
    /// is kept until the game is running and there is a frame to put in its place.
    pub fn gif(mut self, path: impl Into<PathBuf>, options: GifOptions) -> Self {
        self.plan.options.gif = Some((path.into(), options));
        self
    }

    /// Writes the last picture to `path` as a PNG file when the run ends.
    pub fn screenshot(mut self, path: impl Into<PathBuf>) -> Self {
        self.plan.options.screenshot = Some(path.into());
        self
    }

    /// Builds the game and runs it in a window until it quits or the window is closed.
    ///
    /// The window is resizable and shows the screen as [`scaling`](Self::scaling) says. The game
    /// keeps ticking while it is unfocused, minimized or dragged. Call this on the main thread,
    /// once in a process.
    ///
    /// In a browser the game runs in the page, and once it has started this never returns. The page
    /// shows how the run ends.
    ///
    /// After the flag `--headless` it opens no window, runs as fast as it can, and prints
    /// `{"ticks":N,"state_hash":"..."}`. Without `--ticks` or `--replay`, such a run lasts at most a
    /// minute of game time.
    ///
    /// # Errors
    ///
    /// [`NoDisplay`](crate::ErrorKind::NoDisplay) if there is no display, in which case `build`
    /// is not called; [`Window`](crate::ErrorKind::Window) if the window fails; and those of
    /// [`headless`](Self::headless), [`Headless::step`] and [`Headless::finish`].
    ///
    /// # Panics
    ///
    /// If it is called off the main thread, as in a `#[test]`. Use [`headless`](Self::headless) there.
    #[cfg(feature = "window")]
    pub fn run<G: Game<P>, P: Pixel>(
        self,
        build: impl FnOnce(&mut Context) -> Result<G, AnyError>,
    ) -> Result<(), Error> {
        self.run_and_return(build).map(drop)
    }

    /// [`run`](Self::run), giving back the game as it ended. In a browser it never does.
    ///
    /// # Errors
    ///
    /// As [`run`](Self::run).
    #[cfg(feature = "window")]
    pub fn run_and_return<G: Game<P>, P: Pixel>(
        self,
        build: impl FnOnce(&mut Context) -> Result<G, AnyError>,
    ) -> Result<G, Error> {
        let game = self.plan.run(only_once(build), None)?;
        Ok(game.expect("only a network game can end before it is built"))
    }

    /// Builds the game with no window or device, ready to be stepped.
    ///
    /// # Errors
    ///
    /// If an option is out of range, the recording is of another game, `build` fails, or an
    /// output file cannot be made.
    pub fn headless<G: Game<P>, P: Pixel>(
        self,
        build: impl FnOnce(&mut Context) -> Result<G, AnyError>,
    ) -> Result<Headless<G, P>, Error> {
        self.plan.headless(only_once(build), None)
    }
}

/// Only a game with snapshots is built a second time, to be played over the network.
fn only_once<G>(
    build: impl FnOnce(&mut Context) -> Result<G, AnyError>,
) -> impl FnMut(&mut Context) -> Result<G, AnyError> {
    let mut build = Some(build);
    move |cx| build.take().expect("the game is built once")(cx)
}
