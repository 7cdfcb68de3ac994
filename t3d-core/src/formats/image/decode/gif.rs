//! GIF, through the `gif` crate. The file holds patches; this lays each over the last to make frames.

use std::time::Duration;

use gif::{DecodingError, DisposalMethod};

use super::{Budget, checked_size, damaged, opaque_colors, truncated};
use crate::formats::image::{BLACK, Content, Frame, Image, Pixels, entry};
use crate::value::error::{Error, ErrorKind};

const CLEAR: [u8; 4] = [0; 4];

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

pub(super) fn decode(bytes: &[u8]) -> Result<Content, Error> {
    let mut decoder = gif::Decoder::new(bytes).map_err(explain)?;
    let background_index = decoder.bg_color().unwrap_or(0);
    let global = opaque_colors(decoder.global_palette().unwrap_or(&[]));
    let background = global.get(background_index).copied().unwrap_or(BLACK);
    let screen = (u32::from(decoder.width()), u32::from(decoder.height()));
    checked_size(screen.0.max(1), screen.1.max(1), 1)?;

    let mut patch_budget = Budget::new();
    let mut patches = Vec::new();
    while let Some(patch) = read_patch(&mut decoder, &mut patch_budget)? {
        if patches.len() == Image::MAX_FRAMES {
            let message = format!("the image has more than {} frames", Image::MAX_FRAMES);
            return Err(Error::new(ErrorKind::TooLarge, message));
        }
        patches.push(patch);
    }
    let first = patches.first().ok_or_else(|| damaged("GIF", "it holds no image"))?;

    // As in browsers, a screen too small for the first image grows.
    let size = checked_size(
        screen.0.max((first.left + first.width) as u32),
        screen.1.max((first.top + first.indices.len() / first.width) as u32),
        patches.len(),
    )?;
    let blank = first.transparent.unwrap_or(background_index as u8);
    let mut canvas = Canvas {
        size,
        pixels: Pixels::Indexed(vec![blank; size.0 * size.1]),
        colors: first.colors.clone(),
        budget: Budget::new(),
    };
    entry(&mut canvas.colors, blank);

    let mut frames = Vec::with_capacity(patches.len());
    for patch in &patches {
        let before = (patch.dispose == DisposalMethod::Previous).then(|| canvas.pixels.clone());
        canvas.paint(patch, |index| {
            (Some(index) != patch.transparent).then(|| (index, patch.colors[usize::from(index)]))
        })?;
        canvas.budget.spend(canvas.pixels.bytes().len() as u64)?;
        let duration = if patches.len() > 1 { patch.duration } else { Duration::ZERO };
        frames.push(Frame { pixels: canvas.pixels.clone(), duration });

        if let Some(before) = before {
            canvas.pixels = before;
        } else if patch.dispose == DisposalMethod::Background && frames.len() < patches.len() {
            let color = match (first.transparent, patch.transparent) {
                (Some(index), _) => first.colors[usize::from(index)],
                (None, Some(_)) => CLEAR,
                (None, None) => background,
            };
            canvas.paint(patch, |_| Some((blank, color)))?;
        }
    }
    Ok(Content {
        size,
        frames,
        colors: canvas.colors,
        transparent_index: first.transparent,
        tags: Vec::new(),
    })
}

fn read_patch(
    decoder: &mut gif::Decoder<&[u8]>,
    budget: &mut Budget,
) -> Result<Option<Patch>, Error> {
    let Some(info) = decoder.next_frame_info().map_err(explain)?.cloned() else {
        return Ok(None);
    };
    let (width, height) = checked_size(info.width, info.height, 1)?;
    budget.spend((width * height) as u64)?;
    let mut indices = vec![0; width * height];
    decoder.read_into_buffer(&mut indices).map_err(explain)?;

    let mut colors = opaque_colors(decoder.palette().map_err(explain)?);
    entry(&mut colors, indices.iter().copied().max().unwrap_or(0));
    if let Some(index) = info.transparent {
        entry(&mut colors, index)[3] = 0;
    }
    // Browsers show a frame with no real delay for a tenth of a second, and files count on it.
    let hundredths = if info.delay < 2 { 10 } else { info.delay };
    Ok(Some(Patch {
        left: info.left.into(),
        top: info.top.into(),
        width,
        indices,
        colors,
        transparent: info.transparent,
        dispose: info.dispose,
        duration: Duration::from_millis(u64::from(hundredths) * 10),
    }))
}

/// The picture so far. It stays indexed until the patches bring more than 256 colors between them.
struct Canvas {
    size: (usize, usize),
    pixels: Pixels,
    colors: Vec<[u8; 4]>,
    budget: Budget,
}

impl Canvas {
    /// Covers the patch's area. For each of its indices, `ink` gives nothing, or a color and the
    /// index that the color should keep if it can.
    fn paint(
        &mut self,
        patch: &Patch,
        ink: impl Fn(u8) -> Option<(u8, [u8; 4])>,
    ) -> Result<(), Error> {
        let (width, height) = self.size;
        let mut placed = [None; 256];
        for (y, row) in (patch.top..height).zip(patch.indices.chunks(patch.width)) {
            for (x, &index) in (patch.left..width).zip(row) {
                let Some((wanted, color)) = ink(index) else { continue };
                let slot = &mut placed[usize::from(index)];
                if slot.is_none() && matches!(self.pixels, Pixels::Indexed(_)) {
                    *slot = self.place(wanted, color);
                    if slot.is_none() {
                        checked_size(width as u32, height as u32, 4)?;
                        self.pixels =
                            Pixels::Rgba(self.pixels.rgba(&self.colors).flatten().collect());
                    }
                }
                match &mut self.pixels {
                    Pixels::Indexed(indices) => indices[y * width + x] = slot.unwrap_or(wanted),
                    Pixels::Rgba(rgba) => rgba.as_chunks_mut().0[y * width + x] = color,
                }
            }
        }
        Ok(())
    }

    /// An index for `color`: `wanted`, another that holds it, or a new one.
    fn place(&mut self, wanted: u8, color: [u8; 4]) -> Option<u8> {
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
}

fn explain(error: DecodingError) -> Error {
    match error {
        DecodingError::UnexpectedEof => truncated("GIF"),
        other => damaged("GIF", other),
    }
}
