//! Moving a surface's contents in place.

use super::Surface;
use crate::graphics::kernel;
use crate::graphics::pixel::Pixel;
use crate::value::geometry::Point;

/// The longest row that scrolling sets aside on the stack.
const SPARE_ROW: usize = 2048;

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
    let (width, height, pixels) = (width as usize, height as usize, surface.pixels_mut());
    if width > SPARE_ROW {
        pixels.rotate_right(down * width);
        return pixels.chunks_exact_mut(width).for_each(|row| row.rotate_right(right));
    }
    // Each row is copied once, straight to its place. The rows form cycles, in each of which the
    // first is set aside to make room.
    let (spare, kept) = (&mut [P::default(); SPARE_ROW][..width], width - right);
    let (mut first, mut moved) = (0, 0);
    while moved < height {
        spare.copy_from_slice(&pixels[first * width..][..width]);
        let mut to = first;
        loop {
            let from = if to >= down { to - down } else { to + height - down };
            moved += 1;
            if from == first {
                break;
            }
            pixels.copy_within(from * width..from * width + kept, to * width + right);
            pixels.copy_within(from * width + kept..(from + 1) * width, to * width);
            to = from;
        }
        pixels[to * width + right..][..kept].copy_from_slice(&spare[..kept]);
        pixels[to * width..][..right].copy_from_slice(&spare[kept..]);
        first += 1;
    }
}

pub(crate) fn flip_x<P: Pixel>(surface: &mut Surface<P>) {
    let width = surface.width.max(1) as usize;
    kernel::reverse_rows(kernel::level(), surface.pixels_mut(), width);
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
