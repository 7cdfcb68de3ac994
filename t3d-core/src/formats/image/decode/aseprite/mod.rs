//! Aseprite: each frame is its visible layers, flattened.

mod blend;
mod cel;
mod document;
mod flatten;
mod layers;
mod slices;
mod tags;

use std::fmt::Display;
use std::time::Duration;

use self::document::Document;
use self::flatten::Flattener;
use super::{checked_size, reserve_pixels};
use crate::formats::budget::Budget;
use crate::formats::image::content::{Content, Frame, Pixels, entry};
use crate::value::error::Error;

/// The work allowed for each decoded byte: enough to inflate and draw one layer that fills every frame.
const STEPS_PER_DECODED_BYTE: u64 = 3;

pub(super) fn decode(bytes: &[u8], budget: &mut Budget) -> Result<Content, Error> {
    let document = Document::read(bytes)?;
    let header = &document.header;
    let pixel_length =
        header.color_depth.pixel_size().ok_or_else(|| damaged("unknown color depth"))?;
    let indexed = pixel_length == 1;
    if document.frames.is_empty() {
        return Err(damaged("it has no frames"));
    }
    let bytes_per_pixel = document.frames.len() * if indexed { 1 } else { 4 };
    let size = checked_size(header.width, header.height, bytes_per_pixel)?;
    let area = size.0 * size.1;
    reserve_pixels(budget, area * bytes_per_pixel)?;
    budget.add_work((area * bytes_per_pixel) as u64 * STEPS_PER_DECODED_BYTE);

    let layers = layers::read(&document)?;
    // On a background layer the transparent index is an ordinary color.
    let has_background = layers.iter().any(|layer| layer.is_visible && layer.is_background);
    let transparent_index = (indexed && !has_background).then_some(header.transparent_index);
    let keyed = |colors: &Vec<[u8; 4]>| {
        let mut colors = colors.clone();
        if let Some(index) = transparent_index {
            entry(&mut colors, index)[3] = 0;
        }
        colors
    };
    let colors = document.frames[0].colors.as_ref().map(keyed).unwrap_or_default();
    if indexed && colors.is_empty() {
        return Err(damaged("no palette"));
    }

    let mut flattener = Flattener::new(&document, &layers, pixel_length);
    let mut current_colors = colors.clone();
    let mut frames = Vec::with_capacity(document.frames.len());
    for (number, frame) in document.frames.iter().enumerate() {
        if let Some(changed) = &frame.colors {
            current_colors = keyed(changed);
        }
        let flattened = flattener.flatten(number, budget)?;
        let mut pixels = if indexed { Pixels::Indexed(flattened) } else { Pixels::Rgba(flattened) };
        if current_colors != colors {
            reserve_pixels(budget, 3 * area)?;
            pixels = pixels.to_true_color(&current_colors);
        }
        frames.push(Frame::new(pixels, Duration::from_millis(frame.milliseconds.into())));
    }
    let mut content = Content {
        transparent_index,
        tags: tags::convert(&document.tags, frames.len())?,
        slices: document.slices.iter().map(slices::convert).collect(),
        ..Content::new(size, frames, colors)
    };
    content.extend_palette();
    Ok(content)
}

fn damaged(cause: impl Display) -> Error {
    super::damaged("Aseprite", cause)
}
