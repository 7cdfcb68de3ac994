//! Moving a surface's contents in place.

use super::Surface;
use crate::graphics::pixel::Pixel;
use crate::value::geometry::Point;

impl<P: Pixel> Surface<P> {
    /// Moves all pixels right and down `by` any amount. What leaves one edge enters at the other.
    /// It ignores the clip.
    #[doc(alias = "Scroll_Bitmap")]
    pub fn scroll(&mut self, by: impl Into<Point>) {
        P::scroll(self, by.into());
    }

    /// Reverses each row. It ignores the clip.
    pub fn flip_x(&mut self) {
        P::flip_x(self);
    }

    /// Reverses the order of the rows. It ignores the clip.
    #[doc(alias = "Flip_Bitmap")]
    pub fn flip_y(&mut self) {
        P::flip_y(self);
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

pub(crate) fn flip_x<P: Pixel>(surface: &mut Surface<P>) {
    for y in 0..surface.height {
        surface.row_mut(y).reverse();
    }
}

pub(crate) fn flip_y<P: Pixel>(surface: &mut Surface<P>) {
    let width = surface.width.max(1) as usize;
    let mut rows = surface.pixels_mut().chunks_exact_mut(width);
    while let (Some(upper), Some(lower)) = (rows.next(), rows.next_back()) {
        upper.swap_with_slice(lower);
    }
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
}
