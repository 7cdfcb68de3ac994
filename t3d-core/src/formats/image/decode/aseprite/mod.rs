//! Aseprite: each frame is its visible layers, flattened.

mod blend;
mod cel;
mod document;
mod tags;

use std::fmt::Display;
use std::time::Duration;

use aseprite_loader::binary::blend_mode::BlendMode;
use aseprite_loader::binary::chunks::cel::{CelChunk, CelContent};
use aseprite_loader::binary::chunks::layer::LayerFlags;

use self::cel::CelDecoder;
use self::document::{Document, DocumentFrame};
use super::{Budget, checked_size, unsupported};
use crate::formats::image::{Content, Frame, Pixels, entry};
use crate::value::error::Error;

/// Header flags.
const LAYERS_HAVE_OPACITY: u32 = 1;
const GROUPS_HAVE_OPACITY: u32 = 2;
/// The layer flag of a tracing aid, which exports leave out. The parser's constant for it is wrong.
const REFERENCE_LAYER: u16 = 0x40;

pub(super) fn decode(bytes: &[u8]) -> Result<Content, Error> {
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

    let opacities = layer_opacities(&document);
    // On a background layer the transparent index is an ordinary color.
    let has_background =
        document.layers.iter().zip(&opacities).any(|(layer, opacity)| {
            opacity.is_some() && layer.flags.contains(LayerFlags::BACKGROUND)
        });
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

    let blank = if indexed { header.transparent_index } else { 0 };
    let mut flattener = Flattener {
        document: &document,
        size,
        opacities,
        cels: CelDecoder { pixel_length, blank, budget: Budget::new() },
    };
    let mut budget = Budget::new();
    let mut current_colors = colors.clone();
    let mut frames = Vec::with_capacity(document.frames.len());
    for frame in &document.frames {
        if let Some(changed) = &frame.colors {
            current_colors = keyed(changed);
        }
        let recolored = current_colors != colors;
        budget.spend((size.0 * size.1 * if indexed && !recolored { 1 } else { 4 }) as u64)?;
        let mut pixels = flattener.flatten(frame)?;
        if recolored {
            pixels = Pixels::Rgba(pixels.rgba(&current_colors).flatten().collect());
        }
        frames.push(Frame { pixels, duration: Duration::from_millis(frame.milliseconds.into()) });
    }
    let tags = tags::convert(&document.tags, frames.len())?;
    Ok(Content { size, frames, colors, transparent_index, tags }.with_every_color())
}

fn damaged(cause: impl Display) -> Error {
    super::damaged("Aseprite", cause)
}

/// The opacity of each layer within its groups, or `None` where it or one of them is hidden.
fn layer_opacities(document: &Document<'_>) -> Vec<Option<u8>> {
    let flags = document.header.flags;
    // What the latest layer at each depth hands down to its children.
    let mut groups: Vec<Option<u8>> = Vec::new();
    let opacities = document.layers.iter().map(|layer| {
        groups.truncate(layer.child_level.into());
        let shown =
            layer.flags.contains(LayerFlags::VISIBLE) && layer.flags.bits() & REFERENCE_LAYER == 0;
        let inherited = groups.last().copied().unwrap_or(Some(255)).filter(|_| shown);
        let with_own = |flag| {
            inherited.map(|above| {
                if flags & flag == 0 { above } else { blend::scale(above, layer.opacity) }
            })
        };
        groups.push(with_own(GROUPS_HAVE_OPACITY));
        with_own(LAYERS_HAVE_OPACITY)
    });
    opacities.collect()
}

struct Flattener<'a> {
    document: &'a Document<'a>,
    size: (usize, usize),
    opacities: Vec<Option<u8>>,
    cels: CelDecoder,
}

impl<'a> Flattener<'a> {
    fn flatten(&mut self, frame: &DocumentFrame<'a>) -> Result<Pixels, Error> {
        let area = self.size.0 * self.size.1;
        let mut canvas = match self.cels.pixel_length {
            1 => Pixels::Indexed(vec![self.cels.blank; area]),
            _ => Pixels::Rgba(vec![0; area * 4]),
        };
        let mut order: Vec<_> = frame.cels.iter().collect();
        order.sort_by_key(|cel| (i32::from(cel.layer_index) + i32::from(cel.z_index), cel.z_index));
        for cel in order {
            self.draw(cel, &mut canvas)?;
        }
        Ok(canvas)
    }

    fn draw(&mut self, cel: &CelChunk<'a>, canvas: &mut Pixels) -> Result<(), Error> {
        let document = self.document;
        let layer_index = usize::from(cel.layer_index);
        let layer =
            document.layers.get(layer_index).ok_or_else(|| damaged("a cel has no layer"))?;
        let Some(layer_opacity) = self.opacities[layer_index] else { return Ok(()) };
        if let BlendMode::Unknown(mode) = layer.blend_mode {
            return Err(unsupported(format!("Aseprite blend mode {mode} is not supported")));
        }
        let content = self.content(cel).ok_or_else(|| damaged("a cel links to a missing one"))?;
        let tileset =
            layer.tileset_index.and_then(|id| document.tilesets.iter().find(|set| set.id == id));
        let pixels = self.cels.decode(content, tileset)?;

        let opacity = blend::scale(layer_opacity, cel.opacity);
        let skipped = (!layer.flags.contains(LayerFlags::BACKGROUND)).then_some(self.cels.blank);
        let (width, height) = self.size;
        let length = self.cels.pixel_length;
        // The first canvas position that the cel covers, and the cel's own pixels before it.
        let overlap = |at: i16| (at.max(0) as usize, usize::from(at.min(0).unsigned_abs()));
        let ((left, cut_x), (top, cut_y)) = (overlap(cel.x), overlap(cel.y));
        let rows = pixels.data.chunks((pixels.width * length).max(1)).skip(cut_y);
        for (y, row) in (top..height).zip(rows) {
            for (x, pixel) in (left..width).zip(row.chunks(length).skip(cut_x)) {
                match canvas {
                    Pixels::Indexed(_) if Some(pixel[0]) == skipped => {}
                    Pixels::Indexed(indices) => indices[y * width + x] = pixel[0],
                    Pixels::Rgba(rgba) => {
                        let front = match *pixel {
                            [r, g, b, alpha] => [r, g, b, alpha],
                            _ => [pixel[0], pixel[0], pixel[0], pixel[1]],
                        };
                        let back = &mut rgba.as_chunks_mut().0[y * width + x];
                        *back = blend::composite(*back, front, opacity, layer.blend_mode);
                    }
                }
            }
        }
        Ok(())
    }

    /// The cel's own content, or that of the cel it links to.
    fn content<'c>(&self, cel: &'c CelChunk<'a>) -> Option<&'c CelContent<'a>> {
        let CelContent::LinkedCel { frame_position } = cel.content else {
            return Some(&cel.content);
        };
        let cels = &self.document.frames.get(usize::from(frame_position))?.cels;
        let found = cels.binary_search_by_key(&cel.layer_index, |other| other.layer_index).ok()?;
        Some(&cels[found].content)
    }
}
