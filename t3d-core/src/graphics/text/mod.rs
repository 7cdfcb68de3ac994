//! Fonts, and drawing text with them.

mod builtin;
pub(crate) mod face;
mod font;
pub(crate) mod kerning;
mod layout;
mod options;
mod pen;
mod raster;

use std::fmt::Display;

pub use font::Font;
pub use options::{Align, TextOptions, VerticalAlign};

use crate::graphics::draw::fill_stencil;
use crate::graphics::pixel::Pixel;
use crate::graphics::surface::Surface;
use crate::value::geometry::Point;
use raster::Layer;

impl<P: Pixel> Surface<P> {
    /// Draws `text` in the built-in [`Font`], with its top left corner at `at`.
    ///
    /// Anything that implements `Display` will do, and nothing is allocated, so a HUD can pass
    /// numbers or `format_args!` on every frame. The value is formatted more than once.
    ///
    /// `\n` starts a new line, and `\t` moves to the next multiple of four spaces. Pixels between
    /// the strokes are left alone.
    ///
    /// ```
    /// let mut screen = t3d_core::Surface::new((320, 240));
    /// let (lap, seconds) = (2, 47.25);
    /// screen.text("Grand Prix", (8, 8), 15);
    /// screen.text(format_args!("Lap {lap}  {seconds:.1} s"), (8, 20), 15);
    /// ```
    #[doc(alias("Draw_Text_GDI", "print", "draw_text"))]
    pub fn text(&mut self, text: impl Display, at: impl Into<Point>, color: P) {
        self.text_with(text, at, color, TextOptions::default());
    }

    /// [`text`](Self::text) with a choice of font, alignment, wrapping, scale, shadow and outline.
    ///
    /// ```
    /// use t3d_core::{Align, Surface, TextOptions};
    ///
    /// let mut screen = Surface::new((320, 240));
    /// let speech = TextOptions::new().wrap(120).align(Align::Center).outline(1);
    /// screen.text_with("It is a long way down from here.", (160, 40), 15, speech);
    /// ```
    pub fn text_with(
        &mut self,
        text: impl Display,
        at: impl Into<Point>,
        color: P,
        options: TextOptions<'_, P>,
    ) {
        P::text(self, &text, at.into(), color, &options);
    }
}

pub(crate) fn draw<P: Pixel>(
    surface: &mut Surface<P>,
    text: &dyn Display,
    at: Point,
    color: P,
    options: &TextOptions<'_, P>,
) {
    let (at, clip) = (surface.place(at), surface.clip_area());
    let (is_outline, scale) = (options.outline.is_some(), options.style.scale());
    // Whole layers go one after another, so that no outline covers a neighboring glyph.
    for (color, layer) in [
        (options.shadow, Layer { is_shadow: true, is_outline }),
        (options.outline, Layer { is_shadow: false, is_outline }),
        (Some(color), Layer { is_shadow: false, is_outline: false }),
    ] {
        if let Some(color) = color {
            let draw =
                &mut |corner, rows: &[u64]| fill_stencil(surface, corner, rows, scale, color);
            raster::draw_layer(text, at, clip, &options.style, layer, draw);
        }
    }
}
