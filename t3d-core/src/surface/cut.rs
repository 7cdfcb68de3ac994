//! Cutting pieces from a surface, and moving its contents about.

use super::Surface;
use crate::{Error, Pixel, Point, Rect};

impl<P: Pixel> Surface<P> {
    /// A copy of the pixels in `area`.
    ///
    /// # Errors
    /// If `area` is empty or not wholly on the surface.
    #[doc(alias("Load_Image_Bitmap", "Load_Image_Bitmap16"))]
    pub fn cut(&self, area: impl Into<Rect>) -> Result<Self, Error> {
        let area @ Rect { x, y, w, h } = area.into();
        if self.bounds().intersection(area) != Some(area) {
            let (width, height) = self.size();
            return Err(Error::invalid(format!(
                "the {w}x{h} area at ({x}, {y}) is not inside the {width}x{height} image"
            )));
        }
        let mut piece = Self::filled(area.size(), P::default());
        piece.blit(self, -area.top_left());
        Ok(piece)
    }

    /// A copy of one cell of a T3DLIB template: a grid of cells of `size`, with one-pixel lines
    /// around and between them. `cell` is the column and the row, from 0.
    ///
    /// # Errors
    /// As [`cut`](Self::cut).
    pub fn cut_cell(&self, cell: impl Into<Point>, size: (i32, i32)) -> Result<Self, Error> {
        let start =
            |index: i32, side: i32| index.saturating_mul(side.saturating_add(1)).saturating_add(1);
        let Point { x, y } = cell.into();
        self.cut(Rect::at((start(x, size.0), start(y, size.1)), size))
    }

    /// Moves all pixels right and down `by` any amount. What leaves one edge enters at the other.
    /// It ignores the clip.
    #[doc(alias = "Scroll_Bitmap")]
    pub fn scroll(&mut self, by: impl Into<Point>) {
        P::scroll(self, by.into());
    }

    /// Reverses each row. It ignores the clip.
    pub fn flip_x(&mut self) {
        (0..self.height).for_each(|y| self.row_mut(y).reverse());
    }

    /// Reverses the order of the rows. It ignores the clip.
    #[doc(alias = "Flip_Bitmap")]
    pub fn flip_y(&mut self) {
        self.pixels_mut().reverse();
        self.flip_x();
    }
}

pub(crate) fn scroll<P: Pixel>(surface: &mut Surface<P>, by: Point) {
    if surface.bounds().is_empty() {
        return;
    }
    let (width, height) = surface.size();
    let (right, down) = (by.x.rem_euclid(width) as usize, by.y.rem_euclid(height) as usize);
    surface.pixels_mut().rotate_right(down * width as usize);
    (0..height).for_each(|y| surface.row_mut(y).rotate_right(right));
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sample() -> Surface {
        Surface::from_text("123\n456\n789").unwrap()
    }

    #[test]
    fn scrolling_wraps_on_both_axes() {
        let mut surface = sample();
        surface.scroll((-4, 1));
        assert_eq!(surface.to_text(), "897\n231\n564\n");
    }

    #[test]
    fn flips_reverse_one_axis() {
        let mut surface = sample();
        surface.flip_y();
        assert_eq!(surface.to_text(), "789\n456\n123\n");
        surface.flip_x();
        assert_eq!(surface.to_text(), "987\n654\n321\n");
    }

    #[test]
    fn a_cell_outside_the_image_is_an_error() {
        assert_eq!(sample().cut_cell((0, 0), (1, 1)).unwrap().pixels(), [5]);
        let error = sample().cut_cell((1, 0), (1, 1)).unwrap_err();
        assert_eq!(error.to_string(), "the 1x1 area at (3, 1) is not inside the 3x3 image");
        assert!(sample().cut_cell((i32::MAX, i32::MIN), (i32::MAX, 1)).is_err());
    }
}
