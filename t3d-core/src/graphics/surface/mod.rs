//! The pixel grid that everything is drawn on.

mod buffer;
mod cut;
mod expand;
mod fit;
mod screen_palette;
mod scroll_flip;
mod text_picture;

use std::fmt;

use buffer::Buffer;
pub(crate) use expand::expand;
pub(crate) use fit::fit;
pub(crate) use scroll_flip::{flip_x, flip_y, scroll};

use crate::graphics::kernel::{Rows, Target};
use crate::graphics::palette::Palette;
use crate::graphics::pixel::Pixel;
use crate::value::error::{Error, ErrorKind};
use crate::value::geometry::{Area, Point, Rect, WidePoint};

/// The longest side that a [`Surface`] can have, in pixels.
pub const MAX_SURFACE_SIDE: i32 = 32_768;

/// The most pixels that a [`Surface`] can hold: 16,384 by 16,384.
pub const MAX_SURFACE_PIXELS: usize = 1 << 28;

/// A grid of pixels to draw on: palette indices, or [`Rgb565`](crate::Rgb565) colors.
///
/// The origin is the top left and y runs down. All drawing is moved by the
/// [camera](Self::set_camera) and then limited to the [clip](Self::set_clip). It takes any
/// coordinates, never panics, and costs no more than the clipped area. Reading pixels ignores both
/// camera and clip.
///
/// Two surfaces are equal when their sizes and pixels are.
///
/// ```
/// use t3d_core::Surface;
///
/// let mut screen = Surface::new((5, 3));
/// screen.fill_rect((-9, 1, 12, 100), 7);
/// assert_eq!(screen.to_text(), ".....\n777..\n777..\n");
/// ```
#[doc(alias("Create_Bitmap", "DDraw_Create_Surface"))]
pub struct Surface<P = u8> {
    buffer: Buffer<P>,
    width: i32,
    height: i32,
    clip: Area,
    camera: Point,
    /// Only a game's screen has one.
    palette: Option<Box<Palette>>,
}

impl Surface {
    /// An 8-bit surface of color 0. A negative side counts as 0.
    ///
    /// # Panics
    /// Past [`MAX_SURFACE_SIDE`] or [`MAX_SURFACE_PIXELS`]. For a size that comes from a file or a
    /// user, call [`try_filled`](Self::try_filled).
    pub fn new(size: (i32, i32)) -> Self {
        Self::filled(size, 0)
    }
}

pub(crate) fn filled<P: Pixel>((width, height): (i32, i32), color: P) -> Surface<P> {
    let buffer = Buffer::new(width as usize * height as usize, color);
    let clip = Rect::new(0, 0, width, height).into();
    Surface { buffer, width, height, clip, camera: Point::ZERO, palette: None }
}

/// The number of pixels in `size`, if a surface can have it.
fn pixel_count((w, h): (i32, i32)) -> Result<usize, Error> {
    if w < 0 || h < 0 {
        return Err(Error::invalid(format!("a surface cannot be {w}x{h} pixels")));
    }
    if w.max(h) > MAX_SURFACE_SIDE || w as usize * h as usize > MAX_SURFACE_PIXELS {
        let limits = format!("{MAX_SURFACE_SIDE} a side and {MAX_SURFACE_PIXELS} in all");
        return Err(Error::new(
            ErrorKind::TooLarge,
            format!("{w}x{h} pixels is past the limit of {limits}"),
        ));
    }
    Ok(w as usize * h as usize)
}

impl<P: Pixel> Surface<P> {
    /// A surface of one color, whose type picks the depth. A negative side counts as 0.
    ///
    /// # Panics
    /// As [`Surface::new`] does.
    pub fn filled(size: (i32, i32), color: P) -> Self {
        Self::try_filled((size.0.max(0), size.1.max(0)), color)
            .unwrap_or_else(|error| panic!("{error}"))
    }

    /// A surface of one color.
    ///
    /// # Errors
    /// If a side is negative, or the size is past [`MAX_SURFACE_SIDE`] or [`MAX_SURFACE_PIXELS`].
    pub fn try_filled(size: (i32, i32), color: P) -> Result<Self, Error> {
        pixel_count(size).map(|_| P::filled(size, color))
    }

    /// A surface with a copy of `pixels`, top row first.
    ///
    /// # Errors
    /// If their number is not width times height, and as [`try_filled`](Self::try_filled).
    pub fn from_pixels(size: (i32, i32), pixels: impl AsRef<[P]>) -> Result<Self, Error> {
        let (pixels, needed) = (pixels.as_ref(), pixel_count(size)?);
        if pixels.len() != needed {
            let ((w, h), given) = (size, pixels.len());
            return Err(Error::invalid(format!(
                "a {w}x{h} surface needs {needed} pixels, not {given}"
            )));
        }
        let mut surface = P::filled(size, P::default());
        surface.pixels_mut().copy_from_slice(pixels);
        Ok(surface)
    }

    /// A surface of what `color_at(x, y)` gives, called row by row. A negative side counts as 0.
    ///
    /// # Panics
    /// As [`Surface::new`] does.
    pub fn from_fn(size: (i32, i32), mut color_at: impl FnMut(i32, i32) -> P) -> Self {
        let mut surface = Self::filled(size, P::default());
        for y in 0..surface.height {
            for (pixel, x) in surface.row_mut(y).iter_mut().zip(0..) {
                *pixel = color_at(x, y);
            }
        }
        surface
    }

    /// The width in pixels.
    pub fn width(&self) -> i32 {
        self.width
    }

    /// The height in pixels.
    pub fn height(&self) -> i32 {
        self.height
    }

    /// Width and height.
    pub fn size(&self) -> (i32, i32) {
        (self.width, self.height)
    }

    /// The whole surface, as a rectangle at the origin.
    pub fn bounds(&self) -> Rect {
        Rect::new(0, 0, self.width, self.height)
    }

    /// All pixels, top row first, with no gap between rows.
    #[doc(alias = "DDraw_Lock_Surface")]
    pub fn pixels(&self) -> &[P] {
        self.buffer.pixels()
    }

    /// All pixels, to change with no regard for the clip.
    pub fn pixels_mut(&mut self) -> &mut [P] {
        self.buffer.pixels_mut()
    }

    /// Row `y`, which is empty if there is no such row.
    pub fn row(&self, y: i32) -> &[P] {
        &self.pixels()[self.row_range(y)]
    }

    /// Row `y`, to change with no regard for the clip. It is empty if there is no such row.
    pub fn row_mut(&mut self, y: i32) -> &mut [P] {
        let range = self.row_range(y);
        &mut self.pixels_mut()[range]
    }

    /// The pixel at `at`, or `None` outside the surface.
    pub fn pixel(&self, at: impl Into<Point>) -> Option<P> {
        let Point { x, y } = at.into();
        self.row(y).get(usize::try_from(x).ok()?).copied()
    }

    /// Draws one pixel.
    #[doc(alias("Draw_Pixel", "Draw_Pixel16"))]
    pub fn set_pixel(&mut self, at: impl Into<Point>, color: P) {
        self.plot(self.place(at.into()), color);
    }

    /// Sets a pixel of the surface, if it is inside the clip.
    #[inline]
    pub(crate) fn plot(&mut self, at: WidePoint, color: P) {
        if self.clip.contains(at) {
            self.buffer.tail_mut(self.index(at))[0] = color;
        }
    }

    /// Fills a square that is too small to be worth a kernel, as far as it is inside the clip.
    #[inline]
    pub(crate) fn plot_square(&mut self, corner: WidePoint, side: usize, color: P) {
        for y in corner.y..corner.y + side as i64 {
            for x in corner.x..corner.x + side as i64 {
                self.plot(WidePoint { x, y }, color);
            }
        }
    }

    /// The rectangle that drawing is limited to. It lies inside the surface, and may be empty.
    pub fn clip(&self) -> Rect {
        self.clip.into()
    }

    /// Limits all drawing to the part of `clip` that is on the surface. The camera does not move it.
    #[doc(alias = "DDraw_Attach_Clipper")]
    pub fn set_clip(&mut self, clip: impl Into<Rect>) {
        self.clip = self.bounds().intersection(clip).unwrap_or_default().into();
    }

    /// Allows drawing on the whole surface.
    pub fn reset_clip(&mut self) {
        self.clip = self.bounds().into();
    }

    /// The world position that is drawn at the surface's top left.
    pub fn camera(&self) -> Point {
        self.camera
    }

    /// Subtracts `top_left` from the coordinates of all later drawing, so that a game can draw in
    /// world coordinates. Set it back to `(0, 0)` for the HUD.
    pub fn set_camera(&mut self, top_left: impl Into<Point>) {
        self.camera = top_left.into();
    }

    /// The part of the world that drawing can reach: the clip, moved by the camera.
    pub fn view(&self) -> Rect {
        self.clip().translated(self.camera)
    }

    fn row_range(&self, y: i32) -> std::ops::Range<usize> {
        let width = self.width as usize;
        if (0..self.height).contains(&y) {
            y as usize * width..(y as usize + 1) * width
        } else {
            0..0
        }
    }

    /// Where a world position falls on the surface.
    #[inline]
    pub(crate) fn place(&self, at: Point) -> WidePoint {
        let (at, camera) = (WidePoint::from(at), WidePoint::from(self.camera));
        WidePoint { x: at.x - camera.x, y: at.y - camera.y }
    }

    #[inline]
    pub(crate) fn clip_area(&self) -> Area {
        self.clip
    }

    #[inline]
    fn index(&self, at: WidePoint) -> usize {
        at.y as usize * self.width as usize + at.x as usize
    }

    /// An area inside the surface, for a kernel to write.
    #[inline]
    pub(crate) fn target(&mut self, area: Area) -> Target<'_, P> {
        let ((width, height), stride) = (area.size(), self.width as usize);
        Target { pixels: self.buffer.tail_mut(self.index(area.top_left())), stride, width, height }
    }

    /// The rows from a pixel inside the surface downward, for a kernel to read.
    #[inline]
    pub(crate) fn rows_from(&self, at: WidePoint) -> Rows<'_, P> {
        let (pixels, first) = self.buffer.padded();
        Rows { pixels, start: first + self.index(at), stride: self.width as isize }
    }
}

impl<P: Pixel> Clone for Surface<P> {
    fn clone(&self) -> Self {
        Self { buffer: self.buffer.clone(), palette: self.palette.clone(), ..*self }
    }
}

impl<P: Pixel> PartialEq for Surface<P> {
    fn eq(&self, other: &Self) -> bool {
        self.size() == other.size() && self.pixels() == other.pixels()
    }
}

impl<P: Pixel> Eq for Surface<P> {}

/// Gives the size, and the rows too if they fit a terminal, so that a failed test shows its picture.
impl<P: Pixel> fmt::Debug for Surface<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Surface {}x{}", self.width, self.height)?;
        if self.width <= 40 && self.height <= 40 {
            (0..self.height).try_for_each(|y| write!(f, "\n{:02x?}", self.row(y)))?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn impossible_sizes_are_errors() {
        let kind = |size| Surface::try_filled(size, 0u8).unwrap_err().kind();
        assert_eq!(kind((-1, 5)), ErrorKind::Invalid);
        assert_eq!(kind((MAX_SURFACE_SIDE + 1, 1)), ErrorKind::TooLarge);
        assert_eq!(kind((MAX_SURFACE_SIDE, MAX_SURFACE_SIDE)), ErrorKind::TooLarge);
        let error = Surface::from_pixels((2, 2), [1u8; 3]).unwrap_err();
        assert_eq!(error.to_string(), "a 2x2 surface needs 4 pixels, not 3");
    }

    #[test]
    fn the_camera_moves_drawing_but_not_the_clip_or_reading() {
        let mut surface = Surface::new((4, 2));
        surface.set_clip((1, -5, 99, 6));
        surface.set_camera((10, 20));
        assert_eq!(surface.view(), Rect::new(11, 20, 3, 1));
        for x in 10..13 {
            surface.set_pixel((x, 20), 5);
        }
        assert_eq!(surface.to_text(), ".55.\n....\n");
        assert_eq!([(1, 0), (4, 0), (-1, 1)].map(|at| surface.pixel(at)), [Some(5), None, None]);
    }
}
