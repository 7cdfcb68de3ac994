//! The palette that an image has of its own, and the warning for when a game does not use it.

use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use crate::graphics::palette::Palette;

/// A true-color image's 8-bit sprites are indices into a palette made for that image. If the game
/// never asks for that palette, it cannot be on the screen, and the sprites show in wrong colors.
/// The game may ask at any time, so the warning waits until the image is dropped.
pub(super) struct OwnPalette {
    pub(super) colors: OnceLock<Palette>,
    /// The image's file, to name in warnings.
    pub(super) path: Option<Arc<Path>>,
    was_requested: AtomicBool,
    has_sprites: AtomicBool,
}

impl OwnPalette {
    pub(super) fn new(path: Option<Arc<Path>>) -> Self {
        Self {
            colors: OnceLock::new(),
            path,
            was_requested: AtomicBool::new(false),
            has_sprites: AtomicBool::new(false),
        }
    }

    pub(super) fn note_request(&self) {
        self.was_requested.store(true, Ordering::Relaxed);
    }

    pub(super) fn note_true_color_sprites(&self) {
        self.has_sprites.store(true, Ordering::Relaxed);
    }

    /// Logs a warning about the image, naming its file if it has one.
    pub(super) fn warn(&self, message: &str) {
        match &self.path {
            Some(path) => log::warn!("{}: {message}", path.display()),
            None => log::warn!("{message}"),
        }
    }
}

impl Drop for OwnPalette {
    fn drop(&mut self) {
        if *self.has_sprites.get_mut() && !*self.was_requested.get_mut() {
            self.warn(
                "a true-color image became an 8-bit sprite on a palette of its own, which the game \
                 never used, so it will show in the wrong colors; pass the image through \
                 `Palette::share` or `Image::map_to` first",
            );
        }
    }
}
