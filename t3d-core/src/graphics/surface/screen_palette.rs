//! The palette that a screen carries, so that drawing code can look colors up.

use std::sync::LazyLock;

use super::Surface;
use crate::graphics::palette::Palette;
use crate::graphics::pixel::Pixel;

static DEFAULT: LazyLock<Palette> = LazyLock::new(Palette::default);

impl Surface {
    /// The colors that the screen will be shown in: [`Context::palette`](crate::Context::palette),
    /// as the last tick left it.
    ///
    /// Only the screen that [`Game::draw`](crate::Game::draw) is given, and its clones, know the
    /// game's palette. Any other surface gives the default one.
    ///
    /// ```
    /// # use t3d_core::prelude::*;
    /// fn draw(screen: &mut Surface) {
    ///     let green = screen.palette().nearest(Rgb::new(0, 255, 0));
    ///     screen.text("READY", (8, 8), green);
    /// }
    /// ```
    pub fn palette(&self) -> &Palette {
        self.palette.as_deref().unwrap_or_else(|| &DEFAULT)
    }
}

impl<P: Pixel> Surface<P> {
    /// Allocates only the first time.
    pub(crate) fn set_palette(&mut self, palette: &Palette) {
        match &mut self.palette {
            Some(own) => Palette::clone_from(own, palette),
            None => self.palette = Some(Box::new(palette.clone())),
        }
    }
}
