//! A run with no window, stepped by its caller.

use std::fmt;
use std::path::Path;

use t3d_input::{Control, Event};
use web_time::Instant;

use super::context::Context;
use super::game::Game;
use super::session::Session;
use super::stage::{GameStage, Stage};
use super::timing::Pacer;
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
    session: Session,
    stage: GameStage<G, P>,
    clock: Option<RealTimeClock>,
}

impl<G: Game<P>, P: Pixel> Headless<G, P> {
    pub(super) fn new(session: Session, stage: GameStage<G, P>) -> Self {
        Self { session, stage, clock: None }
    }

    /// Sends any event.
    pub fn send(&mut self, event: Event) {
        self.session.push(event);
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
        let (Point { x, y }, (width, height)) = (at.into(), self.session.cx.size);
        let is_inside = (0..width).contains(&x) && (0..height).contains(&y);
        self.send(if is_inside { Event::MouseAt([x, y]) } else { Event::MouseOutside });
    }

    /// Types `text` without pressing keys. `'\u{8}'` is a backspace.
    pub fn type_text(&mut self, text: &str) {
        text.chars().for_each(|typed| self.send(Event::Text(typed)));
    }

    /// Enters or leaves fullscreen as a player does, for [`Context::is_fullscreen`] to report.
    pub fn set_fullscreen(&mut self, fullscreen: bool) {
        self.session.push_fullscreen(fullscreen);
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
            if let Some(clock) = &mut self.clock {
                clock.wait();
            }
            self.session.step(&mut self.stage)?;
        }
        Ok(done(self.game()))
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
    pub fn set_real_time(&mut self, real_time: bool) {
        self.clock = real_time.then(|| RealTimeClock::new(self.session.cx.tick_rate));
    }

    /// Whether the game has quit or failed, or the replay is over.
    pub fn has_ended(&self) -> bool {
        self.session.has_ended()
    }

    /// The first tick at which a replay's picture was seen to differ from the recorded one.
    pub fn picture_drift(&self) -> Option<u64> {
        self.session.picture_drift()
    }

    /// A hash of the random generator and of what [`Game::checksum`] adds. If that adds nothing,
    /// the picture stands in for it. It is the same on every machine.
    pub fn state_hash(&mut self) -> u64 {
        self.session.state_hash(&mut self.stage)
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
        &self.session.cx
    }

    /// Draws the game and returns the screen.
    pub fn draw(&mut self) -> &Surface<P> {
        self.stage.redraw(&self.session.cx.palette)
    }

    /// Draws the game and saves the screen as a PNG file.
    ///
    /// # Errors
    ///
    /// If the file cannot be written.
    pub fn save_screenshot(&mut self, path: impl AsRef<Path>) -> Result<(), Error> {
        self.stage.draw(&self.session.cx.palette).save_png(path.as_ref(), &self.session.cx.palette)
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
        self.session.end(&mut self.stage)?;
        Ok(self.stage.game)
    }
}

impl<G, P: Pixel> fmt::Debug for Headless<G, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Headless")
            .field("name", &self.session.options.name)
            .field("tick", &self.session.cx.tick)
            .field("has_ended", &self.session.has_ended())
            .finish_non_exhaustive()
    }
}

/// Sleeps until each tick is due.
struct RealTimeClock {
    start: Instant,
    pacer: Pacer,
    due: u64,
}

impl RealTimeClock {
    fn new(rate: u32) -> Self {
        Self { start: Instant::now(), pacer: Pacer::new(rate), due: 0 }
    }

    fn wait(&mut self) {
        while self.due == 0 {
            std::thread::sleep(self.pacer.next_due().saturating_sub(self.start.elapsed()));
            self.due = self.pacer.take_due(self.start.elapsed());
        }
        self.due -= 1;
    }
}
