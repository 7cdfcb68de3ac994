//! Decodes the pixels of one layer in one frame. No stream is inflated twice.

use std::borrow::Cow;
use std::collections::HashMap;
use std::collections::hash_map::Entry;

use aseprite_loader::binary::chunks::cel::CelContent;
use aseprite_loader::binary::chunks::tileset::TilesetChunk;

use super::damaged;
use super::document::{CelId, Document};
use super::layers::Layer;
use crate::formats::budget::Budget;
use crate::formats::image::decode::{MAX_DEFLATE_RATIO, check_decoded_length, unsupported};
use crate::value::error::Error;

const STEPS_PER_INFLATED_BYTE: u64 = 2;
const STEPS_PER_TILE: u64 = 10;
const STEPS_PER_TILE_PIXEL: u64 = 6;

/// Rows of pixels, in the sprite's color depth.
pub(super) struct CelPixels<'a> {
    pub(super) width: usize,
    pub(super) data: Cow<'a, [u8]>,
}

pub(super) struct CelDecoder<'a> {
    document: &'a Document<'a>,
    pixel_length: usize,
    /// The value of every byte of an empty pixel.
    blank: u8,
    /// How many more times each cel will be drawn, in its own frame or through links.
    draws_left: HashMap<CelId, usize>,
    /// The cels that will be drawn again.
    kept: HashMap<CelId, CelPixels<'a>>,
    tilesets: HashMap<u32, Vec<u8>>,
}

impl<'a> CelDecoder<'a> {
    pub(super) fn new(document: &'a Document<'a>, pixel_length: usize, blank: u8) -> Self {
        let mut draws_left = HashMap::new();
        for source in document.cel_ids().filter_map(|id| document.source_of(id)) {
            *draws_left.entry(source).or_default() += 1;
        }
        let (kept, tilesets) = Default::default();
        Self { document, pixel_length, blank, draws_left, kept, tilesets }
    }

    /// Calls `draw` with the pixels of a cel, or of the cel that it links to.
    pub(super) fn with_pixels<T>(
        &mut self,
        id: CelId,
        layer: &Layer,
        budget: &mut Budget,
        draw: impl FnOnce(&CelPixels<'a>, &mut Budget) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let source = self.document.source_of(id);
        let source = source.ok_or_else(|| damaged("a cel links to a missing one"))?;
        let pixels = match self.kept.remove(&source) {
            Some(pixels) => pixels,
            None => self.decode(&self.document.cel(source).content, layer, budget)?,
        };
        let drawn = draw(&pixels, budget);

        let draws_left = self.draws_left.entry(source).or_insert(1);
        *draws_left -= 1;
        if *draws_left > 0 {
            self.kept.insert(source, pixels);
        } else if let Cow::Owned(data) = pixels.data {
            budget.release_scratch(data.len() as u64);
        }
        drawn
    }

    fn decode(
        &mut self,
        content: &CelContent<'a>,
        layer: &Layer,
        budget: &mut Budget,
    ) -> Result<CelPixels<'a>, Error> {
        match *content {
            CelContent::Image(ref image) => {
                let length = area(image.width, image.height) * self.pixel_length as u64;
                check_decoded_length(length)?;
                let data = if image.compressed {
                    inflate(image.data, length, budget)?.into()
                } else {
                    let data = image.data.get(..length as usize);
                    data.ok_or_else(|| damaged("a cel is short of pixels"))?.into()
                };
                Ok(CelPixels { width: image.width.into(), data })
            }
            CelContent::CompressedTilemap {
                width,
                height,
                bits_per_tile: 32,
                bitmask_tile_id,
                // The parser reads these two in the opposite order to the file's.
                bitmask_y_flip: flip_x,
                bitmask_x_flip: flip_y,
                bitmask_diagonal_flip,
                data,
            } => {
                let tileset = layer.tileset.and_then(|id| self.document.tilesets.get(&id));
                let tileset = tileset.ok_or_else(|| damaged("a tile map has no tileset"))?;
                let cells = inflate(data, area(width, height) * 4, budget)?;
                let masks = [bitmask_tile_id, flip_x, flip_y, bitmask_diagonal_flip];
                let pixels =
                    self.lay_tiles(cells.as_chunks().0, width.into(), masks, tileset, budget);
                budget.release_scratch(cells.len() as u64);
                pixels
            }
            CelContent::LinkedCel { .. } => Err(damaged("a cel links to another link")),
            _ => Err(unsupported("the Aseprite file has a kind of cel that is not supported")),
        }
    }

    fn lay_tiles(
        &mut self,
        cells: &[[u8; 4]],
        columns: usize,
        [id_mask, flip_x, flip_y, transpose]: [u32; 4],
        tileset: &TilesetChunk<'_>,
        budget: &mut Budget,
    ) -> Result<CelPixels<'a>, Error> {
        let Some(stored) = &tileset.tiles else {
            return Err(unsupported("Aseprite tilesets in another file are not supported"));
        };
        let length = self.pixel_length;
        let tile_area = area(tileset.width, tileset.height);
        let tile_length = tile_area * length as u64;
        let tiles = match self.tilesets.entry(tileset.id) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(slot) => {
                let total = tile_length.saturating_mul(tileset.number_of_tiles.into());
                slot.insert(inflate(stored.data, total, budget)?)
            }
        };
        let cell_count = cells.len() as u64;
        budget.reserve_scratch(tile_length.saturating_mul(cell_count), "a tile layer")?;
        let steps_per_cell = STEPS_PER_TILE + tile_area * STEPS_PER_TILE_PIXEL;
        budget.work(steps_per_cell * cell_count, "the tile layers")?;

        let (tile_width, tile_height) = (usize::from(tileset.width), usize::from(tileset.height));
        let width = columns * tile_width;
        let mut data = vec![self.blank; cells.len() * tile_length as usize];
        for (n, &cell) in cells.iter().enumerate() {
            let cell = u32::from_le_bytes(cell);
            // Tiles past the end of the set are empty.
            let mut all_tiles = tiles.chunks(tile_length.max(1) as usize);
            let Some(tile) = all_tiles.nth((cell & id_mask) as usize) else { continue };
            let corner = n / columns * tile_height * width + n % columns * tile_width;
            for y in 0..tile_height {
                for x in 0..tile_width {
                    let u = if cell & flip_x != 0 { tile_width - 1 - x } else { x };
                    let v = if cell & flip_y != 0 { tile_height - 1 - y } else { y };
                    let (u, v) = if cell & transpose != 0 { (v, u) } else { (u, v) };
                    if u < tile_width && v < tile_height {
                        data[(corner + y * width + x) * length..][..length]
                            .copy_from_slice(&tile[(v * tile_width + u) * length..][..length]);
                    }
                }
            }
        }
        Ok(CelPixels { width, data: data.into() })
    }
}

/// The parser's own `decompress` takes a short stream for a whole one, and spends microseconds on
/// each empty block of a padded one.
fn inflate(compressed: &[u8], length: u64, budget: &mut Budget) -> Result<Vec<u8>, Error> {
    let invalid = || damaged("its compressed pixels are not valid");
    budget.reserve_scratch(length, "the cels")?;
    budget.work(length * STEPS_PER_INFLATED_BYTE, "the cels")?;
    let length = length as usize;
    if length / MAX_DEFLATE_RATIO > compressed.len() {
        return Err(invalid());
    }
    // The spare byte lets the decoder go on to the end of the stream.
    let mut data = vec![0; length + 1];
    let mut stream = fdeflate::Decompressor::new();
    let (_, written) = stream.read(compressed, &mut data, 0, true).map_err(|_| invalid())?;
    if written != length || !stream.is_done() {
        return Err(invalid());
    }
    data.truncate(length);
    Ok(data)
}

fn area(width: u16, height: u16) -> u64 {
    u64::from(width) * u64::from(height)
}
