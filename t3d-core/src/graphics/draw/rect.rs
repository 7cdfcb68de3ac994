use super::fill_area;
use crate::graphics::palette::Remap;
use crate::graphics::pixel::Pixel;
use crate::graphics::surface::Surface;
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
    let target = surface.target(area);
    for row in target.pixels.chunks_mut(target.stride).take(target.height) {
        row[..target.width].iter_mut().for_each(|pixel| *pixel = remap[*pixel]);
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
