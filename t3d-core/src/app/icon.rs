//! An image, made into the square that a window takes as its icon.

use crate::formats::image::Image;

/// Systems blur a small icon as they enlarge it, and refuse or mangle a huge one.
const LARGEST_SIDE: usize = 256;

pub(super) struct Icon {
    pub(super) side: u32,
    pub(super) rgba: Vec<u8>,
}

impl Icon {
    /// Centers the first frame in a clear square, enlarged or reduced by a whole number.
    pub(super) fn new(image: &Image) -> Option<Self> {
        let rgba = image.to_rgba(0).filter(|rgba| !rgba.is_empty())?;
        let (pixels, _) = rgba.as_chunks::<4>();
        let (width, height) = (image.width() as usize, image.height() as usize);
        let longest = width.max(height);
        let (zoom, step) = ((LARGEST_SIDE / longest).max(1), longest.div_ceil(LARGEST_SIDE));
        let side = longest * zoom / step;
        let source = |place: usize, length: usize| {
            let at = (place * step / zoom).checked_sub((longest - length) / 2)?;
            (at < length).then_some(at)
        };
        let color = |index: usize| match (source(index % side, width), source(index / side, height))
        {
            (Some(x), Some(y)) => pixels[y * width + x],
            _ => [0; 4],
        };
        Some(Self { side: side as u32, rgba: (0..side * side).flat_map(color).collect() })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn icon(size: (i32, i32), rgba: Vec<u8>) -> Icon {
        Icon::new(&Image::from_rgba(size, rgba).unwrap()).unwrap()
    }

    #[test]
    fn small_art_is_enlarged_sharply_and_centered() {
        let Icon { side, rgba } = icon((3, 1), [[1; 4], [2; 4], [3; 4]].concat());
        assert_eq!((side, rgba.len()), (255, 255 * 255 * 4));
        let alpha = |x: usize, y: usize| rgba[(y * 255 + x) * 4 + 3];
        assert_eq!([0, 84, 85, 169, 170, 254].map(|x| alpha(x, 85)), [1, 1, 2, 2, 3, 3]);
        assert_eq!([84, 85, 169, 170].map(|y| alpha(0, y)), [0, 1, 1, 0]);
    }

    #[test]
    fn a_large_image_is_reduced() {
        assert_eq!(icon((1000, 3), vec![9; 12_000]).side, 250);
    }
}
