//! Where a window is, so that another can open there.

use std::fmt;
use std::str::FromStr;

use winit::dpi::{PhysicalPosition, PhysicalSize};
use winit::window::{Window, WindowAttributes};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Place {
    /// Wayland tells no window where it is, and lets none choose.
    position: PhysicalPosition<i32>,
    size: PhysicalSize<u32>,
    pub(super) is_fullscreen: bool,
}

impl Place {
    pub(super) fn of(window: &Window) -> Self {
        let position = window.outer_position().unwrap_or_default();
        Self { position, size: window.inner_size(), is_fullscreen: window.fullscreen().is_some() }
    }

    /// The window does not ask for the focus, which is likely to be in an editor.
    pub(super) fn apply(self, attributes: WindowAttributes) -> WindowAttributes {
        let attributes = attributes.with_position(self.position).with_active(false);
        // Windows minimizes to 0x0.
        let has_own_size = !self.is_fullscreen && self.size.width > 0 && self.size.height > 0;
        if has_own_size { attributes.with_inner_size(self.size) } else { attributes }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { position, size, is_fullscreen } = *self;
        let is_fullscreen = u8::from(is_fullscreen);
        write!(f, "{} {} {} {} {is_fullscreen}", position.x, position.y, size.width, size.height)
    }
}

impl FromStr for Place {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        let numbers: Result<Vec<i32>, _> = text.split_whitespace().map(str::parse).collect();
        let Ok(&[x, y, width, height, fullscreen]) = numbers.as_deref() else { return Err(()) };
        let size = [width, height].map(i32::unsigned_abs).into();
        Ok(Self { position: [x, y].into(), size, is_fullscreen: fullscreen == 1 })
    }
}
