use super::fill_area;
use crate::graphics::kernel::{self, ColorOptions, Paint, PaintSource, Rows};
use crate::graphics::palette::Remap;
use crate::graphics::pixel::Pixel;
use crate::graphics::surface::Surface;
use crate::value::color::Rgb565;
use crate::value::geometry::{Area, Rect};

impl<P: Pixel> Surface<P> {
    /// Fills the clip rectangle, which is the whole surface unless you set it.
    #[doc(alias = "DDraw_Fill_Surface")]
    pub fn clear(&mut self, color: P) {
        P::clear(self, color);
    }

    /// Draws a solid rectangle.
    #[doc(alias = "Draw_Rectangle")]
    pub fn fill_rect(&mut self, rect: impl Into<Rect>, color: P) {
        P::fill_rect(self, rect.into(), color);
    }

    /// Draws the outermost pixels of a rectangle.
    pub fn stroke_rect(&mut self, rect: impl Into<Rect>, color: P) {
        P::stroke_rect(self, rect.into(), color);
    }
}

impl Surface {
    /// Passes each pixel in `rect` through `remap`: a dimmed panel, a tinted pool, night.
    pub fn remap_rect(&mut self, rect: impl Into<Rect>, remap: &Remap) {
        remap_rect(self, rect.into(), remap);
    }
}

fn remap_rect(surface: &mut Surface, rect: Rect, remap: &Remap) {
    let Some(area) = placed(surface, rect).intersection(surface.clip_area()) else { return };
    kernel::remap(kernel::level(), surface.target(area), remap);
}

impl Surface<Rgb565> {
    /// Mixes `color` into each pixel of `rect`, from an `opacity` of 0 (unseen) to 1 (solid): a
    /// dimmed panel, fog, a fade.
    ///
    /// ```
    /// use t3d_core::{Rgb565, Surface};
    ///
    /// let mut screen = Surface::filled((2, 1), Rgb565::WHITE);
    /// screen.blend_rect((0, 0, 1, 1), Rgb565::BLACK, 0.75);
    /// assert_eq!(screen.pixels(), [Rgb565::new(64, 64, 64), Rgb565::WHITE]);
    /// ```
    pub fn blend_rect(&mut self, rect: impl Into<Rect>, color: Rgb565, opacity: f32) {
        blend_rect(self, rect.into(), color, opacity);
    }
}

fn blend_rect(surface: &mut Surface<Rgb565>, rect: Rect, color: Rgb565, opacity: f32) {
    const STRIP: usize = 128;
    let Some(area) = placed(surface, rect).intersection(surface.clip_area()) else { return };
    let options =
        ColorOptions { transparency: ColorOptions::transparency_of(opacity), ..Default::default() };
    let rows = Rows { pixels: &[color; STRIP], start: 0, stride: 0 };
    let source = PaintSource { rows, alpha: None, key: None, mirror: false, dither_phase: (0, 0) };
    for left in (area.left..area.right).step_by(STRIP) {
        let strip = Area { left, right: area.right.min(left + STRIP as i64), ..area };
        Rgb565::paint(kernel::level(), surface.target(strip), &source, &options);
    }
}

#[inline]
fn placed<P: Pixel>(surface: &Surface<P>, rect: Rect) -> Area {
    Area::new(surface.place(rect.top_left()), rect.size())
}

pub(crate) fn clear<P: Pixel>(surface: &mut Surface<P>, color: P) {
    fill_area(surface, surface.clip_area(), color);
}

pub(crate) fn fill_rect<P: Pixel>(surface: &mut Surface<P>, rect: Rect, color: P) {
    fill_area(surface, placed(surface, rect), color);
}

pub(crate) fn stroke_rect<P: Pixel>(surface: &mut Surface<P>, rect: Rect, color: P) {
    if rect.is_empty() {
        return;
    }
    let area = placed(surface, rect);
    for side in [
        Area { bottom: area.top + 1, ..area },
        Area { top: area.bottom - 1, ..area },
        Area { right: area.left + 1, ..area },
        Area { left: area.right - 1, ..area },
    ] {
        fill_area(surface, side, color);
    }
}
