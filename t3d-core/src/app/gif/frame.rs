//! Turns each picture into a GIF frame that holds only what changed.

use std::borrow::Cow;
use std::ops::Range;

use gif::Frame;

use super::lzw::Lzw;
use super::reduce::Reducer;
use crate::app::stage::Picture;
use crate::graphics::palette::Palette;

/// A part of the screen.
struct Area {
    columns: Range<usize>,
    rows: Range<usize>,
}

impl Area {
    fn rows_of<'a, T>(
        &self,
        pixels: &'a [T],
        width: usize,
    ) -> impl Iterator<Item = &'a [T]> + Clone {
        self.rows.clone().map(move |y| &pixels[y * width..][self.columns.clone()])
    }
}

pub(super) struct FrameEncoder {
    width: usize,
    scale: usize,
    /// The last picture that was encoded and the next one, as `0x00RRGGBB`.
    last: Vec<u32>,
    next: Vec<u32>,
    lzw: Lzw,
    reducer: Reducer,
    // The rest is scratch.
    indices: Vec<u8>,
    enlarged: Vec<u8>,
    masked: Vec<u8>,
    compressed: Vec<u8>,
}

impl FrameEncoder {
    pub(super) fn new((width, height): (usize, usize), scale: usize) -> Self {
        Self {
            width,
            scale,
            // No color is this, so all of the first picture counts as changed.
            last: vec![u32::MAX; width * height],
            next: vec![0; width * height],
            lzw: Lzw::new(),
            reducer: Reducer::new(),
            indices: Vec::new(),
            enlarged: Vec::new(),
            masked: Vec::new(),
            compressed: Vec::new(),
        }
    }

    /// A compressed frame with a palette of its own. If nothing has changed and `may_skip` is set,
    /// there is none.
    pub(super) fn encode(
        &mut self,
        picture: Picture<'_>,
        palette: &Palette,
        may_skip: bool,
    ) -> Option<Frame<'_>> {
        picture.expand_into(palette, 1, &mut self.next, self.width);
        let area = match self.changed_area() {
            Some(area) => area,
            None if may_skip => return None,
            None => Area { columns: 0..1, rows: 0..1 },
        };
        self.indices.clear();
        let colors = match picture {
            Picture::Indexed(screen) => {
                for row in area.rows_of(screen.pixels(), self.width) {
                    self.indices.extend_from_slice(row);
                }
                palette.colors().map(<[u8; 3]>::from)
            }
            Picture::HighColor(screen) => {
                self.reducer.reduce(area.rows_of(screen.pixels(), self.width), &mut self.indices)
            }
        };
        let transparent = self.mask_unchanged(&area);
        let pixels = enlarge(&self.indices, area.columns.len(), self.scale, &mut self.enlarged);
        self.lzw.compress(pixels, &mut self.compressed);
        std::mem::swap(&mut self.last, &mut self.next);
        let scaled = |length: usize| (length * self.scale) as u16;
        Some(Frame {
            left: scaled(area.columns.start),
            top: scaled(area.rows.start),
            width: scaled(area.columns.len()),
            height: scaled(area.rows.len()),
            palette: Some(colors.concat()),
            transparent,
            buffer: Cow::Borrowed(&self.compressed),
            ..Frame::default()
        })
    }

    fn changed_area(&self) -> Option<Area> {
        let (mut left, mut right, mut top, mut bottom) = (self.width, 0, None, 0);
        let rows = self.last.chunks(self.width).zip(self.next.chunks(self.width));
        for (y, (old, new)) in rows.enumerate().filter(|(_, (old, new))| old != new) {
            left = (0..left).find(|&x| old[x] != new[x]).unwrap_or(left);
            right = (right..self.width).rfind(|&x| old[x] != new[x]).unwrap_or(right);
            top.get_or_insert(y);
            bottom = y;
        }
        Some(Area { columns: left..right + 1, rows: top?..bottom + 1 })
    }

    /// Gives the unchanged pixels a transparent index and returns it, if that will compress better.
    /// It shrinks a still background, but bloats a scrolling one.
    fn mask_unchanged(&mut self, area: &Area) -> Option<u8> {
        // Palettes fill from the bottom, so the top is tried first.
        let spare = (0..=u8::MAX).rev().find(|index| !self.indices.contains(index))?;
        self.masked.clear();
        let rows = area.rows_of(&self.last, self.width).zip(area.rows_of(&self.next, self.width));
        for (indices, (old, new)) in self.indices.chunks(area.columns.len()).zip(rows) {
            let pixels = indices.iter().zip(old.iter().zip(new));
            self.masked
                .extend(pixels.map(|(&index, (old, new))| if old == new { spare } else { index }));
        }
        // The number of runs foretells the compressed size well, at a small part of the cost.
        if count_run_ends(&self.masked) >= count_run_ends(&self.indices) {
            return None;
        }
        std::mem::swap(&mut self.indices, &mut self.masked);
        Some(spare)
    }
}

/// How many of the `indices`, which are not empty, differ from the next.
fn count_run_ends(indices: &[u8]) -> usize {
    // Counting in bytes, a chunk at a time, lets the compiler use whole vectors.
    let count = |(these, next): (&[u8], &[u8])| {
        usize::from(these.iter().zip(next).map(|(a, b)| u8::from(a != b)).sum::<u8>())
    };
    indices.chunks(224).zip(indices[1..].chunks(224)).map(count).sum()
}

fn enlarge<'a>(indices: &'a [u8], width: usize, scale: usize, out: &'a mut Vec<u8>) -> &'a [u8] {
    if scale == 1 {
        return indices;
    }
    out.clear();
    for row in indices.chunks(width) {
        let start = out.len();
        for &index in row {
            out.extend(std::iter::repeat_n(index, scale));
        }
        for _ in 1..scale {
            out.extend_from_within(start..start + width * scale);
        }
    }
    out
}
