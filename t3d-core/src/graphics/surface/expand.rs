//! Turning a surface into the 32-bit pixels that a display takes.

use super::Surface;
use crate::graphics::kernel;
use crate::graphics::palette::Palette;
use crate::graphics::pixel::Pixel;
use crate::value::geometry::Point;

impl<P: Pixel> Surface<P> {
    /// Writes the surface to `out` as `0x00RRGGBB`, each pixel as a square of `scale` by `scale`.
    ///
    /// [`App`](crate::App) does this for you; call it to show a surface in a window of your own.
    /// Rows of `out` are `stride` values apart, and the last may be short. A source row or column
    /// that does not fit whole is left out, and the rest of `out` is untouched. A scale under 1
    /// writes nothing. A 16-bit surface ignores `palette`.
    pub fn expand_into(&self, palette: &Palette, scale: i32, out: &mut [u32], stride: usize) {
        P::expand(self, palette, scale, out, stride);
    }
}

pub(crate) fn expand<P: Pixel>(
    surface: &Surface<P>,
    palette: &Palette,
    scale: i32,
    out: &mut [u32],
    stride: usize,
) {
    let scale = scale.max(0) as usize;
    let width = stride.checked_div(scale).unwrap_or(0).min(surface.width as usize);
    let Some(spare) = out.len().checked_sub(width * scale).filter(|_| width > 0) else { return };
    let height = ((spare / stride + 1) / scale).min(surface.height as usize);
    let source = surface.rows_from(Point::ZERO.into());
    kernel::expand(kernel::level(), source, (width, height), palette, scale, out, stride);
}
