//! Turning a surface into 32-bit pixels at a size that need not be a multiple of its own.

use super::Surface;
use crate::graphics::kernel::{self, Stretch};
use crate::graphics::palette::Palette;
use crate::graphics::pixel::Pixel;
use crate::value::geometry::Point;

impl<P: Pixel> Surface<P> {
    /// Writes the surface to `out` as `0x00RRGGBB`, stretched or shrunk to `size`.
    ///
    /// Each value is the average of the area that it covers. So an enlarged picture is even and
    /// sharp: its pixels are all equally wide, and only the seam between two of them is a mixture.
    /// At a whole-number scale this gives what [`expand_into`](Self::expand_into) gives.
    ///
    /// [`App`](crate::App) does this for you with [`Scaling::Fit`](crate::Scaling::Fit). Rows of
    /// `out` are `stride` values apart, and the last may be short. Columns past `stride` and rows
    /// that do not fit are left out, and the rest of `out` is untouched. If either size is empty,
    /// nothing is written. A 16-bit surface ignores `palette`.
    ///
    /// ```
    /// use t3d_core::{Palette, Rgb, Surface};
    ///
    /// let palette = Palette::from_colors([0x000000, 0x0000c8].map(Rgb::from_hex));
    /// let mut out = [0; 5];
    /// Surface::from_pixels((2, 1), [0u8, 1])?.fit_into(&palette, (5, 1), &mut out, 5);
    /// assert_eq!(out, [0, 0, 100, 200, 200]);
    /// # Ok::<(), t3d_core::Error>(())
    /// ```
    pub fn fit_into(&self, palette: &Palette, size: (i32, i32), out: &mut [u32], stride: usize) {
        P::fit(self, palette, size, out, stride);
    }
}

pub(crate) fn fit<P: Pixel>(
    surface: &Surface<P>,
    palette: &Palette,
    size: (i32, i32),
    out: &mut [u32],
    stride: usize,
) {
    let [width, height] = [size.0, size.1].map(|side| side.max(0) as usize);
    let columns = width.min(stride);
    if columns == 0 || height == 0 || out.len() < columns || surface.pixels().is_empty() {
        return;
    }
    let rows = height.min((out.len() - columns) / stride + 1);
    let across = Stretch { from: surface.width as usize, to: width, visible: columns };
    let down = Stretch { from: surface.height as usize, to: height, visible: rows };
    let source = surface.rows_from(Point::ZERO.into());
    let scale = width / across.from;
    if (across.from * scale, down.from.saturating_mul(scale)) == (width, height)
        && (columns, rows) == (width, height)
    {
        let size = (across.from, down.from);
        kernel::expand(kernel::level(), source, size, palette, scale, out, stride);
    } else {
        kernel::fit(kernel::level(), source, [across, down], palette, out, stride);
    }
}
