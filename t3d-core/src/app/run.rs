//! Takes a run to where its flags say: a window, a web page, or neither.

use super::context::Context;
use super::error::AnyError;
use super::flags::Flags;
use super::game::Game;
use super::headless::Headless;
use super::launch::{GameBuilder, launch, wait_for_players};
use super::options::Options;
use super::stage::CloneFn;
#[cfg(all(feature = "window", target_family = "wasm"))]
use super::web;
use crate::graphics::pixel::Pixel;
use crate::value::error::Error;

/// All that an `App` has been told.
#[derive(Clone, Debug)]
pub(super) struct Plan {
    pub(super) options: Options,
    pub(super) flags: Option<Flags>,
    /// Whether `run` takes the flags from the command line.
    pub(super) reads_flags: bool,
}

impl Plan {
    pub(super) fn headless<G: Game<P>, P: Pixel>(
        self,
        build: impl FnMut(&mut Context) -> Result<G, AnyError>,
        clone: Option<CloneFn<G>>,
    ) -> Result<Headless<G, P>, Error> {
        let options = self.into_options()?;
        let (start, net) = wait_for_players(&options, true)?.unzip();
        let mut builder = GameBuilder::new(build, clone);
        let driver = launch(options, &mut builder, true, start, net)?;
        Ok(Headless::new(driver, builder.stage.expect("the game has been built")))
    }

    fn into_options(mut self) -> Result<Options, Error> {
        // A game may obey `--headless` by itself, and so not come through `run`.
        #[cfg(all(feature = "window", target_family = "wasm"))]
        if self.flags.as_ref().is_some_and(|flags| flags.headless) {
            web::expect_headless_run();
            self.replay_dropped_recording()?;
        }
        if let Some(flags) = self.flags {
            self.options.apply(flags)?;
        }
        Ok(self.options)
    }
}

#[cfg(feature = "window")]
impl Plan {
    /// Gives back the game, unless the player left before it was built.
    #[cfg(not(target_family = "wasm"))]
    pub(super) fn run<G: Game<P>, P: Pixel>(
        mut self,
        build: impl FnMut(&mut Context) -> Result<G, AnyError>,
        clone: Option<CloneFn<G>>,
    ) -> Result<Option<G>, Error> {
        if self.read_flags().is_some_and(|flags| flags.headless) {
            return self.run_headless(build, clone).map(Some);
        }
        let display = super::window::Display::connect()?;
        let mut builder = GameBuilder::new(build, clone);
        display.run(self.into_options()?, &mut builder)?;
        Ok(builder.stage.map(|stage| stage.game))
    }

    #[cfg(target_family = "wasm")]
    pub(super) fn run<G: Game<P>, P: Pixel>(
        self,
        build: impl FnMut(&mut Context) -> Result<G, AnyError>,
        clone: Option<CloneFn<G>>,
    ) -> Result<Option<G>, Error> {
        self.run_in_page(build, clone)
            .map(Some)
            .inspect_err(|error| web::show_failure(&error.to_string()))
    }

    #[cfg(target_family = "wasm")]
    fn run_in_page<G: Game<P>, P: Pixel>(
        mut self,
        build: impl FnMut(&mut Context) -> Result<G, AnyError>,
        clone: Option<CloneFn<G>>,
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
            return self.run_headless(build, clone);
        }
        let options = self.into_options()?;
        let (start, net) = wait_for_players(&options, false)?.unzip();
        let mut builder = GameBuilder::new(build, clone);
        let driver = launch(options, &mut builder, false, start, net)?;
        Err(web::run(driver.session, Box::new(builder.stage.expect("the game has been built"))))
    }

    #[cfg(target_family = "wasm")]
    fn replay_dropped_recording(&mut self) -> Result<(), Error> {
        if let Some(recording) = web::take_dropped_recording()? {
            self.options.replay = Some(recording);
            if let Some(flags) = &mut self.flags {
                flags.replay = None;
            }
        }
        Ok(())
    }

    fn read_flags(&mut self) -> Option<&Flags> {
        if self.reads_flags && self.flags.is_none() {
            self.flags = Some(Flags::alone_from_env(&self.options.name, &self.options.version));
        }
        self.flags.as_ref().inspect(|_| super::terminal::show_warnings())
    }

    fn run_headless<G: Game<P>, P: Pixel>(
        mut self,
        build: impl FnMut(&mut Context) -> Result<G, AnyError>,
        clone: Option<CloneFn<G>>,
    ) -> Result<G, Error> {
        let has_limit = self.flags.as_ref().is_some_and(|flags| flags.ticks.is_some());
        // Nobody is there to press them.
        self.options.dev_keys = false;
        let mut run = self.headless(build, clone)?;
        let a_minute = 60 * u64::from(run.context().tick_rate());
        run.step(if has_limit || run.context().is_replay() { u64::MAX } else { a_minute })?;
        // First, so that a file that cannot be saved costs nobody the result.
        let summary = super::session::summary(run.context().tick(), run.state_hash());
        super::terminal::print_line(&summary);
        run.finish()
    }
}
