//! Records a run as an animated GIF.

use std::borrow::Cow;
use std::ops::{Bound, RangeBounds};
use std::path::PathBuf;

use gif::{Encoder, Frame, Repeat};

use super::stage::Picture;
use crate::formats::file;
use crate::graphics::palette::Palette;
use crate::value::error::{Error, ErrorKind};

const LARGEST_FILE: usize = 256 << 20;
const LARGEST_SIDE: i32 = 8192;
/// Viewers slow down any GIF that is faster.
const FASTEST_FRAME_RATE: u32 = 50;
/// NeuQuant's own balance of time and quality, for 16-bit frames of over 256 colors.
const QUANTIZER_SPEED: i32 = 10;

/// Which ticks go into a GIF, and how large. The GIF loops, and plays at the game's speed.
///
/// 8-bit frames keep their exact colors; 16-bit ones are reduced to 256. The file is limited to 256 MiB.
///
/// ```
/// use t3d_core::{App, GifOptions};
///
/// // Five seconds, from the third on, at 20 frames a second.
/// let options = GifOptions::new().ticks(180..480).every(3);
/// let app = App::new("Racer", (640, 480)).gif("race.gif", options);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct GifOptions {
    first: u64,
    end: u64,
    every: u32,
    scale: i32,
}

impl GifOptions {
    /// The whole run at its own size, with as many frames as a GIF can play.
    pub fn new() -> Self {
        Self { first: 0, end: u64::MAX, every: 1, scale: 1 }
    }

    /// Takes frames only while the number of ticks that have ended is in `range`.
    pub fn ticks(mut self, range: impl RangeBounds<u64>) -> Self {
        self.first = match range.start_bound() {
            Bound::Included(&tick) => tick,
            Bound::Excluded(&tick) => tick.saturating_add(1),
            Bound::Unbounded => 0,
        };
        self.end = match range.end_bound() {
            Bound::Included(&tick) => tick.saturating_add(1),
            Bound::Excluded(&tick) => tick,
            Bound::Unbounded => u64::MAX,
        };
        self
    }

    /// Takes one frame every `ticks` ticks, raised if need be to stay within 50 frames a second.
    pub fn every(mut self, ticks: u32) -> Self {
        self.every = ticks;
        self
    }

    /// Enlarges the picture by a whole number, from 1 up, to at most 8192 pixels a side.
    pub fn scale(mut self, scale: i32) -> Self {
        self.scale = scale;
        self
    }
}

impl Default for GifOptions {
    fn default() -> Self {
        Self::new()
    }
}

/// A GIF being made. Each frame holds only the rectangle that changed.
pub(super) struct GifRecorder {
    path: PathBuf,
    options: GifOptions,
    tick_rate: u32,
    width: usize,
    /// What a viewer shows so far, and the picture being added, as `0x00RRGGBB`.
    shown: Vec<u32>,
    next: Vec<u32>,
    /// Compressed already; only their delays still change.
    frames: Vec<Frame<'static>>,
    taken: u64,
    bytes: usize,
}

impl GifRecorder {
    pub(super) fn new(
        path: PathBuf,
        mut options: GifOptions,
        screen: (i32, i32),
        tick_rate: u32,
    ) -> Result<Self, Error> {
        let (scale, largest) = (options.scale, LARGEST_SIDE / screen.0.max(screen.1));
        if !(1..=largest).contains(&scale) {
            let message = format!("the GIF's scale is {scale}, but must be from 1 to {largest}");
            return Err(Error::invalid(message).in_file(path));
        }
        options.every = options.every.max(tick_rate.div_ceil(FASTEST_FRAME_RATE));
        let [width, height] = [screen.0, screen.1].map(|side| (side * scale) as usize);
        Ok(Self {
            path,
            options,
            tick_rate,
            width,
            shown: vec![u32::MAX; width * height],
            next: vec![0; width * height],
            frames: Vec::new(),
            taken: 0,
            bytes: 0,
        })
    }

    pub(super) fn wants(&self, tick: u64) -> bool {
        let GifOptions { first, end, every, .. } = self.options;
        (first..end).contains(&tick)
            && (tick - first).is_multiple_of(every.into())
            && self.bytes <= LARGEST_FILE
    }

    pub(super) fn add(&mut self, picture: Picture<'_>, palette: &Palette) {
        picture.expand_into(palette, self.options.scale, &mut self.next, self.width);
        // Delays are whole hundredths of a second, so each is cut from the running total.
        let hundredths =
            |frames: u64| frames * u64::from(self.options.every) * 100 / u64::from(self.tick_rate);
        let delay =
            u16::try_from(hundredths(self.taken + 1) - hundredths(self.taken)).unwrap_or(u16::MAX);
        self.taken += 1;

        let changed = self.changed_area();
        if let (None, Some(last)) = (changed, self.frames.last_mut())
            && let Some(longer) = last.delay.checked_add(delay)
        {
            last.delay = longer;
            return;
        }
        let area = changed.unwrap_or([0, 0, 1, 1]);
        let frame = match picture {
            Picture::Indexed(screen) => self.indexed_frame(area, screen.pixels(), palette),
            Picture::HighColor(_) => self.quantized_frame(area),
        };
        self.bytes += frame.buffer.len() + frame.palette.as_ref().map_or(0, Vec::len);
        self.frames.push(Frame { left: area[0] as u16, top: area[1] as u16, delay, ..frame });
        std::mem::swap(&mut self.shown, &mut self.next);
    }

    pub(super) fn save(self) -> Result<(), Error> {
        let bytes = if self.frames.is_empty() {
            Err(Error::invalid("the run had none of the ticks asked for, so the GIF has no frame"))
        } else if self.bytes > LARGEST_FILE {
            Err(Error::new(
                ErrorKind::TooLarge,
                "the GIF is past the limit of 256 MiB; ask for fewer ticks",
            ))
        } else {
            self.encode().map_err(|cause| Error::caused_by(ErrorKind::Io, cause))
        };
        file::write_atomic(&self.path, &bytes.map_err(|error| error.in_file(&self.path))?)
    }

    fn encode(&self) -> Result<Vec<u8>, gif::EncodingError> {
        let shared = self.frames[0].palette.as_deref().unwrap_or_default();
        let (width, height) = (self.width as u16, (self.shown.len() / self.width) as u16);
        let mut encoder = Encoder::new(Vec::new(), width, height, shared)?;
        encoder.set_repeat(Repeat::Infinite)?;
        for frame in &self.frames {
            let palette = frame.palette.clone().filter(|own| own != shared);
            encoder.write_lzw_pre_encoded_frame(&Frame {
                palette,
                buffer: Cow::Borrowed(&frame.buffer),
                ..*frame
            })?;
        }
        encoder.into_inner()
    }

    /// The left, top, width and height of what differs from the last frame.
    fn changed_area(&self) -> Option<[usize; 4]> {
        let (mut left, mut right, mut top, mut bottom) = (self.width, 0, None, 0);
        let rows = self.shown.chunks(self.width).zip(self.next.chunks(self.width));
        for (y, (old, new)) in rows.enumerate().filter(|(_, (old, new))| old != new) {
            left = left.min(old.iter().zip(new).position(|(old, new)| old != new)?);
            right = right.max(old.iter().zip(new).rposition(|(old, new)| old != new)?);
            top.get_or_insert(y);
            bottom = y;
        }
        top.map(|top| [left, top, right + 1 - left, bottom + 1 - top])
    }

    fn indexed_frame(&self, area: [usize; 4], screen: &[u8], palette: &Palette) -> Frame<'static> {
        let scale = self.options.scale as usize;
        let index_at =
            |(x, y): (usize, usize)| screen[y / scale * (self.width / scale) + x / scale];
        let compressed = |indices: Vec<u8>, transparent| {
            let colors = palette.colors().map(<[u8; 3]>::from);
            let mut frame = Frame::from_palette_pixels(
                area[2] as u16,
                area[3] as u16,
                indices,
                colors.as_flattened(),
                transparent,
            );
            frame.make_lzw_pre_encoded();
            frame
        };
        let mut is_used = [false; 256];
        let indices =
            places(area).map(index_at).inspect(|&index| is_used[usize::from(index)] = true);
        let opaque = compressed(indices.collect(), None);
        let Some(spare) = (0..=u8::MAX).find(|&index| !is_used[usize::from(index)]) else {
            return opaque;
        };
        // Leaving out unchanged pixels shrinks a still background but bloats a scrolling one.
        let is_same = |(x, y): (usize, usize)| {
            self.shown[y * self.width + x] == self.next[y * self.width + x]
        };
        let holed = places(area).map(|place| if is_same(place) { spare } else { index_at(place) });
        std::cmp::min_by_key(opaque, compressed(holed.collect(), Some(spare)), |frame| {
            frame.buffer.len()
        })
    }

    fn quantized_frame(&self, area: [usize; 4]) -> Frame<'static> {
        let colors = places(area).map(|(x, y)| self.next[y * self.width + x].to_be_bytes());
        let rgb: Vec<u8> = colors.flat_map(|[_, r, g, b]| [r, g, b]).collect();
        let mut frame =
            Frame::from_rgb_speed(area[2] as u16, area[3] as u16, &rgb, QUANTIZER_SPEED);
        frame.make_lzw_pre_encoded();
        frame
    }
}

fn places([left, top, width, height]: [usize; 4]) -> impl Iterator<Item = (usize, usize)> {
    (top..top + height).flat_map(move |y| (left..left + width).map(move |x| (x, y)))
}
