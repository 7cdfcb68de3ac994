//! Sets the options of a run, and starts it.

use std::path::PathBuf;

use super::assets::Assets;
use super::context::Context;
use super::error::{AnyError, game_error};
use super::flags::Flags;
use super::game::Game;
use super::gif::GifOptions;
use super::headless::Headless;
use super::options::Options;
use super::recording::Recording;
use super::scaling::Scaling;
use super::session::Session;
#[cfg(feature = "window")]
use super::session::summary;
use super::stage::GameStage;
use super::storage::Storage;
use super::touch::pad::TouchPad;
#[cfg(all(feature = "window", target_family = "wasm"))]
use super::web;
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
    options: Options,
    flags: Option<Flags>,
    /// Whether `run` takes the flags from the command line.
    reads_flags: bool,
}

impl App {
    /// A game whose screen is `size` game pixels, each side from 1 to 8192.
    ///
    /// `name` is the window's title. It is also stored in recordings, so that another game refuses
    /// them. An option that is out of range is reported when the run starts.
    #[doc(alias = "DDraw_Init")]
    pub fn new(name: impl Into<String>, size: (i32, i32)) -> Self {
        Self { options: Options::new(name.into(), size), flags: None, reads_flags: false }
    }

    /// The game's version, stored in recordings. Replaying another version's logs a warning.
    pub fn version(mut self, version: impl Into<String>) -> Self {
        self.options.version = version.into();
        self
    }

    /// Ticks in a second, from 1 to 1000. The default is 60.
    #[doc(alias("Wait_Clock", "DDraw_Wait_For_Vsync"))]
    pub fn tick_rate(mut self, ticks_per_second: u32) -> Self {
        self.options.tick_rate = ticks_per_second;
        self
    }

    /// The seed of the random generator. The default is a new one in each window, and 0 headless.
    pub fn seed(mut self, seed: u64) -> Self {
        self.options.seed = Some(seed);
        self
    }

    /// Whatever else the game's start depends on, such as its level, in up to 16 MiB of any encoding.
    ///
    /// Recordings store the bytes. Build the game from [`Context::setup`], and a replay needs no
    /// other options.
    pub fn setup(mut self, bytes: impl Into<Vec<u8>>) -> Self {
        self.options.setup = bytes.into();
        self
    }

    /// The window's first size, as a multiple of the screen's, before any HiDPI factor.
    ///
    /// The default is the largest multiple within 1280x960. A scale that is too large for the
    /// monitor is lowered, but not below 1.
    pub fn scale(mut self, scale: i32) -> Self {
        self.options.scale = Some(scale);
        self
    }

    /// How the screen is enlarged in the window. The default is [`Scaling::Integer`], and most
    /// games look better in fullscreen with [`Scaling::Fit`].
    pub fn scaling(mut self, scaling: Scaling) -> Self {
        self.options.scaling = scaling;
        self
    }

    /// The window's icon: the first frame of `image`, with its transparency, at any size.
    ///
    /// It shows on Windows, on X11 and in a browser's tab.
    /// macOS takes the icon from the application's bundle instead,
    /// and Wayland from the `.desktop` file that is named after the program.
    pub fn icon(mut self, image: &Image) -> Self {
        self.options.icon = Some(image.clone());
        self
    }

    /// The pad that a browser shows on a touch screen. The default is [`TouchPad::standard`].
    pub fn touch_pad(mut self, pad: TouchPad) -> Self {
        self.options.touch_pad = pad;
        self
    }

    /// Whether the window starts by filling the monitor.
    pub fn fullscreen(mut self, fullscreen: bool) -> Self {
        self.options.fullscreen = fullscreen;
        self
    }

    /// The game's files, for [`Context::assets`]. Give it `assets!("assets")`.
    pub fn assets(mut self, assets: Assets) -> Self {
        self.options.assets = assets;
        self
    }

    /// The folder that keeps the game's [`Storage`]. It is made when there is something to save.
    ///
    /// The default is a folder in the user's data folder that is named after the game, or
    /// `localStorage` in a browser. A headless or monkey run has no default, and saves nothing.
    pub fn data_dir(mut self, folder: impl Into<PathBuf>) -> Self {
        self.options.data_dir = Some(folder.into());
        self
    }

    /// Starts from `storage`, and neither reads nor writes the player's own. This is for tests.
    pub fn storage(mut self, storage: Storage) -> Self {
        self.options.storage = Some(storage);
        self
    }

    /// Whether `Context::audio` is silent, and leaves the sound card closed.
    pub fn mute(mut self, mute: bool) -> Self {
        self.options.mute = mute;
        self
    }

    /// The mixer that [`Context::audio`] gives, such as an offline one that a test listens to.
    /// Needs the `sound` feature.
    #[cfg(feature = "sound")]
    pub fn audio(mut self, audio: t3d_sound::Audio) -> Self {
        self.options.audio = Some(audio);
        self
    }

    /// Whether random keys, clicks and pad moves take the player's place, to shake out crashes.
    ///
    /// The input follows from the seed. [`Context::quit`] does nothing, and every tick is drawn even
    /// when headless. In a window, Escape ends the run.
    pub fn monkey(mut self, monkey: bool) -> Self {
        self.options.monkey = monkey;
        self
    }

    /// Makes `run` obey the standard [`Flags`] on the command line, and answer `--help`.
    ///
    /// A flag overrides the same option in the code. Warnings are printed, unless the game has
    /// installed a logger before. [`headless`](Self::headless) ignores the command line, so tests
    /// can share the game's `App`.
    pub fn flags(mut self) -> Self {
        self.reads_flags = true;
        self
    }

    /// [`flags`](Self::flags) for a game that has read the command line itself.
    /// [`headless`](Self::headless) obeys these too.
    pub fn flags_with(mut self, flags: Flags) -> Self {
        self.flags = Some(flags);
        self
    }

    /// Records the run to `path`, replacing any file there once the game is built.
    ///
    /// Each tick's input is written before its update, so the file replays up to and into a crash.
    pub fn record(mut self, path: impl Into<PathBuf>) -> Self {
        self.options.record = Some(path.into());
        self
    }

    /// Takes the seed, tick rate, set-up and all input from `recording`, and ends where it ends.
    ///
    /// In a window, Escape ends the replay early. See [`Recording`] for what is checked.
    pub fn replay(mut self, recording: Recording) -> Self {
        self.options.replay = Some(recording);
        self
    }

    /// Writes an animated GIF of the run to `path`, frame by frame.
    ///
    /// The file is a whole GIF at every moment, so it survives a panic or a kill. Any older file
    /// is kept until the game is running and there is a frame to put in its place.
    pub fn gif(mut self, path: impl Into<PathBuf>, options: GifOptions) -> Self {
        self.options.gif = Some((path.into(), options));
        self
    }

    /// Writes the last picture to `path` as a PNG file when the run ends.
    pub fn screenshot(mut self, path: impl Into<PathBuf>) -> Self {
        self.options.screenshot = Some(path.into());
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
        #[cfg(target_family = "wasm")]
        return self.run_in_page(build).inspect_err(|error| web::show_failure(&error.to_string()));
        #[cfg(not(target_family = "wasm"))]
        self.run_in_window(build)
    }

    #[cfg(all(feature = "window", target_family = "wasm"))]
    fn run_in_page<G: Game<P>, P: Pixel>(
        mut self,
        build: impl FnOnce(&mut Context) -> Result<G, AnyError>,
    ) -> Result<G, Error> {
        web::prepare();
        super::terminal::show_warnings();
        let is_headless = self.read_flags().is_some_and(|flags| flags.headless);
        self.replay_dropped_recording()?;
        if let Some(path) = self.flags.as_ref().and_then(|flags| flags.replay.as_ref()) {
            return Err(
                Error::invalid("to replay it, drop the recording on the page").in_file(path)
            );
        }
        if is_headless {
            return self.run_headless(build);
        }
        let (session, stage) = self.start(false, build)?;
        Err(web::run(session, Box::new(stage)))
    }

    #[cfg(all(feature = "window", target_family = "wasm"))]
    fn replay_dropped_recording(&mut self) -> Result<(), Error> {
        if let Some(recording) = web::take_dropped_recording()? {
            self.options.replay = Some(recording);
            if let Some(flags) = &mut self.flags {
                flags.replay = None;
            }
        }
        Ok(())
    }

    #[cfg(all(feature = "window", not(target_family = "wasm")))]
    fn run_in_window<G: Game<P>, P: Pixel>(
        mut self,
        build: impl FnOnce(&mut Context) -> Result<G, AnyError>,
    ) -> Result<G, Error> {
        if self.read_flags().is_some_and(|flags| flags.headless) {
            return self.run_headless(build);
        }
        let display = super::window::Display::connect()?;
        let (mut session, mut stage) = self.start(false, build)?;
        display.run(&mut session, &mut stage)?;
        Ok(stage.game)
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
        let (session, stage) = self.start(true, build)?;
        Ok(Headless::new(session, stage))
    }

    #[cfg(feature = "window")]
    fn read_flags(&mut self) -> Option<&Flags> {
        if self.reads_flags && self.flags.is_none() {
            self.flags = Some(Flags::alone_from_env(&self.options.name, &self.options.version));
        }
        self.flags.as_ref().inspect(|_| super::terminal::show_warnings())
    }

    #[cfg(feature = "window")]
    fn run_headless<G: Game<P>, P: Pixel>(
        self,
        build: impl FnOnce(&mut Context) -> Result<G, AnyError>,
    ) -> Result<G, Error> {
        let has_limit = self.flags.as_ref().is_some_and(|flags| flags.ticks.is_some());
        let mut run = self.headless(build)?;
        let a_minute = 60 * u64::from(run.context().tick_rate());
        run.step(if has_limit || run.context().is_replay() { u64::MAX } else { a_minute })?;
        // First, so that a file that cannot be saved costs nobody the result.
        super::terminal::print_line(&summary(run.context().tick(), run.state_hash()));
        run.finish()
    }

    fn start<G: Game<P>, P: Pixel>(
        mut self,
        is_headless: bool,
        build: impl FnOnce(&mut Context) -> Result<G, AnyError>,
    ) -> Result<(Session, GameStage<G, P>), Error> {
        // A game may obey `--headless` by itself, and so not come through `run`.
        #[cfg(all(feature = "window", target_family = "wasm"))]
        if self.flags.as_ref().is_some_and(|flags| flags.headless) {
            web::expect_headless_run();
            self.replay_dropped_recording()?;
        }
        if let Some(flags) = self.flags {
            self.options.apply(flags)?;
        }
        let mut session = Session::new(self.options, is_headless)?;
        let game = build(&mut session.cx).map_err(game_error)?;
        let mut stage = GameStage::new(game, &session.cx);
        session.start(&mut stage)?;
        Ok((session, stage))
    }
}
