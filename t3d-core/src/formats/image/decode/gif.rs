//! GIF, through the `gif` crate. The file holds patches; this lays each over the last to make frames.

use std::time::Duration;

use gif::{DecodingError, DisposalMethod};

use super::{checked_size, damaged, gif_blocks, opaque_colors, reserve_pixels, truncated};
use crate::formats::budget::Budget;
use crate::formats::image::Image;
use crate::formats::image::content::{BLACK, Content, Frame, Pixels, entry, highest};
use crate::value::error::{Error, ErrorKind};

const CLEAR: [u8; 4] = [0; 4];
/// The work of decoding and painting one pixel.
const STEPS_PER_PIXEL: u64 = 4;

type Decoder<'a> = gif::Decoder<&'a [u8]>;

/// One image of the file.
struct Patch {
    left: usize,
    top: usize,
    width: usize,
    indices: Vec<u8>,
    colors: Vec<[u8; 4]>,
    transparent: Option<u8>,
    dispose: DisposalMethod,
    duration: Duration,
}

pub(super) fn decode(bytes: &[u8], budget: &mut Budget) -> Result<Content, Error> {
    let file = gif_blocks::clean(bytes)?;
    let frame_count = file.image_count;
    if frame_count > Image::MAX_FRAMES {
        let message = format!("the image has more than {} frames", Image::MAX_FRAMES);
        return Err(Error::new(ErrorKind::TooLarge, message));
    }
    if frame_count == 0 {
        return Err(damaged("GIF", "it holds no image"));
    }
    let mut decoder = Decoder::new(&file.bytes).map_err(explain)?;
    let background_index = decoder.bg_color().unwrap_or(0);
    let global_colors = opaque_colors(decoder.global_palette().unwrap_or(&[]));
    let background = global_colors.get(background_index).copied();

    // As in browsers, a screen too small for the first image grows.
    let first = next_header(&mut decoder)?;
    let size = checked_size(
        u32::from(decoder.width()).max(u32::from(first.left) + u32::from(first.width)),
        u32::from(decoder.height()).max(u32::from(first.top) + u32::from(first.height)),
        frame_count,
    )?;
    let area = size.0 * size.1;
    reserve_pixels(budget, area * frame_count)?;
    // Only patches that reach outside the screen use up work.
    budget.add_work((area * frame_count) as u64 * STEPS_PER_PIXEL);

    let mut patch = read_patch(&mut decoder, &first, budget)?;
    let blank = first.transparent.unwrap_or(background_index as u8);
    let mut canvas = Canvas::new(size, patch.colors.clone(), blank);
    let first_clear = first.transparent.map(|index| patch.colors[usize::from(index)]);
    if let (None, Some(color)) = (first_clear, background)
        && patch.indices.len() < area
    {
        canvas.fill_around(&patch, blank, color, budget)?;
    }

    let mut frames = Vec::with_capacity(frame_count);
    while frames.len() + 1 < frame_count {
        let before = (patch.dispose == DisposalMethod::Previous).then(|| canvas.pixels.clone());
        canvas.draw(&patch, budget)?;
        reserve_pixels(budget, canvas.pixels.bytes().len() - area)?;
        frames.push(Frame::new(canvas.pixels.clone(), patch.duration));

        if let Some(before) = before {
            canvas.pixels = before;
        } else if patch.dispose == DisposalMethod::Background {
            let own_clear = patch.transparent.map(|_| CLEAR);
            let color = first_clear.or(own_clear).or(background).unwrap_or(BLACK);
            canvas.paint(&patch, budget, |_| Some((blank, color)))?;
        }
        budget.release_scratch(patch.indices.len() as u64);
        drop(patch);
        let header = next_header(&mut decoder)?;
        patch = read_patch(&mut decoder, &header, budget)?;
    }
    // The last frame takes the canvas itself, so a still picture is never copied.
    canvas.draw(&patch, budget)?;
    reserve_pixels(budget, canvas.pixels.bytes().len() - area)?;
    let duration = if frame_count > 1 { patch.duration } else { Duration::ZERO };
    frames.push(Frame::new(canvas.pixels, duration));
    Ok(Content {
        transparent_index: first.transparent,
        ..Content::new(size, frames, canvas.colors)
    })
}

fn next_header(decoder: &mut Decoder<'_>) -> Result<gif::Frame<'static>, Error> {
    decoder.next_frame_info().map_err(explain)?.cloned().ok_or_else(|| truncated("GIF"))
}

fn read_patch(
    decoder: &mut Decoder<'_>,
    header: &gif::Frame<'_>,
    budget: &mut Budget,
) -> Result<Patch, Error> {
    let (width, height) = checked_size(header.width, header.height, 1)?;
    let area = (width * height) as u64;
    budget.reserve_scratch(area, "an image of the GIF")?;
    budget.work(area * STEPS_PER_PIXEL, "the images of the GIF")?;
    let mut indices = vec![0; width * height];
    decoder.read_into_buffer(&mut indices).map_err(explain)?;

    let mut colors = opaque_colors(decoder.palette().map_err(explain)?);
    entry(&mut colors, highest(&indices));
    if let Some(index) = header.transparent {
        entry(&mut colors, index)[3] = 0;
    }
    // Browsers show a frame with no real delay for a tenth of a second, and files count on it.
    let hundredths = if header.delay < 2 { 10 } else { header.delay };
    Ok(Patch {
        left: header.left.into(),
        top: header.top.into(),
        width,
        indices,
        colors,
        transparent: header.transparent,
        dispose: header.dispose,
        duration: Duration::from_millis(u64::from(hundredths) * 10),
    })
}

impl Patch {
    /// The part of each row that is on a screen of this size, with the offset of its first pixel.
    fn rows(&self, (width, height): (usize, usize)) -> impl Iterator<Item = (usize, &[u8])> {
        let left = self.left.min(width);
        let visible = self.width.min(width - left);
        let rows = (self.top..height).zip(self.indices.chunks(self.width));
        rows.map(move |(y, row)| (y * width + left, &row[..visible]))
    }
}

/// The picture so far. It stays indexed until the patches bring more than 256 colors between them.
struct Canvas {
    size: (usize, usize),
    pixels: Pixels,
    colors: Vec<[u8; 4]>,
}

impl Canvas {
    fn new(size: (usize, usize), mut colors: Vec<[u8; 4]>, blank: u8) -> Self {
        entry(&mut colors, blank);
        Self { size, pixels: Pixels::Indexed(vec![blank; size.0 * size.1]), colors }
    }

    /// Gives the background to the pixels that the first patch leaves. It is a color of the global
    /// palette, while the canvas starts with that patch's palette, which may be a local one.
    fn fill_around(
        &mut self,
        first: &Patch,
        wanted: u8,
        color: [u8; 4],
        budget: &mut Budget,
    ) -> Result<(), Error> {
        let index = self.index_for(wanted, color).or_else(|| {
            let mut used = [false; 256];
            first.indices.iter().for_each(|&index| used[usize::from(index)] = true);
            let spare = used.iter().rposition(|&used| !used)?;
            self.colors[spare] = color;
            Some(spare as u8)
        });
        if index.is_none() {
            self.switch_to_true_color(budget)?;
        }
        match &mut self.pixels {
            Pixels::Indexed(indices) => indices.fill(index.unwrap_or(wanted)),
            Pixels::Rgba(rgba) => rgba.as_chunks_mut().0.fill(color),
        }
        Ok(())
    }

    fn draw(&mut self, patch: &Patch, budget: &mut Budget) -> Result<(), Error> {
        self.paint(patch, budget, |index| {
            (Some(index) != patch.transparent).then(|| (index, patch.colors[usize::from(index)]))
        })
    }

    /// Covers the patch's area. For each of its indices, `ink` gives nothing, or a color and the
    /// index that the color should keep if it can.
    fn paint(
        &mut self,
        patch: &Patch,
        budget: &mut Budget,
        ink: impl Fn(u8) -> Option<(u8, [u8; 4])>,
    ) -> Result<(), Error> {
        // Colors join the palette in the order that they first show.
        let (mut seen, mut new_indices, mut new_colors) = ([false; 256], [None; 256], [None; 256]);
        for (_, row) in patch.rows(self.size) {
            for &index in row {
                let slot = usize::from(index);
                if seen[slot] {
                    continue;
                }
                seen[slot] = true;
                let Some((wanted, color)) = ink(index) else { continue };
                new_colors[slot] = Some(color);
                if matches!(self.pixels, Pixels::Indexed(_)) {
                    new_indices[slot] = self.index_for(wanted, color);
                    if new_indices[slot].is_none() {
                        self.switch_to_true_color(budget)?;
                    }
                }
            }
        }
        match &mut self.pixels {
            Pixels::Indexed(indices) => copy_through(&new_indices, patch, self.size, indices),
            Pixels::Rgba(rgba) => {
                copy_through(&new_colors, patch, self.size, rgba.as_chunks_mut().0)
            }
        }
        Ok(())
    }

    /// An index for `color`: `wanted`, another that holds it, or a new one.
    fn index_for(&mut self, wanted: u8, color: [u8; 4]) -> Option<u8> {
        if self.colors.get(usize::from(wanted)) == Some(&color) {
            return Some(wanted);
        }
        if let Some(index) = self.colors.iter().position(|&held| held == color) {
            return Some(index as u8);
        }
        let index = u8::try_from(self.colors.len()).ok()?;
        self.colors.push(color);
        Some(index)
    }

    fn switch_to_true_color(&mut self, budget: &mut Budget) -> Result<(), Error> {
        // The memory is reserved for good when the canvas becomes a frame.
        let growth = 3 * self.size.0 * self.size.1;
        reserve_pixels(budget, growth)?;
        self.pixels = self.pixels.to_true_color(&self.colors);
        budget.release(growth as u64);
        Ok(())
    }
}

/// Writes the patch's pixels as `table` translates them, except those for which it has nothing.
fn copy_through<T: Copy>(
    table: &[Option<T>; 256],
    patch: &Patch,
    size: (usize, usize),
    canvas: &mut [T],
) {
    for (offset, row) in patch.rows(size) {
        for (pixel, &index) in canvas[offset..].iter_mut().zip(row) {
            *pixel = table[usize::from(index)].unwrap_or(*pixel);
        }
    }
}

fn explain(error: DecodingError) -> Error {
    match error {
        DecodingError::UnexpectedEof => truncated("GIF"),
        // The crate has no kind of its own for an image that is short of pixels.
        other if other.to_string().contains("truncated") => truncated("GIF"),
        other => damaged("GIF", other),
    }
}
