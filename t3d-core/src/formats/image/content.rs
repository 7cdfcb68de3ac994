//! What the readers produce, and an [`Image`](super::Image) holds.

use std::time::Duration;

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
}

#[derive(Clone, PartialEq, Eq)]
pub(super) struct Frame {
    pub(super) pixels: Pixels,
    pub(super) duration: Duration,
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
    pub(super) fn indexed(
        size: (usize, usize),
        indices: Vec<u8>,
        mut colors: Vec<[u8; 4]>,
    ) -> Self {
        colors.truncate(256);
        let content = Self { colors, ..Self::still(size, Pixels::Indexed(indices)) };
        Self { transparent_index: content.first_entry(|color| color[3] == 0), ..content }
            .with_every_color()
    }

    pub(super) fn true_color(size: (usize, usize), rgba: Vec<u8>) -> Self {
        Self::still(size, Pixels::Rgba(rgba))
    }

    fn still(size: (usize, usize), pixels: Pixels) -> Self {
        let frames = vec![Frame { pixels, duration: Duration::ZERO }];
        Self { size, frames, colors: Vec::new(), transparent_index: None, tags: Vec::new() }
    }

    /// Indices past the end of a file's palette are black, as in other programs.
    pub(super) fn with_every_color(mut self) -> Self {
        let highest =
            self.frames.iter().filter_map(|frame| frame.pixels.indices()?.iter().copied().max());
        if let Some(highest) = highest.max() {
            entry(&mut self.colors, highest);
        }
        self
    }

    pub(super) fn first_entry(&self, test: impl Fn([u8; 4]) -> bool) -> Option<u8> {
        self.colors.iter().position(|&color| test(color)).map(|index| index as u8)
    }

    /// The pixels of every frame.
    pub(super) fn all_rgba(&self) -> impl Iterator<Item = [u8; 4]> {
        self.frames.iter().flat_map(|frame| frame.pixels.rgba(&self.colors))
    }

    /// The same frames, durations and tags with other pixels.
    pub(super) fn with_pixels(&self, convert: impl Fn(&Pixels) -> Pixels) -> Self {
        let frames = self
            .frames
            .iter()
            .map(|frame| Frame { pixels: convert(&frame.pixels), duration: frame.duration });
        Self {
            size: self.size,
            frames: frames.collect(),
            colors: Vec::new(),
            transparent_index: None,
            tags: self.tags.clone(),
        }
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

    pub(super) fn rgba(&self, colors: &[[u8; 4]]) -> impl Iterator<Item = [u8; 4]> {
        let (indices, direct): (&[u8], &[[u8; 4]]) = match self {
            Self::Indexed(indices) => (indices, &[]),
            Self::Rgba(bytes) => (&[], bytes.as_chunks().0),
        };
        let looked_up =
            indices.iter().map(|&index| colors.get(usize::from(index)).copied().unwrap_or(BLACK));
        looked_up.chain(direct.iter().copied())
    }
}

pub(super) const BLACK: [u8; 4] = [0, 0, 0, 255];

/// An entry of `colors`, which grows with black to reach it.
pub(super) fn entry(colors: &mut Vec<[u8; 4]>, index: u8) -> &mut [u8; 4] {
    let index = usize::from(index);
    colors.resize(colors.len().max(index + 1), BLACK);
    &mut colors[index]
}

/// Sprites have no partial transparency: a pixel is drawn if it is at least half opaque.
pub(super) fn is_clear(pixel: [u8; 4]) -> bool {
    pixel[3] < 128
}

/// For sorting colors from dark to light.
pub(super) fn brightness([r, g, b]: [u8; 3]) -> u32 {
    3 * u32::from(r) + 6 * u32::from(g) + u32::from(b)
}
