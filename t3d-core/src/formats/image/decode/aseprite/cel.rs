//! Decodes the pixels of one layer in one frame.

use std::borrow::Cow;

use aseprite_loader::binary::chunks::cel::CelContent;
use aseprite_loader::binary::chunks::tileset::TilesetChunk;
use flate2::{Decompress, FlushDecompress, Status};

use super::damaged;
use crate::formats::image::decode::{Budget, MAX_DEFLATE_RATIO, unsupported};
use crate::value::error::Error;

/// Rows of pixels, in the sprite's color depth.
pub(super) struct CelPixels<'a> {
    pub(super) width: usize,
    pub(super) data: Cow<'a, [u8]>,
}

pub(super) struct CelDecoder {
    pub(super) pixel_length: usize,
    /// The value of every byte of an empty pixel.
    pub(super) blank: u8,
    /// Bounds the work of a frame: a small file can hold many large cels.
    pub(super) budget: Budget,
}

impl CelDecoder {
    pub(super) fn decode<'a>(
        &mut self,
        content: &CelContent<'a>,
        tileset: Option<&TilesetChunk<'_>>,
    ) -> Result<CelPixels<'a>, Error> {
        match *content {
            CelContent::Image(ref image) => {
                let length = area(image.width, image.height) * self.pixel_length as u64;
                let data = if image.compressed {
                    self.inflate(image.data, length)?.into()
                } else {
                    self.budget.spend(length)?;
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
                let tileset = tileset.ok_or_else(|| damaged("a tile map has no tileset"))?;
                let cells = self.inflate(data, area(width, height) * 4)?;
                let masks = [bitmask_tile_id, flip_x, flip_y, bitmask_diagonal_flip];
                self.lay_tiles(&cells, width.into(), masks, tileset)
            }
            CelContent::LinkedCel { .. } => Err(damaged("a cel links to another link")),
            _ => Err(unsupported("the Aseprite file has a kind of cel that is not supported")),
        }
    }

    fn lay_tiles(
        &mut self,
        cells: &[u8],
        columns: usize,
        [id_mask, flip_x, flip_y, transpose]: [u32; 4],
        tileset: &TilesetChunk<'_>,
    ) -> Result<CelPixels<'static>, Error> {
        let Some(stored) = &tileset.tiles else {
            return Err(unsupported("Aseprite tilesets in another file are not supported"));
        };
        let cells = cells.as_chunks::<4>().0;
        let length = self.pixel_length;
        let tile_length = area(tileset.width, tileset.height) * length as u64;
        let tiles =
            self.inflate(stored.data, tile_length.saturating_mul(tileset.number_of_tiles.into()))?;
        self.budget.spend(tile_length.saturating_mul(cells.len() as u64))?;

        let (tile_width, tile_height) = (usize::from(tileset.width), usize::from(tileset.height));
        let width = columns * tile_width;
        let mut data = vec![self.blank; cells.len() * tile_length as usize];
        for (n, &cell) in cells.iter().enumerate() {
            let cell = u32::from_le_bytes(cell);
            // Tiles past the end of the set are empty.
            let Some(tile) =
                tiles.chunks(tile_length.max(1) as usize).nth((cell & id_mask) as usize)
            else {
                continue;
            };
            let corner = n / columns * tile_height * width + n % columns * tile_width;
            for (y, x) in (0..tile_height).flat_map(|y| (0..tile_width).map(move |x| (y, x))) {
                let u = if cell & flip_x != 0 { tile_width - 1 - x } else { x };
                let v = if cell & flip_y != 0 { tile_height - 1 - y } else { y };
                let (u, v) = if cell & transpose != 0 { (v, u) } else { (u, v) };
                if u < tile_width && v < tile_height {
                    data[(corner + y * width + x) * length..][..length]
                        .copy_from_slice(&tile[(v * tile_width + u) * length..][..length]);
                }
            }
        }
        Ok(CelPixels { width, data: data.into() })
    }

    fn inflate(&mut self, compressed: &[u8], length: u64) -> Result<Vec<u8>, Error> {
        self.budget.spend(length)?;
        let bad = || damaged("its compressed pixels are not valid");
        if length as usize / MAX_DEFLATE_RATIO > compressed.len() {
            return Err(bad());
        }
        let mut data = vec![0; length as usize];
        // The parser's own `decompress` takes a short stream for a whole one.
        let mut stream = Decompress::new(true);
        match stream.decompress(compressed, &mut data, FlushDecompress::Finish) {
            Ok(Status::StreamEnd) if stream.total_out() == length => Ok(data),
            _ => Err(bad()),
        }
    }
}

fn area(width: u16, height: u16) -> u64 {
    u64::from(width) * u64::from(height)
}
