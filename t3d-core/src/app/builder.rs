//! The options of a run, and the ways to start one.

use std::path::PathBuf;

use super::session::Session;
use super::stage::Staged;
use super::{AnyError, game_error};
use crate::app::context::Context;
use crate::app::game::Game;
use crate::app::gif::GifOptions;
use crate::app::headless::Headless;
use crate::app::recording::Recording;
use crate::graphics::pixel::Pixel;
use crate::value::error::Error;

/// Runs a [`Game`], in a window or headless, and can record, replay and film it.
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
    pub(super) name: String,
    pub(super) version: String,
    pub(super) size: (i32, i32),
    pub(super) tick_rate: u32,
    pub(super) seed: Option<u64>,
    pub(super) setup: Vec<u8>,
    pub(super) scale: Option<i32>,
    pub(super) fullscreen: bool,
    pub(super) record: Option<PathBuf>,
    pub(super) replay: Option<Recording>,
    pub(super) gif: Option<(PathBuf, GifOptions)>,
    pub(super) screenshot: Option<PathBuf>,
}

impl App {
    /// A game whose screen is `size` game pixels, each side from 1 to 8192.
    ///
    /// `name` is the window's title, and tells this game's recordings from another's. An option
    /// that is out of range is reported when the run starts.
    #[doc(alias = "DDraw_Init")]
    pub fn new(name: impl Into<String>, size: (i32, i32)) -> Self {
        Self {
            name: name.into(),
            version: String::new(),
            size,
            tick_rate: 60,
            seed: None,
            setup: Vec::new(),
            scale: None,
            fullscreen: false,
            record: None,
            replay: None,
            gif: None,
            screenshot: None,
        }
    }

    /// The game's version, stored in recordings. Replaying another version's logs a warning.
    pub fn version(mut self, version: impl Into<String>) -> Self {
        self.version = version.into();
        self
    }

    /// Ticks in a second, from 1 to 1000. The default is 60.
    #[doc(alias("Wait_Clock", "DDraw_Wait_For_Vsync"))]
    pub fn tick_rate(mut self, ticks_per_second: u32) -> Self {
        self.tick_rate = ticks_per_second;
        self
    }

    /// The seed of the random generator. The default is a new one in each window, and 0 headless.
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = Some(seed);
        self
    }

    /// Whatever else the game's start depends on, such as its level, in up to 16 MiB of any encoding.
    ///
    /// Recordings store the bytes. Build the game from [`Context::setup`], and a replay needs no
    /// other options.
    pub fn setup(mut self, bytes: impl Into<Vec<u8>>) -> Self {
        self.setup = bytes.into();
        self
    }

    /// The window's first size, as a multiple of the screen's, before any HiDPI factor.
    ///
    /// The default is the largest within 1280x960. Either is lowered to fit the monitor, but not below 1.
    pub fn scale(mut self, scale: i32) -> Self {
        self.scale = Some(scale);
        self
    }

    /// Whether the window starts by filling the monitor.
    pub fn fullscreen(mut self, fullscreen: bool) -> Self {
        self.fullscreen = fullscreen;
        self
    }

    /// Records the run to `path`, replacing any file there once the game is built.
    ///
    /// Each tick's input is written before its update, so the file replays up to and into a crash.
    pub fn record(mut self, path: impl Into<PathBuf>) -> Self {
        self.record = Some(path.into());
        self
    }

    /// Takes the seed, tick rate, set-up and all input from `recording`, and ends where it ends.
    ///
    /// In a window, Escape ends the replay early. See [`Recording`] for what is checked.
    pub fn replay(mut self, recording: Recording) -> Self {
        self.replay = Some(recording);
        self
    }

    /// Films the run, and writes an animated GIF to `path` when it ends.
    pub fn gif(mut self, path: impl Into<PathBuf>, options: GifOptions) -> Self {
        self.gif = Some((path.into(), options));
        self
    }

    /// Writes the last picture to `path` as a PNG file when the run ends.
    pub fn screenshot(mut self, path: impl Into<PathBuf>) -> Self {
        self.screenshot = Some(path.into());
        self
    }

    /// Builds the game and runs it in a window until it quits or the window is closed.
    ///
    /// The window is resizable and shows the screen at a whole-number scale between black bars.
    /// The game keeps ticking while it is unfocused or minimized, though Windows holds it up
    /// while its title bar is dragged. Call this on the main thread, once in a process.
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

    /// [`run`](Self::run), giving back the game as it ended.
    ///
    /// # Errors
    ///
    /// As [`run`](Self::run).
    #[cfg(feature = "window")]
    pub fn run_and_return<G: Game<P>, P: Pixel>(
        self,
        build: impl FnOnce(&mut Context) -> Result<G, AnyError>,
    ) -> Result<G, Error> {
        let display = super::window::Display::connect()?;
        let (mut session, mut staged) = self.start(false, build)?;
        display.run(&mut session, &mut staged)?;
        Ok(staged.game)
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
        let (session, staged) = self.start(true, build)?;
        Ok(Headless::new(session, staged))
    }

    fn start<G: Game<P>, P: Pixel>(
        self,
        is_headless: bool,
        build: impl FnOnce(&mut Context) -> Result<G, AnyError>,
    ) -> Result<(Session, Staged<G, P>), Error> {
        let mut session = Session::new(self, is_headless)?;
        let game = build(&mut session.cx).map_err(game_error)?;
        let mut staged = Staged::new(game, session.cx.size);
        session.start(&mut staged)?;
        Ok((session, staged))
    }
}
