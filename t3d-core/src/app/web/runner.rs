//! Runs a session in the page's animation frames.

use std::cell::RefCell;
use std::time::Duration;

use js_sys::Function;
use t3d_input::{Event, Key};
use wasm_bindgen::prelude::*;

use super::background::BackgroundTimer;
use super::devices::{Devices, ROOT_EVENTS, WINDOW_EVENTS};
use super::page::Page;
use super::{card, dom, fullscreen};
use crate::app::frame_clock::FrameClock;
use crate::app::session::{Session, summary};
use crate::app::stage::Stage;
use crate::app::timing::Pacer;
use crate::app::touch::pad::TouchPad;
use crate::value::error::Error;

thread_local! {
    /// A panic leaves this borrowed, so that no more of the game runs.
    static RUNNER: RefCell<Option<Runner>> = const { RefCell::new(None) };
}

/// Hands the game to the page, which runs it once `main` has got out of the way.
pub(super) fn start(session: Session, stage: Box<dyn Stage>) -> Result<(), Error> {
    let pad =
        if session.cx.has_player { session.options.touch_pad.clone() } else { TouchPad::none() };
    let on_frame = Closure::<dyn Fn(f64)>::new(|now| with_runner(|runner| runner.frame(now)));
    let on_timer = Closure::<dyn Fn(web_sys::Event)>::new(|event: web_sys::Event| {
        with_runner(|runner| runner.run_due_ticks(event.time_stamp()).map(drop));
    });
    let runner = Runner {
        page: Page::open(&session.options)?,
        devices: Devices::new(pad),
        clock: FrameClock::new(session.cx.tick_rate),
        pacer: Pacer::new(session.cx.tick_rate),
        start: None,
        on_frame: on_frame.into_js_value().unchecked_into(),
        on_timer: on_timer.into_js_value().unchecked_into(),
        background: None,
        awaits_fullscreen: session.options.fullscreen,
        session,
        stage,
    };
    let on_event = |event| with_runner(|runner| runner.handle(&event));
    dom::listen(&dom::window(), &WINDOW_EVENTS, on_event);
    dom::listen(&dom::root(), &ROOT_EVENTS, on_event);
    dom::listen(&dom::document(), &["visibilitychange", "fullscreenchange"], on_event);
    RUNNER.set(Some(runner));
    with_runner(|runner| {
        runner.follow_visibility();
        runner.request_frame();
        Ok(())
    });
    Ok(())
}

/// Lets no more of the game run, after a panic outside it, such as in the mixer.
pub(super) fn halt() {
    RUNNER.with(|runner| std::mem::forget(runner.try_borrow_mut()));
}

pub(super) fn is_running() -> bool {
    RUNNER.with(|runner| runner.try_borrow().map_or(true, |runner| runner.is_some()))
}

/// Runs `work`, and ends the run if it is over. An event that `work` itself causes is dropped.
fn with_runner(work: impl FnOnce(&mut Runner) -> Result<(), Error>) {
    RUNNER.with(|slot| {
        let Ok(mut slot) = slot.try_borrow_mut() else { return };
        let Some(runner) = &mut *slot else { return };
        let outcome = work(runner);
        if let Some(runner) = slot.take_if(|runner| outcome.is_err() || runner.session.has_ended())
        {
            runner.end(outcome);
        }
    });
}

struct Runner {
    session: Session,
    stage: Box<dyn Stage>,
    page: Page,
    devices: Devices,
    clock: FrameClock,
    pacer: Pacer,
    /// The page's time at the first frame, in milliseconds.
    start: Option<f64>,
    on_frame: Function,
    on_timer: Function,
    background: Option<BackgroundTimer>,
    /// The game has asked for fullscreen, which must wait for a gesture.
    awaits_fullscreen: bool,
}

impl Runner {
    fn request_frame(&self) {
        _ = dom::window().request_animation_frame(&self.on_frame);
    }

    fn frame(&mut self, now: f64) -> Result<(), Error> {
        self.request_frame();
        let has_moved = self.page.fit(self.session.cx.size, &self.devices.pad);
        if has_moved {
            self.devices.layout_changed(&self.page, &mut |event| self.session.push(event));
        }
        self.page.toolbar.update(now, self.page.is_touch);
        if self.run_due_ticks(now)? || has_moved {
            let palette = &self.session.cx.palette;
            self.page.canvas.show(self.stage.draw(palette), palette);
        }
        Ok(())
    }

    /// Returns whether any were due.
    fn run_due_ticks(&mut self, now: f64) -> Result<bool, Error> {
        let elapsed = (now - *self.start.get_or_insert(now)).max(0.0);
        let due = self.pacer.take_due(self.clock.read(Duration::from_secs_f64(elapsed / 1000.0)));
        if due == 0 {
            return Ok(false);
        }
        #[cfg(feature = "gamepad")]
        self.devices.poll_gamepads(&mut self.page, &mut |event| self.session.push(event));
        for _ in 0..due {
            self.session.step(&mut *self.stage)?;
        }
        let requests = std::mem::take(&mut self.session.cx.requests);
        self.devices.apply(&requests);
        if let Some(title) = &requests.title {
            dom::document().set_title(title);
        }
        if let Some(is_wanted) = requests.fullscreen {
            self.awaits_fullscreen = is_wanted;
            if !is_wanted {
                fullscreen::set(false);
            }
        }
        self.enter_fullscreen_if_awaited(false);
        Ok(true)
    }

    fn handle(&mut self, event: &web_sys::Event) -> Result<(), Error> {
        match &event.type_()[..] {
            "visibilitychange" => self.follow_visibility(),
            "fullscreenchange" => {
                self.awaits_fullscreen = false;
                self.session.push_fullscreen(fullscreen::is_on());
            }
            name => {
                let mut is_escape = false;
                self.devices.handle(event, &mut self.page, &mut |event| {
                    is_escape |= event == Event::KeyDown(Key::Escape);
                    self.session.push(event);
                });
                if is_escape && !self.session.cx.has_player {
                    return self.session.end(&mut *self.stage);
                }
                self.enter_fullscreen_if_awaited(matches!(name, "keydown" | "pointerup"));
            }
        }
        Ok(())
    }

    fn enter_fullscreen_if_awaited(&mut self, is_gesture: bool) {
        if !self.awaits_fullscreen {
            return;
        }
        if !fullscreen::is_possible() {
            self.awaits_fullscreen = false;
            self.session.push_fullscreen(false);
        } else if dom::has_fresh_gesture().unwrap_or(is_gesture) {
            self.awaits_fullscreen = false;
            fullscreen::set(true);
        }
    }

    fn follow_visibility(&mut self) {
        let document = dom::document();
        let is_hidden = document.hidden();
        self.background = is_hidden.then(|| BackgroundTimer::start(&self.on_timer)).flatten();
        self.page.canvas.invalidate();
        // A phone hides a page without taking its focus. A page that never had it has lost nothing.
        if is_hidden || document.has_focus().unwrap_or(true) {
            self.devices.set_focus(!is_hidden, &self.page, &mut |event| self.session.push(event));
        }
    }

    fn end(mut self, outcome: Result<(), Error>) {
        let ended = self.session.end(&mut *self.stage);
        match outcome.and(ended) {
            Err(error) => card::show_error("The game has stopped", &error.to_string()),
            Ok(()) if !self.session.cx.has_player => {
                let summary =
                    summary(self.session.cx.tick, self.session.state_hash(&mut *self.stage));
                web_sys::console::log_1(&summary.as_str().into());
                let is_replay = self.session.cx.is_replay;
                card::show_end(
                    if is_replay { "The replay has ended" } else { "The run has ended" },
                    &summary,
                );
            }
            Ok(()) => card::show_end(&self.session.options.name, ""),
        }
    }
}
