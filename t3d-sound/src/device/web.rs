//! Plays through Web Audio. A page has one thread, so a timer mixes a little ahead of the output.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::{Arc, Weak};
use std::time::Duration;

use js_sys::Reflect;
use wasm_bindgen::prelude::*;
use web_sys::{AudioContext, AudioContextState, Event, Window};
use web_time::Instant;

use super::callback_mixer::CallbackMixer;
use super::chunks::Chunks;
use crate::link::SharedLink;

const POLL_MILLISECONDS: i32 = 10;
/// A browser lets a page start its sound in these events.
const GESTURES: [&str; 4] = ["keydown", "mousedown", "pointerup", "touchend"];
/// `t3d-core` sends this to the window when the game ends or panics.
const STOP: &str = "t3d-stop";
/// If the audio clock stands still for this long, voices go on by the wall clock.
const STALL: Duration = Duration::from_secs(1);
/// Long enough for what is queued to play out.
const DRAIN_MILLISECONDS: i32 = 500;

/// Dropping this closes the device.
pub(crate) struct Device {
    /// The timer runs for as long as this exists. JavaScript's objects cannot be kept here, since
    /// an `Audio` is `Send`.
    _link: Arc<SharedLink>,
}

impl Device {
    pub(crate) fn open(link: SharedLink) -> Self {
        let link = Arc::new(link);
        match web_sys::window() {
            Some(window) => Pump::start(window, Arc::downgrade(&link)),
            None => log::warn!("no sound: the program is not running in a page"),
        }
        Self { _link: link }
    }
}

/// Owns the output, and is called by the timer and by the page's events.
struct Pump {
    window: Window,
    link: Weak<SharedLink>,
    output: RefCell<Option<Output>>,
    /// Apart from `output`, because it is set during a panic, when anything may be borrowed.
    is_stopped: Cell<bool>,
    timer: Cell<i32>,
    /// It holds this pump, which so lives until it is closed.
    callback: RefCell<Option<Callback>>,
}

type Callback = Closure<dyn Fn(Option<Event>)>;

impl Pump {
    fn start(window: Window, link: Weak<SharedLink>) {
        let pump = Rc::new(Self {
            window: window.clone(),
            link,
            output: RefCell::default(),
            is_stopped: Cell::default(),
            timer: Cell::default(),
            callback: RefCell::default(),
        });
        let own = pump.clone();
        let callback = Callback::new(move |event: Option<Event>| match event {
            Some(event) if event.type_() == STOP => own.is_stopped.set(true),
            event => own.run(event.is_some_and(|event| event.is_trusted())),
        });
        let function = callback.as_ref().unchecked_ref();
        for name in GESTURES.into_iter().chain([STOP]) {
            _ = window.add_event_listener_with_callback_and_bool(name, function, true);
        }
        let timer = window
            .set_interval_with_callback_and_timeout_and_arguments_0(function, POLL_MILLISECONDS);
        pump.timer.set(timer.unwrap_or_default());
        pump.callback.replace(Some(callback));
    }

    fn run(&self, is_gesture: bool) {
        let Ok(mut output) = self.output.try_borrow_mut() else { return };
        let Some(link) = self.link.upgrade().filter(|_| !self.is_stopped.get()) else {
            return self.close(output.take());
        };
        // A context that is made before the first gesture would stay suspended, with a warning.
        if output.is_none() && self.has_had_gesture().unwrap_or(is_gesture) {
            *output = Output::open().inspect_err(|error| log::warn!("no sound: {error:?}")).ok();
            self.is_stopped.set(output.is_none());
        }
        let Some(output) = &mut *output else { return };
        if is_gesture {
            output.resume();
        }
        // A hidden page's timers are too slow to keep up.
        let is_hidden = self.window.document().is_some_and(|document| document.hidden());
        output.top_up(&link, is_hidden);
    }

    /// `None` in a browser that does not tell.
    fn has_had_gesture(&self) -> Option<bool> {
        let get = |object: &JsValue, name: &str| Reflect::get(object, &name.into()).ok();
        get(&get(&get(&self.window, "navigator")?, "userActivation")?, "hasBeenActive")?.as_bool()
    }

    fn close(&self, output: Option<Output>) {
        let Some(callback) = self.callback.take() else { return };
        self.window.clear_interval_with_handle(self.timer.get());
        for name in GESTURES.into_iter().chain([STOP]) {
            let function = callback.as_ref().unchecked_ref();
            _ = self.window.remove_event_listener_with_callback_and_bool(name, function, true);
        }
        let Some(Output { context, mixer, .. }) = output else { return };
        if self.is_stopped.get() {
            // Giving the mixer back takes the link's lock, which a panic may have left held.
            std::mem::forget(mixer);
        }
        let close = Closure::once_into_js(move || _ = context.close());
        _ = self.window.set_timeout_with_callback_and_timeout_and_arguments_0(
            close.unchecked_ref(),
            DRAIN_MILLISECONDS,
        );
    }
}

struct Output {
    context: AudioContext,
    chunks: Chunks,
    mixer: Option<CallbackMixer>,
    /// The audio clock's last reading, and when it last moved or was asked to.
    clock: f64,
    last_progress: Instant,
}

impl Output {
    fn open() -> Result<Self, JsValue> {
        let context = AudioContext::new()?;
        let burst = Reflect::get(&context, &"baseLatency".into())?.as_f64().unwrap_or(0.0);
        let chunks = Chunks::new(context.sample_rate().into(), burst);
        Ok(Self { context, chunks, mixer: None, clock: 0.0, last_progress: Instant::now() })
    }

    fn resume(&mut self) {
        if !matches!(self.context.state(), AudioContextState::Running | AudioContextState::Closed) {
            _ = self.context.resume();
            self.last_progress = Instant::now();
        }
    }

    /// The mixer is taken before the context runs, so the sound of the first key press is whole.
    fn top_up(&mut self, link: &SharedLink, is_hidden: bool) {
        let now = self.context.current_time();
        if std::mem::replace(&mut self.clock, now) != now {
            self.last_progress = Instant::now();
        }
        if is_hidden || self.last_progress.elapsed() > STALL {
            self.mixer = None;
            return;
        }
        if self.mixer.is_none() {
            self.mixer = CallbackMixer::take(link, self.context.sample_rate() as u32);
        }
        let Some(mixer) = &mut self.mixer else { return };
        link.feed_streams();
        let now = self.context.current_time();
        if let Some((start, sides)) = self.chunks.next(now, |frames| mixer.render(frames))
            && sides.iter().flatten().any(|&sample| sample != 0.0)
            && let Err(error) = play(&self.context, start, sides)
        {
            log::debug!("cannot queue sound: {error:?}");
        }
    }
}

fn play(context: &AudioContext, start: f64, [left, right]: &[Vec<f32>; 2]) -> Result<(), JsValue> {
    let buffer = context.create_buffer(2, left.len() as u32, context.sample_rate())?;
    buffer.copy_to_channel(left, 0)?;
    buffer.copy_to_channel(right, 1)?;
    let source = context.create_buffer_source()?;
    source.set_buffer(Some(&buffer));
    source.connect_with_audio_node(&context.destination())?;
    source.start_with_when(start)
}
