//! Builds a game and starts its run, alone or with the players that a lobby gathers.

use super::context::Context;
use super::driver::Driver;
use super::error::{AnyError, game_error};
use super::game::Game;
use super::netplay::{Agreement, Lobby, Netplay};
use super::options::{Options, needs_snapshots};
use super::players::NetRole;
use super::session::Session;
use super::stage::{CloneFn, GameStage, Stage};
use super::start::Start;
use super::timing::RealTimeClock;
use crate::graphics::pixel::Pixel;
use crate::value::error::Error;

/// Hides the type of a game that is yet to be built, or may be built again.
pub(super) trait Builder {
    /// Builds the game, in place of any earlier one.
    fn build(&mut self, cx: &mut Context) -> Result<(), Error>;

    /// The game, once it is built.
    fn stage(&mut self) -> &mut dyn Stage;
}

pub(super) struct GameBuilder<G, P: Pixel, F> {
    build: F,
    clone: Option<CloneFn<G>>,
    pub(super) stage: Option<GameStage<G, P>>,
}

impl<G, P: Pixel, F> GameBuilder<G, P, F> {
    pub(super) fn new(build: F, clone: Option<CloneFn<G>>) -> Self {
        Self { build, clone, stage: None }
    }
}

impl<G: Game<P>, P: Pixel, F: FnMut(&mut Context) -> Result<G, AnyError>> Builder
    for GameBuilder<G, P, F>
{
    fn build(&mut self, cx: &mut Context) -> Result<(), Error> {
        self.stage = None;
        let game = (self.build)(cx).map_err(game_error)?;
        self.stage = Some(GameStage::new(game, cx, self.clone));
        Ok(())
    }

    fn stage(&mut self) -> &mut dyn Stage {
        self.stage.as_mut().expect("the game has been built")
    }
}

pub(super) fn launch(
    options: Options,
    builder: &mut dyn Builder,
    is_headless: bool,
    start: Option<Start>,
    net: Option<Box<dyn Netplay>>,
) -> Result<Driver, Error> {
    let mut session = Session::new(options, is_headless, start)?;
    builder.build(&mut session.cx)?;
    Driver::start(session, builder.stage(), net)
}

/// Blocks until all the players are in, if the options ask for a network game.
pub(super) fn wait_for_players(
    options: &Options,
    is_headless: bool,
) -> Result<Option<Agreement>, Error> {
    let Some(role) = &options.net_role else { return Ok(None) };
    let mut lobby = open_lobby(role, options, is_headless)?;
    let mut clock = RealTimeClock::new(options.tick_rate);
    loop {
        if let Some(agreement) = lobby.poll()? {
            return Ok(Some(agreement));
        }
        clock.wait();
    }
}

pub(super) fn open_lobby(
    role: &NetRole,
    options: &Options,
    is_headless: bool,
) -> Result<Box<dyn Lobby>, Error> {
    options.check()?;
    if !options.has_snapshots {
        return Err(needs_snapshots("network play"));
    }
    #[cfg(all(feature = "net", not(target_family = "wasm")))]
    return super::net::open_lobby(role, options, is_headless);
    #[cfg(not(all(feature = "net", not(target_family = "wasm"))))]
    {
        _ = (role, is_headless);
        let message = "network play needs a desktop build with the `net` feature of t3d-core";
        Err(Error::new(crate::value::error::ErrorKind::Unsupported, message))
    }
}
