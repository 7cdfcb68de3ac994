//! The system's window and its pixels.

use std::num::NonZeroU32;
use std::rc::Rc;

use winit::dpi::{LogicalSize, PhysicalSize};
use winit::event::InnerSizeWriter;
use winit::event_loop::ActiveEventLoop;
use winit::monitor::MonitorHandle;
use winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};
use winit::window::{Fullscreen, Window};

use super::attributes::{attributes_of, title_of};
use super::place::Place;
use super::pointer::Pointer;
use crate::app::context::Requests;
use crate::app::options::Options;
use crate::app::stage::Picture;
use crate::app::viewport::{Viewport, first_scale, logical_side};
use crate::graphics::palette::Palette;
use crate::value::error::{Error, ErrorKind};

pub(super) struct Canvas {
    window: Rc<Window>,
    surface: softbuffer::Surface<Rc<Window>, Rc<Window>>,
    /// Follows `Resized` alone. On X11 the size can change sooner, but the buffer, the picture and
    /// the mouse then still agree with each other.
    viewport: Viewport,
    /// The size that we last asked for. If the window has another, the player or desktop chose it.
    asked_size: LogicalSize<f64>,
    was_fullscreen: bool,
    /// The picture on show and the next one, serialized, so that a still picture is not sent again.
    shown: Vec<u8>,
    next: Vec<u8>,
    scratch: Vec<u32>,
    pointer: Pointer,
}

impl Canvas {
    pub(super) fn open(
        event_loop: &ActiveEventLoop,
        options: &Options,
        place: Option<Place>,
    ) -> Result<Self, Error> {
        let monitor =
            event_loop.primary_monitor().or_else(|| event_loop.available_monitors().next());
        let factor = monitor.as_ref().map_or(1.0, MonitorHandle::scale_factor);
        // Wayland takes a physical size as logical until it knows the window's monitor.
        let asked_size = first_size(options, factor, monitor).to_logical(factor);
        let mut attributes = attributes_of(options, event_loop).with_inner_size(asked_size);
        if let Some(place) = place {
            attributes = place.apply(attributes);
        }

        let window = Rc::new(event_loop.create_window(attributes).map_err(window_error)?);
        let context = softbuffer::Context::new(window.clone()).map_err(window_error)?;
        let surface = softbuffer::Surface::new(&context, window.clone()).map_err(window_error)?;
        // Wayland shows no window until its first frame.
        window.request_redraw();
        Ok(Self {
            viewport: Viewport::new(options.size, window.inner_size().into(), options.scaling),
            window,
            surface,
            asked_size,
            was_fullscreen: options.fullscreen,
            shown: Vec::new(),
            next: Vec::new(),
            scratch: Vec::new(),
            pointer: Pointer::new(event_loop),
        })
    }

    /// A Wayland monitor reports its scale rounded up, so the first size was only a guess. This
    /// corrects it once the window is told its true scale.
    pub(super) fn rescaled(&mut self, factor: f64, options: &Options, size: &mut InnerSizeWriter) {
        let now = self.window.inner_size().to_logical::<f64>(self.window.scale_factor());
        let is_as_asked = (now.width - self.asked_size.width).abs() <= 1.0
            && (now.height - self.asked_size.height).abs() <= 1.0;
        if is_as_asked && matches!(self.handle(), Some(RawWindowHandle::Wayland(_))) {
            let monitor =
                self.window.current_monitor().or_else(|| self.window.available_monitors().next());
            let PhysicalSize { width, height } = first_size(options, factor, monitor);
            self.asked_size = [width, height].map(|side| logical_side(side, factor)).into();
            // It can fail only once the event is over.
            _ = size.request_inner_size(self.asked_size.to_physical(factor));
        }
    }

    /// The window pixels in one unit of raw mouse motion, which macOS reports in points.
    pub(super) fn motion_unit(&self) -> f64 {
        if cfg!(target_os = "macos") { self.window.scale_factor() } else { 1.0 }
    }

    pub(super) fn viewport(&self) -> Viewport {
        self.viewport
    }

    pub(super) fn place(&self) -> Place {
        Place::of(&self.window)
    }

    pub(super) fn is_x11(&self) -> bool {
        matches!(self.handle(), Some(RawWindowHandle::Xlib(_) | RawWindowHandle::Xcb(_)))
    }

    fn handle(&self) -> Option<RawWindowHandle> {
        self.window.window_handle().ok().map(|handle| handle.as_raw())
    }

    pub(super) fn is_grabbed(&self) -> bool {
        self.pointer.is_grabbed()
    }

    pub(super) fn resized(&mut self, size: PhysicalSize<u32>) {
        self.viewport = self.viewport.resized(size.into());
        self.window.request_redraw();
    }

    /// Asks the system for a frame if `picture` is not the one on show.
    pub(super) fn redraw_if_changed(&mut self, picture: Picture<'_>, palette: &Palette) {
        picture.serialize(palette, &mut self.next);
        if self.next != self.shown {
            std::mem::swap(&mut self.next, &mut self.shown);
            self.window.request_redraw();
        }
    }

    pub(super) fn present(&mut self, picture: Picture<'_>, palette: &Palette) -> Result<(), Error> {
        // Windows minimizes to 0x0.
        let (width, height) = self.viewport.window_size();
        let [Some(width), Some(height)] = [width, height].map(|side| NonZeroU32::new(side as u32))
        else {
            return Ok(());
        };
        self.surface.resize(width, height).map_err(window_error)?;
        let mut buffer = self.surface.buffer_mut().map_err(window_error)?;
        self.viewport.paint(picture, palette, &mut buffer, &mut self.scratch);
        // Wayland then holds back redraws while the window is hidden, so that they cannot block ticks.
        self.window.pre_present_notify();
        buffer.present().map_err(window_error)
    }

    pub(super) fn apply(&mut self, requests: &Requests) {
        if let Some(title) = &requests.title {
            self.window.set_title(&title_of(title));
        }
        if let Some(fullscreen) = requests.fullscreen {
            self.set_fullscreen(fullscreen);
        }
        self.pointer.apply(requests, &self.window);
    }

    /// Whether the window is fullscreen, if that has changed since the last call.
    pub(super) fn fullscreen_change(&mut self) -> Option<bool> {
        let is_fullscreen = self.window.fullscreen().is_some();
        (std::mem::replace(&mut self.was_fullscreen, is_fullscreen) != is_fullscreen)
            .then_some(is_fullscreen)
    }

    pub(super) fn toggle_fullscreen(&self) {
        self.set_fullscreen(self.window.fullscreen().is_none());
    }

    fn set_fullscreen(&self, fullscreen: bool) {
        if fullscreen != self.window.fullscreen().is_some() {
            self.window.set_fullscreen(fullscreen.then_some(Fullscreen::Borderless(None)));
        }
    }
}

fn first_size(options: &Options, factor: f64, monitor: Option<MonitorHandle>) -> PhysicalSize<i32> {
    let monitor = monitor.map(|monitor| monitor.size().into());
    let scale = first_scale(options.size, options.scale, factor, monitor);
    PhysicalSize::new(options.size.0 * scale, options.size.1 * scale)
}

pub(super) fn window_error(cause: impl std::fmt::Display) -> Error {
    Error::new(ErrorKind::Window, format!("cannot show the window: {cause}"))
}
