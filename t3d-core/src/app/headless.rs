//! A run with no window, stepped by its caller.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use t3d_input::{Control, Event};

use super::context::Context;
use super::driver::Driver;
use super::game::Game;
use super::snapshot::Snapshot;
use super::stage::{GameStage, Stage};
use super::timing::RealTimeClock;
use crate::graphics::pixel::Pixel;
use crate::graphics::surface::Surface;
use crate::value::error::Error;
use crate::value::geometry::Point;

/// A game running with no window or device, for tests, servers and batch jobs.
///
/// [`App::headless`](crate::App::headless) makes one. Input that is sent shows on the next tick;
/// a replay ignores it. Ticks run as fast as they can, and nothing is drawn until it is needed.
///
/// ```
/// use t3d_core::prelude::*;
/// # struct Dot(Vec2);
/// # impl Game for Dot {
/// #     fn update(&mut self, cx: &mut Context) { self.0 += cx.direction(); }
/// #     fn draw(&self, screen: &mut Surface) { screen.set_pixel(self.0, 15); }
/// # }
///
/// let mut run = App::new("Dot", (320, 240)).headless(|_| Ok(Dot(Vec2::new(0.0, 5.0))))?;
/// run.press(Key::Right);
/// run.step(60)?;
/// assert_eq!(run.game().0.x, 60.0);
/// assert_eq!(run.draw().pixel((60, 5)), Some(15));
/// # Ok::<(), t3d_core::Error>(())
/// ```
pub struct Headless<G, P: Pixel = u8> {
    driver: Driver,
    stage: GameStage<G, P>,
    clock: Option<RealTimeClock>,
    /// Tells this run's snapshots from another's.
    identity: Arc<()>,
}

impl<G: Game<P>, P: Pixel> Headless<G, P> {
    pub(super) fn new(driver: Driver, stage: GameStage<G, P>) -> Self {
        Self { driver, stage, clock: None, identity: Arc::new(()) }
    }

    /// Sends any event.
    pub fn send(&mut self, event: Event) {
        self.driver.push(event);
    }

    /// Puts down a key, a mouse button or a button of pad 0, until it is released.
    pub fn press(&mut self, control: impl Into<Control>) {
        self.send(Event::press(control));
    }

    /// Lets go of a key, a mouse button or a button of pad 0.
    pub fn release(&mut self, control: impl Into<Control>) {
        self.send(Event::release(control));
    }

    /// Presses and releases `control`, so that it shows on the next tick alone.
    pub fn tap(&mut self, control: impl Into<Control>) {
        let control = control.into();
        self.press(control);
        self.release(control);
    }

    /// Puts the pointer on the game pixel `at`. One that is off the screen reads as outside.
    ///
    /// This gives no motion; for that, send [`Event::MouseMotion`].
    pub fn point_at(&mut self, at: impl Into<Point>) {
        let (Point { x, y }, (width, height)) = (at.into(), self.driver.session.cx.size);
        let is_inside = (0..width).contains(&x) && (0..height).contains(&y);
        self.send(if is_inside { Event::MouseAt([x, y]) } else { Event::MouseOutside });
    }

    /// Types `text` without pressing keys. `'\u{8}'` is a backspace.
    pub fn type_text(&mut self, text: &str) {
        text.chars().for_each(|typed| self.send(Event::Text(typed)));
    }

    /// Enters or leaves fullscreen as a player does, for [`Context::is_fullscreen`] to report.
    pub fn set_fullscreen(&mut self, fullscreen: bool) {
        self.driver.session.push_fullscreen(fullscreen);
    }

    /// Runs `ticks` ticks, or fewer if the run ends.
    ///
    /// # Errors
    ///
    /// Stepping stops at the first of these, and each is returned only once: the error that the
    /// game failed with; one from writing an output when the run ends; or
    /// [`Drift`](crate::ErrorKind::Drift), after which a replay can be stepped on unchecked.
    pub fn step(&mut self, ticks: u64) -> Result<(), Error> {
        self.step_until(ticks, |_| false).map(drop)
    }

    /// Runs until `done` is true of the game, the run ends, or `max_ticks` have passed, and
    /// returns whether `done` came true. It is asked before the first tick too.
    ///
    /// # Errors
    ///
    /// As [`step`](Self::step).
    pub fn step_until(
        &mut self,
        max_ticks: u64,
        mut done: impl FnMut(&G) -> bool,
    ) -> Result<bool, Error> {
        for _ in 0..max_ticks {
            if done(self.game()) {
                return Ok(true);
            }
            if self.has_ended() {
                return Ok(false);
            }
            let stepped = self.step_once();
            // Other players on the network wait to hear of it.
            let ended = if self.has_ended() { self.driver.end(&mut self.stage) } else { Ok(()) };
            stepped.and(ended)?;
        }
        Ok(done(self.game()))
    }

    fn step_once(&mut self) -> Result<(), Error> {
        let Driver { session, net: Some(net), .. } = &mut self.driver else {
            if let Some(clock) = &mut self.clock {
                clock.wait();
            }
            return self.driver.step(&mut self.stage);
        };
        let clock = self.clock.get_or_insert_with(|| RealTimeClock::new(session.cx.tick_rate));
        while !net.confirm(session, &mut self.stage)? {
            net.predict(session, &mut self.stage);
            clock.wait();
            net.exchange();
        }
        Ok(())
    }

    /// Runs until the game quits or the replay is over, which for some games is never.
    ///
    /// # Errors
    ///
    /// As [`step`](Self::step).
    pub fn step_to_end(&mut self) -> Result<(), Error> {
        self.step(u64::MAX)
    }

    /// Makes stepping sleep so as to keep to the tick rate from now on, as a server must.
    /// A network game always does.
    pub fn set_real_time(&mut self, real_time: bool) {
        self.clock = real_time.then(|| RealTimeClock::new(self.driver.session.cx.tick_rate));
    }

    /// Whether the game has quit or failed, or the replay is over.
    pub fn has_ended(&self) -> bool {
        self.driver.session.has_ended()
    }

    /// The first tick at which a replay's picture was seen to differ from the recorded one.
    pub fn picture_drift(&self) -> Option<u64> {
        self.driver.session.picture_drift()
    }

    /// A hash of the random generator and of what [`Game::checksum`] adds. If that adds nothing,
    /// the picture stands in for it. It is the same on every machine.
    pub fn state_hash(&mut self) -> u64 {
        self.driver.session.state_hash(&mut self.stage)
    }

    /// The game.
    pub fn game(&self) -> &G {
        &self.stage.game
    }

    /// The game, to put in a state worth testing. A recording does not see such changes.
    pub fn game_mut(&mut self) -> &mut G {
        &mut self.stage.game
    }

    /// The tick count, the palette and the last tick's input.
    pub fn context(&self) -> &Context {
        &self.driver.session.cx
    }

    /// Draws the game and returns the screen.
    pub fn draw(&mut self) -> &Surface<P> {
        self.stage.redraw(&self.driver.session.cx.palette)
    }

    /// Draws the game and saves the screen as a PNG file.
    ///
    /// # Errors
    ///
    /// If the file cannot be written.
    pub fn save_screenshot(&mut self, path: impl AsRef<Path>) -> Result<(), Error> {
        self.stage
            .draw(&self.driver.session.cx.palette)
            .save_png(path.as_ref(), &self.driver.session.cx.palette)
    }

    /// Copies the game, with the generator, palette, tick count, input and storage.
    pub fn snapshot(&self) -> Snapshot<G>
    where
        G: Clone,
    {
        Snapshot::take(self.game().clone(), &self.driver.session, &self.identity)
    }

    /// Puts the run back as it was at a [`snapshot`](Self::snapshot), as often as you like.
    ///
    /// A replay and the monkey go on from there, and a recording forgets the ticks in between. With
    /// [`App::snapshots`](crate::App::snapshots), the loops and music of that moment play again.
    ///
    /// # Errors
    ///
    /// [`Invalid`](crate::ErrorKind::Invalid), if the snapshot is of another run, or this one has ended
    /// or is on the network. A run that is being recorded cannot return to ticks that it has forgotten.
    pub fn restore(&mut self, snapshot: &Snapshot<G>) -> Result<(), Error>
    where
        G: Clone,
    {
        self.stage.game = snapshot.restore(&mut self.driver, &self.identity)?.clone();
        if let Some(dev_keys) = &mut self.driver.dev_keys {
            dev_keys.forget_history();
        }
        Ok(())
    }

    /// Ends the run and gives back the game.
    ///
    /// Ending, here or by itself, is what completes the recording and writes the file of
    /// [`App::screenshot`](crate::App::screenshot). Dropping a run does neither, though it leaves a
    /// recording that replays and a GIF that plays.
    ///
    /// # Errors
    ///
    /// If one of the run's files could not be written, or the GIF has no frame or reached its limit.
    pub fn finish(mut self) -> Result<G, Error> {
        self.driver.end(&mut self.stage)?;
        Ok(self.stage.game)
    }
}

impl<G, P: Pixel> fmt::Debug for Headless<G, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Headless")
            .field("name", &self.driver.session.options.name)
            .field("tick", &self.driver.session.cx.tick)
            .field("has_ended", &self.driver.session.has_ended())
            .finish_non_exhaustive()
    }
}
