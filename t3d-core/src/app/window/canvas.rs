//! The system's window and its pixels.

use std::num::NonZeroU32;
use std::rc::Rc;

use winit::dpi::PhysicalSize;
use winit::event_loop::ActiveEventLoop;
use winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};
use winit::window::{CursorGrabMode, Fullscreen, Window};

use crate::app::context::Requests;
use crate::app::options::Options;
use crate::app::stage::Picture;
use crate::app::viewport::{Viewport, first_scale};
use crate::graphics::palette::Palette;
use crate::value::error::{Error, ErrorKind};

pub(super) struct Canvas {
    window: Rc<Window>,
    surface: softbuffer::Surface<Rc<Window>, Rc<Window>>,
    screen: (i32, i32),
    /// Follows `Resized` alone. On X11 the size can change sooner, but the buffer, the picture and
    /// the mouse then still agree with each other.
    viewport: Viewport,
    /// The picture on show and the next one, serialized, so that a still picture is not sent again.
    shown: Vec<u8>,
    next: Vec<u8>,
    scratch: Vec<u32>,
    wants_grab: bool,
    is_grabbed: bool,
}

impl Canvas {
    pub(super) fn open(event_loop: &ActiveEventLoop, options: &Options) -> Result<Self, Error> {
        let monitor =
            event_loop.primary_monitor().or_else(|| event_loop.available_monitors().next());
        let factor = monitor.as_ref().map_or(1.0, |monitor| monitor.scale_factor());
        let scale = first_scale(
            options.size,
            options.scale,
            factor,
            monitor.map(|monitor| monitor.size().into()),
        );
        let size = PhysicalSize::new(options.size.0 * scale, options.size.1 * scale);
        let attributes = Window::default_attributes()
            .with_title(title_of(&options.name))
            // Wayland takes a physical size as logical until it knows the window's monitor.
            .with_inner_size(size.to_logical::<f64>(factor))
            .with_fullscreen(options.fullscreen.then_some(Fullscreen::Borderless(None)));
        #[cfg(target_family = "wasm")]
        let attributes =
            winit::platform::web::WindowAttributesExtWebSys::with_append(attributes, true);

        let window = Rc::new(event_loop.create_window(attributes).map_err(window_error)?);
        let context = softbuffer::Context::new(window.clone()).map_err(window_error)?;
        let surface = softbuffer::Surface::new(&context, window.clone()).map_err(window_error)?;
        // Wayland shows no window until its first frame.
        window.request_redraw();
        Ok(Self {
            viewport: Viewport::new(options.size, window.inner_size().into()),
            window,
            surface,
            screen: options.size,
            shown: Vec::new(),
            next: Vec::new(),
            scratch: Vec::new(),
            wants_grab: false,
            is_grabbed: false,
        })
    }

    pub(super) fn viewport(&self) -> Viewport {
        self.viewport
    }

    pub(super) fn is_x11(&self) -> bool {
        let handle = self.window.window_handle().map(|handle| handle.as_raw());
        matches!(handle, Ok(RawWindowHandle::Xlib(_) | RawWindowHandle::Xcb(_)))
    }

    pub(super) fn is_grabbed(&self) -> bool {
        self.is_grabbed
    }

    pub(super) fn resized(&mut self, size: PhysicalSize<u32>) {
        self.viewport = Viewport::new(self.screen, size.into());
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
        if let Some(visible) = requests.cursor_visible {
            self.window.set_cursor_visible(visible);
        }
        self.wants_grab = requests.cursor_grabbed.unwrap_or(self.wants_grab);
        self.update_grab();
    }

    pub(super) fn toggle_fullscreen(&self) {
        self.set_fullscreen(self.window.fullscreen().is_none());
    }

    fn set_fullscreen(&self, fullscreen: bool) {
        if fullscreen != self.window.fullscreen().is_some() {
            self.window.set_fullscreen(fullscreen.then_some(Fullscreen::Borderless(None)));
        }
    }

    /// Frees the pointer while another window has focus. A refused grab is tried again next frame,
    /// since a window manager holds the pointer itself while a window is clicked or dragged.
    fn update_grab(&mut self) {
        let should_grab = self.wants_grab && self.window.has_focus();
        if should_grab == self.is_grabbed {
            return;
        }
        let set = |mode| self.window.set_cursor_grab(mode).is_ok();
        // macOS cannot confine, and X11 cannot lock.
        self.is_grabbed =
            should_grab && (set(CursorGrabMode::Confined) || set(CursorGrabMode::Locked));
        if !should_grab {
            set(CursorGrabMode::None);
        }
    }
}

/// winit panics on X11 if a title has a NUL.
fn title_of(text: &str) -> String {
    text.replace('\0', "")
}

pub(super) fn window_error(cause: impl std::fmt::Display) -> Error {
    Error::new(ErrorKind::Window, format!("cannot show the window: {cause}"))
}
