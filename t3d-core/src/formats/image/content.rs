//! What the readers produce, and an [`Image`](super::Image) holds.

use std::borrow::Cow;
use std::sync::Arc;
use std::time::Duration;

use super::slice::SliceTrack;
use crate::value::geometry::Point;

#[derive(Clone, PartialEq, Eq)]
pub(super) struct Content {
    pub(super) size: (usize, usize),
    /// At least one.
    pub(super) frames: Vec<Frame>,
    /// RGBA entries, at most 256, covering every index in `frames`. Empty for true color.
    pub(super) colors: Vec<[u8; 4]>,
    /// As the file declares it for its first frame.
    pub(super) transparent_index: Option<u8>,
    pub(super) tags: Vec<Tag>,
    pub(super) slices: Vec<SliceTrack>,
}

#[derive(Clone, PartialEq, Eq)]
pub(super) struct Frame {
    pub(super) pixels: Pixels,
    pub(super) duration: Duration,
    /// The alpha that sprites keep, if they keep any. `pixels` are then solid or clear, and one that
    /// is clear stays so whatever this says.
    pub(super) alpha: Option<Arc<Vec<u8>>>,
    pub(super) origin: Option<Point>,
}

/// A named animation.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Tag {
    pub(super) name: String,
    /// At least one, in the order of play.
    pub(super) frames: Vec<usize>,
    pub(super) one_shot: bool,
}

/// Unpadded rows, the top one first.
#[derive(Clone, PartialEq, Eq)]
pub(super) enum Pixels {
    Indexed(Vec<u8>),
    Rgba(Vec<u8>),
}

impl Content {
    /// Frames with no transparent index, tags or slices.
    pub(super) fn new(size: (usize, usize), frames: Vec<Frame>, colors: Vec<[u8; 4]>) -> Self {
        Self { size, frames, colors, transparent_index: None, tags: Vec::new(), slices: Vec::new() }
    }

    pub(super) fn indexed(
        size: (usize, usize),
        indices: Vec<u8>,
        mut colors: Vec<[u8; 4]>,
    ) -> Self {
        colors.truncate(256);
        let frame = Frame::new(Pixels::Indexed(indices), Duration::ZERO);
        let mut content = Self::new(size, vec![frame], colors);
        content.transparent_index = content.first_entry(|color| color[3] == 0);
        content.extend_palette();
        content
    }

    pub(super) fn true_color(size: (usize, usize), rgba: Vec<u8>) -> Self {
        Self::new(size, vec![Frame::new(Pixels::Rgba(rgba), Duration::ZERO)], Vec::new())
    }

    /// Makes indices past the end of a file's palette black, as other programs do.
    pub(super) fn extend_palette(&mut self) {
        for indices in self.frames.iter().filter_map(|frame| frame.pixels.indices()) {
            if self.colors.len() < 256 {
                entry(&mut self.colors, highest(indices));
            }
        }
    }

    pub(super) fn first_entry(&self, test: impl Fn([u8; 4]) -> bool) -> Option<u8> {
        self.colors.iter().position(|&color| test(color)).map(|index| index as u8)
    }

    /// Whether any pixel of any frame passes `test`.
    pub(super) fn has_pixel(&self, test: impl Fn([u8; 4]) -> bool) -> bool {
        self.frames.iter().any(|frame| frame.pixels.any(&self.colors, &test))
    }

    /// Visits each palette entry, and each pixel that is in true color.
    pub(super) fn for_each_color(&mut self, visit: impl Fn(&mut [u8; 4])) {
        self.colors.iter_mut().for_each(&visit);
        for frame in &mut self.frames {
            if let Pixels::Rgba(bytes) = &mut frame.pixels {
                bytes.as_chunks_mut().0.iter_mut().for_each(&visit);
            }
        }
    }

    /// The same image with other pixels, and no palette.
    pub(super) fn with_pixels(&self, mut convert: impl FnMut(&Pixels) -> Pixels) -> Self {
        let frames = self.frames.iter().map(|frame| Frame {
            pixels: convert(&frame.pixels),
            alpha: frame.alpha.clone(),
            ..*frame
        });
        Self {
            tags: self.tags.clone(),
            slices: self.slices.clone(),
            ..Self::new(self.size, frames.collect(), Vec::new())
        }
    }
}

impl Frame {
    pub(super) fn new(pixels: Pixels, duration: Duration) -> Self {
        Self { pixels, duration, alpha: None, origin: None }
    }

    /// The pixels, with their kept alpha if there is any.
    pub(super) fn to_rgba(&self, colors: &[[u8; 4]]) -> Vec<[u8; 4]> {
        let mut rgba = self.pixels.rgba(colors).into_owned();
        if let Some(alpha) = &self.alpha {
            for (pixel, &alpha) in rgba.iter_mut().zip(alpha.iter()) {
                pixel[3] = pixel[3].min(alpha);
            }
        }
        rgba
    }
}

impl Pixels {
    pub(super) fn bytes(&self) -> &[u8] {
        let (Self::Indexed(bytes) | Self::Rgba(bytes)) = self;
        bytes
    }

    pub(super) fn indices(&self) -> Option<&[u8]> {
        matches!(self, Self::Indexed(_)).then(|| self.bytes())
    }

    pub(super) fn rgba(&self, colors: &[[u8; 4]]) -> Cow<'_, [[u8; 4]]> {
        match self {
            Self::Indexed(_) => self.map(colors, |color| color).into(),
            Self::Rgba(bytes) => bytes.as_chunks().0.into(),
        }
    }

    /// The same pixels in true color.
    pub(super) fn to_true_color(&self, colors: &[[u8; 4]]) -> Self {
        Self::Rgba(self.map(colors, |color| color).into_flattened())
    }

    /// What `convert` makes of each pixel's color.
    pub(super) fn map<T>(&self, colors: &[[u8; 4]], convert: impl Fn([u8; 4]) -> T) -> Vec<T> {
        match self {
            Self::Indexed(indices) => {
                let color = |&index: &u8| colors.get(usize::from(index)).copied().unwrap_or(BLACK);
                indices.iter().map(color).map(convert).collect()
            }
            Self::Rgba(bytes) => bytes.as_chunks().0.iter().copied().map(convert).collect(),
        }
    }

    /// Whether any pixel's color passes `test`.
    pub(super) fn any(&self, colors: &[[u8; 4]], test: impl Fn([u8; 4]) -> bool) -> bool {
        match self {
            Self::Indexed(indices) => {
                let passes = |&index: &u8| colors.get(usize::from(index)).is_some_and(|&c| test(c));
                indices.iter().any(passes)
            }
            // With no exit inside a block, the loop is vectorized.
            Self::Rgba(bytes) => {
                let mut blocks = bytes.as_chunks().0.chunks(1024);
                blocks.any(|block| block.iter().fold(false, |found, &pixel| found | test(pixel)))
            }
        }
    }
}

/// The highest of `indices`, or 0 if there are none.
pub(super) fn highest(indices: &[u8]) -> u8 {
    indices.iter().copied().fold(0, u8::max)
}

pub(super) const BLACK: [u8; 4] = [0, 0, 0, 255];

/// An entry of `colors`, which grows with black to reach it.
pub(super) fn entry(colors: &mut Vec<[u8; 4]>, index: u8) -> &mut [u8; 4] {
    let index = usize::from(index);
    colors.resize(colors.len().max(index + 1), BLACK);
    &mut colors[index]
}

/// Whether a pixel becomes a sprite's key. It is drawn if it is at least half opaque.
#[inline]
pub(super) fn is_clear(pixel: [u8; 4]) -> bool {
    pixel[3] < 128
}

/// For sorting colors from dark to light.
pub(super) fn brightness([r, g, b]: [u8; 3]) -> u32 {
    3 * u32::from(r) + 6 * u32::from(g) + u32::from(b)
}
