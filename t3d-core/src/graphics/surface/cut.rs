//! Cutting pieces from a surface.

use super::Surface;
use crate::graphics::pixel::Pixel;
use crate::value::error::Error;
use crate::value::geometry::{Point, Rect};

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
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sample() -> Surface {
        Surface::from_text("123\n456\n789").unwrap()
    }

    #[test]
    fn a_cell_outside_the_image_is_an_error() {
        assert_eq!(sample().cut_cell((0, 0), (1, 1)).unwrap().pixels(), [5]);
        let error = sample().cut_cell((1, 0), (1, 1)).unwrap_err();
        assert_eq!(error.to_string(), "the 1x1 area at (3, 1) is not inside the 3x3 image");
        assert!(sample().cut_cell((i32::MAX, i32::MIN), (i32::MAX, 1)).is_err());
    }
}
