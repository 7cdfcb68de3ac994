//! Starts a game that can be copied.

use super::context::Context;
use super::error::AnyError;
use super::game::Game;
use super::headless::Headless;
use super::run::Plan;
use crate::graphics::pixel::Pixel;
use crate::value::error::Error;

/// An [`App`](crate::App) whose game is `Clone`, so that its ticks can be undone and run again.
/// [`App::snapshots`](crate::App::snapshots) makes one.
///
/// A clone must be a whole copy of all that the rules depend on. Art and sounds are shared between
/// their clones, so they cost little.
///
/// ```no_run
/// use t3d_core::prelude::*;
///
/// #[derive(Clone)]
/// struct Tag(Vec<Vec2>);
///
/// impl Game for Tag {
///     fn update(&mut self, cx: &mut Context) {
///         for (player, pos) in self.0.iter_mut().enumerate() {
///             *pos += Vec2::from(cx.player(player).direction());
///         }
///     }
///
///     fn draw(&self, screen: &mut Surface) {
///         for (&pos, color) in self.0.iter().zip(9..) {
///             screen.fill_circle(pos, 4, color);
///         }
///     }
/// }
///
/// # #[cfg(not(feature = "window"))] fn main() {}
/// # #[cfg(feature = "window")]
/// fn main() -> Result<(), t3d_core::Error> {
///     let app = App::new("Tag", (320, 180)).flags().snapshots();
///     app.run(|cx| Ok(Tag(vec![Vec2::new(160.0, 90.0); cx.player_count()])))
/// }
/// ```
#[derive(Clone, Debug)]
#[must_use = "an App does nothing until it is run"]
pub struct SnapshotApp {
    plan: Plan,
}

impl SnapshotApp {
    pub(super) fn new(plan: Plan) -> Self {
        Self { plan }
    }

    /// Whether each tick is run a second time, from a snapshot, to find state that `Clone` misses.
    ///
    /// The run fails with [`Drift`](crate::ErrorKind::Drift) at the first tick whose checksum,
    /// generator, storage or picture comes out differently. Otherwise it goes as it would have gone.
    pub fn check_rollback(mut self, check: bool) -> Self {
        self.plan.options.check_rollback = check;
        self
    }

    /// As [`App::run`](crate::App::run). `build` is called again when a network game begins from the
    /// game's own menu.
    ///
    /// # Errors
    ///
    /// As [`App::run`](crate::App::run); [`Network`](crate::ErrorKind::Network) if `--host` or `--join`
    /// fails or the player is dropped; and [`Drift`](crate::ErrorKind::Drift) if the players' games differ.
    #[cfg(feature = "window")]
    pub fn run<G: Game<P> + Clone, P: Pixel>(
        self,
        build: impl FnMut(&mut Context) -> Result<G, AnyError>,
    ) -> Result<(), Error> {
        self.plan.run(build, Some(G::clone)).map(drop)
    }

    /// As [`App::headless`](crate::App::headless). With the flag `--host` or `--join`, it waits until
    /// all the players are in. Each step is then one tick whose input is final.
    ///
    /// # Errors
    ///
    /// As [`App::headless`](crate::App::headless), and [`Network`](crate::ErrorKind::Network).
    pub fn headless<G: Game<P> + Clone, P: Pixel>(
        self,
        build: impl FnMut(&mut Context) -> Result<G, AnyError>,
    ) -> Result<Headless<G, P>, Error> {
        self.plan.headless(build, Some(G::clone))
    }
}
