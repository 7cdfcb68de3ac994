//! Lays the cels of a frame over each other.

use std::ops::Range;

use aseprite_loader::binary::blend_mode::BlendMode;

use super::blend::{self, Blender};
use super::cel::{CelDecoder, CelPixels};
use super::damaged;
use super::document::{CelId, Document};
use super::layers::Layer;
use crate::formats::budget::Budget;
use crate::formats::image::decode::unsupported;
use crate::value::error::Error;
use crate::value::geometry::Rect;

/// The work of finding, sorting and placing a cel, at each depth of groups.
const STEPS_PER_CEL: u64 = 100;
const STEPS_PER_ROW: u64 = 20;

pub(super) struct Flattener<'a> {
    document: &'a Document<'a>,
    layers: &'a [Layer],
    cels: CelDecoder<'a>,
    bounds: Rect,
    /// In the file: 1 for indexed, 2 for gray and 4 for RGBA.
    pixel_length: usize,
    /// The value of every byte of an empty pixel.
    blank: u8,
    /// Empty canvases for groups, kept for the next use.
    spare_canvases: Vec<Vec<u8>>,
}

impl<'a> Flattener<'a> {
    pub(super) fn new(
        document: &'a Document<'a>,
        layers: &'a [Layer],
        pixel_length: usize,
    ) -> Self {
        let header = &document.header;
        let blank = if pixel_length == 1 { header.transparent_index } else { 0 };
        Self {
            document,
            layers,
            cels: CelDecoder::new(document, pixel_length, blank),
            bounds: Rect::new(0, 0, header.width.into(), header.height.into()),
            pixel_length,
            blank,
            spare_canvases: Vec::new(),
        }
    }

    /// The frame's indices if the sprite is indexed, and otherwise its RGBA bytes.
    pub(super) fn flatten(&mut self, frame: usize, budget: &mut Budget) -> Result<Vec<u8>, Error> {
        let mut visible = Vec::new();
        for (place, cel) in self.document.frames[frame].cels.iter().enumerate() {
            let layer = self.layers.get(usize::from(cel.layer_index));
            if layer.ok_or_else(|| damaged("a cel has no layer"))?.is_visible {
                visible.push(CelId { frame, place });
            }
        }
        let area = self.bounds.w as usize * self.bounds.h as usize;
        let mut canvas = vec![self.blank; if self.is_indexed() { area } else { 4 * area }];
        self.draw_siblings(&visible, 0, &mut canvas, budget)?;
        Ok(canvas)
    }

    fn is_indexed(&self) -> bool {
        self.pixel_length == 1
    }

    fn layer_of(&self, id: CelId) -> &'a Layer {
        &self.layers[usize::from(self.document.cel(id).layer_index)]
    }

    /// Draws cels that share their first `depth` groups. Returns the area that it touched.
    fn draw_siblings(
        &mut self,
        cels: &[CelId],
        depth: usize,
        canvas: &mut [u8],
        budget: &mut Budget,
    ) -> Result<Rect, Error> {
        budget.work(cels.len() as u64 * STEPS_PER_CEL, "the layers")?;
        let group_of = |id| self.layer_of(id).groups.get(depth).map(|&group| &self.layers[group]);
        // Cels come sorted by layer, so those of one group are next to each other.
        let in_one_group = |&a: &CelId, &b: &CelId| {
            group_of(a).zip(group_of(b)).is_some_and(|(a, b)| a.order == b.order)
        };
        let mut siblings: Vec<_> =
            cels.chunk_by(in_one_group).map(|run| (group_of(run[0]), run)).collect();
        siblings.sort_by_key(|&(group, run)| match group {
            Some(group) => (group.order, 0),
            None => {
                let z_index = i32::from(self.document.cel(run[0]).z_index);
                (self.layer_of(run[0]).order + z_index, z_index)
            }
        });

        let mut touched = Rect::default();
        for (group, run) in siblings {
            touched = touched.union(match group {
                None => self.draw_cel(run[0], canvas, budget)?,
                // Indices cannot be blended, so there a group only keeps its layers together.
                Some(_) if self.is_indexed() => {
                    self.draw_siblings(run, depth + 1, canvas, budget)?
                }
                Some(group) => self.draw_group(group, run, depth + 1, canvas, budget)?,
            });
        }
        Ok(touched)
    }

    fn draw_group(
        &mut self,
        group: &Layer,
        cels: &[CelId],
        depth: usize,
        canvas: &mut [u8],
        budget: &mut Budget,
    ) -> Result<Rect, Error> {
        let mut alone = match self.spare_canvases.pop() {
            Some(spare) => spare,
            None => {
                budget.reserve_scratch(canvas.len() as u64, "the groups")?;
                vec![0; canvas.len()]
            }
        };
        let touched = self.draw_siblings(cels, depth, &mut alone, budget)?;
        let mut blender = blender(group, 255)?;
        for row in rows(touched, self.bounds) {
            budget.work(STEPS_PER_ROW, "the groups")?;
            let front = &mut alone.as_chunks_mut().0[row.clone()];
            blender.draw(&mut canvas.as_chunks_mut().0[row], front.iter().copied(), budget)?;
            front.fill([0; 4]);
        }
        self.spare_canvases.push(alone);
        Ok(touched)
    }

    fn draw_cel(
        &mut self,
        id: CelId,
        canvas: &mut [u8],
        budget: &mut Budget,
    ) -> Result<Rect, Error> {
        let (cel, layer) = (self.document.cel(id), self.layer_of(id));
        let mut blender = blender(layer, cel.opacity)?;
        let (bounds, pixel_length) = (self.bounds, self.pixel_length);
        // On a background layer the transparent index is an ordinary color.
        let skipped = (!layer.is_background).then_some(self.blank);

        self.cels.with_pixels(id, layer, budget, |CelPixels { width, data }, budget| {
            let height = (data.len() / pixel_length).checked_div(*width).unwrap_or(0);
            let placed = Rect::new(cel.x.into(), cel.y.into(), *width as i32, height as i32);
            let shown = bounds.intersection(placed).unwrap_or_default();
            for (target, source) in rows(shown, bounds).zip(rows(shown, placed)) {
                budget.work(STEPS_PER_ROW + source.len() as u64 / 4, "the layers")?;
                match pixel_length {
                    1 => copy_indices(&mut canvas[target], &data[source], skipped),
                    2 => {
                        let grays = data.as_chunks().0[source].iter();
                        let front = grays.map(|&[level, alpha]| [level, level, level, alpha]);
                        blender.draw(&mut canvas.as_chunks_mut().0[target], front, budget)?;
                    }
                    _ => {
                        let front = data.as_chunks().0[source].iter().copied();
                        blender.draw(&mut canvas.as_chunks_mut().0[target], front, budget)?;
                    }
                }
            }
            Ok(shown)
        })
    }
}

fn blender(layer: &Layer, cel_opacity: u8) -> Result<Blender, Error> {
    match layer.mode {
        BlendMode::Unknown(mode) => {
            Err(unsupported(format!("Aseprite blend mode {mode} is not supported")))
        }
        mode => Ok(Blender::new(blend::scale(layer.opacity, cel_opacity), mode)),
    }
}

/// Where each row of `area` is among the pixels of a picture that covers `picture`.
fn rows(area: Rect, picture: Rect) -> impl Iterator<Item = Range<usize>> {
    (area.y..area.bottom()).map(move |y| {
        let start = (y - picture.y) as usize * picture.w as usize + (area.x - picture.x) as usize;
        start..start + area.w as usize
    })
}

fn copy_indices(target: &mut [u8], source: &[u8], skipped: Option<u8>) {
    let Some(skipped) = skipped else { return target.copy_from_slice(source) };
    for (old, &new) in target.iter_mut().zip(source) {
        *old = if new == skipped { *old } else { new };
    }
}
