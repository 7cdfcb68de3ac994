//! A copy of a headless run at one tick.

use std::fmt;
use std::sync::Arc;

use super::driver::Driver;
use super::monkey::Monkey;
use super::session::{Bookmark, Session};
use super::tick::TickState;
use crate::value::error::Error;

/// A game and its context at one tick, from [`Headless::snapshot`](crate::Headless::snapshot).
///
/// ```
/// use t3d_core::prelude::*;
/// # #[derive(Clone)]
/// # struct Dot(Vec2);
/// # impl Game for Dot {
/// #     fn update(&mut self, cx: &mut Context) { self.0 += cx.direction(); }
/// #     fn draw(&self, screen: &mut Surface) { screen.set_pixel(self.0, 15); }
/// # }
///
/// let mut run = App::new("Dot", (320, 240)).headless(|_| Ok(Dot(Vec2::ZERO)))?;
/// let at_start = run.snapshot();
/// for (key, x) in [(Key::Left, -10.0), (Key::Right, 10.0)] {
///     run.restore(&at_start)?;
///     run.press(key);
///     run.step(10)?;
///     assert_eq!(run.game().0.x, x);
/// }
/// # Ok::<(), t3d_core::Error>(())
/// ```
#[derive(Clone)]
pub struct Snapshot<G> {
    game: G,
    state: TickState,
    bookmark: Bookmark,
    monkey: Option<Monkey>,
    run: Arc<()>,
}

impl<G> Snapshot<G> {
    pub(super) fn take(game: G, session: &Session, run: &Arc<()>) -> Self {
        let (state, bookmark) = (session.cx.save(), session.bookmark());
        Self { game, state, bookmark, monkey: session.monkey.clone(), run: run.clone() }
    }

    /// Restores all but the game, which it returns.
    pub(super) fn restore(&self, driver: &mut Driver, run: &Arc<()>) -> Result<&G, Error> {
        let session = &mut driver.session;
        let obstacles = [
            (!Arc::ptr_eq(&self.run, run), "it is of another run"),
            (session.has_ended(), "the run has ended"),
            (driver.net.is_some(), "the run is on the network"),
            (!session.can_return_to(self.bookmark), "the recording no longer leads to it"),
        ];
        if let Some((_, reason)) = obstacles.into_iter().find(|(applies, _)| *applies) {
            let message = format!("cannot restore the snapshot of tick {}: {reason}", self.tick());
            return Err(Error::invalid(message));
        }
        session.cx.load(&self.state);
        session.monkey.clone_from(&self.monkey);
        session.return_to(self.bookmark);
        Ok(&self.game)
    }

    /// How many ticks had ended.
    pub fn tick(&self) -> u64 {
        self.state.tick
    }

    /// The game as it was.
    pub fn game(&self) -> &G {
        &self.game
    }
}

impl<G> fmt::Debug for Snapshot<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Snapshot").field("tick", &self.tick()).finish_non_exhaustive()
    }
}
