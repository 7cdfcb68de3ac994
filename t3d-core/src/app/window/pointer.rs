//! Hiding and grabbing the system's pointer.

use winit::event_loop::ActiveEventLoop;
use winit::window::{Cursor, CursorGrabMode, CustomCursor, Window};

use crate::app::context::Requests;

pub(super) struct Pointer {
    /// On Windows, winit pins a pointer that is both hidden and grabbed to the window's center.
    /// So there it is hidden by giving it this clear shape.
    clear_shape: Option<CustomCursor>,
    wants_grab: bool,
    is_grabbed: bool,
}

impl Pointer {
    pub(super) fn new(event_loop: &ActiveEventLoop) -> Self {
        let clear_shape = cfg!(windows).then(|| {
            let source = CustomCursor::from_rgba(vec![0; 32 * 32 * 4], 32, 32, 0, 0);
            event_loop.create_custom_cursor(source.expect("the size matches the bytes"))
        });
        Self { clear_shape, wants_grab: false, is_grabbed: false }
    }

    pub(super) fn is_grabbed(&self) -> bool {
        self.is_grabbed
    }

    pub(super) fn apply(&mut self, requests: &Requests, window: &Window) {
        match (requests.cursor_visible, &self.clear_shape) {
            (None, _) => {}
            (Some(visible), None) => window.set_cursor_visible(visible),
            (Some(true), Some(_)) => window.set_cursor(Cursor::default()),
            (Some(false), Some(clear)) => window.set_cursor(clear.clone()),
        }
        self.wants_grab = requests.cursor_grabbed.unwrap_or(self.wants_grab);
        self.update_grab(window);
    }

    /// Frees the pointer while another window has focus. A refused grab is tried again next frame,
    /// since a window manager holds the pointer itself while a window is clicked or dragged.
    fn update_grab(&mut self, window: &Window) {
        let should_grab = self.wants_grab && window.has_focus();
        if should_grab == self.is_grabbed {
            return;
        }
        let set = |mode| window.set_cursor_grab(mode).is_ok();
        // macOS cannot confine, and X11 cannot lock.
        self.is_grabbed =
            should_grab && (set(CursorGrabMode::Confined) || set(CursorGrabMode::Locked));
        if !should_grab {
            set(CursorGrabMode::None);
        }
    }
}
