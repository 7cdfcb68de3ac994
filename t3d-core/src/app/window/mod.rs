//! Runs a session in a winit window.

mod attributes;
mod canvas;
mod heartbeat;
mod keys;
mod notice;
mod place;
mod pointer;
mod program;
mod translate;
mod watch;

use std::time::Duration;

#[cfg(feature = "gamepad")]
use t3d_input::Gamepads;
use t3d_input::{Event, Key};
use web_time::Instant;
use winit::application::ApplicationHandler;
use winit::error::EventLoopError;
use winit::event::{DeviceEvent, DeviceId, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::WindowId;

use super::launch::Builder;
use super::options::Options;
use super::timing::Pacer;
use crate::value::error::{Error, ErrorKind};
use canvas::{Canvas, window_error};
use heartbeat::Heartbeat;
use place::Place;
use program::Program;
use translate::Translator;
use watch::Watch;

/// How long the loop may be silent before it is woken: a little over a tick at the usual rate.
const LONGEST_SILENCE: Duration = Duration::from_millis(20);

/// The connection to the windowing system.
pub(super) struct Display(EventLoop<()>);

impl Display {
    pub(super) fn connect() -> Result<Self, Error> {
        EventLoop::new().map(Self).map_err(|cause| match cause {
            EventLoopError::RecreationAttempt => window_error("a process can run only one"),
            _ => {
                // winit's message names its own source files, which would only puzzle a player.
                let cause = cause.to_string();
                let reason = cause.split_once(".rs:").and_then(|(_, rest)| rest.split_once(": "));
                let reason = reason.map_or(&cause[..], |(_, reason)| reason).trim_end_matches('.');
                Error::new(
                    ErrorKind::NoDisplay,
                    format!("there is no display to open a window on ({reason})"),
                )
            }
        })
    }

    /// Returns when the run has ended and its outputs are written.
    pub(super) fn run(self, options: Options, builder: &mut dyn Builder) -> Result<(), Error> {
        let mut watch = Watch::from_env();
        let mut program = Program::start(options, builder, watch.as_mut())?;
        let place = watch.as_ref().and_then(Watch::place);
        if let Some(place) = place {
            program.push_fullscreen(place.is_fullscreen);
        }
        let heartbeat = cfg!(windows).then(|| {
            let proxy = self.0.create_proxy();
            Heartbeat::start(LONGEST_SILENCE, move || _ = proxy.send_event(()))
        });
        let mut runner = Runner {
            heartbeat,
            pacer: Pacer::new(program.tick_rate()),
            #[cfg(feature = "gamepad")]
            gamepads: program.has_player().then(Gamepads::open),
            program,
            watch,
            first_place: place,
            canvas: None,
            translator: Translator::default(),
            start: Instant::now(),
            is_occluded: false,
            outcome: Ok(()),
        };
        let looped = self.0.run_app(&mut runner).map_err(window_error);
        runner.outcome.and(looped).and(runner.program.end())
    }
}

struct Runner<'a> {
    program: Program<'a>,
    watch: Option<Watch>,
    first_place: Option<Place>,
    canvas: Option<Canvas>,
    translator: Translator,
    #[cfg(feature = "gamepad")]
    gamepads: Option<Gamepads>,
    heartbeat: Option<Heartbeat>,
    start: Instant,
    pacer: Pacer,
    is_occluded: bool,
    outcome: Result<(), Error>,
}

impl Runner<'_> {
    fn stop_on_error(&mut self, event_loop: &ActiveEventLoop, result: Result<(), Error>) {
        if result.is_err() && self.outcome.is_ok() {
            self.outcome = result;
            self.program.cancel_unstarted_gif();
            event_loop.exit();
        }
    }

    fn open(&mut self, event_loop: &ActiveEventLoop) -> Result<(), Error> {
        let canvas = Canvas::open(event_loop, &self.program.options, self.first_place)?;
        let (canvas, (picture, palette)) = (self.canvas.insert(canvas), self.program.draw());
        canvas.redraw_if_changed(picture, palette);
        self.translator = Translator::new(canvas.is_x11());
        self.start = Instant::now();
        Ok(())
    }

    /// Ticks do not wait for frames, which a hidden window may never be given.
    fn run_due_ticks(&mut self) -> Result<(), Error> {
        let Some(canvas) = &mut self.canvas else { return Ok(()) };
        let due = self.pacer.take_due(self.start.elapsed());
        if due == 0 || self.watch.as_ref().is_some_and(Watch::is_held) {
            return Ok(());
        }
        #[cfg(feature = "gamepad")]
        if let Some(gamepads) = &mut self.gamepads {
            gamepads.poll(|event| self.program.push(event));
        }
        if let Some(fullscreen) = canvas.fullscreen_change() {
            self.program.push_fullscreen(fullscreen);
        }
        for _ in 0..due {
            self.program.step()?;
        }
        let requests = self.program.take_requests();
        canvas.apply(&requests);
        #[cfg(feature = "gamepad")]
        for (slot, rumble) in requests.rumble.into_iter().enumerate() {
            if let (Some(gamepads), Some((heavy, light, duration))) = (&mut self.gamepads, rumble) {
                gamepads.rumble(slot, heavy, light, duration);
            }
        }
        if !self.is_occluded {
            let (picture, palette) = self.program.draw();
            canvas.redraw_if_changed(picture, palette);
        }
        if let Some(watch) = &mut self.watch {
            watch.report(canvas.place(), self.program.driver.as_ref());
        }
        Ok(())
    }
}

impl ApplicationHandler for Runner<'_> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.canvas.is_none() {
            let opened = self.open(event_loop);
            self.stop_on_error(event_loop, opened);
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, mut event: WindowEvent) {
        let Some(canvas) = &mut self.canvas else { return };
        match &mut event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => event_loop.exit(),
            WindowEvent::Resized(size) => canvas.resized(*size),
            WindowEvent::ScaleFactorChanged { scale_factor, inner_size_writer } => {
                canvas.rescaled(*scale_factor, &self.program.options, inner_size_writer);
            }
            WindowEvent::Occluded(is_occluded) => self.is_occluded = *is_occluded,
            WindowEvent::RedrawRequested if !event_loop.exiting() => {
                let (picture, palette) = self.program.last_drawn();
                let presented = canvas.present(picture, palette);
                return self.stop_on_error(event_loop, presented);
            }
            // These stand for keys held as focus came, such as the Tab of Alt+Tab.
            WindowEvent::KeyboardInput { is_synthetic: true, .. } => return,
            WindowEvent::KeyboardInput { event, .. }
                if self.translator.is_fullscreen_chord(event) =>
            {
                if !event.repeat {
                    canvas.toggle_fullscreen();
                }
                return;
            }
            _ => {}
        }
        self.translator.window_event(&event, canvas.viewport(), canvas.is_grabbed(), |event| {
            if !self.program.has_player() && event == Event::KeyDown(Key::Escape) {
                event_loop.exit();
            }
            self.program.push(event);
        });
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, mut event: DeviceEvent) {
        let Some(canvas) = &self.canvas else { return };
        if let DeviceEvent::MouseMotion { delta: (x, y) } = &mut event {
            (*x, *y) = (*x * canvas.motion_unit(), *y * canvas.motion_unit());
        }
        if let Some(event) =
            self.translator.device_event(&event, canvas.viewport(), canvas.is_grabbed())
        {
            self.program.push(event);
        }
    }

    /// Only the heartbeat sends these, when `about_to_wait` is overdue.
    fn user_event(&mut self, event_loop: &ActiveEventLoop, (): ()) {
        self.about_to_wait(event_loop);
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if event_loop.exiting() {
            return;
        }
        if let Some(heartbeat) = &self.heartbeat {
            heartbeat.beat();
        }
        let ticked = self.run_due_ticks();
        self.stop_on_error(event_loop, ticked);
        if self.program.has_ended() || self.watch.as_ref().is_some_and(Watch::is_abandoned) {
            event_loop.exit();
        }
        event_loop.set_control_flow(ControlFlow::WaitUntil(self.start + self.pacer.next_due()));
    }

    /// macOS quits from its menu without returning from the loop, so the outputs are written here.
    fn exiting(&mut self, event_loop: &ActiveEventLoop) {
        self.canvas = None;
        let ended = self.program.end();
        self.stop_on_error(event_loop, ended);
    }
}
